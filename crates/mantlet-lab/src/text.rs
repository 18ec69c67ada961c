//! The look that all reports share.

use comfy_table::{Table, presets};
use mantlet::{DVec3, character::Effect, quantity::tidy};
use mantlet_pack::key::{toml_path, toml_value};
use serde_json::Value as Json;

use crate::number::rounded;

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

/// A share as a percentage with so many `decimals`.
pub(crate) fn percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * share)
}

/// A share that someone has set, as a percentage with the digits that it needs.
pub(crate) fn tidy_percent(share: f64) -> String {
    format!("{}%", tidy(100.0 * share))
}

/// A share as a whole percentage. One that is not quite none or all does not read as that.
pub(crate) fn whole_percent(share: f64) -> String {
    match (100.0 * share).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

/// A chance as a percentage. What is possible never shows as 0%, nor what is unsure as 100%.
pub(crate) fn chance(chance: f64) -> String {
    match 100.0 * chance {
        percent if percent > 0.0 && percent < 0.005 => format!("{percent:.0e}%"),
        percent if percent > 99.99 && percent < 100.0 - 1e-10 => ">99.99%".into(),
        percent => format!("{}%", rounded(percent, 100.0)),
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

/// Such as `the front` or `30° left`.
pub(crate) fn bearing(yaw_deg: f64) -> String {
    match yaw_deg.rem_euclid(360.0) {
        0.0 => "the front".into(),
        180.0 => "the back".into(),
        right @ ..180.0 => format!("{}° right", tidy(right)),
        left => format!("{}° left", tidy(360.0 - left)),
    }
}

/// Such as `damage dice +1, push checks +2`.
pub(crate) fn effects(effects: &[Effect]) -> String {
    effects.iter().map(Effect::to_string).collect::<Vec<_>>().join(", ")
}

/// A key and its value as a person would write them in a pack: a list of tables has a line for each.
pub(crate) fn toml_entry(steps: &[&str], value: &Json) -> String {
    let key = toml_path(steps);
    match value.as_array() {
        Some(items) if items.iter().any(Json::is_object) => {
            let rows: String =
                items.iter().map(|it| format!("    {},\n", toml_value(it))).collect();
            format!("{key} = [\n{rows}]\n")
        }
        _ => format!("{key} = {}\n", toml_value(value)),
    }
}
