//! Many shots at one posed hull.

use super::{ArmorRules, Passage, Shot, Tracer};
use crate::{
    hull::{Hull, Pose},
    mesh::BATCH,
};

impl Tracer {
    /// [`shoot`](Self::shoot) for each of `shots`, with the same bits, but faster.
    ///
    /// `take` is given each shot's place among them and its passage, in order. The passage's memory
    /// is reused, so copy out what you keep. Shots may differ in everything, but are
    /// fastest where neighbors share their shell.
    pub fn shoot_batch<'a>(
        &mut self,
        hull: &Hull,
        pose: &Pose,
        shots: impl IntoIterator<Item = Shot<'a>>,
        rules: &ArmorRules,
        mut take: impl FnMut(usize, &Passage),
    ) {
        self.each(hull, pose, shots, |tracer, index, shot| {
            tracer.fire(index % BATCH, hull, pose, shot, rules);
            take(index, tracer.follow_inside(hull, pose, shot, rules));
        });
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
        self.each(hull, pose, shots, |tracer, index, shot| {
            take(index, tracer.fire(index % BATCH, hull, pose, shot, rules));
        });
    }

    /// Aims the shots a batch at a time, and calls `fire` for each with its place among all.
    fn each<'a>(
        &mut self,
        hull: &Hull,
        pose: &Pose,
        shots: impl IntoIterator<Item = Shot<'a>>,
        mut fire: impl FnMut(&mut Self, usize, &Shot),
    ) {
        let mut shots = shots.into_iter().fuse();
        let Some(first) = shots.next() else { return };
        let (mut batch, mut rays, mut count) = ([first; BATCH], [first.ray; BATCH], 1);
        for done in (0..).step_by(BATCH) {
            while count < BATCH
                && let Some(shot) = shots.next()
            {
                (batch[count], rays[count], count) = (shot, shot.ray, count + 1);
            }
            if count == 0 {
                return;
            }
            self.aim(hull, pose, &rays[..count]);
            (done..).zip(&batch[..count]).for_each(|(index, shot)| fire(self, index, shot));
            count = 0;
        }
    }
}
