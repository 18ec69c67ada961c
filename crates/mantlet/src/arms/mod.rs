//! Blades, clubs and arrows: joules against layers.
//!
//! A [`WeaponDef`] gives a [`Blow`], and a [`BowDef`] a [`Draw`]. Either arrives as a [`Strike`],
//! which [`pierce`] takes through a stack of layers. [`Impact`] adds what a blow's collision does
//! to both sides.

mod bow;
mod impact;
mod material;
mod measured;
mod pierce;
mod rated;
mod rules;
mod sweep;
mod trajectory;
mod weapon;

pub use bow::{Archer, ArrowDef, BowDef, BowKind, Draw};
pub use impact::{Collision, Impact, Knock};
pub use material::{ArmorDef, Sheet};
pub use measured::{Measures, SwingRules};
pub use pierce::{Bite, Cut, Form, Law, Piercing, Stratum, Strike, pierce};
pub use rated::{RatedRules, Ratings};
pub use rules::{ArcheryRules, ArmsRules, ImpactRules, WoundRules};
pub use sweep::{Posed, Sweep, Touch};
pub use trajectory::Trajectory;
pub use weapon::{Blow, Build, FACES, Stroke, WeaponDef, Wielder};
