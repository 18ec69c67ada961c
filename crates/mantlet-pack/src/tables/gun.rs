//! `[gun.NAME]`

use std::f64::consts::FRAC_PI_4;

use mantlet::weapon::{Bloom, GunDef};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    context::Context,
    fault::Failure,
    field::{Word, refers_to},
    kind::Table,
    measure::{Angle, Duration, Speed, TurnRate, not_negative, positive, within},
};

/// A gun. How it turns is up to the unit that carries it.
#[derive(Deserialize, JsonSchema)]
pub struct Gun {
    /// What it can fire. It starts with the first.
    #[schemars(length(min = 1, max = 256), transform = refers_to("shell"))]
    shells: Vec<Word>,
    /// The time between shots.
    #[schemars(transform = positive)]
    reload: Duration,
    /// The radius of its aim circle at rest.
    #[schemars(transform = within(0.0, FRAC_PI_4))]
    dispersion: Angle,
    /// How many standard deviations the circle's rim is from its middle. More gathers the shots.
    #[schemars(transform = positive)]
    sigmas: f64,
    /// The time in which a widened circle shrinks by a factor of e.
    #[schemars(transform = positive)]
    aim_time: Duration,
    /// What widens the circle, to `dispersion` × √(1 + the sum of these terms squared). One left out does not.
    #[serde(default)]
    bloom: BloomTable,
}

#[derive(Default, Deserialize, JsonSchema)]
struct BloomTable {
    /// Driving at this speed makes a term of 1.
    #[schemars(transform = positive)]
    speed: Option<Speed>,
    /// Turning the hull at this rate makes a term of 1.
    #[schemars(transform = positive)]
    hull_turn: Option<TurnRate>,
    /// Turning the turret at this rate makes a term of 1.
    #[schemars(transform = positive)]
    turret_turn: Option<TurnRate>,
    /// The term at the moment of firing.
    #[schemars(transform = not_negative)]
    shot: Option<f64>,
}

impl Table for Gun {
    const KEY: &'static str = "gun";
    type Def = GunDef;

    fn build(&self, context: &Context<'_>) -> Result<GunDef, Failure> {
        let BloomTable { speed, hull_turn, turret_turn, shot } = self.bloom;
        Ok(GunDef {
            name: context.name(),
            shells: context.all("shell", &self.shells)?,
            reload_s: self.reload.0,
            dispersion: self.dispersion.0,
            sigmas: self.sigmas,
            aim_time_s: self.aim_time.0,
            bloom: Bloom {
                speed: speed.map_or(0.0, |speed| speed.0.recip()),
                hull_turn: hull_turn.map_or(0.0, |rate| rate.0.recip()),
                turret_turn: turret_turn.map_or(0.0, |rate| rate.0.recip()),
                shot: shot.unwrap_or(0.0),
            },
        })
    }
}
