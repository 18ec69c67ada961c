//! A pack from spreadsheets.

use std::{fmt, path::PathBuf};

use mantlet::Name;
use mantlet_pack::{
    Diagnostic, FORMAT, Fault, Folder, Pack,
    key::{KindOf, put, spelled, toml_path, toml_value},
};
use mantlet_store::{Existing, Heading, Sheet, model_assets, write_atomically};
use serde::Serialize;
use serde_json::Value as Json;

use super::{
    columns::Keys,
    name_heading,
    rows::{Place, Row},
};
use crate::{Error, text};

/// Plain built-in definitions, each the stand-in of its kind. For any other kind it is the first.
const STAND_INS: [&str; 4] = ["medium", "goldfish", "75mm", "m72"];

/// What people call a row below a table that is no part of it.
const SUMMARIES: [&str; 7] = ["total", "totals", "grand-total", "sum", "average", "mean", "median"];

/// What the pack is called while it is tried.
const DRAFT: &str = "(sheets)";

/// Asks for sheets to be joined by name and written as a pack.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// CSV, TSV or XLSX files. Every tab of a workbook is a sheet.
    pub sheets: Vec<PathBuf>,
    /// Such as `airship`.
    pub kind: String,
    /// The pack file to write.
    pub file: PathBuf,
    /// What a row with a new name starts from, unless it has its own `extends`.
    pub extends: Option<String>,
    /// Headings, each with the key that it stands for.
    pub columns: Vec<(String, String)>,
    /// The headings of columns to leave out.
    pub ignore: Vec<String>,
    /// Whether a file that is already there may be replaced.
    pub force: bool,
}

/// The answer to [`Import`].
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

/// The text of a pack, and for each line the row and the place that it came from.
#[derive(Default)]
struct Draft<'s> {
    text: String,
    lines: Vec<Option<(usize, Place<'s>)>>,
}

impl Import {
    /// Writes the pack, if all of it is sound.
    pub fn answer(&self, pack: &Pack) -> Result<Imported, Error> {
        if !self.file.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            let fault = Fault::new(format!("`{}` does not name a pack", self.file.display()));
            return Err(fault.fix("end the name with .toml").into());
        }
        let keys = Keys::new(pack, KindOf::called(&self.kind)?)?;
        let (kind, sheets) = (keys.kind, self.read(&keys)?);
        let rows = self.rows(&sheets, &keys).map_err(all_of)?;
        self.extends.iter().try_for_each(|name| pack.resolved(kind.key, name).map(drop))?;
        check_rows(pack, kind, &rows)?;

