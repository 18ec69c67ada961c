//! What a shell does to armor: through, stopped, or off at an angle.
//!
//! [`Tracer::shoot`] follows one shot through every layer of a posed hull, and then the shell
//! and its fragments through the components inside. [`Tracer::shoot_batch`] does that for many.

mod batch;
mod insides;
mod kind;
mod passage;
mod payload;
mod penetrator;
mod shell;
mod tracer;

pub use insides::{Crossed, Fragment, Spall};
pub use kind::{Charge, Overmatch, ShellKind};
pub use passage::{Exit, Hit, Luck, Outcome, Passage, Shot, Wear};
pub use payload::{Burst, Mine, Payload, Pellets};
pub use shell::{DeMarre, Penetration, ShellDef};
pub use tracer::Tracer;

use crate::hull::LayerRules;

/// The constants that hold for all shells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArmorRules {
    /// When sheets are one layer. Suggested: the cosine of 20°.
    pub layers: LayerRules,
    /// Penetration for shells without a table.
    pub de_marre: DeMarre,
    /// The deviation of penetration and of damage, as a share of nominal. Suggested: 0.0825.
    pub spread_sigma: f64,
    /// The most that either strays, as a share of nominal, below 1. Suggested: 0.25.
    pub spread_limit: f64,
    /// How many bounces a shell survives. Suggested: 1.
    pub bounces: u8,
}
