//! Units, and the tables that all kinds of unit share.

mod airship;
mod anatomy;
mod common;
mod drive;
mod mount;
mod person;
mod station;
mod tank;

pub use airship::{Airship, Engine, GunMount};
pub use person::{Fencing, Person};
pub use tank::Tank;
