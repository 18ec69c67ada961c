//! How a bot fights on foot: it shoots while it can, then closes, guards, waits and strikes.

use glam::{DVec2, DVec3};

use super::{
    Turn,
    gunner::Engagement,
    lever,
    line_of_fire::{has_bystander, has_cover},
    tactics::Tactics,
    tank::Driver,
};
use crate::{
    battle::{Contact, Move, Order},
    dice::Roll,
    frame::{heading_of, wrap},
    motion::Steering,
    person::{Defense, Phase, Stance},
    stats::Stat,
    unit::Fighter,
    weapon::{Mark, lead},
};

/// Archers aim from this long before the arrow is nocked, in seconds.
const FINAL_AIM_S: f64 = 0.5;
/// They loose once the bow points this near the mark, in radians.
const LAID: f64 = 0.002;
/// They aim at this share of the target's height.
const CHEST: f64 = 0.65;
/// A fighter closes to this share of their reach, and waits from this one.
const MEASURE: f64 = 0.8;
const WATCHING: f64 = 1.6;
/// They would cover the rest of the way in this long, in seconds, and so arrive slowly.
const CLOSING_S: f64 = 0.6;
/// How often they use their weapon's usual stroke.
const HABIT: f64 = 0.5;
/// A defense this many points worse than their best is still used now and then.
const WHIM: f64 = 3.0;
/// An onlooker thinks again about this often, in seconds.
const PONDER_S: f64 = 1.5;

pub(super) fn fight(
    turn: &mut Turn,
    me: Fighter,
    stance: &Stance,
    tactics: &mut Tactics,
    driver: &mut Driver,
) {
    let mut roll = tactics.roll();
    if stance.is_onlooker && roll.chance(turn.span_s / PONDER_S) {
        turn.order(Order::Move(Move::Decide));
    }
    if turn.view.def().crowd.is_some_and(|crowd| crowd.team == turn.me.team) {
        return;
    }
    let (target, here) = (tactics.choose_target(turn), turn.me.body.place());
    let world = &turn.view.def().world;
    if let Some(target) = target.filter(Contact::is_in_sight) {
        let gap_m = target.def.gap_m(&target.body.frame, turn.me.body.position());
        if gap_m > turn.def.melee_range_m && gap_m < turn.def.range_m && shoot(turn, &target) {
            return walk(turn, target.body.place(), 0.0);
        }
        if world.is_clear(here, target.body.place(), 0.0) {
            walk(turn, target.body.place(), (gap_m - MEASURE * me.reach_m()) / CLOSING_S);
            return fence(turn, me, stance, &target, gap_m / me.reach_m(), &mut roll);
        }
    }
    // The way round obstacles, and the search, are those of anything else on the ground.
    if let Some(drive) = me.unit.drive() {
        driver.drive(turn, &drive, tactics, (target, Engagement::NoShot));
    }
}

/// Turns to face `place`, and goes there at up to `speed` m/s.
fn walk(turn: &mut Turn, place: DVec2, speed: f64) {
    let (unit, body) = (turn.me.unit, turn.me.body);
    let off = wrap(heading_of(place - body.place()) - body.heading);
    turn.order(Order::Drive(Steering {
        throttle: lever(speed.max(0.0) * libm::cos(off).max(0.0), unit.stat(Stat::TopSpeed)),
        steer: turn.steer_by(off),
    }));
}

/// `reaches` is the distance to the target in lengths of their own reach.
fn fence(
    turn: &mut Turn,
    me: Fighter,
    stance: &Stance,
    target: &Contact,
    reaches: f64,
    roll: &mut Roll,
) {
    if stance.phase != Phase::Ready || reaches > WATCHING {
        return;
    }
    let worth = |defense| Some((me.defense_bonus(defense)? + WHIM * roll.unit(), defense));
    let best = Defense::ALL.into_iter().filter_map(worth).max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, defense)) = best.filter(|&(_, defense)| defense != stance.defense) {
        turn.order(Order::Move(Move::Guard(defense)));
    }

    // There is nothing to wait for from an enemy who cannot strike.
    let is_a_threat = target.phase.is_some_and(|theirs| !theirs.is_helpless());
    if is_a_threat && stance.waited < me.def.sheet.patience() {
        if !stance.waiting {
            turn.order(Order::Move(Move::Wait));
        }
    } else if reaches <= 1.0 {
        let known = &me.held().def.strokes;
        let stroke =
            known[if roll.chance(HABIT) { 0 } else { roll.below(known.len() as u32) as usize }];
        turn.order(Order::Move(Move::Attack { target: target.id, stroke }));
    }
}

/// Works the bow. Returns false without one, or if the target is beyond it or behind cover.
fn shoot(turn: &mut Turn, target: &Contact) -> bool {
    let unit = turn.me.unit;
    let Some(bore) = unit.bore(0, &turn.me.root()).filter(|_| unit.gun_works(0)) else {
        return false;
    };
    let point = target.body.frame.point(DVec3::Y * CHEST * target.def.height_m());
    if has_cover(turn, bore.origin, point) {
        return false;
    }
    let gun = &unit.guns()[0];
    if gun.reload_left() * unit.stat(Stat::Reload) > FINAL_AIM_S {
        return true;
    }

    // The point to aim at moves in its own way, as the drop shrinks with the range.
    let chest = Mark { point, velocity: target.body.velocity };
    let (arrow, air) = (&unit.def().mounts[0].gun.shells[0], &turn.view.def().rules.air);
    let aim_after = |time_s| {
        let later = Mark { point: chest.after(time_s), ..chest };
        lead(arrow, air, Mark::still(bore.origin), later).map(|lead| lead.aim_point)
    };
    let Some((point, next)) = aim_after(0.0).zip(aim_after(turn.span_s)) else { return false };
    let mark = Some(Mark { point, velocity: (next - point) / turn.span_s });
    turn.order(Order::Aim { gun: 0, mark });

    let is_laid = bore.direction.distance((point - bore.origin).normalize_or_zero()) <= LAID;
    let is_steady = gun.bloom() <= turn.def.steadiness;
    if gun.is_loaded() && is_laid && is_steady && !has_bystander(turn, bore.origin, chest.point) {
        turn.order(Order::Fire { gun: 0 });
    }
    true
}
