//! A gun on its mount: turning, reloading, and the aim circle.

use std::{f64::consts::PI, sync::Arc};

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    Name,
    armor::ShellDef,
    damage::ComponentId,
    dice::Roll,
    frame::wrap,
    hull::Aim,
    invalid::{Invalid, ensure, not_negative, positive},
    save::is_tame,
};

/// A reload this nearly done is done, so that rounding adds no tick.
const RELOAD_SLACK: f64 = 1e-9;

/// One value for each of a unit's guns. Most units have one gun, and a tick that had to fetch its
/// values from the heap would wait for memory once more for every unit.
pub(crate) type PerGun<T> = SmallVec<[T; 1]>;

/// A type of gun.
#[derive(Clone, Debug)]
pub struct GunDef {
    /// Its name.
    pub name: Name,
    /// What it can fire; it starts with the first.
    pub shells: Vec<Arc<ShellDef>>,
    /// Between shots, in seconds.
    pub reload_s: f64,
    /// The radius of its aim circle at rest, in radians. Suggested: 0.004.
    pub dispersion: f64,
    /// How many deviations from the middle the circle's rim is; more gathers shots. Suggested: 2.
    pub sigmas: f64,
    /// The time in which the circle shrinks by a factor of e, in seconds. Suggested: 2.
    pub aim_time_s: f64,
    /// What widens the circle.
    pub bloom: Bloom,
}

/// What widens an aim circle:
///
/// ```text
/// radius = dispersion·√(1 + (speed·k₁)² + (hull turn·k₂)² + (turret turn·k₃)² + shot²)
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bloom {
    /// k₁, per m/s. Suggested: 0.35.
    pub speed: f64,
    /// k₂, per rad/s. Suggested: 6.
    pub hull_turn: f64,
    /// k₃, per rad/s. Suggested: 4.
    pub turret_turn: f64,
    /// Counts at the moment of firing. Suggested: 3.
    pub shot: f64,
}

/// A gun as fitted to a unit. Its pivots are the hull's [swivel](crate::hull::Swivel) of the same index.
#[derive(Clone, Debug)]
pub struct MountDef {
    /// The gun.
    pub gun: Arc<GunDef>,
    /// The component without which it cannot fire, if it has one.
    pub component: Option<ComponentId>,
    /// How fast it turns, in rad/s.
    pub traverse: f64,
    /// How fast it elevates, in rad/s.
    pub elevation_rate: f64,
    /// The middle of its arc and where it starts, in radians to the right of straight ahead.
    pub facing: f64,
    /// How far it turns to either side of that, in radians; π or more for all round.
    pub half_arc: f64,
    /// How far it points down, in radians, as a positive number.
    pub depression: f64,
    /// How far it points up, in radians.
    pub elevation: f64,
}

/// A point in steady motion, in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// Where it is now, in meters.
    pub point: DVec3,
    /// In m/s.
    pub velocity: DVec3,
}

impl Mark {
    /// A point that stands still.
    pub fn still(point: DVec3) -> Self {
        Self { point, velocity: DVec3::ZERO }
    }

    /// Where it is `time_s` later.
    pub fn after(&self, time_s: f64) -> DVec3 {
        self.point + self.velocity * time_s
    }

    /// Whether it is [tame](is_tame), and so can be saved and loaded.
    pub(crate) fn is_sound(self) -> bool {
        is_tame([self.point.length(), self.velocity.length()])
    }
}

/// A gun's stats as they are now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handling {
    pub traverse: f64,
    pub reload_s: f64,
    pub aim_time_s: f64,
}

/// How the hull under a gun moves, in m/s and rad/s.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jolt {
    pub speed: f64,
    pub turn_rate: f64,
}

/// The state of one gun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gun {
    aim: Aim,
    /// How fast the aim changed over the last advance, in rad/s.
    slew: Aim,
    pub(crate) mark: Option<Mark>,
    shell: u32,
    /// The share of a reload that is left, so that a changed reload time acts at once.
    unloaded: f64,
    /// The aim circle as a multiple of the dispersion, and the least that motion lets it be.
    bloom: f64,
    least_bloom: f64,
}

impl Gun {
    pub(crate) fn new(mount: &MountDef) -> Self {
        Self {
            aim: Aim { yaw: mount.facing, pitch: 0.0 },
            slew: Aim::default(),
            mark: None,
            shell: 0,
            unloaded: 0.0,
            bloom: 1.0,
            least_bloom: 1.0,
        }
    }

    /// Where it points, relative to the hull.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// Where it pointed `time_s` ago, within the last advance.
    pub fn aim_before(&self, time_s: f64) -> Aim {
        let Self { aim, slew, .. } = self;
        Aim { yaw: aim.yaw - slew.yaw * time_s, pitch: aim.pitch - slew.pitch * time_s }
    }

    /// The index in [`GunDef::shells`] of what is loaded or being loaded.
    pub fn shell(&self) -> usize {
        self.shell as usize
    }

    /// Whether it can fire.
    pub fn is_loaded(&self) -> bool {
        self.unloaded == 0.0
    }

