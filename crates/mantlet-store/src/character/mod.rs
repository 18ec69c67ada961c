//! Characters and special traits on disk. Their files are packs, so `--pack` loads them too.

mod edit;
mod library;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use library::{Added, Library};
use mantlet::{
    Name,
    character::{Character, Sheet, Trait},
};
use mantlet_pack::{Fault, Folder, Pack, PackError};

use crate::{
    Existing, document::Document, packs::MOST_TEXT_MIB, read_file, read_folder, write_atomically,
};

/// A character, and the file that it can be saved to.
pub struct CharacterFile {
    id: Name,
    sheet: Arc<Sheet>,
    /// The path and what it held. A built-in character has none.
    source: Option<(PathBuf, Vec<u8>)>,
    /// The packs with that file on top, unless they held it already.
    pack: Option<Pack>,
}

impl CharacterFile {
    /// Finds `who`: a path, a character of the user's packs, `who.toml`, or a built-in character.
    pub fn open(pack: &Pack, who: &str) -> Result<Self, PackError> {
        if Self::is_path(who) || Path::new(who).is_file() {
            return Self::read(pack, Path::new(who), None);
        }
        let usual = Self::usual_path(who);
        if usual.is_file() && own_file(pack, who)?.is_none() {
            return Self::read(pack, &usual, None);
        }
        Self::named(pack, who)
    }

    /// Finds a character of the packs, and looks for no other file.
    pub fn named(pack: &Pack, name: &str) -> Result<Self, PackError> {
        let id = Name::new(name);
        match own_file(pack, name)?.filter(|file| file.is_file()) {
            Some(file) => Self::read(pack, &file, Some(id)),
            None => Ok(Self { sheet: pack.character(name)?, id, source: None, pack: None }),
        }
    }

    /// Whether `who` is written as a character's file is.
    pub fn is_path(who: &str) -> bool {
        Path::new(who).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    }

    /// Writes a new file. One that is there already is left alone.
    pub fn create(pack: &Pack, path: &Path, sheet: Sheet) -> Result<Self, PackError> {
        let id = id_for(&path.file_stem().unwrap_or_default().to_string_lossy());
        let text = Document::new_character(&id, &sheet, &built_in_traits(pack)?).to_string();
        write_atomically(path, text.as_bytes(), Existing::Keep)?;
        Ok(Self { id, sheet: sheet.into(), source: Some((path.into(), text.into())), pack: None })
    }

    /// The file for a character of this name, such as `ada-quill.toml`.
    pub fn usual_path(name: &str) -> PathBuf {
        format!("{}.toml", id_for(name)).into()
    }

    /// The character.
    pub fn sheet(&self) -> &Arc<Sheet> {
        &self.sheet
    }

    /// The packs with its file on top, if that was not among them. It may define more than the character.
    pub fn pack(&self) -> Option<&Pack> {
        self.pack.as_ref()
    }

