//! Mantlet on disk: pack folders, sheets and recordings.

mod addition;
mod character;
mod document;
mod files;
mod packs;
mod recording;
mod sheet;

pub use addition::Addition;
pub use character::{Added, CharacterFile, Library, id_for, read_traits, traits_as_toml};
pub use document::write_edit;
pub use files::{Existing, confine, folder_of, read_file, write_atomically};
pub use packs::{
    holds_pack, is_in_packs, load_pack, load_pack_with, model_assets, read_folder, stamp,
};
pub use recording::{Recording, Tick};
pub use sheet::{Cell, Heading, Sheet, SheetFormat, Wanted};
