//! A fight's events with names in place of ids, and in words.

mod airship;
mod crew;
mod fact;
mod narrator;
mod people;
mod wording;

pub use airship::Airworthiness;
pub use fact::{Entry, Fact};
pub use narrator::Narrator;
pub(crate) use narrator::{stats_of, winner};
pub use people::{Act, Injury};
