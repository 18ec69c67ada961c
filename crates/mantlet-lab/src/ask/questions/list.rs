use super::{Answer, Asking};
use crate::{Error, list::List};

/// List the shells, tanks, scenarios and all else that the packs define
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet list shells")]
pub struct Args {
    /// Only this kind of definition, such as shell, tank or scenario
    kind: Option<String>,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        List { kind: self.kind }.answer(&*at.pack()?).map(Answer::of)
    }
}
