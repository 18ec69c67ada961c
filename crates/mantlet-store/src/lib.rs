//! Mantlet on disk: pack folders, sheets and recordings.

mod files;
mod packs;
mod recording;
mod sheet;

pub use files::{Existing, read_file, write_atomically};
pub use packs::{load_pack, model_assets, read_folder};
pub use recording::{Recording, Tick};
pub use sheet::Sheet;
