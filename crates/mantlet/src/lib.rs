//! Exact, deterministic combat physics for games.

pub mod armor;
pub mod battle;
pub mod bot;
pub mod damage;
pub mod dice;
pub mod drag;
pub mod frame;
pub mod hull;
mod invalid;
pub mod mesh;
pub mod motion;
mod name;
pub mod quantity;
mod rules;
mod save;
mod scenario;
pub mod stats;
pub mod unit;
pub mod weapon;
pub mod world;

pub use frame::Frame;
pub use glam::{DMat3, DQuat, DVec2, DVec3};
pub use invalid::Invalid;
pub use name::Name;
pub use rules::{CollisionRules, Rules, SightRules};
pub use scenario::{Fight, Scenario};
