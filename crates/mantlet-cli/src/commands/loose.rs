use mantlet_lab::arms::Loose;
use mantlet_pack::measure::{Length, Speed};

use crate::{
    arms::Trial,
    console::{Console, Stop},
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
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let (trial, pack) = (self.trial, console.pack()?);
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
        let loosed = loose.answer(&pack, trial.sheet(&pack)?.as_deref())?;
        trial.draw(|| loosed.chart())?;
        console.print(&loosed)
    }
}
