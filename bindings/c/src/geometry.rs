//! Vectors, frames, rays and lines.

use mantlet::{DQuat, DVec3, Invalid, check, mesh};

/// A point in meters, or a vector: +X is left, +Y up and +Z forward.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Vec3 {
    /// To the left.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Forward.
    pub z: f64,
}

/// A rotation. No rotation is (0, 0, 0, 1).
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Quat {
    /// The axis's x, times the sine of half the angle.
    pub x: f64,
    /// The same for y.
    pub y: f64,
    /// The same for z.
    pub z: f64,
    /// The cosine of half the angle.
    pub w: f64,
}

/// Where something is in the world, and how it is turned.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Frame {
    /// In meters.
    pub origin: Vec3,
    /// Of any length but zero.
    pub rotation: Quat,
}

/// A half-line.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Ray {
    /// In meters.
    pub origin: Vec3,
    /// Of any length but zero. Those that Mantlet gives have length 1.
    pub direction: Vec3,
}

/// What a debug line shows, to choose its color by.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum LineKind {
    /// An edge of a hull's armor.
    Armor,
    /// An edge of a component inside it.
    Volume,
    /// A shell's way to a layer that it got through.
    Penetrated,
    /// Its way to one that stopped it.
    Stopped,
    /// Its way to one that it bounced off.
    Ricochet,
    /// Its way on, with nothing to meet.
    Onward,
    /// A fragment's flight.
    Fragment,
}

/// A line to draw.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Line {
    /// In the world, in meters.
    pub from: Vec3,
    /// In the world, in meters.
    pub to: Vec3,
    /// What it shows.
    pub kind: LineKind,
}

/// A level frame that faces `heading` radians to the right of +Z. Unlike one that is built with
/// your own sine, it has the same bits on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_facing(origin: Vec3, heading: f64) -> Frame {
    mantlet::Frame::facing(origin.into(), heading).into()
}

impl From<Vec3> for DVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for Vec3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<mantlet::Frame> for Frame {
    fn from(frame: mantlet::Frame) -> Self {
        let [x, y, z, w] = DQuat::from_mat3(&frame.basis).to_array();
        Self { origin: frame.origin.into(), rotation: Quat { x, y, z, w } }
    }
}

impl From<mesh::Ray> for Ray {
    fn from(ray: mesh::Ray) -> Self {
        Self { origin: ray.origin.into(), direction: ray.direction.into() }
    }
}

impl Vec3 {
    pub(crate) fn checked(self, what: &str) -> Result<DVec3, Invalid> {
        check::vector(what, self.into())
    }
}

impl Frame {
    pub(crate) fn checked(&self) -> Result<mantlet::Frame, Invalid> {
        let Quat { x, y, z, w } = self.rotation;
        check::frame(self.origin.into(), DQuat::from_xyzw(x, y, z, w))
    }
}

impl Ray {
    pub(crate) fn unchecked(&self) -> mesh::Ray {
        mesh::Ray { origin: self.origin.into(), direction: self.direction.into() }
    }

    #[inline]
    pub(crate) fn checked(&self) -> Result<mesh::Ray, Invalid> {
        check::ray(self.origin.into(), self.direction.into())
    }
}
