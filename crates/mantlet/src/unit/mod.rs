//! One unit's state: it takes hits, burns, is repaired, reloads, gives its stats and can be saved.
//!
//! This is the level for a game that owns motion and the world. It passes in poses, past ones too,
//! and reads [stats](Unit::stat) back for its own vehicle code.
//!
//! A [`UnitDef`] is the type, and a [`Unit`] one of them. Its crew holds [stations](StationDef) and
//! switches [tools](ToolDef). Its guns give a [`Launch`]. A [`Thrust`] of a blade or an arrow gives
//! [`Wound`]s, and a unit that is a person is also a [`Fighter`].

mod def;
mod fencing;
mod gunnery;
mod modifiers;
mod station;
mod tool;
mod upkeep;
mod volley;
mod wounds;

use std::sync::Arc;

pub use def::{SightDef, UnitDef};
pub use fencing::Fighter;
pub use gunnery::Launch;
use serde::{Deserialize, Serialize};
use smallvec::smallvec;
use station::Holder;
pub use station::{Duty, StationDef};
pub use tool::{Reserve, ToolDef};
pub use wounds::{Thrust, Wound};

use crate::{
    Name,
    armor::Passage,
    damage::{ComponentId, ConditionDef, Harm, Health, HealthEvent, Shock},
    dice::{Dice, Purpose},
    invalid::{Invalid, ensure, not_negative},
    save::Format,
    stats::Stat,
    weapon::{Gun, PerGun},
};

const SAVED_UNIT: Format = Format { tag: b"MNTU", name: "saved unit" };

/// A tank, an airship, or anything else that fights.
///
/// Calls that may hurt it add what happened to a list of [`HealthEvent`]s, in order.
#[derive(Clone, Debug)]
pub struct Unit {
    def: Arc<UnitDef>,
    state: UnitState,
    /// Every stat's value, for each gun. It follows from the state, and is not saved.
    stats: PerGun<[f64; Stat::ALL.len()]>,
    /// Whether time is known to change nothing about it, until something else does.
    is_at_rest: bool,
    /// Memory for [`Unit::take_shot`].
    harms: Vec<Harm>,
}

/// All that changes about a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct UnitState {
    def_name: Name,
    health: Health,
    guns: PerGun<Gun>,
    /// For each station.
    crew: Vec<Holder>,
    /// For each tool, the share of its reserve that is left.
    reserves: Vec<f64>,
    scatter: Dice,
    spread: Dice,
}

impl UnitState {
    pub fn def_name(&self) -> &Name {
        &self.def_name
    }

    /// Refuses a state that no unit of type `def` could be in.
    pub fn check(&self, def: &UnitDef) -> Result<(), Invalid> {
        let (saved, name) = (&self.def_name, &def.name);
        ensure!(saved == name, "a saved `{saved}` cannot be loaded as a `{name}`");
        ensure!(
            self.health.fits(&def.anatomy)
                && self.crew.len() == def.stations.len()
                && self.crew.iter().all(Holder::is_sound)
                && self.reserves.len() == def.tools.len()
                && self.reserves.iter().all(|left| (0.0..=1.0).contains(left))
                && self.guns.len() == def.mounts.len()
                && self.guns.iter().zip(&def.mounts).all(|(gun, mount)| gun.fits(mount)),
            "the saved `{name}` had other components, stations, tools or guns than this one"
        );
        Ok(())
    }
}

impl Unit {
    /// A whole unit with loaded guns. Its luck follows from `seed` and `id`, its number in the game.
    pub fn new(def: Arc<UnitDef>, seed: u64, id: u32) -> Result<Self, Invalid> {
        def.validate()?;
        let state = UnitState {
            def_name: def.name.clone(),
            health: Health::new(&def.anatomy, Dice::new(seed, id, Purpose::Trigger)),
            guns: def.mounts.iter().map(Gun::new).collect(),
            crew: def.stations.iter().map(Holder::new).collect(),
            reserves: vec![1.0; def.tools.len()],
            scatter: Dice::new(seed, id, Purpose::Scatter),
            spread: Dice::new(seed, id, Purpose::Spread),
        };
        Ok(Self::from_state(def, state))
    }

    /// Its type.
    pub fn def(&self) -> &Arc<UnitDef> {
        &self.def
    }

    /// Its HP and conditions.
    pub fn health(&self) -> &Health {
        &self.state.health
    }

    /// Whether it is out of the fight.
    pub fn is_destroyed(&self) -> bool {
        self.state.health.is_destroyed()
    }

    /// Takes the damage of a shot that was [traced](crate::armor::Tracer::shoot) through its hull.
    pub fn take_shot(
        &mut self,
        passage: &Passage,
        damage_type: &Name,
        events: &mut Vec<HealthEvent>,
    ) {
        let mut harms = std::mem::take(&mut self.harms);
        self.def.anatomy.harms(&self.def.hull, passage, damage_type, &mut harms);
        self.take_together(&harms, events);
        self.harms = harms;
    }

    /// Takes the harms of one shot, which all count even if the first destroys it.
    pub(crate) fn take_together(&mut self, harms: &[Harm], events: &mut Vec<HealthEvent>) {
        if harms.is_empty() || self.is_destroyed() {
            return;
        }
        harms.iter().for_each(|harm| self.suffer(harm, events));
        self.refresh_stats();
    }

