//! The cells of an XLSX file, as text.

use std::{error::Error, ffi::OsStr, io::Cursor};

use calamine::{Data, Reader, Xlsx};
use csv::StringRecord;

/// A small file can unpack to a great many cells. Empty ones left of a value count.
const MOST_CELLS: usize = 20_000_000;

/// A tab's name, and each row that is not empty with its number.
type Tab = (String, Vec<(u64, StringRecord)>);

/// Whether a file with this extension is a workbook, be it one that can be read or not.
pub fn is_extension(extension: &OsStr) -> bool {
    ["xlsx", "xlsm", "xls", "ods"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// The tabs that are not empty. A formula gives the result that was saved with it.
pub fn tabs(bytes: &[u8]) -> Result<Vec<Tab>, Box<dyn Error>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let (mut tabs, mut count) = (Vec::new(), 0);
    for name in workbook.sheet_names() {
        let mut reader = workbook.worksheet_cells_reader(&name)?;
        let mut rows: Vec<(u64, StringRecord)> = Vec::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let format = reader.styles().get(style).and_then(|it| it.number_format.as_ref());
            let is_percent = format.is_some_and(|it| scales_to_percent(&it.format_code));
            let text = match Data::from(cell.get_value().clone()) {
                Data::Empty => continue,
                // Fifteen digits are what a spreadsheet shows, and leave out the product's rounding.
                Data::Float(share) if is_percent => {
                    format!("{}%", format!("{:.14e}", 100.0 * share).parse::<f64>()?)
                }
                Data::DateTime(_) | Data::DateTimeIso(_) => "(a date or a time)".into(),
                other => other.to_string(),
            };
            let (row, column) = cell.get_position();
            let line = u64::from(row) + 1;
            if rows.last().is_none_or(|last| last.0 != line) {
                rows.push((line, StringRecord::new()));
            }
            let last = rows.len() - 1;
            let record = &mut rows[last].1;
            let gap = (column as usize).saturating_sub(record.len());
            count += gap + 1 + text.len() / 32;
            if count > MOST_CELLS {
                return Err(format!("it has over {MOST_CELLS} cells").into());
            }
            record.extend(std::iter::repeat_n("", gap).chain([&*text]));
        }
        if !rows.is_empty() {
            tabs.push((name, rows));
        }
    }
    Ok(tabs)
}

/// Whether a number format shows 0.4 as 40%. A sign in quotes or after a backslash is only a label.
fn scales_to_percent(format: &str) -> bool {
    format.replace("\\%", "").split('"').step_by(2).any(|part| part.contains('%'))
}
