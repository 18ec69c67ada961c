//! From files to checked tables: parse, gather by kind, check, inherit, deserialize.
//!
//! A user's files go through all of that when they are loaded. The built-in ones hold no mistake, so
//! they are parsed once in a process, and each kind goes further only when it is needed.

mod gather;
mod inherit;

use std::sync::{Arc, LazyLock, OnceLock};

use gather::Gathered;
pub(crate) use inherit::Resolved;
use inherit::{MOST_VALUES, Shelf};

use crate::{
    Fault, Folder, PackError, built_in,
    error::{Diagnostic, Location, MOST_ERRORS},
    kind::{AnyTable, Kind},
    tables::KINDS,
    tree::{self, Finding, Names, Node, Place},
};

/// One TOML file, decoded.
pub(crate) struct File {
    /// The index of its folder; the built-in one is 0.
    pub folder: usize,
    /// From the folder.
    pub path: String,
    /// As messages show it.
    pub shown: String,
    pub text: String,
}

pub(crate) fn locate(files: &[Arc<File>], place: Place) -> Location {
    let file = &files[place.file];
    Location::new(file.shown.clone(), &file.text, place.start..place.end)
}

pub(crate) fn diagnose(files: &[Arc<File>], (place, fault): Finding) -> Diagnostic {
    Diagnostic::new(fault, Some(locate(files, place)))
}

/// Folders, read and checked. A clone shares all but the names.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub folders: Vec<Arc<Folder>>,
    pub files: Vec<Arc<File>>,
    pub names: Names,
    /// For each of [`KINDS`]. None if only the built-in packs speak of it.
    shelves: Vec<Option<Arc<Shelf>>>,
}

struct BuiltIn {
    loaded: Loaded,
    /// For each of [`KINDS`], its tables as they were written, and what comes of them.
    kinds: Vec<(Gathered, OnceLock<Shelf>)>,
}

const VALID: &str = "the built-in packs are valid";

static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| {
    let mut loaded = Loaded { shelves: vec![None; KINDS.len()], ..Loaded::empty() };
    let (roots, mut findings) = loaded.parse([built_in::folder()]);
    let gathered = gather::gather(&loaded.files, roots, &mut findings);
    loaded.report(findings, PackError::default()).expect(VALID);
    gathered.add_names(&mut loaded.names);
    let kinds = gathered.by_kind().into_iter().map(|tables| (tables, OnceLock::new())).collect();
    BuiltIn { loaded, kinds }
});

impl BuiltIn {
    fn shelf(&self, kind: &Kind) -> &Shelf {
        let (written, shelf) = &self.kinds[kind.index()];
        shelf.get_or_init(|| {
            let (mut tables, mut shelf, mut findings) = (written.clone(), Shelf::default(), vec![]);
            tables.check(&self.loaded.names, &mut findings);
            shelf.add(tables, 0, &self.loaded.files, &mut findings);
            self.loaded.report(findings, PackError::default()).expect(VALID);
            shelf
        })
    }
}

