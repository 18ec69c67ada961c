use std::{path::PathBuf, sync::Arc};

use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::{output::save_chart, table::Dice},
    dice::Odds,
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
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let odds = Odds { expression: self.dice.expression(), every_row: self.all };
        save_chart(self.chart.as_deref(), || {
            let chances = Arc::new(odds.answer(self.dice.sheet(at)?.as_deref())?);
            Ok(Answer::shared(&chances).with_charts(move || Ok(vec![chances.chart()])))
        })
    }
}
