//! Who sees whom, and what each team remembers.
//!
//! ```text
//! spotting range = view − (view − close)·(1 − exposure·(1 − camouflage))
//! ```
//!
//! *Exposure* is the mean visibility of three points of the target: its top, its nose and its tail.
//! So a tank that shows only its turret, or stands in a bush, is seen from nearer.

use std::{hint::select_unpredictable, mem::take};

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Battle, Event, TeamId, UnitId};
use crate::{frame::ahead, motion::Body, stats::Stat, world::Grid};

/// One look checks this many of the nearest enemies in view, and as many of the others in turn.
/// That bounds its cost in a crowd.
const FOCUS: usize = 3;

/// What one team knows of its enemies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Intel {
    /// For every unit of the battle, when it was last seen, in seconds, or −∞; and how it stood then.
    pub seen_s: Vec<f64>,
    pub bodies: Vec<Option<Body>>,
    /// The living enemies that have been seen, in the order that they first were.
    pub known: Vec<UnitId>,
}

/// Memory that looking reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookout {
    /// Those whose turn it is.
    lookers: Vec<(TeamId, UnitId)>,
    /// Whom one team looks for, as a list and by place.
    unseen: Vec<(DVec2, UnitId)>,
    quarry: Grid<UnitId>,
}

impl Intel {
    pub fn add_unit(&mut self) {
        self.seen_s.push(f64::NEG_INFINITY);
        self.bodies.push(None);
    }

    /// As `clone_from`, keeping its memory.
    pub fn restore(&mut self, Self { seen_s, bodies, known }: &Self) {
        self.seen_s.clone_from(seen_s);
        self.bodies.clone_from(bodies);
        self.known.clone_from(known);
    }

    pub fn forget(&mut self, unit: UnitId) {
        self.seen_s[unit.index()] = f64::NEG_INFINITY;
        if self.bodies[unit.index()].take().is_some() {
            self.known.retain(|&known| known != unit);
        }
    }
}

impl Battle {
    /// Whether what was seen at `seen_s` holds at `now_s`: it does until the next look is surely done.
    pub(super) fn is_fresh(&self, seen_s: f64, now_s: f64) -> bool {
        now_s - seen_s <= 1.5 * self.def.rules.sight.period_s + super::LONGEST_STEP_S
    }

    pub(super) fn look_around(&mut self, now_s: f64) {
        let (period_s, mut lookout) = (self.def.rules.sight.period_s, take(&mut self.work.lookout));
        let Lookout { lookers, unseen, quarry } = &mut lookout;
        lookers.clear();
        self.work.living.clear();
        let crowd = self.def.crowd.map(|crowd| crowd.team);
        for ((id, actor), unit) in (0..).map(UnitId).zip(&mut self.state.actors).zip(&self.units) {
            if unit.is_destroyed() {
                continue;
            }
            if Some(actor.team) != crowd {
                self.work.living.push((actor.body.place(), id, actor.team));
            }
            if actor.next_look_s <= now_s {
                actor.next_look_s = (actor.next_look_s + period_s).max(now_s);
                lookers.push((actor.team, id));
            }
        }
        lookers.sort_unstable();
        for members in lookers.chunk_by(|a, b| a.0 == b.0) {
            self.find_unseen(members[0].0, now_s, unseen);
            quarry.rebuild(unseen);
            members.iter().for_each(|&(_, by)| self.look(by, quarry, now_s));
        }
        self.work.lookout = lookout;
    }

    /// The living enemies that nobody of `team` has just seen, at their places.
    fn find_unseen(&self, team: TeamId, now_s: f64, unseen: &mut Vec<(DVec2, UnitId)>) {
        let seen_s = &self.state.intel[team.index()].seen_s;
        let is_stale =
            |id: UnitId| now_s - seen_s[id.index()] >= 0.5 * self.def.rules.sight.period_s;
        unseen.clear();
        for &(place, id, _) in self.work.living.iter().filter(|other| other.2 != team) {
            push_if(unseen, (place, id), is_stale(id));
        }
    }

