//! Every definition of one kind as a sheet.

use std::{collections::BTreeSet, fmt, iter::repeat_n, path::PathBuf};

use mantlet::{Name, quantity};
use mantlet_pack::{
    Pack, Summary,
    key::{Field, KindOf, Written, toml_value},
};
use mantlet_store::{Cell, Existing, SheetFormat, write_atomically};
use serde::Serialize;
use serde_json::Value as Json;

use super::name_heading;
use crate::{Error, text};

/// Asks for definitions to be written as a sheet, each with all that it inherits.
#[derive(Clone, Debug)]
pub struct Export {
    /// Such as `airship`.
    pub kind: String,
    /// Only these; all if there are none.
    pub names: Vec<String>,
    /// A `.csv`, `.tsv` or `.xlsx` file.
    pub file: PathBuf,
    /// Whether a file that is already there may be replaced.
    pub force: bool,
}

/// The answer to [`Export`].
#[derive(Clone, Debug, Serialize)]
pub struct Exported {
    /// What was written.
    pub file: PathBuf,
    /// The kind's key.
    pub kind: &'static str,
    /// How many definitions.
    pub rows: usize,
    /// The header.
    pub columns: Vec<String>,
}

/// A heading, and a cell for each definition.
type Column = (String, Vec<Cell>);

impl Export {
    /// Writes the file.
    pub fn answer(&self, pack: &Pack) -> Result<Exported, Error> {
        let (format, kind) = (SheetFormat::of(&self.file)?, KindOf::called(&self.kind)?);
        let columns = self.columns(pack, kind)?;
        let (headings, columns): (Vec<String>, Vec<Vec<Cell>>) = columns.into_iter().unzip();
        let count = columns[0].len();
        let mut columns: Vec<_> = columns.into_iter().map(Vec::into_iter).collect();
        let mut rows = vec![headings.iter().map(|heading| Cell::from(&**heading)).collect()];
        rows.resize_with(1 + count, || columns.iter_mut().filter_map(Iterator::next).collect());
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        write_atomically(&self.file, &format.write(&rows)?, existing)?;
        Ok(Exported { file: self.file.clone(), kind: kind.key, rows: count, columns: headings })
    }

    fn columns(&self, pack: &Pack, kind: KindOf) -> Result<Vec<Column>, Error> {
        self.names.iter().try_for_each(|name| pack.resolved(kind.key, name).map(drop))?;
        let wanted: BTreeSet<Name> = self.names.iter().map(|name| Name::new(name)).collect();
        let mut chosen = pack.list(Some(kind.key))?;
        chosen.retain(|it| it.kind == kind.key && (wanted.is_empty() || wanted.contains(&it.name)));
        let tables: Vec<_> = chosen.iter().map(|it| pack.written(kind, &it.name)).collect();

        let names = chosen.iter().map(|it| it.name.as_str().into()).collect();
        let mut columns = vec![(name_heading(kind).into(), names)];
        for (key, field) in kind.table.keys().filter_map(|key| kind.table.inner(key)) {
            // These two are about a definition, and not in its table.
            let texts: Vec<String> = match &*key {
                "description" => {
                    chosen.iter().map(|it| it.description.clone().unwrap_or_default()).collect()
                }
                "without" => without_cells(pack, kind, &chosen, field),
                _ => {
                    flatten(&key, field, &under(&key, &tables), &mut columns);
                    continue;
                }
            };
            if texts.iter().any(|text| !text.is_empty()) {
                columns.push((key, texts.into_iter().map(Cell::Text).collect()));
            }
        }
        Ok(columns)
    }
}

/// For each definition, its value of one key or none.
type Values<'p> = [Option<Written<'p>>];

/// For each definition, the keys that an import would put back: it fills a row from the defaults, or
/// from the built-in definition of its name.
fn without_cells(pack: &Pack, kind: KindOf, chosen: &[Summary], field: Field) -> Vec<String> {
    let built_in = Pack::built_in();
    let cell = |summary: &Summary| {
        let table = pack.written(kind, &summary.name)?;
        let namesake = (!summary.built_in).then(|| built_in.written(kind, &summary.name));
        let bases = pack.defaults(kind).into_iter().chain(namesake.flatten());
        let keys = outermost(bases.flat_map(|base| dropped(base, table, kind.table)).collect());
        (!keys.is_empty()).then(|| as_text(field, &keys.into()))
    };
    chosen.iter().map(|it| cell(it).unwrap_or_default()).collect()
}

/// Those of the dotted `keys` that are not within another.
fn outermost(keys: BTreeSet<String>) -> Vec<String> {
    let is_inner = |key: &str| key.match_indices('.').any(|(at, _)| keys.contains(&key[..at]));
    keys.iter().filter(|key| !is_inner(key)).cloned().collect()
}

