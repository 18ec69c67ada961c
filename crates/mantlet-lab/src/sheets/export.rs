//! Every definition of one kind as a sheet.

use std::{fmt, path::PathBuf};

use mantlet::quantity;
use mantlet_pack::{
    Pack,
    key::{Field, KindOf, spelled, toml_value},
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
        let header = columns.iter().map(|(heading, _)| Cell::from(&**heading)).collect();
        let count = columns[0].1.len();
        let row = |row: usize| columns.iter().map(|(_, cells)| cells[row].clone()).collect();
        let rows: Vec<Vec<Cell>> = [header].into_iter().chain((0..count).map(row)).collect();
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        write_atomically(&self.file, &format.write(&rows)?, existing)?;
        let columns = columns.into_iter().map(|(heading, _)| heading).collect();
        Ok(Exported { file: self.file.clone(), kind: kind.key, rows: count, columns })
    }

    fn columns(&self, pack: &Pack, kind: KindOf) -> Result<Vec<Column>, Error> {
        let mut chosen = pack.list(Some(kind.key))?;
        self.names.iter().try_for_each(|name| pack.resolved(kind.key, name).map(drop))?;
        chosen.retain(|it| {
            let is_named = |name: &String| it.name == mantlet::Name::new(name);
            it.kind == kind.key && (self.names.is_empty() || self.names.iter().any(is_named))
        });
        let defaults = pack.defaults(kind.key);
        let mut tables = Vec::new();
        for summary in &chosen {
            let mut table = pack.resolved(kind.key, &summary.name)?;
            let without = dropped(&defaults, &table, kind.table);
            if !without.is_empty() {
                table["without"] = without.into();
            }
            if let Some(description) = &summary.description {
                table["description"] = description.as_str().into();
            }
            tables.push(table);
        }
        let names = chosen.iter().map(|it| it.name.as_str().into()).collect();
        let mut columns = vec![(name_heading(kind).into(), names)];
        flatten("", kind.table, &tables.iter().map(Some).collect::<Vec<_>>(), &mut columns);
        Ok(columns)
    }
}

/// The keys of `defaults` that `table` does not have, which an import would otherwise put back.
fn dropped(defaults: &Json, table: &Json, field: Field) -> Vec<String> {
    let of_key = |(key, default): (&String, &Json)| match (spelled(table, key), field.step(key)) {
        (Some(own), Ok((_, inner))) if !inner.is_replaced_whole() => {
            let keys = dropped(default, &table[&own], inner);
            keys.into_iter().map(|key| format!("{own}.{key}")).collect()
        }
        (None, _) if key != "description" => vec![key.clone()],
        _ => Vec::new(),
    };
    defaults.as_object().into_iter().flatten().flat_map(of_key).collect()
}

/// Adds the columns for one key, of which each definition has one of the `values` or none.
fn flatten(path: &str, field: Field, values: &[Option<&Json>], columns: &mut Vec<Column>) {
    let Some(keys) = shared_keys(field, values, path.is_empty()) else {
        return columns.push(column(path, field, values));
    };
    for (key, (_, inner)) in keys.iter().filter_map(|key| Some((key, field.step(key).ok()?))) {
        let values: Vec<_> = values.iter().map(|value| (*value)?.get(key)).collect();
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        flatten(&path, inner, &values, columns);
    }
}

/// The keys of these tables, if each can have a column. Tables whose keys the user chooses stay
/// in one cell unless all have the same, in the same order, and a heading can spell them.
fn shared_keys(field: Field, values: &[Option<&Json>], is_top: bool) -> Option<Vec<String>> {
    let tables = values.iter().flatten().map(|value| {
        let table = value.as_object().filter(|table| is_top || !table.is_empty())?;
        Some(table.keys().cloned().collect::<Vec<_>>())
    });
    let tables: Vec<Vec<String>> = tables.collect::<Option<_>>()?;
    if is_top || (field.keys().next().is_some() && !field.is_replaced_whole()) {
        let used = field.keys().filter(|key| tables.iter().flatten().any(|it| it == key));
        return Some(used.map(String::from).collect());
    }
    let is_plain = |key: &String| key.chars().all(|c| c.is_alphanumeric() || " -_".contains(c));
    let first = tables.first()?;
    (tables.iter().all(|keys| keys == first) && first.iter().all(is_plain)).then(|| first.clone())
}

/// Quantities that all have one unit become plain numbers, with the unit in the heading.
fn column(path: &str, field: Field, values: &[Option<&Json>]) -> Column {
    fn amount(value: &Json) -> Option<(f64, &str)> {
        quantity::split(value.as_str()?).ok()
    }
    let mut units = values.iter().flatten().map(|value| amount(value).map(|it| it.1));
    let unit = units.next().flatten().filter(|_| field.dimension().is_some());
    let unit = unit.filter(|&first| !first.is_empty() && units.all(|unit| unit == Some(first)));
    let is_word = |item: &Json| {
        item.as_str().is_some_and(|it| !it.is_empty() && !it.contains([',', ';', '[', '{']))
    };
    let cell = |value: &Option<&Json>| match value {
        None => "".into(),
        Some(value) if unit.is_some() => amount(value).map_or(0.0, |it| it.0).into(),
        Some(Json::Number(number)) => number.as_f64().unwrap_or_default().into(),
        Some(Json::String(text)) => Cell::Text(text.clone()),
        Some(list @ Json::Array(items)) if items.iter().all(is_word) => {
            let words = items.iter().filter_map(Json::as_str).collect::<Vec<_>>().join(", ");
            let reads_back = !words.is_empty() && field.read(&words).as_ref() == Ok(list);
            Cell::Text(if reads_back { words } else { toml_value(list) })
        }
        Some(value) => Cell::Text(toml_value(value)),
    };
    let heading = unit.map_or(path.into(), |unit| format!("{path} ({unit})"));
    (heading, values.iter().map(cell).collect())
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) =
            (text::counted(self.rows, "row"), text::counted(self.columns.len(), "column"));
        writeln!(f, "Wrote {rows} and {columns} to {}.", self.file.display())
    }
}
