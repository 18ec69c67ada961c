use mantlet_lab::balance::{Span, Tune, Tuning};
use mantlet_pack::measure::Ratio;

use crate::{
    console::{Console, Stop},
    lab::Series,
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
    series: Series,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let Self { scenario, vary, team, target, error, write, series } = self;
        let tune =
            Tune { scenario, vary, team, target: target.0, error: error.0, seed: series.seed };
        let pack = console.pack()?;
        let file = write.then(|| tune.file(&pack, &console.packs)).transpose()?;
        let tuned = series.report(console, |job| {
            let mut tuned = tune.answer(&pack, job)?;
            file.map_or(Ok(()), |file| tuned.write(&pack, &file)).map(|()| tuned)
        })?;
        if tuned.outcome == Tuning::Met { Ok(()) } else { Err(Stop::Unmet) }
    }
}
