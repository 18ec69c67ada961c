//! A whole fight: the game hands over everything, and calls [`Battle::step`] at a fixed tick.
//!
//! A step has phases, and each phase ends for all units before the next begins, so no side gains
//! from the order of its units: orders and firing, motion and collisions, guns and conditions,
//! blows, shells, sight, and the verdict.
//!
//! A [`BattleDef`] starts one. [`Command`]s go in and [`Event`]s come out. Between steps, read a
//! [`Combatant`], or a [`TeamView`] for what one team knows, and take a [`Snapshot`] to roll back to.

mod airships;
mod blows;
mod bursts;
mod command;
mod crowd;
mod def;
mod event;
mod melee;
mod movement;
mod shells;
mod shove;
mod sight;
mod snapshot;
mod sweep;
mod tanks;
mod view;

use std::sync::Arc;

pub use command::{Command, Order};
pub use crowd::Crowd;
pub use def::{BattleDef, Deployment, TeamId, UnitId};
pub use event::{Event, Landing, Verdict};
use glam::DVec2;
pub use melee::{Deed, Exchange, Move};
use serde::{Deserialize, Serialize};
pub use shells::Shell;
pub use snapshot::Snapshot;
pub use view::{Combatant, Contact, TeamView};

use crate::{
    Name,
    armor::Tracer,
    character::Offense,
    damage::{Blaster, Harm, HealthEvent},
    dice::{Dice, Purpose},
    frame::lift,
    hull::Pose,
    invalid::Invalid,
    motion::{Body, Controls, Gear},
    person::Stance,
    unit::{Unit, UnitDef},
    world::Grid,
};

/// A longer tick is worked in equal parts no longer than this, in seconds, so that units collide.
const LONGEST_STEP_S: f64 = 0.05;

/// A fight under way. A clone is a complete copy, fit for rollback.
#[derive(Clone, Debug)]
pub struct Battle {
    def: Arc<BattleDef>,
    units: Vec<Unit>,
    state: State,
    /// Every unit at its place. It follows from the state.
    grid: Grid<UnitId>,
    census: Census,
    events: Vec<Event>,
    work: Work,
}

/// What holds for all the types of unit in a battle, so that no step has to ask each unit.
#[derive(Clone, Copy, Debug, Default)]
struct Census {
    /// No part of any unit is farther from its place than this, in meters.
    reach_m: f64,
    /// The same for the outlines that they collide by.
    half_length_m: f64,
    has_people: bool,
}

/// All that changes about a battle, apart from its units' own state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    seed: u64,
    tick: u64,
    actors: Vec<Actor>,
    shells: Vec<Shell>,
    /// What each team knows.
    intel: Vec<sight::Intel>,
    /// The worst that onlookers have seen, and whose doing it was.
    offense: Option<(TeamId, Offense)>,
    verdict: Option<Verdict>,
}

/// What the battle keeps about a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Actor {
    name: Name,
    team: TeamId,
    body: Body,
    controls: Controls,
    /// Whether it was against something in the last step. Only the first touch is a collision.
    touching: bool,
    next_look_s: f64,
    /// When it was last struck, and the way that the shell came from on the ground plan.
    struck: Option<(f64, DVec2)>,
    /// What it is doing, if it is a person.
    stance: Option<Stance>,
}

/// Memory that a step reuses. Nothing in it outlives the step.
#[derive(Clone, Debug, Default)]
struct Work {
    /// Each unit's body at the start of the step.
    before: Vec<Body>,
    /// Each unit's place. A pass over these reads far less memory than one over the actors.
    places: Vec<(DVec2, UnitId)>,
    /// The farthest that any unit moved in the step, in meters.
    stride_m: f64,
    /// The units that are near enough to another to touch it, by id, and the shove on each.
    crowded: Vec<UnitId>,
    shoves: Vec<shove::Shove>,
    /// The living units of every side, as of the last look around.
    living: Vec<(DVec2, UnitId, TeamId)>,
    lookout: sight::Lookout,
    near_shell: Vec<UnitId>,
    candidates: Vec<(f64, UnitId)>,
    harms: Vec<Harm>,
    health_events: Vec<HealthEvent>,
    tracer: Tracer,
    blaster: Blaster,
    poses: [Pose; 2],
}

