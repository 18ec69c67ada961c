//! People: attributes, skills, talents, special traits and morals.
//!
//! A [`Character`] is what a player writes down. A [`Rulebook`] says what it all means. Together
//! they give a [`Sheet`], on which every effect has been applied and which never changes: it
//! makes [checks](Sheet::check), [learns](Sheet::train), [holds a station](Sheet::station_skill)
//! and tells a fight its [combat values](Sheet::combat).

mod check;
mod combat;
mod creation;
mod def;
mod effect;
mod learning;
mod morals;
mod resolve;
mod rulebook;
mod sheet;
mod special;
mod target;

use std::{collections::BTreeMap, ops::RangeInclusive};

pub use check::{Check, Contest, Counterstrike};
pub use combat::Combat;
pub use creation::Spending;
pub use def::{
    Ability, AttributeDef, CheckDef, Creation, DamageDie, GroupDef, LearningRules, MethodDef,
    Prices, Rank, RulebookDef, SkillDef, TalentDef,
};
pub use effect::{Amount, Effect};
pub use learning::{Course, Lesson, Training};
pub use morals::{
    Autonomy, Center, Conflict, Decision, Directive, Judgment, Morals, Offense, Side,
};
pub use rulebook::{CheckId, Rulebook, ValueId};
pub use sheet::Sheet;
pub use special::Trait;

use crate::Name;

/// Where every attribute and skill lies. 0 is the human average.
pub const SCALE: RangeInclusive<i32> = -10..=10;

/// A person as a player writes one down, before any effect.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    /// As people read it.
    pub name: String,
    /// Who they are, in the player's words.
    pub description: String,
    /// Those that are left out are 0. A derived attribute cannot be set.
    pub attributes: BTreeMap<Name, i32>,
    /// The level learned. Those that are left out are 0.
    pub skills: BTreeMap<Name, i32>,
    /// Progress toward each skill's next level, in the hours that an average learner would need.
    pub practice: BTreeMap<Name, f64>,
    /// Of the rulebook's talents.
    pub talents: Vec<Name>,
    /// Special traits.
    pub traits: Vec<Trait>,
    /// Whom they obey, and whom they judge.
    pub morals: Morals,
}

impl Character {
    /// The level of a skill as it was learned, before any effect.
    pub fn learned(&self, skill: &str) -> i32 {
        self.skills.get(skill).copied().unwrap_or(0)
    }
}
