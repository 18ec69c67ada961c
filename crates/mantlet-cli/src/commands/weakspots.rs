use std::path::PathBuf;

use mantlet_lab::{chart::Format, weakspots::Weakspots};
use mantlet_pack::measure::Length;
use mantlet_store::{Existing, write_atomically};

use crate::{
    console::{Console, Stop},
    target::TargetArgs,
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
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let format = self.output.as_deref().map(Format::of).transpose()?;
        let (target, aim, packs) = (self.target.target(), self.target.aim(), console.packs.clone());
        let request = Weakspots {
            target,
            shell: self.target.shell,
            packs,
            aim,
            range_m: self.range.0,
            most: self.top,
        };
        let weaknesses = request.answer(&console.pack()?)?;
        if let Some((path, format)) = self.output.zip(format) {
            write_atomically(&path, &weaknesses.chart().render(format)?, Existing::Replace)?;
        }
        console.print(&weaknesses)
    }
}
