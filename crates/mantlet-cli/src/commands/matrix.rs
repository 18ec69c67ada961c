use mantlet_lab::balance::Matrix;

use crate::{
    console::{Console, Stop},
    lab::Series,
};

/// Let every unit of a set fight every other, and flag the dominant and the useless
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet matrix tanks -o tanks.html")]
pub struct Args {
    /// Units, or kinds of unit such as `tanks`
    #[arg(value_name = "UNIT", required = true, value_delimiter = ',')]
    units: Vec<String>,
    /// A scenario of two teams, whose units they replace [default: the first duel of their kind]
    #[arg(long = "in", value_name = "SCENARIO")]
    scenario: Option<String>,
    /// The fights of each pair, half of them with sides swapped
    #[arg(long, value_name = "N", default_value_t = Matrix::default().runs)]
    runs: u64,
    #[command(flatten)]
    series: Series,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let Self { units, scenario, runs, series } = self;
        let (matrix, pack) = (Matrix { units, scenario, runs, seed: series.seed }, console.pack()?);
        series.report(console, |job| matrix.answer(&pack, job)).map(drop)
    }
}
