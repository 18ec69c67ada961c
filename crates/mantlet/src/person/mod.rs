//! People as units: what their hull is made of, what they carry, and how they fence.
//!
//! A person's hull has a part for each limb and one for a shield. On each of its plates, the
//! `zone` decides which component is hurt and the `piece` is the region that armor covers.

mod def;
mod rules;
mod stance;

pub use def::{Held, Kit, Limb, PersonDef};
pub use rules::FightRules;
pub use stance::{Defense, Phase, Stance};
