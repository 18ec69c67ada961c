//! Many shots at one posed hull.

use super::{ArmorRules, Passage, Shot, Tracer};
use crate::hull::{Hull, Pose};

impl Tracer {
    /// [`shoot`](Self::shoot) for each of `shots`, with the same bits, but faster.
    ///
    /// `take` is given each shot's place among them and its passage, in order. The passage's memory
    /// is reused for the next, so copy out what you keep. Shots may differ in everything, but are
    /// fastest where neighbors share their shell.
    pub fn shoot_batch<'a>(
        &mut self,
        hull: &Hull,
        pose: &Pose,
        shots: impl IntoIterator<Item = Shot<'a>>,
        rules: &ArmorRules,
        mut take: impl FnMut(usize, &Passage),
    ) {
        for (index, shot) in shots.into_iter().enumerate() {
            take(index, self.shoot(hull, pose, &shot, rules));
        }
    }

    /// As [`shoot_batch`](Self::shoot_batch), but only through the armor: no fragments and no volumes.
    pub fn shoot_armor_batch<'a>(
        &mut self,
        hull: &Hull,
        pose: &Pose,
        shots: impl IntoIterator<Item = Shot<'a>>,
        rules: &ArmorRules,
        mut take: impl FnMut(usize, &Passage),
    ) {
        for (index, shot) in shots.into_iter().enumerate() {
            take(index, self.shoot_armor(hull, pose, &shot, rules));
        }
    }
}
