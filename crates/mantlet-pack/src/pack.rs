//! A loaded pack: checked tables, each built into an engine definition when it is first asked for.

use std::{
    any::Any,
    cell::RefCell,
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use indexmap::{IndexMap, IndexSet};
use mantlet::Name;
use serde::Serialize;

use crate::{
    Bytes, Fault, Folder, PackError, SavedFolder, Sources,
    fault::Failure,
    key::Setting,
    kind::Kind,
    load::{self, Loaded, Resolved},
    source,
    tables::KINDS,
    tree::field_spelling,
};

/// The built-in packs with the user's on top.
pub struct Pack {
    pub(crate) loaded: Loaded,
    /// For each of [`KINDS`], from when it is first asked for.
    entries: Vec<OnceLock<IndexMap<Name, Entry>>>,
    pub(crate) settings: Vec<Setting>,
}

/// One definition in force.
pub(crate) struct Entry {
    resolved: Arc<Resolved>,
    /// This pack's own, as it depends on other definitions and on assets.
    built: OnceLock<Result<Built, PackError>>,
}

impl Deref for Entry {
    type Target = Resolved;

    fn deref(&self) -> &Resolved {
        &self.resolved
    }
}

pub(crate) struct Built {
    def: Arc<dyn Any + Send + Sync>,
    /// What it and the definitions that it uses have read.
    assets: AssetsRead,
}

/// By folder and path.
type AssetsRead = BTreeMap<(usize, String), Bytes>;

/// What a list says of a definition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// Its table's key, such as `shell`.
    pub kind: &'static str,
    /// Its name.
    pub name: Name,
    /// Its own line about itself.
    pub description: Option<String>,
    /// The definition that it starts from.
    pub extends: Option<Name>,
    /// The file that defines it.
    pub file: String,
    /// Whether it comes with Mantlet.
    pub built_in: bool,
}

impl Pack {
    /// The built-in packs alone.
    pub fn built_in() -> Self {
        Self::of(Loaded::built_in().clone())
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
        Loaded::empty().with(sources.folders.iter().map(Folder::from)).map(Self::of)
    }

    /// This pack with one more folder on top. Only what that changes is read again.
    pub fn with(&self, folder: Folder) -> Result<Self, PackError> {
        self.loaded.with([folder]).map(Self::of)
    }

    fn of(loaded: Loaded) -> Self {
        let entries = KINDS.iter().map(|_| OnceLock::new()).collect();
        Self { loaded, entries, settings: Vec::new() }
    }

