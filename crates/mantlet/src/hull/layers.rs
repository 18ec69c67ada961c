//! The layers of a posed hull that a ray meets, in order. Every law of penetration starts here.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{
    Hull, Pose, Rebound, Role,
    cuts::{Cut, Cuts},
    solids::Span,
};
use crate::{
    Name,
    mesh::{Ray, Scratch, room},
};

/// Model files hold f32, so sheets that were drawn touching are this much off, in meters.
pub(super) const TOUCH_SLACK_M: f64 = 1e-5;

/// When surfaces count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerRules {
    /// Sheets no farther apart than the first is thick are one layer, if the cosine of the angle
    /// between them is at least this. Two walls that meet at a corner are not.
    pub touch_cosine: f64,
}

/// A place on a hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// An index into [`Hull::parts`].
    pub part: u32,
    /// An index into [`Part::plates`](super::Part::plates).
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

    /// Whether a sheet at `distance_m` along the ray is near enough to touch it.
    fn reaches(&self, distance_m: f64) -> bool {
        let gap_m = (distance_m - self.distance_m - self.depth_m) * self.cosine;
        gap_m <= 1e-3 * self.thickness_mm + TOUCH_SLACK_M
    }

    /// Whether `next`, which it reaches, is one layer with it.
    fn joins(&self, next: &Self, rules: &LayerRules) -> bool {
        self.normal.dot(next.normal) >= rules.touch_cosine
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

/// Memory for finding layers. Keep one, and no query allocates.
#[derive(Clone, Debug, Default)]
pub struct Probe {
    pub(crate) scratch: Scratch,
    pub(crate) cuts: Cuts,
    pub(crate) sheets: Sheets,
    layers: Vec<Layer>,
}

/// Memory for making one ray's cuts into layers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheets {
    fused: Vec<Layer>,
    spans: Vec<Span>,
    /// Rays are numbered from 1, and each track has the number of the last that met it.
    ray_number: u64,
    tracks_met: Vec<u64>,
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
        self.layers_against(pose, ray, None, rules, probe)
    }

    /// As [`layers`](Self::layers), with their worth in steel against a `kind` of shell.
    pub(crate) fn layers_against<'p>(
        &self,
        pose: &Pose,
        ray: Ray,
        kind: Option<&Name>,
        rules: &LayerRules,
        probe: &'p mut Probe,
    ) -> &'p [Layer] {
        let Probe { scratch, cuts, sheets, layers } = probe;
        cuts.find(self, pose, &[ray], scratch);
        layers.clear();
        layers.extend(Layering { hull: self, pose, kind, rules }.along(ray, cuts.of(0), sheets));
        layers
    }
}

/// A posed hull, as one kind of shell finds it.
pub(crate) struct Layering<'a> {
    pub hull: &'a Hull,
    pub pose: &'a Pose,
    pub kind: Option<&'a Name>,
    pub rules: &'a LayerRules,
}

impl<'a> Layering<'a> {
    /// The layers on a ray that comes from anywhere, given its cuts.
    #[inline(always)]
    pub fn along(&'a self, ray: Ray, mut cuts: &'a [Cut], memory: &'a mut Sheets) -> Layers<'a> {
        let Sheets { fused, spans, ray_number, tracks_met } = memory;
        fused.clear();
        *ray_number += 1;
        let (number, tracks_met) = (*ray_number, room(tracks_met, self.hull.track_count + 1));
        if self.hull.has_solids {
            fused.extend(std::mem::take(&mut cuts).iter().map(|cut| self.sheet(cut)));
            self.hull.fuse_solids(self.pose, ray, self.kind, fused, spans);
            fused.sort_unstable_by(|a, b| {
                let place = |sheet: &Layer| (sheet.spot.part, sheet.spot.triangle);
                a.distance_m.total_cmp(&b.distance_m).then_with(|| place(a).cmp(&place(b)))
            });
        }
        Layers {
            of: self,
            origin: ray.origin,
            cuts,
            fused,
            number,
            tracks_met,
            has_met_armor: false,
        }
    }

    /// The layers ahead of a ray that starts on one, given the cuts of its clear line.
    #[inline(always)]
    pub fn after(
        &'a self,
        path: &Rebound,
        cuts: &'a mut [Cut],
        memory: &'a mut Sheets,
    ) -> Layers<'a> {
        let cuts = path.settle(self.hull, self.pose, cuts);
        Layers { has_met_armor: true, ..self.along(path.ray, cuts, memory) }
    }

