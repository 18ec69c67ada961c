//! A battle together with the bots that fight it.

use std::sync::Arc;

use crate::{
    Name,
    battle::{Battle, BattleDef, Command, Event, Snapshot, UnitId},
    bot::{BotDef, Bots},
    invalid::Invalid,
    save::Format,
};

const SAVED_FIGHT: Format = Format { tag: b"MNTF", name: "saved fight" };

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

/// A scenario under way. A clone is a complete copy, fit for rollback.
#[derive(Clone, Debug)]
pub struct Fight {
    /// The battle.
    pub battle: Battle,
    /// Its bots.
    pub bots: Bots,
    commands: Vec<Command>,
}

impl Scenario {
    /// The fight at its start.
    pub fn start(&self, seed: u64) -> Result<Fight, Invalid> {
        let (battle, mut bots) = (Battle::new(Arc::clone(&self.battle), seed)?, Bots::default());
        for (id, def) in (0..).map(UnitId).zip(&self.bots) {
            def.iter().try_for_each(|def| bots.take_over(&battle, id, Arc::clone(def)))?;
        }
        Ok(Fight { battle, bots, commands: Vec::new() })
    }
}

impl Fight {
    /// Plays one tick with the bots' commands and then the `players'`. If one of those is bad,
    /// nothing happens at all.
    pub fn step(&mut self, players: &[Command]) -> Result<&[Event], Invalid> {
        players.iter().try_for_each(|command| self.battle.check(command))?;
        self.commands.clear();
        self.bots.think(&self.battle, &mut self.commands);
        self.commands.extend(players);
        self.battle.step(&self.commands)
    }

    /// Every command of the last step. The battle's definition, its seed and these are a replay.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The battle's state and the bots', as bytes that are the same on every platform.
    pub fn save(&self) -> Vec<u8> {
        SAVED_FIGHT.write(&(self.battle.snapshot(), &self.bots))
    }

    /// Goes to the state that a fight of the same scenario was [saved](Self::save) in.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Invalid> {
        let (snapshot, bots): (Snapshot, Bots) = SAVED_FIGHT.read(bytes)?;
        snapshot.validate()?;
        bots.validate()?;
        self.battle.restore(&snapshot)?;
        self.bots = bots;
        self.commands.clear();
        Ok(())
    }
}
