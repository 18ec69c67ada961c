//! Where does this shell get through this unit? A picture answers for every line at once.
//!
//! [`Map::answer`] builds the unit and draws it. A viewer that orbits keeps one [`Subject`], and
//! calls [`Look::draw`] for each frame and [`Look::pick`] for the pixel under the pointer.

mod captions;
mod layout;
mod legend;
mod paint;
mod report;
mod surface;

use std::{f64::consts::FRAC_PI_2, path::PathBuf};

pub use layout::Panel;
pub use legend::{Key, Legend, Mode};
use mantlet::{
    DVec2, UVec2,
    armor::Luck,
    hull::{Aim, Pose},
    mesh::Ray,
    view::{Reader, Trial},
};
use mantlet_pack::{Fault, Pack};
pub use report::{Mapped, Picked, Shares, Side};
pub use surface::Surface;

use crate::{
    Error,
    number::degrees,
    picture::{Picture, Size},
    shoot::{Line, Range, Trace},
    subject::{Subject, check_range, luck},
    target::Target,
    xray,
};

/// The least and the most [zoom](Look::zoom).
const ZOOMS: (f64, f64) = (0.01, 1000.0);

/// Asks for a picture of a unit, colored by what a shell does to it.
#[derive(Clone, Debug)]
pub struct Map {
    /// What is shot at.
    pub target: Target,
    /// The shell's name.
    pub shell: String,
    /// The paths that the pack was loaded from, for the `shoot` command of a pixel.
    pub packs: Vec<PathBuf>,
    /// From where, and how it is drawn.
    pub look: Look,
    /// A pixel to tell more of, from the top left.
    pub pixel: Option<UVec2>,
}

/// A place to look from, and a way to draw what is seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// Where the muzzle is, in radians from the unit's front toward its right.
    pub yaw: f64,
    /// How high it is, in radians above the unit's middle.
    pub pitch: f64,
    /// From the muzzle to the unit's middle, in meters.
    pub range_m: f64,
    /// Where the unit's guns point.
    pub aim: Aim,
    /// With a seed, all shots have the luck that it gives `shoot`, and there is no spread.
    pub seed: Option<u64>,
    /// What the colors mean.
    pub mode: Mode,
    /// Where the scale of thickness ends, in millimeters. By default it suits the unit.
    pub up_to_mm: Option<f64>,
    /// Of the whole picture.
    pub size: Size,
    /// Eight views, 45° apart from `yaw` on.
    pub sheet: bool,
    /// At 1 the unit just fits.
    pub zoom: f64,
    /// Moves the unit to the right and down, in heights of its view.
    pub pan: DVec2,
    /// Fits all but the guns as seen from any side, so that the unit keeps its size and place while a viewer orbits.
    pub steady: bool,
    /// Leaves out the title and the legend.
    pub bare: bool,
    /// Takes one ray for each pixel and not four, which leaves edges jagged.
    pub draft: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: 0.0,
            range_m: 100.0,
            aim: Aim::default(),
            seed: None,
            mode: Mode::default(),
            up_to_mm: None,
            size: Size::default(),
            sheet: false,
            zoom: 1.0,
            pan: DVec2::ZERO,
            steady: false,
            bare: false,
            draft: false,
        }
    }
}

impl Map {
    /// Builds the unit and draws it.
    pub fn answer(&self, pack: &Pack) -> Result<Mapped, Error> {
        let subject = Subject::new(pack, &self.packs, &self.target, &self.shell)?;
        let pixel = self.pixel.map(|pixel| self.look.pick(&subject, pixel)).transpose()?;
        Ok(Mapped { pixel, ..self.look.draw(&subject)? })
    }
}

impl Look {
    /// Draws `subject`, on all of rayon's threads. Their number changes nothing in the result.
    pub fn draw(&self, subject: &Subject) -> Result<Mapped, Fault> {
        let (panels, pose) = (self.panels(subject)?, subject.pose(self.aim));
        let anatomy = (self.mode == Mode::Damage).then_some(&subject.unit.anatomy);
        let trial = Trial { anatomy, ..self.trial(subject, &pose) };
        let palette = legend::Palette::new(self, subject);
        let mut picture = Picture::new(self.size);
        let tallies: Vec<_> = panels
            .iter()
            .map(|panel| paint::paint(&mut picture, panel, &trial, &palette, self))
            .collect();

        let side = |(panel, tally): (&Panel, &paint::Tally)| Side {
            yaw_deg: degrees(panel.yaw),
            shares: tally.shares(),
        };
        let mut mapped = Mapped {
            target: subject.unit.name.clone(),
            shell: subject.shell.name.clone(),
            pitch_deg: degrees(self.pitch),
            range_m: self.range_m,
            penetration_mm: self.penetration_mm(subject),
            shares: tallies.iter().copied().sum::<paint::Tally>().shares(),
            views: panels.iter().zip(&tallies).map(side).collect(),
            legend: palette.legend(),
            pixel: None,
            picture,
        };
        if self.has_captions() {
            captions::write(&mut mapped, self, &panels);
        }
        Ok(mapped)
    }

