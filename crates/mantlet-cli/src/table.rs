//! The arguments that the commands of the gaming table share.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    sync::Arc,
};

use mantlet::character::Sheet;
use mantlet_lab::Error;
use mantlet_pack::Fault;
use mantlet_store::{CharacterFile, Library};

use crate::console::Console;

#[derive(clap::Args)]
pub struct Dice {
    /// Such as 3d6, "4d6kh3 + 2", "2d10!" or "1d10 + timing >= 9"; put it in quotes
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// The rest of an expression that was not put in quotes
    #[arg(hide = true)]
    rest: Vec<String>,
    /// A character, by file or name, whose attributes and skills the expression uses
    #[arg(long, short, value_name = "WHO")]
    character: Option<String>,
}

impl Dice {
    pub fn expression(&self) -> String {
        format!("{} {}", self.expression, self.rest.join(" "))
    }

    /// Plain dice are answered without loading the built-in packs.
    pub fn sheet(&self, console: &Console) -> Result<Option<Arc<Sheet>>, Error> {
        match &self.character {
            Some(who) => Ok(Some(Arc::clone(CharacterFile::open(&console.pack()?, who)?.sheet()))),
            None if console.packs.is_empty() && console.set.is_empty() => Ok(None),
            None => console.pack().map(|_| None),
        }
    }
}

#[derive(clap::Args)]
pub struct LibraryPath {
    /// The trait library, in place of the one in your data folder
    #[arg(long, value_name = "PATH", global = true)]
    library: Option<PathBuf>,
}

impl LibraryPath {
    pub fn open(&self) -> Result<Library, Fault> {
        Library::at(self.library.as_deref())
    }
}

/// The seed that was given, or a fresh one that is short enough to type.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
}
