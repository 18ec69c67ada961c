//! `[character.NAME]`, and the `[trait.NAME]` and `[rulebook]` that it rests on.

mod effects;
mod rulebook;
mod special;

use std::{collections::BTreeMap, sync::Arc};

use mantlet::{
    Invalid, Name,
    character::{Character, Rulebook, Sheet, Trait},
};
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::{effects::read_amount, rulebook::RulebookTable, special::TraitTable};
use crate::{
    Fault, Pack, PackError,
    fault::Failure,
    field::{Entries, Word, refers_to},
    kind::Table,
    pack::Context,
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
            attributes: by_name(&self.attributes),
            skills: by_name(&self.skills),
            practice: by_name(&self.practice),
            talents: names(&self.talents),
            traits,
            morals: morals
                .map_err(|invalid: Invalid| Fault::from(invalid).at("morals"))?
                .unwrap_or_default(),
        };
        Ok(Sheet::new(rulebook, character).map_err(Fault::from)?)
    }
}

impl Pack {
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
}

fn by_name<V: Copy>(entries: &Entries<Word, V>) -> BTreeMap<Name, V> {
    entries.iter().map(|(name, value)| (name.0.clone(), *value)).collect()
}

fn names(words: &[Word]) -> Vec<Name> {
    words.iter().map(|word| word.0.clone()).collect()
}
