use std::path::PathBuf;

use mantlet_lab::check::{Check, Checked};

use crate::console::{Console, Stop};

/// Find every mistake in packs, and in the models and maps that they name
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet check my-pack")]
pub struct Args {
    /// Pack files or folders, as if each followed a --pack
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let pack = mantlet_store::load_pack(&[console.packs.clone(), self.paths].concat());
        match pack.and_then(|pack| Check.answer(&pack)) {
            Ok(report) => console.print(&report),
            Err(error) => {
                // Here the errors are the result too. Their exit code outranks a closed pipe's.
                if console.json {
                    console.print(&Checked::from(error.clone())).ok();
                }
                Err(error.into())
            }
        }
    }
}
