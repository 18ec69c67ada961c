//! A loaded pack: checked tables, each built into an engine definition when it is first asked for.

mod build;
mod definitions;
mod model_unit;
mod setting;

use std::sync::OnceLock;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use mantlet::Name;

use self::build::Budget;
pub(crate) use self::build::Entry;
pub use self::{model_unit::ModelOptions, setting::Setting};
use crate::{
    Bytes, Fault, Folder, PackError, SavedFolder, Sources,
    kind::Kind,
    load::{Loaded, Summary},
    tables::{KINDS, index_of, kinds_called},
};

type Entries = IndexMap<Name, Entry, RandomState>;

/// The built-in packs with the user's on top.
pub struct Pack {
    pub(crate) loaded: Loaded,
    /// For each of [`KINDS`], from when it is first asked for.
    entries: Vec<OnceLock<Entries>>,
    budget: Budget,
    pub(crate) settings: Vec<Setting>,
}

impl Pack {
    /// The built-in packs alone.
    pub fn built_in() -> Self {
        Self::of(Loaded::built_in())
    }

    /// Loads folders, in order, on top of the built-in packs. Every wrong key, unit and name is reported.
    /// Assets are read only when a definition that needs them is asked for.
    pub fn load(folders: impl IntoIterator<Item = Folder>) -> Result<Self, PackError> {
        Loaded::built_in().with(folders).map(Self::of)
    }

    /// Loads one file of TOML on top of the built-in packs.
    pub fn from_text(text: &str) -> Result<Self, PackError> {
        Self::load([Folder::from_text("pack.toml", text)])
    }

    /// Loads what [`sources`](Self::sources) saved, with the built-in packs as they were then.
    pub fn from_sources(sources: &Sources) -> Result<Self, PackError> {
        match sources.folders.split_first() {
            Some((first, others)) if Loaded::is_built_in(first) => {
                Self::load(others.iter().map(Folder::from))
            }
            _ => Loaded::empty().with(sources.folders.iter().map(Folder::from)).map(Self::of),
        }
    }

    /// This pack with one more folder on top. Only what that changes is read again.
    pub fn with(&self, folder: Folder) -> Result<Self, PackError> {
        self.loaded.clone().with([folder]).map(Self::of)
    }

    fn of(loaded: Loaded) -> Self {
        let entries = KINDS.iter().map(|_| OnceLock::new()).collect();
        Self { loaded, entries, budget: Budget::default(), settings: Vec::new() }
    }

    /// Every pack file, and the assets that one scenario reads.
    pub fn sources(&self, scenario: &str) -> Result<Sources, PackError> {
        let mut folders = vec![SavedFolder::default(); self.loaded.assets.len()];
        for file in &self.loaded.files {
            folders[file.folder].files.insert(file.path.clone(), file.text.clone());
        }
        for ((folder, path), bytes) in &self.build(self.entry("scenario", scenario)?)?.assets {
            folders[*folder].assets.insert(path.clone(), bytes.clone());
        }
        Ok(Sources { folders })
    }

    /// The models and heightmaps that a definition reads, with those of the definitions that it uses.
    pub fn assets(
        &self,
        kind: &str,
        name: &str,
    ) -> Result<impl Iterator<Item = &Bytes>, PackError> {
        Ok(self.build(self.entry(kind, name)?)?.assets.values())
    }

    /// Builds every definition that the user's packs give or could have broken, and so reads every model
    /// and heightmap. Without such packs, it builds all the built-in ones.
    pub fn check(&self) -> Result<(), PackError> {
        let (mut errors, mut doubts_built_in) =
            (PackError::default(), self.loaded.assets.len() == 1);
        for kind in &KINDS {
            // A definition uses only those of earlier kinds.
            doubts_built_in |= self.loaded.changes_built_in(kind);
            if !doubts_built_in && !self.loaded.adds_to(kind) {
                continue;
            }
            for entry in self.entries(kind).values() {
                if (doubts_built_in || self.loaded.is_users(entry))
                    && !errors.is_full()
                    && let Err(error) = self.build(entry)
                {
                    errors.add(error.errors);
                }
            }
        }
        errors.into_result()
    }

    /// Builds one definition, and those that it uses.
    pub fn check_one(&self, kind: &str, name: &str) -> Result<(), PackError> {
        self.build(self.entry(kind, name)?).map(drop)
    }

    /// The definitions in force, kind by kind: all, or those of one kind or family (`shell`, `shells`, `unit`).
    pub fn list(&self, kind: Option<&str>) -> Result<Vec<Summary>, PackError> {
        let kinds = kind.map_or(Ok(KINDS.iter().collect()), kinds_called)?;
        Ok(kinds.into_iter().flat_map(|kind| self.loaded.list(kind)).collect())
    }

    /// A definition's keys as they were written, with all that it inherits.
    pub fn resolved(&self, kind: &str, name: &str) -> Result<serde_json::Value, PackError> {
        Ok(self.entry(kind, name)?.node.to_json())
    }

    pub(crate) fn entry(&self, kind: &str, name: &str) -> Result<&Entry, PackError> {
        let (kinds, spelled) = (kinds_called(kind)?, Name::new(name));
        kinds.iter().find_map(|kind| self.find(kind, &spelled)).ok_or_else(|| {
            let known = kinds.iter().flat_map(|kind| self.entries(kind).keys());
            Fault::unknown(&kind.replace('_', " "), name, known.map(Name::as_str)).into()
        })
    }

    /// A kind that lacks the name is not worked out for the asking.
    pub(crate) fn find(&self, kind: &'static Kind, name: &Name) -> Option<&Entry> {
        let is_listed = self.loaded.names.get(kind.key).is_some_and(|names| names.contains(name));
        (is_listed || *name == kind.key).then(|| self.entries(kind).get(name)).flatten()
    }

    /// The definitions of a kind that are in force.
    pub(crate) fn entries(&self, kind: &'static Kind) -> &Entries {
        self.entries[index_of(kind)].get_or_init(|| {
            self.loaded.in_force(kind).map(|it| (it.name.clone(), Entry::new(it))).collect()
        })
    }
}
