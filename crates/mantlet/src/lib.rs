//! Exact, deterministic combat physics for games: what a sword, an arrow or a shell does to armor,
//! and what that damage does to how a unit moves and fights.
//!
//! ```text
//! weapon ──▶ flight ──▶ hull ──▶ armor ──▶ damage ──▶ stats ──▶ motion, aim, sight
//! a strike   drag       where?   through?  to what?   what is    and so the next strike
//!                                                     weaker?
//! ```
//!
//! This crate is the engine. It has no files, threads, clock or globals, and no balance numbers:
//! definitions come from `mantlet-pack`, which reads them from TOML and model files.
//!
//! # Three levels
//!
//! Each is built on the one before. Use the one that matches how much your game wants to own.
//!
//! 1. **Functions.** [`armor::Tracer::shoot`] says what one shot does to one [posed](hull::Pose)
//!    [hull](hull::Hull). [`weapon::Flight`] flies a shell, [`weapon::lead`] aims one, and
//!    [`mesh::Mesh`] finds every crossing of a ray.
//! 2. **Units.** A [`unit::Unit`] takes hits, burns, is repaired, reloads, gives its
//!    [stats](stats::Stat) with their reasons, and can be saved alone. The game owns motion and
//!    the world.
//! 3. **Battle.** [`battle::Battle::step`] takes [commands](battle::Command) and returns
//!    [events](battle::Event). A [`Scenario`] adds [bots](bot).
//!
//! # Conventions
//!
//! The frame is glTF's: meters, +Y up, +Z forward, +X to the left. Angles are radians, and a
//! positive turn is to the right. Armor and penetration are millimeters. Other values are SI.
//!
//! The same definitions, seed and commands give the same bits on every platform and at every SIMD
//! width. There is no switch for that: it is always on.

pub mod armor;
pub mod arms;
pub mod battle;
pub mod bot;
pub mod character;
pub mod check;
pub mod damage;
pub mod dice;
pub mod drag;
pub mod frame;
pub mod hull;
mod invalid;
pub mod mesh;
pub mod motion;
mod name;
pub mod person;
pub mod quantity;
mod rules;
mod save;
mod scenario;
pub mod sketch;
pub mod stats;
pub mod unit;
pub mod view;
pub mod weapon;
pub mod world;

pub use frame::Frame;
pub use glam::{DMat3, DQuat, DVec2, DVec3, UVec2};
pub use invalid::{Invalid, Remedy};
pub use name::Name;
pub use rules::{CollisionRules, Rules, SightRules};
pub use scenario::{Fight, Scenario};
