use std::path::PathBuf;

use mantlet::{DVec3, quantity};
use mantlet_lab::{
    picture::Size,
    shoot::{Line, Shoot},
};
use mantlet_pack::measure::Length;

use crate::{
    console::{Console, Stop},
    picture::PngFile,
    target::TargetArgs,
};

/// Fire a shell along a straight line, and see each layer that it meets
///
/// The target stands at the origin. +Y is up, +Z is its front, and +X is its left.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mantlet shoot medium --with m72 --from 100,1.2,0 --at 0,1.2,0")]
pub struct Args {
    /// The muzzle, in meters
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "shots", requires = "at")]
    from: Option<DVec3>,
    /// Any other point on the line
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "shots")]
    at: Option<DVec3>,
    /// Fire every row of a sheet with the columns from_x,from_y,from_z,at_x,at_y,at_z
    #[arg(long, value_name = "FILE.csv", conflicts_with_all = ["from", "at"])]
    shots: Option<PathBuf>,
    /// Give penetration and damage their random spread, and roll for the components inside
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw the shot
    #[arg(short, long, value_name = "FILE.png", conflicts_with = "shots")]
    output: Option<PngFile>,
    /// Of that picture, in pixels
    #[arg(long, value_name = "WxH", default_value_t, requires = "output")]
    size: Size,
    #[command(flatten)]
    target: TargetArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let lines = match (self.from.zip(self.at), &self.shots) {
            (Some((from, at)), _) => vec![Line::new(from, at)?],
            (None, sheet) => sheet.as_deref().map_or(Ok(Vec::new()), Line::read_all)?,
        };
        let (target, aim) = (self.target.target(), self.target.aim());
        let shoot = Shoot { target, shell: self.target.shell, aim, seed: self.seed };
        let mut range = shoot.range(&console.pack()?)?;
        if let (Some(file), &[line]) = (self.output, &lines[..]) {
            let fired = range.fire(line);
            file.write(&range.draw(line, &fired, self.size))?;
            return console.print(&fired);
        }
        console.print_each(lines.into_iter().map(|line| range.fire(line)))
    }
}

/// Three lengths, in meters unless they say otherwise.
fn point(text: &str) -> Result<DVec3, String> {
    let length = |part: &str| match part.trim().parse::<f64>() {
        Ok(meters) if meters.abs() <= quantity::LARGEST => Ok(meters),
        _ => part.parse().map(|Length(meters)| meters).map_err(|error| error.to_string()),
    };
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y, z] => Ok(DVec3::new(length(x)?, length(y)?, length(z)?)),
        _ => Err("write three numbers with commas between them, such as 0,1.5,100".into()),
    }
}
