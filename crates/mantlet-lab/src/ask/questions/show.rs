use super::{Answer, Asking};
use crate::{
    Error,
    show::{Damage, Show},
};

/// Show a definition with all that it inherits, and a unit's size, armor and stats
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet show medium --hp engine=65%")]
pub struct Args {
    /// A name from `mantlet list`, or KIND.NAME
    name: String,
    /// Show a unit with this much of a component left, and why each stat changes
    #[arg(long, value_name = "COMPONENT=SHARE")]
    hp: Vec<Damage>,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        Show { name: self.name, hp: self.hp }.answer(&*at.pack()?).map(Answer::of)
    }
}
