//! Computer players. They give the same [commands](Command) as a person, and are shown only their
//! team's [view](TeamView).
//!
//! All choose targets and work guns alike. How they move is in a folder for each kind of motion,
//! and how they fence and use a bow in `person`. A [`BotDef`] is what a designer tunes.

mod airship;
mod def;
mod gunner;
mod line_of_fire;
mod person;
mod tactics;
mod tank;
mod weak_spot;

use std::sync::Arc;

pub use def::BotDef;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::{
    armor::Tracer,
    battle::{Battle, Combatant, Command, Order, TeamView, UnitId},
    dice::{Dice, Purpose},
    hull::Pose,
    invalid::{Invalid, ensure},
    motion::Gear,
    save::is_tame,
    stats::Stat,
};

/// Taking up a first target is a bot's costliest turn, and when two armies sight each other, all
/// would take it at once. So above this many bots they take it in waves, a turn apart.
const WAVE: usize = 200;
const MOST_WAVES: usize = 5;

/// The bots of one battle. Their state is apart from the battle's: for rollback, clone both.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bots {
    bots: Vec<Bot>,
    #[serde(skip)]
    work: Work,
}

impl PartialEq for Bots {
    fn eq(&self, other: &Self) -> bool {
        self.bots == other.bots
    }
}

/// Memory that decisions reuse.
#[derive(Clone, Debug, Default)]
struct Work {
    tracer: Tracer,
    pose: Pose,
    search: tank::Search,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Bot {
    unit: UnitId,
    def: Arc<BotDef>,
    next_turn_s: f64,
    /// Where in its sweep it starts, from 0 to 1.
    phase: f64,
    tactics: tactics::Tactics,
    gunner: gunner::Gunner,
    /// What it remembers of its way. A pilot needs no memory.
    driver: tank::Driver,
}

/// What a bot decides from, and where its orders go.
struct Turn<'a> {
    def: &'a BotDef,
    view: TeamView<'a>,
    me: Combatant<'a>,
    now_s: f64,
    /// The time until its next turn, in seconds.
    span_s: f64,
    phase: f64,
    /// Whether it is in the [wave](WAVE) that may take up a first target now.
    may_engage: bool,
    work: &'a mut Work,
    commands: &'a mut Vec<Command>,
}

impl Turn<'_> {
    /// The way that a shell has lately come from, on the ground plan.
    fn alarm(&self) -> Option<DVec2> {
        self.me
            .struck
            .filter(|(time_s, _)| self.now_s - time_s < self.def.alarm_s)
            .map(|(_, way)| way)
    }

    /// The steering that turns by `angle` radians before its next turn, as far as its unit can.
    fn steer_by(&self, angle: f64) -> f64 {
        lever(angle, self.me.unit.stat(Stat::TurnRate) * self.span_s)
    }

    fn order(&mut self, order: Order) {
        self.commands.push(Command { unit: self.me.id, order });
    }
}

/// The setting, from −1 to 1, that gives `wanted` where a full one gives `most`.
fn lever(wanted: f64, most: f64) -> f64 {
    if most > 0.0 { (wanted / most).clamp(-1.0, 1.0) } else { 0.0 }
}

impl Bots {
    /// Gives a unit of `battle` to a bot, in place of any that had it.
    pub fn take_over(
        &mut self,
        battle: &Battle,
        unit: UnitId,
        def: Arc<BotDef>,
    ) -> Result<(), Invalid> {
        let missing = || Invalid::new(format!("there is no unit {}", unit.0));
        let guns = battle.combatant(unit).ok_or_else(missing)?.unit.guns().len();
        def.validate()?;
        let mut dice = Dice::new(battle.seed(), unit.0, Purpose::Tactics);
        let bot = Bot {
            unit,
            // Turns are spread over the ticks, and by chance, so that no side is always first.
            next_turn_s: battle.time_s() + dice.roll().unit() * def.reaction_s,
            phase: dice.roll().unit(),
            def,
            tactics: tactics::Tactics::new(dice),
            gunner: gunner::Gunner::new(guns),
            driver: tank::Driver::new(),
        };
        match self.bots.binary_search_by_key(&unit, |bot| bot.unit) {
            Ok(index) => self.bots[index] = bot,
            Err(index) => self.bots.insert(index, bot),
        }
        Ok(())
    }

    /// Checks bots that were loaded.
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        for Bot { def, phase, tactics, gunner, driver, .. } in &self.bots {
            let places = tactics.places().chain(driver.places()).map(DVec2::length);
            ensure!(
                is_tame(places.chain(gunner.spots().map(DVec3::length)).chain([*phase])),
                "a saved bot makes for a place that cannot be"
            );
            def.validate()?;
        }
        Ok(())
    }

    /// Leaves a unit to a player.
    pub fn release(&mut self, unit: UnitId) {
        self.bots.retain(|bot| bot.unit != unit);
    }

    /// Adds the bots' commands for the next step of `battle`.
    pub fn think(&mut self, battle: &Battle, commands: &mut Vec<Command>) {
        let (now_s, tick_s) = (battle.time_s(), battle.def().tick_s);
        let waves = self.bots.len().div_ceil(WAVE).min(MOST_WAVES) as u64;
        for bot in self.bots.iter_mut().filter(|bot| bot.next_turn_s <= now_s) {
            let span_ticks = libm::round(bot.def.reaction_s / tick_s).max(1.0);
            let span_s = span_ticks * tick_s;
            bot.next_turn_s = now_s + span_s - 0.5 * tick_s;
            let alive = battle.combatant(bot.unit).filter(|me| !me.unit.is_destroyed());
            let Some((me, view)) = alive.and_then(|me| Some((me, battle.view(me.team)?))) else {
                continue;
            };
            let number = battle.tick() / span_ticks as u64 + u64::from(bot.unit.0);

            let work = &mut self.work;
            let turn = &mut Turn {
                def: &bot.def,
                view,
                me,
                now_s,
                span_s,
                phase: bot.phase,
                may_engage: number.is_multiple_of(waves),
                work,
                commands,
            };
            if let Some((fighter, stance)) = me.unit.fighter().zip(me.stance) {
                person::fight(turn, fighter, stance, &mut bot.tactics, &mut bot.driver);
                continue;
            }
            let target = bot.tactics.choose_target(turn);
            let fight = (target, bot.gunner.work(turn, target));
            match me.unit.gear() {
                Gear::Tracked(drive) => bot.driver.drive(turn, &drive, &mut bot.tactics, fight),
                Gear::Airship(airframe) => airship::fly(turn, &airframe, &mut bot.tactics, fight),
            }
        }
    }
}
