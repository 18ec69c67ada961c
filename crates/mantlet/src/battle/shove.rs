//! The one law of collision. With `n` the normal, `r` the arm to the contact, `e` the restitution
//! and `u` the speed at which the two sides close there, the impulse is
//!
//! ```text
//! J = (1 + e)·u / Σ (1/m + (r × n)²/I)
//! ```

use glam::{DVec2, DVec3};

use super::UnitId;
use crate::{
    frame::{lift, plan},
    motion::{Body, Motion},
    unit::UnitDef,
    world::{Capsule, Terrain},
};

/// Rounding leaves no unit farther off the map than this, in meters.
pub(super) const EDGE_SLACK_M: f64 = 1.0;

/// How a unit yields to an impulse.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Give {
    /// 1/m and 1/I, in 1/kg and 1/(kg·m²).
    pub linear: f64,
    pub angular: f64,
    pub restitution: f64,
    /// Whether it can be moved up and down, and so pass over others.
    pub flies: bool,
}

impl Give {
    fn of(def: &UnitDef) -> Self {
        let linear = def.mass_kg.recip();
        match &def.motion {
            // Tracks hold their heading, and nothing rebounds.
            Motion::Tracked(_) => Self { linear, ..Self::default() },
            Motion::Airship(ship) => {
                let angular = ship.yaw_inertia().recip();
                Self { linear, angular, restitution: ship.restitution, flies: true }
            }
        }
    }
}

/// What its neighbors do to a unit in one step. All are found before any is applied.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shove {
    /// It fills this outline between two heights, in meters.
    pub outline: Capsule,
    pub heights: [f64; 2],
    pub give: Give,
    velocity: DVec3,
    turn_rate: f64,
    /// What it gains, in meters, m/s and rad/s.
    pub shift: DVec3,
    pub kick: DVec3,
    pub spin: f64,
    /// The hardest single change of speed in m/s, the unit that caused it, and whether it was upward.
    pub jolt: f64,
    pub by: Option<UnitId>,
    pub is_from_below: bool,
}

impl Shove {
    pub fn new(def: &UnitDef, body: &Body) -> Self {
        let (ahead, foot) = (plan(body.frame.forward()).normalize(), body.position().y);
        Self {
            outline: Capsule::around(body.place(), ahead, def.half_size()),
            heights: [foot, foot + def.height_m()],
            give: Give::of(def),
            velocity: body.velocity,
            turn_rate: body.turn_rate,
            ..Self::default()
        }
    }

    /// Parts two units by the shortest way, if they overlap.
    pub fn meet([(id_a, a), (id_b, b)]: [(UnitId, &mut Self); 2]) {
        let Some(aside) = a.outline.push_out_of(&b.outline) else { return };
        let mut push = lift(aside, 0.0);
        if a.give.flies || b.give.flies {
            let (up, down) = (b.heights[1] - a.heights[0], a.heights[1] - b.heights[0]);
            if up.min(down) <= 0.0 {
                return;
            }
            if up.min(down) < aside.length() {
                push = DVec3::Y * if up < down { up } else { -down };
            }
        }
        let point = a.outline.contact(&b.outline);
        let normal = push.normalize_or_zero();
        let closing = -a.speed_at(point, normal) - b.speed_at(point, -normal);
        let rebound = 1.0 + a.give.restitution.min(b.give.restitution);
        let impulse =
            rebound * closing.max(0.0) / (a.softness(point, normal) + b.softness(point, normal));
        let share = a.lightness(normal) / (a.lightness(normal) + b.lightness(normal));
        if share.is_finite() {
            a.take(push * share, normal * impulse, point, Some(id_b));
            b.take(-push * (1.0 - share), -normal * impulse, point, Some(id_a));
        }
    }

    /// Moves it by `push` out of something fixed at `point`. Returns its change of speed, in m/s.
    pub fn bump(&mut self, push: DVec3, point: DVec2) -> f64 {
        let Some(normal) = push.try_normalize() else { return 0.0 };
        let gained = self.kick.dot(normal) + self.spin * self.lever(point, normal);
        let closing = (-self.speed_at(point, normal) - gained).max(0.0);
        let impulse = (1.0 + self.give.restitution) * closing / self.softness(point, normal);
        self.take(push, normal * impulse, point, None);
        impulse * self.give.linear
    }

    /// Stops it at the edge of the map, without harm. Returns where its `body` then ends up.
    pub fn stay_on(&mut self, terrain: &Terrain, body: &Body) -> DVec2 {
        let place = self.place();
        let inward = lift(terrain.confine(place, 0.0) - place, 0.0);
        if inward != DVec3::ZERO {
            self.shift += inward;
            self.kick -= self.velocity().project_onto(inward);
        }
        // The way back from very far out may be lost in rounding.
        terrain.confine(body.place() + plan(self.shift), -EDGE_SLACK_M)
    }

    /// Where it is, with its shift so far.
    pub fn place(&self) -> DVec2 {
        self.outline.center() + plan(self.shift)
    }

    /// How it moves, with its kick so far.
    pub fn velocity(&self) -> DVec3 {
        self.velocity + self.kick
    }

    fn take(&mut self, shift: DVec3, impulse: DVec3, point: DVec2, by: Option<UnitId>) {
        let kick = if self.give.flies { impulse } else { impulse.with_y(0.0) } * self.give.linear;
        self.shift += shift;
        self.kick += kick;
        self.spin += self.lever(point, impulse) * self.give.angular;
        if kick.length() > self.jolt {
            (self.jolt, self.by, self.is_from_below) = (kick.length(), by, kick.y > 0.0);
        }
    }

    /// r × n about the vertical, to the right. What cannot be spun has none.
    fn lever(&self, point: DVec2, normal: DVec3) -> f64 {
        let arm = if self.give.angular > 0.0 { point - self.outline.center() } else { DVec2::ZERO };
        arm.perp_dot(plan(normal))
    }

    fn speed_at(&self, point: DVec2, normal: DVec3) -> f64 {
        self.velocity.dot(normal) + self.turn_rate * self.lever(point, normal)
    }

    fn lightness(&self, normal: DVec3) -> f64 {
        if self.give.flies || normal.y == 0.0 { self.give.linear } else { 0.0 }
    }

    fn softness(&self, point: DVec2, normal: DVec3) -> f64 {
        let lever = self.lever(point, normal);
        self.lightness(normal) + lever * lever * self.give.angular
    }
}
