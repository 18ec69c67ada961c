//! What does a fight look like from above, and what if I take a unit over?
//!
//! A [`Watch`] is a fight under way. Its [`Stage`] is what never changes, and each [`Reel`] is the
//! next stretch of time. A front end draws them, and needs no rule of its own.
//!
//! ```
//! use mantlet_lab::watch::{Player, Watch};
//!
//! let mut watch = Watch::new(mantlet_pack::Pack::built_in().into(), "tank-duel", 1)?;
//! assert_eq!(watch.stage().units.len(), 2);
//! let reel = watch.play(30, Some(&Player { unit: 0, throttle: 1.0, ..Player::default() }))?;
//! assert!(reel.stills.last().is_some_and(|still| still.units[0].speed_m_s > 0.0));
//! # Ok::<(), mantlet_lab::Error>(())
//! ```

mod news;
mod outline;
mod player;
mod stage;
mod still;

use std::sync::Arc;

use mantlet::{DVec2, DVec3, Fight, Scenario, battle::UnitId, motion::Body};
use mantlet_pack::{Fault, Pack};
use mantlet_store::{Recording, Tick};
pub use news::{Flash, Line, Shot, Tone};
pub use outline::Piece;
pub use player::{Player, Reticle};
use serde::Serialize;
pub use stage::{Ground, GunType, Prop, Role, Stage, UnitType};
pub use still::{Figure, Fitness, Flying, GunState, Known, Still};

use crate::{
    Error,
    fight::{Fought, hash_of, last_tick},
    number::rounded,
    story::Narrator,
};

/// The most units on a stage.
const MOST_UNITS: usize = 1000;
/// No fight is followed beyond this tick: an hour, at 30 a second.
const MOST_TICKS: u64 = 108_000;
/// A reel ends early at this many ticks times units, so that it is quickly made.
const MOST_WORK: u64 = 6000;
/// The least time between stills, in seconds.
const STILL_S: f64 = 0.1;
/// Stills are spaced so that a fight to its time limit has no more figures than this.
const MOST_FIGURES: f64 = 400_000.0;

/// A fight that is played a stretch at a time.
pub struct Watch {
    pack: Arc<Pack>,
    scenario: Arc<Scenario>,
    fight: Fight,
    narrator: Narrator,
    /// The steps so far, or all of a recording's.
    ticks: Vec<Tick>,
    /// Whether the commands come from those, as they do until a player takes over.
    is_replay: bool,
    differs_at: Option<u64>,
    player: Option<UnitId>,
    /// Each unit's health as it was last sent.
    sent: Vec<Option<Fitness>>,
}

/// One stretch of a fight.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Reel {
    /// The fight at intervals, and at the end of the stretch. The first reel starts with tick 0.
    pub stills: Vec<Still>,
    /// The story.
    pub lines: Vec<Line>,
    /// Shots, impacts and bursts.
    pub flashes: Vec<Flash>,
    /// Where each of the player's guns points.
    pub reticles: Vec<Reticle>,
    /// Whether there is nothing more to play.
    pub over: bool,
    /// The first tick at which a recording has played out differently, if there is one.
    pub differs_at: Option<u64>,
}

impl Watch {
    /// A scenario at its start, with its bots in command.
    pub fn new(pack: Arc<Pack>, scenario: &str, seed: u64) -> Result<Self, Error> {
        let scenario = pack.scenario(scenario)?;
        let units = scenario.battle.deployments.len();
        if units > MOST_UNITS {
            let name = &scenario.name;
            let problem = format!("`{name}` has {units} units, and the map shows {MOST_UNITS}");
            return Err(Fault::new(problem).fix("play it with `mantlet fight`").into());
        }
        let fight = scenario.start(seed)?;
        Ok(Self {
            narrator: Narrator::new(&fight.battle),
            pack,
            scenario,
            fight,
            ticks: Vec::new(),
            is_replay: false,
            differs_at: None,
            player: None,
            sent: vec![None; units],
        })
    }

    /// A recorded fight at its start, on its own packs.
    pub fn of(recording: Recording<Fought>) -> Result<Self, Error> {
        let Recording { sources, scenario, seed, ticks, .. } = recording;
        let watch = Self::new(Pack::from_sources(&sources)?.into(), &scenario, seed)?;
        Ok(Self { ticks, is_replay: true, ..watch })
    }

    /// The map, and who is on it.
    pub fn stage(&self) -> Stage {
        Stage::new(&self.scenario.name, &self.fight.battle)
    }

    /// Whether it is fought on just what `pack` holds, as a recording need not be.
    pub fn is_on(&self, pack: &Pack) -> bool {
        let sources = |pack: &Pack| pack.sources(&self.scenario.name).ok();
        sources(pack) == sources(&self.pack)
    }

