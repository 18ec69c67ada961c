//! Saving, restoring and hashing a battle's state.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::{Actor, Battle, BattleDef, Census, Shell, State, UnitId, Verdict, shove::EDGE_SLACK_M};
use crate::{
    invalid::{Invalid, ensure},
    motion::Body,
    save::{self, Format},
    unit::{Unit, UnitDef, UnitState},
};

const SNAPSHOT: Format = Format { tag: b"MNTS", name: "snapshot" };

/// A battle's state between two steps, without its definitions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    state: State,
    units: Vec<UnitState>,
}

impl Snapshot {
    /// How many steps the battle had taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// As bytes that are the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        SNAPSHOT.write(self)
    }

    /// From what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Invalid> {
        let snapshot: Self = SNAPSHOT.read(bytes)?;
        snapshot.validate()?;
        Ok(snapshot)
    }

    /// A checksum finds damage, but whoever forges bytes can make it right.
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let State { actors, shells, intel, .. } = &self.state;
        let is_sound = |Actor { body, controls, struck, .. }: &Actor| {
            body.is_sound()
                && controls.is_sound()
                && save::is_tame(struck.map(|(_, toward)| toward.length()))
        };
        ensure!(
            actors.iter().all(is_sound)
                && shells.iter().all(Shell::is_sound)
                && intel.iter().flat_map(|it| &it.bodies).flatten().all(Body::is_sound),
            "this snapshot has a unit or a shell where none can be"
        );
        Ok(())
    }
}

impl Battle {
    /// Its state as it is now.
    pub fn snapshot(&self) -> Snapshot {
        let units = self.units.iter().map(|unit| unit.state().clone()).collect();
        Snapshot { state: self.state.clone(), units }
    }

    /// Goes back, or forward, to a snapshot of this battle or of another with the same definition.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Invalid> {
        let Snapshot { state, units } = snapshot;
        ensure!(
            state.fits(&self.def, units.len()),
            "this snapshot is of a battle with other teams, or on another map"
        );
        // Nothing changes until all is known to fit. Most units are there already.
        let mut newcomers = Vec::new();
        for (index, saved) in units.iter().enumerate() {
            let def = self.type_of(index, saved)?;
            saved.check(def)?;
            if self.units.get(index).is_none_or(|unit| !Arc::ptr_eq(unit.def(), def)) {
                newcomers.push((index, Unit::from_state(Arc::clone(def), saved.clone())));
            }
        }
        self.units.truncate(units.len());
        for (index, unit) in newcomers {
            match self.units.get_mut(index) {
                Some(place) => *place = unit,
                None => self.units.push(unit),
            }
        }
        self.units.iter_mut().zip(units).for_each(|(unit, saved)| unit.restore(saved));
        self.state.restore(state);
        self.census = self.units.iter().fold(Census::default(), |sum, unit| sum.with(unit.def()));
        self.events.clear();
        self.index_units();
        Ok(())
    }

    /// A hash of every bit of its state. Peers that differ in it have diverged.
    pub fn state_hash(&self) -> u64 {
        save::hash(&(&self.state, UnitStates(&self.units)))
    }

    /// The type of a saved unit: that of the unit in its place, or any of its name in the battle.
    fn type_of(&self, index: usize, saved: &UnitState) -> Result<&Arc<UnitDef>, Invalid> {
        let name = saved.def_name();
        let mut present = self.units.get(index).into_iter().chain(&self.units).map(Unit::def);
        let missing = || Invalid::new(format!("this snapshot has a `{name}`; deploy one first"));
        present.find(|def| def.name == *name).ok_or_else(missing)
    }
}

impl State {
    /// Goes to a state that [fits](Self::fits), and keeps its memory.
    fn restore(&mut self, saved: &Self) {
        let Self { seed, tick, actors, shells, intel, offense, verdict } = saved;
        (self.seed, self.tick, self.offense, self.verdict) = (*seed, *tick, *offense, *verdict);
        self.actors.clone_from(actors);
        self.shells.clone_from(shells);
        self.intel.iter_mut().zip(intel).for_each(|(own, saved)| own.restore(saved));
    }

    /// Whether every id in it refers to something, and every unit is on the map.
    fn fits(&self, def: &BattleDef, units: usize) -> bool {
        let (has, teams) = (|id: UnitId| id.index() < units, def.teams.len());
        let is_on_map = |place| def.world.terrain().confine(place, -EDGE_SLACK_M) == place;
        self.tick < u64::MAX / 2
            && self.actors.len() == units
            && self.actors.iter().all(|actor| is_on_map(actor.body.place()))
            && self.offense.is_none_or(|(team, _)| team.index() < teams)
            && !matches!(self.verdict, Some(Verdict::Won(team)) if team.index() >= teams)
            && self.intel.len() == teams
            && self.actors.iter().all(|actor| actor.team.index() < teams)
            && self.shells.iter().all(|shell| has(shell.by()))
            && self.intel.iter().all(|intel| [intel.seen_s.len(), intel.bodies.len()] == [units; 2])
    }
}

/// The units' states, without copying them.
struct UnitStates<'b>(&'b [Unit]);

impl Serialize for UnitStates<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Unit::state))
    }
}