impl Census {
    fn with(self, def: &UnitDef) -> Self {
        Self {
            reach_m: self.reach_m.max(def.hull.reach_m()),
            half_length_m: self.half_length_m.max(def.half_size().max_element()),
            has_people: self.has_people || def.person.is_some(),
        }
    }
}

impl Actor {
    /// Whether it is a person who has lost their footing, and can neither walk nor shoot.
    fn is_helpless(&self) -> bool {
        self.stance.as_ref().is_some_and(Stance::is_helpless)
    }
}

impl Battle {
    /// A battle at its start. The same definition, seed and commands give the same bits everywhere.
    pub fn new(def: Arc<BattleDef>, seed: u64) -> Result<Self, Invalid> {
        def.validate()?;
        let intel = vec![sight::Intel::default(); def.teams.len()];
        let state = State {
            seed,
            tick: 0,
            actors: Vec::new(),
            shells: Vec::new(),
            intel,
            offense: None,
            verdict: None,
        };
        let mut battle = Self {
            def: Arc::clone(&def),
            units: Vec::new(),
            state,
            grid: Grid::default(),
            census: Census::default(),
            events: Vec::new(),
            work: Work::default(),
        };
        def.deployments.iter().try_for_each(|deployment| battle.enlist(deployment))?;
        battle.index_units();
        Ok(battle)
    }

    /// Brings in one more unit, such as a player's next life.
    pub fn deploy(&mut self, deployment: &Deployment) -> Result<UnitId, Invalid> {
        self.def.check(deployment)?;
        self.enlist(deployment)?;
        self.index_units();
        Ok(UnitId(self.units.len() as u32 - 1))
    }

    /// Plays one tick, and returns what happened. If a command is bad, nothing happens at all.
    ///
    /// A battle can be stepped on after its verdict, which then stays.
    pub fn step(&mut self, commands: &[Command]) -> Result<&[Event], Invalid> {
        commands.iter().try_for_each(|command| self.check(command))?;
        self.events.clear();
        commands.iter().try_for_each(|command| self.obey(command))?;

        let parts = (self.def.tick_s / LONGEST_STEP_S).ceil();
        let step_s = self.def.tick_s / parts;
        for part in 1..=parts as u32 {
            let end_s = self.time_s() + f64::from(part) * step_s;
            self.move_units(step_s)?;
            self.work_units(step_s);
            self.fence(end_s)?;
            self.fly_shells(step_s, end_s);
            self.look_around(end_s);
        }
        self.state.tick += 1;
        if self.state.verdict.is_none() {
            self.state.verdict = self.find_verdict();
            self.events.extend(self.state.verdict.map(Event::Ended));
        }
        Ok(&self.events)
    }

    /// What it was made from.
    pub fn def(&self) -> &Arc<BattleDef> {
        &self.def
    }

    /// The seed that it was made with.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// How many steps it has taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// How long it has lasted, in seconds.
    pub fn time_s(&self) -> f64 {
        self.state.tick as f64 * self.def.tick_s
    }

    /// What the last step returned.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How it ended, once it has.
    pub fn verdict(&self) -> Option<Verdict> {
        self.state.verdict
    }

    /// The shells in the air.
    pub fn shells(&self) -> &[Shell] {
        &self.state.shells
    }

