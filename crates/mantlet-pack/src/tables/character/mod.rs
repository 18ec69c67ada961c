//! `[character.NAME]`, and the `[trait.NAME]` and `[rulebook]` that it rests on.

mod effects;
mod rulebook;
mod special;

use std::sync::Arc;

use mantlet::{
    Invalid,
    character::{Character, Rulebook, Sheet, Trait},
};
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::{effects::read_amount, rulebook::RulebookTable, special::TraitTable};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, names, refers_to},
    kind::Table,
};

/// A person: attributes, skills, talents, special traits and morals.
#[derive(Deserialize, JsonSchema)]
pub struct CharacterTable {
    /// As people read it.
    name: Option<String>,
    /// Such as "autonomous/judgmental", or "true-neutral", "variable" or "amoral". True neutral unless given.
    morals: Option<String>,
    /// From -10 to 10. Those left out are 0, the human average.
    #[serde(default)]
    attributes: Entries<Word, i32>,
    /// The levels learned, from -10 to 10. Those left out are 0.
    #[serde(default)]
    skills: Entries<Word, i32>,
    /// Progress toward each skill's next level, in the hours that an average learner would need.
    #[serde(default)]
    practice: Entries<Word, f64>,
    /// Of the rulebook's talents.
    #[serde(default)]
    talents: Vec<Word>,
    /// Special traits that a pack defines.
    #[serde(default)]
    #[schemars(transform = refers_to("trait"))]
    traits: Vec<Word>,
    /// Special traits that are written out here.
    #[serde(default)]
    own_traits: Entries<Word, TraitTable>,
}

impl Table for CharacterTable {
    const KEY: &'static str = "character";
    type Def = Sheet;

    fn build(&self, context: &Context<'_>) -> Result<Sheet, Failure> {
        let rulebook: Arc<Rulebook> = context.get("rulebook", "rulebook")?;
        let mut traits = Vec::new();
        for name in &self.traits {
            traits.push(Trait::clone(&*context.get("trait", name)?));
        }
        for (id, table) in self.own_traits.iter() {
            let special = table.checked(id, None, &rulebook);
            traits.push(special.map_err(|fault| fault.under(&["own_traits", id]))?);
        }
        let morals = self.morals.as_deref().map(str::parse).transpose();
        let character = Character {
            name: self.name.clone().unwrap_or_else(|| context.name().title()),
            description: context.description().unwrap_or_default().into(),
            attributes: self.attributes.by_name(|level| *level),
            skills: self.skills.by_name(|level| *level),
            practice: self.practice.by_name(|hours| *hours),
            talents: names(&self.talents),
            traits,
            morals: morals
                .map_err(|invalid: Invalid| Fault::from(invalid).at("morals"))?
                .unwrap_or_default(),
        };
        Ok(Sheet::new(rulebook, character)?)
    }
}
