//! A battle together with the bots that fight it.

use std::sync::Arc;

use crate::{Name, battle::BattleDef, bot::BotDef};

/// A battle, and who commands each unit.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its name.
    pub name: Name,
    /// The battle.
    pub battle: Arc<BattleDef>,
    /// For each of the battle's deployments, its bot; none leaves it to a player, or standing.
    pub bots: Vec<Option<Arc<BotDef>>>,
}
