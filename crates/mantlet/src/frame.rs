//! Rigid frames and headings.
//!
//! The axes are glTF's: +Y up, +Z forward, +X to the left. A *heading* or *yaw* is measured from +Z
//! and grows to the right, as on a compass. A point on the *ground plan* is a [`DVec2`] of (x, z).

use std::{
    f64::consts::{PI, TAU},
    ops::Mul,
};

use glam::{DMat3, DQuat, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::mesh::Ray;

/// A position and a rotation: takes points from a local frame to its parent's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Where the local origin lies, in meters.
    pub origin: DVec3,
    /// The local left, up and forward axes, as orthonormal columns.
    pub basis: DMat3,
}

impl Frame {
    /// The frame that changes nothing.
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    /// A frame from a game's transform.
    pub fn new(origin: DVec3, rotation: DQuat) -> Self {
        Self { origin, basis: DMat3::from_quat(rotation.normalize()) }
    }

    /// An unrotated frame at `origin`.
    pub const fn at(origin: DVec3) -> Self {
        Self { origin, basis: DMat3::IDENTITY }
    }

    /// A level frame at `origin` that faces `heading` radians.
    pub fn facing(origin: DVec3, heading: f64) -> Self {
        let ahead = ahead(heading);
        let left = DVec3::new(ahead.y, 0.0, -ahead.x);
        Self { origin, basis: DMat3::from_cols(left, DVec3::Y, lift(ahead, 0.0)) }
    }

    /// A frame on a slope whose normal is `up`. Seen from above, it faces the unit vector `ahead`.
    pub(crate) fn on_slope(origin: DVec3, ahead: DVec2, up: DVec3) -> Self {
        let forward = lift(ahead, -plan(up).dot(ahead) / up.y).normalize();
        Self { origin, basis: DMat3::from_cols(up.cross(forward), up, forward) }
    }

    /// A turn of `yaw` radians to the right, about the vertical through `pivot`.
    pub(crate) fn yawed_about(pivot: DVec3, yaw: f64) -> Self {
        Self::facing(pivot, yaw) * Self::at(-pivot)
    }

    /// A turn of `pitch` radians nose up, about the sideways axis through `pivot`.
    pub(crate) fn pitched_about(pivot: DVec3, pitch: f64) -> Self {
        let (sin, cos) = libm::sincos(pitch);
        let basis =
            DMat3::from_cols(DVec3::X, DVec3::new(0.0, cos, -sin), DVec3::new(0.0, sin, cos));
        Self { origin: pivot - basis * pivot, basis }
    }

    /// The local +Z.
    pub fn forward(&self) -> DVec3 {
        self.basis.z_axis
    }

    /// The local +Y.
    pub fn up(&self) -> DVec3 {
        self.basis.y_axis
    }

    /// A local point in the parent's frame.
    pub fn point(&self, local: DVec3) -> DVec3 {
        self.origin + self.basis * local
    }

    /// A local ray in the parent's frame.
    pub fn ray(&self, local: Ray) -> Ray {
        Ray { origin: self.point(local.origin), direction: self.basis * local.direction }
    }

    /// A point of the parent's frame in this one.
    pub fn local_point(&self, point: DVec3) -> DVec3 {
        self.local_vector(point - self.origin)
    }

    /// A direction of the parent's frame in this one.
    pub fn local_vector(&self, vector: DVec3) -> DVec3 {
        self.basis.transpose() * vector
    }

    /// A ray of the parent's frame in this one. Distances along it stay the same.
    pub fn local_ray(&self, ray: Ray) -> Ray {
        Ray { origin: self.local_point(ray.origin), direction: self.local_vector(ray.direction) }
    }
}

impl Mul for Frame {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self { origin: self.point(child.origin), basis: self.basis * child.basis }
    }
}

/// A point or vector as seen from above.
pub fn plan(v: DVec3) -> DVec2 {
    DVec2::new(v.x, v.z)
}

/// A point or vector of the ground plan, at height `y`.
pub fn lift(v: DVec2, y: f64) -> DVec3 {
    DVec3::new(v.x, y, v.y)
}

/// The unit vector of the ground plan that `heading` radians points along.
pub fn ahead(heading: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(heading);
    DVec2::new(-sin, cos)
}

/// The heading of a vector of the ground plan, in radians.
pub fn heading_of(v: DVec2) -> f64 {
    libm::atan2(-v.x, v.y)
}

/// The same angle within ±π.
pub fn wrap(angle: f64) -> f64 {
    if angle.abs() <= PI { angle } else { angle - TAU * libm::round(angle / TAU) }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn positive_angles_turn_right_and_up() {
        let right = Frame::facing(DVec3::ZERO, FRAC_PI_2);
        assert!(right.forward().abs_diff_eq(DVec3::NEG_X, 1e-15));
        assert!((right.basis.determinant() - 1.0).abs() < 1e-15);
        assert!((heading_of(plan(right.forward())) - FRAC_PI_2).abs() < 1e-15);

        let raised = Frame::pitched_about(DVec3::Z, FRAC_PI_2);
        assert!(raised.point(2.0 * DVec3::Z).abs_diff_eq(DVec3::new(0.0, 1.0, 1.0), 1e-15));
    }

    #[test]
    fn a_slope_tilts_a_frame_and_keeps_its_heading() {
        let up = DVec3::new(0.3, 1.0, -0.2).normalize();
        let frame = Frame::on_slope(DVec3::ONE, ahead(0.7), up);
        assert!((heading_of(plan(frame.forward())) - 0.7).abs() < 1e-15);
        assert!((frame.basis * frame.basis.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-15));
    }
}
