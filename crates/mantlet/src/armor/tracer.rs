//! Follows a shot through a posed hull.

use super::{
    ArmorRules, Outcome, Passage, Shot, insides::Interior, penetrator::Penetrator, shell::Constants,
};
use crate::{
    hull::{Cuts, Hull, Layering, Pose, Probe},
    mesh::Ray,
};

/// Memory for following shots. Keep one, and no shot allocates.
#[derive(Clone, Debug, Default)]
pub struct Tracer {
    pub(crate) probe: Probe,
    /// Of the rays that shots arrive on. Those of bounces and fragments are in the probe.
    arrivals: Cuts,
    constants: Constants,
    passage: Passage,
}

impl Tracer {
    /// Follows `shot` through `hull` until it stops or leaves, with its fragments and the volumes
    /// that it and they cross. This changes no unit.
    pub fn shoot(&mut self, hull: &Hull, pose: &Pose, shot: &Shot, rules: &ArmorRules) -> &Passage {
        self.shoot_armor(hull, pose, shot, rules);
        self.follow_inside(hull, pose, shot, rules)
    }

    /// What the last shot met.
    pub fn last(&self) -> &Passage {
        &self.passage
    }

    /// As [`shoot`](Self::shoot), but only through the armor: no fragments and no volumes.
    pub fn shoot_armor(
        &mut self,
        hull: &Hull,
        pose: &Pose,
        shot: &Shot,
        rules: &ArmorRules,
    ) -> &Passage {
        self.aim(hull, pose, &[shot.ray]);
        self.fire(0, hull, pose, shot, rules)
    }

    /// Finds where some rays, up to a [batch](crate::mesh::BATCH), cut the hull.
    pub(crate) fn aim(&mut self, hull: &Hull, pose: &Pose, rays: &[Ray]) {
        self.arrivals.find(hull, pose, rays, &mut self.probe.scratch);
    }

    /// The same for one ray, [among known triangles](Cuts::find_among). This is how a view asks, so
    /// that a picture tells the same story as a shot.
    pub(crate) fn aim_among(&mut self, hull: &Hull, pose: &Pose, ray: Ray, known: &[(u32, u32)]) {
        self.arrivals.find_among((hull, pose), ray, known, &self.probe.scratch);
    }

    /// Follows a shot through the armor. Its ray is the nth of those last aimed.
    pub(crate) fn fire(
        &mut self,
        nth: usize,
        hull: &Hull,
        pose: &Pose,
        shot: &Shot,
        rules: &ArmorRules,
    ) -> &Passage {
        let Self { probe: Probe { scratch, cuts, sheets, .. }, arrivals, constants, passage } =
            self;
        passage.hits.clear();
        passage.fragments.clear();
        passage.crossed.clear();
        (passage.outcome, passage.exit, passage.luck) = (Outcome::Miss, None, shot.luck);

        let target =
            Layering { hull, pose, kind: Some(&shot.shell.kind.name), rules: &rules.layers };
        let mut layers = target.along(shot.ray, arrivals.of(nth), sheets);
        let Some(distance_m) = layers.next_distance_m() else { return passage };
        let mut shell = Penetrator::arriving(shot, distance_m, rules, constants);
        while let Some(rebound) = shell.go(layers, rules, passage) {
            cuts.find(hull, pose, &[rebound.clear], scratch);
            layers = target.after(&rebound, cuts.of(0), sheets);
        }
        passage
    }

    /// Adds the fragments and the crossed volumes to the shot that was last fired.
    pub(super) fn follow_inside(
        &mut self,
        hull: &Hull,
        pose: &Pose,
        shot: &Shot,
        rules: &ArmorRules,
    ) -> &Passage {
        let (Self { probe, passage, .. }, kind) = (self, &shot.shell.kind);
        Interior { hull, pose, kind, rules: &rules.layers, probe }.follow(passage);
        passage
    }
}
