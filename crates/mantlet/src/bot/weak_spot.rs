//! Where on an enemy to aim: a coarse penetration map, made with the rule that a real shot follows.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::Turn;
use crate::{
    Name,
    armor::{Hit, Outcome, Passage, ShellDef, Shot},
    battle::Contact,
    frame::{lift, plan},
    hull::{Plate, Role},
    mesh::Ray,
    unit::UnitDef,
};

const COLUMNS: usize = 7;
const ROWS: usize = 5;
/// What a shot that only just fails is worth, where one that does full damage is worth 1. Spread
/// may carry it through.
const NEAR_MISS: f64 = 0.2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct WeakSpot {
    /// In the frame of the target's foot, in meters.
    pub point: DVec3,
    /// Whether a nominal shot penetrates there.
    pub gives_way: bool,
    /// The HP that a shot at it takes on average, roughly.
    pub hp: f64,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    /// Where the shot meets the hull, if it does.
    point: Option<DVec3>,
    worth: f64,
    hp: f64,
    gives_way: bool,
}

/// The best spot that a gun at `from` can reach, given an aim circle of `circle` radians.
pub(super) fn find(
    turn: &mut Turn,
    shell: &ShellDef,
    from: DVec3,
    circle: f64,
    target: &Contact,
    is_within_pitch: impl Fn(DVec3) -> bool,
) -> Option<WeakSpot> {
    let (frame, hull, rules) = (&target.body.frame, &target.def.hull, &turn.view.def().rules);
    let size = hull.body_bounds().size();
    let across = plan(frame.local_point(from)).normalize_or(DVec2::X).perp();
    let width = (across * plan(size)).abs().element_sum();
    let cell = DVec2::new(width / COLUMNS as f64, size.y / ROWS as f64);

    target.pose(&mut turn.work.pose);
    let samples: [Sample; COLUMNS * ROWS] = std::array::from_fn(|index| {
        let at = (place_of(index) + 0.5) * cell;
        let on_grid = frame.point(lift(across * (at.x - 0.5 * width), at.y));
        let shot = Shot::new(shell, Ray::between(from, on_grid), rules.air.density_kg_m3);
        let passage = turn.work.tracer.shoot_armor(hull, &turn.work.pose, &shot, &rules.armor);
        Sample {
            point: passage.hits.first().map(|hit| hit.point),
            worth: worth(passage, shell, target.def),
            hp: mean_hp(passage, shell, target.def, rules.armor.spread_limit),
            gives_way: passage.outcome == Outcome::Penetrated,
        }
    });

    // A shot strays onto the neighbors of its mark, so they count too, the more the wider the circle.
    let stray = (circle * from.distance(frame.origin) / cell).min(DVec2::ONE) * 0.5;
    let blurred = |index: usize, of: fn(&Sample) -> f64| {
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        let at = |column: usize, row: usize| {
            if column < COLUMNS && row < ROWS { of(&samples[row * COLUMNS + column]) } else { 0.0 }
        };
        let beside = at(column.wrapping_sub(1), row) + at(column + 1, row);
        let above_and_below = at(column, row.wrapping_sub(1)) + at(column, row + 1);
        (at(column, row) + stray.dot(DVec2::new(beside, above_and_below)))
            / (1.0 + 2.0 * stray.element_sum())
    };
    let mut scores: [f64; COLUMNS * ROWS] = std::array::from_fn(|index| {
        if samples[index].point.is_some() { blurred(index, |it| it.worth) } else { -1.0 }
    });
    // Close by, the gun may not point down far enough. Such spots come after all others.
    if !(is_within_pitch(frame.origin) && is_within_pitch(frame.point(DVec3::Y * size.y))) {
        for (score, sample) in scores.iter_mut().zip(&samples) {
            *score += if sample.point.is_some_and(&is_within_pitch) { 1e6 } else { 0.0 };
        }
    }

    loop {
        let best = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
        let Sample { point, gives_way, .. } = samples[best];
        let point = point.filter(|_| scores[best] >= 0.0)?;
        if can_reach(turn, from, point) {
            return Some(WeakSpot {
                point: frame.local_point(point),
                gives_way,
                hp: blurred(best, |it| it.hp),
            });
        }
        // A crest or a tank that hides one spot hides its row and those below. An obstacle may not.
        let strike = turn.view.def().world.strike(from, point, &mut turn.work.tracer.probe.scratch);
        let is_obstacle = strike.is_some_and(|strike| strike.obstacle.is_some());
        let hidden = if is_obstacle { best..best + 1 } else { 0..(best / COLUMNS + 1) * COLUMNS };
        scores[hidden].fill(-1.0);
    }
}