/// The keys of `defaults` that `table` does not have, which an import would otherwise put back.
fn dropped(defaults: Written<'_>, table: Written<'_>, field: Field) -> Vec<String> {
    let of_key = |(key, default): (&str, Written<'_>)| match table.get(key) {
        None => vec![key.into()],
        Some(own) if own.is_same(default) => Vec::new(),
        Some(own) => (field.inner(key).filter(|(_, inner)| !inner.is_replaced_whole()).into_iter())
            .flat_map(|(_, inner)| dropped(default, own, inner))
            .map(|inner| format!("{key}.{inner}"))
            .collect(),
    };
    defaults.entries().flat_map(of_key).collect()
}

fn under<'p>(key: &str, tables: &Values<'p>) -> Vec<Option<Written<'p>>> {
    each(tables, |table| table.entries().find(|(own, _)| *own == key).map(|(_, value)| value), None)
}

/// What `make` makes of each value. It is asked once for a run of definitions that inherit the same.
fn each<'p, T: Clone>(values: &Values<'p>, make: impl Fn(Written<'p>) -> T, absent: T) -> Vec<T> {
    let runs = values.chunk_by(|a, b| a.zip(*b).is_some_and(|(a, b)| a.is_same(b)));
    runs.flat_map(|run| repeat_n(run[0].map_or_else(|| absent.clone(), &make), run.len())).collect()
}

/// Adds the columns for one key, unless no definition has it.
fn flatten(path: &str, field: Field, values: &Values<'_>, columns: &mut Vec<Column>) {
    if values.iter().all(Option::is_none) {
        return;
    }
    let Some(keys) = shared_keys(field, values) else {
        return columns.push(column(path, field, values));
    };
    for (key, (_, inner)) in keys.iter().filter_map(|key| Some((key, field.inner(key)?))) {
        flatten(&format!("{path}.{key}"), inner, &under(key, values), columns);
    }
}

/// The keys of these tables, if each can have a column. Tables whose keys the user chooses stay
/// in one cell unless all have the same, in the same order, and a heading can spell them.
fn shared_keys<'p>(field: Field, values: &Values<'p>) -> Option<Vec<&'p str>> {
    let mut tables = values.iter().flatten().map(|table| table.entries().map(|(key, _)| key));
    if tables.clone().any(|mut keys| keys.next().is_none()) {
        return None;
    }
    if field.keys().next().is_some() && !field.is_replaced_whole() {
        return Some(field.keys().map(|key| key as &str).collect());
    }
    let is_plain = |key: &&str| key.chars().all(|c| c.is_alphanumeric() || " -_".contains(c));
    let first: Vec<&str> = tables.next()?.collect();
    (first.iter().all(is_plain) && tables.all(|keys| keys.eq(first.iter().copied())))
        .then_some(first)
}

/// Quantities that all have one unit become plain numbers, with the unit in the heading.
fn column(path: &str, field: Field, values: &Values<'_>) -> Column {
    let amount = |value: Written<'_>| {
        let (number, unit) = quantity::split(value.text()?).ok()?;
        Some((number, unit.to_owned()))
    };
    if field.dimension().is_some() {
        let amounts = each(values, |value| Some(amount(value)), None);
        let mut units = amounts.iter().flatten().map(|it| it.as_ref().map(|(_, unit)| unit));
        if let Some(Some(unit)) = units.next()
            && units.all(|other| other == Some(unit))
        {
            let cells = amounts.iter().map(|it| match it {
                Some(Some((number, _))) => Cell::Number(*number),
                _ => "".into(),
            });
            return (format!("{path} ({unit})"), cells.collect());
        }
    }
    let cell = |value: Written<'_>| match value.number() {
        Some(number) => Cell::Number(number),
        None => match value.text().filter(|_| field.dimension().is_some()) {
            Some(quantity) => Cell::quantity(quantity),
            None => Cell::Text(as_text(field, &value.to_json())),
        },
    };
    (path.into(), each(values, cell, "".into()))
}

/// As TOML, but text without its quotes, and a plain list without its brackets.
fn as_text(field: Field, value: &Json) -> String {
    let words = value
        .as_array()
        .and_then(|items| items.iter().map(Json::as_str).collect::<Option<Vec<_>>>());
    let plain = words.map(|words| words.join(", "));
    let reads_back = |plain: &String| !plain.is_empty() && field.read(plain).as_ref() == Ok(value);
    value
        .as_str()
        .map(String::from)
        .or(plain.filter(reads_back))
        .unwrap_or_else(|| toml_value(value))
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) =
            (text::counted(self.rows, "row"), text::counted(self.columns.len(), "column"));
        writeln!(f, "Wrote {rows} and {columns} to {}.", self.file.display())
    }
}
