use std::path::PathBuf;

use super::{Answer, Asking};
use crate::{Error, ask::args::output::check_output, sheets::Import};

/// Turn spreadsheets into a pack, joining their rows by name
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mantlet import forces.csv drag.xlsx --as airship -o ships.toml"
)]
pub struct Args {
    /// CSV, TSV or XLSX files with a row for each definition
    #[arg(value_name = "SHEET", required = true)]
    sheets: Vec<PathBuf>,
    /// The kind of definition, such as shell, tank or airship
    #[arg(long = "as", value_name = "KIND")]
    kind: String,
    /// The pack to write
    #[arg(short, long, value_name = "FILE.toml")]
    output: PathBuf,
    /// What rows with new names start from
    #[arg(long, value_name = "NAME")]
    extends: Option<String>,
    /// Read a column as this key, such as "Weight=mass (t)"
    #[arg(long = "column", value_name = "HEADING=KEY", value_parser = column)]
    columns: Vec<(String, String)>,
    /// Leave a column out
    #[arg(long, value_name = "HEADING")]
    ignore: Vec<String>,
    /// Replace a file that is already there
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let Self { sheets, kind, output: file, extends, columns, ignore, force } = self;
        check_output(&file, force)?;
        let pack_paths = at.pack_paths();
        let import = Import { sheets, kind, file, extends, columns, ignore, force, pack_paths };
        import.answer(&*at.pack()?).map(Answer::of)
    }
}

fn column(text: &str) -> Result<(String, String), &'static str> {
    let both = text.rsplit_once('=').map(|(heading, key)| (heading.into(), key.trim().into()));
    both.ok_or("write the heading, = and the key, such as \"Weight=mass\"")
}
