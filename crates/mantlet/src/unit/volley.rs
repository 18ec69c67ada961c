//! A whole shot in one call, given or taken, with its pellets and its burst.

use super::{Launch, Unit};
use crate::{
    Frame,
    armor::{ArmorRules, Passage, ShellDef, Shot},
    damage::{Blast, Blaster, HealthEvent},
    hull::Pose,
    weapon::Air,
};

impl Launch {
    /// The shot straight from the gun through this `air`, for a game that does not fly its shells.
    pub fn shot(&self, air: &Air) -> Shot<'_> {
        Shot { luck: self.luck, ..Shot::new(&self.shell, self.ray, air.density_kg_m3) }
    }
}

impl Unit {
    /// [Fires](Self::fire) a gun, and gives `take` the shell, or each of its [pellets](Self::pellet).
    pub fn fire_all(
        &mut self,
        gun: usize,
        root: &Frame,
        rules: &ArmorRules,
        mut take: impl FnMut(Launch),
    ) {
        let Some(launch) = self.fire(gun, root, rules) else { return };
        let Some(pellets) = launch.shell.payload.pellets else { return take(launch) };
        (0..pellets.count).for_each(|_| take(self.pellet(&launch, pellets.spread, rules)));
    }

    /// [Takes a shot](Self::take_shot) of `shell` that was traced through it in `pose`, and then
    /// the burst that it ends in, if any.
    pub fn take_shell(
        &mut self,
        (shell, passage): (&ShellDef, &Passage),
        pose: &Pose,
        rules: &ArmorRules,
        blaster: &mut Blaster,
        events: &mut Vec<HealthEvent>,
    ) {
        self.take_shot(passage, &shell.damage_type, events);
        let target = (&self.def.hull, &self.def.anatomy);
        if let Some(blast) = blaster.ending(shell, passage, target, pose, &rules.layers) {
            self.take_burst(&blast, pose, rules, blaster, events);
        }
    }

    /// [Takes](Self::take_blast) as much of `blast` as reaches it in `pose`.
    pub fn take_burst(
        &mut self,
        blast: &Blast,
        pose: &Pose,
        rules: &ArmorRules,
        blaster: &mut Blaster,
        events: &mut Vec<HealthEvent>,
    ) {
        let target = (&self.def.hull, &self.def.anatomy);
        if let Some(shock) = blaster.reach(blast, target, pose, &rules.layers) {
            self.take_blast(shock, events);
        }
    }
}
