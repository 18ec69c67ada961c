//! The look that all reports share.

use comfy_table::{Table, presets};
use mantlet::{DVec3, quantity::tidy};

/// Rows in columns without borders, each line indented by two spaces and ended. An empty `header` is left out.
pub(crate) fn columns(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows((!header.is_empty()).then_some(header));
    table.add_rows(
        rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()),
    );
    table.lines().map(|line| format!(" {}\n", line.trim_end())).collect()
}

/// Users' text without what would break a line or steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A chance as a percentage. What is possible never shows as 0%, nor what is unsure as 100%.
pub(crate) fn chance(chance: f64) -> String {
    match 100.0 * chance {
        percent if percent > 0.0 && percent < 0.005 => format!("{percent:.0e}%"),
        percent if percent > 99.99 && percent < 100.0 - 1e-10 => ">99.99%".into(),
        percent => format!("{}%", (100.0 * percent).round() / 100.0),
    }
}

/// A `template` with one of `values`, tidied, at each `#`.
pub(crate) fn filled(template: &str, values: &[f64]) -> String {
    let mut values = values.iter().copied().map(tidy);
    template
        .split('#')
        .flat_map(|piece| [piece.into(), values.next().unwrap_or_default()])
        .collect()
}

/// A short name for these bytes, by which to tell later whether they have changed.
pub(crate) fn revision(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

/// Such as `1 shell` or `3 shells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The three numbers of a vector. What is negligible beside the largest is 0.
pub(crate) fn triple(vector: DVec3, between: &str) -> String {
    let negligible = vector.abs().max_element() * 1e-4;
    vector
        .to_array()
        .map(|value| tidy(if value.abs() < negligible { 0.0 } else { value }))
        .join(between)
}
