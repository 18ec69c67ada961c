//! A gun as fitted to a unit.

use std::{
    f64::consts::{FRAC_PI_2, PI, TAU},
    sync::Arc,
};

use mantlet::weapon::{GunDef, MountDef};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::measure::{Angle, TurnRate, not_negative, within};

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct Mount {
    /// How fast the gun turns.
    #[schemars(transform = not_negative)]
    traverse: TurnRate,
    /// How fast it elevates.
    #[schemars(transform = not_negative)]
    elevation_rate: TurnRate,
    /// The full width through which it turns. 360° is all round.
    #[schemars(transform = within(0.0, TAU))]
    arc: Angle,
    /// The middle of that arc, to the right of straight ahead.
    #[schemars(transform = within(-PI, PI))]
    facing: Angle,
    /// How far it points down.
    #[schemars(transform = within(0.0, FRAC_PI_2))]
    depression: Angle,
    /// How far it points up.
    #[schemars(transform = within(0.0, FRAC_PI_2))]
    elevation: Angle,
}

impl Mount {
    pub fn carrying(&self, gun: Arc<GunDef>) -> MountDef {
        MountDef {
            gun,
            component: None,
            traverse: self.traverse.0,
            elevation_rate: self.elevation_rate.0,
            facing: self.facing.0,
            half_arc: 0.5 * self.arc.0,
            depression: self.depression.0,
            elevation: self.elevation.0,
        }
    }
}
