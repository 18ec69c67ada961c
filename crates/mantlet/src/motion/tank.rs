//! Driving on tracks.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::Body;
use crate::{
    drag::{self, Travel},
    frame::{Frame, ahead, lift, plan, wrap},
    invalid::{Invalid, ensure, not_negative, positive},
    stats::Stat,
    world::Terrain,
};

/// What a tank's driver holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steering {
    /// From −1, full astern, to 1, full ahead. At 0 it brakes.
    pub throttle: f64,
    /// From −1, hard left, to 1, hard right.
    pub steer: f64,
}

/// How a type of tank drives when it is whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrackedDef {
    /// On level ground, in m/s.
    pub top_speed_m_s: f64,
    /// Its top speed in reverse, as a share of that. Suggested: 0.4.
    pub reverse_share: f64,
    /// From rest, in m/s². Suggested: 3.
    pub acceleration_m_s2: f64,
    /// In m/s². Suggested: 7.
    pub braking_m_s2: f64,
    /// Of the hull, in rad/s.
    pub turn_rate: f64,
    /// The steepest ground that it climbs, as rise over run. Suggested: the tangent of 30°.
    pub max_grade: f64,
}

/// A tank's running gear as it is now, with damage and crew counted in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    /// Its figures, with the stats' current values in place of the listed ones.
    pub def: TrackedDef,
    /// Half its width and half its length, in meters.
    pub half_size: DVec2,
    /// In kilograms.
    pub mass_kg: f64,
}

impl TrackedDef {
    pub(super) fn base(&self, stat: Stat) -> Option<f64> {
        match stat {
            Stat::TopSpeed => Some(self.top_speed_m_s),
            Stat::Acceleration => Some(self.acceleration_m_s2),
            Stat::TurnRate => Some(self.turn_rate),
            _ => None,
        }
    }

    pub(super) fn validate(&self) -> Result<(), Invalid> {
        ensure!(
            positive([self.braking_m_s2, self.max_grade])
                && not_negative([self.top_speed_m_s, self.reverse_share])
                && not_negative([self.acceleration_m_s2, self.turn_rate]),
            "it needs brakes, a grade above 0, and no negative speed"
        );
        Ok(())
    }
}

impl Drive {
    /// Drives for `time_s`. On level ground and a straight course the result is exact at any tick.
    pub fn advance(&self, body: &mut Body, steering: Steering, terrain: &Terrain, time_s: f64) {
        body.turn_rate = steering.steer * self.def.turn_rate;
        if steering.throttle == 0.0 && body.turn_rate == 0.0 && body.velocity == DVec3::ZERO {
            return;
        }
        let nose = body.frame.forward();
        let level = plan(nose).length();
        let mut travel = self.roll(body.speed(), steering.throttle, nose.y / level, time_s);

        // The chord of the arc points halfway between the old heading and the new.
        let turn = body.turn_rate * time_s;
        let way = ahead(body.heading + 0.5 * turn) * travel.distance * level;
        let mut place = body.place() + way;
        if !self.can_enter(terrain, place, way) {
            (place, travel) = (body.place(), Travel::default());
        }
        body.heading = wrap(body.heading + turn);
        self.stand(body, place, travel.speed, terrain);
    }

    /// Puts `body` on the ground at `place`, tilted as its four sides lie, doing `speed` m/s.
    pub fn stand(&self, body: &mut Body, place: DVec2, speed: f64, terrain: &Terrain) {
        let forward = ahead(body.heading);
        let (across, along) = (forward.perp() * self.half_size.x, forward * self.half_size.y);
        let [right, left, front, back] =
            [across, -across, along, -along].map(|offset| terrain.height(place + offset));
        let up = lift(across, 0.5 * (right - left)).cross(lift(along, 0.5 * (front - back)));
        let height = terrain.height(place).max(0.5 * (front + back));
        body.frame = Frame::on_slope(lift(place, height), forward, up.normalize_or(DVec3::Y));
        body.velocity = body.frame.forward() * speed;
    }

    /// Gives `body` an `impulse` in N·s. Its tracks take all but what is along its nose.
    pub fn push(&self, body: &mut Body, impulse: DVec3) {
        body.velocity += impulse.project_onto_normalized(body.frame.forward()) / self.mass_kg;
    }

    /// Whether it can move by `way` onto `place`: anything but up ground that is too steep.
    fn can_enter(&self, terrain: &Terrain, place: DVec2, way: DVec2) -> bool {
        if terrain.steepest() < self.def.max_grade {
            return true;
        }
        let uphill = terrain.gradient(place);
        uphill.length_squared() <= self.def.max_grade * self.def.max_grade || uphill.dot(way) <= 0.0
    }

    /// The motion along its nose, on ground that rises by `grade` that way.
    fn roll(&self, speed: f64, throttle: f64, grade: f64, time_s: f64) -> Travel {
        let def = &self.def;
        let pace = if throttle < 0.0 { throttle * def.reverse_share } else { throttle };
        // A climb takes its share of the engine's pull, and all of it at the steepest.
        let spare = (1.0 - grade * pace.signum() / def.max_grade).clamp(0.0, 1.0);
        // Drag is set so that the terminal speed is pace × top speed.
        let push = def.acceleration_m_s2 * spare * pace.signum();
        let drag = drag::drag_for(def.acceleration_m_s2, pace * def.top_speed_m_s);
        if push == 0.0 || !drag.is_finite() {
            return drag::brake(speed, def.braking_m_s2, 0.0, time_s);
        }

        // The brakes take off speed that is the wrong way, or more than the throttle asks for.
        let limit = pace * def.top_speed_m_s;
        let kept = speed.clamp(limit.min(0.0), limit.max(0.0));
        if kept == speed {
            return drag::advance(speed, push, drag, time_s);
        }
        let braking_s = time_s.min((speed - kept).abs() / def.braking_m_s2);
        let braked = drag::brake(speed, def.braking_m_s2, 0.0, braking_s);
        let driven = drag::advance(braked.speed, push, drag, time_s - braking_s);
        Travel { distance: braked.distance + driven.distance, ..driven }
    }
}
