use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::series::Series,
    balance::{Span, Sweep},
};

/// Play a scenario over a range of one pack value, or of two
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mantlet sweep air-raid flak-tank.gun.reload=2s..6s -o reload.html"
)]
pub struct Args {
    /// A scenario; `mantlet list scenarios` names them
    scenario: String,
    /// A key as --set takes it, and its range
    #[arg(value_name = "KEY=FROM..TO", required = true, num_args = 1..=2)]
    vary: Vec<Span>,
    /// How many values each key takes [default: 9, or 5 for two keys]
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
    /// Whose win rate is shown [default: the first team]
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
    /// The fights at each point
    #[arg(long, value_name = "N", default_value_t = 400)]
    runs: u64,
    #[command(flatten)]
    pub(super) series: Series,
}

impl Args {
    pub(super) fn study(&self) -> Sweep {
        let (scenario, vary, team) = (self.scenario.clone(), self.vary.clone(), self.team.clone());
        Sweep { scenario, vary, steps: self.steps, team, runs: self.runs, seed: self.series.seed }
    }

    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let (sweep, pack) = (self.study(), at.pack()?);
        self.series.report(at.job, || sweep.answer(&pack, at.job))
    }
}
