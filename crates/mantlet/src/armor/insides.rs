//! Behind the plate: the components that a shell and its fragments pass through.
//!
//! Only what happens inside the armor counts. A volume that pokes out of a sloped hull is safe
//! from a shell that has not got in.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::{Hit, Outcome, Passage, ShellKind};
use crate::{
    Name,
    dice::Purpose,
    frame::ahead,
    hull::{Hull, LayerRules, Layering, Pose, Probe, Rebound, Role, Spot, Volume},
    mesh::{BATCH, Bounds, Ray},
};

/// The turn from each seed of a sunflower to the next, π·(3 − √5), which fills a disk evenly.
const GOLDEN_ANGLE: f64 = PI * 0.763_932_022_500_210_3;

/// A volume farther than this from the box around a path is not crossed, however that is rounded.
const NEAR_M: f64 = 1e-6;

/// The cone of fragments that a kind of shell throws off the back of armor that it gets through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spall {
    /// How many.
    pub count: u8,
    /// From the shell's path to the rim of the cone, in radians.
    pub spread: f64,
    /// What each gets through, in millimeters of armor steel.
    pub penetration_mm: f64,
    /// The share of the shell's damage behind that plate that each carries.
    pub damage_share: f64,
    /// How far each flies, in meters.
    pub reach_m: f64,
}

/// The straight flight of one fragment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fragment {
    /// Where it starts, on the back of a plate, in the world.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// The wall that it ends at, unless it runs out of reach first.
    pub wall: Option<Spot>,
}

/// One passing of the shell or a fragment through a [volume](crate::hull::Volume).
#[derive(Clone, Debug, PartialEq)]
pub struct Crossed {
    /// The name of the volume's component.
    pub component: Name,
    /// An index into [`Hull::parts`].
    pub part: u32,
    /// An index into that part's [volumes](crate::hull::Part::volumes).
    pub volume: u32,
    /// An index into [`Passage::fragments`], or none for the shell itself.
    pub fragment: Option<u32>,
    /// Where it goes in, in the world.
    pub from: DVec3,
    /// Where it comes out or ends.
    pub to: DVec3,
    /// The HP that it can take.
    pub damage: f64,
}

/// A posed hull that a shell of one kind has been through.
pub(super) struct Interior<'a> {
    pub hull: &'a Hull,
    pub pose: &'a Pose,
    pub kind: &'a ShellKind,
    pub rules: &'a LayerRules,
    pub probe: &'a mut Probe,
}

