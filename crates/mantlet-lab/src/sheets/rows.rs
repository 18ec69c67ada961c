//! From the cells of several sheets to one table of values for each name.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use mantlet::{Name, quantity};
use mantlet_pack::{Fault, key::toml_value};
use mantlet_store::Sheet;
use serde_json::Value as Json;

use super::{
    MOST_FAULTS,
    columns::{Column, Keys, Path},
    layout::Layout,
};

/// One definition, as the sheets give it.
pub struct Row<'s> {
    pub name: Name,
    /// Where it is first named.
    pub place: Place<'s>,
    pub values: Vec<Given<'s>>,
}

/// One key of a [`Row`].
pub struct Given<'s> {
    pub path: Path,
    /// A run of equal cells shares one.
    pub value: Arc<Value>,
    pub place: Place<'s>,
}

/// What a cell stands for.
pub struct Value {
    pub json: Json,
    pub toml: String,
}

/// A row of a sheet, and perhaps one cell of it.
#[derive(Clone, Copy)]
pub struct Place<'s> {
    sheet: &'s Sheet,
    row: usize,
    column: Option<usize>,
}

impl Place<'_> {
    /// `fault`, with its file, line and column.
    pub fn of(self, fault: Fault) -> Fault {
        let heading = self.column.map(|column| &self.sheet.headings()[column].typed);
        let within = heading.map_or(String::new(), |heading| format!("in `{heading}`, "));
        Fault { fix: fault.fix, ..self.sheet.fault(self.row, within + &fault.problem) }
    }
}

/// The rows of all sheets, joined by name, in the order in which they first come.
pub fn join<'s>(sheets: &'s [Sheet], keys: &Keys) -> Result<Vec<Row<'s>>, Vec<Fault>> {
    let mut joined = Joined::default();
    for sheet in sheets {
        match Layout::new(sheet, keys) {
            _ if joined.faults.len() >= MOST_FAULTS => break,
            Ok(layout) => joined.add(sheet, layout),
            Err(faults) => joined.faults.extend(faults),
        }
    }
    if joined.faults.is_empty() { Ok(joined.rows) } else { Err(joined.faults) }
}

#[derive(Default)]
struct Joined<'s> {
    rows: Vec<Row<'s>>,
    /// Places in `rows`.
    by_name: BTreeMap<Name, usize>,
    /// Of all columns so far.
    paths: Vec<Path>,
    faults: Vec<Fault>,
}

/// One column, while its sheet is read.
struct Reading<'s> {
    at: usize,
    column: Column,
    /// Whether an earlier column gives the same key, or one within or around it.
    is_contested: bool,
    /// The last cell that was read, and its value.
    last: Option<(&'s str, Arc<Value>)>,
}

impl<'s> Joined<'s> {
    fn add(&mut self, sheet: &'s Sheet, layout: Layout) {
        let reading = |(at, column): (usize, Column)| {
            let is_contested = self.paths.iter().any(|path| overlap(path, &column.path));
            self.paths.push(column.path.clone());
            Reading { at, column, is_contested, last: None }
        };
        let mut columns: Vec<Reading<'s>> = layout.columns.into_iter().map(reading).collect();
        let mut in_sheet = BTreeSet::new();
        for row in 0..sheet.row_count() {
            if self.faults.len() >= MOST_FAULTS {
                return;
            }
            let place = Place { sheet, row, column: None };
            let name = Name::new(sheet.text(row, layout.names));
            if let Some(fault) = bad_name(&name, in_sheet.insert(name.clone())) {
                self.faults.push(place.of(fault));
                continue;
            }
            let index = *self.by_name.entry(name.clone()).or_insert(self.rows.len());
            if index == self.rows.len() {
                self.rows.push(Row { name, place, values: Vec::new() });
            }
            for reading in columns.iter_mut().filter(|it| !sheet.text(row, it.at).is_empty()) {
                let place = Place { column: Some(reading.at), ..place };
                self.faults.extend(self.rows[index].add(reading, place).err());
            }
        }
    }
}

