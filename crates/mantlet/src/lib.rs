//! Exact, deterministic combat physics for games.

pub mod mesh;
pub mod name;
pub mod quantity;

pub use glam::{DMat3, DQuat, DVec2, DVec3};
pub use name::Name;
