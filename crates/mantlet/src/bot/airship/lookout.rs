//! What lies in a ship's way: the ground, obstacles, other ships and the edge of the map.

use std::f64::consts::FRAC_PI_4;

use glam::DVec3;

use super::{Course, Turn};
use crate::{
    battle::Contact,
    frame::{ahead, heading_of, lift, plan, wrap},
    motion::{Airframe, Body, Helm},
};

/// It looks this far along its way, in seconds, at so many places.
const LOOK_AHEAD_S: f64 = 10.0;
const SOUNDINGS: u32 = 10;
/// A collision this near cannot be avoided, in seconds.
const TOO_LATE_S: f64 = 2.0;
/// Closing this slowly is no crash, in m/s.
const GENTLE_M_S: f64 = 4.0;

pub(super) struct Outlook {
    /// The least height at which its keel is safe, in meters.
    floor_m: f64,
    /// Whether something ahead rises faster than it can climb.
    must_stop: bool,
    /// The heading that takes it away from another ship or the edge, if it needs to.
    escape: Option<f64>,
    pub is_about_to_crash: bool,
}

impl Outlook {
    pub fn new(turn: &mut Turn, airframe: &Airframe, target: Option<Contact>) -> Self {
        let (body, def) = (turn.me.body, turn.view.def());
        let (world, half_size) = (&def.world, turn.me.unit.def().half_size());
        let climb = airframe.terminal(Helm { lift: 1.0, ..Helm::default() }, &def.rules.air).up;
        let mut outlook = Self {
            floor_m: f64::NEG_INFINITY,
            must_stop: false,
            escape: None,
            is_about_to_crash: false,
        };
        let nose = ahead(body.heading);
        for step in 0..=SOUNDINGS {
            let time_s = LOOK_AHEAD_S * f64::from(step) / f64::from(SOUNDINGS);
            let there = body.position() + body.velocity * time_s;
            let [bow, beam] = [nose * half_size.y, nose.perp() * half_size.x];
            let scratch = &mut turn.work.tracer.probe.scratch;
            let heights =
                [bow, -bow, beam, -beam].map(|it| world.height(plan(there) + it, scratch));
            let ground = heights.into_iter().fold(f64::NEG_INFINITY, f64::max);
            outlook.floor_m = outlook.floor_m.max(ground + turn.def.clearance_m);
            outlook.must_stop |= ground > body.position().y + 0.5 * climb.max(0.0) * time_s;
            outlook.is_about_to_crash |=
                time_s <= TOO_LATE_S && ground > there.y && body.velocity.length() > GENTLE_M_S;
        }

        let end = body.place() + plan(body.velocity) * LOOK_AHEAD_S;
        if !world.terrain().contains(body.place().midpoint(end) + nose * half_size.y) {
            outlook.escape = Some(heading_of(-body.place()));
        }
        let room = 2.0 * half_size.y;
        let near = turn.view.bystanders(body.place().min(end) - room, body.place().max(end) + room);
        for other in near.chain(target.filter(Contact::is_in_sight)) {
            if other.id != turn.me.id {
                outlook.watch(turn, &other);
            }
        }
        outlook
    }

    /// Changes `course` as far as safety demands.
    pub fn correct(&self, course: &mut Course, body: &Body) {
        course.height = course.height.max(self.floor_m);
        if let Some(heading) = self.escape {
            (course.heading, course.heading_rate, course.is_chasing) = (heading, 0.0, false);
            let is_facing_it = wrap(heading - body.heading).abs() < FRAC_PI_4;
            course.speed = if is_facing_it { course.speed.abs().max(GENTLE_M_S) } else { 0.0 };
        }
        if self.must_stop {
            (course.speed, course.is_chasing) = (0.0, false);
        }
    }

    /// Turns away from the place at which it would pass `other` too closely.
    fn watch(&mut self, turn: &Turn, other: &Contact) {
        let (mine, theirs) = (turn.me.unit.def(), other.def);
        let offset = other.body.position() - turn.me.body.position();
        let closing = turn.me.body.velocity - other.body.velocity;
        let time_s = offset.dot(closing) / closing.length_squared().max(1.0);
        let miss: DVec3 = offset - closing * time_s;
        let lower = if miss.y > 0.0 { mine } else { theirs };
        let room = mine.half_size().max_element() + theirs.half_size().max_element();
        if (0.0..LOOK_AHEAD_S).contains(&time_s)
            && plan(miss).length() < room
            && miss.y.abs() < lower.height_m()
        {
            // Head-on, both turn right.
            let side = if lift(plan(closing).perp(), 0.0).dot(miss) > 0.0 { -1.0 } else { 1.0 };
            self.escape = Some(heading_of(plan(offset)) + side * 2.0 * FRAC_PI_4);
            let speed = closing.length();
            self.is_about_to_crash |= speed > GENTLE_M_S && offset.length() < room + speed;
        }
    }
}