    /// The line through the middle of a pixel of the picture, and what the shell does along it.
    pub fn pick(&self, subject: &Subject, pixel: UVec2) -> Result<Picked, Fault> {
        let ray = self.ray(subject, pixel)?;
        let (pose, line) = (subject.pose(self.aim), subject.line(ray));
        let trial = Trial { anatomy: Some(&subject.unit.anatomy), ..self.trial(subject, &pose) };
        let reading = Reader::default().read(&trial, line.ray());
        Ok(Picked::new(
            &subject.unit.hull,
            &reading,
            line,
            subject.shoot_command(line, self.aim, self.seed),
        ))
    }

    /// What a pixel shows of the hull, if anything.
    pub fn surface(&self, subject: &Subject, pixel: UVec2) -> Result<Option<Surface>, Fault> {
        let (ray, pose) = (self.ray(subject, pixel)?, subject.pose(self.aim));
        let reading = Reader::default().read(&self.trial(subject, &pose), ray);
        Ok(reading.first.and_then(|spot| {
            let at_rest = pose.parts[spot.part as usize].local_point(ray.at(reading.distance_m));
            Surface::new(&subject.unit.hull, spot, at_rest)
        }))
    }

    /// Draws the hull as glass, without captions.
    pub fn xray(&self, subject: &Subject) -> Result<Picture, Fault> {
        let (mut picture, pose) = (Picture::new(self.size), subject.pose(self.aim));
        for Panel { corner, camera, .. } in self.panels(subject)? {
            xray::draw(&mut picture, corner, camera, &subject.unit.hull, &pose);
        }
        Ok(picture)
    }

    /// Fires along `line`, [with this penetration](Range::with_penetration) if one is
    /// given, and tells where that shows in the first view.
    pub fn trace(
        &self,
        subject: &Subject,
        line: Line,
        penetration_mm: Option<f64>,
    ) -> Result<Trace, Error> {
        let camera = self.panels(subject)?[0].camera;
        let range = Range::new(subject, self.aim, self.seed)?;
        Ok(range.with_penetration(penetration_mm)?.trace(line, camera))
    }

    /// The views in the picture, each with its camera.
    pub fn panels(&self, subject: &Subject) -> Result<Vec<Panel>, Fault> {
        check_range(self.range_m)?;
        let angles = [self.yaw, self.aim.yaw, self.aim.pitch];
        if !(self.pitch.abs() <= FRAC_PI_2 && angles.iter().all(|angle| angle.is_finite())) {
            return Err(Fault::new("the pitch is from -90deg to 90deg, and all angles are finite"));
        }
        if !(ZOOMS.0..=ZOOMS.1).contains(&self.zoom) {
            return Err(Fault::new(format!("the zoom is from {} to {}", ZOOMS.0, ZOOMS.1)));
        }
        if !self.pan.abs().cmple(DVec2::splat(ZOOMS.1)).all() {
            return Err(Fault::new(format!("the pan is from -{0} to {0}", ZOOMS.1)));
        }
        if self.up_to_mm.is_some_and(|mm| !(mm > 0.0 && mm.is_finite())) {
            return Err(Fault::new("the scale of thickness must end above 0 mm"));
        }
        layout::panels(self, subject)
    }

    fn ray(&self, subject: &Subject, pixel: UVec2) -> Result<Ray, Fault> {
        self.panels(subject)?.iter().find_map(|panel| panel.ray(pixel)).ok_or_else(|| {
            Fault::new(format!("pixel {},{} is not in a view of the unit", pixel.x, pixel.y)).fix(
                format!(
                    "count from the top left of the {} picture, and keep off its captions",
                    self.size
                ),
            )
        })
    }

    fn trial<'a>(&self, subject: &'a Subject, pose: &'a Pose) -> Trial<'a> {
        Trial { luck: self.luck(subject), ..subject.trial(pose) }
    }

    fn luck(&self, subject: &Subject) -> Option<Luck> {
        self.seed.map(|seed| luck(&subject.rules, seed, 0))
    }

    /// What the shell gets through at the range of the unit's middle.
    fn penetration_mm(&self, subject: &Subject) -> f64 {
        subject.penetration_mm(self.range_m)
            * self.luck(subject).unwrap_or(Luck::NOMINAL).penetration
    }

    /// In a small picture they could not be read.
    fn has_captions(&self) -> bool {
        !self.bare && self.size.scale() >= 0.45
    }
}
