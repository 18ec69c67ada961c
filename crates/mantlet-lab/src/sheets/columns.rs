//! Which key of a definition a heading means.

use std::collections::BTreeSet;

use mantlet::quantity;
use mantlet_pack::{
    Fault, Pack,
    key::{Field, KindOf, split_path},
    nearest,
};
use mantlet_store::Heading;
use serde_json::Value as Json;

use crate::Error;

/// A column that holds one key.
#[derive(Clone)]
pub struct Column {
    pub path: Vec<String>,
    pub field: Field,
    /// Of the bare numbers in it.
    pub unit: Option<String>,
}

/// The keys of one kind, as headings may name them.
pub struct Keys {
    pub kind: KindOf,
    /// The schema's, and those within the packs' definitions, such as `components.hull.hp`.
    paths: Vec<(Vec<String>, Field)>,
}

impl Keys {
    pub fn new(pack: &Pack, kind: KindOf) -> Result<Self, Error> {
        let mut paths = std::collections::BTreeMap::new();
        let mut add = |table: &Json| {
            collect(&[], kind.table, table, &mut |path, field| {
                paths.insert(path, field);
            })
        };
        add(&Json::Null);
        for summary in pack.list(Some(kind.key))? {
            add(&pack.resolved(kind.key, &summary.name)?);
        }
        Ok(Self { kind, paths: paths.into_iter().collect() })
    }

    /// The key that `heading` names: as a pack spells it, or by the same words in any order.
    pub fn column(&self, heading: &Heading) -> Result<Column, Fault> {
        let unit = heading.unit.clone();
        let typed = heading.typed.split(['(', '[']).next().unwrap_or_default();
        if let Some((path, field)) = self.at(typed.trim_end_matches([' ', ','])) {
            return Ok(Column { path, field, unit });
        }
        let words: Vec<&str> = heading.name.split(['_', '.']).collect();
        if let Some((path, field)) = self.with_words(&words, heading)? {
            return Ok(Column { path, field, unit });
        }
        // The unit may end the name, as in `mass_t` or `top_speed_m_s`.
        for at in (1..words.len()).rev().take(2).filter(|_| unit.is_none()) {
            let unit = words[at..].join("/");
            if let Some((path, field)) = self.with_words(&words[..at], heading)?
                && field
                    .dimension()
                    .is_some_and(|it| quantity::parse(&format!("1 {unit}"), it).is_ok())
            {
                return Ok(Column { path, field, unit: Some(unit) });
            }
        }
        Err(Fault::new(format!("column `{}` is no key of `{}`", heading.typed, self.kind.key)))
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

    /// The key that a pack would spell so.
    pub fn at(&self, dotted: &str) -> Option<(Vec<String>, Field)> {
        split_path(dotted).iter().try_fold(
            (Vec::new(), self.kind.table),
            |(mut path, field), it| {
                // A column for one item of a list could not say what the others are.
                let (step, inner) = field.step(it).ok().filter(|_| !field.is_list())?;
                path.push(step);
                Some((path, inner))
            },
        )
    }

    fn with_words(
        &self,
        words: &[&str],
        heading: &Heading,
    ) -> Result<Option<(Vec<String>, Field)>, Fault> {
        let typed: BTreeSet<&str> = words.iter().copied().collect();
        // `Hull HP` leaves out the table `components`, so that is tried second.
        for skipped in [0, 1] {
            let fits = |(path, field): &&(Vec<String>, Field)| {
                let steps = path.iter().skip(skipped);
                let own: BTreeSet<&str> = steps.flat_map(|it| it.split(['_', '-', ' '])).collect();
                // `Lift Force` and `Drag Coefficient` also say what sort of value they are.
                let noun = field.dimension().map_or("coefficient", |it| it.noun());
                let is_sort = |word: &&str| noun.rsplit(' ').next() == Some(word);
                !own.is_empty() && own.is_subset(&typed) && typed.difference(&own).all(is_sort)
            };
            match self.paths.iter().filter(fits).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(Some(only.clone())),
                [first, second, ..] => {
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

/// Visits each key of the schema under `field`, and each that the user chose in `table`.
fn collect(path: &[String], field: Field, table: &Json, visit: &mut dyn FnMut(Vec<String>, Field)) {
    let chosen = table.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    let keys: BTreeSet<&str> = field.keys().map(|key| key as &str).chain(chosen).collect();
    for (step, inner) in keys.into_iter().filter_map(|key| field.step(key).ok()) {
        let path = [path, std::slice::from_ref(&step)].concat();
        collect(&path, inner, &table[&step], visit);
        visit(path, inner);
    }
}
