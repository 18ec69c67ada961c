//! How a bot flies an airship: it holds its range, brings its guns to bear, and keeps off the ground.

mod lookout;
mod tools;

use std::f64::consts::PI;

use glam::DVec2;

use self::{lookout::Outlook, tools::Need};
use super::{Turn, gunner::Engagement, tactics::Tactics};
use crate::{
    battle::{Contact, Order},
    frame::{heading_of, plan, wrap},
    motion::{Airframe, Controls, Helm},
    stats::Stat,
};

/// It flies straight at a target that will stay beyond this multiple of its range for a while.
const FAR: f64 = 1.4;
/// It means to close a gap in range, height or heading in this many seconds.
const CLOSE_RANGE_S: f64 = 8.0;
const CLOSE_HEIGHT_S: f64 = 4.0;
const CLOSE_HEADING_S: f64 = 1.0;
/// And a gap in any speed in this many.
const CLOSE_SPEED_S: f64 = 0.6;
/// It keeps its target this share of a gun's half arc from the middle, at most.
const ARC_USED: f64 = 0.7;
/// It tries this many bearings all round for the one on which the most guns bear.
const BEARINGS: u32 = 24;
/// Half a turn costs this share of a bearing's worth, so that it does not swing between two.
const TURN_COST: f64 = 0.3;

/// Where the pilot wants the ship.
struct Course {
    /// In radians, and how fast that changes.
    heading: f64,
    heading_rate: f64,
    /// Along the keel, in m/s.
    speed: f64,
    /// Of the keel, in meters.
    height: f64,
    is_chasing: bool,
}

pub(super) fn fly(
    turn: &mut Turn,
    airframe: &Airframe,
    tactics: &mut Tactics,
    (target, fight): (Option<Contact>, Engagement),
) {
    let (body, air) = (turn.me.body, &turn.view.def().rules.air);
    let top = airframe.terminal(Helm { throttle: 1.0, rudder: 0.0, lift: 1.0 }, air);
    let outlook = Outlook::new(turn, airframe, target);
    let mut course = match target {
        Some(target) if target.is_in_sight() => engage(turn, &target, fight, top.ahead),
        _ => make_for(turn, tactics.search(turn, target, top.ahead), top.ahead),
    };
    outlook.correct(&mut course, body);

    let off = wrap(course.heading - body.heading);
    let rise = course.height - body.position().y;
    let helm = steer(turn, airframe, &course);
    if turn.me.controls != Controls::Airship(helm) {
        turn.order(Order::Fly(helm));
    }

    let is_spun = body.turn_rate * off < 0.0 && body.turn_rate.abs() > 0.25;
    let need = if !airframe.floats() {
        Some(if outlook.is_about_to_crash { Need::Brace } else { Need::Float })
    } else if outlook.is_about_to_crash {
        Some(Need::Brace)
    } else if is_spun {
        Some(Need::Steady)
    } else if rise > turn.def.clearance_m {
        Some(Need::Climb)
    } else if rise < -turn.def.range_m && target.is_some() {
        Some(Need::Dive)
    } else if off.abs() > 0.25 * PI {
        Some(Need::Turn)
    } else {
        course.is_chasing.then_some(Need::Speed)
    };
    tools::choose(turn, need);
}

fn make_for(turn: &Turn, goal: DVec2, speed: f64) -> Course {
    let heading = heading_of(goal - turn.me.body.place());
    Course { heading, heading_rate: 0.0, speed, height: f64::NEG_INFINITY, is_chasing: false }
}

