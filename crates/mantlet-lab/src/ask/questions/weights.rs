use mantlet_pack::measure::Ratio;

use super::{Answer, Asking};
use crate::{Error, ask::args::series::Series, balance::Weights};

/// Find the pack values that move a scenario's result most
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet weights air-raid --team defenders --of flak-tank.gun")]
pub struct Args {
    /// A scenario; `mantlet list scenarios` names them
    scenario: String,
    /// A key, a table or a definition, with all that it names [default: what only the team's units use]
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    of: Vec<String>,
    /// Whose win rate counts [default: the first team]
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
    /// How far each value is lowered and raised
    #[arg(long, value_name = "PERCENT", default_value = "20%")]
    step: Ratio,
    /// The pairs of fights for each value
    #[arg(long, value_name = "N", default_value_t = 200)]
    runs: u64,
    #[command(flatten)]
    pub(super) series: Series,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let Self { scenario, of, team, step, runs, series } = self;
        let weights = Weights { scenario, of, team, step: step.0, runs, seed: series.seed };
        let pack = at.pack()?;
        series.report(at.job, || weights.answer(&pack, at.job))
    }
}
