//! From the cells of several sheets to one table of values for each name.

use std::collections::BTreeMap;

use mantlet::{Name, quantity};
use mantlet_pack::Fault;
use mantlet_store::{Heading, Sheet};
use serde_json::Value as Json;

use super::{
    Import,
    columns::{Column, Keys},
    name_heading,
};

/// Past this many mistakes, the rest are not looked for.
const MOST_FAULTS: usize = 50;

/// One definition, as the sheets give it.
pub struct Row<'s> {
    pub name: Name,
    /// Where it is first named.
    pub place: Place<'s>,
    pub values: Vec<(Vec<String>, Json, Place<'s>)>,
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

impl Import {
    /// The key of a column, which the user may have chosen; none if it is to be ignored.
    pub(super) fn column(&self, keys: &Keys, heading: &Heading) -> Result<Option<Column>, Fault> {
        let means = |typed: &String| Heading::new(typed).name == heading.name;
        if self.ignore.iter().any(means) {
            return Ok(None);
        }
        let Some((_, key)) = self.columns.iter().find(|(typed, _)| means(typed)) else {
            return keys.column(heading).map(Some);
        };
        let key = Heading::new(key);
        keys.column(&Heading { unit: key.unit.clone().or(heading.unit.clone()), ..key }).map(Some)
    }

    /// The rows of all sheets, joined by name, in the order in which they first come.
    pub(super) fn rows<'s>(
        &self,
        sheets: &'s [Sheet],
        keys: &Keys,
    ) -> Result<Vec<Row<'s>>, Vec<Fault>> {
        let (mut rows, mut faults) = (Vec::<Row>::new(), Vec::new());
        let mut known = BTreeMap::<Name, usize>::new();
        for sheet in sheets {
            let Some((names, columns)) = self.layout(sheet, keys, &mut faults) else { continue };
            let mut in_sheet = std::collections::BTreeSet::new();
            for row in 0..sheet.row_count() {
                if faults.len() >= MOST_FAULTS {
                    return Err(faults);
                }
                let (place, name) = (Place { sheet, row, column: None }, sheet.text(row, names));
                let name = Name::new(name);
                if let Some(fault) = bad_name(&name, in_sheet.insert(name.clone())) {
                    faults.push(place.of(fault));
                    continue;
                }
                let index = *known.entry(name.clone()).or_insert(rows.len());
                if index == rows.len() {
                    rows.push(Row { name, place, values: Vec::new() });
                }
                for (at, column) in columns.iter().filter(|it| !sheet.text(row, it.0).is_empty()) {
                    let place = Place { column: Some(*at), ..place };
                    let added = value(place, *at, column)
                        .and_then(|value| rows[index].add(column, value, place));
                    faults.extend(added.err());
                }
            }
        }
        if faults.is_empty() { Ok(rows) } else { Err(faults) }
    }

    /// The column of names, and the others that are read.
    fn layout(
        &self,
        sheet: &Sheet,
        keys: &Keys,
        faults: &mut Vec<Fault>,
    ) -> Option<(usize, Vec<(usize, Column)>)> {
        let (file, before) = (sheet.name(), faults.len());
        let is_used = |at: usize| (0..sheet.row_count()).any(|row| !sheet.text(row, at).is_empty());
        let used = sheet.headings().iter().enumerate();
        let used: Vec<_> = used.filter(|(at, it)| !it.name.is_empty() || is_used(*at)).collect();
        let is_names = |heading: &Heading| {
            let chosen = self.columns.iter().find(|it| Heading::new(&it.0).name == heading.name);
            let name = chosen.map_or(&heading.name, |it| &it.1);
            [name_heading(keys.kind), keys.kind.key].contains(&name.as_str())
        };
        // Else the first column holds the names, if it is no key, or is one called `name`.
        let first = used.iter().map(|it| (it, self.column(keys, it.1)));
        let first = first.into_iter().find(|(_, column)| !matches!(column, Ok(None)));
        let first = first.filter(|(it, column)| column.is_err() || it.1.name == "name");
        let Some(&(names, _)) = used.iter().find(|it| is_names(it.1)).or(first.map(|it| it.0))
        else {
            let fault = Fault::new(format!("`{file}` has no column of names"));
            faults.push(fault.fix(format!("add one called `{}`", name_heading(keys.kind))));
            return None;
        };

        let mut columns: Vec<(usize, Column)> = Vec::new();
        for (at, heading) in used {
            let in_file = |problem: String| Fault::new(format!("`{file}`: {problem}"));
            match self.column(keys, heading) {
                Ok(Some(column)) if columns.iter().any(|it| it.1.path == column.path) => {
                    let problem = format!("two columns give `{}`", column.path.join("."));
                    faults.push(in_file(problem).fix("remove one"));
                }
                Ok(Some(column)) if at != names || heading.name == "name" => {
                    columns.push((at, column))
                }
                _ if at == names => {}
                Ok(_) => {}
                Err(_) if heading.name.is_empty() => faults.push(
                    in_file(format!("column {} has values but no heading", at + 1))
                        .fix("give it one, or add --ignore \"\""),
                ),
                Err(fault) => faults.push(in_file(fault.problem).fix(keys.fix(heading))),
            }
        }
        (faults.len() == before).then_some((names, columns))
    }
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
    fn add(&mut self, column: &Column, value: Json, place: Place<'s>) -> Result<(), Fault> {
        let overlaps = |path: &[String]| path.iter().zip(&column.path).all(|(a, b)| a == b);
        match self.values.iter().find(|(path, ..)| overlaps(path)) {
            None => self.values.push((column.path.clone(), value, place)),
            Some((_, earlier, _)) if same(column, earlier, &value) => {}
            Some((_, earlier, at)) => {
                let (name, file) = (&self.name, at.sheet.name());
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
