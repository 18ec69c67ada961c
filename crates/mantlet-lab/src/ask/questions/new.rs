use std::path::PathBuf;

use super::{Answer, Asking};
use crate::{Error, new::New};

/// Write a commented starter pack with a scenario
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet new my-pack")]
pub struct Args {
    /// A folder, or a file that ends in .toml; no file is ever replaced
    #[arg(default_value = "my-pack")]
    path: PathBuf,
}

impl Args {
    pub(super) fn answer(self, _: &Asking) -> Result<Answer, Error> {
        New { path: self.path }.answer().map(Answer::of)
    }
}
