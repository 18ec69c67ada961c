use std::sync::Arc;

use mantlet::arms::Stroke;

use super::{Answer, Asking};
use crate::{
    Error,
    arms::Swing,
    ask::args::{arms::Trial, output::save_chart},
};

/// Strike with a sword, axe, club or spear, and see each step from the hand to the wound
///
/// Without --roll it shows all ten rolls, and the exact chances. The chart shows the energy along the blade.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mantlet swing longsword --strength 3 --skill 5 --against gambeson"
)]
pub struct Args {
    /// See `mantlet list weapons`
    weapon: String,
    /// cut, thrust (underarm) or stab (overarm); without it, the weapon's usual one
    #[arg(long, value_parser = stroke)]
    stroke: Option<Stroke>,
    /// The face of the d10 that decides where on the weapon the blow lands
    #[arg(long, value_name = "N")]
    roll: Option<u32>,
    #[command(flatten)]
    trial: Trial,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let (Self { weapon, stroke, roll, trial }, pack) = (self, at.pack()?);
        let Trial { strength, skill, seed, .. } = trial;
        let (against, angle) = (trial.against.clone(), trial.angle());
        let swing = Swing { weapon, stroke, strength, skill, roll, seed, against, angle };
        save_chart(trial.chart.as_deref(), || {
            let swung = Arc::new(swing.answer(&pack, trial.sheet(at.desk, &pack)?.as_deref())?);
            Ok(Answer::shared(&swung).with_charts(move || Ok(vec![swung.chart()?])))
        })
    }
}

fn stroke(typed: &str) -> Result<Stroke, &'static str> {
    let known = Stroke::ALL.into_iter().find(|stroke| stroke.name().eq_ignore_ascii_case(typed));
    known.ok_or("use cut, thrust or stab")
}
