//! Where in the picture each view goes, and its camera.

use std::f64::consts::FRAC_PI_4;

use mantlet::{DVec2, UVec2, hull::Joint, mesh::Ray, view::Camera};
use mantlet_pack::Fault;

use super::Look;
use crate::subject::{Subject, corners};

/// The room for the title and for the legend, and for the caption under each view of a sheet, in
/// pixels of the default size.
pub(super) const HEADER: f64 = 92.0;
pub(super) const FOOTER: f64 = 96.0;
pub(super) const CAPTION: f64 = 26.0;

/// The column and row of each view of a sheet: around the middle, as the muzzles stand around the unit.
const RING: [(u32, u32); 8] = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];

/// The share of its panel that the unit fills.
const FILL: f64 = 0.93;

/// One view in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// Its top left pixel.
    pub corner: UVec2,
    /// What takes it. The camera's pixels are counted from the corner.
    pub camera: Camera,
    /// Where the muzzle is, in radians from the unit's front toward its right.
    pub yaw: f64,
}

impl Panel {
    /// The ray through the middle of a pixel of the picture, if that is in this panel.
    pub fn ray(&self, pixel: UVec2) -> Option<Ray> {
        let within = pixel.checked_sub(self.corner).filter(|it| it.cmplt(self.camera.size).all());
        within.map(|pixel| self.camera.ray(pixel))
    }
}

pub(super) fn panels(look: &Look, subject: &Subject) -> Result<Vec<Panel>, Fault> {
    let picture = look.size.pixels();
    let room =
        |height: f64| if look.has_captions() { (height * look.size.scale()) as u32 } else { 0 };
    let (grid, places, caption) =
        if look.sheet { (3, &RING[..], room(CAPTION)) } else { (1, &[(0, 0)][..], 0) };
    let cell = (picture - UVec2::Y * (room(HEADER) + room(FOOTER))) / grid;
    let size = cell.saturating_sub(UVec2::Y * caption);
    if size.min_element() == 0 {
        return Err(Fault::new(format!("eight views do not fit in {} pixels", look.size))
            .fix("ask for a larger picture"));
    }

    let pose = subject.pose(look.aim);
    let panel = |(index, &place): (u32, &(u32, u32))| {
        let yaw = look.yaw + f64::from(index) * FRAC_PI_4;
        let camera = Camera::orbiting(subject.middle(), yaw, look.pitch, look.range_m, size);
        let corner = UVec2::from(place) * cell + UVec2::Y * room(HEADER);
        let camera = if look.steady {
            around_all(camera, look, subject)
        } else {
            camera.framing(corners(&subject.unit, &pose))
        };
        Panel { corner, camera, yaw }
    };
    let mut panels: Vec<Panel> = (0..).zip(places).map(panel).collect();

    // The views of a sheet share one scale.
    let focal_px = panels.iter().map(|panel| panel.camera.focal_px).fold(f64::INFINITY, f64::min);
    for Panel { camera, .. } in &mut panels {
        *camera = camera.zoomed(FILL * look.zoom * focal_px / camera.focal_px);
        camera.center_px += look.pan * f64::from(size.y);
    }
    Ok(panels)
}

/// Frames the ball around the unit, which looks the same from every side. Guns may reach out of
/// it, as room for a long one would leave the armor small.
fn around_all(camera: Camera, look: &Look, subject: &Subject) -> Camera {
    let (parts, middle) = (subject.unit.hull.parts().iter(), subject.middle());
    let bulk = parts.filter(|part| !matches!(part.joint(), Joint::Pitch(_)));
    let corners = bulk.flat_map(|part| part.mesh().vertices());
    let radius_m = corners.map(|it| it.distance_squared(middle)).fold(0.0, f64::max).sqrt();
    let rim = |side: DVec2| camera.frame.point((side * radius_m).extend(look.range_m));
    camera.framing([DVec2::ONE, DVec2::NEG_ONE].map(rim))
}
