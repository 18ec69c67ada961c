//! The arguments that the questions of the gaming table share.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    sync::Arc,
};

use mantlet::character::Sheet;
use mantlet_pack::Fault;
use mantlet_store::Library;

use crate::{
    Error,
    ask::{Desk, desk::Asking},
};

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
    pub(in crate::ask) fn sheet(&self, at: &Asking) -> Result<Option<Arc<Sheet>>, Error> {
        match &self.character {
            Some(who) => Ok(Some(Arc::clone(at.desk.character(&*at.pack()?, who)?.sheet()))),
            None if at.desk.pack_paths().is_empty() && at.set.is_empty() => Ok(None),
            None => at.pack().map(|_| None),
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
    pub fn open(&self, desk: &Desk) -> Result<Library, Fault> {
        self.library.as_deref().map_or_else(|| desk.library(), |path| Library::at(Some(path)))
    }
}

/// The seed that was given, or a fresh one that is short enough to type.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
}
