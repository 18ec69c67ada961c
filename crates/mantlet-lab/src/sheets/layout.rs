//! Where a sheet has its header, and what each of its columns holds.

use std::path::PathBuf;

use mantlet_pack::Fault;
use mantlet_store::{Heading, Sheet, Wanted};

use super::{
    MOST_FAULTS,
    columns::{Column, Keys},
    name_heading,
};

/// More than a pack has room for.
const MOST_ROWS: usize = 100_000;

/// Every sheet of these files.
pub fn read(files: &[PathBuf], keys: &Keys) -> Result<Vec<Sheet>, Fault> {
    let names = name_heading(keys.kind);
    let is_known = |heading: &&Heading| {
        !heading.name.is_empty() && (heading.name == names || keys.column(heading).is_ok())
    };
    // Between rows with as many known headings, one that is a table beats a title.
    let is_table = |header: &[Heading]| header.iter().filter(|it| !it.name.is_empty()).count() > 1;
    let likeness = |header: &[Heading]| match header.iter().filter(is_known).count() {
        0 => 0,
        known => 2 * known + usize::from(is_table(header)),
    };
    let example: Vec<&str> = [names].into_iter().chain(keys.kind.table.keys().take(3)).collect();
    let wanted = Wanted { likeness: &likeness, example: &example, most_rows: MOST_ROWS };
    let tabs = files.iter().map(|path| Sheet::read_tabs(path, &wanted));
    Ok(tabs.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// The columns of one sheet that are read, by their places in it.
pub struct Layout {
    pub names: usize,
    pub columns: Vec<(usize, Column)>,
}

impl Layout {
    pub fn new(sheet: &Sheet, keys: &Keys) -> Result<Self, Vec<Fault>> {
        let file = sheet.name();
        let is_used = |at: usize| (0..sheet.row_count()).any(|row| !sheet.text(row, at).is_empty());
        let used = sheet.headings().iter().enumerate();
        let used: Vec<_> = used.filter(|(at, it)| !it.name.is_empty() || is_used(*at)).collect();
        let names = column_of_names(&used, keys).ok_or_else(|| {
            let fault = Fault::new(format!("`{file}` has no column of names"));
            vec![fault.fix(format!("add one called `{}`", name_heading(keys.kind)))]
        })?;

        let (mut columns, mut faults) = (Vec::<(usize, Column)>::new(), Vec::new());
        for (at, heading) in used {
            let in_file = |problem: String| Fault::new(format!("`{file}`: {problem}"));
            match keys.column(heading) {
                _ if faults.len() >= MOST_FAULTS => break,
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
        if faults.is_empty() { Ok(Self { names, columns }) } else { Err(faults) }
    }
}

fn column_of_names(used: &[(usize, &Heading)], keys: &Keys) -> Option<usize> {
    let usual = [name_heading(keys.kind), keys.kind.key];
    let called = used.iter().find(|(_, heading)| usual.contains(&keys.name_of(heading)));
    // Else the first column holds the names, if it is no key, or is one called `name`.
    let first = || {
        let mut read = used.iter().filter_map(|it| Some((it, keys.column(it.1).transpose()?)));
        read.next().filter(|(it, key)| key.is_err() || it.1.name == "name").map(|(it, _)| it)
    };
    called.or_else(first).map(|(at, _)| *at)
}