    /// Goes back to an earlier `tick`. From there it is a replay, until a player takes over.
    pub fn rewind(&mut self, tick: u64) -> Result<(), Error> {
        let now = self.fight.battle.tick();
        if tick > now {
            return Err(Fault::new(format!("the fight is at tick {now}, not yet {tick}")).into());
        }
        self.fight = self.scenario.start(self.fight.battle.seed())?;
        self.narrator = Narrator::new(&self.fight.battle);
        (self.is_replay, self.player) = (true, None);
        self.sent.fill(None);
        (0..tick).try_for_each(|_| self.step(None))
    }

    /// Plays up to so many `ticks`. A `player` has their unit for that long, and a bot the rest.
    pub fn play(&mut self, ticks: u64, player: Option<&Player>) -> Result<Reel, Error> {
        player.iter().try_for_each(|player| player.check(&self.fight.battle))?;
        self.seat(player.map(|it| UnitId(it.unit)))?;

        let (mut reel, def) = (Reel::default(), Arc::clone(self.fight.battle.def()));
        let (units, first) = (self.sent.len().max(1), self.fight.battle.tick());
        let longest_s = def.time_limit_s.min(MOST_TICKS as f64 * def.tick_s);
        let still_s = STILL_S.max(longest_s * units as f64 / MOST_FIGURES);
        let stride = (still_s / def.tick_s).round().max(1.0) as u64;
        let last = first + ticks.min(MOST_WORK / units as u64);

        loop {
            let battle = &self.fight.battle;
            let (tick, is_done) = (battle.tick(), battle.tick() >= last || self.is_over());
            let is_unsent = tick > first || self.sent.contains(&None);
            if is_unsent && (is_done || tick.is_multiple_of(stride)) {
                reel.stills.push(Still::new(battle, &mut self.sent));
            }
            if is_done {
                break;
            }
            let before: Vec<Body> = battle.combatants().map(|it| *it.body).collect();
            let told = self.narrator.entries.len();
            self.step(player)?;
            news::tell(&self.fight.battle, &before, &self.narrator.entries[told..], &mut reel);
        }
        reel.reticles = player.map(|it| it.reticles(&self.fight.battle)).unwrap_or_default();
        Ok(Reel { over: self.is_over(), differs_at: self.differs_at, ..reel })
    }

    /// The whole fight with a player's part in it, for `replay`.
    pub fn recording(&self) -> Result<Recording<Fought>, Error> {
        let (battle, name) = (&self.fight.battle, &self.scenario.name);
        if battle.verdict().is_none() {
            return Err(Fault::new("the fight is not over").fix("play it to its end").into());
        }
        let report = Fought::new(name, battle, self.narrator.entries.clone());
        report.recorded(&self.pack, self.ticks[..battle.tick() as usize].to_vec())
    }

    fn is_over(&self) -> bool {
        let battle = &self.fight.battle;
        let last = if self.is_replay { self.ticks.len() as u64 } else { MOST_TICKS };
        battle.verdict().is_some() || battle.tick() >= last.min(MOST_TICKS)
    }

    /// Gives `unit` to the player, and the one that they had back to its bot.
    fn seat(&mut self, unit: Option<UnitId>) -> Result<(), Error> {
        let left = std::mem::replace(&mut self.player, unit).filter(|&it| Some(it) != unit);
        let Fight { battle, bots, .. } = &mut self.fight;
        if let Some(left) = left
            && let Some(Some(bot)) = self.scenario.bots.get(left.index())
        {
            bots.take_over(battle, left, Arc::clone(bot))?;
        }
        if let Some(unit) = unit {
            bots.release(unit);
            self.ticks.truncate(battle.tick() as usize);
            self.is_replay = false;
        }
        Ok(())
    }

    fn step(&mut self, player: Option<&Player>) -> Result<(), Error> {
        let fight = &mut self.fight;
        if self.is_replay {
            let recorded = &mut self.ticks[fight.battle.tick() as usize];
            // Once it has gone another way, a unit may be a wreck that was not.
            recorded.commands.retain(|command| fight.battle.check(command).is_ok());
            fight.battle.step(&recorded.commands)?;
            let hash = hash_of(&fight.battle);
            if hash != recorded.hash {
                self.differs_at.get_or_insert(fight.battle.tick());
                recorded.hash = hash;
            }
        } else {
            fight.step(&player.map(|it| it.commands(&fight.battle)).unwrap_or_default())?;
            self.ticks.push(last_tick(fight));
        }
        self.narrator.follow(&fight.battle);
        Ok(())
    }
}

/// To a thousandth, which is as fine as a map shows and much shorter in JSON.
fn short(value: f64) -> f64 {
    rounded(value, 1e3)
}

fn short_deg(angle: f64) -> f64 {
    short(angle.to_degrees())
}

fn short_place(place: DVec2) -> [f64; 2] {
    place.to_array().map(short)
}

fn short_point(point: DVec3) -> [f64; 3] {
    point.to_array().map(short)
}
