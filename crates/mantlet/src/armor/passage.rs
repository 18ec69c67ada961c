//! A shot, and the account of what it met.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{ArmorRules, Crossed, Fragment, ShellDef};
use crate::{
    dice::{Dice, Purpose, Roll},
    drag,
    hull::{Role, Spot},
    mesh::Ray,
};

/// A shell on the last, straight stretch of its way.
#[derive(Clone, Copy, Debug)]
pub struct Shot<'a> {
    /// What flies.
    pub shell: &'a ShellDef,
    /// From where and which way, in the frame that the target is posed in.
    pub ray: Ray,
    /// How far it has flown when it is at the ray's origin, in meters.
    pub flown_m: f64,
    /// Its speed there, in m/s.
    pub speed_m_s: f64,
    /// The C of the [law of motion](crate::drag) that slows it along the ray, in 1/m.
    pub drag: f64,
    /// How it differs from nominal.
    pub luck: Luck,
    /// What earlier hits took from it.
    pub wear: Wear,
}

impl<'a> Shot<'a> {
    /// A nominal shot from a muzzle at the origin of `ray`.
    pub fn new(shell: &'a ShellDef, ray: Ray, air_density_kg_m3: f64) -> Self {
        Self {
            shell,
            ray,
            flown_m: 0.0,
            speed_m_s: shell.speed_m_s,
            drag: shell.drag(air_density_kg_m3),
            luck: Luck::NOMINAL,
            wear: Wear::FRESH,
        }
    }

    /// This shot as it flies on after its `passage` through a hull, if it hit that and is not spent.
    pub fn after(&self, passage: &Passage) -> Option<Self> {
        let (Exit { ray, wear }, flown_m) = (passage.exit?, passage.hits.last()?.distance_m);
        let speed_m_s = drag::coast(self.speed_m_s, self.drag, flown_m - self.flown_m);
        Some(Self { ray, flown_m, speed_m_s, wear, ..*self })
    }
}

/// One shell's random spread, rolled when it is fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    /// Multiplies its penetration.
    pub penetration: f64,
    /// Multiplies its damage.
    pub damage: f64,
    /// What its fragments and the components that it crosses are rolled from. Without one, the
    /// fragments fly in a fixed pattern, and only what is certain is damaged.
    pub seed: Option<u32>,
}

impl Default for Luck {
    fn default() -> Self {
        Self::NOMINAL
    }
}

impl Luck {
    /// No spread.
    pub const NOMINAL: Self = Self { penetration: 1.0, damage: 1.0, seed: None };

    /// Rolls all three, independently.
    pub fn roll(rules: &ArmorRules, mut roll: Roll) -> Self {
        let mut factor = || 1.0 + roll.normal_within(rules.spread_sigma, rules.spread_limit);
        let (penetration, damage) = (factor(), factor());
        Self { penetration, damage, seed: Some(roll.below(u32::MAX)) }
    }

    /// This shell's one roll for `subject`, such as a component: the same however often it is asked.
    pub(crate) fn roll_for(&self, purpose: Purpose, subject: u32) -> Option<Roll> {
        self.seed.map(|seed| Dice::new(seed.into(), subject, purpose).roll())
    }
}

/// What hits have taken from a shell that flies on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wear {
    /// The share of its penetration that it has left.
    pub share: f64,
    /// How often it has bounced.
    pub bounces: u8,
}

impl Wear {
    /// A shell that has hit nothing.
    pub const FRESH: Self = Self { share: 1.0, bounces: 0 };
}

/// How a shot ended, at one layer or on a whole hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It got through; on a whole hull, through a layer that is not a screen.
    Penetrated,
    /// It had too little penetration left.
    Stopped,
    /// It bounced.
    Ricochet,
    /// It met nothing, or only passed screens.
    #[default]
    Miss,
}

/// One layer that a shot met, with every number that decided the result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Where on the hull.
    pub spot: Spot,
    /// Where in the world, in meters.
    pub point: DVec3,
    /// From the muzzle, along the shell's path, in meters.
    pub distance_m: f64,
    /// From there to the layer's far face, along that path, in meters. One sheet has none.
    pub depth_m: f64,
    /// The way that the shell came, as a unit vector in the world.
    pub direction: DVec3,
    /// The unit normal on the side that it came from.
    pub normal: DVec3,
    /// Of its [angle](Self::angle) from the normal: 1 head-on, 0 grazing.
    pub cosine: f64,
    /// The layer's actual thickness, in millimeters.
    pub thickness_mm: f64,
    /// What it counts as at this angle and in its material, in millimeters of armor steel.
    pub effective_mm: f64,
    /// What the shell had left on arrival, in millimeters.
    pub penetration_mm: f64,
    /// Angle and range in one figure: cos(angle) × penetration at this range / at the muzzle.
    pub power: f64,
    /// What passing the layer means.
    pub role: Role,
    /// Whether the shell was on its way in.
    pub entering: bool,
    /// What happened; never [`Outcome::Miss`].
    pub result: Outcome,
    /// The HP that the shell can take behind this layer. It is 0 unless the shell got through,
    /// for a plain screen, and for the wall that it leaves by.
    pub damage: f64,
}

impl Hit {
    /// From the normal, in radians.
    pub fn angle(&self) -> f64 {
        libm::acos(self.cosine)
    }

    /// The shell's path from here, if it goes on: mirrored, or from the layer's far face.
    pub fn onward(&self) -> Ray {
        if self.result == Outcome::Ricochet {
            Ray::new(self.point, self.direction.reflect(self.normal))
        } else {
            Ray { origin: self.point + self.direction * self.depth_m, direction: self.direction }
        }
    }
}

/// Where a shell flies on from, after a bounce or through the far side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit {
    /// From its last hit on.
    pub ray: Ray,
    /// What it has left.
    pub wear: Wear,
}

/// Everything that one shot met on one hull.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage {
    /// How it ended.
    pub outcome: Outcome,
    /// The layers, in order, the far wall too.
    pub hits: Vec<Hit>,
    /// How the shell flies on, if it hit something and is not spent.
    pub exit: Option<Exit>,
    /// The fragments that it threw, in a hull that has volumes.
    pub fragments: Vec<Fragment>,
    /// Each passing of the shell or a fragment through a volume.
    pub crossed: Vec<Crossed>,
    /// The shot's luck, which also decides which of those are damaged.
    pub luck: Luck,
}
