//! `[trait.NAME]`

use mantlet::{
    Name,
    character::{Rulebook, Trait},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::effects::{self, Effects};
use crate::{Fault, context::Context, fault::Failure, field::replaced_whole, kind::Table};

/// A special trait, from heritage or gained in play.
#[derive(Deserialize, JsonSchema)]
pub struct TraitTable {
    /// As people read it.
    name: Option<String>,
    /// Such as "Heritage".
    category: String,
    /// Its story.
    description: Option<String>,
    /// What changes, and by a whole number, a percentage, or an attribute such as "+instinct". Their points must sum to 0.
    #[schemars(transform = replaced_whole)]
    effects: Effects,
}

impl TraitTable {
    /// A table's own `description` reaches it from outside, unless it lies within another.
    pub(super) fn checked(
        &self,
        id: &Name,
        description: Option<&str>,
        rulebook: &Rulebook,
    ) -> Result<Trait, Fault> {
        let description = description.or(self.description.as_deref()).unwrap_or_default();
        let special = Trait {
            id: id.clone(),
            name: self.name.as_ref().map_or_else(|| id.title(), |name| name.trim().into()),
            category: self.category.trim().into(),
            description: description.trim().replace("\r\n", "\n"),
            effects: effects::read(&self.effects)?,
        };
        rulebook.check_trait(&special)?;
        Ok(special)
    }
}

impl Table for TraitTable {
    const KEY: &'static str = "trait";
    type Def = Trait;

    fn build(&self, context: &Context<'_>) -> Result<Trait, Failure> {
        let rulebook = context.get("rulebook", "rulebook")?;
        Ok(self.checked(&context.name(), context.description(), &rulebook)?)
    }
}
