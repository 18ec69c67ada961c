//! What harm does to a unit's components, at once and over time.
//!
//! Every weapon ends in a [`Harm`], and every unit is an [`Anatomy`] of components, so any weapon
//! can hurt any unit. A shot's passage gives [`Risk`]s, and a [`Blast`] a [`Shock`]; both become harm.
//! [`Health`] holds what is left, and the [`Condition`]s under way, such as a fire or a repair.

mod anatomy;
mod blast;
mod condition;
mod health;
mod risk;

pub use anatomy::{Anatomy, ComponentDef, ComponentId, Effect, Fate, Guard, Harm, Trigger};
pub use blast::{Blast, Blaster, Breach, Shock};
pub use condition::{Condition, ConditionDef, Contagion};
pub(crate) use health::TIME_SLACK_S;
pub use health::{Health, HealthEvent};
pub use risk::Risk;
