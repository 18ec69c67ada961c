//! A fight's events with names in place of ids, and in words.

mod fact;
mod narrator;
mod wording;

pub use fact::{Entry, Fact};
pub(crate) use narrator::{Narrator, stats_of, winner};
