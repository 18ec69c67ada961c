//! From files to checked tables: parse, gather by kind, check, inherit, deserialize.

mod gather;
mod inherit;

use std::sync::OnceLock;

use indexmap::IndexMap;
use mantlet::Name;

use crate::{
    Fault, Folder, PackError,
    error::{Diagnostic, Location, MOST_ERRORS},
    kind::{AnyTable, Kind},
    pack::Entry,
    tree::{self, Finding, Node, Place},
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

pub(crate) fn locate(files: &[File], place: Place) -> Location {
    let file = &files[place.file];
    Location::new(file.shown.clone(), &file.text, place.start..place.end)
}

pub(crate) fn diagnose(files: &[File], (place, fault): Finding) -> Diagnostic {
    Diagnostic::new(fault, Some(locate(files, place)))
}

/// The definitions in force, by kind and name.
pub(crate) type Entries = IndexMap<(&'static str, Name), Entry>;

pub(crate) fn load(folders: &[Folder]) -> Result<(Vec<File>, Entries), PackError> {
    let mut unreadable = Vec::new();
    let files = decode(folders, &mut unreadable);
    let mut roots = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let (root, syntax_errors) = tree::parse(index, &file.text);
        roots.push(root);
        unreadable.extend(syntax_errors);
    }

    let mut errors = PackError::default();
    errors.add(unreadable.into_iter().map(|finding| diagnose(&files, finding)));
    errors.errors.dedup_by(|later, first| on_one_line(later, first));
    let syntax_errors = errors.errors.clone();
    // After a broken header, no key is where its writer meant it to be.
    let is_header = |at: &Location| at.text.trim_start().starts_with('[');
    if syntax_errors.iter().filter_map(|error| error.location.as_ref()).any(is_header) {
        return Err(errors);
    }

    let mut findings = Vec::new();
    let mut gathered = gather::gather(&files, roots, &mut findings);
    gathered.check(&mut findings);
    // A line that could not be read may hold just what seems to be missing.
    let entries = if syntax_errors.is_empty() {
        complete(gathered, &files, &mut findings)
    } else {
        Entries::new()
    };
    let others = findings.into_iter().take(MOST_ERRORS).map(|finding| diagnose(&files, finding));
    errors.add(others.filter(|error| !syntax_errors.iter().any(|told| on_one_line(error, told))));
    errors.into_result().map(|()| (files, entries))
}

fn on_one_line(a: &Diagnostic, b: &Diagnostic) -> bool {
    let both = a.location.as_ref().zip(b.location.as_ref());
    both.is_some_and(|(a, b)| (&a.file, a.line) == (&b.file, b.line))
}

fn decode(folders: &[Folder], findings: &mut Vec<Finding>) -> Vec<File> {
    let mut files = Vec::new();
    for (index, folder) in folders.iter().enumerate() {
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
                    Fault::new("this file is not UTF-8 text")
                        .fix("save it with the encoding UTF-8"),
                ));
            }
            files.push(File {
                folder: index,
                path: path.clone(),
                shown: folder.label.clone() + path,
                text: text.into(),
            });
        }
    }
    files
}

/// Gives each definition what it inherits, and reads those that are then whole.
fn complete(gathered: gather::Gathered, files: &[File], findings: &mut Vec<Finding>) -> Entries {
    let is_users = |node: &Node| files[node.key.file].folder != 0;
    let users_shared = gathered.shared.iter().filter(|shared| is_users(&shared.node));
    let changed_kinds: Vec<&str> = users_shared.map(|shared| shared.kind.key).collect();

    let mut entries = Entries::new();
    for definition in inherit::resolve(gathered, files, findings) {
        let gather::Definition { kind, name, node, description, extends, .. } = definition;
        if findings.len() >= MOST_ERRORS {
            break;
        }
        // A built-in definition that no pack has touched holds no mistake, so it can wait until it is used.
        let table = if is_users(&node) || changed_kinds.contains(&kind.key) {
            let Some(table) = read(kind, &name, &node, findings) else { continue };
            Some(table)
        } else {
            None
        };
        let extends = extends.and_then(|parent| parent.text().map(Name::new));
        let built = OnceLock::new();
        let entry = Entry { kind, name: name.clone(), description, extends, node, table, built };
        entries.insert((kind.key, name), entry);
    }
    entries
}

/// The table of a definition that has all that it inherits, unless a key is missing or refused.
pub(crate) fn read(
    kind: &Kind,
    name: &Name,
    node: &Node,
    findings: &mut Vec<Finding>,
) -> Option<Box<dyn AnyTable>> {
    let found_before = findings.len();
    tree::missing_keys(name, node, kind.schema(), findings);
    let json = node.to_json().filter(|_| findings.len() == found_before)?;
    let unreadable = |error| (node.key, Fault::new(format!("`{name}` cannot be read: {error}")));
    let table = (kind.read)(json).map_err(|error| findings.push(unreadable(error))).ok()?;
    findings.extend(table.faults().into_iter().map(|fault| (node.place_of(&fault.keys), fault)));
    Some(table)
}
