use std::path::PathBuf;

use super::{Answer, Asking};
use crate::{Error, fight::Fight};

/// Play a scenario to its end, and tell it hit by hit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet fight tank-duel --seed 7 --record duel.mrec")]
pub struct Args {
    /// A scenario; `mantlet list scenarios` names them
    scenario: String,
    /// The same seed gives the same fight
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also save the fight, for `mantlet replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let (fight, pack) = (Fight { scenario: self.scenario, seed: self.seed }, at.pack()?);
        let go_on = || at.job.go_on("the fight");
        let Some(path) = self.record else { return fight.play(&pack, |_| go_on()).map(Answer::of) };
        let recording = fight.record_while(&pack, go_on)?;
        recording.write(&path)?;
        Ok(Answer::of(recording.report))
    }
}
