//! [Mantlet](mantlet)'s combat physics in Bevy. Add [`MantletPlugin`], and use the [`prelude`].
//!
//! # Three levels
//!
//! 1. **Functions.** An entity with a [`UnitHull`] is a target that follows its `Transform`.
//!    [`Combat::trace`] says what a shot would do to it.
//! 2. **Units.** An entity with a [`UnitSpec`] gets a [`CombatUnit`], which takes hits, burns and
//!    reloads. The game moves it, and fires and strikes through [`Combat`].
//! 3. **Battle.** An [`ActiveFight`] is stepped each tick, and each of its units is an entity. The
//!    game sends [`GiveOrder`].
//!
//! What happens is told in the same way at each level: [`Fired`], [`Struck`], [`Blasted`] and
//! [`HealthChanged`] are both messages and entity events. Definitions come from the
//! [`ActivePack`], and a tick runs in the order of [`MantletSystems`].
//!
//! # Axes
//!
//! Mantlet's world is Bevy's, in meters. A unit's nose is its `Transform::forward`, −Z, though in
//! its hull's own frame it is +Z. [`ToBevy`] and [`ToMantlet`] convert.

mod battle;
mod combat;
mod convert;
mod error;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "mesh")]
mod mesh;
mod pack;
mod plugin;
mod pose;
mod unit;

pub use mantlet;
pub use mantlet_pack;
pub use prelude::*;

/// All of this crate's own items, and the engine's that most games need.
pub mod prelude {
    pub use mantlet::{
        armor::{Outcome, Shot},
        battle::{Order, TeamId, UnitId},
        damage::HealthEvent,
        motion::{Helm, Steering},
        stats::Stat,
        weapon::Mark,
    };

    #[cfg(feature = "gizmos")]
    pub use crate::gizmos::MantletGizmos;
    #[cfg(feature = "mesh")]
    pub use crate::mesh::part_meshes;
    pub use crate::{
        battle::{ActiveFight, BattleUnit, GiveOrder, Roster},
        combat::{Combat, Impact},
        convert::{ToBevy, ToMantlet},
        error::MantletError,
        events::{BattleEvent, Blasted, Fired, HealthChanged, Struck},
        pack::{ActivePack, PackFile, PackPaths},
        plugin::{MantletPlugin, MantletSystems},
        pose::{HullPart, UnitHull, UnitPose},
        unit::{CombatUnit, UnitSpec},
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
