//! What can go wrong.

use bevy::prelude::*;
use mantlet::{Invalid, Name};
use mantlet_pack::PackError;

/// Why something was not done.
///
/// A call returns this. The plugin's own systems log it and write it as a message.
#[derive(Message, Clone, Debug, PartialEq, thiserror::Error)]
pub enum MantletError {
    /// A pack is broken, or lacks a name.
    #[error(transparent)]
    Pack(#[from] PackError),
    /// The engine refused a definition, an order or a number.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// There is no [`ActivePack`](crate::ActivePack).
    #[error("no pack has loaded yet")]
    NoPack,
    /// An entity is gone, or lacks the component that is named.
    #[error("entity {0} is despawned or has no `{1}`")]
    Missing(Entity, &'static str),
    /// A hull is nowhere, and so cannot shoot or be shot.
    #[error(
        "entity {0} has no place: its `Transform` and its ancestors' must be finite and have a scale of 1"
    )]
    Unplaced(Entity),
    /// A changed pack could not reach a unit or a fight that is under way.
    #[error("`{0}` keeps its old definition until it starts anew: {1}")]
    Outdated(Name, Invalid),
}

impl MantletError {
    pub(crate) fn report(self, commands: &mut Commands) {
        error!("{self}");
        commands.write_message(self);
    }
}
