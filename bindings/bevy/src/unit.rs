//! Units that the game moves.

use std::sync::Arc;

use bevy::prelude::*;
use mantlet::{Name, damage::HealthEvent, unit::Unit};

use crate::{
    ActivePack, BattleUnit, HealthChanged, MantletError, UnitHull, UnitPose,
    events::announce,
    pose::{Hierarchy, root_of},
};

/// Gives its entity a whole [`CombatUnit`] in the next tick, unless it has one of this type.
/// Each change of the pack then reaches that unit.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Transform)]
pub struct UnitSpec {
    /// Its type in the pack, such as `medium`.
    pub name: Name,
    /// The game's seed.
    pub seed: u64,
    /// Its number in the game. Units of one seed and number have the same luck.
    pub id: u32,
}

impl UnitSpec {
    /// A unit of the type `name`, whose luck follows from `seed` and `id`.
    pub fn new(name: &str, seed: u64, id: u32) -> Self {
        Self { name: name.into(), seed, id }
    }

    /// The unit as the pack has it now, in the state of `old`; none if that is `old` itself.
    fn build(&self, pack: &ActivePack, old: Option<&Unit>) -> Result<Option<Unit>, MantletError> {
        let def = pack.unit(&self.name)?;
        match old.filter(|old| old.def().name == def.name) {
            Some(old) if Arc::ptr_eq(old.def(), &def) => Ok(None),
            Some(old) => Unit::load(def, &old.save())
                .map(Some)
                .map_err(|why| MantletError::Outdated(self.name.clone(), why)),
            None => Ok(Some(Unit::new(def, self.seed, self.id)?)),
        }
    }
}

/// A unit's HP, conditions, guns and stats. It follows its entity's `Transform`.
///
/// For rollback, clone it together with the [`UnitPose`] and the `Transform`.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(Transform, UnitPose)]
pub struct CombatUnit {
    #[deref]
    unit: Unit,
    untold: Vec<HealthEvent>,
}

impl From<Unit> for CombatUnit {
    fn from(unit: Unit) -> Self {
        Self { unit, untold: Vec::new() }
    }
}

impl CombatUnit {
    /// Makes a call that takes a list of events, such as [`Unit::set_hp`] or [`Unit::take_wound`].
    /// They are told as [`HealthChanged`] by the end of the tick.
    pub fn change<T>(&mut self, call: impl FnOnce(&mut Unit, &mut Vec<HealthEvent>) -> T) -> T {
        call(&mut self.unit, &mut self.untold)
    }

    pub(crate) fn tell(&mut self, entity: Entity, commands: &mut Commands) {
        self.untold.drain(..).for_each(|event| announce(commands, HealthChanged { entity, event }));
    }
}

/// Builds the units of new specs, and after a change of pack, all.
pub(crate) fn build_units(
    pack: Res<ActivePack>,
    mut specs: Query<(Entity, Ref<UnitSpec>, Option<&mut CombatUnit>)>,
    mut commands: Commands,
) {
    for (entity, spec, old) in &mut specs {
        if !spec.is_changed() && !pack.is_changed() {
            continue;
        }
        match (spec.build(&pack, old.as_ref().map(|old| &old.unit)), old) {
            (Ok(Some(unit)), Some(mut old)) => old.unit = unit,
            (Ok(Some(unit)), None) => {
                _ = commands.entity(entity).try_insert(CombatUnit::from(unit))
            }
            (Ok(None), _) => {}
            (Err(error), _) => error.report(&mut commands),
        }
    }
}

pub(crate) fn fit_hulls(
    units: Query<(Entity, &CombatUnit, Option<&UnitHull>)>,
    mut commands: Commands,
) {
    for (entity, unit, hull) in &units {
        if !hull.is_some_and(|hull| Arc::ptr_eq(hull, unit.def())) {
            commands.entity(entity).try_insert(UnitHull(Arc::clone(unit.def())));
        }
    }
}

/// Poses every hull that the game moves.
pub(crate) fn follow_transforms(
    time: Res<Time<Fixed>>,
    hierarchy: Hierarchy,
    mut hulls: Query<(Entity, &UnitHull, &mut UnitPose, Option<&CombatUnit>), Without<BattleUnit>>,
    mut commands: Commands,
) {
    for (entity, hull, mut pose, unit) in &mut hulls {
        if let Some(root) = root_of(entity, &hierarchy) {
            pose.note_motion(root, time.timestep().as_secs_f64());
            pose.set(root, hull, unit.map(|it| &it.unit));
            pose.begin_tick();
        } else if let Some(error) = pose.lose(entity) {
            error.report(&mut commands);
        }
    }
}

/// Turns and reloads guns, and lets fires burn and crews work.
pub(crate) fn advance_units(
    time: Res<Time<Fixed>>,
    mut units: Query<(Entity, &mut CombatUnit, &mut UnitPose)>,
    mut commands: Commands,
) {
    let tick_s = time.timestep().as_secs_f64();
    for (entity, mut unit, mut pose) in &mut units {
        if let Some(root) = pose.root() {
            unit.work_guns(&root, pose.speed, pose.turn_rate, tick_s);
            pose.set(root, unit.def(), Some(&unit));
        }
        unit.change(|unit, events| unit.advance(tick_s, events));
        unit.tell(entity, &mut commands);
    }
}
