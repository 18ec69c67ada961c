use std::{path::PathBuf, sync::Arc};

use mantlet_pack::measure::Length;

use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::{output::save_chart, target::TargetArgs},
    weakspots::Weakspots,
};

/// Find a unit's thinnest ways in, holes and shot traps, and its best angle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet weakspots medium --with m72 -o angles.svg")]
pub struct Args {
    /// From the muzzle to the unit's middle
    #[arg(long, value_name = "LENGTH", default_value = "100m", allow_hyphen_values = true)]
    range: Length,
    /// How many findings of each kind to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,
    /// Write a polar chart of exposed area against hull angle, as .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    target: TargetArgs,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        save_chart(self.output.as_deref(), || {
            let (pack, aim) = (at.pack()?, self.target.aim());
            let request = Weakspots {
                target: self.target.target(at.desk, &pack)?,
                shell: self.target.shell,
                packs: at.pack_paths(),
                aim,
                range_m: self.range.0,
                most: self.top,
            };
            // On the shared threads it would hold up every map for seconds.
            let weaknesses = Arc::new(at.job.host(|| request.answer(&pack))??);
            Ok(Answer::shared(&weaknesses).with_charts(move || Ok(vec![weaknesses.chart()])))
        })
    }
}
