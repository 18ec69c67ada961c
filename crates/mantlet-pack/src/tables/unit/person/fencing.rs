//! `[fencing]`

use std::f64::consts::PI;

use mantlet::person::FightRules;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    context::Context,
    fault::Failure,
    kind::Table,
    measure::{Angle, Duration, Length, Mass, Ratio, not_negative, positive, share, within},
};

/// The constants of a fight between people. A bonus adds to a check's die. A pack sets only the keys that it changes.
#[derive(Deserialize, JsonSchema)]
pub struct Fencing {
    /// From the start of an average stroke until it lands.
    #[schemars(transform = positive)]
    wind_up: Duration,
    /// From then until the next can start.
    #[schemars(transform = positive)]
    recovery: Duration,
    /// Each of those varies by up to this.
    #[schemars(transform = within(0.01, 0.9))]
    unevenness: Ratio,
    /// The wind-up of a counterstrike.
    #[schemars(transform = positive)]
    counter: Duration,
    /// How long a stumble takes.
    #[schemars(transform = not_negative)]
    stumble: Duration,
    /// How long it takes to get up.
    #[schemars(transform = not_negative)]
    fall: Duration,
    /// For a waiting fighter, this long without an attack is one exchange.
    #[schemars(transform = positive)]
    lull: Duration,
    /// What an arm and a step add to a weapon's reach.
    #[schemars(transform = positive)]
    lunge: Length,
    /// Nobody defends against an attack from farther round than this.
    #[schemars(transform = within(0.0, PI))]
    guard_arc: Angle,
    /// The farthest that a cut comes in from the side.
    #[schemars(transform = within(0.0, PI))]
    cut_arc: Angle,
    /// The bonus of a dodge.
    dodge: i8,
    /// The bonus of a block.
    block: i8,
    /// The bonus of a parry.
    parry: i8,
    /// The bonus of a defender who is waiting.
    waiting: i8,
    /// The bonus of one who is in the middle of a stroke.
    busy: i8,
    /// The bonus of an arm or a leg that has lost all its speed.
    crippled: i8,
    /// This much load takes one point from a dodge.
    #[schemars(transform = positive)]
    load_per_point: Mass,
    /// The chance that a failed attack leaves an opening.
    #[schemars(transform = share)]
    opening: Ratio,
    /// What each failed attack before it, in a row, adds to that.
    opening_per_failure: Ratio,
    /// What each point of the attacker's skill adds.
    opening_per_skill: Ratio,
    /// The difficulty of the two checks of Timing.
    timing_difficulty: i8,
    /// The difficulty of then hitting the opening.
    opening_difficulty: i8,
    /// Each so many HP of a wound add a stack of bleeding.
    #[schemars(transform = positive)]
    hp_per_stack: f64,
    /// A side looks best to an onlooker once it has this much of the other's health.
    #[schemars(transform = within(1.0, 100.0))]
    clear_lead: Ratio,
}

impl Table for Fencing {
    const KEY: &'static str = "fencing";
    const NAMED: bool = false;
    type Def = FightRules;

    fn build(&self, _: &Context<'_>) -> Result<FightRules, Failure> {
        Ok(FightRules {
            wind_up_s: self.wind_up.0,
            recovery_s: self.recovery.0,
            unevenness: self.unevenness.0,
            counter_s: self.counter.0,
            stumble_s: self.stumble.0,
            fall_s: self.fall.0,
            lull_s: self.lull.0,
            lunge_m: self.lunge.0,
            guard_arc: self.guard_arc.0,
            cut_arc: self.cut_arc.0,
            defense: [self.dodge, self.block, self.parry].map(f64::from),
            waiting: self.waiting.into(),
            busy: self.busy.into(),
            crippled: self.crippled.into(),
            kg_per_point: self.load_per_point.0,
            opening: self.opening.0,
            opening_per_failure: self.opening_per_failure.0,
            opening_per_skill: self.opening_per_skill.0,
            timing_difficulty: self.timing_difficulty.into(),
            opening_difficulty: self.opening_difficulty.into(),
            hp_per_stack: self.hp_per_stack,
            clear_lead: self.clear_lead.0,
        })
    }
}
