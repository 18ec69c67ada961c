//! How a bot aims and when it fires.

use std::f64::consts::TAU;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use smallvec::smallvec;

use super::{
    Turn,
    line_of_fire::can_reach,
    weak_spot::{Sights, WeakSpot},
};
use crate::{
    battle::{Contact, Order, UnitId},
    frame::{ahead, lift, wrap},
    mesh::Ray,
    stats::Stat,
    weapon::{Gun, Mark, PerGun, lead},
};

/// It aims with care from this long before the gun is loaded, in seconds.
const FINAL_AIM_S: f64 = 1.5;
/// How long a choice of weak spot holds, in seconds.
const SPOT_HOLDS_S: f64 = 2.0;
/// The gun is laid when it points this near the mark, as a share of the target's height.
const LAID: f64 = 0.1;
/// It throws away a reload only for a shell that is this many times as good.
const WORTH_A_RELOAD: f64 = 2.0;
/// Far enough that a point stands for a direction, in meters.
const FAR_M: f64 = 1000.0;

/// How the fight with its target stands, from its best gun. The later, the better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Engagement {
    /// It has no line of fire.
    NoShot,
    /// Its target is higher than the gun can point.
    TooHigh,
    /// Nothing that it can see can be penetrated.
    Futile,
    /// The gun cannot bear until the hull turns by this many radians.
    TurnHull(f64),
    Reloading,
    Aiming,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gunner {
    /// For each gun.
    choices: PerGun<Option<Choice>>,
    /// When it last had something better to do than to try its luck, in seconds.
    hopeful_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Choice {
    target: UnitId,
    time_s: f64,
    /// None if no part of the target could be reached.
    spot: Option<WeakSpot>,
}

impl Gunner {
    /// The points that it has chosen to aim at.
    pub fn spots(&self) -> impl Iterator<Item = DVec3> {
        self.choices.iter().flatten().filter_map(|choice| Some(choice.spot.as_ref()?.point))
    }

    pub fn new(guns: usize) -> Self {
        Self { choices: smallvec![None; guns], hopeful_s: 0.0 }
    }

    pub fn work(&mut self, turn: &mut Turn, target: Option<Contact>) -> Engagement {
        self.choices.resize(turn.me.unit.guns().len(), None);
        let mut best = Engagement::NoShot;
        for (gun, choice) in (0..=u8::MAX).zip(&mut self.choices) {
            let bore = turn.me.unit.bore(gun.into(), &turn.me.root());
            let Some(bore) = bore.filter(|_| turn.me.unit.gun_works(gun.into())) else { continue };
            let engagement = match target.filter(Contact::is_in_sight) {
                Some(target) => engage(turn, gun, bore, &target, choice),
                None => watch(turn, gun, bore, target),
            };
            best = if engagement > best { engagement } else { best };
        }
        let is_loaded = turn.me.unit.guns().iter().any(Gun::is_loaded);
        if best > Engagement::Futile || !is_loaded {
            self.hopeful_s = turn.now_s;
        }
        let tries_its_luck = turn.now_s - self.hopeful_s > turn.def.hold_fire_s;
        if best == Engagement::Futile && tries_its_luck { Engagement::Aiming } else { best }
    }
}

/// Points the gun where the enemy was or the last shell came from, or else sweeps the way ahead.
fn watch(turn: &mut Turn, gun: u8, bore: Ray, lost: Option<Contact>) -> Engagement {
    let way = match (turn.alarm(), lost) {
        (Some(way), _) => way,
        (None, Some(lost)) => (lost.body.place() - turn.me.body.place()).normalize_or_zero(),
        (None, None) => {
            let phase = turn.now_s / turn.def.sweep_s + turn.phase;
            let facing = turn.me.unit.def().mounts[usize::from(gun)].facing;
            ahead(turn.me.body.heading + facing + turn.def.sweep * libm::sin(TAU * phase))
        }
    };
    turn.order(Order::Aim { gun, mark: Some(Mark::still(bore.origin + lift(way * FAR_M, 0.0))) });
    Engagement::NoShot
}

/// Loads the shell that takes the most HP at `spot`, if that is over `factor` times what the
/// present one takes. Returns whether it does.
fn change_shell(turn: &mut Turn, gun: u8, factor: f64, sights: &Sights, spot: &WeakSpot) -> bool {
    let (unit, index) = (turn.me.unit, usize::from(gun));
    let (shells, present) = (&unit.def().mounts[index].gun.shells, unit.guns()[index].shell());
    if shells.len() == 1 {
        return false;
    }
    let mut hp_of = |shell: usize| sights.mean_hp(turn, &shells[shell], spot);
    let to_beat = factor * hp_of(present);
    let others = (0..shells.len()).filter(|&it| it != present).map(|it| (hp_of(it), it as u8));
    let best = others.filter(|other| other.0 > to_beat).max_by(|a, b| a.0.total_cmp(&b.0));
    best.inspect(|&(_, shell)| turn.order(Order::Load { gun, shell })).is_some()
}

fn engage(
    turn: &mut Turn,
    gun: u8,
    bore: Ray,
    target: &Contact,
    choice: &mut Option<Choice>,
) -> Engagement {
    let (unit, index) = (turn.me.unit, usize::from(gun));
    let (state, mount) = (&unit.guns()[index], &unit.def().mounts[index]);
    let shell = &*mount.gun.shells[state.shell()];
    let is_final = state.reload_left() * unit.gun_stat(Stat::Reload, index) <= FINAL_AIM_S;

    let (root, swivel) = (turn.me.root(), &unit.def().hull.swivels()[index]);
    let aim_at = |point: DVec3| swivel.aim_at(root.local_point(point));
    let is_within_pitch =
        |point| (-mount.depression..=mount.elevation).contains(&aim_at(point).pitch);

    let holds = |it: &Choice| {
        it.target == target.id
            && (turn.now_s - it.time_s < SPOT_HOLDS_S || !is_final && it.spot.is_some())
    };
    let sights = || Sights::new(bore.origin, unit.gun_stat(Stat::Dispersion, index), target);
    let held = choice.filter(holds);
    let chosen = held.unwrap_or_else(|| Choice {
        target: target.id,
        time_s: turn.now_s,
        spot: sights().weakest(turn, shell, is_within_pitch),
    });
    *choice = Some(chosen);
    if held.is_none()
        && let Some(spot) = chosen.spot.filter(|spot| !spot.gives_way)
        && change_shell(turn, gun, WORTH_A_RELOAD, &sights(), &spot)
    {
        *choice = None;
        return Engagement::Reloading;
    }

    let middle = DVec3::Y * 0.5 * target.def.height_m();
    let point = target.body.frame.point(chosen.spot.map_or(middle, |spot| spot.point));
    let on_target = Mark { point, velocity: target.body.velocity };
    let from = Mark { point: bore.origin, velocity: turn.me.body.velocity };
    let air = &turn.view.def().rules.air;
    let solution = (is_final && chosen.spot.is_some()).then(|| lead(shell, air, from, on_target));
    let aim_point = solution.flatten().map_or(point, |lead| lead.aim_point);
    turn.order(Order::Aim { gun, mark: Some(Mark { point: aim_point, ..on_target }) });

    let Some(spot) = chosen.spot.filter(|_| solution != Some(None)) else {
        return Engagement::NoShot;
    };
    let range_m = bore.origin.distance(aim_point);
    let is_laid = bore.at(range_m).distance(aim_point) <= LAID * 2.0 * middle.y;
    let fits = unit.aim_circle(index) * range_m <= 0.5 * middle.y;
    // A mine is laid in the way of a target that is near enough to run into it.
    let flight_s = solution.flatten().map_or(0.0, |lead| lead.time_s);
    let carries = shell.payload.mine.is_none_or(|mine| flight_s < 2.0 * mine.after_s);
    if state.is_loaded() && is_laid && carries && (fits || state.bloom() <= turn.def.steadiness) {
        if !can_reach(turn, bore.origin, point) {
            *choice = None;
            return Engagement::NoShot;
        }
        turn.order(Order::Fire { gun });
        // With the breech empty, a change costs no time.
        if change_shell(turn, gun, 1.0, &sights(), &spot) {
            *choice = None;
        }
    }

    let wanted = aim_at(aim_point);
    let is_jammed = unit.gun_stat(Stat::Traverse, index) == 0.0;
    let is_outside_arc = wrap(wanted.yaw - mount.facing).abs() > mount.half_arc;
    if is_jammed {
        Engagement::TurnHull(wrap(wanted.yaw - state.aim().yaw))
    } else if is_outside_arc {
        Engagement::TurnHull(wrap(wanted.yaw - mount.facing))
    } else if wanted.pitch > mount.elevation && target.def.motion.flies() {
        Engagement::TooHigh
    } else if !mount.reaches(wanted) {
        Engagement::NoShot
    } else if !spot.gives_way {
        Engagement::Futile
    } else if is_final {
        Engagement::Aiming
    } else {
        Engagement::Reloading
    }
}
