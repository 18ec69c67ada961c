//! Making a character, and changing one.

use std::{fmt, path::PathBuf, sync::Arc};

use mantlet::{
    Name,
    character::{Character, Rulebook, Sheet, Spending},
};
use mantlet_pack::{Fault, Pack};
use mantlet_store::{CharacterFile, Library};
use serde::{Deserialize, Serialize};

use super::Profile;
use crate::{Error, text, traits::Catalog};

/// What to change about a character.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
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

/// Asks for a new character file.
#[derive(Clone, Debug, Default)]
pub struct New {
    /// How it differs from an average person, or from the one that it is copied from.
    pub changes: Changes,
    /// A character to copy. Points and limits then do not apply.
    pub from: Option<Character>,
    /// Spends what is left of the points by chance.
    pub seed: Option<u64>,
    /// Lifts the points and limits, for a veteran or a monster.
    pub free: bool,
    /// The file, if not the one that the name gives.
    pub file: Option<PathBuf>,
}

/// Asks for a character's file to be changed. Points and limits do not apply.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Edit(pub Changes);

/// The answer to [`New`] and [`Edit`].
#[derive(Clone, Debug, Serialize)]
pub struct Changed {
    /// The file that was written.
    pub file: String,
    /// Each value that is not what it was, and each ability gained or lost.
    pub differences: Vec<String>,
    /// What a new character has not used.
    pub spending: Option<Spending>,
    /// The character as it is now.
    pub character: Profile,
}

impl Changes {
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
                morals.parse().map_err(|refusal: mantlet::Refusal| Fault::from(refusal))?;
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

impl New {
    /// The character, and what it has left to spend. Nothing is written.
    pub fn draft(
        &self,
        pack: &Pack,
        library: &Library,
    ) -> Result<(Sheet, Option<Spending>), Error> {
        let rulebook = pack.rulebook()?;
        let mut character = self.from.clone().unwrap_or_default();
        self.changes.apply(&mut character, pack, library)?;
        if let Some(seed) = self.seed {
            let morals = character.morals;
            rulebook.fill_at_random(&mut character, seed);
            if self.changes.morals.is_some() || self.from.is_some() {
                character.morals = morals;
            }
        }
        let sheet = Sheet::new(Arc::clone(&rulebook), character).map_err(Fault::from)?;
        let spending = (!self.free && self.from.is_none())
            .then(|| rulebook.buy(sheet.character()))
            .transpose();
        let spending = spending.map_err(Fault::from).map_err(|fault| {
            let fix =
                format!("{}; --free lifts the limits", fault.fix.as_deref().unwrap_or_default());
            fault.fix(fix)
        })?;
        Ok((sheet, spending))
    }

    /// Writes the file. One that is there already is never replaced.
    pub fn answer(&self, pack: &Pack, library: &Library) -> Result<Changed, Error> {
        let (sheet, spending) = self.draft(pack, library)?;
        let path =
            self.file.clone().unwrap_or_else(|| CharacterFile::usual_path(&sheet.character().name));
        Ok(Changed { spending, ..Changed::of(&CharacterFile::create(pack, &path, sheet)?) })
    }
}

impl Edit {
    /// Changes the file.
    pub fn answer(
        &self,
        file: &mut CharacterFile,
        pack: &Pack,
        library: &Library,
    ) -> Result<Changed, Error> {
        let before = Arc::clone(file.sheet());
        let mut character = before.character().clone();
        self.0.apply(&mut character, file.pack().unwrap_or(pack), library)?;
        file.save(pack, &character)?;
        Ok(Changed { differences: differences(&before, file.sheet()), ..Changed::of(file) })
    }
}

impl Changed {
    fn of(file: &CharacterFile) -> Self {
        let path = file.path().map(|path| path.display().to_string());
        Self {
            file: path.unwrap_or_default(),
            differences: Vec::new(),
            spending: None,
            character: Profile::of(file.sheet()),
        }
    }
}

/// What a change did to the sheet, with all that follows from it.
fn differences(before: &Sheet, after: &Sheet) -> Vec<String> {
    let values =
        after.rulebook().value_names().iter().zip(before.values().iter().zip(after.values()));
    let values = values.filter(|(_, (old, new))| old != new);
    let only_in = |verb: &str, sheet: &Sheet, other: &Sheet| -> Vec<String> {
        let own =
            sheet.abilities().filter(|ability| !other.abilities().any(|others| others == *ability));
        own.map(|(_, ability)| {
            format!("{verb} {}: {}", ability.name, super::effects(&ability.effects))
        })
        .collect()
    };
    (values.map(|(name, (old, new))| format!("{} {old} -> {new}", name.title())))
        .chain(only_in("Gains", after, before))
        .chain(only_in("Loses", before, after))
        .collect()
}

impl fmt::Display for Changed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Saved {} in {}.",
            text::printable(&self.character.name),
            text::printable(&self.file)
        )?;
        self.differences.iter().try_for_each(|line| writeln!(f, "  {}", text::printable(line)))?;
        let Some(spending) = self.spending else { return Ok(()) };
        let left = [
            (spending.attribute_points_left, "attribute point"),
            (spending.skill_points_left, "skill point"),
            (spending.talents_left, "talent"),
        ];
        let left: Vec<String> = left
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, noun)| text::counted(count as usize, noun))
            .collect();
        if left.is_empty() { Ok(()) } else { writeln!(f, "Not spent: {}.", left.join(", ")) }
    }
}
