//! A way across the map, around obstacles and ground that is too steep.

use glam::DVec2;

use super::search::{Lattice, Search};
use crate::{bot::Work, mesh::Scratch, motion::Drive, world::World};

/// A way keeps this many half widths from obstacles: roomy at first, and tight if that fails.
const BERTHS: [f64; 2] = [2.0, 1.15];

/// Plans for one tank. It searches a lattice laid from where the tank stands, and asks the world
/// about each step, so no map needs preparing and any size of tank fits.
pub(super) struct Router<'w> {
    world: &'w World,
    half_width: f64,
    max_grade: f64,
}

impl<'w> Router<'w> {
    pub fn new(world: &'w World, drive: &Drive) -> Self {
        // A unit without width still needs a lattice that gets somewhere.
        Self { world, half_width: drive.half_size.x.max(0.1), max_grade: drive.def.max_grade }
    }

    /// Replaces `route` with waypoints from the last to the first. They end at `goal`, or as near
    /// to it as there is a way. Returns false if the search for one failed.
    pub fn plan(&self, from: DVec2, goal: DVec2, route: &mut Vec<DVec2>, work: &mut Work) -> bool {
        let goal = self.reachable_end(from, goal, &mut work.tracer.probe.scratch);
        for berth in BERTHS.map(|berth| berth * self.half_width) {
            if self.can_drive(from, goal, berth) {
                route.clear();
                route.push(goal);
                return true;
            }
            let (places, arrives) = self.search(from, goal, berth, &mut work.search);
            self.straighten(places, berth, route);
            if arrives {
                return true;
            }
        }
        false
    }

    /// `goal`, or if that is off the map or in an obstacle, the first place short of it that is not.
    fn reachable_end(&self, from: DVec2, goal: DVec2, scratch: &mut Scratch) -> DVec2 {
        let berth = BERTHS[0] * self.half_width;
        let goal = self.world.terrain().confine(goal, berth);
        let mut back = (0..32).map(|step| goal.move_towards(from, f64::from(step) * berth));
        back.find(|&place| self.world.has_room(place, berth, scratch)).unwrap_or(goal)
    }

    /// The lattice places from `from` toward `goal`, and whether they get there.
    fn search<'s>(
        &self,
        from: DVec2,
        goal: DVec2,
        berth: f64,
        search: &'s mut Search,
    ) -> (&'s [DVec2], bool) {
        let lattice = Lattice { from, goal, spacing: berth * berth / self.half_width };
        let can_step = |start: DVec2, end: DVec2| {
            // It may stand nearer to a wall than it would choose to.
            self.can_drive(start, end, if start == from { 0.5 * self.half_width } else { berth })
        };
        search.run(lattice, can_step, |place| self.can_drive(place, goal, 0.0))
    }

    /// Keeps only the corners of `places`, and gives them from last to first without the start.
    fn straighten(&self, places: &[DVec2], berth: f64, route: &mut Vec<DVec2>) {
        route.clear();
        let mut rest = places;
        while let [corner, ahead @ ..] = rest
            && !ahead.is_empty()
        {
            // Sight along a way is nearly always lost once and for good, so halving finds the place.
            let seen = ahead.partition_point(|&place| self.can_drive(*corner, place, berth));
            let is_sure = seen > 0 && self.can_drive(*corner, ahead[seen - 1], berth);
            rest = &ahead[if is_sure { seen - 1 } else { 0 }..];
            route.push(rest[0]);
        }
        route.reverse();
    }

    fn can_drive(&self, from: DVec2, to: DVec2, berth: f64) -> bool {
        let terrain = self.world.terrain();
        let is_gentle = || {
            let samples = (from.distance(to) / self.half_width) as u32 + 1;
            (1..=samples).all(|sample| {
                let uphill =
                    terrain.gradient(from.lerp(to, f64::from(sample) / f64::from(samples)));
                // It all but stalls just short of its steepest climb.
                uphill.length() <= 0.9 * self.max_grade || uphill.dot(to - from) <= 0.0
            })
        };
        terrain.contains(to)
            && self.world.is_clear(from, to, berth)
            && (terrain.steepest() <= 0.9 * self.max_grade || is_gentle())
    }
}
