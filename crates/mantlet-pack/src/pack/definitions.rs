//! The engine's definitions, by name.

use std::{any::Any, sync::Arc};

use mantlet::{
    Rules, Scenario,
    armor::ShellDef,
    arms::{ArmorDef, ArmsRules, ArrowDef, BowDef, WeaponDef},
    bot::BotDef,
    character::{Rulebook, Sheet, Trait},
    damage::ConditionDef,
    hull::Material,
    unit::{ToolDef, UnitDef},
    weapon::GunDef,
    world::World,
};

use super::Pack;
use crate::{Expectation, PackError, context::typed};

/// The engine's definitions. Each is built once, when first asked for. An unknown name's error gives the nearest.
impl Pack {
    /// The constants of the whole game.
    pub fn rules(&self) -> Result<Arc<Rules>, PackError> {
        self.get("rules", "rules")
    }

    /// A type of shell.
    pub fn shell(&self, name: &str) -> Result<Arc<ShellDef>, PackError> {
        self.get("shell", name)
    }

    /// What armor is made of.
    pub fn material(&self, name: &str) -> Result<Arc<Material>, PackError> {
        self.get("material", name)
    }

    /// A type of gun.
    pub fn gun(&self, name: &str) -> Result<Arc<GunDef>, PackError> {
        self.get("gun", name)
    }

    /// A timed effect, such as `fire`.
    pub fn condition(&self, name: &str) -> Result<Arc<ConditionDef>, PackError> {
        self.get("condition", name)
    }

    /// A type of unit, such as a tank.
    pub fn unit(&self, name: &str) -> Result<Arc<UnitDef>, PackError> {
        self.get("unit", name)
    }

    /// A type of unit that is an airship.
    pub fn airship(&self, name: &str) -> Result<Arc<UnitDef>, PackError> {
        self.get("airship", name)
    }

    /// Something that a crew switches on, such as `kerosene`.
    pub fn tool(&self, name: &str) -> Result<Arc<ToolDef>, PackError> {
        self.get("tool", name)
    }

    /// A bot's temperament.
    pub fn bot(&self, name: &str) -> Result<Arc<BotDef>, PackError> {
        self.get("bot", name)
    }

    /// A battlefield.
    pub fn map(&self, name: &str) -> Result<Arc<World>, PackError> {
        self.get("map", name)
    }

    /// A battle and its bots.
    pub fn scenario(&self, name: &str) -> Result<Arc<Scenario>, PackError> {
        self.get("scenario", name)
    }

    /// The constants of blows and arrows.
    pub fn arms(&self) -> Result<Arc<ArmsRules>, PackError> {
        self.get("arms", "arms")
    }

    /// A sword, an axe, a club or a spear.
    pub fn weapon(&self, name: &str) -> Result<Arc<WeaponDef>, PackError> {
        self.get("weapon", name)
    }

    /// A bow or a crossbow.
    pub fn bow(&self, name: &str) -> Result<Arc<BowDef>, PackError> {
        self.get("bow", name)
    }

    /// An arrow or a bolt.
    pub fn arrow(&self, name: &str) -> Result<Arc<ArrowDef>, PackError> {
        self.get("arrow", name)
    }

    /// Something worn or carried against blows.
    pub fn armor(&self, name: &str) -> Result<Arc<ArmorDef>, PackError> {
        self.get("armor", name)
    }

    /// The role-playing rules.
    pub fn rulebook(&self) -> Result<Arc<Rulebook>, PackError> {
        self.get("rulebook", "rulebook")
    }

    /// A special trait, which is known to balance.
    pub fn special_trait(&self, name: &str) -> Result<Arc<Trait>, PackError> {
        self.get("trait", name)
    }

    /// A character, with every effect applied.
    pub fn character(&self, name: &str) -> Result<Arc<Sheet>, PackError> {
        self.get("character", name)
    }

    /// Something that must stay true of the balance.
    pub fn expectation(&self, name: &str) -> Result<Arc<Expectation>, PackError> {
        self.get("expect", name)
    }

    fn get<D: Any + Send + Sync>(&self, kind: &str, name: &str) -> Result<Arc<D>, PackError> {
        Ok(typed(self.build(self.entry(kind, name)?)?.def.clone()))
    }
}