    /// Its file, unless it is built in.
    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref().map(|(path, _)| &**path)
    }

    /// What that file held when it was read or last saved.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.source.as_ref().map(|(_, bytes)| &**bytes)
    }

    /// Writes what differs in `character`, all or nothing. Comments and all else in the file stay.
    pub fn save(&mut self, pack: &Pack, character: &Character) -> Result<(), PackError> {
        let id = &self.id;
        let Some((path, bytes)) = &mut self.source else {
            let fault = Fault::new(format!("`{id}` is built in, and has no file to change"));
            return Err(fault
                .fix(format!("make your own copy: mantlet character new NAME --from {id}"))
                .into());
        };
        Sheet::new(Arc::clone(self.sheet.rulebook()), character.clone()).map_err(Fault::from)?;
        let mut document = Document::parse(bytes)?;
        document.update(id, self.sheet.character(), character, &built_in_traits(pack)?);
        let text = document.to_string();

        let sheet = pack.with(Folder::from_text(&path.to_string_lossy(), &text))?.character(id)?;
        let is_kept = |special: &&Trait| character.traits.iter().any(|kept| kept.id == special.id);
        if let Some(Trait { id: special, .. }) =
            sheet.character().traits.iter().find(|special| !is_kept(special))
        {
            let fault =
                Fault::new(format!("`{id}` has `{special}` from the character that it extends"));
            return Err(fault
                .fix(format!("add without = [\"own_traits.{special}\"] to it"))
                .into());
        }
        if read_file(path, MOST_TEXT_MIB)? != *bytes {
            let fault = Fault::new(format!("`{}` has changed since it was read", path.display()));
            return Err(fault.fix("nothing was written; try again").into());
        }
        write_atomically(path, text.as_bytes(), Existing::Replace)?;
        (self.sheet, *bytes) = (sheet, text.into());
        Ok(())
    }

    /// With an `id`, `pack` holds the file already.
    fn read(pack: &Pack, path: &Path, id: Option<Name>) -> Result<Self, PackError> {
        let folder = read_folder(path)?;
        let source = folder.files.values().next().map(|bytes| (path.into(), bytes.clone()));
        if let Some(id) = id {
            return Ok(Self { sheet: pack.character(&id)?, id, source, pack: None });
        }
        let (pack, ids) = defined_in(pack, folder, "character")?;
        match &ids[..] {
            [id] => {
                Ok(Self { id: id.clone(), sheet: pack.character(id)?, source, pack: Some(pack) })
            }
            several => {
                let fault = Fault::new(format!(
                    "`{}` holds several characters: {}",
                    path.display(),
                    several.join(", ")
                ));
                Err(fault.fix(format!("name one, and add --pack {}", path.display())).into())
            }
        }
    }
}

/// The file in which the user's packs define a character.
fn own_file(pack: &Pack, name: &str) -> Result<Option<PathBuf>, PackError> {
    let (id, all) = (Name::new(name), pack.list(Some("character"))?);
    Ok(all.into_iter().find(|it| it.name == id && !it.built_in).map(|it| it.file.into()))
}

/// The special traits in a pack file or folder, each of which balances.
pub fn read_traits(pack: &Pack, path: &Path) -> Result<Vec<Trait>, PackError> {
    let (pack, ids) = defined_in(pack, read_folder(path)?, "trait")?;
    let (mut traits, mut errors) = (Vec::new(), Vec::new());
    for id in ids {
        match pack.special_trait(&id) {
            Ok(special) => traits.push(Trait::clone(&special)),
            Err(error) if errors.ends_with(&error.errors) => {}
            Err(error) => errors.extend(error.errors),
        }
    }
    if errors.is_empty() { Ok(traits) } else { Err(PackError { errors }) }
}

/// Special traits as the text of a pack file.
pub fn traits_as_toml(traits: &[Trait]) -> String {
    Document::of_traits(traits).to_string()
}

/// `pack` with `folder` on top, and the one or more definitions of a kind that the folder gives.
fn defined_in(pack: &Pack, folder: Folder, kind: &str) -> Result<(Pack, Vec<Name>), PackError> {
    let files: Vec<String> =
        folder.files.keys().map(|path| format!("{}{path}", folder.label)).collect();
    let pack = pack.with(folder)?;
    let own =
        pack.list(Some(kind))?.into_iter().filter(|it| !it.built_in && files.contains(&it.file));
    let ids: Vec<Name> = own.map(|summary| summary.name).collect();
    if ids.is_empty() {
        let fault = Fault::new(format!("there is no {kind} in `{}`", files.join("`, `")));
        return Err(fault.fix(format!("one starts with a line such as [{kind}.NAME]")).into());
    }
    Ok((pack, ids))
}

/// A file names these, and holds a copy of any other trait, so that it stands alone.
fn built_in_traits(pack: &Pack) -> Result<Vec<Arc<Trait>>, PackError> {
    let built_in = pack.list(Some("trait"))?.into_iter().filter(|summary| summary.built_in);
    Ok(built_in.filter_map(|summary| pack.special_trait(&summary.name).ok()).collect())
}

/// The letters and digits of a name, which make a safe key and file name.
pub fn id_for(name: &str) -> Name {
    const LONGEST: usize = 48;
    let words = name.chars().filter(|c| !['\'', '’'].contains(c)).take(LONGEST);
    let id =
        Name::new(&words.map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect::<String>());
    if id.is_empty() { Name::new("character") } else { id }
}
