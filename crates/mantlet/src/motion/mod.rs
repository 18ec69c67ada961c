//! How units move. It is the one thing in which kinds of unit differ by more than data.

mod tracked;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
pub use tracked::{Drive, TrackedDef};

use crate::frame::{Frame, ahead, wrap};

/// A way of moving.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// On the ground, steering on the spot.
    Tracked(TrackedDef),
}

/// What a driver holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// From −1, full astern, to 1, full ahead. At 0 a tank brakes.
    pub throttle: f64,
    /// From −1, hard left, to 1, hard right.
    pub steer: f64,
}

/// Where a unit is and how it moves, in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// At its hull's [foot](crate::hull::Hull::foot), tilted with the ground.
    pub frame: Frame,
    /// Radians to the right of +Z.
    pub heading: f64,
    /// In m/s.
    pub velocity: DVec3,
    /// To the right, in rad/s.
    pub turn_rate: f64,
}

impl Body {
    /// A level body at rest.
    pub fn new(position: DVec3, heading: f64) -> Self {
        let frame = Frame::facing(position, heading);
        Self { frame, heading, velocity: DVec3::ZERO, turn_rate: 0.0 }
    }

    /// Its foot, in meters.
    pub fn position(&self) -> DVec3 {
        self.frame.origin
    }

    /// Its place on the ground plan, in meters.
    pub fn place(&self) -> DVec2 {
        crate::frame::plan(self.frame.origin)
    }

    /// Along its nose, in m/s; negative in reverse.
    pub fn speed(&self) -> f64 {
        self.velocity.dot(self.frame.forward())
    }

    /// Its frame `share` of the way to where `later` is.
    pub fn frame_toward(&self, later: &Self, share: f64) -> Frame {
        if self.frame == later.frame {
            return self.frame;
        }
        let heading = self.heading + wrap(later.heading - self.heading) * share;
        let up = self.frame.up().lerp(later.frame.up(), share).normalize();
        Frame::on_slope(self.position().lerp(later.position(), share), ahead(heading), up)
    }
}
