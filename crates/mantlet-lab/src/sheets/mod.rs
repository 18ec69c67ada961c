//! Definitions as spreadsheets: a row for each, and a column for each key.

mod columns;
mod export;
mod import;
mod rows;

pub use export::{Export, Exported};
pub use import::{Filled, Import, Imported};
use mantlet_pack::key::KindOf;

/// The heading of the column that names each definition. Some kinds have a key `name` of their own.
fn name_heading(kind: KindOf) -> &'static str {
    if kind.table.step("name").is_ok() { "id" } else { "name" }
}
