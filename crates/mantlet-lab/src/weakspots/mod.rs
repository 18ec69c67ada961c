//! Where is this unit weak, and how should it stand? It is looked at from all directions.

mod holes;
mod report;
mod sweep;

use std::{f64::consts::PI, path::PathBuf};

use mantlet::hull::Aim;
use mantlet_pack::Pack;
use rayon::prelude::*;
pub use report::{Exposure, Hole, Place, Proof, ShotTrap, WayIn, Weaknesses};
use sweep::{Glance, Stand};

use crate::{
    Error,
    number::degrees,
    subject::{Subject, check_range},
    target::Target,
};

/// Degrees from one hull angle of the polar chart to the next.
const ANGLE_STEP_DEG: i32 = 5;

/// Degrees from one direction of the search to the next, along and across the horizon.
const SEARCH_STEP_DEG: i32 = 15;

/// Hull angles whose exposed areas are within this share of the silhouette are as good as each other.
const AS_GOOD: f64 = 0.002;

/// Asks for the weak spots of a unit against one shell.
#[derive(Clone, Debug)]
pub struct Weakspots {
    /// What is shot at.
    pub target: Target,
    /// The shell's name.
    pub shell: String,
    /// The paths that the pack was loaded from, for the `shoot` commands.
    pub packs: Vec<PathBuf>,
    /// Where the unit's guns point during the search.
    pub aim: Aim,
    /// From the muzzle to the unit's middle, in meters.
    pub range_m: f64,
    /// How many findings of each kind are listed.
    pub most: usize,
}

impl Weakspots {
    /// Sweeps the unit, on all of rayon's threads. Their number changes nothing in the result.
    pub fn answer(&self, pack: &Pack) -> Result<Weaknesses, Error> {
        check_range(self.range_m)?;
        let subject = Subject::new(pack, &self.packs, &self.target, &self.shell)?;
        let around = self.around();
        let sphere = self.sphere();
        let stands: Vec<Stand> = sphere.iter().chain(&around).copied().collect();
        let glances: Vec<Glance> = stands
            .par_iter()
            .map_init(Default::default, |surveyor, stand| stand.glance(&subject, surveyor))
            .collect();

        let exposure = |(stand, glance): (&Stand, &Glance)| Exposure {
            yaw_deg: degrees(stand.yaw),
            exposed_m2: glance.exposed_m2,
            visible_m2: glance.visible_m2,
        };
        let angles: Vec<Exposure> =
            around.iter().zip(&glances[sphere.len()..]).map(exposure).collect();
        let (mut ways_in, mut shot_traps) = sweep::findings(&subject, &stands, &glances);
        let mut holes = holes::find(&subject, &sphere);
        let (hole_count, shot_trap_count) = (holes.len(), shot_traps.len());
        ways_in.truncate(self.most);
        holes.truncate(self.most);
        shot_traps.truncate(self.most);
        Ok(Weaknesses {
            target: subject.unit.name.clone(),
            shell: subject.shell.name.clone(),
            range_m: self.range_m,
            penetration_mm: subject.penetration_mm(self.range_m),
            directions: stands.len(),
            best: best(&angles),
            ways_in,
            hole_count,
            holes,
            shot_trap_count,
            shot_traps,
            angles,
        })
    }

    /// Level, all around, with the turret facing the muzzle as it does in a fight.
    fn around(&self) -> Vec<Stand> {
        let stand = |yaw_deg: i32| {
            let yaw = f64::from(yaw_deg).to_radians();
            Stand { yaw, pitch: 0.0, range_m: self.range_m, aim: Aim { yaw, ..self.aim } }
        };
        (-180 / ANGLE_STEP_DEG + 1..=180 / ANGLE_STEP_DEG)
            .map(|step| stand(step * ANGLE_STEP_DEG))
            .collect()
    }

    /// Directions all over the sphere: the level ones first, and fewer toward the poles.
    fn sphere(&self) -> Vec<Stand> {
        let mut rings: Vec<i32> = (-90 / SEARCH_STEP_DEG..=90 / SEARCH_STEP_DEG).collect();
        rings.sort_by_key(|&ring| (ring.abs(), ring < 0));
        let ring = |ring: i32| {
            let pitch = f64::from(ring * SEARCH_STEP_DEG).to_radians();
            let quarter = (libm::cos(pitch) * f64::from(90 / SEARCH_STEP_DEG)).round() as u32;
            let count = (4 * quarter).max(1);
            let yaw = move |step: u32| {
                mantlet::frame::wrap(2.0 * PI * f64::from(step) / f64::from(count))
            };
            (0..count).map(move |step| Stand {
                yaw: yaw(step),
                pitch,
                range_m: self.range_m,
                aim: self.aim,
            })
        };
        rings.into_iter().flat_map(ring).collect()
    }
}

/// The least exposed angle and, of those as good, the one nearest to the front, right before left.
fn best(angles: &[Exposure]) -> Exposure {
    let least_m2 = angles.iter().map(|angle| angle.exposed_m2).fold(f64::INFINITY, f64::min);
    let good = angles
        .iter()
        .rev()
        .filter(|angle| angle.exposed_m2 <= least_m2 + AS_GOOD * angle.visible_m2);
    good.min_by(|a, b| a.yaw_deg.abs().total_cmp(&b.yaw_deg.abs())).copied().unwrap_or_default()
}