    #[inline(always)]
    fn sheet(&self, cut: &Cut) -> Layer {
        let Cut { distance_m, cosine, part, plate, triangle, entering } = *cut;
        let (shape, frame) = (&self.hull.parts[part as usize], &self.pose.parts[part as usize]);
        let (armor, (_, number)) = (&shape.plates[plate as usize], shape.faces[triangle as usize]);
        let front = frame.basis * shape.mesh.normal(triangle);
        Layer {
            spot: Spot { part, plate, triangle: number },
            distance_m,
            depth_m: 0.0,
            cosine: cosine.abs().min(1.0),
            normal: front * 1f64.copysign(cosine),
            thickness_mm: armor.thickness_mm,
            steel_mm: armor.thickness_mm * self.kind.map_or(1.0, |kind| armor.effectiveness(kind)),
            role: armor.role,
            entering,
        }
    }
}

/// The layers on a ray, nearest first. Each is made when it is asked for, as most shells stop early.
///
/// Sheets that touch are merged, and of each track only the first crossing counts.
pub(crate) struct Layers<'a> {
    of: &'a Layering<'a>,
    origin: DVec3,
    /// The sheets ahead are in one of these: in a hull with solids, they are all made beforehand.
    cuts: &'a [Cut],
    fused: &'a [Layer],
    number: u64,
    tracks_met: &'a mut [u64],
    has_met_armor: bool,
}

impl Iterator for Layers<'_> {
    type Item = Layer;

    #[inline(always)]
    fn next(&mut self) -> Option<Layer> {
        let mut layer = self.peek(|_| true)?;
        self.pass(&layer);
        if self.next_distance_m().is_some_and(|distance_m| layer.reaches(distance_m)) {
            layer = self.with_touching(layer);
        }
        Some(layer)
    }
}

impl Layers<'_> {
    /// How far along the ray the next sheet is, in meters.
    #[inline(always)]
    pub fn next_distance_m(&self) -> Option<f64> {
        let cut = self.cuts.first().map(|cut| cut.distance_m);
        cut.or_else(|| self.fused.first().map(|sheet| sheet.distance_m))
    }

    #[inline(never)]
    fn with_touching(&mut self, mut layer: Layer) -> Layer {
        let mut last = layer;
        while let Some(sheet) = self.peek(|distance_m| last.reaches(distance_m))
            && last.joins(&sheet, self.of.rules)
        {
            self.pass(&sheet);
            layer.absorb(&sheet);
            last = sheet;
        }
        layer
    }

    /// The next sheet that counts, if its distance `is_near`.
    #[inline(always)]
    fn peek(&mut self, is_near: impl Fn(f64) -> bool) -> Option<Layer> {
        while is_near(self.next_distance_m()?) {
            if self.tracks_met[self.next_track()] != self.number {
                return Some(self.next_sheet());
            }
            self.skip_sheet();
        }
        None
    }

    #[inline(always)]
    fn next_sheet(&self) -> Layer {
        let mut sheet = match self.cuts.first() {
            Some(cut) => self.of.sheet(cut),
            None => self.fused[0],
        };
        // A shot from outside goes in through the first armor that it meets, even if that is the
        // back of a lone plate, or the far wall seen through a hole.
        if (sheet.role == Role::Armor) & !self.has_met_armor & !sheet.entering {
            sheet.entering = !self.of.hull.surrounds(self.of.pose, sheet.spot, self.origin);
        }
        sheet
    }

    #[inline(always)]
    fn pass(&mut self, sheet: &Layer) {
        self.has_met_armor |= sheet.role == Role::Armor;
        self.tracks_met[self.next_track()] = self.number;
        // That stands for no track, and is never met twice.
        self.tracks_met[0] = 0;
        self.skip_sheet();
    }

    #[inline(always)]
    fn skip_sheet(&mut self) {
        match self.cuts {
            [_, rest @ ..] => self.cuts = rest,
            [] => self.fused = &self.fused[1..],
        }
    }

    #[inline(always)]
    fn next_track(&self) -> usize {
        let (part, plate) = match self.cuts.first() {
            Some(cut) => (cut.part, cut.plate),
            None => (self.fused[0].spot.part, self.fused[0].spot.plate),
        };
        self.of.hull.parts[part as usize].tracks[plate as usize] as usize
    }
}
