//! Units, and the tables that all kinds of unit share.

mod airship;
mod anatomy;
mod mount;
mod person;
mod sight;
mod tank;

pub use airship::{Airship, Engine, GunMount};
pub use person::{Fencing, Person};
pub use tank::Tank;
