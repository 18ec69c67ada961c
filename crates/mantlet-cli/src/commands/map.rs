use mantlet::UVec2;
use mantlet_lab::{
    map::{Look, Map, Mode},
    picture::Size,
};
use mantlet_pack::measure::{Angle, Length, Thickness};

use crate::{
    console::{Console, Stop},
    picture::PngFile,
    target::TargetArgs,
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
    /// What the colors mean: chance, thickness, zone or damage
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
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PngFile>,
    #[command(flatten)]
    target: TargetArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<(), Stop> {
        let Self { mode, sheet, size, zoom, bare, draft, pixel, seed, .. } = self;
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
            steady: false,
            bare,
            draft,
        };
        let (target, packs) = (self.target.target(), console.packs.clone());
        let mapped = Map { target, shell: self.target.shell, packs, look, pixel }
            .answer(&console.pack()?)?;
        self.output.map(|file| file.write(&mapped.picture)).transpose()?;
        console.print(&mapped)
    }
}

fn pixel(text: &str) -> Result<UVec2, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let pixel = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    pixel
        .map(UVec2::from)
        .ok_or("write a column and a row, counted from the top left, such as 640,360")
}
