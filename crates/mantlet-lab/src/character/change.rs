//! Changes to a character, as people type them.

use mantlet::{
    Name,
    character::{Character, Rulebook, Sheet},
};
use mantlet_pack::{Fault, Pack};
use mantlet_store::Library;

use crate::{Error, traits::Catalog};

/// What to change about a character.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// A new name.
    pub name: Option<String>,
    /// A new description.
    pub description: Option<String>,
    /// New morals, such as `autonomous/judgmental`.
    pub morals: Option<String>,
    /// Attributes and skills, and their new levels.
    pub set: Vec<(String, i32)>,
    /// Talents to add.
    pub talents: Vec<String>,
    /// Special traits to add, from the packs or the library.
    pub traits: Vec<String>,
    /// Talents and traits to remove.
    pub drop: Vec<String>,
}

impl Changes {
    /// The sheet that they make of `character`.
    pub fn sheet(
        &self,
        character: &Character,
        pack: &Pack,
        library: &Library,
    ) -> Result<Sheet, Error> {
        let mut character = character.clone();
        self.apply(&mut character, pack, library)?;
        Ok(Sheet::new(pack.rulebook()?, character).map_err(Fault::from)?)
    }

    /// Applies them.
    pub fn apply(
        &self,
        character: &mut Character,
        pack: &Pack,
        library: &Library,
    ) -> Result<(), Error> {
        let rulebook = pack.rulebook()?;
        if let Some(name) = &self.name {
            if name.trim().is_empty() {
                return Err(Fault::new("the name is empty").fix("give the character one").into());
            }
            character.name = name.trim().into();
        }
        character.description = self.description.clone().unwrap_or(character.description.clone());
        if let Some(morals) = &self.morals {
            character.morals =
                morals.parse().map_err(|invalid: mantlet::Invalid| Fault::from(invalid))?;
        }
        for (typed, level) in &self.set {
            set(character, &rulebook, typed, *level)?;
        }
        self.drop.iter().try_for_each(|typed| drop_one(character, typed))?;
        for talent in self.talents.iter().map(|typed| Name::new(typed)) {
            if !character.talents.contains(&talent) {
                character.talents.push(talent);
            }
        }
        if !self.traits.is_empty() {
            let catalog = Catalog::of(pack, library)?;
            for typed in &self.traits {
                let special = &catalog.find(typed)?.special;
                match character.traits.iter().find(|own| own.id == special.id) {
                    None => character.traits.push(special.clone()),
                    Some(own) if own.is_same(special) => {}
                    Some(own) => {
                        let fault = Fault::new(format!(
                            "{} has another trait called `{}`",
                            character.name, own.id
                        ));
                        return Err(fault
                            .fix(format!("add --drop {} to replace it", own.id))
                            .into());
                    }
                }
            }
        }
        Ok(())
    }
}

fn set(
    character: &mut Character,
    rulebook: &Rulebook,
    typed: &str,
    level: i32,
) -> Result<(), Fault> {
    let id = rulebook.value_id(&typed.replace('_', "-")).or_else(|_| rulebook.value_id(typed))?;
    let name = rulebook.value_name(id).clone();
    if rulebook.skill(id).is_none() {
        character.attributes.insert(name, level);
    } else if character.learned(&name) != level {
        // It was progress toward another level.
        character.practice.remove(&name);
        character.skills.insert(name, level);
    }
    Ok(())
}

fn drop_one(character: &mut Character, typed: &str) -> Result<(), Fault> {
    let (name, Character { talents, traits, .. }) = (Name::new(typed), character);
    if let Some(index) =
        traits.iter().position(|own| own.id == name || Name::new(&own.name) == name)
    {
        traits.remove(index);
    } else if let Some(index) = talents.iter().position(|talent| *talent == name) {
        talents.remove(index);
    } else {
        let own = talents.iter().chain(traits.iter().map(|own| &own.id));
        return Err(Fault::unknown("talent or trait of theirs", typed, own.map(Name::as_str)));
    }
    Ok(())
}
