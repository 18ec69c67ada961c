use super::{Answer, Asking};
use crate::{Error, arms::History};

/// Compare blows and arrows with published measurements of real ones
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet history")]
pub struct Args {}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        History::new(&*at.pack()?).map(Answer::of)
    }
}
