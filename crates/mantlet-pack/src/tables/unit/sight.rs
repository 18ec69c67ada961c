//! How a unit sees and is seen.

use std::f64::consts::TAU;

use mantlet::unit::SightDef;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::measure::{Angle, Length, Ratio, not_negative, share, within};

#[derive(Deserialize, JsonSchema)]
pub struct Sight {
    /// How far it sees an enemy in the open.
    #[schemars(transform = not_negative)]
    view_range: Length,
    /// The full width of its view, centered on its first gun.
    #[schemars(transform = within(0.0, TAU))]
    view_cone: Angle,
    /// From 0%, seen at an enemy's full view range, to 100%, seen only close by.
    #[schemars(transform = share)]
    camouflage: Ratio,
}

impl Sight {
    pub fn build(&self) -> SightDef {
        SightDef {
            view_range_m: self.view_range.0,
            view_cone: self.view_cone.0,
            camouflage: self.camouflage.0,
        }
    }
}
