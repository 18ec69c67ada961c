//! Making a character's file, changing it, and seeing first what would come of either.

use std::{fmt, path::PathBuf, sync::Arc};

use mantlet::character::{Character, Sheet, Spending};
use mantlet_pack::{Fault, Pack};
use mantlet_store::{CharacterFile, Library};
use serde::Serialize;

use super::{Changes, Conduct, Profile};
use crate::{Error, text};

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
    /// The file to write.
    pub file: PathBuf,
    /// Writes nothing, and reports a character that breaks the limits too.
    pub dry_run: bool,
}

/// Asks for a character's file to be changed. Points and limits do not apply.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// What to change.
    pub changes: Changes,
    /// The [revision](Changed::revision) that the changes are meant for. Any other is left alone.
    pub revision: Option<String>,
    /// Writes nothing.
    pub dry_run: bool,
}

/// The answer to [`New`] and [`Edit`].
#[derive(Clone, Debug, Serialize)]
pub struct Changed {
    /// The character's file. A built-in one has none.
    pub file: Option<String>,
    /// Whether it was written.
    pub saved: bool,
    /// It changes whenever that file does.
    pub revision: Option<String>,
    /// Each value that is not what it was, and each ability gained or lost.
    pub differences: Vec<String>,
    /// What a new character has not used.
    pub spending: Option<Spending>,
    /// After a dry run, the limit that a new character breaks.
    pub objection: Option<String>,
    /// The character with the changes.
    pub character: Profile,
    /// What its morals make it do.
    pub conduct: Conduct,
}

impl New {
    /// Writes the file. One that is there already is never replaced.
    pub fn answer(&self, pack: &Pack, library: &Library) -> Result<Changed, Error> {
        let (sheet, rulebook) = (self.sheet(pack, library)?, pack.rulebook()?);
        let bought = Some(sheet.character()).filter(|_| !self.free && self.from.is_none());
        let spending = bought.map(|character| rulebook.spending(character));
        let objection = bought.and_then(|character| rulebook.buy(character).err()).map(Fault::from);
        let path = &self.file;
        if self.dry_run {
            let objection = objection.map(|fault| fault.to_string());
            let file = Some(path.display().to_string());
            return Ok(Changed { file, spending, objection, ..Changed::unsaved(&sheet) });
        }
        if let Some(fault) = objection {
            let fix = fault.fix.clone().unwrap_or_default();
            return Err(fault.fix(format!("{fix}; --free lifts the limits")).into());
        }
        let id = mantlet_store::id_for(&path.file_stem().unwrap_or_default().to_string_lossy());
        let twin =
            pack.list(Some("character"))?.into_iter().find(|it| it.name == id && !it.built_in);
        if let Some(twin) = twin {
            let fault = Fault::new(format!("`{id}` already exists, in `{}`", twin.file));
            return Err(fault.fix("choose another name").into());
        }
        let file = CharacterFile::create(pack, path, sheet)?;
        Ok(Changed { saved: true, spending, ..Changed::at(&file, file.sheet()) })
    }

    fn sheet(&self, pack: &Pack, library: &Library) -> Result<Sheet, Error> {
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
        Ok(Sheet::new(rulebook, character).map_err(Fault::from)?)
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
        let after = self.changes.sheet(before.character(), file.pack().unwrap_or(pack), library)?;
        if self.dry_run {
            let differences = differences(&before, &after);
            return Ok(Changed { differences, ..Changed::at(file, &after) });
        }
        let is_stale = self.revision.is_some() && self.revision != file.bytes().map(text::revision);
        if let Some(path) = file.path().filter(|_| is_stale) {
            let fault = Fault::new(format!("`{}` has changed since it was read", path.display()));
            return Err(fault.fix("nothing was written; look at it again first").into());
        }
        file.save(pack, after.character())?;
        let differences = differences(&before, file.sheet());
        Ok(Changed { saved: true, differences, ..Changed::at(file, file.sheet()) })
    }
}

impl Changed {
    fn unsaved(sheet: &Sheet) -> Self {
        Self {
            file: None,
            saved: false,
            revision: None,
            differences: Vec::new(),
            spending: None,
            objection: None,
            character: Profile::of(sheet),
            conduct: Conduct::of(sheet.morals()),
        }
    }

    fn at(file: &CharacterFile, sheet: &Sheet) -> Self {
        Self {
            file: file.path().map(|path| path.display().to_string()),
            revision: file.bytes().map(text::revision),
            ..Self::unsaved(sheet)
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
            format!("{verb} {}: {}", ability.name, text::effects(&ability.effects))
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
        match self.file.as_deref().filter(|_| self.saved) {
            Some(file) => {
                let [name, file] = [&*self.character.name, file].map(text::printable);
                writeln!(f, "Saved {name} in {file}.")
            }
            None => writeln!(f, "{}\nNothing was saved.", self.character),
        }?;
        self.differences
            .iter()
            .chain(&self.objection)
            .try_for_each(|line| writeln!(f, "  {}", text::printable(line)))?;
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
