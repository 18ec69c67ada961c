//! Which key of a definition a heading means.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use mantlet::quantity;
use mantlet_pack::{
    Fault, Pack,
    key::{Field, KindOf, Written, split_path},
    nearest,
};
use mantlet_store::Heading;

use crate::Error;

/// The steps from a definition to one of its keys.
pub type Path = Arc<[String]>;

/// A column that holds one key.
pub struct Column {
    pub path: Path,
    pub field: Field,
    /// Of the bare numbers in it.
    pub unit: Option<String>,
}

/// The keys of one kind, as headings may name them, and what the user has said of some headings.
pub struct Keys {
    pub kind: KindOf,
    /// The schema's, and those within the packs' definitions, such as `components.hull.hp`.
    paths: Vec<(Path, Field)>,
    /// Places in `paths`, by the [`word_set`] of all steps and of all but the first.
    by_words: [BTreeMap<String, Vec<usize>>; 2],
    /// Every [`sort_of`] value that they take.
    sorts: BTreeSet<&'static str>,
    /// By a heading's name, the key that it stands for; none if it is to be ignored.
    chosen: BTreeMap<String, Option<Heading>>,
}

impl Keys {
    pub fn new(
        pack: &Pack,
        kind: KindOf,
        renamed: &[(String, String)],
        ignored: &[String],
    ) -> Result<Self, Error> {
        let listed = pack.list(Some(kind.key))?;
        let tables: Vec<_> = listed.iter().filter_map(|it| pack.written(kind, &it.name)).collect();
        let mut paths = Vec::new();
        collect(&[], kind.table, &tables, &mut paths);

        let by_words = [0, 1].map(|skipped| {
            let mut places = BTreeMap::<_, Vec<_>>::new();
            for (place, (path, _)) in paths.iter().enumerate().filter(|it| it.1.0.len() > skipped) {
                let words = path[skipped..].iter().flat_map(|step| step.split(['_', '-', ' ']));
                places.entry(word_set(words)).or_default().push(place);
            }
            places
        });
        let sorts = paths.iter().map(|(_, field)| sort_of(*field)).collect();
        let renamed = renamed.iter().rev().map(|(typed, key)| (typed, Some(Heading::new(key))));
        let chosen = renamed.chain(ignored.iter().map(|typed| (typed, None)));
        let chosen = chosen.map(|(typed, key)| (Heading::new(typed).name, key)).collect();
        Ok(Self { kind, paths, by_words, sorts, chosen })
    }

    /// The name of a heading, or of the key that the user has given it.
    pub fn name_of<'h>(&'h self, heading: &'h Heading) -> &'h str {
        &self.chosen.get(&heading.name).and_then(Option::as_ref).unwrap_or(heading).name
    }

    /// The key of a column; none if it is to be ignored.
    pub fn column(&self, heading: &Heading) -> Result<Option<Column>, Fault> {
        match self.chosen.get(&heading.name) {
            None => self.named_by(heading, heading.unit.as_ref()).map(Some),
            Some(Some(key)) => {
                self.named_by(key, key.unit.as_ref().or(heading.unit.as_ref())).map(Some)
            }
            Some(None) => Ok(None),
        }
    }

    /// How to mend a heading that names no key.
    pub fn fix(&self, heading: &Heading) -> String {
        let known: Vec<String> = self.paths.iter().map(|(path, _)| path.join(".")).collect();
        let near = nearest(&heading.name, known.iter().map(String::as_str));
        let typed = &heading.typed;
        format!(
            "{}rename it, or add --column \"{typed}={}\" or --ignore \"{typed}\"",
            near.map_or(String::new(), |near| format!("did you mean `{near}`? Then ")),
            near.unwrap_or("KEY"),
        )
    }