    fn enlist(&mut self, deployment: &Deployment) -> Result<(), Invalid> {
        let (seed, id, world) = (self.state.seed, self.units.len() as u32, &self.def.world);
        let mut unit = Unit::new(Arc::clone(&deployment.unit), seed, id)?;
        if let Some(skill) = deployment.skill {
            (0..unit.def().stations.len())
                .try_for_each(|station| unit.set_skill(station, skill))?;
        }
        deployment.crew.iter().try_for_each(|(station, holder)| unit.assign(station, holder))?;

        let mut roll = Dice::new(seed, id, Purpose::Deployment).roll();
        let listed = deployment.place;
        let moved = world.terrain().confine(listed + roll.in_disk() * deployment.scatter_m, 0.0);
        let mut body = Body::new(Default::default(), deployment.heading);
        match unit.gear() {
            Gear::Tracked(drive) => {
                let is_clear = world.is_clear(listed, moved, drive.half_size.max_element());
                drive.stand(&mut body, if is_clear { moved } else { listed }, 0.0, world.terrain());
            }
            Gear::Airship(_) => {
                let ground = world.height(moved, &mut self.work.tracer.probe.scratch);
                body.frame.origin = lift(moved, ground + deployment.altitude_m);
            }
        }

        self.census = self.census.with(unit.def());
        let stance =
            || Stance::new(Dice::new(seed, id, Purpose::Fencing), self.is_crowd(deployment.team));
        let stance = unit.def().person.is_some().then(stance);
        self.units.push(unit);
        self.state.actors.push(Actor {
            name: deployment.name.clone(),
            team: deployment.team,
            body,
            controls: deployment.unit.motion.idle(),
            touching: false,
            next_look_s: self.time_s() + roll.unit() * self.def.rules.sight.period_s,
            struck: None,
            stance,
        });
        self.state.intel.iter_mut().for_each(sight::Intel::add_unit);
        Ok(())
    }

    fn index_units(&mut self) {
        let places = self.state.actors.iter().map(|actor| actor.body.place());
        self.work.places.clear();
        self.work.places.extend(places.zip((0..).map(UnitId)));
        self.grid.rebuild(&self.work.places);
    }

    fn work_units(&mut self, step_s: f64) {
        for index in 0..self.units.len() {
            let (unit, body) = (&mut self.units[index], &self.state.actors[index].body);
            unit.work_guns(&unit.def().root(&body.frame), body.speed(), body.turn_rate, step_s);
            unit.advance(step_s, &mut self.work.health_events);
            if !self.work.health_events.is_empty() {
                self.report_health(UnitId(index as u32));
            }
        }
    }

    fn hurt(&mut self, id: UnitId, harm: &Harm) -> Result<(), Invalid> {
        self.units[id.index()].take_harm(harm, &mut self.work.health_events)?;
        self.report_health(id);
        Ok(())
    }

    /// Passes on what has just happened to a unit's components.
    fn report_health(&mut self, unit: UnitId) {
        for event in self.work.health_events.drain(..) {
            if matches!(event, HealthEvent::Destroyed { .. }) {
                self.state.actors[unit.index()].controls =
                    self.units[unit.index()].def().motion.idle();
                self.state.intel.iter_mut().for_each(|intel| intel.forget(unit));
            }
            self.events.push(Event::Health { unit, event });
        }
    }

    fn find_verdict(&self) -> Option<Verdict> {
        let team_of = |unit: UnitId| self.state.actors[unit.index()].team;
        let mut living = self.work.living.iter().map(|&(.., team)| team);
        let first = living.next();
        // A shell that outlives its team may still even the score.
        let flying = self.shells().iter().filter(|shell| !shell.is_mine());
        let mut threats = living.chain(flying.map(|shell| team_of(shell.by())));
        let has_sides = self.def.teams.len() > 1;
        match first {
            Some(team) if has_sides && threats.all(|other| other == team) => {
                Some(Verdict::Won(team))
            }
            None if has_sides => Some(Verdict::AllDestroyed),
            _ => (self.time_s() >= self.def.time_limit_s).then_some(Verdict::OutOfTime),
        }
    }
}
