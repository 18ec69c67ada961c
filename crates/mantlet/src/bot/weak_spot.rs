//! Where on an enemy to aim: a coarse penetration map, made with the rule that a real shot follows.

use std::array::from_fn;

use glam::{DVec2, DVec3, IVec2};
use serde::{Deserialize, Serialize};

use super::{
    Turn,
    line_of_fire::{can_reach, is_masked},
};
use crate::{
    Name, Rules,
    armor::{Hit, Outcome, Passage, ShellDef, Shot},
    battle::Contact,
    frame::{lift, plan},
    hull::{Plate, Role},
    mesh::Ray,
    unit::UnitDef,
};

const COLUMNS: i32 = 7;
const ROWS: i32 = 5;
const CELLS: usize = (COLUMNS * ROWS) as usize;
/// What a shot that only just fails is worth, where one that does full damage is worth 1. Spread
/// may carry it through.
const NEAR_MISS: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WeakSpot {
    /// In the frame of the target's foot, in meters.
    pub point: DVec3,
    /// Whether a nominal shot penetrates there.
    pub gives_way: bool,
    /// Its column and row.
    cell: IVec2,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    /// Where the shot meets the hull, if it does.
    point: Option<DVec3>,
    worth: f64,
    gives_way: bool,
}

/// A grid of marks that stands in the target, across the line of fire.
pub(super) struct Sights<'a> {
    from: DVec3,
    target: &'a Contact<'a>,
    /// The way along a row, in the target's frame, and a cell's width and height, in meters.
    across: DVec2,
    cell_m: DVec2,
    /// How much a mark's neighbors count, beside it and above or below, as shots stray onto them.
    stray: DVec2,
}

impl<'a> Sights<'a> {
    /// For a gun at `from` with an aim circle of `circle` radians.
    pub fn new(from: DVec3, circle: f64, target: &'a Contact<'a>) -> Self {
        let (frame, size) = (&target.body.frame, target.def.hull.body_bounds().size());
        let across = plan(frame.local_point(from)).normalize_or(DVec2::X).perp();
        let width = (across * plan(size)).abs().element_sum();
        let cell_m = DVec2::new(width / f64::from(COLUMNS), size.y / f64::from(ROWS));
        let stray = (circle * from.distance(frame.origin) / cell_m).min(DVec2::ONE) * 0.5;
        Self { from, target, across, cell_m, stray }
    }

    /// The best spot for `shell` that the gun can reach.
    pub fn weakest(
        &self,
        turn: &mut Turn,
        shell: &ShellDef,
        is_within_pitch: impl Fn(DVec3) -> bool,
    ) -> Option<WeakSpot> {
        // A crest or a tank that hides one spot hides its row and those below. An obstacle may not.
        let middles: [IVec2; ROWS as usize] = from_fn(|row| IVec2::new(COLUMNS / 2, row as i32));
        let hidden_rows = middles.partition_point(|&it| is_masked(turn, self.from, self.mark(it)));
        if hidden_rows == middles.len() {
            return None;
        }

        self.target.pose(&mut turn.work.pose);
        let mut samples = [Sample::default(); CELLS];
        let (rules, work) = (&turn.view.def().rules, &mut *turn.work);
        let (hull, first) = (&self.target.def.hull, hidden_rows * COLUMNS as usize);
        let shots = (first..CELLS).map(|index| self.shot(shell, cell_of(index), rules));
        work.tracer.shoot_armor_batch(hull, &work.pose, shots, &rules.armor, |nth, passage| {
            samples[first + nth] = Sample {
                point: passage.hits.first().map(|hit| hit.point),
                worth: worth(passage, shell, self.target.def),
                gives_way: passage.outcome == Outcome::Penetrated,
            };
        });
        let worth_at = |cell: IVec2| samples[(cell.y * COLUMNS + cell.x) as usize].worth;
        let mut scores: [f64; CELLS] = from_fn(|index| {
            if samples[index].point.is_some() {
                self.blurred(cell_of(index), worth_at)
            } else {
                -1.0
            }
        });
        // Close by, the gun may not point down far enough. Such spots come after all others.
        let frame = &self.target.body.frame;
        let top = frame.point(DVec3::Y * self.cell_m.y * f64::from(ROWS));
        if !(is_within_pitch(frame.origin) && is_within_pitch(top)) {
            for (score, sample) in scores.iter_mut().zip(&samples) {
                *score += if sample.point.is_some_and(&is_within_pitch) { 1e6 } else { 0.0 };
            }
        }

        loop {
            let best = (0..CELLS).max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
            let (Sample { point, gives_way, .. }, cell) = (samples[best], cell_of(best));
            let point = point.filter(|_| scores[best] >= 0.0)?;
            if can_reach(turn, self.from, point) {
                return Some(WeakSpot { point: frame.local_point(point), gives_way, cell });
            }
            let row_end = ((cell.y + 1) * COLUMNS) as usize;
            let hidden =
                if is_masked(turn, self.from, point) { 0..row_end } else { best..best + 1 };
            scores[hidden].fill(-1.0);
        }
    }

    /// The HP that `shell` takes on average if it is aimed at `spot`, roughly.
    pub fn mean_hp(&self, turn: &mut Turn, shell: &ShellDef, spot: &WeakSpot) -> f64 {
        let (rules, work, def) = (&turn.view.def().rules, &mut *turn.work, self.target.def);
        self.target.pose(&mut work.pose);
        self.blurred(spot.cell, |cell| {
            let shot = self.shot(shell, cell, rules);
            let passage = work.tracer.shoot_armor(&def.hull, &work.pose, &shot, &rules.armor);
            mean_hp(passage, shell, def, rules.armor.spread_limit)
        })
    }

    /// The middle of a cell, in the world.
    fn mark(&self, cell: IVec2) -> DVec3 {
        let at = (cell.as_dvec2() + 0.5 - DVec2::X * 0.5 * f64::from(COLUMNS)) * self.cell_m;
        self.target.body.frame.point(lift(self.across * at.x, at.y))
    }

    /// A nominal shot at the middle of a cell.
    fn shot<'s>(&self, shell: &'s ShellDef, cell: IVec2, rules: &Rules) -> Shot<'s> {
        Shot::new(shell, Ray::between(self.from, self.mark(cell)), rules.air.density_kg_m3)
    }

    /// The mean `value` of shots at `cell`. Those that stray off the grid have none.
    fn blurred(&self, cell: IVec2, mut value: impl FnMut(IVec2) -> f64) -> f64 {
        let mut at = |step: IVec2| {
            let cell = cell.saturating_add(step);
            let is_on_grid = (0..COLUMNS).contains(&cell.x) && (0..ROWS).contains(&cell.y);
            if is_on_grid { value(cell) } else { 0.0 }
        };
        let around = DVec2::new(at(IVec2::X) + at(-IVec2::X), at(IVec2::Y) + at(-IVec2::Y));
        (at(IVec2::ZERO) + self.stray.dot(around)) / (1.0 + 2.0 * self.stray.element_sum())
    }
}

fn cell_of(index: usize) -> IVec2 {
    IVec2::new(index as i32 % COLUMNS, index as i32 / COLUMNS)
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
