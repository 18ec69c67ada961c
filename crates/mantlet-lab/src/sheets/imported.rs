//! What an import wrote, and what it took from elsewhere than the sheets.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::PathBuf,
};

use mantlet::Name;
use mantlet_pack::{
    Pack,
    key::{KindOf, Written, put, spelled},
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value as Json;

use super::rows::Row;
use crate::text;

/// The answer to [`Import`](super::Import).
#[derive(Clone, Debug, Serialize)]
pub struct Imported {
    /// What was written.
    pub file: PathBuf,
    /// The kind's key.
    pub kind: &'static str,
    /// How many definitions, after the sheets are joined by name.
    pub rows: usize,
    /// Each of them.
    pub definitions: Vec<Filled>,
}

/// What one definition got from elsewhere than the sheets.
#[derive(Clone, Debug, Serialize)]
pub struct Filled {
    /// Its name.
    pub name: Name,
    /// Where that came from; without it, from the kind's defaults.
    pub extends: Option<Name>,
    /// The keys that no sheet gave.
    pub filled: Vec<String>,
    /// Those of them that the sheets give for other rows.
    pub gaps: Vec<String>,
}

/// For each of the `rows`, which are `loaded` with these `bases`.
pub(super) fn filled(
    loaded: &Pack,
    kind: KindOf,
    rows: &[Row<'_>],
    bases: Vec<Option<Name>>,
) -> Vec<Filled> {
    let mut columns = BTreeSet::new();
    columns.extend(rows.iter().flat_map(|row| &row.values).map(|it| &it.path));
    let of_row = |(row, extends): (&Row<'_>, Option<Name>)| {
        // Only the keys matter.
        let mut given = Json::Null;
        for it in &row.values {
            let table = Some(&it.value.json).filter(|value| value.is_object());
            put(&mut given, &it.path, table.cloned().unwrap_or_default());
        }
        let is_given = |path: &[String]| {
            path.iter().try_fold(&given, |table, step| table.get(spelled(table, step)?)).is_some()
        };
        let all = loaded.written(kind, &row.name)?;
        let is_there =
            |path: &[String]| path.iter().try_fold(all, |it, step| it.get(step)).is_some();
        let gaps = columns.iter().filter(|path| !is_given(path) && is_there(path));
        let gaps = gaps.map(|path| path.join(".")).collect();
        Some(Filled { name: row.name.clone(), extends, filled: not_given(all, &given), gaps })
    };
    rows.par_iter().zip(bases).filter_map(of_row).collect()
}

fn not_given(all: Written<'_>, given: &Json) -> Vec<String> {
    let of_key = |(key, inner): (&str, _)| match spelled(given, key) {
        Some(own) => not_given(inner, &given[own]).iter().map(|it| format!("{key}.{it}")).collect(),
        None => vec![key.into()],
    };
    all.entries().flat_map(of_key).collect()
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = self.kind.replace('_', " ");
        let count = if noun.ends_with('s') { noun } else { text::counted(self.rows, &noun) };
        writeln!(f, "Wrote {count} to {}.", self.file.display())?;
        let source = |it: &Filled| match &it.extends {
            Some(base) if *base == it.name => "the definition of the same name".into(),
            Some(base) => format!("`{base}`"),
            None => "the defaults".into(),
        };
        let mut sources = BTreeMap::<String, usize>::new();
        for definition in self.definitions.iter().filter(|it| !it.filled.is_empty()) {
            *sources.entry(source(definition)).or_default() += 1;
        }
        for (source, count) in sources {
            let line = format!("{count} took what the sheets lack from {source}.");
            writeln!(f, "  {}", text::printable(&line))?;
        }
        for it in self.definitions.iter().filter(|it| !it.gaps.is_empty()) {
            let line = format!("{} has no {} in the sheets.", it.name, it.gaps.join(", "));
            writeln!(f, "  {}", text::printable(&line))?;
        }
        Ok(())
    }
}
