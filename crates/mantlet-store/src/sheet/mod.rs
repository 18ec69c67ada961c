//! Tables as spreadsheets save them: CSV with any separator, or XLSX; a title above the header,
//! empty rows, and either decimal mark.

mod header;
mod marks;
mod workbook;
mod write;

use std::{borrow::Cow, path::Path};

use csv::{ReaderBuilder, StringRecord};
pub use header::Heading;
use header::{Likeness, MOST_COLUMNS, best_header, found, no_header};
use mantlet::quantity::{self, Dimension};
use mantlet_pack::Fault;
use workbook::{Tab, TabRow};
pub use write::{Cell, SheetFormat};

use crate::read_file;

const MOST_SHEET_MIB: u64 = 512;
const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The rows of a CSV or TSV file, or of one tab of a workbook, below its header.
pub struct Sheet {
    /// The file, as its user knows it.
    file: String,
    /// None in a workbook.
    separator: Option<u8>,
    header: Vec<Heading>,
    /// Every cell, row after row, in one allocation.
    cells: StringRecord,
    /// In a workbook, whether each is stored as a number.
    are_numbers: Vec<bool>,
    rows: Vec<Row>,
    decimal_mark: Option<char>,
}

/// The table that a reader looks for.
pub struct Wanted<'a> {
    /// Its header is the first row with the most of this.
    pub likeness: Likeness<'a>,
    /// A header to suggest, for a sheet without one.
    pub example: &'a [&'a str],
    /// A sheet with more rows is refused.
    pub most_rows: usize,
}

struct Row {
    line: u64,
    cells: std::ops::Range<usize>,
}

impl Sheet {
    /// Reads the sheet at `path`. Its header is the first row that has the most of the `expected`
    /// columns, in any case and with spaces or hyphens for underscores.
    pub fn read(path: &Path, expected: &[&str]) -> Result<Self, Fault> {
        let likeness = &|header: &[Heading]| found(header, expected);
        let mut tabs =
            Self::read_tabs(path, &Wanted { likeness, example: expected, most_rows: usize::MAX })?;
        if tabs.len() > 1 {
            let fault = Fault::new(format!("several tabs of `{}` hold rows", path.display()));
            return Err(fault.fix("save the one that is meant by itself"));
        }
        Ok(tabs.remove(0))
    }

    /// Reads a text file, or every tab of a workbook that holds a table; there is at least one.
    pub fn read_tabs(path: &Path, wanted: &Wanted<'_>) -> Result<Vec<Self>, Fault> {
        let (bytes, file) = (read_file(path, MOST_SHEET_MIB)?, path.display().to_string());
        if !path.extension().is_some_and(workbook::is_extension) {
            return Ok(vec![Self::parse(file, &encoding_rs::UTF_8.decode(&bytes).0, wanted)?]);
        }
        let tabs = workbook::tabs(&bytes).map_err(|error| {
            Fault::new(format!("`{file}` cannot be read: {error}")).fix("save it as XLSX or CSV")
        })?;
        let sheets = tabs.iter().filter_map(|tab| Self::of_tab(&file, tab, wanted).transpose());
        let sheets = sheets.collect::<Result<Vec<_>, _>>()?;
        if sheets.is_empty() { Err(no_header(&file, wanted.example)) } else { Ok(sheets) }
    }

    /// None for a page of notes, which has no header and one cell a row.
    fn of_tab(file: &str, (tab, rows): &Tab, wanted: &Wanted<'_>) -> Result<Option<Self>, Fault> {
        let (file, top) = (format!("{file}[{tab}]"), rows.iter().map(|row| &row.cells));
        let Some((_, header_row, header)) = best_header(top, wanted.likeness) else {
            let is_note =
                |cells: &StringRecord| cells.iter().filter(|it| !it.is_empty()).count() < 2;
            if rows.iter().all(|row| is_note(&row.cells)) {
                return Ok(None);
            }
            return Err(no_header(&file, wanted.example));
        };
        let mut sheet = Self::empty(file, None, header);
        for TabRow { line, cells, are_numbers } in &rows[header_row + 1..] {
            sheet.push(*line, cells, wanted)?;
            let pushed = sheet.cells.len() - sheet.are_numbers.len();
            sheet.are_numbers.extend(&are_numbers[..pushed]);
        }
        sheet.finish().map(Some)
    }

    fn parse(file: String, text: &str, wanted: &Wanted<'_>) -> Result<Self, Fault> {
        let &Wanted { likeness, example, .. } = wanted;
        let reader = |separator: u8| {
            let mut builder = ReaderBuilder::new();
            builder
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes())
        };
        let headers = SEPARATORS.into_iter().rev().filter_map(|separator| {
            Some((separator, best_header(reader(separator).into_records().flatten(), likeness)?))
        });
        let (separator, (_, header_row, header)) = headers
            .max_by_key(|(_, (score, ..))| *score)
            .ok_or_else(|| no_header(&file, example))?;