    /// The key that `heading` names: as a pack spells it, or by the same words in any order.
    fn named_by(&self, heading: &Heading, unit: Option<&String>) -> Result<Column, Fault> {
        let column = |(path, field)| Column { path, field, unit: unit.cloned() };
        let typed = heading.typed.split(['(', '[']).next().unwrap_or_default();
        if let Some(key) = self.at(typed.trim_end_matches([' ', ','])) {
            return Ok(column(key));
        }
        let words: Vec<&str> = heading.name.split(['_', '.']).collect();
        if let Some(key) = self.with_words(&words, heading)? {
            return Ok(column(key));
        }
        // The unit may end the name, as in `mass_t` or `top_speed_m_s`.
        for at in (1..words.len()).rev().take(2).filter(|_| unit.is_none()) {
            if let Some((path, field)) = self.with_words(&words[..at], heading)?
                && let (Some(dimension), unit) = (field.dimension(), words[at..].join("/"))
                && quantity::parse(&format!("1 {unit}"), dimension).is_ok()
            {
                return Ok(Column { path, field, unit: Some(unit) });
            }
        }
        Err(Fault::new(format!("column `{}` is no key of `{}`", heading.typed, self.kind.key)))
    }

    /// The key that a pack would spell so.
    fn at(&self, dotted: &str) -> Option<(Path, Field)> {
        let (mut path, mut field) = (split_path(dotted), self.kind.table);
        for step in &mut path {
            // A column for one item of a list could not say what the others are.
            (*step, field) = field.inner(step).filter(|_| !field.is_list())?;
        }
        Some((path.into(), field))
    }

    fn with_words(
        &self,
        words: &[&str],
        heading: &Heading,
    ) -> Result<Option<(Path, Field)>, Fault> {
        // `Lift Force` and `Drag Coefficient` also say what sort of value they are.
        let sorts = self.sorts.iter().copied().filter(|sort| words.contains(sort)).map(Some);
        let without = |sort| (sort, word_set(words.iter().copied().filter(|it| Some(*it) != sort)));
        let readings: Vec<_> = [None].into_iter().chain(sorts).map(without).collect();
        // `Hull HP` leaves out the table `components`, so that is tried second.
        for places in &self.by_words {
            let mut found = readings.iter().flat_map(|(sort, words)| {
                let keys = places.get(words).into_iter().flatten().map(|&at| &self.paths[at]);
                keys.filter(|(_, field)| sort.is_none_or(|sort| sort == sort_of(*field)))
            });
            match (found.next(), found.next()) {
                (None, _) => {}
                (Some(only), None) => return Ok(Some(only.clone())),
                (Some(first), Some(second)) => {
                    let [first, second] = [first, second].map(|it| it.0.join("."));
                    let typed = &heading.typed;
                    return Err(Fault::new(format!(
                        "column `{typed}` could be `{first}` or `{second}`"
                    )));
                }
            }
        }
        Ok(None)
    }
}

/// The same text for the same words in any order.
fn word_set<'w>(words: impl Iterator<Item = &'w str>) -> String {
    let mut words: Vec<&str> = words.collect();
    words.sort_unstable();
    words.dedup();
    words.join(" ")
}

/// One word for what a key takes, such as `force`.
fn sort_of(field: Field) -> &'static str {
    field.dimension().and_then(|it| it.noun().rsplit(' ').next()).unwrap_or("coefficient")
}

/// Adds each key of the schema under `field`, and each that the user chose in one of the `tables`.
fn collect(path: &[String], field: Field, tables: &[Written<'_>], found: &mut Vec<(Path, Field)>) {
    let mut keys: BTreeMap<&str, Vec<Written<'_>>> =
        field.keys().map(|key| (key, Vec::new())).collect();
    for (key, value) in tables.iter().flat_map(|table| table.entries()) {
        let values = keys.entry(key).or_default();
        if values.last().is_none_or(|last| !last.is_same(value)) {
            values.push(value);
        }
    }
    for (key, values) in keys {
        if let Some((step, inner)) = field.inner(key) {
            let path: Path = path.iter().cloned().chain([step]).collect();
            found.push((path.clone(), inner));
            collect(&path, inner, &values, found);
        }
    }
}
