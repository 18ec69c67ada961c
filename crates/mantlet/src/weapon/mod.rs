//! Guns, and the flight of what they fire.
//!
//! A [`GunDef`] on a [`MountDef`] is what a type of unit carries, and a [`Gun`] is its state: aim,
//! reload and aim circle. A [`Flight`] takes a shell or an arrow through the [`Air`], and [`lead()`]
//! finds where to point so that it meets a moving [`Mark`].

mod flight;
mod gun;
mod lead;

pub use flight::{Air, Flight};
pub use gun::{Bloom, Gun, GunDef, Mark, MountDef};
pub(crate) use gun::{Handling, Jolt, PerGun, strayed};
pub use lead::{Lead, lead};
