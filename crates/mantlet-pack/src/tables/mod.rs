//! The tables of a pack, one file or folder for each kind of definition.
//!
//! A table's doc comments are its users' reference: they become the JSON Schema and `docs/pack-keys.md`.

mod arms;
mod bot;
mod character;
mod condition;
mod damage_type;
mod expect;
mod gun;
mod map;
mod material;
mod payload;
mod rules;
mod scenario;
mod shell;
mod shell_kind;
mod stat;
mod tool;
mod unit;

use std::sync::Arc;

pub use character::read_amount;
pub use expect::{Expectation, Penetrates, Wins};
use mantlet::{
    Rules, Scenario,
    armor::ShellDef,
    bot::BotDef,
    damage::ConditionDef,
    hull::Material,
    unit::{ToolDef, UnitDef},
    weapon::GunDef,
    world::World,
};

use crate::{Pack, PackError, kind::Kind};

/// Every kind of definition. One may use those above it.
pub(crate) static KINDS: [Kind; 30] = [
    Kind::of::<rules::RulesTable>(),
    Kind::of::<damage_type::DamageType>(),
    Kind::of::<shell_kind::ShellKindTable>(),
    Kind::of::<material::MaterialTable>(),
    Kind::of::<arms::ArmsTable>(),
    Kind::of::<arms::Sword>(),
    Kind::of::<arms::Axe>(),
    Kind::of::<arms::Club>(),
    Kind::of::<arms::Spear>(),
    Kind::of::<arms::Arrow>(),
    Kind::of::<arms::BowKindTable>(),
    Kind::of::<arms::Bow>(),
    Kind::of::<arms::Armor>(),
    Kind::of::<shell::Shell>(),
    Kind::of::<gun::Gun>(),
    Kind::of::<condition::Condition>(),
    Kind::of::<tool::Tool>(),
    Kind::of::<unit::Tank>(),
    Kind::of::<unit::Engine>(),
    Kind::of::<unit::GunMount>(),
    Kind::of::<unit::Airship>(),
    Kind::of::<unit::Fencing>(),
    Kind::of::<unit::Person>(),
    Kind::of::<bot::Bot>(),
    Kind::of::<map::Map>(),
    Kind::of::<character::RulebookTable>(),
    Kind::of::<character::TraitTable>(),
    Kind::of::<character::CharacterTable>(),
    Kind::of::<scenario::ScenarioTable>(),
    Kind::of::<Expectation>(),
];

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
}
