use mantlet_pack::measure::Ratio;

use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::series::Series,
    balance::{Span, Tune, Tuning},
};

/// Find the value that gives a win rate, and confirm it on fresh seeds
///
/// It exits with 1 if the target cannot be reached.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mantlet tune air-raid flak-tank.gun.reload --team defenders --target 40%"
)]
pub struct Args {
    /// A scenario; `mantlet list scenarios` names them
    scenario: String,
    /// A key as --set takes it. Without a range, from a quarter to four times its value
    #[arg(value_name = "KEY[=FROM..TO]")]
    vary: Span,
    /// The win rate to reach; a draw is shared
    #[arg(long, value_name = "PERCENT", default_value = "50%")]
    target: Ratio,
    /// Whose win rate counts [default: the first team]
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
    /// How closely it is measured; half the error takes four times the fights
    #[arg(long, value_name = "PERCENT", default_value = "2%")]
    error: Ratio,
    /// Write the value into your pack, keeping its comments
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    pub(super) series: Series,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let Self { scenario, vary, team, target, error, write, series } = self;
        let tune =
            Tune { scenario, vary, team, target: target.0, error: error.0, seed: series.seed };
        let pack = at.pack()?;
        let file = write.then(|| tune.file(&pack, at.desk.pack_paths())).transpose()?;
        file.as_deref().map(|file| at.desk.reach(file)).transpose()?;
        let mut is_met = false;
        let answer = series.report(at.job, || {
            let mut tuned = tune.answer(&pack, at.job)?;
            is_met = tuned.outcome == Tuning::Met;
            file.map_or(Ok(()), |file| tuned.write(&pack, &file)).map(|()| tuned)
        })?;
        Ok(answer.expecting(is_met))
    }
}
