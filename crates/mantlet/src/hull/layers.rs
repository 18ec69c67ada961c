//! The layers of a posed hull that a ray meets, in order. Every law of penetration starts here.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Hull, Part, Pose, Role, solids::Span};
use crate::{
    Name,
    mesh::{Crossing, Crossings, Ray, Scratch},
};

/// Model files hold f32, so sheets that were drawn touching are this much off, in meters.
pub(super) const TOUCH_SLACK_M: f64 = 1e-5;

/// How far from a bounce the search for the next surface starts, in meters: well above the
/// kernel's f32 rounding and well below any real gap.
const REBOUND_CLEARANCE_M: f64 = 2e-4;

/// When surfaces count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerRules {
    /// Sheets no farther apart than the first is thick are one layer, if the cosine of the angle
    /// between them is at least this. Two walls that meet at a corner are not.
    pub touch_cosine: f64,
}

/// A place on a hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// An index into [`Hull::parts`].
    pub part: u32,
    /// An index into [`Part::plates`].
    pub plate: u32,
    /// The triangle's [number](super::Face::number).
    pub triangle: u32,
}

/// One sheet or solid on a ray's path, or several that touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    /// Where it is. Of several sheets, the first one that leads inside.
    pub spot: Spot,
    /// Along the ray, in meters.
    pub distance_m: f64,
    /// From there to its far face, along the ray, in meters. One sheet has none.
    pub depth_m: f64,
    /// Of the angle between the ray and the normal: 1 head-on, 0 grazing.
    pub cosine: f64,
    /// The unit normal on the side that the ray comes from, in the world.
    pub normal: DVec3,
    /// Along the normal, of all its sheets, in millimeters.
    pub thickness_mm: f64,
    /// The same in armor steel, by its materials' worth against the kind of shell that asks.
    pub(crate) steel_mm: f64,
    /// What passing it means.
    pub role: Role,
    /// Whether the ray goes in here, and not out.
    pub entering: bool,
}

impl Layer {
    fn leads_inside(&self) -> bool {
        self.role == Role::Armor && self.entering
    }

    fn touches(&self, next: &Self, rules: &LayerRules) -> bool {
        let gap_m = (next.distance_m - self.distance_m - self.depth_m) * self.cosine;
        gap_m <= self.thickness_mm / 1000.0 + TOUCH_SLACK_M
            && self.normal.dot(next.normal) >= rules.touch_cosine
            && self.role != Role::Track
            && next.role != Role::Track
    }

    fn absorb(&mut self, sheet: &Self) {
        // A solid keeps its length along the ray, though it is now met at this layer's angle.
        let slant =
            if sheet.depth_m > 0.0 { self.cosine / sheet.cosine.max(f64::EPSILON) } else { 1.0 };
        self.thickness_mm += slant * sheet.thickness_mm;
        self.steel_mm += slant * sheet.steel_mm;
        self.depth_m = self.depth_m.max(sheet.distance_m + sheet.depth_m - self.distance_m);
        self.stand_for(sheet);
    }

    /// Takes the place and role of `sheet`, which is a part of it, if passing that means more.
    pub(super) fn stand_for(&mut self, sheet: &Self) {
        let rank = |layer: &Self| (layer.leads_inside(), layer.role == Role::Armor);
        if rank(sheet) > rank(self) {
            (self.spot, self.role, self.entering) = (sheet.spot, sheet.role, sheet.entering);
        }
    }
}

/// A ray that starts on a layer: mirrored off it, or behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rebound {
    /// From the point of impact on.
    pub ray: Ray,
    /// The same line moved just clear of the surface. Triangles are selected along this one, so
    /// that it starts on the right side of both plates of a joint, and measured along the other.
    clear: Ray,
    /// The part that it starts inside of.
    inside: Option<u32>,
}

impl Rebound {
    /// `ray` after it bounces off `layer`, which is one of its layers.
    pub fn new(ray: Ray, layer: &Layer) -> Self {
        let origin = ray.at(layer.distance_m);
        let direction = ray.direction.reflect(layer.normal).normalize();
        let nudge = REBOUND_CLEARANCE_M * (0.05 * layer.normal - ray.direction);
        Self {
            ray: Ray { origin, direction },
            clear: Ray { origin: origin + nudge, direction },
            inside: (!layer.entering).then_some(layer.spot.part),
        }
    }

    /// `ray`, which starts at the back of a wall of `part`. It got there along `arrival`, on which
    /// the next layer is `room_m` further.
    pub(crate) fn behind(ray: Ray, part: u32, arrival: DVec3, room_m: f64) -> Self {
        let origin = ray.origin + arrival * REBOUND_CLEARANCE_M.min(0.5 * room_m);
        Self { ray, clear: Ray { origin, ..ray }, inside: Some(part) }
    }
}

/// Memory for finding layers. Keep one, and no query allocates.
#[derive(Clone, Debug, Default)]
pub struct Probe {
    pub(crate) scratch: Scratch,
    layers: Vec<Layer>,
    spans: Vec<Span>,
}

