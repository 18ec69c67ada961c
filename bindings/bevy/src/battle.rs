//! A whole fight, with an entity for each unit.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use mantlet::{
    Fight,
    battle::{self, Battle, Order, TeamId, UnitId},
    sketch,
};

use crate::{
    ActivePack, BattleEvent, Blasted, Fired, HealthChanged, MantletError, Struck, ToBevy, UnitHull,
    UnitPose, combat::PATH_LEAD_M, events::announce, pose::Easing,
};

/// The fight that is played, a step each tick. While there is one, its tick is the fixed timestep.
///
/// A clone is its whole state: insert one to roll back. Inserting another fight, or removing this,
/// despawns its units.
#[derive(Resource, Clone, Debug, Deref, DerefMut)]
pub struct ActiveFight {
    #[deref]
    fight: Fight,
    /// The scenario's name in the pack, if it has one. Only clones share the allocation.
    origin: Arc<Option<mantlet::Name>>,
}

impl ActiveFight {
    /// A scenario of the pack at its start. Each change of the pack then reaches it.
    pub fn start(pack: &ActivePack, scenario: &str, seed: u64) -> Result<Self, MantletError> {
        let fight = pack.scenario(scenario)?.start(seed)?;
        Ok(Self { fight, origin: Arc::new(Some(scenario.into())) })
    }

    fn reload(&mut self, pack: &ActivePack) -> Result<(), MantletError> {
        let Some(name) = &*self.origin else { return Ok(()) };
        let scenario = pack.scenario(name)?;
        if !Arc::ptr_eq(&scenario.battle, self.fight.battle.def()) {
            let mut fight = scenario.start(self.fight.battle.seed())?;
            fight
                .load(&self.fight.save())
                .map_err(|why| MantletError::Outdated(name.clone(), why))?;
            self.fight = fight;
        }
        Ok(())
    }
}

impl From<Fight> for ActiveFight {
    fn from(fight: Fight) -> Self {
        Self { fight, origin: Arc::new(None) }
    }
}

/// A unit of the [`ActiveFight`], whose `battle.combatant(id)` has its state. The plugin spawns it
/// with a `Name` and a [`UnitHull`], and moves its `Transform`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform, UnitPose)]
pub struct BattleUnit {
    /// Its number in the battle.
    pub id: UnitId,
    /// Its side.
    pub team: TeamId,
}

/// The entities of the [`ActiveFight`]'s units.
#[derive(Resource, Debug, Default)]
pub struct Roster {
    entities: Vec<Entity>,
    origin: Option<Arc<Option<mantlet::Name>>>,
}

impl Roster {
    /// The entity that was spawned for a unit. One that the game despawns fights on unseen.
    pub fn entity(&self, id: UnitId) -> Option<Entity> {
        self.entities.get(id.index()).copied()
    }
}

/// An order for a [`BattleUnit`] in the next step. A bad one is dropped, with a [`MantletError`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct GiveOrder {
    /// Who.
    pub entity: Entity,
    /// What.
    pub order: Order,
}

pub(crate) fn reload_fight(
    pack: Res<ActivePack>,
    fight: Option<ResMut<ActiveFight>>,
    mut commands: Commands,
) {
    if let Some(mut fight) = fight.filter(|_| pack.is_changed())
        && let Err(error) = fight.reload(&pack)
    {
        error.report(&mut commands);
    }
}

/// A fight sets the fixed timestep, and the game gets its own back afterward.
pub(crate) fn match_timestep(
    fight: Option<Res<ActiveFight>>,
    mut time: ResMut<Time<Fixed>>,
    mut own: Local<Option<Duration>>,
) {
    if let Some(fight) = fight {
        own.get_or_insert(time.timestep());
        time.set_timestep(Duration::from_secs_f64(fight.battle.def().tick_s));
    } else if let Some(own) = own.take() {
        time.set_timestep(own);
    }
}

