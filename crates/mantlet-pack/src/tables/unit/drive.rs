//! How a unit gets over the ground, on tracks or on foot.

use mantlet::motion::{Motion, TrackedDef};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    measure::{Acceleration, Angle, Ratio, Speed, TurnRate, not_negative, positive, share, within},
};

#[derive(Deserialize, JsonSchema)]
pub struct Drive {
    /// On level ground.
    #[schemars(transform = not_negative)]
    top_speed: Speed,
    /// Its top speed backward, as a share of that.
    #[schemars(transform = share)]
    reverse: Ratio,
    /// From rest.
    #[schemars(transform = not_negative)]
    acceleration: Acceleration,
    /// How hard it brakes. Without it, as hard as it accelerates.
    #[schemars(transform = positive)]
    braking: Option<Acceleration>,
    /// Of its whole body, on the spot.
    #[schemars(transform = not_negative)]
    pub turn_rate: TurnRate,
    /// The steepest ground that it climbs.
    #[schemars(transform = within(1f64.to_radians(), 89f64.to_radians()))]
    max_slope: Angle,
}

impl Drive {
    pub fn fault(&self) -> Option<Fault> {
        let fault =
            || Fault::new("it could never stop").fix("give it `braking`").at("acceleration");
        (self.braking.is_none() && self.acceleration.0 == 0.0).then(fault)
    }

    /// Its top speed is multiplied by `pace`.
    pub fn build(&self, pace: f64) -> Motion {
        Motion::Tracked(TrackedDef {
            top_speed_m_s: self.top_speed.0 * pace,
            reverse_share: self.reverse.0,
            acceleration_m_s2: self.acceleration.0,
            braking_m_s2: self.braking.unwrap_or(self.acceleration).0,
            turn_rate: self.turn_rate.0,
            max_grade: libm::tan(self.max_slope.0),
        })
    }
}
