use mantlet::arms::Stroke;
use mantlet_lab::arms::Swing;

use crate::{
    arms::Trial,
    console::{Console, Stop},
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
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let (Self { weapon, stroke, roll, trial }, pack) = (self, console.pack()?);
        let Trial { strength, skill, seed, .. } = trial;
        let (against, angle) = (trial.against.clone(), trial.angle());
        let swing = Swing { weapon, stroke, strength, skill, roll, seed, against, angle };
        let swung = swing.answer(&pack, trial.sheet(&pack)?.as_deref())?;
        trial.draw(|| swung.chart())?;
        console.print(&swung)
    }
}

fn stroke(typed: &str) -> Result<Stroke, &'static str> {
    let known = Stroke::ALL.into_iter().find(|stroke| stroke.name().eq_ignore_ascii_case(typed));
    known.ok_or("use cut, thrust or stab")
}
