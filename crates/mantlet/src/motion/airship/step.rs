//! A step of flight in closed form, for one ship or a fleet.

use fearless_simd::{Level, dispatch};
use glam::{DMat3, DVec2, DVec3};

use super::{Airframe, Helm};
use crate::{
    drag::{self, Travel},
    frame::{lift, plan, wrap},
    motion::Body,
    weapon::Air,
};

/// So many ships of a fleet go through each stage together.
const SQUADRON: usize = 32;

/// Two axes of each ship, side by side. `drag` puts as many as it can in one SIMD register.
struct Axes<const AXES: usize> {
    speeds: [f64; AXES],
    pushes: [f64; AXES],
    drags: [f64; AXES],
}

impl<const AXES: usize> Axes<AXES> {
    const AT_REST: Self = Self { speeds: [0.0; AXES], pushes: [0.0; AXES], drags: [0.0; AXES] };

    #[inline(always)]
    fn set(&mut self, ship: usize, speeds: [f64; 2], pushes: [f64; 2], drags: [f64; 2]) {
        self.speeds.as_chunks_mut().0[ship] = speeds;
        self.pushes.as_chunks_mut().0[ship] = pushes;
        self.drags.as_chunks_mut().0[ship] = drags;
    }

    #[inline(always)]
    fn advance(&self, time_s: f64) -> [Travel; AXES] {
        drag::advance_axes(self.speeds, self.pushes, self.drags, time_s)
    }
}

/// What one ship keeps between the stages of its step.
#[derive(Clone, Copy, Default)]
struct Step {
    push_ahead: f64,
    /// The cosine and sine of half the turn, and the keel's direction by then, on the ground plan.
    half_turn: DVec2,
    keel: DVec2,
}

impl Airframe {
    /// Flies a level `body` for `time_s`. Height, heading and straight flight are exact at any
    /// tick. In a turn the keel is held at its middle heading, which is right to second order.
    pub fn advance(&self, body: &mut Body, helm: Helm, air: &Air, time_s: f64) {
        fly::<1, 2>(&[(*self, helm)], std::slice::from_mut(body), air, time_s);
    }

    /// [`advance`](Self::advance) for each ship and the body of the same index: the same bits, sooner.
    pub fn advance_fleet(ships: &[(Self, Helm)], bodies: &mut [Body], air: &Air, time_s: f64) {
        dispatch!(Level::new(), _simd => {
            for (ships, bodies) in ships.chunks(SQUADRON).zip(bodies.chunks_mut(SQUADRON)) {
                fly::<SQUADRON, { 2 * SQUADRON }>(ships, bodies, air, time_s);
            }
        });
    }
}

/// Flies up to `SHIPS` ships. Each stage of a ship waits on the one before, so all ships take a
/// stage before any takes the next, and the processor overlaps them.
#[inline(always)]
fn fly<const SHIPS: usize, const AXES: usize>(
    ships: &[(Airframe, Helm)],
    bodies: &mut [Body],
    air: &Air,
    time_s: f64,
) {
    let (mut steps, mut axes) = ([Step::default(); SHIPS], Axes::<AXES>::AT_REST);
    for (at, ((step, (airframe, helm)), body)) in
        steps.iter_mut().zip(ships).zip(&*bodies).enumerate()
    {
        let (push, drag) = (airframe.accelerations(*helm, air), airframe.drag());
        let speeds = [body.turn_rate, body.velocity.y - air.wind.y];
        axes.set(at, speeds, [push.turn, push.up], [drag.angular, drag.vertical]);
        step.push_ahead = push.ahead;
    }
    let yaw_and_up = axes.advance(time_s);

    for (at, ((step, (airframe, _)), body)) in steps.iter_mut().zip(ships).zip(&*bodies).enumerate()
    {
        step.half_turn = rotor(0.5 * yaw_and_up[2 * at].distance);
        step.keel = step.half_turn.rotate(plan(body.frame.forward()));
        let (airspeed, drag) = (plan(body.velocity - air.wind), airframe.drag());
        let speeds = [airspeed.dot(step.keel), airspeed.dot(step.keel.perp())];
        axes.set(at, speeds, [step.push_ahead, 0.0], [drag.longitudinal, drag.lateral]);
    }
    let ahead_and_aside = axes.advance(time_s);

    for (at, (step, body)) in steps[..ships.len()].iter().zip(bodies).enumerate() {
        let travels = [yaw_and_up.as_chunks().0[at], ahead_and_aside.as_chunks().0[at]];
        step.arrive(body, travels, air, time_s);
    }
}

impl Step {
    #[inline(always)]
    fn arrive(&self, body: &mut Body, travels: [[Travel; 2]; 2], air: &Air, time_s: f64) {
        let (Self { half_turn, keel, .. }, [[yaw, up], [ahead, aside]]) = (*self, travels);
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
#[inline(always)]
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
