use std::{path::PathBuf, str::FromStr, sync::Arc};

use mantlet::{DVec2, UVec2};
use mantlet_pack::{
    Pack,
    measure::{Angle, Length, Thickness},
};

use super::{Answer, Asking};
use crate::{
    Error,
    ask::args::{
        output::{png_file, save_picture},
        target::TargetArgs,
    },
    map::{Look, Map, Mode},
    picture::Size,
};

/// Draw a unit, colored by what a shell does to it
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mantlet map medium --with m72 --yaw 30deg --pitch 10deg -o medium.png"
)]
pub struct Args {
    /// Where the muzzle is, from the unit's front toward its right
    #[arg(long, value_name = "ANGLE", default_value = "0deg", allow_hyphen_values = true)]
    yaw: Angle,
    /// How high the muzzle is, from -90deg to 90deg
    #[arg(long, value_name = "ANGLE", default_value = "0deg", allow_hyphen_values = true)]
    pitch: Angle,
    /// From the muzzle to the unit's middle
    #[arg(long, value_name = "LENGTH", default_value = "100m", allow_hyphen_values = true)]
    range: Length,
    /// What the colors mean: chance, thickness, nominal, zone or damage
    #[arg(long, default_value = "chance")]
    mode: Mode,
    /// Where the scale of thickness ends, such as 300mm
    #[arg(long, value_name = "THICKNESS")]
    up_to: Option<Thickness>,
    /// Eight views, 45 degrees apart
    #[arg(long)]
    sheet: bool,
    /// In pixels, up to 8192 a side
    #[arg(long, value_name = "WxH", default_value_t)]
    size: Size,
    /// Magnify the middle of the view
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    zoom: f64,
    /// Move the unit right and down, in heights of the picture
    #[arg(long, value_name = "X,Y", value_parser = pan, allow_hyphen_values = true)]
    pan: Option<DVec2>,
    /// Keep one scale from every side, as the frames of an orbit need
    #[arg(long)]
    steady: bool,
    /// Leave out the title and the legend
    #[arg(long)]
    bare: bool,
    /// Take one ray a pixel and not four
    #[arg(long)]
    draft: bool,
    /// Tell what a pixel shows, and the shoot command for its line
    #[arg(long, value_name = "X,Y", value_parser = pixel)]
    pixel: Option<UVec2>,
    /// Give all shots the luck that shoot has with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the picture; without it, only the numbers are printed
    #[arg(short, long, value_name = "FILE.png", value_parser = png_file)]
    output: Option<PathBuf>,
    #[command(flatten)]
    target: TargetArgs,
}

impl Args {
    pub(super) fn answer(mut self, at: &Asking) -> Result<Answer, Error> {
        let (output, pack) = (self.output.take(), at.pack()?);
        let mapped = Arc::new(self.map(at, &pack)?.answer(&pack)?);
        let answer = Answer::shared(&mapped).with_picture(move || mapped.picture.clone());
        save_picture(answer, output.as_deref())
    }

    pub(in crate::ask) fn map(self, at: &Asking, pack: &Pack) -> Result<Map, Error> {
        let Self { mode, sheet, size, zoom, steady, bare, draft, pixel, seed, .. } = self;
        let look = Look {
            yaw: self.yaw.0,
            pitch: self.pitch.0,
            range_m: self.range.0,
            aim: self.target.aim(),
            seed,
            mode,
            up_to_mm: self.up_to.map(|it| it.0),
            size,
            sheet,
            zoom,
            pan: self.pan.unwrap_or_default(),
            steady,
            bare,
            draft,
        };
        let (target, packs) = (self.target.target(at.desk, pack)?, at.pack_paths());
        Ok(Map { target, shell: self.target.shell, packs, look, pixel })
    }
}

fn pixel(text: &str) -> Result<UVec2, &'static str> {
    let refusal = "write a column and a row, counted from the top left, such as 640,360";
    pair(text).map(UVec2::from).ok_or(refusal)
}

fn pan(text: &str) -> Result<DVec2, &'static str> {
    pair(text).map(DVec2::from).ok_or("write two numbers, such as 0.25,-0.1")
}

fn pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (x, y) = text.split_once(',')?;
    x.trim().parse().ok().zip(y.trim().parse().ok())
}