fn overlap(a: &[String], b: &[String]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}

fn bad_name(name: &Name, is_first: bool) -> Option<Fault> {
    if name.is_empty() {
        Some(Fault::new("this row has no name").fix("give it one, or remove the row"))
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        Some(not_utf_8())
    } else {
        (!is_first).then(|| Fault::new(format!("`{name}` has two rows")).fix("remove one"))
    }
}

fn not_utf_8() -> Fault {
    Fault::new("this text is not UTF-8").fix("save the sheet as \"CSV UTF-8\" or as XLSX")
}

impl<'s> Row<'s> {
    /// The value of a key that stands at the top of its table.
    pub fn get(&self, key: &str) -> Option<&Json> {
        self.values.iter().find(|it| it.path[0] == key).map(|it| &it.value.json)
    }

    fn add(&mut self, reading: &mut Reading<'s>, place: Place<'s>) -> Result<(), Fault> {
        let Reading { at, column, is_contested, last } = reading;
        let text = place.sheet.text(place.row, *at);
        let value = match last {
            Some((same, value)) if *same == text => value.clone(),
            _ => {
                let json = value(place, *at, column)?;
                last.insert((text, Arc::new(Value { toml: toml_value(&json), json }))).1.clone()
            }
        };
        let rivals = if *is_contested { &self.values[..] } else { &[] };
        match rivals.iter().find(|it| overlap(&it.path, &column.path)) {
            None => self.values.push(Given { path: column.path.clone(), value, place }),
            Some(earlier) if same(column, &earlier.value.json, &value.json) => {}
            Some(Given { value: earlier, place: there, .. }) => {
                let (name, file, [value, earlier]) =
                    (&self.name, there.sheet.name(), [&value.toml, &earlier.toml]);
                let fault = Fault::new(format!("`{name}` has {value}, but {earlier} in `{file}`"));
                return Err(place.of(fault.fix("make them agree, or remove one")));
            }
        }
        Ok(())
    }
}

fn same(column: &Column, a: &Json, b: &Json) -> bool {
    let amount = |it: &Json| quantity::parse(it.as_str()?, column.field.dimension()?).ok();
    a == b || amount(a).is_some_and(|a| Some(a) == amount(b))
}

/// The value of a cell that is not empty.
fn value(place: Place<'_>, at: usize, Column { field, unit, .. }: &Column) -> Result<Json, Fault> {
    let text = place.sheet.text(place.row, at);
    let read = |text: &str| field.read(text).map_err(|fault| place.of(fault));
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(place.of(not_utf_8()));
    }
    if !field.is_plain_number() && field.dimension().is_none() {
        return read(text);
    }
    let text = place.sheet.number(place.row, at)?;
    let Ok((number, own_unit)) = quantity::split(&text) else { return read(&text) };
    let unit = if own_unit.is_empty() { unit.as_deref().unwrap_or_default() } else { own_unit };
    match field.dimension() {
        // Hit points are the one thing that people give a unit and packs do not.
        _ if field.is_plain_number() && (unit.is_empty() || unit.eq_ignore_ascii_case("hp")) => {
            read(&number.to_string())
        }
        Some(dimension) if unit.is_empty() => {
            let example = quantity::split(dimension.example()).map_or("", |it| it.1);
            let heading = &place.sheet.headings()[at].typed;
            let fix = format!("write it in the cell, or in the header: `{heading} ({example})`");
            Err(place.of(Fault::new(format!("`{text}` needs a unit")).fix(fix)))
        }
        Some(_) => read(&quantity::join(&number.to_string(), unit)),
        None if own_unit.is_empty() => Err(place
            .of(Fault::new(format!("the number has no unit, but the header gives `{unit}`"))
                .fix("remove that from the header"))),
        None => read(&text),
    }
}
