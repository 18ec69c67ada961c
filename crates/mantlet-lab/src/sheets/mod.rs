//! Definitions as spreadsheets: a row for each, and a column for each key.

mod columns;
mod draft;
mod export;
mod import;
mod imported;
mod layout;
mod rows;

pub use export::{Export, Exported};
pub use import::Import;
pub use imported::{Filled, Imported};
use mantlet_pack::key::KindOf;

/// Past this many mistakes in sheets, the rest are not looked for.
const MOST_FAULTS: usize = 50;

/// The heading of the column that names each definition. Some kinds have a key `name` of their own.
fn name_heading(kind: KindOf) -> &'static str {
    if kind.table.inner("name").is_some() { "id" } else { "name" }
}
