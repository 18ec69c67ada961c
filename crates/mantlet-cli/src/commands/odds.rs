use std::path::PathBuf;

use mantlet_lab::{chart::Format, dice::Odds};
use mantlet_store::Existing;

use crate::{
    console::{Console, Stop},
    table::Dice,
};

/// Compute the exact odds of dice
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet odds \"2d20kh1 + 3 >= 15\"")]
pub struct Args {
    #[command(flatten)]
    dice: Dice,
    /// Give each value a row, however long the table gets
    #[arg(long)]
    all: bool,
    /// Also draw a chart, as .svg or .png
    #[arg(long, short = 'o', value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let odds = Odds { expression: self.dice.expression(), every_row: self.all };
        let chances = odds.answer(self.dice.sheet(console)?.as_deref())?;
        if let Some(path) = &self.chart {
            mantlet_store::write_atomically(
                path,
                &chances.chart().render(Format::of(path)?)?,
                Existing::Replace,
            )?;
        }
        console.print(&chances)
    }
}
