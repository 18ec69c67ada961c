//! An arrow's arc to a mark at its own height, straight ahead along +Z.

use std::f64::consts::{FRAC_PI_3, FRAC_PI_6};

use glam::DVec3;

use crate::weapon::{Air, Flight};

/// Longer flights are not followed, in seconds.
const LONGEST_FLIGHT_S: f64 = 120.0;
/// Each search for an elevation narrows it this many times.
const NARROWINGS: u32 = 40;

/// One arc, where it comes back down to the height that it started at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trajectory {
    /// Of the launch, in radians above level.
    pub elevation: f64,
    /// Its end. The position's z is the range, and its x the drift to the left.
    pub arrival: Flight,
    /// In seconds.
    pub time_s: f64,
}

impl Trajectory {
    /// The arc for an elevation. `drag` is the C of the [law of motion](crate::drag).
    pub fn new(speed_m_s: f64, drag: f64, elevation: f64, air: &Air) -> Self {
        Self::until(speed_m_s, drag, elevation, air, |flight| -flight.position.y)
    }

    /// The arc that carries farthest.
    pub fn farthest(speed_m_s: f64, drag: f64, air: &Air) -> Self {
        let arc = |elevation| Self::new(speed_m_s, drag, elevation, air);
        let (mut low, mut high) = (0.0, FRAC_PI_3);
        for _ in 0..NARROWINGS {
            let [a, b] = [1.0, 2.0].map(|thirds| low + (high - low) * thirds / 3.0);
            if arc(a).range_m() < arc(b).range_m() { low = a } else { high = b }
        }
        arc(high)
    }

    /// The low arc to a range, or none if the arrow falls short.
    pub fn to(range_m: f64, speed_m_s: f64, drag: f64, air: &Air) -> Option<Self> {
        let arc = |elevation| {
            Self::until(speed_m_s, drag, elevation, air, |flight| flight.position.z - range_m)
        };
        if range_m == 0.0 || air.gravity_m_s2 == 0.0 {
            return Some(arc(0.0)).filter(|level| level.time_s < LONGEST_FLIGHT_S);
        }
        // Only a mark near the end of its reach needs the long search for the farthest arc.
        let clearing = if arc(FRAC_PI_6).arrival.position.y >= 0.0 {
            Some(FRAC_PI_6)
        } else {
            let farthest = Self::farthest(speed_m_s, drag, air);
            (range_m <= farthest.range_m()).then_some(farthest.elevation)
        };
        clearing.map(|mut high| {
            let mut low = 0.0;
            for _ in 0..NARROWINGS {
                let middle = 0.5 * (low + high);
                if arc(middle).arrival.position.y < 0.0 { low = middle } else { high = middle }
            }
            arc(high)
        })
    }

    /// How far ahead it ends, in meters.
    pub fn range_m(&self) -> f64 {
        self.arrival.position.z
    }

    /// How far below the line of its launch it ends, in meters.
    pub fn drop_m(&self) -> f64 {
        self.range_m() * libm::tan(self.elevation) - self.arrival.position.y
    }

    /// Flies until `past` rises above zero.
    fn until(
        speed: f64,
        drag: f64,
        elevation: f64,
        air: &Air,
        past: impl Fn(&Flight) -> f64,
    ) -> Self {
        let (sin, cos) = libm::sincos(elevation);
        let (mut now, mut time_s) =
            (Flight::new(DVec3::ZERO, speed * DVec3::new(0.0, sin, cos)), 0.0);
        while time_s < LONGEST_FLIGHT_S {
            let next = now.next(drag, air);
            if past(&next) > 0.0 {
                let share = past(&now) / (past(&now) - past(&next));
                let time_s = time_s + share * air.substep_s;
                return Self { elevation, arrival: now.toward(&next, share), time_s };
            }
            (now, time_s) = (next, time_s + air.substep_s);
        }
        Self { elevation, arrival: now, time_s }
    }
}
