//! Battles.

mod def;

pub use def::{BattleDef, Deployment, TeamId, UnitId};
