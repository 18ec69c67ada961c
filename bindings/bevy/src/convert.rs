//! Between Bevy's f32 types and the engine's f64 ones, which come from another version of glam.

use bevy::prelude::*;
use mantlet::{DMat3, DQuat, DVec3, Frame, mesh::Ray};

/// Turns a unit's +Z nose to Bevy's −Z, and back.
pub(crate) const HALF_TURN: Frame =
    Frame { origin: DVec3::ZERO, basis: DMat3::from_cols(DVec3::NEG_X, DVec3::Y, DVec3::NEG_Z) };

/// Gives one of the engine's values as Bevy's type.
pub trait ToBevy {
    /// That type.
    type Output;

    /// The same value, rounded to f32.
    fn to_bevy(self) -> Self::Output;
}

/// Gives one of Bevy's values as the engine's type.
pub trait ToMantlet {
    /// That type.
    type Output;

    /// The same value in f64.
    fn to_mantlet(self) -> Self::Output;
}

impl ToBevy for DVec3 {
    type Output = Vec3;

    fn to_bevy(self) -> Vec3 {
        self.as_vec3().to_array().into()
    }
}

impl ToMantlet for Vec3 {
    type Output = DVec3;

    fn to_mantlet(self) -> DVec3 {
        self.as_dvec3().to_array().into()
    }
}

impl ToMantlet for Ray3d {
    type Output = Ray;

    fn to_mantlet(self) -> Ray {
        Ray::new(self.origin.to_mantlet(), self.direction.to_mantlet())
    }
}

/// The transform's forward is the frame's.
impl ToBevy for Frame {
    type Output = Transform;

    fn to_bevy(self) -> Transform {
        transform_of(self * HALF_TURN)
    }
}

/// The frame's forward is the transform's. A frame has no scale.
impl ToMantlet for Transform {
    type Output = Frame;

    fn to_mantlet(self) -> Frame {
        frame_of(&self) * HALF_TURN
    }
}

/// The transform that moves points as `frame` does.
pub(crate) fn transform_of(frame: Frame) -> Transform {
    let rotation = Quat::from_array(DQuat::from_mat3(&frame.basis).as_quat().to_array());
    Transform::from_translation(frame.origin.to_bevy()).with_rotation(rotation)
}

/// The frame that moves points as `transform` does, but for its scale.
pub(crate) fn frame_of(transform: &Transform) -> Frame {
    let rotation = DQuat::from_array(transform.rotation.as_dquat().to_array());
    Frame::new(transform.translation.to_mantlet(), rotation)
}