impl Interior<'_> {
    /// Adds the fragments and crossed volumes that follow from the hits of `passage`.
    pub fn follow(&mut self, passage: &mut Passage) {
        if self.hull.parts().iter().all(|part| part.volumes().is_empty()) {
            return;
        }
        let (mut walls_around, mut damage) = (0_u32, 0.0);
        for index in 0..passage.hits.len() {
            let hit = passage.hits[index];
            let room_m = match passage.hits.get(index + 1) {
                Some(next) => (next.distance_m - hit.distance_m - hit.depth_m).max(0.0),
                None if hit.result == Outcome::Penetrated || passage.exit.is_some() => {
                    f64::INFINITY
                }
                None => return,
            };
            if hit.role == Role::Armor && hit.result == Outcome::Penetrated {
                walls_around =
                    walls_around.saturating_add_signed(if hit.entering { 1 } else { -1 });
                if hit.entering {
                    damage = hit.damage;
                    self.throw_fragments(&hit, room_m, passage);
                }
            }
            if walls_around > 0 {
                self.cross(hit.onward(), room_m, None, damage, &mut passage.crossed);
            }
        }
    }

    /// A nominal shot throws the same even pattern every time, and a rolled one its own.
    fn throw_fragments(&mut self, hit: &Hit, room_m: f64, passage: &mut Passage) {
        let Some(spall) = self.kind.spall else { return };
        let mut roll = passage.luck.roll_for(Purpose::Spall, passage.fragments.len() as u32);
        let origin = hit.onward().origin;
        let mut direction = |n: usize| {
            let n = n as f64;
            let even = || ((n + 0.5) / f64::from(spall.count)).sqrt() * ahead(n * GOLDEN_ANGLE);
            let stray = spall.spread * roll.as_mut().map_or_else(even, |roll| roll.in_disk());
            let direction = turned(hit.direction, stray);
            // Behind a sloped plate, part of the cone points back into it, and glances off.
            if direction.dot(hit.normal) > 0.0 { direction.reflect(hit.normal) } else { direction }
        };
        let path = |direction| {
            Rebound::behind(Ray { origin, direction }, hit.spot.part, hit.direction, room_m)
        };

        let (count, mut lines) = (usize::from(spall.count), [path(hit.direction).clear; BATCH]);
        for first in (0..count).step_by(BATCH) {
            let lines = &mut lines[..BATCH.min(count - first)];
            (first..).zip(&mut *lines).for_each(|(n, line)| line.direction = direction(n));
            self.probe.cuts.find(self.hull, self.pose, lines, &mut self.probe.scratch);
            for (nth, path) in lines.iter().map(|line| path(line.direction)).enumerate() {
                let (reach_m, wall) = self.fly(nth, &path, &spall);
                let (index, damage) =
                    (passage.fragments.len() as u32, spall.damage_share * hit.damage);
                passage.fragments.push(Fragment { from: origin, to: path.ray.at(reach_m), wall });
                self.cross(path.ray, reach_m, Some(index), damage, &mut passage.crossed);
            }
        }
    }

    /// How far the nth fragment of a batch gets: to the first layer that is too thick for it, or to
    /// the way out.
    fn fly(&mut self, nth: usize, path: &Rebound, spall: &Spall) -> (f64, Option<Spot>) {
        let Self { hull, pose, kind, rules, probe } = self;
        let target = Layering { hull, pose, kind: Some(&kind.name), rules };
        let layers = target.after(path, probe.cuts.of(nth), &mut probe.sheets);
        let (mut left_mm, mut walls_around) = (spall.penetration_mm, 1);
        for layer in layers.take_while(|layer| layer.distance_m <= spall.reach_m) {
            left_mm -= layer.steel_mm / layer.cosine.max(f64::EPSILON);
            if layer.role == Role::Armor {
                walls_around += if layer.entering { 1 } else { -1 };
            }
            if left_mm < 0.0 || walls_around == 0 {
                return (layer.distance_m, Some(layer.spot));
            }
        }
        (spall.reach_m, None)
    }

    fn cross(
        &mut self,
        ray: Ray,
        reach_m: f64,
        fragment: Option<u32>,
        damage: f64,
        crossed: &mut Vec<Crossed>,
    ) {
        for (part, (shape, frame)) in (0..).zip(self.hull.parts().iter().zip(&self.pose.parts)) {
            if shape.volumes().is_empty() {
                continue;
            }
            let local = frame.local_ray(ray);
            let path = Bounds::of([local.origin, local.at(reach_m.min(f64::MAX))]);
            let is_near = |(_, room): &(u32, &Volume)| room.bounds().is_within(NEAR_M, path);
            for (volume, room) in (0..).zip(shape.volumes()).filter(is_near) {
                if let Some(span) = room.span(local, reach_m, &mut self.probe.scratch) {
                    let ([from, to], component) =
                        (span.map(|it| ray.at(it)), room.component.clone());
                    crossed.push(Crossed { component, part, volume, fragment, from, to, damage });
                }
            }
        }
    }
}

/// The unit vector `axis`, turned toward `stray` by as many radians as that is long.
fn turned(axis: DVec3, stray: DVec2) -> DVec3 {
    let ((across, along), (way, angle)) =
        (axis.any_orthonormal_pair(), stray.normalize_and_length());
    let (sin, cos) = libm::sincos(angle);
    cos * axis + sin * (way.x * across + way.y * along)
}
