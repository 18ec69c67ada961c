use std::sync::Arc;

use mantlet_pack::measure::{Length, Speed};

use super::{Answer, Asking};
use crate::{
    Error,
    arms::Loose,
    ask::args::{arms::Trial, output::save_chart},
};

/// Shoot an arrow, and follow it from the draw to the wound
///
/// The draw is full unless --strength or --character says who shoots. The chart shows depth against arrow mass.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mantlet loose war-bow --arrow bodkin --range 30m --against hauberk"
)]
pub struct Args {
    /// See `mantlet list bows`
    bow: String,
    /// Without it, the bow's own
    #[arg(long)]
    arrow: Option<String>,
    /// To the mark
    #[arg(long, value_name = "LENGTH", default_value = "30m", allow_hyphen_values = true)]
    range: Length,
    /// From the right; negative from the left
    #[arg(long, value_name = "SPEED", allow_hyphen_values = true)]
    crosswind: Option<Speed>,
    /// From ahead; negative from behind
    #[arg(long, value_name = "SPEED", allow_hyphen_values = true)]
    headwind: Option<Speed>,
    #[command(flatten)]
    trial: Trial,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let (trial, pack) = (self.trial, at.pack()?);
        let loose = Loose {
            bow: self.bow,
            arrow: self.arrow,
            range_m: self.range.0,
            against: trial.against.clone(),
            angle: trial.angle(),
            strength: trial.strength,
            skill: trial.skill,
            crosswind_m_s: self.crosswind.unwrap_or_default().0,
            headwind_m_s: self.headwind.unwrap_or_default().0,
            seed: trial.seed,
        };
        save_chart(trial.chart.as_deref(), || {
            let loosed = Arc::new(loose.answer(&pack, trial.sheet(at.desk, &pack)?.as_deref())?);
            Ok(Answer::shared(&loosed).with_charts(move || Ok(vec![loosed.chart()?])))
        })
    }
}
