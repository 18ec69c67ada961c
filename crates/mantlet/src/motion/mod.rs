//! How units move. It is the one thing in which kinds of unit differ by more than data.
//!
//! Each kind has a file or folder here, and a variant in [`Motion`] (as listed) and [`Controls`]
//! (what its driver holds). A unit gives its [`Drive`] or [`Airframe`] as it is now, with damage
//! counted in, and that moves a [`Body`]. A person walks by the law that a tank drives by.

mod airship;
mod tank;

use std::fmt::Arguments;

pub use airship::{Airframe, AirshipDef, Drag, EngineDef, Forces, Helm, Rates};
use glam::{DMat3, DVec2, DVec3};
use serde::{Deserialize, Serialize};
pub use tank::{Drive, Steering, TrackedDef};

use crate::{
    damage::{Anatomy, ComponentId},
    frame::{Frame, ahead, plan, wrap},
    invalid::Invalid,
    save::is_tame,
    stats::{Change, Stat},
};

/// A way of moving.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// On the ground, steering on the spot.
    Tracked(TrackedDef),
    /// Under a balloon.
    Airship(AirshipDef),
}

/// What moves a unit as it is now, with damage, tools and crew counted in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gear {
    /// A tank's.
    Tracked(Drive),
    /// An airship's.
    Airship(Airframe),
}

/// What a unit's driver holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Controls {
    /// A tank's.
    Tracked(Steering),
    /// An airship's.
    Airship(Helm),
}

impl Motion {
    /// Its controls with nobody at them.
    pub(crate) fn idle(&self) -> Controls {
        match self {
            Self::Tracked(_) => Controls::Tracked(Steering::default()),
            Self::Airship(_) => Controls::Airship(Helm::default()),
        }
    }

    /// Whether it leaves the ground.
    pub fn flies(&self) -> bool {
        matches!(self, Self::Airship(_))
    }

    /// A stat before any modifier, if this way of moving has it.
    pub fn base(&self, stat: Stat) -> Option<f64> {
        match self {
            Self::Tracked(def) => def.base(stat),
            Self::Airship(def) => def.base(stat),
        }
    }

    /// The share of its base below which no modifier takes a stat.
    pub(crate) fn least_share(&self, stat: Stat) -> f64 {
        match self {
            Self::Airship(def) if stat.is_drag() => def.least_drag,
            _ => 0.0,
        }
    }

    /// Visits the changes that follow from the shares of HP that `health` gives, with reasons.
    pub(crate) fn for_each_loss(
        &self,
        health: impl Fn(ComponentId) -> f64,
        visit: impl FnMut(Stat, Change, Arguments),
    ) {
        match self {
            Self::Tracked(_) => {}
            Self::Airship(def) => def.for_each_loss(health, visit),
        }
    }

    pub(crate) fn validate(&self, anatomy: &Anatomy) -> Result<(), Invalid> {
        match self {
            Self::Tracked(def) => def.validate(),
            Self::Airship(def) => def.validate(anatomy),
        }
    }
}

impl Controls {
    /// Whether saved ones are [tame](is_tame).
    pub(crate) fn is_sound(&self) -> bool {
        match *self {
            Self::Tracked(Steering { throttle, steer }) => is_tame([throttle, steer]),
            Self::Airship(Helm { throttle, rudder, lift }) => is_tame([throttle, rudder, lift]),
        }
    }
}

impl Gear {
    /// Gives `body` an `impulse` in N·s at `point`, both in the world.
    pub fn push(&self, body: &mut Body, impulse: DVec3, point: DVec3) {
        match self {
            Self::Tracked(drive) => drive.push(body, impulse),
            Self::Airship(airframe) => airframe.push(body, impulse, point),
        }
    }
}

/// Where a unit is and how it moves, in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// At its hull's [foot](crate::hull::Hull::foot), and on the ground tilted with it.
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
        plan(self.frame.origin)
    }

    /// Along its nose, in m/s; negative in reverse.
    pub fn speed(&self) -> f64 {
        self.velocity.dot(self.frame.forward())
    }

    /// Whether a saved one is upright, and [tame](is_tame).
    pub(crate) fn is_sound(&self) -> bool {
        let Self { frame, heading, velocity, turn_rate } = *self;
        let squared = frame.basis * frame.basis.transpose();
        squared.abs_diff_eq(DMat3::IDENTITY, 1e-6)
            && frame.up().y > 0.0
            && is_tame([frame.origin.length(), heading, velocity.length(), turn_rate])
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