        let mut sheet = Self::empty(file, Some(separator), header);
        let (mut reader, mut record) = (reader(separator), StringRecord::new());
        for row in 0.. {
            if !reader
                .read_record(&mut record)
                .map_err(|error| Fault::new(format!("`{}`: {error}", sheet.file)))?
            {
                break;
            }
            if row > header_row {
                sheet.push(line_of(&record, text), &record, wanted)?;
            }
        }
        sheet.finish()
    }

    fn empty(file: String, separator: Option<u8>, header: Vec<Heading>) -> Self {
        let (cells, are_numbers, rows) = Default::default();
        Self { file, separator, header, cells, are_numbers, rows, decimal_mark: None }
    }

    fn push(&mut self, line: u64, record: &StringRecord, wanted: &Wanted<'_>) -> Result<(), Fault> {
        if record.iter().all(|cell| cell.trim().is_empty()) {
            return Ok(());
        }
        if self.rows.len() == wanted.most_rows {
            let fault = Fault::new(format!("`{}` has over {} rows", self.file, wanted.most_rows));
            return Err(fault.fix("split it into several files"));
        }
        let first = self.cells.len();
        self.cells.extend(record.iter().map(str::trim));
        self.rows.push(Row { line, cells: first..self.cells.len() });
        Ok(())
    }

    fn finish(mut self) -> Result<Self, Fault> {
        // A name such as `7.62mm` tells nothing of the numbers.
        let is_name = |cell: &str| cell.contains(char::is_alphabetic);
        let numbers = self
            .rows
            .iter()
            .flat_map(|row| row.cells.clone().skip(is_name(&self.cells[row.cells.start]).into()));
        let typed = numbers.filter(|&index| self.is_text(index));
        self.decimal_mark = marks::agreed(typed.map(|index| &self.cells[index]));
        self.check_widths().map(|()| self)
    }

    fn is_text(&self, index: usize) -> bool {
        self.are_numbers.get(index) != Some(&true)
    }

    /// How many rows there are below the header, not counting empty ones.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The file, and in a workbook the tab, as messages name it.
    pub fn name(&self) -> &str {
        &self.file
    }

    /// The header, from the left.
    pub fn headings(&self) -> &[Heading] {
        &self.header
    }

    /// The index of the one column called `name`, with or without a unit in brackets.
    pub fn column(&self, name: &str) -> Result<usize, Fault> {
        let names = self.header.iter().map(|cell| cell.name.as_str());
        let mut found = names.clone().enumerate().filter(|&(_, cell)| cell == name);
        match (found.next(), found.next()) {
            (Some((column, _)), None) => Ok(column),
            (Some(_), Some(_)) => {
                Err(Fault::new(format!("`{}` has two columns `{name}`", self.file))
                    .fix("remove one"))
            }
            (None, _) => {
                let fault = Fault::new(format!("`{}` has no column `{name}`", self.file));
                Err(fault.fix(format!("its header has: {}", names.collect::<Vec<_>>().join(", "))))
            }
        }
    }

    /// A cell in the engine's unit. A bare number is in its header's unit, or else in `plain_unit`,
    /// which must be the engine's.
    pub fn quantity(
        &self,
        row: usize,
        column: usize,
        dimension: Dimension,
        plain_unit: &str,
    ) -> Result<f64, Fault> {
        let Heading { name, unit, .. } = &self.header[column];
        let (header_unit, cell) = (unit.as_deref(), self.number(row, column)?);
        if let (None, Ok(value)) = (header_unit, cell.parse::<f64>())
            && value.abs() <= quantity::LARGEST
        {
            return Ok(value);
        }
        if cell.is_empty() {
            return Err(self
                .fault(row, format!("`{name}` is empty"))
                .fix("fill it in, or remove the row"));
        }
        let is_bare = cell.ends_with(|c: char| c.is_ascii_digit());
        let unit = if is_bare { header_unit.unwrap_or(plain_unit) } else { "" };
        quantity::parse(&format!("{cell} {unit}"), dimension).map_err(|error| {
            let Fault { problem, fix, .. } = error.into();
            Fault { fix, ..self.fault(row, format!("in `{name}`, {problem}")) }
        })
    }

    /// A fault that names the file and the line of `row`.
    pub fn fault(&self, row: usize, problem: impl std::fmt::Display) -> Fault {
        let noun = if self.separator.is_some() { "line" } else { "row" };
        Fault::new(format!("`{}`, {} {}: {problem}", self.file, noun, self.rows[row].line))
    }

    /// A cell as text; empty if the row ends before it.
    pub fn text(&self, row: usize, column: usize) -> &str {
        let cell = self.rows[row].cells.clone().nth(column).map_or("", |index| &self.cells[index]);
        if self.separator.is_some() { write::unguarded(cell) } else { cell }
    }

    /// A cell that holds a number, with a `1,500` or `1.500` settled by the sheet's other numbers.
    pub fn number(&self, row: usize, column: usize) -> Result<Cow<'_, str>, Fault> {
        let cell = self.text(row, column);
        if !marks::is_ambiguous(cell) || !self.is_text(self.rows[row].cells.start + column) {
            return Ok(cell.into());
        }
        Ok(match self.decimal_mark {
            Some(',') => cell.replace('.', "").replace(',', ".").into(),
            Some(_) => cell.replace(',', "").into(),
            // Only between commas is a point sure not to mark thousands.
            None if self.separator != Some(b',') && cell.contains('.') => {
                let name = &self.header[column].name;
                let problem =
                    format!("in `{name}`, the point in `{cell}` could mark thousands or decimals");
                let whole = cell.replace('.', "");
                return Err(self
                    .fault(row, problem)
                    .fix(format!("write {whole}, or give {cell} one more decimal")));
            }
            None => cell.into(),
        })
    }

    /// A row wider than the header has a separator inside a value, and its cells are shifted.
    fn check_widths(&self) -> Result<(), Fault> {
        let width = self.header.len();
        if width > MOST_COLUMNS {
            let fault = Fault::new(format!("`{}` has over {MOST_COLUMNS} columns", self.file));
            return Err(fault.fix("give each thing a row, not a column"));
        }
        let is_wide =
            |row: &Row| row.cells.clone().skip(width).any(|index| !self.cells[index].is_empty());
        self.rows.iter().position(is_wide).map_or(Ok(()), |row| {
            let fault = self.fault(row, format!("it has more values than the header's {width}"));
            Err(fault
                .fix("write decimals with a point, or put a value that holds a comma in quotes"))
        })
    }
}