/// Gives each unit an entity, and despawns those of another fight or of a future that was undone.
pub(crate) fn muster(
    fight: Option<Res<ActiveFight>>,
    mut roster: ResMut<Roster>,
    units: Query<(&BattleUnit, &UnitHull)>,
    mut commands: Commands,
) {
    let is_same = |fight: &&ActiveFight| {
        roster.origin.as_ref().is_some_and(|origin| Arc::ptr_eq(origin, &fight.origin))
    };
    let kept = fight.as_deref().filter(is_same).map_or(0, |it| it.battle.combatants().count());
    let kept = kept.min(roster.entities.len());
    roster.entities.drain(kept..).for_each(|entity| commands.entity(entity).try_despawn());
    roster.origin = fight.as_ref().map(|fight| Arc::clone(&fight.origin));

    for combatant in fight.iter().flat_map(|fight| fight.battle.combatants()) {
        let (unit, def) =
            (BattleUnit { id: combatant.id, team: combatant.team }, combatant.unit.def());
        let bundle = || {
            let name = Name::new(combatant.name.to_string());
            (unit, name, combatant.root().to_bevy(), UnitHull(Arc::clone(def)))
        };
        let is_outdated =
            |(old, hull): (&BattleUnit, &UnitHull)| *old != unit || !Arc::ptr_eq(hull, def);
        match roster.entity(unit.id) {
            None => roster.entities.push(commands.spawn(bundle()).id()),
            Some(entity) if units.get(entity).is_ok_and(is_outdated) => {
                commands.entity(entity).try_insert(bundle());
            }
            Some(_) => {}
        }
    }
}

/// Poses each entity as its unit stands, at the start of a tick or at its end.
pub(crate) fn mirror<const AT_START: bool>(
    fight: Res<ActiveFight>,
    mut units: Query<(&BattleUnit, &mut UnitPose, &mut Transform)>,
) {
    for (unit, mut pose, mut transform) in &mut units {
        let Some(combatant) = fight.battle.combatant(unit.id) else { continue };
        let root = combatant.root();
        pose.set(root, combatant.unit.def(), Some(combatant.unit));
        transform.set_if_neq(root.to_bevy());
        if AT_START {
            pose.begin_tick();
        }
    }
}

pub(crate) fn ease_units(
    easing: Res<Easing>,
    mut units: Query<(&UnitPose, &mut Transform), With<BattleUnit>>,
) {
    for (pose, mut transform) in &mut units {
        if let Some(eased) = pose.root_transform(easing.share) {
            transform.set_if_neq(eased);
        }
    }
}

pub(crate) fn step_fight(
    mut fight: Option<ResMut<ActiveFight>>,
    roster: Res<Roster>,
    units: Query<&BattleUnit>,
    mut orders: MessageReader<GiveOrder>,
    mut accepted: Local<Vec<battle::Command>>,
    mut commands: Commands,
) {
    accepted.clear();
    for &GiveOrder { entity, order } in orders.read() {
        let checked = units.get(entity).ok().zip(fight.as_ref()).map(|(unit, fight)| {
            let command = battle::Command { unit: unit.id, order };
            fight.battle.check(&command).map(|()| command).map_err(MantletError::from)
        });
        match checked.unwrap_or(Err(MantletError::Missing(entity, "BattleUnit"))) {
            Ok(command) => accepted.push(command),
            Err(error) => error.report(&mut commands),
        }
    }
    let Some(fight) = &mut fight else { return };
    match fight.step(&accepted) {
        Ok(_) => tell(&fight.battle, &roster, &mut commands),
        Err(invalid) => MantletError::from(invalid).report(&mut commands),
    }
}

fn tell(battle: &Battle, roster: &Roster, commands: &mut Commands) {
    for (index, event) in battle.events().iter().enumerate() {
        announce(commands, BattleEvent(event.clone()));
        tell_entity(event, &battle.events()[index + 1..], battle, roster, commands);
    }
}

/// Tells `event` to the entity that it is about, if it has an entity event.
fn tell_entity(
    event: &battle::Event,
    later: &[battle::Event],
    battle: &Battle,
    roster: &Roster,
    commands: &mut Commands,
) -> Option<()> {
    match event.clone() {
        battle::Event::Fired { by, gun, shell, ray } => {
            announce(commands, Fired { entity: roster.entity(by)?, gun: gun.into(), shell, ray });
        }
        battle::Event::Struck { by, unit, shell, outcome, .. } => {
            let hits = later.iter().map_while(|event| match event {
                battle::Event::Hit { hit, .. } => Some(*hit),
                _ => None,
            });
            let hits: Vec<_> = hits.collect();
            let start = hits.first().map(|hit| hit.point - hit.direction * PATH_LEAD_M)?;
            let path = sketch::hit_path(start, &hits).collect();
            let (entity, by) = (roster.entity(unit)?, roster.entity(by));
            let def = Arc::clone(battle.combatant(unit)?.unit.def());
            announce(commands, Struck { entity, def, by, shell, outcome, hits, path });
        }
        battle::Event::Blasted { by, unit, distance_m, .. } => {
            let (entity, by) = (roster.entity(unit)?, roster.entity(by));
            announce(commands, Blasted { entity, by, distance_m });
        }
        battle::Event::Health { unit, event } => {
            announce(commands, HealthChanged { entity: roster.entity(unit)?, event });
        }
        _ => {}
    }
    Some(())
}
