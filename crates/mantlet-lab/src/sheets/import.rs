//! A pack from spreadsheets.

use std::{collections::BTreeMap, path::PathBuf};

use mantlet::Name;
use mantlet_pack::{Diagnostic, Fault, Folder, Pack, Summary, key::KindOf};
use mantlet_store::{Existing, is_in_packs, load_pack_with, model_assets, write_atomically};
use rayon::prelude::*;
use serde_json::Value as Json;

use super::{
    columns::Keys,
    draft::Draft,
    imported::{Imported, filled},
    layout,
    rows::{self, Row},
};
use crate::Error;

/// Plain built-in definitions, each the stand-in of its kind. For any other kind it is the first.
const STAND_INS: [&str; 4] = ["medium", "goldfish", "75mm", "m72"];

/// What people call a row below a table that is no part of it.
const SUMMARIES: [&str; 7] = ["total", "totals", "grand-total", "sum", "average", "mean", "median"];

/// The most rows whose errors are told, as a pack tells no more either.
const MOST_FAILED_ROWS: usize = 200;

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
    /// Where the packs were loaded from. They must still load if the file is among them.
    pub pack_paths: Vec<PathBuf>,
}

impl Import {
    /// Writes the pack, if all of it is sound.
    pub fn answer(&self, pack: &Pack) -> Result<Imported, Error> {
        if !self.file.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            let fault = Fault::new(format!("`{}` does not name a pack", self.file.display()));
            return Err(fault.fix("end the name with .toml").into());
        }
        let kind = KindOf::called(&self.kind)?;
        let keys = Keys::new(pack, kind, &self.columns, &self.ignore)?;
        let sheets = layout::read(&self.sheets, &keys)?;
        let rows = rows::join(&sheets, &keys).map_err(all_of)?;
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
            let all = lacking.len() >= MOST_FAILED_ROWS / 2;
            for (row, base) in bases.iter_mut().enumerate() {
                if base.is_none() && (all || lacking.contains(&row)) {
                    base.clone_from(&stand_in);
                }
            }
        };
        let text = match is_in_packs(&self.pack_paths, &self.file) {
            true => self.in_place(pack, &loaded, kind, &rows, &mut bases)?,
            false => text,
        };
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        write_atomically(&self.file, text.as_bytes(), existing)?;
        let definitions = filled(&loaded, kind, &rows, bases);
        Ok(Imported { file: self.file.clone(), kind: kind.key, rows: rows.len(), definitions })
    }

    /// The text for a file that is one of the packs' own. A row cannot extend the definition that it
    /// overwrites, so it takes over that one's parent, and must come out as it does `on_top`.
    fn in_place(
        &self,
        pack: &Pack,
        on_top: &Pack,
        kind: KindOf,
        rows: &[Row],
        bases: &mut [Option<Name>],
    ) -> Result<String, Error> {
        let listed = pack.list(Some(kind.key))?;
        let is_here = |it: &Summary| !it.built_in && is_in_packs(&[(&it.file).into()], &self.file);
        let overwritten = listed.chunk_by(|a, b| a.file == b.file).filter(|run| is_here(&run[0]));
        let parents: BTreeMap<_, _> =
            overwritten.flatten().map(|it| (&it.name, &it.extends)).collect();
        for (row, base) in rows.iter().zip(&mut *bases) {
            if let Some(parent) = parents.get(&row.name)
                && base.as_ref() == Some(&row.name)
            {
                base.clone_from(parent);
            }
        }
        let text = Draft::new(pack, kind, rows, bases).text;
        let after = load_pack_with(&self.pack_paths, &self.file, &text)?;
        for Row { name, .. } in rows {
            if after.resolved(kind.key, name)? != on_top.resolved(kind.key, name)? {
                let file = self.file.display();
                let fault =
                    Fault::new(format!("`{file}` gives `{name}` values that the sheets lack"));
                let fix = "to keep them, write a new pack and load it after this one; \
                           to drop them, take them out of the file";
                return Err(fault.fix(fix).into());
            }
        }
        Ok(text)
    }

    /// What a row starts from, if that is known without trying it.
    fn base(&self, pack: &Pack, kind: KindOf, row: &Row) -> Option<Name> {
        let own = row.get("extends").and_then(Json::as_str).map(Name::new);
        let namesake = pack.written(kind, &row.name).map(|_| row.name.clone());
        own.or(namesake).or(self.extends.as_deref().map(Name::new)).filter(|_| kind.named)
    }

    /// The draft on top of the packs, with every definition in it built.
    fn load(&self, pack: &Pack, kind: KindOf, rows: &[Row], text: &str) -> Result<Pack, Error> {
        let (_, assets) = model_assets(&self.file)?;
        let loaded = pack.with(Folder { assets, ..Folder::from_text(DRAFT, text) })?;
        let failed = rows.par_iter().filter_map(|row| loaded.check_one(kind.key, &row.name).err());
        let failed = failed.collect::<Vec<_>>().into_iter().take(MOST_FAILED_ROWS);
        let mut errors: Vec<Diagnostic> = failed.flat_map(|it| it.errors).collect();
        errors.dedup();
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
    let is_new = |row: &Row| pack.written(kind, &row.name).is_none();
    let takes_values =
        kind.table.keys().any(|key| !["description", "extends", "without"].contains(&key));
    for row in rows.iter().filter(|row| is_new(row)) {
        if !kind.named {
            let fault = Fault::new(format!("a pack has only one `{}`", kind.key));
            return Err(row.place.of(fault.fix(format!("call its row `{}`", kind.key))));
        }
        if SUMMARIES.contains(&row.name.trim_end_matches(':')) && row.get("description").is_none() {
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
    let is_there = |name: &Name| kind.named && pack.written(kind, name).is_some();
    Ok(chosen.map(|it| it.name.clone()).filter(is_there))
}
