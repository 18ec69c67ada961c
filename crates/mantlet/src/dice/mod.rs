//! Chance that is the same on every machine.

mod roll;

pub use roll::{Dice, Purpose, Roll};
