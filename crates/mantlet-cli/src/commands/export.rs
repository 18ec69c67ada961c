use std::path::PathBuf;

use mantlet_lab::sheets::Export;

use crate::{
    console::{Console, Stop},
    lab::check_output,
};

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
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let Self { kind, names, output: file, force } = self;
        check_output(&file, force)?;
        console.print(&Export { kind, names, file, force }.answer(&console.pack()?)?)
    }
}
