//! What questions are asked of: the packs, the trait library, and the files within reach.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use mantlet_pack::{Fault, Pack, model::Model};
use mantlet_store::{CharacterFile, Library};

use crate::{Error, balance::Job, target::Target};

/// What questions are asked of. The default is the built-in packs, with any file within reach.
#[derive(Clone, Default)]
pub struct Desk {
    /// Loaded on first use, as plain dice need none.
    pack: OnceLock<Result<Arc<Pack>, Error>>,
    pack_paths: Vec<PathBuf>,
    library: Option<PathBuf>,
    folder: Option<PathBuf>,
}

impl Desk {
    /// With the packs at these paths on top of the built-in ones. They are read when first needed.
    pub fn new(pack_paths: Vec<PathBuf>) -> Self {
        Self { pack_paths, ..Self::default() }
    }

    /// With a loaded pack, and the paths that it was loaded from, for commands.
    pub fn of(pack: Arc<Pack>, pack_paths: Vec<PathBuf>) -> Self {
        Self::new(pack_paths).with_pack(pack)
    }

    /// With another pack in place of its own.
    pub fn with_pack(self, pack: Arc<Pack>) -> Self {
        Self { pack: Ok(pack).into(), ..self }
    }

    /// With this trait library in place of the one in the user's data folder.
    pub fn with_library(self, library: Option<PathBuf>) -> Self {
        Self { library, ..self }
    }

    /// Lets questions touch the trait library and the files under `folder`, and no others. Their
    /// output replaces no file, and a new character goes to that folder.
    pub fn confined_to(self, folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..self }
    }

    /// The packs.
    pub fn pack(&self) -> Result<Arc<Pack>, Error> {
        self.pack.get_or_init(|| mantlet_store::load_pack(&self.pack_paths).map(Arc::new)).clone()
    }

    /// Where the packs were loaded from.
    pub fn pack_paths(&self) -> &[PathBuf] {
        &self.pack_paths
    }

    /// The trait library.
    pub(super) fn library(&self) -> Result<Library, Fault> {
        Library::at(self.library.as_deref())
    }

    /// Its path, unless it is the usual one.
    pub(super) fn library_path(&self) -> Option<&Path> {
        self.library.as_deref()
    }

    /// Refuses a path that is out of reach.
    pub fn reach(&self, path: &Path) -> Result<(), Fault> {
        self.folder.as_ref().map_or(Ok(()), |folder| mantlet_store::confine(folder, path))
    }

    /// Refuses a path that output may not go to.
    pub(super) fn reach_output(&self, path: &Path) -> Result<(), Fault> {
        self.reach(path)?;
        if self.folder.is_some() && path.exists() {
            let fault = Fault::new(format!("`{}` already exists", path.display()));
            return Err(fault.fix("choose another name; no file is replaced from here"));
        }
        Ok(())
    }

    /// The file for a new character of this name.
    pub(super) fn character_path(&self, name: &str) -> PathBuf {
        self.folder.clone().unwrap_or_default().join(CharacterFile::usual_path(name))
    }

    /// Finds a character of `pack` by name, or by a file that is within reach.
    pub(super) fn character(&self, pack: &Pack, who: &str) -> Result<CharacterFile, Error> {
        if self.folder.is_some() && !CharacterFile::is_path(who) {
            return CharacterFile::named(pack, who);
        }
        self.reach(who.as_ref())?;
        CharacterFile::open(pack, who)
    }

    /// The same, unless its file is out of reach, as one of another pack is.
    pub(super) fn character_to_change(
        &self,
        pack: &Pack,
        who: &str,
    ) -> Result<CharacterFile, Error> {
        let file = self.character(pack, who)?;
        file.path().map(|path| self.reach(path)).transpose()?;
        Ok(file)
    }

    /// Refuses a target that is neither a unit of `pack` nor a model file within reach.
    pub(super) fn reach_target(&self, pack: &Pack, target: &Target) -> Result<(), Error> {
        match &self.folder {
            Some(_) if Model::is_model_file(&target.name) => Ok(self.reach(target.name.as_ref())?),
            Some(_) => pack.unit(&target.name).map(drop),
            None => Ok(()),
        }
    }
}

/// One question being answered.
pub(super) struct Asking<'a> {
    pub desk: &'a Desk,
    /// Overrides of pack values, as they were typed.
    pub set: Vec<String>,
    pub job: &'a Job,
}

impl Asking<'_> {
    /// The desk's packs with the overrides.
    pub fn pack(&self) -> Result<Arc<Pack>, Error> {
        self.overridden(self.desk.pack()?)
    }

    pub fn overridden(&self, pack: Arc<Pack>) -> Result<Arc<Pack>, Error> {
        let settings =
            self.set.iter().map(|text| text.parse()).collect::<Result<Vec<_>, Fault>>()?;
        if settings.is_empty() { Ok(pack) } else { pack.set(&settings).map(Arc::new) }
    }

    pub fn pack_paths(&self) -> Vec<PathBuf> {
        self.desk.pack_paths.clone()
    }
}