fn engage(turn: &Turn, target: &Contact, fight: Engagement, top_speed: f64) -> Course {
    let (body, range_m) = (turn.me.body, turn.def.range_m);
    let (toward, distance_m) = (target.body.place() - body.place()).normalize_and_length();
    // It flies level with another ship, and as low as it dares over anything else.
    let height =
        if target.def.motion.flies() { target.body.position().y } else { f64::NEG_INFINITY };
    let chase = Course { height, ..make_for(turn, target.body.place(), top_speed) };
    let nearing = plan(body.velocity - target.body.velocity).dot(toward).max(0.0);
    if distance_m - nearing * CLOSE_RANGE_S > FAR * range_m {
        return Course { is_chasing: true, ..chase };
    }
    if fight == Engagement::NoShot && distance_m > range_m {
        return chase;
    }

    let abeam = best_bearing(turn, wrap(chase.heading - body.heading));
    let (sin, cos) = libm::sincos(abeam);
    let closing = (distance_m - range_m) / CLOSE_RANGE_S + plan(target.body.velocity).dot(toward);
    // With its guns to the side it closes or opens by turning a little toward or away.
    let slant = 0.4 * sin * (distance_m / range_m - 1.0).clamp(-0.5, 0.5);
    let crossing = toward.perp_dot(plan(target.body.velocity - body.velocity));
    Course {
        heading: chase.heading - abeam + slant,
        heading_rate: crossing / distance_m.max(1.0),
        speed: cos * closing + sin.abs() * turn.def.cruise * top_speed.min(range_m),
        ..chase
    }
}

/// The angle off the bow at which its working guns do the most, for a target that is at `now`.
fn best_bearing(turn: &Turn, now: f64) -> f64 {
    let unit = turn.me.unit;
    let worth = |bearing: f64| {
        let guns = unit.def().mounts.iter().enumerate().filter(|&(gun, _)| unit.gun_works(gun));
        let bearing_on = guns.filter_map(|(gun, mount)| {
            let off = wrap(bearing - mount.facing).abs() / (ARC_USED * mount.half_arc);
            let shell = &mount.gun.shells[unit.guns()[gun].shell()];
            let rate = shell.full_damage() / unit.gun_stat(Stat::Reload, gun);
            (off <= 1.0).then_some(rate * (1.0 - 0.2 * off * off))
        });
        (1.0 + bearing_on.sum::<f64>()) * (1.0 - TURN_COST * wrap(bearing - now).abs() / PI)
    };
    let bearings = (0..BEARINGS).map(|step| wrap(2.0 * PI * f64::from(step) / f64::from(BEARINGS)));
    let best = bearings.map(|it| (worth(it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(0.0, |(_, bearing)| bearing)
}

/// The helm that brings the ship onto `course` without overshoot.
fn steer(turn: &Turn, airframe: &Airframe, course: &Course) -> Helm {
    let (body, air) = (turn.me.body, &turn.view.def().rules.air);
    let lag_s = CLOSE_SPEED_S.max(2.0 * turn.span_s);
    let most = |helm: Helm| airframe.accelerations(helm, air);
    let full = most(Helm { throttle: 1.0, rudder: 0.0, lift: 1.0 });
    let most_turn = most(Helm { rudder: 1.0, ..Helm::default() }).turn;
    // The lever that reaches a speed in time, where a full one gives `push`.
    let lever = |gap: f64, push: f64| (gap / (lag_s * push.max(1e-6))).clamp(-1.0, 1.0);
    // The speed at which to close a gap, so that half of `push` can still stop it: v² = a·d.
    let approach = |gap: f64, push: f64, time_s: f64| {
        (gap.abs() / time_s).min((push.max(0.0) * gap.abs()).sqrt()).copysign(gap)
    };

    let off = wrap(course.heading - body.heading);
    let turn_rate = approach(off, most_turn, CLOSE_HEADING_S) + course.heading_rate;
    let climb = approach(course.height - body.position().y, full.up, CLOSE_HEIGHT_S);
    // Side engines at full throttle have nothing left to turn with.
    let spare = (1.0 - off.abs()).max(0.3);
    let throttle = lever(course.speed - body.speed(), full.ahead).clamp(-spare, spare);
    // Engines of unequal strength yaw the ship, which the rudder must hold against.
    let drift = throttle * full.turn * lag_s;
    Helm {
        throttle,
        rudder: lever(turn_rate - body.turn_rate - drift, most_turn),
        lift: lever(climb - body.velocity.y, full.up),
    }
}