    fn look(&mut self, by: UnitId, quarry: &Grid<UnitId>, now_s: f64) {
        let mut candidates = take(&mut self.work.candidates);
        self.find_candidates(by, quarry, &mut candidates);

        let nearest = candidates.len().min(FOCUS);
        for rank in 0..nearest {
            let others = candidates.iter().map(|&(distance, _)| distance).enumerate().skip(rank);
            let best = others.reduce(|best, it| select_unpredictable(it.1 < best.1, it, best));
            candidates.swap(rank, best.map_or(rank, |(index, _)| index));
        }
        let (nearest, others) = candidates.split_at(nearest);
        let round = u64::from((now_s / self.def.rules.sight.period_s) as u32) + u64::from(by.0);
        let first = (round * FOCUS as u64 % others.len().max(1) as u64) as usize;
        let in_turn = others[first..].iter().chain(&others[..first]).take(FOCUS);

        for &(distance_squared, unit) in nearest.iter().chain(in_turn) {
            let distance_m = distance_squared.sqrt();
            if self.can_see(by, unit, distance_m) {
                self.note_sighting(by, unit, distance_m, now_s);
            }
        }
        self.work.candidates = candidates;
    }

    /// Those of `quarry` that are in range and in the cone, with their distances squared.
    fn find_candidates(
        &self,
        by: UnitId,
        quarry: &Grid<UnitId>,
        candidates: &mut Vec<(f64, UnitId)>,
    ) {
        let (unit, actor) = (&self.units[by.index()], &self.state.actors[by.index()]);
        let (rules, range) = (&self.def.rules.sight, unit.stat(Stat::ViewRange));
        let gaze = ahead(actor.body.heading + unit.guns().first().map_or(0.0, |gun| gun.aim().yaw));
        let cone = libm::cos((0.5 * unit.def().sight.view_cone).min(std::f64::consts::PI));
        // Squares that keep their signs spare a root, and `&` and `|` spare branches.
        let square = |value: f64| value * value.abs();
        let is_in_view = |way: DVec2| {
            let far = way.length_squared();
            (far <= square(range))
                & ((far <= square(rules.close_m)) | (square(way.dot(gaze)) >= square(cone) * far))
        };

        let place = actor.body.place();
        candidates.clear();
        for &(other_place, other) in quarry.rows(place - range, place + range).flatten() {
            let way = other_place - place;
            push_if(candidates, (way.length_squared(), other), is_in_view(way));
        }
    }

    fn can_see(&mut self, by: UnitId, unit: UnitId, distance_m: f64) -> bool {
        let point_of = |id: UnitId, share: DVec3| {
            let size = self.units[id.index()].def().hull.body_bounds().size();
            self.state.actors[id.index()].body.frame.point(size * share)
        };
        let eye = point_of(by, DVec3::Y);
        let points = [DVec3::Y * 0.95, DVec3::new(0.0, 0.45, 0.45), DVec3::new(0.0, 0.45, -0.45)]
            .map(|share| point_of(unit, share));

        // The formula, solved for the exposure that it takes at this distance.
        let (view, close) =
            (self.units[by.index()].stat(Stat::ViewRange), self.def.rules.sight.close_m);
        let plainness = 1.0 - self.units[unit.index()].stat(Stat::Camouflage);
        let is_close = distance_m <= close;
        let needed =
            if is_close { 0.0 } else { (distance_m - close) / ((view - close) * plainness) };
        if needed > 1.0 {
            return false;
        }

        let (world, scratch) = (&self.def.world, &mut self.work.tracer.probe.scratch);
        // Where it takes more than one point, one line over the ground can stand for all.
        let is_over_ground =
            needed * points.len() as f64 > 1.0 && world.terrain().clears_all(eye, points);
        let (mut exposure, mut unchecked) = (0.0, points.len() as f64);
        for point in points {
            if (exposure + unchecked) < needed * points.len() as f64 {
                return false;
            }
            unchecked -= 1.0;
            let is_behind_ground = !is_over_ground && world.terrain().blocks(eye, point);
            if !is_behind_ground && !world.obstacle_blocks(eye, point, scratch) {
                exposure += world.through_foliage(eye, point, scratch);
                if exposure >= needed * points.len() as f64 {
                    return true;
                }
            }
        }
        false
    }

    fn note_sighting(&mut self, by: UnitId, unit: UnitId, distance_m: f64, now_s: f64) {
        let team = self.state.actors[by.index()].team;
        let intel = &mut self.state.intel[team.index()];
        if intel.bodies[unit.index()].replace(self.state.actors[unit.index()].body).is_none() {
            intel.known.push(unit);
        }
        let earlier_s = std::mem::replace(&mut intel.seen_s[unit.index()], now_s);
        if !self.is_fresh(earlier_s, now_s) {
            self.events.push(Event::Spotted { by, unit, distance_m });
        }
    }
}

/// Adds `item` if it is `wanted`, with no branch for the processor to guess wrong.
fn push_if<T>(list: &mut Vec<T>, item: T, wanted: bool) {
    list.push(item);
    list.truncate(list.len() - usize::from(!wanted));
}
