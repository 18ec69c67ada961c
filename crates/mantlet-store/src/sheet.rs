//! Tables as spreadsheets save them: any separator, a title above the header, empty rows, and
//! either decimal mark.

use std::{borrow::Cow, path::Path};

use csv::{ReaderBuilder, StringRecord};
use mantlet::quantity::{self, Dimension};
use mantlet_pack::Fault;

use crate::read_file;

const MOST_SHEET_MIB: u64 = 512;
const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header must be among this many rows from the top.
const MOST_TITLE_ROWS: usize = 50;

/// The rows of a CSV or TSV file below its header.
pub struct Sheet {
    /// The file, as its user knows it.
    file: String,
    header: Vec<String>,
    /// Every cell, row after row, in one allocation.
    cells: StringRecord,
    rows: Vec<Row>,
    /// The decimal mark, if the numbers that can be read only one way all agree on one.
    decimal_mark: Option<char>,
}

struct Row {
    line: u64,
    cells: std::ops::Range<usize>,
}

impl Sheet {
    /// Reads the sheet at `path`. Its header is the first row that has the most of the `expected`
    /// columns, in any case and with spaces or hyphens for underscores.
    pub fn read(path: &Path, expected: &[&str]) -> Result<Self, Fault> {
        let bytes = read_file(path, MOST_SHEET_MIB)?;
        Self::parse(path.display().to_string(), &encoding_rs::UTF_8.decode(&bytes).0, expected)
    }

    fn parse(file: String, text: &str, expected: &[&str]) -> Result<Self, Fault> {
        let reader = |separator: u8| {
            let mut builder = ReaderBuilder::new();
            builder
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes())
        };
        let headers = SEPARATORS.into_iter().flat_map(|separator| {
            let rows = reader(separator).into_records().take(MOST_TITLE_ROWS).flatten().enumerate();
            rows.map(move |(row, cells)| {
                (separator, row, cells.iter().map(heading).collect::<Vec<_>>())
            })
        });
        let missing = |header: &[String]| {
            expected
                .iter()
                .filter(|name| !header.iter().any(|cell| split_unit(cell).0 == **name))
                .count()
        };
        let best = headers.min_by_key(|(.., header)| missing(header));
        let Some((separator, header_row, header)) =
            best.filter(|it| missing(&it.2) < expected.len())
        else {
            let fault = Fault::new(format!("`{file}` has no header row"));
            return Err(fault.fix(format!("start it with the line `{}`", expected.join(","))));
        };

        let (mut reader, mut record) = (reader(separator), StringRecord::new());
        let (mut cells, mut rows) = (StringRecord::new(), Vec::new());
        for row in 0.. {
            if !reader
                .read_record(&mut record)
                .map_err(|error| Fault::new(format!("`{file}`: {error}")))?
            {
                break;
            }
            if row > header_row && record.iter().any(|cell| !cell.trim().is_empty()) {
                let first = cells.len();
                cells.extend(record.iter().map(str::trim));
                rows.push(Row { line: line_of(&record, text), cells: first..cells.len() });
            }
        }
        let mut marks = cells.iter().filter_map(telling_mark);
        let decimal_mark = marks.next().filter(|&first| marks.all(|mark| mark == first));

        let sheet = Self { file, header, cells, rows, decimal_mark };
        sheet.check_widths()?;
        Ok(sheet)
    }

    /// How many rows there are below the header, not counting empty ones.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The index of the one column called `name`, with or without a unit in brackets.
    pub fn column(&self, name: &str) -> Result<usize, Fault> {
        let names = self.header.iter().map(|cell| split_unit(cell).0);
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
        let (name, header_unit) = split_unit(&self.header[column]);
        let cell = self.with_plain_marks(self.cell(row, column));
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
            self.fault(row, format!("in `{name}`, {}", error.problem)).fix(error.fix)
        })
    }

    /// A fault that names the file and the line of `row`.
    pub fn fault(&self, row: usize, problem: impl std::fmt::Display) -> Fault {
        Fault::new(format!("`{}`, line {}: {problem}", self.file, self.rows[row].line))
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].cells.clone().nth(column).map_or("", |index| &self.cells[index])
    }

    /// Settles a number such as `1,500` or `1.500` by the sheet's other numbers.
    fn with_plain_marks<'c>(&self, cell: &'c str) -> Cow<'c, str> {
        match self.decimal_mark {
            Some(',') if is_ambiguous(cell) => cell.replace('.', "").replace(',', ".").into(),
            Some(_) if cell.contains(',') && is_ambiguous(cell) => cell.replace(',', "").into(),
            _ => cell.into(),
        }
    }

    /// A row wider than the header has a separator inside a value, and its cells are shifted.
    fn check_widths(&self) -> Result<(), Fault> {
        let width = self.header.len();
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

/// A header cell with its name in the one spelling, and its unit as typed.
fn heading(cell: &str) -> String {
    let (name, unit) = cell.split_at(cell.find(['(', '[']).unwrap_or(cell.len()));
    let words = name
        .split(|c: char| c.is_whitespace() || "-_,#".contains(c))
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase() + unit.trim()
}

/// `mass(t)` as `mass` and `t`.
fn split_unit(heading: &str) -> (&str, Option<&str>) {
    heading
        .split_once(['(', '['])
        .map_or((heading, None), |(name, unit)| (name, Some(unit.trim_end_matches([')', ']']))))
}

/// The digits and marks that a cell starts with.
fn digits_of(cell: &str) -> &str {
    let unsigned = cell.trim_start_matches(['+', '-', '−']);
    &unsigned[..unsigned
        .find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')
        .unwrap_or(unsigned.len())]
}

/// Whether the one mark in a number could stand before decimals or before thousands.
fn is_ambiguous(cell: &str) -> bool {
    digits_of(cell).split_once(['.', ',']).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && !rest.contains(['.', ','])
    })
}

/// The decimal mark, if this cell is a number that can be read only one way and has one.
fn telling_mark(cell: &str) -> Option<char> {
    let digits = digits_of(cell);
    let (before, after) = digits.rsplit_once(['.', ','])?;
    let mark = char::from(digits.as_bytes()[before.len()]);
    (!after.is_empty() && !before.contains(mark) && !is_ambiguous(cell)).then_some(mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(text: &str) -> Result<Vec<[f64; 2]>, String> {
        let read = || -> Result<_, Fault> {
            let sheet = Sheet::parse("s.csv".into(), text, &["from_x", "at_x"])?;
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
    fn what_cannot_be_read_one_way_is_named_with_its_line() {
        for (text, cause) in [
            ("from_x;at_x\n\n1,500;2", "line 3: in `from_x`, the comma"),
            ("from_x,at_x\r\n1,2\r\n1,5,2", "line 3: it has more values"),
            ("from_x,at_x\n1", "line 2: `at_x` is empty"),
            ("from_x,at_x\n1,NaN", "line 2: in `at_x`"),
            ("from_x,to_x\n1,2", "no column `at_x`"),
            ("from_x,at_x,AT X\n1,2,3", "two columns `at_x`"),
            ("1,2", "no header row"),
        ] {
            let error = lengths(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
