//! Hand weapons, bows, arrows and worn armor, and the `[arms]` that they share.

mod armor;
mod bow;
mod rules;
mod substance;
mod weapon;

use std::sync::Arc;

use mantlet::arms::{ArmorDef, ArmsRules, ArrowDef, BowDef, WeaponDef};

pub use self::{
    armor::{Armor, SheetKeys},
    bow::{Arrow, Bow, BowKindTable},
    rules::ArmsTable,
    substance::{SubstanceKeys, substance},
    weapon::{Axe, Club, Spear, Sword},
};
use crate::{Pack, PackError};

impl Pack {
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
}
