//! Tables as files that a spreadsheet opens, with users' text kept as text.

use std::{borrow::Cow, error::Error, path::Path};

use mantlet_pack::Fault;
use rust_xlsxwriter::{Format, Workbook};

use super::marks::unambiguous;

/// A spreadsheet takes a CSV cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// One cell to write.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Never a formula, whatever it starts with. It may be empty.
    Text(String),
    /// Written with every digit.
    Number(f64),
}

impl Cell {
    /// A number with its unit, as a pack writes it.
    pub fn quantity(text: &str) -> Self {
        Self::Text(unambiguous(text.into()))
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// A kind of spreadsheet file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetFormat {
    /// UTF-8, with commas.
    Csv,
    /// UTF-8, with tabs.
    Tsv,
    /// A workbook of one tab.
    Xlsx,
}

impl SheetFormat {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Result<Self, Fault> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("tsv") => Ok(Self::Tsv),
            Some("xlsx") => Ok(Self::Xlsx),
            _ => Err(Fault::new(format!("`{}` does not name a kind of sheet", path.display()))
                .fix("end the name with .csv, .tsv or .xlsx")),
        }
    }

    /// The bytes of a file with these rows, the first of which is the header.
    pub fn write(self, rows: &[Vec<Cell>]) -> Result<Vec<u8>, Fault> {
        match self {
            Self::Csv => text(rows, b','),
            Self::Tsv => text(rows, b'\t'),
            Self::Xlsx => workbook(rows),
        }
        .map_err(|error| Fault::new(format!("cannot write the sheet: {error}")))
    }
}

fn text(rows: &[Vec<Cell>], separator: u8) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| match cell {
            Cell::Text(text) => guarded(text).into_owned(),
            Cell::Number(number) => unambiguous(number.to_string()),
        }))?;
    }
    let bytes = writer.into_inner()?;
    // Without a byte order mark, Excel garbles `°`.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

fn workbook(rows: &[Vec<Cell>]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut workbook, bold) = (Workbook::new(), Format::new().set_bold());
    let tab = workbook.add_worksheet();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..=u16::MAX).zip(cells) {
            match cell {
                Cell::Text(text) => tab.write_string(row, column, text)?,
                Cell::Number(number) => tab.write_number(row, column, *number)?,
            };
        }
    }
    tab.set_row_format(0, &bold)?.set_freeze_panes(1, 1)?.set_autofit_max_width(300).autofit();
    Ok(workbook.save_to_buffer()?)
}

fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

/// With the apostrophe that makes a spreadsheet show a cell as text, if it needs one.
fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_a_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Without that apostrophe.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| looks_like_a_formula(text)).unwrap_or(cell)
}
