//! Where a view is taken from, and which ray belongs to a pixel.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, UVec2};

use crate::{Frame, mesh::Ray};

/// [`Camera::framing`] looks no farther off its axis than this tangent, which is about 50°.
const WIDEST: f64 = 1.2;

/// A pinhole at a muzzle. Pixels are counted from the top left, and pixel (0, 0) has its middle at (½, ½).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The muzzle, looking along its +Z.
    pub frame: Frame,
    /// How many pixels a meter covers at a depth of one meter.
    pub focal_px: f64,
    /// Where the axis meets the picture, in pixels.
    pub center_px: DVec2,
    /// The picture's width and height, each up to [`Camera::MAX_SIZE`].
    pub size: UVec2,
}

impl Camera {
    /// The most pixels along either side. It keeps the rasterizer's edge functions within 32 bits.
    pub const MAX_SIZE: u32 = 1 << 14;

    /// Looks at `target` from `range_m` away: from the heading `yaw`, and `pitch` above the level, in radians.
    pub fn orbiting(target: DVec3, yaw: f64, pitch: f64, range_m: f64, size: UVec2) -> Self {
        let turned = Frame::facing(target, yaw + PI) * Frame::pitched_about(DVec3::ZERO, -pitch);
        let center_px = size.as_dvec2() / 2.0;
        let frame = turned * Frame::at(DVec3::NEG_Z * range_m);
        Self { frame, focal_px: center_px.min_element() / WIDEST, center_px, size }
    }

    /// Zoomed and shifted so that `points` just fill the picture, as far as a wide lens can.
    pub fn framing(self, points: impl IntoIterator<Item = DVec3>) -> Self {
        let (mut least, mut most) = (DVec2::splat(WIDEST), DVec2::splat(-WIDEST));
        for point in points {
            let local = self.frame.local_point(point);
            let slope = -local.truncate() / local.z.max(f64::MIN_POSITIVE);
            let slope = slope.clamp(DVec2::splat(-WIDEST), DVec2::splat(WIDEST));
            (least, most) = (least.min(slope), most.max(slope));
        }
        let size = self.size.as_dvec2();
        let focal_px = (size / (most - least)).min_element();
        if !(focal_px > 0.0 && focal_px.is_finite()) {
            return self;
        }
        Self { focal_px, center_px: (size - (least + most) * focal_px) / 2.0, ..self }
    }

    /// Magnified `factor` times about the middle of the picture.
    pub fn zoomed(self, factor: f64) -> Self {
        let middle = self.size.as_dvec2() / 2.0;
        let center_px = middle + (self.center_px - middle) * factor;
        Self { focal_px: self.focal_px * factor, center_px, ..self }
    }

    /// The same picture with `factor` times as many pixels along each side.
    pub fn finer(self, factor: u32) -> Self {
        let (scale, size) = (f64::from(factor), self.size * factor);
        Self { focal_px: self.focal_px * scale, center_px: self.center_px * scale, size, ..self }
    }

    /// The ray through the middle of a pixel.
    pub fn ray(&self, pixel: UVec2) -> Ray {
        Ray::new(self.frame.origin, self.toward(pixel.as_dvec2() + 0.5))
    }

    /// The way to a place in the picture, so long that it gains one meter of depth.
    pub fn toward(&self, place_px: DVec2) -> DVec3 {
        self.frame.basis * ((self.center_px - place_px) / self.focal_px).extend(1.0)
    }

    /// Where a point shows, in pixels, unless it is behind the muzzle.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let place = self.homogeneous(self.frame.local_point(point));
        (place.z > 0.0).then(|| place.truncate() / place.z)
    }

    /// A point of the camera's own frame as (x·depth, y·depth, depth), with x and y in pixels.
    pub(super) fn homogeneous(&self, local: DVec3) -> DVec3 {
        (self.center_px * local.z - local.truncate() * self.focal_px).extend(local.z)
    }
}
