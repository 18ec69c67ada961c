use std::io::Write;

use crate::console::{self, Console, Stop};

/// Print the JSON Schema of pack files, for an editor's completion and checks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet schema > pack.schema.json")]
pub struct Args {}

impl Args {
    pub fn run(self, _: &Console) -> Result<(), Stop> {
        console::write_out(|out| writeln!(out, "{:#}", mantlet_pack::schema::pack_schema()))
    }
}
