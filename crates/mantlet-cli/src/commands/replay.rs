use std::path::PathBuf;

use mantlet_lab::replay::Replay;
use mantlet_store::Recording;

use crate::console::{Console, Stop};

/// Tell a recorded fight, and check that it still plays out the same; exits with 1 if not
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet replay duel.mrec")]
pub struct Args {
    /// From `mantlet fight --record`. It holds its own packs, so --pack does not change it
    file: PathBuf,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let report = Replay { recording: Recording::read(&self.file)? }.answer();
        console.print(&report)?;
        if report.matches { Ok(()) } else { Err(Stop::Unmet) }
    }
}