    /// Takes the damage of a blast that has [reached](crate::damage::Blaster::reach) its hull.
    pub fn take_blast(&mut self, shock: &Shock, events: &mut Vec<HealthEvent>) {
        for harm in &shock.harms {
            if self.def.anatomy.has(harm.component) && !self.is_destroyed() {
                self.suffer(harm, events);
            }
        }
        self.refresh_stats();
    }

    /// Takes harm from anything else.
    pub fn take_harm(&mut self, harm: &Harm, events: &mut Vec<HealthEvent>) -> Result<(), Invalid> {
        ensure!(not_negative([harm.amount]), "harm must be a finite amount of 0 or more");
        self.change_health(harm.component, events, |health, def, emit| {
            health.take(&def.anatomy, harm, emit);
        })
    }

    /// Sets a component's HP, within its range. A destroyed unit stays as it is.
    pub fn set_hp(
        &mut self,
        component: ComponentId,
        hp: f64,
        events: &mut Vec<HealthEvent>,
    ) -> Result<(), Invalid> {
        ensure!(!hp.is_nan(), "HP must be a number");
        self.change_health(component, events, |health, def, emit| {
            health.set_hp(&def.anatomy, component, hp, emit);
        })
    }

    /// Starts a condition on a component, or renews it and adds a stack.
    pub fn start_condition(
        &mut self,
        condition: &Arc<ConditionDef>,
        component: ComponentId,
        events: &mut Vec<HealthEvent>,
    ) -> Result<(), Invalid> {
        condition.validate()?;
        self.change_health(component, events, |health, _, emit| {
            health.start(condition, component, emit);
        })
    }

    /// Ends a condition early, as an extinguisher does.
    pub fn cancel_condition(
        &mut self,
        condition: &Name,
        component: ComponentId,
        events: &mut Vec<HealthEvent>,
    ) -> Result<(), Invalid> {
        self.change_health(component, events, |health, _, emit| {
            health.cancel(condition, component, emit);
        })
    }

    /// Lets fires burn, engineers work and tools wear for `time_s`. Guns have
    /// [their own call](Self::work_guns).
    pub fn advance(&mut self, time_s: f64, events: &mut Vec<HealthEvent>) {
        if time_s.is_nan() || time_s <= 0.0 || self.is_at_rest || self.is_destroyed() {
            return;
        }
        let (earlier, emit) = (events.len(), &mut |event| events.push(event));
        self.hand_out_jobs(emit);
        let (pace, health) = (self.stat(Stat::Repair), &mut self.state.health);
        let is_losing_hp = health.conditions().iter().any(|it| it.harm_per_s() > 0.0);
        health.advance(&self.def.anatomy, time_s, pace, emit);
        self.advance_reserves(time_s, emit);
        if is_losing_hp || events.len() > earlier {
            self.refresh_stats();
        } else {
            self.is_at_rest = self.state.health.conditions().is_empty()
                && self.state.reserves.iter().all(|&left| left == 1.0);
        }
    }

    /// Its state as bytes that are the same on every platform.
    pub fn save(&self) -> Vec<u8> {
        SAVED_UNIT.write(&self.state)
    }

    /// The unit that was [saved](Self::save) as `bytes`.
    pub fn load(def: Arc<UnitDef>, bytes: &[u8]) -> Result<Self, Invalid> {
        def.validate()?;
        let state: UnitState = SAVED_UNIT.read(bytes)?;
        state.check(&def)?;
        Ok(Self::from_state(def, state))
    }

    pub(crate) fn state(&self) -> &UnitState {
        &self.state
    }

    /// The unit in `state`, which is known to fit `def`, a valid type.
    pub(crate) fn from_state(def: Arc<UnitDef>, state: UnitState) -> Self {
        let stats = smallvec![[0.0; Stat::ALL.len()]; def.mounts.len().max(1)];
        let mut unit = Self { def, state, stats, is_at_rest: false, harms: Vec::new() };
        unit.refresh_stats();
        unit
    }

    /// Goes to a `state` that has been [checked](UnitState::check) against its type.
    pub(crate) fn restore(&mut self, state: &UnitState) {
        // Between the ticks of a rollback, most units have only moved their guns.
        let UnitState { def_name: _, health, guns, crew, reserves, scatter, spread } = state;
        let own = &mut self.state;
        own.guns.clone_from(guns);
        own.reserves.clone_from(reserves);
        (own.scatter, own.spread, self.is_at_rest) = (*scatter, *spread, false);
        if own.health != *health || own.crew != *crew {
            own.health.restore(health);
            own.crew.clone_from(crew);
            self.refresh_stats();
        }
    }

    /// Takes one harm of a shell or a blast.
    fn suffer(&mut self, harm: &Harm, events: &mut Vec<HealthEvent>) {
        let harm = Harm { amount: harm.amount * self.harm_taken(harm.component), ..harm.clone() };
        self.state.health.take(&self.def.anatomy, &harm, &mut |event| events.push(event));
    }

    fn change_health(
        &mut self,
        component: ComponentId,
        events: &mut Vec<HealthEvent>,
        change: impl FnOnce(&mut Health, &UnitDef, &mut dyn FnMut(HealthEvent)),
    ) -> Result<(), Invalid> {
        let def = &self.def;
        ensure!(def.anatomy.has(component), "`{}` has no component {}", def.name, component.0);
        if !self.is_destroyed() {
            change(&mut self.state.health, def, &mut |event| events.push(event));
            self.refresh_stats();
        }
        Ok(())
    }
}