impl Hull {
    /// Every layer on `ray`, nearest first.
    pub fn layers<'p>(
        &self,
        pose: &Pose,
        ray: Ray,
        rules: &LayerRules,
        probe: &'p mut Probe,
    ) -> &'p [Layer] {
        self.layers_among(pose, ray, None, None, rules, probe)
    }

    /// As [`layers`](Self::layers). A view has found the ray's crossings with each part already,
    /// and passes them as `known` in place of the ray kernel's.
    pub(crate) fn layers_among<'p>(
        &self,
        pose: &Pose,
        ray: Ray,
        known: Option<&Crossings>,
        kind: Option<&Name>,
        rules: &LayerRules,
        probe: &'p mut Probe,
    ) -> &'p [Layer] {
        self.find_sheets(pose, &Rebound { ray, clear: ray, inside: None }, known, kind, probe);

        // A shot from outside goes in through the first armor that it meets, even if that is the
        // back of a lone plate, or the far wall seen through a hole.
        if let Some(first) = probe.layers.iter_mut().find(|sheet| sheet.role == Role::Armor) {
            first.entering = first.entering || !self.surrounds(pose, first.spot, ray.origin);
        }
        self.join_sheets(rules, &mut probe.layers)
    }

    /// Every layer ahead of a ray that starts on one, nearest first.
    pub(crate) fn layers_after<'p>(
        &self,
        pose: &Pose,
        rebound: &Rebound,
        kind: Option<&Name>,
        rules: &LayerRules,
        probe: &'p mut Probe,
    ) -> &'p [Layer] {
        self.find_sheets(pose, rebound, None, kind, probe);
        self.join_sheets(rules, &mut probe.layers)
    }

    fn find_sheets(
        &self,
        pose: &Pose,
        path: &Rebound,
        known: Option<&Crossings>,
        kind: Option<&Name>,
        probe: &mut Probe,
    ) {
        let Probe { scratch, layers: sheets, spans } = probe;
        sheets.clear();
        for (index, (part, frame)) in (0..).zip(self.parts.iter().zip(&pose.parts)) {
            let crossings = match known {
                Some(known) => known.of(index as usize),
                None => part.mesh.crossings(frame.local_ray(path.clear), f64::INFINITY, scratch),
            };
            let mut add = |crossing: &Crossing, entering: Option<bool>| {
                let ray = frame.local_ray(path.ray);
                let sheet = part.sheet(index, ray, crossing.triangle, kind);
                let entering = entering.unwrap_or(sheet.entering);
                sheets.push(Layer { normal: frame.basis * sheet.normal, entering, ..sheet });
            };
            match crossings {
                [.., last] if part.skin && path.inside == Some(index) => add(last, Some(false)),
                [first, .., last] if part.skin => {
                    add(first, Some(true));
                    add(last, Some(false));
                }
                all => all.iter().for_each(|crossing| add(crossing, None)),
            }
        }
        sort(sheets);
        if self.has_solids {
            self.fuse_solids(pose, path.ray, kind, sheets, spans);
            sort(sheets);
        }
    }

    /// Merges sheets that touch, and drops all but the first crossing of each track.
    fn join_sheets<'p>(&self, rules: &LayerRules, sheets: &'p mut [Layer]) -> &'p [Layer] {
        let mut count = 0;
        let mut previous: Option<Layer> = None;
        for index in 0..sheets.len() {
            let sheet = sheets[index];
            let same_track = |earlier: &Layer| {
                earlier.role == Role::Track
                    && self.plate(earlier.spot).piece == self.plate(sheet.spot).piece
            };
            if sheet.role == Role::Track && sheets[..count].iter().any(same_track) {
                continue;
            }
            if previous.is_some_and(|previous| previous.touches(&sheet, rules)) {
                sheets[count - 1].absorb(&sheet);
            } else {
                sheets[count] = sheet;
                count += 1;
            }
            previous = Some(sheet);
        }
        &sheets[..count]
    }
}

fn sort(sheets: &mut [Layer]) {
    sheets.sort_unstable_by(|a, b| {
        let place = |sheet: &Layer| (sheet.spot.part, sheet.spot.triangle);
        a.distance_m.total_cmp(&b.distance_m).then_with(|| place(a).cmp(&place(b)))
    });
}

impl Part {
    /// One triangle on `ray`, measured in f64, in the frame of the part at rest.
    fn sheet(&self, index: u32, ray: Ray, triangle: u32, kind: Option<&Name>) -> Layer {
        let (distance, cosine) = self.mesh.measure(ray, triangle);
        let (plate, number) = self.faces[triangle as usize];
        let armor = &self.plates[plate as usize];
        Layer {
            spot: Spot { part: index, plate, triangle: number },
            distance_m: distance.max(0.0),
            depth_m: 0.0,
            cosine: cosine.abs().min(1.0),
            normal: self.mesh.normal(triangle) * cosine.signum(),
            thickness_mm: armor.thickness_mm,
            steel_mm: armor.thickness_mm * kind.map_or(1.0, |kind| armor.effectiveness(kind)),
            role: armor.role,
            entering: cosine > 0.0,
        }
    }
}
