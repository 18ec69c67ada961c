//! Who sees whom, and what each team remembers.
//!
//! ```text
//! spotting range = view − (view − close)·(1 − exposure·(1 − camouflage))
//! ```
//!
//! *Exposure* is the mean visibility of three points of the target: its top, its nose and its tail.
//! So a tank that shows only its turret, or stands in a bush, is seen from nearer.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Battle, Event, UnitId};
use crate::{frame::ahead, motion::Body, stats::Stat};

/// One look checks this many of the nearest enemies in view, and as many of the others in turn.
/// That bounds its cost in a crowd.
const FOCUS: usize = 3;

/// What one team knows of its enemies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Intel {
    /// For every unit of the battle, its last sighting.
    pub sightings: Vec<Option<Sighting>>,
    /// The living enemies that have one, in the order that they were first seen.
    pub known: Vec<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sighting {
    pub time_s: f64,
    pub body: Body,
}

impl Intel {
    pub fn add_unit(&mut self) {
        self.sightings.push(None);
    }

    pub fn forget(&mut self, unit: UnitId) {
        if self.sightings[unit.index()].take().is_some() {
            self.known.retain(|&known| known != unit);
        }
    }
}

impl Battle {
    /// Whether a sighting still holds at `now_s`: it lasts until the next look is surely done.
    pub(super) fn is_fresh(&self, sighting: &Sighting, now_s: f64) -> bool {
        now_s - sighting.time_s <= 1.5 * self.def.rules.sight.period_s + super::LONGEST_STEP_S
    }

    pub(super) fn look_around(&mut self, now_s: f64) {
        let period_s = self.def.rules.sight.period_s;
        for index in 0..self.units.len() {
            let actor = &mut self.state.actors[index];
            if actor.next_look_s <= now_s && !self.units[index].is_destroyed() {
                actor.next_look_s = (actor.next_look_s + period_s).max(now_s);
                self.look(UnitId(index as u32), now_s);
            }
        }
    }

    fn look(&mut self, by: UnitId, now_s: f64) {
        let mut candidates = std::mem::take(&mut self.work.candidates);
        self.find_candidates(by, now_s, &mut candidates);

        let nearest = candidates.len().min(FOCUS);
        for rank in 0..nearest {
            let distance = |index: usize| candidates[index].0;
            let best =
                (rank..candidates.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            candidates.swap(rank, best.unwrap_or(rank));
        }
        let (nearest, others) = candidates.split_at(nearest);
        let round = (now_s / self.def.rules.sight.period_s) as u64 + u64::from(by.0);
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

    /// The enemies in range and in the cone that no teammate has just seen, with their distances squared.
    fn find_candidates(&self, by: UnitId, now_s: f64, candidates: &mut Vec<(f64, UnitId)>) {
        let (unit, actor) = (&self.units[by.index()], &self.state.actors[by.index()]);
        let (rules, range) = (&self.def.rules.sight, unit.stat(Stat::ViewRange));
        let gaze = ahead(actor.body.heading + unit.guns().first().map_or(0.0, |gun| gun.aim().yaw));
        let cone = libm::cos((0.5 * unit.def().sight.view_cone).min(std::f64::consts::PI));
        let is_in_view = |way: DVec2| {
            let distance = way.length();
            distance <= range && (distance <= rules.close_m || way.dot(gaze) >= cone * distance)
        };
        let sightings = &self.state.intel[actor.team.index()].sightings;
        let is_news = |other: UnitId| {
            self.state.actors[other.index()].team != actor.team
                && !self.is_crowd(self.state.actors[other.index()].team)
                && !self.units[other.index()].is_destroyed()
                && sightings[other.index()]
                    .is_none_or(|it| now_s - it.time_s >= 0.5 * rules.period_s)
        };

        let place = actor.body.place();
        candidates.clear();
        self.grid.within(place - range, place + range).for_each(|(other_place, other)| {
            if is_in_view(other_place - place) && is_news(other) {
                candidates.push((place.distance_squared(other_place), other));
            }
        });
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

        let (world, scratch) = (&self.def.world, &mut self.work.tracer.probe.scratch);
        let (mut exposure, mut unchecked) = (0.0, points.len() as f64);
        for point in points {
            if (exposure + unchecked) < needed * points.len() as f64 {
                return false;
            }
            unchecked -= 1.0;
            if !world.blocks(eye, point, scratch) {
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
        let sighting = Sighting { time_s: now_s, body: self.state.actors[unit.index()].body };
        let intel = &mut self.state.intel[team.index()];
        let earlier = intel.sightings[unit.index()].replace(sighting);
        if earlier.is_none() {
            intel.known.push(unit);
        }
        if !earlier.is_some_and(|earlier| self.is_fresh(&earlier, now_s)) {
            self.events.push(Event::Spotted { by, unit, distance_m });
        }
    }
}
