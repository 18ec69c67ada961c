use std::path::PathBuf;

use mantlet_lab::check::{Check, Checked};

use crate::{
    console::{Console, Stop},
    lab::Threads,
};

/// Find every mistake in packs, and in the models and maps that they name, and test their expectations
///
/// It exits with 1 if an expectation is broken.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet check my-pack")]
pub struct Args {
    /// Pack files or folders, as if each followed a --pack
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let pack =
            Console { packs: [console.packs.clone(), self.paths].concat(), ..console.clone() }
                .pack();
        match pack.and_then(|pack| self.threads.run(|job| Check.answer(&pack, job))?) {
            Ok(report) if report.ok => console.print(&report),
            Ok(report) => {
                console.print(&report).ok();
                Err(Stop::Unmet)
            }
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
