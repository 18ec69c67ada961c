//! The cells of an XLSX file, as text.

use std::{
    error::Error,
    ffi::OsStr,
    io::{Cursor, Read},
    iter::repeat_n,
};

use calamine::{Data, Reader, Xlsx};
use csv::StringRecord;
use zip::ZipArchive;

/// A small file can unpack to a great deal: this much at most, in MiB.
const MOST_UNPACKED_MIB: u64 = 128;
/// Empty cells left of a value count, and long texts and rows as several.
const MOST_CELLS: usize = 5_000_000;
const MOST_TABS: usize = 256;

/// A tab's name, and each row that is not empty.
pub type Tab = (String, Vec<TabRow>);

pub struct TabRow {
    /// Its number, from 1.
    pub line: u64,
    pub cells: StringRecord,
    /// For each cell, whether it is stored as a number, and so can be read in one way only.
    pub are_numbers: Vec<bool>,
}

/// Whether a file with this extension is a workbook, be it one that can be read or not.
pub fn is_extension(extension: &OsStr) -> bool {
    ["xlsx", "xlsm", "xls", "ods"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// The tabs that are not empty. A formula gives the result that was saved with it.
pub fn tabs(bytes: &[u8]) -> Result<Vec<Tab>, Box<dyn Error>> {
    check_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    if workbook.sheet_names().len() > MOST_TABS {
        return Err(format!("it has over {MOST_TABS} tabs").into());
    }
    let (mut tabs, mut count) = (Vec::new(), 0);
    for name in workbook.sheet_names() {
        let mut reader = workbook.worksheet_cells_reader(&name)?;
        let mut rows: Vec<TabRow> = Vec::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let format = reader.styles().get(style).and_then(|it| it.number_format.as_ref());
            let is_percent = format.is_some_and(|it| scales_to_percent(&it.format_code));
            let value = Data::from(cell.get_value().clone());
            let is_number = matches!(value, Data::Float(_) | Data::Int(_));
            let text = match value {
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
            if rows.last().is_none_or(|last| last.line != line) {
                rows.push(TabRow { line, cells: StringRecord::new(), are_numbers: Vec::new() });
                count += 2;
            }
            let last = rows.len() - 1;
            let TabRow { cells, are_numbers, .. } = &mut rows[last];
            let gap = (column as usize).saturating_sub(cells.len());
            count += gap + 1 + text.len() / 32;
            check_cells(count)?;
            cells.extend(repeat_n("", gap).chain([&*text]));
            are_numbers.extend(repeat_n(false, gap).chain([is_number]));
        }
        if !rows.is_empty() {
            tabs.push((name, rows));
        }
    }
    Ok(tabs)
}

fn check_cells(count: usize) -> Result<(), String> {
    if count > MOST_CELLS { Err(format!("it has over {MOST_CELLS} cells")) } else { Ok(()) }
}

/// Unpacks each part once before the reader does, which trusts them. Their stated sizes may lie.
fn check_size(bytes: &[u8]) -> Result<(), Box<dyn Error>> {
    let (mut archive, most) = (ZipArchive::new(Cursor::new(bytes))?, MOST_UNPACKED_MIB << 20);
    let (mut total, mut cells, mut xml) = (0, 0, Vec::new());
    for index in 0..archive.len() {
        let mut part = archive.by_index(index)?;
        xml.clear();
        total += (&mut part).take(most + 1 - total).read_to_end(&mut xml)? as u64;
        let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
        if total > most || is_styles && size_of_styles(&xml) > most {
            return Err(format!("it unpacks to over {MOST_UNPACKED_MIB} MiB").into());
        }
        // Counting the cells is far quicker than reading them.
        cells += xml.windows(4).filter(|it| *it == b"</c>").count();
        check_cells(cells)?;
    }
    Ok(())
}

/// Roughly how many bytes the reader makes of styles, in which each `xf` copies quoted texts.
fn size_of_styles(xml: &[u8]) -> u64 {
    let quoted = |quote: u8| {
        let mut pieces = xml.split(move |&byte| byte == quote);
        pieces.next_back();
        pieces.skip(1).map(<[u8]>::len)
    };
    let longest = quoted(b'"').chain(quoted(b'\'')).max().unwrap_or(0);
    let count = xml.windows(3).filter(|it| *it == b"<xf" || *it == b":xf").count();
    (count as u64 * (longest as u64 + 128)).max(8 * xml.len() as u64)
}

/// Whether a number format shows 0.4 as 40%. A sign in quotes or after a backslash is only a label.
fn scales_to_percent(format: &str) -> bool {
    format.replace("\\%", "").split('"').step_by(2).any(|part| part.contains('%'))
}
