//! What harm does to a unit's components, at once and over time.
//!
//! Every weapon ends in a [`Harm`], and every unit is an [`Anatomy`] of components, so any weapon
//! can hurt any unit.

mod anatomy;
mod condition;
mod health;

pub use anatomy::{Anatomy, ComponentDef, ComponentId, Effect, Fate, Guard, Harm, Trigger};
pub use condition::{Condition, ConditionDef};
pub use health::{Health, HealthEvent};
