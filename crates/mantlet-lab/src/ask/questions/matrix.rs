use super::{Answer, Asking};
use crate::{Error, ask::args::series::Series, balance::Matrix};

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
    #[arg(long, value_name = "N", default_value_t = 200)]
    runs: u64,
    #[command(flatten)]
    pub(super) series: Series,
}

impl Args {
    pub(super) fn study(&self) -> Matrix {
        let (units, scenario) = (self.units.clone(), self.scenario.clone());
        Matrix { units, scenario, runs: self.runs, seed: self.series.seed }
    }

    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let (matrix, pack) = (self.study(), at.pack()?);
        self.series.report(at.job, || matrix.answer(&pack, at.job))
    }
}
