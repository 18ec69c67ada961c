//! A projectile under gravity and drag.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::drag;

/// What a projectile flies through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    /// Downward, in m/s². Suggested: 9.81.
    pub gravity_m_s2: f64,
    /// Suggested: 1.225.
    pub density_kg_m3: f64,
    /// The air's velocity in the world, in m/s.
    pub wind: DVec3,
    /// A flight is a chain of straight pieces of this many seconds, whatever the tick.
    /// Suggested: 0.02, which stays within half a millimeter of the arc.
    pub substep_s: f64,
}

/// A projectile at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// In the world, in meters.
    pub position: DVec3,
    /// In the world, in m/s.
    pub velocity: DVec3,
    /// Along its path since the launch, in meters.
    pub flown_m: f64,
}

impl Flight {
    /// A projectile as it is launched.
    pub fn new(position: DVec3, velocity: DVec3) -> Self {
        Self { position, velocity, flown_m: 0.0 }
    }

    /// One substep later, for a projectile whose C in the [law of motion](crate::drag) is `drag`.
    ///
    /// Half of gravity's pull comes before the drag and half after (Strang splitting), which is
    /// exact for either alone. Drag acts along the airspeed, never per axis.
    #[inline]
    pub fn next(&self, drag: f64, air: &Air) -> Self {
        let pull = DVec3::NEG_Y * (0.5 * air.gravity_m_s2 * air.substep_s);
        let (direction, airspeed) = (self.velocity + pull - air.wind).normalize_and_length();
        let travel = drag::glide(airspeed, drag, air.substep_s);
        let moved = direction * travel.distance + air.wind * air.substep_s;
        Self {
            position: self.position + moved,
            velocity: direction * travel.speed + air.wind + pull,
            flown_m: self.flown_m + moved.length(),
        }
    }

    /// The instant `share` of the way to `next`.
    pub fn toward(&self, next: &Self, share: f64) -> Self {
        Self {
            position: self.position.lerp(next.position, share),
            velocity: self.velocity.lerp(next.velocity, share),
            flown_m: self.flown_m + (next.flown_m - self.flown_m) * share,
        }
    }
}
