//! From files to checked tables: parse, gather by kind, check, inherit, deserialize.
//!
//! A user's files go through all of that when they are loaded. The built-in ones hold no mistake, so
//! each is read only when a kind in it is needed, and then once in a process.

mod built_in;
mod file;
mod gather;
mod inherit;

use std::{collections::BTreeMap, sync::Arc};

use mantlet::Name;
use serde::Serialize;

use self::{
    built_in::BUILT_IN,
    file::{File, decode},
    gather::{Definition, Gathered},
    inherit::{MOST_VALUES, Shelf},
};
pub(crate) use self::{file::diagnose, inherit::Resolved};
use crate::{
    Assets, Fault, Folder, PackError, SavedFolder,
    context::{MOST_TRIANGLES, overdrawn},
    error::{Diagnostic, Location, MOST_ERRORS},
    kind::Kind,
    tables::{KINDS, index_of},
    tree::{self, Finding, Names, Node, Place},
};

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

/// Folders, read and checked. A clone shares all but the names.
#[derive(Clone)]
pub(crate) struct Loaded {
    /// For each folder.
    pub assets: Vec<Arc<dyn Assets>>,
    pub files: Vec<Arc<File>>,
    pub names: Names,
    /// For each of [`KINDS`]. None if only the built-in packs speak of it.
    shelves: Vec<Option<Arc<Shelf>>>,
}

impl Loaded {
    pub fn built_in() -> Self {
        Self {
            assets: vec![Arc::new(BTreeMap::new())],
            files: BUILT_IN.files.clone(),
            names: BUILT_IN.names.clone(),
            shelves: vec![None; KINDS.len()],
        }
    }

    /// Not even the built-in packs.
    pub fn empty() -> Self {
        let shelves = vec![Some(Arc::default()); KINDS.len()];
        Self { assets: Vec::new(), files: Vec::new(), names: Names::new(), shelves }
    }

    /// Whether `saved` holds the built-in packs as they are now.
    pub fn is_built_in(saved: &SavedFolder) -> bool {
        let holds =
            |&(path, text): &(&str, &str)| saved.files.get(path).is_some_and(|it| it == text);
        saved.files.len() == built_in::FILES.len() && built_in::FILES.iter().all(holds)
    }

    /// Whether a definition is written in a pack on top of the built-in ones.
    pub fn is_users(&self, definition: &Resolved) -> bool {
        self.files[definition.node.key.file].folder != 0
    }

    /// Whether any but the built-in packs speak of a kind.
    pub fn adds_to(&self, kind: &Kind) -> bool {
        self.shelves[index_of(kind)].is_some()
    }

    /// Whether a user's pack sets the defaults of a kind, or takes a built-in name of its family.
    pub fn changes_built_in(&self, kind: &Kind) -> bool {
        let Some(shelf) = &self.shelves[index_of(kind)] else { return false };
        let taken = &BUILT_IN.names[kind.family];
        let namesakes = shelf.in_force().filter(|it| taken.contains(&it.name));
        shelf.shared.iter().chain(namesakes).any(|it| self.is_users(it))
    }

    /// What `[defaults.KIND]` holds in all packs together.
    pub fn defaults(&self, kind: &Kind) -> Option<&Node> {
        self.shelf(kind).shared.as_ref().filter(|_| kind.named).map(|shared| &shared.node)
    }

    /// A line for each definition of a kind. A built-in kind is not worked out for that.
    pub fn list(&self, kind: &Kind) -> Vec<Summary> {
        let summary = |name: &Name, node: &Node, description: Option<&str>, extends| {
            let file = &self.files[node.key.file];
            Summary {
                kind: kind.key,
                name: name.clone(),
                description: description.map(String::from),
                extends,
                file: file.shown.clone(),
                built_in: file.folder == 0,
            }
        };
        if self.adds_to(kind) {
            let of = |it: &Arc<Resolved>| {
                summary(&it.name, &it.node, it.description.as_deref(), it.extends.clone())
            };
            return self.in_force(kind).map(of).collect();
        }
        let of = |Definition { name, node, .. }: &Definition| {
            let text = |key| node.get(key).and_then(Node::text);
            summary(name, node, text("description"), text("extends").map(Name::new))
        };
        let Gathered { named, shared, .. } = &BUILT_IN.written(kind);
        let holds_its_name = self.holder_of_names(kind);
        let named = named.iter().filter(|it| holds_its_name(&it.name, &it.node));
        shared.last().filter(|_| !kind.named).into_iter().chain(named).map(of).collect()
    }

    /// The definitions of a kind that are in force.
    pub fn in_force(&self, kind: &Kind) -> impl Iterator<Item = &Arc<Resolved>> {
        let holds_its_name = self.holder_of_names(kind);
        self.shelf(kind).in_force().filter(move |it| holds_its_name(&it.name, &it.node))
    }

    /// Tells whether a definition of this kind still has its name. A later one of another kind in
    /// its family takes it: an airship `medium` replaces the tank.
    fn holder_of_names(&self, kind: &Kind) -> impl Fn(&Name, &Node) -> bool {
        let family = KINDS.iter().zip(&self.shelves).filter(|(it, _)| it.family == kind.family);
        let rivals: Vec<_> =
            family.filter(|(it, _)| it.key != kind.key).filter_map(|it| it.1.as_ref()).collect();
        move |name, node| rivals.iter().all(|it| it.file_of(name) < Some(node.key.file))
    }

    fn shelf(&self, kind: &Kind) -> &Shelf {
        self.shelves[index_of(kind)].as_deref().unwrap_or_else(|| BUILT_IN.shelf(kind))
    }

    /// These folders with more on top.
    pub fn with(self, folders: impl IntoIterator<Item = Folder>) -> Result<Self, PackError> {
        let mut next = self;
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
            decode(self.assets.len(), &folder, &mut self.files, &mut unreadable);
            self.assets.push(folder.assets);
        }
        let mut values = 0;
        let root = |index: usize| {
            let mut text = &self.files[index].text[..];
            // Parsing takes far more memory than the text, so this is told from the punctuation.
            values += text.bytes().filter(|byte| matches!(byte, b',' | b'.' | b'=' | b'[')).count()
                + text.len() / 64;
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
        self.shelves[index_of(kind)] = None;
        let other_values: usize = self.shelves.iter().flatten().map(|shelf| shelf.values()).sum();
        shelf.add(tables, other_values, &self.files, findings);

        let is_refused = other_values + shelf.values() > MOST_VALUES;
        // A built-in definition that no pack has touched can wait until it is used.
        let are_defaults_users = shelf.shared.as_ref().is_some_and(|it| self.is_users(it));
        let mut triangles = 0;
        for definition in shelf.in_force().filter(|it| are_defaults_users || self.is_users(it)) {
            if is_refused || findings.len() >= MOST_ERRORS {
                break;
            }
            triangles += definition.read(findings).map_or(0, |table| table.known_triangles());
            if triangles > MOST_TRIANGLES {
                findings.push((definition.node.key, overdrawn()));
                break;
            }
        }
        self.shelves[index_of(kind)] = Some(Arc::new(shelf));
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
