//! A step of flight in closed form, for one ship or a fleet.

use glam::{DMat3, DVec2, DVec3};

use super::{Airframe, Helm, Rates};
use crate::{
    drag::{self, Travel},
    frame::{lift, plan, wrap},
    motion::Body,
    weapon::Air,
};

/// So many ships of a fleet go through each stage together.
const SQUADRON: usize = 32;

/// One ship between the stages of its step.
#[derive(Clone, Copy, Default)]
struct Step {
    push: Rates,
    yaw: Travel,
    up: Travel,
    /// The cosine and sine of half the turn, and the keel's direction by then, on the ground plan.
    half_turn: DVec2,
    keel: DVec2,
    /// The airspeed along the keel and across it, and then the motion that comes of each.
    level: [Travel; 2],
}

impl Airframe {
    /// Flies a level `body` for `time_s`. Height, heading and straight flight are exact at any
    /// tick. In a turn the keel is held at its middle heading, which is right to second order.
    pub fn advance(&self, body: &mut Body, helm: Helm, air: &Air, time_s: f64) {
        fly::<1>(&[(*self, helm)], std::slice::from_mut(body), air, time_s);
    }

    /// [`advance`](Self::advance) for each ship and the body of the same index: the same bits, sooner.
    pub fn advance_fleet(ships: &[(Self, Helm)], bodies: &mut [Body], air: &Air, time_s: f64) {
        for (ships, bodies) in ships.chunks(SQUADRON).zip(bodies.chunks_mut(SQUADRON)) {
            fly::<SQUADRON>(ships, bodies, air, time_s);
        }
    }
}

/// Flies up to `N` ships. Each stage of a ship waits on the one before, so all ships take a stage
/// before any takes the next, and the processor overlaps them.
fn fly<const N: usize>(ships: &[(Airframe, Helm)], bodies: &mut [Body], air: &Air, time_s: f64) {
    let mut steps = [Step::default(); N];
    let steps = &mut steps[..ships.len().min(bodies.len())];
    for (step, (airframe, helm)) in steps.iter_mut().zip(ships) {
        step.push = airframe.accelerations(*helm, air);
    }
    for ((step, (airframe, _)), body) in steps.iter_mut().zip(ships).zip(&*bodies) {
        let speeds = [body.turn_rate, body.velocity.y - air.wind.y];
        let drags = [airframe.drag().angular, airframe.drag().vertical];
        [step.yaw, step.up] =
            drag::advance_axes(speeds, [step.push.turn, step.push.up], drags, time_s);
    }
    for (step, body) in steps.iter_mut().zip(&*bodies) {
        step.half_turn = rotor(0.5 * step.yaw.distance);
        step.keel = step.half_turn.rotate(plan(body.frame.forward()));
        let airspeed = plan(body.velocity - air.wind);
        step.level[0].speed = airspeed.dot(step.keel);
        step.level[1].speed = airspeed.dot(step.keel.perp());
    }
    for (step, (airframe, _)) in steps.iter_mut().zip(ships) {
        let drags = [airframe.drag().longitudinal, airframe.drag().lateral];
        step.level = drag::advance_axes(
            step.level.map(|it| it.speed),
            [step.push.ahead, 0.0],
            drags,
            time_s,
        );
    }
    for (step, body) in steps.iter().zip(bodies) {
        step.arrive(body, air, time_s);
    }
}

impl Step {
    #[inline]
    fn arrive(&self, body: &mut Body, air: &Air, time_s: f64) {
        let Self { yaw, up, half_turn, keel, level: [ahead, aside], .. } = *self;
        let moved = lift(keel * ahead.distance + keel.perp() * aside.distance, up.distance);
        body.velocity = lift(keel * ahead.speed + keel.perp() * aside.speed, up.speed) + air.wind;
        body.frame.origin += moved + air.wind * time_s;
        (body.heading, body.turn_rate) = (wrap(body.heading + yaw.distance), yaw.speed);

        // One Newton step keeps the nose a unit vector, at a fraction of the cost of a root.
        let nose = half_turn.rotate(keel);
        let nose = nose * (1.5 - 0.5 * nose.length_squared());
        body.frame.basis = DMat3::from_cols(lift(-nose.perp(), 0.0), DVec3::Y, lift(nose, 0.0));
    }
}

/// The cosine and sine of `angle`. A tick's turn is small, and their series reach the last bit.
#[inline]
fn rotor(angle: f64) -> DVec2 {
    if angle.abs() > 0.02 {
        let (sin, cos) = libm::sincos(angle);
        return DVec2::new(cos, sin);
    }
    let [cos, sin_over_angle] =
        [[1.0, 0.5, 1.0 / 24.0, 1.0 / 720.0], [1.0, 1.0 / 6.0, 1.0 / 120.0, 1.0 / 5040.0]]
            .map(|terms| drag::series(-angle * angle, terms));
    DVec2::new(cos, angle * sin_over_angle)
}
