//! The packs that come with Mantlet.
//!
//! Each definition in them has a header of its own. So the headers tell what a file defines, and none is
//! parsed before it is needed.

use std::sync::{Arc, LazyLock, OnceLock};

use mantlet::Name;

use super::{
    file::{File, diagnose},
    gather::{Gathered, gather},
    inherit::Shelf,
};
use crate::{
    kind::Kind,
    tables::{KINDS, index_of, kind_called},
    tree::{self, Finding, Names},
};

macro_rules! embed {
    ($($file:literal),* $(,)?) => { [$(($file, include_str!(concat!("../../packs/", $file)))),*] };
}

/// Each file's path and text.
pub(super) const FILES: &[(&str, &str)] = &embed![
    "rules.toml",
    "arms/rules.toml",
    "arms/armor.toml",
    "arms/weapons.toml",
    "arms/bows.toml",
    "arms/body.toml",
    "arms/fighters.toml",
    "shells.toml",
    "materials.toml",
    "guns.toml",
    "tanks.toml",
    "tanks/light.toml",
    "tanks/medium.toml",
    "tanks/heavy.toml",
    "airships/outfit.toml",
    "airships/weapons.toml",
    "airships/ships.toml",
    "airships/scenarios.toml",
    "characters/rulebook.toml",
    "characters/traits.toml",
    "characters/people.toml",
    "expectations.toml",
    "maps.toml",
    "scenarios.toml"
];

pub(super) static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(BuiltIn::new);

pub(super) struct BuiltIn {
    /// In the order of their paths, as in any folder.
    pub files: Vec<Arc<File>>,
    pub names: Names,
    /// For each file, what it says of each of [`KINDS`].
    parsed: Vec<OnceLock<Vec<Gathered>>>,
    /// For each of [`KINDS`], the files that speak of it, and what comes of them.
    kinds: Vec<(Vec<usize>, OnceLock<Shelf>)>,
}

impl BuiltIn {
    fn new() -> Self {
        let file = |&(path, text): &(&str, &str)| {
            Arc::new(File {
                folder: 0,
                path: path.into(),
                shown: format!("built-in/{path}"),
                text: text.into(),
            })
        };
        let mut files: Vec<_> = FILES.iter().map(file).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));

        let mut found = vec![(Vec::new(), Vec::new()); KINDS.len()];
        for (index, file) in files.iter().enumerate() {
            for (kind, name) in file.text.lines().filter_map(header) {
                let (files, names) = &mut found[index_of(kind)];
                files.push(index);
                names.extend(name);
            }
        }
        let (mut names, mut kinds) = (Names::new(), Vec::new());
        for (kind, (mut files, mut own)) in KINDS.iter().zip(found) {
            files.dedup();
            own.dedup();
            for group in [kind.key, kind.family] {
                names.entry(group).or_default().extend(own.iter().copied().map(Name::new));
            }
            kinds.push((files, OnceLock::new()));
        }
        Self { parsed: files.iter().map(|_| OnceLock::new()).collect(), files, names, kinds }
    }

    /// The tables of a kind as they were written.
    pub fn written(&self, kind: &Kind) -> Gathered {
        let mut tables = Gathered::default();
        for &file in &self.kinds[index_of(kind)].0 {
            let own = &self.parsed[file].get_or_init(|| self.parse(file))[index_of(kind)];
            tables.named.extend_from_slice(&own.named);
            tables.shared.extend_from_slice(&own.shared);
        }
        tables
    }

    pub fn shelf(&self, kind: &Kind) -> &Shelf {
        self.kinds[index_of(kind)].1.get_or_init(|| {
            let (mut tables, mut shelf, mut findings) =
                (self.written(kind), Shelf::default(), vec![]);
            tables.check(&self.names, &mut findings);
            shelf.add(tables, 0, &self.files, &mut findings);
            self.expect_none(findings);
            shelf
        })
    }

    fn parse(&self, file: usize) -> Vec<Gathered> {
        let (root, mut findings) = tree::parse(file, &self.files[file].text);
        let tables = gather(&self.files, vec![root], &mut findings);
        self.expect_none(findings);
        tables.by_kind()
    }

    fn expect_none(&self, findings: Vec<Finding>) {
        let errors: Vec<_> = findings.into_iter().map(|it| diagnose(&self.files, it)).collect();
        assert!(errors.is_empty(), "the built-in packs are valid: {errors:#?}");
    }
}

/// The kind of the table that `line` opens, and its definition's name if it has one.
fn header(line: &str) -> Option<(&'static Kind, Option<&str>)> {
    let mut steps = line.strip_prefix('[')?.trim_start_matches('[').split(['.', ']']);
    match (steps.next()?, steps.next()?) {
        ("defaults", key) => Some((kind_called(key)?, None)),
        (key, name) => kind_called(key).map(|kind| (kind, kind.named.then_some(name))),
    }
}
