use std::path::PathBuf;

use mantlet_store::Recording;

use super::{Answer, Asking};
use crate::{Error, replay::Replay};

/// Tell a recorded fight, and check that it still plays out the same; exits with 1 if not
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet replay duel.mrec")]
pub struct Args {
    /// From `mantlet fight --record`. It holds its own packs, so --pack does not change it
    file: PathBuf,
}

impl Args {
    pub(super) fn answer(self, _: &Asking) -> Result<Answer, Error> {
        let report = Replay { recording: Recording::read(&self.file)? }.answer();
        let matches = report.matches;
        Ok(Answer::of(report).expecting(matches))
    }
}