        let mut bases: Vec<_> = rows.iter().map(|row| self.base(pack, kind, row)).collect();
        // A row that is not whole by itself gets the rest from the stand-in.
        let (text, loaded) = loop {
            let draft = Draft::new(pack, kind, &rows, &bases);
            let errors = match self.load(pack, kind, &rows, &draft.text) {
                Ok(loaded) => break (draft.text, loaded),
                Err(error) => error.errors,
            };
            let origin = |error: &Diagnostic| {
                let at = error.location.as_ref().filter(|at| at.file == DRAFT)?;
                *draft.lines.get(at.line - 1)?
            };
            let failed = errors.iter().filter_map(origin).map(|(row, _)| row);
            let lacking: Vec<usize> = failed.filter(|&row| bases[row].is_none()).collect();
            let stand_in = stand_in(pack, kind)?;
            if lacking.is_empty() || stand_in.is_none() {
                let placed = |error: Diagnostic| match origin(&error) {
                    Some((_, place)) => {
                        let fault = place.of(Fault { fix: error.fix, ..Fault::new(error.message) });
                        Diagnostic { message: fault.problem, fix: fault.fix, location: None }
                    }
                    None => error,
                };
                return Err(Error { errors: errors.into_iter().map(placed).collect() });
            }
            // With this many, the rest are alike, and each round would find only a few more.
            let all = lacking.len() >= 100;
            for (row, base) in bases.iter_mut().enumerate() {
                if base.is_none() && (all || lacking.contains(&row)) {
                    base.clone_from(&stand_in);
                }
            }
        };
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        write_atomically(&self.file, text.as_bytes(), existing)?;
        let definitions = filled(&loaded, kind, &rows, bases)?;
        Ok(Imported { file: self.file.clone(), kind: kind.key, rows: rows.len(), definitions })
    }

    fn read(&self, keys: &Keys) -> Result<Vec<Sheet>, Fault> {
        let names = name_heading(keys.kind);
        let is_known = |heading: &&Heading| {
            !heading.name.is_empty()
                && (heading.name == names || self.column(keys, heading).is_ok())
        };
        // Between rows with as many known headings, one that is a table beats a title.
        let likeness = |header: &[Heading]| match header.iter().filter(is_known).count() {
            0 => 0,
            known => {
                2 * known + usize::from(header.iter().filter(|it| !it.name.is_empty()).count() > 1)
            }
        };
        let example: Vec<&str> =
            [names].into_iter().chain(keys.kind.table.keys().take(3)).collect();
        let tabs = self.sheets.iter().map(|path| Sheet::read_tabs(path, &likeness, &example));
        Ok(tabs.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    /// What a row starts from, if that is known without trying it.
    fn base(&self, pack: &Pack, kind: KindOf, row: &Row) -> Option<Name> {
        let own = row.values.iter().find(|(path, ..)| path[0] == "extends");
        let own = own.and_then(|(_, value, _)| value.as_str()).map(Name::new);
        let namesake = pack.resolved(kind.key, &row.name).is_ok().then(|| row.name.clone());
        own.or(namesake).or(self.extends.as_deref().map(Name::new)).filter(|_| kind.named)
    }

    /// The draft on top of the packs, with every definition in it built.
    fn load(&self, pack: &Pack, kind: KindOf, rows: &[Row], text: &str) -> Result<Pack, Error> {
        let (_, assets) = model_assets(&self.file)?;
        let loaded = pack.with(Folder { assets, ..Folder::from_text(DRAFT, text) })?;
        let errors = rows.iter().filter_map(|row| loaded.check_one(kind.key, &row.name).err());
        let errors: Vec<Diagnostic> = errors.take(200).flat_map(|it| it.errors).collect();
        if errors.is_empty() { Ok(loaded) } else { Err(Error { errors }) }
    }
}

fn all_of(faults: Vec<Fault>) -> Error {
    Error { errors: faults.into_iter().flat_map(|fault| Error::from(fault).errors).collect() }
}

/// Refuses what is no table of definitions: no rows, or a note or a sum below them.
fn check_rows(pack: &Pack, kind: KindOf, rows: &[Row]) -> Result<(), Fault> {
    if rows.is_empty() {
        return Err(Fault::new("there is no row below the header"));
    }
    let is_new = |row: &Row| pack.resolved(kind.key, &row.name).is_err();
    let takes_values =
        kind.table.keys().any(|key| !["description", "extends", "without"].contains(&key));
    for row in rows.iter().filter(|row| is_new(row)) {
        if !kind.named {
            let fault = Fault::new(format!("a pack has only one `{}`", kind.key));
            return Err(row.place.of(fault.fix(format!("call its row `{}`", kind.key))));
        }
        if SUMMARIES.contains(&row.name.trim_end_matches(':'))
            && row.values.iter().all(|it| it.0[0] != "description")
        {
            let fault = Fault::new(format!("the row `{}` seems to sum up the others", row.name));
            return Err(row
                .place
                .of(fault.fix("remove it or, if it is a definition, give it a description")));
        }
        if row.values.is_empty() && takes_values {
            let fault = Fault::new(format!("`{}` has a name and no values", row.name));
            return Err(row.place.of(fault.fix("fill the row in, or remove it")));
        }
    }
    Ok(())
}

fn stand_in(pack: &Pack, kind: KindOf) -> Result<Option<Name>, Error> {
    let all = Pack::built_in().list(Some(kind.key))?;
    let chosen = all.iter().find(|it| STAND_INS.contains(&it.name.as_str())).or(all.first());
    let is_there = |name: &Name| kind.named && pack.resolved(kind.key, name).is_ok();
    Ok(chosen.map(|it| it.name.clone()).filter(is_there))
}

impl<'s> Draft<'s> {
    fn new(pack: &Pack, kind: KindOf, rows: &[Row<'s>], bases: &[Option<Name>]) -> Self {
        let (mut draft, defaults) = (Self::default(), pack.defaults(kind.key));
        draft.line(format!("format = {FORMAT}"), None);
        let descriptions = pack.list(Some(kind.key)).unwrap_or_default();
        let descriptions: std::collections::BTreeMap<_, _> =
            descriptions.into_iter().filter_map(|it| Some((it.name, it.description?))).collect();
        for (index, (row, base)) in rows.iter().zip(bases).enumerate() {
            let header = [kind.key, &row.name];
            let origin = Some((index, row.place));
            draft.line(String::new(), None);
            draft.line(format!("[{}]", toml_path(&header[..1 + usize::from(kind.named)])), origin);
            if let Some(base) = base {
                draft.line(format!("extends = {}", toml_value(&base.as_str().into())), origin);
            }
            // A description is not inherited, and a sheet of numbers should not erase it.
            if let Some(text) = descriptions.get(&row.name)
                && row.values.iter().all(|(path, ..)| path[0] != "description")
            {
                draft.line(format!("description = {}", toml_value(&text.as_str().into())), origin);
            }
            for (path, value, place) in row.values.iter().filter(|it| it.0[0] != "extends") {
                let mut value = value.clone();
                if let (Json::Array(keys), "without") = (&mut value, &*path[0]) {
                    // What the base has already dropped cannot be dropped again.
                    let base = base.as_ref().and_then(|base| pack.resolved(kind.key, base).ok());
                    let is_gone = |key: &str| {
                        has(&defaults, key) && base.as_ref().is_some_and(|base| !has(base, key))
                    };
                    keys.retain(|key| !key.as_str().is_some_and(is_gone));
                }
                let line = format!("{} = {}", toml_path(path), toml_value(&value));
                draft.line(line, Some((index, *place)));
            }
        }
        draft
    }

    fn line(&mut self, text: String, origin: Option<(usize, Place<'s>)>) {
        self.text += &(text + "\n");
        self.lines.push(origin);
    }
}

fn has(table: &Json, dotted: &str) -> bool {
    dotted.split('.').try_fold(table, |table, step| table.get(spelled(table, step)?)).is_some()
}

fn filled(
    loaded: &Pack,
    kind: KindOf,
    rows: &[Row],
    bases: Vec<Option<Name>>,
) -> Result<Vec<Filled>, Error> {
    let columns = rows.iter().flat_map(|row| &row.values).map(|(path, ..)| path.join("."));
    let columns: std::collections::BTreeSet<String> = columns.collect();
    let of_row = |(row, extends): (&Row, Option<Name>)| {
        let mut given = Json::Null;
        row.values.iter().for_each(|(path, value, _)| put(&mut given, path, value.clone()));
        let all = loaded.resolved(kind.key, &row.name)?;
        let gaps = columns.iter().filter(|key| !has(&given, key) && has(&all, key));
        Ok(Filled {
            name: row.name.clone(),
            extends,
            gaps: gaps.cloned().collect(),
            filled: not_given(&all, &given),
        })
    };
    rows.iter().zip(bases).map(of_row).collect()
}

fn not_given(all: &Json, given: &Json) -> Vec<String> {
    let of_key = |(key, inner): (&String, &Json)| match spelled(given, key) {
        Some(own) => not_given(inner, &given[own]).iter().map(|it| format!("{key}.{it}")).collect(),
        None => vec![key.clone()],
    };
    all.as_object().into_iter().flatten().flat_map(of_key).collect()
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
        let mut sources = std::collections::BTreeMap::<String, usize>::new();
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