/// Whether the line from `from` to `to` is free of ground, obstacles, friends and wrecks.
pub(super) fn can_reach(turn: &mut Turn, from: DVec3, to: DVec3) -> bool {
    let (work, me) = (&mut *turn.work, turn.me.id);
    if turn.view.def().world.blocks(from, to, &mut work.tracer.probe.scratch) {
        return false;
    }
    let (ray, range_m) = (Ray::between(from, to), from.distance(to));
    let is_in_the_way = |other: Contact| {
        let size = other.def.hull.body_bounds().size();
        let middle = other.body.frame.point(DVec3::Y * 0.5 * size.y);
        let along = (middle - from).dot(ray.direction);
        let off = other.body.frame.local_point(ray.at(along)) - DVec3::Y * 0.5 * size.y;
        // A margin of half its size again leaves room for the aim circle.
        other.id != me && (0.0..range_m).contains(&along) && off.abs().cmplt(0.75 * size).all()
    };
    !turn.view.bystanders(plan(from.min(to)), plan(from.max(to))).any(is_in_the_way)
}

fn place_of(index: usize) -> DVec2 {
    DVec2::new((index % COLUMNS) as f64, (index / COLUMNS) as f64)
}

fn worth(passage: &Passage, shell: &ShellDef, target: &UnitDef) -> f64 {
    match passage.hits.iter().find(|hit| hit.role == Role::Armor) {
        Some(hit) if hit.result == Outcome::Penetrated => {
            // The more is left behind the plate, the less a poor roll or a stray matters.
            let margin = 1.0 - hit.effective_mm / hit.penetration_mm.max(f64::MIN_POSITIVE);
            let share = hit.damage / shell.damage.max(f64::MIN_POSITIVE);
            (share + margin) * bite(target, target.hull.plate(hit.spot), &shell.damage_type)
        }
        Some(hit) if hit.result == Outcome::Stopped => {
            NEAR_MISS * hit.penetration_mm / hit.effective_mm
        }
        _ => 0.0,
    }
}

/// The HP that a shot takes on average, if its penetration strays evenly by up to `spread`. Of a
/// burst, only what it does to the plate that it is on counts.
fn mean_hp(passage: &Passage, shell: &ShellDef, target: &UnitDef, spread: f64) -> f64 {
    let meets_armor = |hit: &&Hit| hit.role == Role::Armor && hit.result != Outcome::Ricochet;
    let Some(hit) = passage.hits.iter().find(meets_armor) else { return 0.0 };
    let margin = 1.0 - hit.effective_mm / hit.penetration_mm.max(f64::MIN_POSITIVE);
    let chance = (0.5 + 0.5 * margin / spread.max(f64::EPSILON)).clamp(0.0, 1.0);
    let inside = hit.damage.max(shell.kind.least_damage * shell.damage);
    let outside = shell.payload.burst.as_ref().map_or(0.0, |burst| {
        let loss = burst.loss_per_mm * hit.thickness_mm;
        burst.harms.iter().map(|(_, full)| (full - loss).max(0.0)).sum()
    });
    (chance * inside + (1.0 - chance) * outside)
        * bite(target, target.hull.plate(hit.spot), &shell.damage_type)
}

/// The best multiplier for this type of damage behind `plate`. What armor guards counts too.
fn bite(target: &UnitDef, plate: &Plate, damage_type: &Name) -> f64 {
    let anatomy = &target.anatomy;
    let guarded =
        |id| anatomy.component(id).passes_to.filter(|&next| Some(next) == anatomy.vital());
    let reached = anatomy.behind(plate).flat_map(|id| [Some(id), guarded(id)]).flatten();
    reached.map(|id| anatomy.component(id).multiplier(damage_type)).fold(0.0, f64::max)
}