    /// Every pack file, and the assets that one scenario reads.
    pub fn sources(&self, scenario: &str) -> Result<Sources, PackError> {
        let mut folders = vec![SavedFolder::default(); self.loaded.folders.len()];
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

    /// Builds every definition, and so reads every model and heightmap.
    pub fn check(&self) -> Result<(), PackError> {
        let mut errors = PackError::default();
        for entry in KINDS.iter().flat_map(|kind| self.entries(kind).values()) {
            if !errors.is_full()
                && let Err(error) = self.build(entry)
            {
                errors.add(error.errors);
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
        let of_kind = |kind: &'static Kind| self.entries(kind).values();
        let summary = |entry: &Entry| {
            let file = &self.loaded.files[entry.node.key.file];
            Summary {
                kind: entry.kind.key,
                name: entry.name.clone(),
                description: entry.description.clone(),
                extends: entry.extends.clone(),
                file: file.shown.clone(),
                built_in: file.folder == 0,
            }
        };
        Ok(kinds.into_iter().flat_map(of_kind).map(summary).collect())
    }

    /// A definition's keys as they were written, with all that it inherits.
    pub fn resolved(&self, kind: &str, name: &str) -> Result<serde_json::Value, PackError> {
        Ok(self.entry(kind, name)?.node.to_json().unwrap_or_default())
    }

    /// The engine's definition called `name`, of a kind or family whose tables build a `D`.
    pub(crate) fn get<D: Any + Send + Sync>(
        &self,
        kind: &str,
        name: &str,
    ) -> Result<Arc<D>, PackError> {
        Ok(self.build(self.entry(kind, name)?)?.def())
    }

    pub(crate) fn entry(&self, kind: &str, name: &str) -> Result<&Entry, PackError> {
        let (kinds, spelled) = (kinds_called(kind)?, Name::new(name));
        kinds.iter().find_map(|kind| self.find(kind, &spelled)).ok_or_else(|| {
            let known = kinds.iter().flat_map(|kind| self.entries(kind).keys());
            Fault::unknown(&kind.replace('_', " "), name, known.map(Name::as_str)).into()
        })
    }

    /// A kind that lacks the name is not worked out for the asking.
    pub(crate) fn find(&self, kind: &Kind, name: &Name) -> Option<&Entry> {
        let has = |names: &IndexSet<Name>| names.contains(name);
        let may_have = *name == kind.key || self.loaded.names.get(kind.key).is_some_and(has);
        may_have.then(|| self.entries(kind).get(name)).flatten()
    }

    /// The definitions of a kind that are in force.
    pub(crate) fn entries(&self, kind: &Kind) -> &IndexMap<Name, Entry> {
        self.entries[kind.index()].get_or_init(|| {
            let entry = |it: &Arc<Resolved>| Entry { resolved: it.clone(), built: OnceLock::new() };
            self.loaded.in_force(kind).map(|it| (it.name.clone(), entry(it))).collect()
        })
    }

    fn build<'p>(&'p self, entry: &'p Entry) -> Result<&'p Built, PackError> {
        let built = entry.built.get_or_init(|| {
            let mut findings = Vec::new();
            if let Some(table) = entry.read(&mut findings) {
                let context = Context { pack: self, entry, assets: RefCell::default() };
                match table.build(&context) {
                    Ok(def) => return Ok(Built { def, assets: context.assets.into_inner() }),
                    Err(Failure::Used(error)) => return Err(error),
                    Err(Failure::Own(faults)) => findings.extend(
                        faults.into_iter().map(|fault| (entry.node.place_of(&fault.keys), fault)),
                    ),
                }
            }
            let mut error = PackError::default();
            error.add(
                findings.into_iter().map(|finding| load::diagnose(&self.loaded.files, finding)),
            );
            Err(error)
        });
        built.as_ref().map_err(PackError::clone)
    }
}

impl Built {
    fn def<D: Any + Send + Sync>(&self) -> Arc<D> {
        self.def.clone().downcast().expect("all kinds of a family build the same type")
    }
}

pub(crate) fn kinds_called(typed: &str) -> Result<Vec<&'static Kind>, Fault> {
    let word = field_spelling(typed);
    let means = |key: &str| {
        word == key || word.strip_suffix('s') == Some(key) || (&*word, key) == ("people", "person")
    };
    let kinds: Vec<_> = KINDS.iter().filter(|kind| means(kind.key) || means(kind.family)).collect();
    if kinds.is_empty() {
        Err(Fault::unknown("kind", typed, KINDS.iter().map(|kind| kind.key)))
    } else {
        Ok(kinds)
    }
}

/// What a table may ask for while it is built.
pub(crate) struct Context<'p> {
    pack: &'p Pack,
    entry: &'p Entry,
    assets: RefCell<AssetsRead>,
}

impl Context<'_> {
    /// The name of the definition that is being built.
    pub fn name(&self) -> Name {
        self.entry.name.clone()
    }

    /// Its own `description`.
    pub fn description(&self) -> Option<&str> {
        self.entry.description.as_deref()
    }

    /// Another definition. All who ask for it share one.
    pub fn get<D: Any + Send + Sync>(&self, kind: &str, name: &str) -> Result<Arc<D>, PackError> {
        let built = self.pack.build(self.pack.entry(kind, name)?)?;
        self.assets.borrow_mut().extend(built.assets.clone());
        Ok(built.def())
    }

    /// The bytes at `path`, which starts beside the pack file in which the value at `keys` was written.
    pub fn asset(&self, keys: &[&str], path: &str) -> Result<Bytes, Fault> {
        let file = &self.pack.loaded.files[self.entry.node.place_of(keys).file];
        let path = source::path_beside(&file.path, path)?;
        let bytes = self.pack.loaded.folders[file.folder].assets.read(&path)?;
        self.assets.borrow_mut().insert((file.folder, path), bytes.clone());
        Ok(bytes)
    }
}
