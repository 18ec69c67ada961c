//! Finding a sheet's header, and reading its headings.

use std::borrow::Borrow;

use csv::StringRecord;
use mantlet_pack::Fault;

use super::write::unguarded;

/// As many as a spreadsheet has.
pub(super) const MOST_COLUMNS: usize = 16_384;
/// The header must be among this many rows from the top.
const MOST_TITLE_ROWS: usize = 50;

/// One cell of a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// As it was typed.
    pub typed: String,
    /// Without its unit, in lower case, with an underscore between words.
    pub name: String,
    /// What stands in brackets after that.
    pub unit: Option<String>,
}

/// How much a row looks like the header that is wanted; 0 if not at all.
pub(super) type Likeness<'a> = &'a dyn Fn(&[Heading]) -> usize;

impl Heading {
    /// `Mass, (t)` is `mass` in `t`.
    pub fn new(cell: &str) -> Self {
        let cell = unguarded(cell.trim());
        let (name, unit) = cell.split_at(cell.find(['(', '[']).unwrap_or(cell.len()));
        let words = name
            .split(|c: char| c.is_whitespace() || "-_,#*".contains(c))
            .filter(|word| !word.is_empty());
        let unit = unit.trim_matches(|c: char| c.is_whitespace() || "()[]*".contains(c));
        Self {
            typed: cell.into(),
            name: words.collect::<Vec<_>>().join("_").to_lowercase(),
            unit: (!unit.is_empty()).then(|| unit.into()),
        }
    }
}

/// Of the rows at the top, the first that is most like a header: its likeness, its index and itself.
pub(super) fn best_header(
    rows: impl Iterator<Item = impl Borrow<StringRecord>>,
    likeness: Likeness<'_>,
) -> Option<(usize, usize, Vec<Heading>)> {
    let scored = rows.take(MOST_TITLE_ROWS).enumerate().map(|(row, cells)| {
        let header: Vec<Heading> =
            cells.borrow().iter().take(MOST_COLUMNS + 1).map(Heading::new).collect();
        (likeness(&header), row, header)
    });
    scored.filter(|it| it.0 > 0).min_by_key(|it| std::cmp::Reverse(it.0))
}

/// How many of the `expected` columns a header has.
pub(super) fn found(header: &[Heading], expected: &[&str]) -> usize {
    expected.iter().filter(|name| header.iter().any(|cell| cell.name == **name)).count()
}

pub(super) fn no_header(file: &str, example: &[&str]) -> Fault {
    Fault::new(format!("`{file}` has no header row"))
        .fix(format!("start it with a line such as `{}`", example.join(",")))
}
