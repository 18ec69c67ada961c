use std::{path::PathBuf, sync::Arc};

use mantlet::{DVec3, quantity};
use mantlet_pack::measure::{Length, Thickness};

use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::{
        output::{png_file, save_picture},
        target::TargetArgs,
    },
    picture::Size,
    shoot::{Line, Range},
    subject::Subject,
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
    /// What the shell has left at the first layer, such as 93mm, whatever its range and luck
    #[arg(long, value_name = "THICKNESS")]
    penetration: Option<Thickness>,
    /// Draw the shot
    #[arg(short, long, value_name = "FILE.png", value_parser = png_file, conflicts_with = "shots")]
    output: Option<PathBuf>,
    /// Of that picture, in pixels
    #[arg(long, value_name = "WxH", default_value_t)]
    size: Size,
    #[command(flatten)]
    target: TargetArgs,
}

impl Args {
    pub(super) fn answer(self, at: &Asking) -> Result<Answer, Error> {
        let line = self.from.zip(self.at).map(|(from, at)| Line::new(from, at)).transpose()?;
        let lines = self.shots.as_deref().map_or(Ok(Vec::new()), Line::read_all)?;
        let pack = at.pack()?;
        let target = self.target.target(at.desk, &pack)?;
        let subject = Subject::new(&pack, &[], &target, &self.target.shell)?;
        let mut range = Range::new(&subject, self.target.aim(), self.seed)?
            .with_penetration(self.penetration.map(|it| it.0))?;
        let Some(line) = line else {
            return Ok(Answer::each(lines.len(), move |rows, print| {
                let mut range = range.after(rows.start as u64);
                lines[rows].iter().try_for_each(|&line| print(&range.fire(line)))
            }));
        };
        let fired = Arc::new(range.fire(line));
        let answer =
            Answer::shared(&fired).with_picture(move || range.draw(line, &fired, self.size));
        save_picture(answer, self.output.as_deref())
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
