use std::path::PathBuf;

use mantlet_lab::new::New;

use crate::console::{Console, Stop};

/// Write a commented starter pack with a scenario
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet new my-pack")]
pub struct Args {
    /// A folder, or a file that ends in .toml; no file is ever replaced
    #[arg(default_value = "my-pack")]
    path: PathBuf,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        console.print(&New { path: self.path }.answer()?)
    }
}
