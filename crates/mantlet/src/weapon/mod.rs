//! Guns, and the flight of what they fire.

mod flight;
mod gun;
mod lead;

pub use flight::{Air, Flight};
pub use gun::{Bloom, Gun, GunDef, Mark, MountDef};
pub(crate) use gun::{Handling, Jolt, strayed};
pub use lead::{Lead, lead};
