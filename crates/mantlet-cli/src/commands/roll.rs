use mantlet_lab::dice::Roll;

use crate::{
    console::{Console, Stop},
    table::{self, Dice},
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
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let roll = Roll {
            expression: self.dice.expression(),
            seed: table::seed(self.seed),
            times: self.times,
        };
        console.print(&roll.answer(self.dice.sheet(console)?.as_deref())?)
    }
}