impl Loaded {
    pub fn built_in() -> &'static Self {
        &BUILT_IN.loaded
    }

    /// Not even the built-in packs.
    pub fn empty() -> Self {
        let shelves = vec![Some(Arc::default()); KINDS.len()];
        Self { folders: Vec::new(), files: Vec::new(), names: Names::new(), shelves }
    }

    /// The definitions of a kind that are in force.
    pub fn in_force(&self, kind: &Kind) -> impl Iterator<Item = &Arc<Resolved>> {
        self.shelf(kind).in_force()
    }

    fn shelf(&self, kind: &Kind) -> &Shelf {
        self.shelves[kind.index()].as_deref().unwrap_or_else(|| BUILT_IN.shelf(kind))
    }

    /// These folders with more on top.
    pub fn with(&self, folders: impl IntoIterator<Item = Folder>) -> Result<Self, PackError> {
        let mut next = self.clone();
        let (roots, unreadable) = next.parse(folders);

        let mut errors = PackError::default();
        errors.add(unreadable.into_iter().map(|finding| diagnose(&next.files, finding)));
        errors.errors.dedup_by(|later, first| on_one_line(later, first));
        // After a broken header, no key is where its writer meant it to be.
        let is_header = |at: &Location| at.text.trim_start().starts_with('[');
        if errors.errors.iter().filter_map(|error| error.location.as_ref()).any(is_header) {
            return Err(errors);
        }

        let mut findings = Vec::new();
        let mut gathered = gather::gather(&next.files, roots, &mut findings);
        gathered.add_names(&mut next.names);
        gathered.check(&next.names, &mut findings);
        // A line that could not be read may hold just what seems to be missing.
        if errors.errors.is_empty() {
            let kinds = KINDS.iter().zip(gathered.by_kind()).filter(|(_, it)| !it.is_empty());
            kinds.for_each(|(kind, tables)| next.complete(kind, tables, &mut findings));
        }
        next.report(findings, errors).map(|()| next)
    }

    /// Adds the files of `folders`, and gives their trees and what could not be read.
    fn parse(&mut self, folders: impl IntoIterator<Item = Folder>) -> (Vec<Node>, Vec<Finding>) {
        let (first, mut unreadable) = (self.files.len(), Vec::new());
        for folder in folders {
            decode(self.folders.len(), &folder, &mut self.files, &mut unreadable);
            self.folders.push(Arc::new(folder));
        }
        let mut values = 0;
        let root = |index: usize| {
            let mut text = &self.files[index].text[..];
            // Parsing takes far more memory than the text, so this is told from the punctuation.
            values += text.bytes().filter(|byte| b",.=[".contains(byte)).count() + text.len() / 64;
            if values > MOST_VALUES {
                let fault =
                    Fault::new(format!("the packs hold about {MOST_VALUES} values or more"));
                let place = Place { file: index, start: 0, end: 0 };
                unreadable.push((place, fault.fix("load fewer packs at once")));
                text = "";
            }
            let (root, syntax_errors) = tree::parse(index, text);
            unreadable.extend(syntax_errors);
            root
        };
        ((first..self.files.len()).map(root).collect(), unreadable)
    }

    /// Gives the definitions of a kind what they inherit with these `tables`, and reads them.
    fn complete(&mut self, kind: &Kind, tables: Gathered, findings: &mut Vec<Finding>) {
        let mut shelf = self.shelf(kind).clone();
        self.shelves[kind.index()] = None;
        let other_values = self.shelves.iter().flatten().map(|shelf| shelf.values()).sum();
        shelf.add(tables, other_values, &self.files, findings);

        // A built-in definition that no pack has touched can wait until it is used.
        let is_users = |it: &Resolved| self.files[it.node.key.file].folder != 0;
        let are_defaults_users = shelf.shared.as_deref().is_some_and(is_users);
        for definition in shelf.in_force().filter(|it| are_defaults_users || is_users(it)) {
            if findings.len() < MOST_ERRORS {
                definition.read(findings);
            }
        }
        self.shelves[kind.index()] = Some(Arc::new(shelf));
    }

    /// The `syntax_errors`, and the `findings` that are on other lines.
    fn report(&self, findings: Vec<Finding>, syntax_errors: PackError) -> Result<(), PackError> {
        let is_news =
            |it: &Diagnostic| !syntax_errors.errors.iter().any(|told| on_one_line(it, told));
        let others = findings.into_iter().take(MOST_ERRORS).map(|it| diagnose(&self.files, it));
        let mut errors = syntax_errors.clone();
        errors.add(others.filter(is_news));
        errors.into_result()
    }
}

fn on_one_line(a: &Diagnostic, b: &Diagnostic) -> bool {
    let both = a.location.as_ref().zip(b.location.as_ref());
    both.is_some_and(|(a, b)| (&a.file, a.line) == (&b.file, b.line))
}

/// Adds the files of the folder at `index`.
fn decode(index: usize, folder: &Folder, files: &mut Vec<Arc<File>>, findings: &mut Vec<Finding>) {
    for (path, bytes) in &folder.files {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            let start = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let place = Place {
                file: files.len(),
                start,
                end: start + char::REPLACEMENT_CHARACTER.len_utf8(),
            };
            findings.push((
                place,
                Fault::new("this file is not UTF-8 text").fix("save it with the encoding UTF-8"),
            ));
        }
        files.push(Arc::new(File {
            folder: index,
            path: path.clone(),
            shown: folder.label.clone() + path,
            text: text.into(),
        }));
    }
}

impl Resolved {
    /// Its table, unless a key is missing or refused, or the table finds fault with itself.
    pub fn read(&self, findings: &mut Vec<Finding>) -> Option<&dyn AnyTable> {
        if let Some(table) = self.table.get() {
            return Some(&**table);
        }
        let (Self { kind, name, node, .. }, found_before) = (self, findings.len());
        tree::missing_keys(name, node, kind.schema(), findings);
        let json = node.to_json().filter(|_| findings.len() == found_before)?;
        let unreadable =
            |error| (node.key, Fault::new(format!("`{name}` cannot be read: {error}")));
        let table = (kind.read)(json).map_err(|error| findings.push(unreadable(error))).ok()?;
        findings
            .extend(table.faults().into_iter().map(|fault| (node.place_of(&fault.keys), fault)));
        (findings.len() == found_before).then(|| &**self.table.get_or_init(|| table))
    }
}
