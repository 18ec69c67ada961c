use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::table::{self, Dice},
    dice::Roll,
};

/// Roll dice
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet roll 4d6kh3 --times 6")]
pub struct Args {
    #[command(flatten)]
    dice: Dice,
    /// The same seed gives the same rolls; without it, they are new each time
    #[arg(long)]
    seed: Option<u64>,
    /// How often to roll
    #[arg(long, default_value_t = 1)]
    times: u32,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let roll = Roll {
            expression: self.dice.expression(),
            seed: table::seed(self.seed),
            times: self.times,
        };
        Ok(Answer::of(roll.answer(self.dice.sheet(at)?.as_deref())?))
    }
}