    /// The share of a reload that is left to do.
    pub fn reload_left(&self) -> f64 {
        self.unloaded
    }

    /// Its aim circle as a multiple of the circle at rest.
    pub fn bloom(&self) -> f64 {
        self.bloom
    }

    /// Changing to another shell takes a whole reload.
    pub(crate) fn load(&mut self, shell: u32) {
        if shell != self.shell {
            (self.shell, self.unloaded) = (shell, 1.0);
        }
    }

    /// Turns toward `wanted`, reloads and settles for `time_s`, which is above 0.
    pub(crate) fn advance(
        &mut self,
        mount: &MountDef,
        handling: Handling,
        wanted: Option<Aim>,
        jolt: Jolt,
        time_s: f64,
    ) {
        let way = wanted.map_or(Aim::default(), |wanted| mount.way(self.aim, wanted));
        let (most_yaw, most_pitch) = (handling.traverse * time_s, mount.elevation_rate * time_s);
        let yaw = way.yaw.clamp(-most_yaw, most_yaw);
        let pitch = way.pitch.clamp(-most_pitch, most_pitch);
        self.aim = Aim { yaw: wrap(self.aim.yaw + yaw), pitch: self.aim.pitch + pitch };
        self.slew = Aim { yaw: yaw / time_s, pitch: pitch / time_s };

        let unloaded = self.unloaded - time_s / handling.reload_s;
        self.unloaded = if unloaded < RELOAD_SLACK { 0.0 } else { unloaded };

        let k = &mount.gun.bloom;
        let shake = DVec3::new(k.speed, k.hull_turn, k.turret_turn)
            * DVec3::new(jolt.speed, jolt.turn_rate, self.slew.yaw);
        self.least_bloom = (1.0 + shake.length_squared()).sqrt();
        if self.bloom > self.least_bloom {
            self.bloom *= libm::exp(-time_s / handling.aim_time_s);
        }
        self.bloom = self.bloom.max(self.least_bloom);
    }

    /// Stops turning, as when its unit is destroyed.
    pub(crate) fn halt(&mut self) {
        (self.slew, self.mark) = (Aim::default(), None);
    }

    /// Fires along `bore`, and returns the direction that the shell takes within the aim circle.
    pub(crate) fn fire(
        &mut self,
        def: &GunDef,
        bore: DVec3,
        dispersion: f64,
        mut roll: Roll,
    ) -> DVec3 {
        let stray = roll.normal_in_disk(def.sigmas) * dispersion * self.bloom;
        self.unloaded = 1.0;
        self.bloom = self.bloom.max(libm::hypot(self.least_bloom, def.bloom.shot));
        strayed(bore, stray)
    }

    pub(crate) fn fits(&self, mount: &MountDef) -> bool {
        self.shell() < mount.gun.shells.len()
            && is_tame([self.aim.yaw, self.aim.pitch, self.slew.yaw, self.slew.pitch])
            && is_tame([self.bloom, self.least_bloom])
            && self.mark.is_none_or(Mark::is_sound)
            && not_negative([self.unloaded, self.bloom])
    }
}

/// The unit vector that is `stray` radians off the unit vector `line`.
pub(crate) fn strayed(line: DVec3, stray: DVec2) -> DVec3 {
    let (across, along) = line.any_orthonormal_pair();
    (line + across * stray.x + along * stray.y).normalize()
}

impl MountDef {
    /// Whether `aim` is within its limits.
    pub fn reaches(&self, aim: Aim) -> bool {
        wrap(aim.yaw - self.facing).abs() <= self.half_arc
            && (-self.depression..=self.elevation).contains(&aim.pitch)
    }

    /// The turn from `from` to the reachable aim nearest `to`. It never crosses a dead arc.
    fn way(&self, from: Aim, to: Aim) -> Aim {
        let yaw = if self.half_arc >= PI {
            wrap(to.yaw - from.yaw)
        } else {
            let off_center = |aim: Aim| wrap(aim.yaw - self.facing);
            off_center(to).clamp(-self.half_arc, self.half_arc) - off_center(from)
        };
        Aim { yaw, pitch: to.pitch.clamp(-self.depression, self.elevation) - from.pitch }
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let GunDef { name, shells, reload_s, dispersion, sigmas, aim_time_s, bloom } = &*self.gun;
        ensure!(!shells.is_empty(), "gun `{name}` needs a shell");
        ensure!(
            positive([*sigmas])
                && not_negative([*reload_s, *dispersion, *aim_time_s])
                && not_negative([bloom.speed, bloom.hull_turn, bloom.turret_turn, bloom.shot]),
            "gun `{name}` needs sigmas above 0, and no negative time, dispersion or bloom"
        );
        ensure!(
            self.facing.is_finite()
                && not_negative([self.traverse, self.elevation_rate, self.half_arc])
                && not_negative([self.depression, self.elevation]),
            "the mount of gun `{name}` has a negative rate or limit"
        );
        shells.iter().try_for_each(|shell| shell.validate())
    }
}
