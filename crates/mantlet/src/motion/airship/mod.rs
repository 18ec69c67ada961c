//! Flight under thrust, lift and quadratic drag.
//!
//! A ship stays level. Along its keel, across it, upward and in yaw it follows the
//! [law of motion](crate::drag), each with its own drag, which acts on airspeed.

mod airframe;
mod def;
mod step;

pub use airframe::{Airframe, Forces, Rates};
pub use def::{AirshipDef, Drag, EngineDef};
use serde::{Deserialize, Serialize};

/// What an airship's pilot holds. Each is from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Helm {
    /// From full astern to full ahead.
    pub throttle: f64,
    /// From hard left to hard right. A side engine runs at throttle ± rudder.
    pub rudder: f64,
    /// From full descent to full climb. At 0 a live balloon bears the ship's weight.
    pub lift: f64,
}
