//! Builds a definition when it is first asked for, within the budget of the whole pack.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ops::Deref,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use mantlet::Name;

use super::Pack;
use crate::{
    Bytes, Fault, PackError,
    context::{AnyDef, MOST_TRIANGLES, Surroundings, overdrawn},
    fault::Failure,
    load::{Resolved, diagnose},
    source::path_beside,
    tree::{Finding, Node},
};

const FILE_BYTES_PER_TRIANGLE: u64 = 100;
/// For so many triangles or more, it pays to look for other definitions that will build them again.
const WORTH_FORESEEING: u64 = 1_000;

/// One definition in force.
pub(crate) struct Entry {
    resolved: Arc<Resolved>,
    /// This pack's own, as it depends on other definitions and on assets.
    built: OnceLock<Result<Built, PackError>>,
}

impl Entry {
    pub(super) fn new(resolved: &Arc<Resolved>) -> Self {
        Self { resolved: resolved.clone(), built: OnceLock::new() }
    }
}

impl Deref for Entry {
    type Target = Resolved;

    fn deref(&self) -> &Resolved {
        &self.resolved
    }
}

pub(super) struct Built {
    pub def: AnyDef,
    /// What it and the definitions that it uses have read.
    pub assets: AssetsRead,
}

/// By folder and path.
type AssetsRead = BTreeMap<(usize, String), Bytes>;

#[derive(Default)]
pub(super) struct Budget {
    spent: AtomicU64,
    /// Once it is overdrawn, nothing more is built, and this is the one error for it.
    refusal: OnceLock<PackError>,
    /// Held while a file is read and paid for, so that many threads cannot each overdraw by one.
    reading: Mutex<()>,
}

impl Pack {
    pub(super) fn build<'p>(&'p self, entry: &'p Entry) -> Result<&'p Built, PackError> {
        let refusal = || self.budget.refusal.get().cloned();
        let built = entry.built.get_or_init(|| match refusal() {
            Some(refusal) => Err(refusal),
            None => self.build_anew(entry).map_err(|error| refusal().unwrap_or(error)),
        });
        built.as_ref().map_err(PackError::clone)
    }

    fn build_anew(&self, entry: &Entry) -> Result<Built, PackError> {
        let mut findings = Vec::new();
        let table = entry.read(&mut findings).ok_or_else(|| self.errors(findings))?;
        let site = Site { pack: self, entry, assets: RefCell::default(), for_twins: Cell::new(0) };
        let placed = |fault: Fault| (entry.node.place_of(&fault.keys), fault);
        match table.build(&site) {
            Ok(def) => Ok(Built { def, assets: site.assets.into_inner() }),
            Err(Failure::Used(error)) => Err(error),
            Err(Failure::Own(faults)) => Err(self.errors(faults.into_iter().map(placed))),
        }
    }

    fn errors(&self, findings: impl IntoIterator<Item = Finding>) -> PackError {
        let mut error = PackError::default();
        error.add(findings.into_iter().map(|finding| diagnose(&self.loaded.files, finding)));
        error
    }
}

/// One definition, while it is built.
struct Site<'p> {
    pack: &'p Pack,
    entry: &'p Entry,
    assets: RefCell<AssetsRead>,
    /// What other definitions are sure to spend on the values that this one has spent on.
    for_twins: Cell<u64>,
}

impl<'p> Site<'p> {
    /// How many other definitions have the very same value at `keys`, and are yet to be built.
    fn waiting_twins(&self, keys: &[&str]) -> u64 {
        let value = |entry: &'p Entry| keys.iter().try_fold(&entry.node, |node, key| node.get(key));
        let Some(own) = value(self.entry) else { return 0 };
        let waiting = (self.pack.entries(self.entry.kind).values())
            .filter(|it| it.built.get().is_none() && it.name != self.entry.name);
        waiting.filter_map(value).filter(|it| Node::is_same(own, it)).count() as u64
    }
}

impl Surroundings for Site<'_> {
    fn name(&self) -> Name {
        self.entry.name.clone()
    }

    fn description(&self) -> Option<&str> {
        self.entry.description.as_deref()
    }

    fn definition(&self, kind: &str, name: &str) -> Result<AnyDef, PackError> {
        let built = self.pack.build(self.pack.entry(kind, name)?)?;
        self.assets.borrow_mut().extend(built.assets.clone());
        Ok(built.def.clone())
    }

    fn asset(&self, keys: &[&str], path: &str) -> Result<Bytes, Fault> {
        let file = &self.pack.loaded.files[self.entry.node.place_of(keys).file];
        let path = path_beside(&file.path, path)?;
        let _turn = self.pack.budget.reading.lock();
        self.spend(keys, 0)?;
        let bytes = self.pack.loaded.assets[file.folder].read(&path)?;
        self.spend(keys, bytes.0.len() as u64 / FILE_BYTES_PER_TRIANGLE)?;
        self.assets.borrow_mut().insert((file.folder, path), bytes.clone());
        Ok(bytes)
    }

    fn spend(&self, keys: &[&str], triangles: u64) -> Result<(), Fault> {
        let Budget { spent, refusal, .. } = &self.pack.budget;
        let triangles = triangles.min(MOST_TRIANGLES + 1);
        let twins = if triangles >= WORTH_FORESEEING { self.waiting_twins(keys) } else { 0 };
        self.for_twins.update(|sum| sum + triangles * twins);
        let foreseen = spent.fetch_add(triangles, Relaxed) + triangles + self.for_twins.get();
        if foreseen <= MOST_TRIANGLES && refusal.get().is_none() {
            return Ok(());
        }
        refusal.get_or_init(|| self.pack.errors([(self.entry.node.place_of(keys), overdrawn())]));
        Err(overdrawn())
    }
}