/// The line on which a record's first cell stands. The reader counts from before any empty lines.
fn line_of(record: &StringRecord, text: &str) -> u64 {
    record.position().map_or(1, |position| {
        let skipped = text.as_bytes()[position.byte() as usize..]
            .iter()
            .take_while(|byte| b"\r\n".contains(byte));
        position.line() + skipped.filter(|&&byte| byte == b'\n').count() as u64
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(text: &str) -> Result<Vec<[f64; 2]>, String> {
        let read = || -> Result<_, Fault> {
            let expected = ["from_x", "at_x"];
            let likeness = &|it: &[Heading]| found(it, &expected);
            let wanted = Wanted { likeness, example: &expected, most_rows: 2 };
            let sheet = Sheet::parse("s.csv".into(), text, &wanted)?;
            let [from, at] = [sheet.column("from_x")?, sheet.column("at_x")?];
            let meters = |row, column| sheet.quantity(row, column, Dimension::Length, "m");
            (0..sheet.row_count()).map(|row| Ok([meters(row, from)?, meters(row, at)?])).collect()
        };
        read().map_err(|fault| fault.to_string())
    }

    #[test]
    fn a_sheet_reads_the_same_however_it_was_saved() {
        for text in [
            "from_x,at_x\n1500,-0.5\n1.125,2",
            "My shots\r\n\r\nAt X;note;From-X\r\n-0,5;a, b;1.500\r\n;;\r\n2;;1,125\r\n",
            "sep=\t\nFROM_X\tAT_X\n1,500\t−0.5\n 1.125 \t2\t\n\n",
            "from_x (km),at_x\n1.5,-50 cm\n0.001125,2m",
        ] {
            assert_eq!(lengths(text), Ok(vec![[1500.0, -0.5], [1.125, 2.0]]), "{text}");
        }
    }

    #[test]
    fn a_tab_of_notes_is_passed_over_but_a_table_without_a_header_is_not() {
        let likeness = &|it: &[Heading]| found(it, &["name"]);
        let read = |cells: &[&str]| {
            let are_numbers = vec![false; cells.len()];
            let tab = ("Tab".into(), vec![TabRow { line: 1, cells: cells.into(), are_numbers }]);
            Sheet::of_tab("s.xlsx", &tab, &Wanted { likeness, example: &[], most_rows: 1 })
        };
        assert!(matches!(read(&["", "Read me first"]), Ok(None)));
        assert!(read(&["m72", "7 kg"]).is_err_and(|it| it.problem.contains("no header row")));
    }

    #[test]
    fn what_cannot_be_read_one_way_is_named_with_its_line() {
        for (text, cause) in [
            ("from_x;at_x\n\n1,500;2", "line 3: in `from_x`, the comma"),
            ("from_x,at_x\r\n1,2\r\n1,5,2", "line 3: it has more values"),
            ("from_x,at_x\n1", "line 2: `at_x` is empty"),
            ("from_x,at_x\n1,NaN", "line 2: in `at_x`"),
            ("from_x,to_x\n1,2", "no column `at_x`"),
            ("from_x,at_x,AT X\n1,2,3", "two columns `at_x`"),
            ("from_x\tat_x\n600.000\t2", "line 2: in `from_x`, the point"),
            ("from_x;at_x\n1.500;2", "line 2: in `from_x`, the point"),
            ("1,2", "no header row"),
            ("from_x,at_x\n1,2\n1,2\n1,2", "over 2 rows"),
        ] {
            let error = lengths(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
