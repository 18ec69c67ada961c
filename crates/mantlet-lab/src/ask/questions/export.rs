use std::path::PathBuf;

use super::{Answer, Asking};
use crate::{Error, ask::args::output::check_output, sheets::Export};

/// Write the definitions of one kind as a spreadsheet
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet export shells -o shells.xlsx")]
pub struct Args {
    /// Such as shells, tanks or airships
    kind: String,
    /// Only these definitions
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// A .csv, .tsv or .xlsx file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace a file that is already there
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let Self { kind, names, output: file, force } = self;
        check_output(&file, force)?;
        Export { kind, names, file, force }.answer(&*at.pack()?).map(Answer::of)
    }
}
