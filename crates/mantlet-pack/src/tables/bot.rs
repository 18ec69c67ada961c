//! `[bot.NAME]`

use std::f64::consts::{FRAC_PI_2, PI};

use mantlet::bot::BotDef;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    context::Context,
    fault::Failure,
    kind::Table,
    measure::{Angle, Duration, Length, Ratio, not_negative, positive, share, within},
};

/// How a bot fights.
#[derive(Deserialize, JsonSchema)]
pub struct Bot {
    /// The time between its decisions.
    #[schemars(transform = positive)]
    reaction: Duration,
    /// It closes to this distance from its target.
    #[schemars(transform = positive)]
    range: Length,
    /// A tank stands with its hull turned this far from its target.
    #[schemars(transform = within(0.0, FRAC_PI_2))]
    hull_angle: Angle,
    /// It fires once its aim circle is down to this multiple of the best, or fits on the target.
    #[schemars(range(min = 1.0))]
    steadiness: f64,
    /// It sweeps its gun this far to each side while it searches.
    #[schemars(transform = within(0.0, PI))]
    sweep: Angle,
    /// How long one sweep to both sides and back takes.
    #[schemars(transform = positive)]
    sweep_time: Duration,
    /// For this long after a hit from an unseen gun, it looks that way.
    #[schemars(transform = not_negative)]
    alarm: Duration,
    /// Its present target counts as this much nearer, so that it does not swing between two.
    #[schemars(transform = share)]
    loyalty: Ratio,
    /// With nothing in sight that it can penetrate, it holds fire for this long, and then tries its luck.
    #[schemars(transform = not_negative)]
    hold_fire: Duration,
    /// A tank goes round an enemy that it cannot penetrate at this distance.
    #[schemars(transform = positive)]
    flank: Length,
    /// An airship keeps its keel this far above the ground.
    #[schemars(transform = positive)]
    clearance: Length,
    /// With its target abeam, an airship makes this share of its top speed.
    #[schemars(transform = share)]
    cruise: Ratio,
    /// It lets no helm tool wear a component below this share of its HP.
    #[schemars(transform = share)]
    wear_limit: Ratio,
    /// An archer takes up their other weapon when an enemy is this near.
    #[schemars(transform = not_negative)]
    melee_range: Length,
}

impl Table for Bot {
    const KEY: &'static str = "bot";
    type Def = BotDef;

    fn build(&self, context: &Context<'_>) -> Result<BotDef, Failure> {
        Ok(BotDef {
            name: context.name(),
            reaction_s: self.reaction.0,
            range_m: self.range.0,
            hull_angle: self.hull_angle.0,
            steadiness: self.steadiness,
            sweep: self.sweep.0,
            sweep_s: self.sweep_time.0,
            alarm_s: self.alarm.0,
            loyalty: self.loyalty.0,
            hold_fire_s: self.hold_fire.0,
            flank_m: self.flank.0,
            clearance_m: self.clearance.0,
            cruise: self.cruise.0,
            wear_limit: self.wear_limit.0,
            melee_range_m: self.melee_range.0,
        })
    }
}
