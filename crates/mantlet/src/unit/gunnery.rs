//! Aiming, loading and firing a unit's guns.

use std::sync::Arc;

use super::Unit;
use crate::{
    armor::{ArmorRules, Luck, ShellDef},
    frame::Frame,
    hull::Pose,
    invalid::{Invalid, ensure},
    mesh::Ray,
    stats::Stat,
    weapon::{Gun, Handling, Jolt, Mark, strayed},
};

/// A shell as it leaves a gun.
#[derive(Clone, Debug)]
pub struct Launch {
    /// What was fired.
    pub shell: Arc<ShellDef>,
    /// From the gun's pivot, somewhere within the aim circle, in the world.
    pub ray: Ray,
    /// Its random spread.
    pub luck: Luck,
}

impl Unit {
    /// Its guns, in the order of [`UnitDef::mounts`](super::UnitDef::mounts).
    pub fn guns(&self) -> &[Gun] {
        &self.state.guns
    }

    /// Its parts as they stand now, with its hull's frame at `root`.
    pub fn pose(&self, root: Frame) -> Pose {
        let mut pose = Pose::default();
        self.pose_before(root, 0.0, &mut pose);
        pose
    }

    /// Sets `pose` to its parts `time_s` before the end of the last [`work_guns`](Self::work_guns).
    pub(crate) fn pose_before(&self, root: Frame, time_s: f64, pose: &mut Pose) {
        let aim_of = |gun: usize| self.guns().get(gun).map(|gun| gun.aim_before(time_s));
        pose.set(&self.def.hull, root, |gun| aim_of(gun).unwrap_or_default());
    }

    /// The line of a gun's bore in the world, with the hull's frame at `root`.
    pub fn bore(&self, gun: usize, root: &Frame) -> Option<Ray> {
        let aim = self.guns().get(gun)?.aim();
        Some(root.ray(self.def.hull.swivels()[gun].bore(aim)))
    }

    /// The radius of a gun's aim circle as it is now, in radians.
    pub fn aim_circle(&self, gun: usize) -> f64 {
        self.gun_stat(Stat::Dispersion, gun) * self.guns().get(gun).map_or(1.0, Gun::bloom)
    }

    /// Has a gun follow `mark` from now on, or with none, hold still on its hull.
    pub fn aim(&mut self, gun: usize, mark: Option<Mark>) -> Result<(), Invalid> {
        self.check_aim(gun, mark)?;
        self.state.guns[gun].mark = mark;
        Ok(())
    }

    /// Has a gun load the shell of this index from now on. A change takes a whole reload.
    pub fn load_shell(&mut self, gun: usize, shell: usize) -> Result<(), Invalid> {
        self.check_shell(gun, shell)?;
        self.state.guns[gun].load(shell as u32);
        Ok(())
    }

    /// Turns, reloads and steadies the guns for `time_s`, at the end of which the hull's frame is
    /// at `root`. The hull's `speed` in m/s and `turn_rate` in rad/s widen the aim circles.
    pub fn work_guns(&mut self, root: &Frame, speed: f64, turn_rate: f64, time_s: f64) {
        if self.is_destroyed() {
            self.state.guns.iter_mut().for_each(Gun::halt);
            return;
        }
        if !(time_s > 0.0 && (time_s + speed + turn_rate).is_finite()) {
            return;
        }
        let mounts = self.def.mounts.iter().zip(self.def.hull.swivels()).zip(&self.stats);
        for (gun, ((mount, swivel), stats)) in self.state.guns.iter_mut().zip(mounts) {
            let handling = Handling {
                traverse: stats[Stat::Traverse as usize],
                reload_s: stats[Stat::Reload as usize],
                aim_time_s: stats[Stat::AimTime as usize],
            };
            gun.mark = gun.mark.map(|mark| Mark { point: mark.after(time_s), ..mark });
            let point =
                gun.mark.map(|mark| root.local_point(mark.point)).filter(|it| it.is_finite());
            let wanted = point.map(|point| swivel.aim_at(point));
            gun.advance(mount, handling, wanted, Jolt { speed, turn_rate }, time_s);
        }
    }

    /// Whether the gun of this index is there and not broken, on a unit that is alive.
    pub fn gun_works(&self, gun: usize) -> bool {
        let is_whole = |id| self.state.health.hp(id) > 0.0;
        !self.is_destroyed()
            && self.def.mounts.get(gun).is_some_and(|it| it.component.is_none_or(is_whole))
    }

    /// One of the [pellets](crate::armor::Pellets) of `launch`, within `spread` radians of it.
    pub fn pellet(&mut self, launch: &Launch, spread: f64, rules: &ArmorRules) -> Launch {
        let direction = strayed(launch.ray.direction, self.state.scatter.roll().in_disk() * spread);
        let luck = Luck::roll(rules, self.state.spread.roll());
        Launch { shell: Arc::clone(&launch.shell), ray: Ray { direction, ..launch.ray }, luck }
    }

    /// Fires a gun, if it is loaded and [works](Self::gun_works).
    pub fn fire(&mut self, gun: usize, root: &Frame, rules: &ArmorRules) -> Option<Launch> {
        if !self.guns().get(gun)?.is_loaded() || !self.gun_works(gun) {
            return None;
        }
        let (bore, dispersion) = (self.bore(gun, root)?, self.gun_stat(Stat::Dispersion, gun));
        let (def, state) = (&self.def.mounts[gun].gun, &mut self.state);
        let direction = state.guns[gun].fire(def, bore.direction, dispersion, state.scatter.roll());
        Some(Launch {
            shell: Arc::clone(&def.shells[state.guns[gun].shell()]),
            ray: Ray { origin: bore.origin, direction },
            luck: Luck::roll(rules, state.spread.roll()),
        })
    }

    pub(crate) fn check_gun(&self, gun: usize) -> Result<(), Invalid> {
        ensure!(gun < self.guns().len(), "`{}` has no gun {gun}", self.def.name);
        Ok(())
    }

    pub(crate) fn check_aim(&self, gun: usize, mark: Option<Mark>) -> Result<(), Invalid> {
        ensure!(mark.is_none_or(Mark::is_sound), "a gun's mark needs a finite point and velocity");
        self.check_gun(gun)
    }

    pub(crate) fn check_shell(&self, gun: usize, shell: usize) -> Result<(), Invalid> {
        self.check_gun(gun)?;
        let gun = &self.def.mounts[gun].gun;
        ensure!(shell < gun.shells.len(), "gun `{}` has no shell {shell}", gun.name);
        Ok(())
    }
}
