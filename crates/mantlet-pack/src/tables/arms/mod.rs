//! Hand weapons, bows, arrows and worn armor, and the `[arms]` that they share.

mod armor;
mod bow;
mod rules;
mod substance;
mod weapon;

pub use self::{
    armor::{Armor, SheetKeys},
    bow::{Arrow, Bow, BowKindTable},
    rules::ArmsTable,
    substance::{SubstanceKeys, substance},
    weapon::{Axe, Club, Spear, Sword},
};
