//! Solid armor, which is as thick as the stretch of a ray that runs through it.

use super::{Hull, Layer, Pose, Role, Spot, layers::TOUCH_SLACK_M};
use crate::{Name, mesh::Ray};

/// A ray's way through one solid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    /// The face that it enters by.
    entry: Layer,
    /// The face that it leaves by, and the distance to that in meters.
    exit: Spot,
    end_m: f64,
    /// Whether that face is still to come.
    is_open: bool,
}

impl Hull {
    /// Replaces the faces of solids among the sorted `sheets` with one layer for each unbroken
    /// stretch of solid, at the end of the list. Sheets within a stretch stay as they are.
    pub(super) fn fuse_solids(
        &self,
        pose: &Pose,
        ray: Ray,
        kind: Option<&Name>,
        sheets: &mut Vec<Layer>,
        spans: &mut Vec<Span>,
    ) {
        spans.clear();
        for face in sheets.extract_if(.., |sheet| self.plate(sheet.spot).solid) {
            if face.entering {
                spans.push(Span {
                    entry: face,
                    exit: face.spot,
                    end_m: face.distance_m,
                    is_open: true,
                });
            } else if !self.close_span(&face, spans) && self.surrounds(pose, face.spot, ray.origin)
            {
                // The ray starts within this solid.
                let entry = Layer { distance_m: 0.0, ..face };
                spans.insert(
                    0,
                    Span { entry, exit: face.spot, end_m: face.distance_m, is_open: false },
                );
            }
        }

        let mut rest = &spans[..];
        while let [first, ..] = rest {
            let mut last = first;
            let joined = rest.iter().take_while(|&span| {
                let joins = span.entry.distance_m <= last.end_m + TOUCH_SLACK_M;
                if joins && span.end_m > last.end_m {
                    last = span;
                }
                joins
            });
            let stretch;
            (stretch, rest) = rest.split_at(joined.count());

            let mut layer = first.entry;
            layer.depth_m = last.end_m - layer.distance_m;
            layer.thickness_mm = 1000.0 * layer.depth_m * layer.cosine;
            layer.steel_mm = 1000.0 * self.steel_m(stretch, kind) * layer.cosine;
            stretch.iter().for_each(|span| layer.stand_for(&span.entry));
            // A ray enters a hull's far wall too, but by a face that looks toward the middle.
            let middle = self.part(layer.spot).mesh.bounds().center();
            let outward =
                ray.at(layer.distance_m) - pose.parts[layer.spot.part as usize].point(middle);
            let is_before = |it: &Layer| it.role == Role::Armor && it.distance_m < layer.distance_m;
            if sheets.iter().any(is_before) || self.surrounds(pose, layer.spot, ray.origin) {
                layer.entering &= outward.dot(layer.normal) >= 0.0;
            }
            if !layer.entering && self.plate(last.exit).role == layer.role {
                layer.spot = last.exit;
            }
            sheets.push(layer);
        }
    }

    /// Ends a span of the piece that `exit` is on, and returns whether there is one. Where a flawed
    /// mesh has an entry or an exit too many, the span goes on to the piece's last exit.
    fn close_span(&self, exit: &Layer, spans: &mut [Span]) -> bool {
        let plate = self.plate(exit.spot);
        let is_own = |span: &&mut Span| {
            span.entry.spot.part == exit.spot.part
                && self.plate(span.entry.spot).piece == plate.piece
        };
        for span in spans.iter_mut().filter(is_own).filter(|span| span.is_open) {
            (span.exit, span.end_m) = (exit.spot, exit.distance_m);
        }
        let fit = |span: &&mut Span| {
            (span.is_open, span.is_open && self.plate(span.entry.spot).material == plate.material)
        };
        let Some(span) = spans.iter_mut().filter(is_own).max_by_key(fit) else { return false };
        (span.exit, span.end_m, span.is_open) = (exit.spot, exit.distance_m, false);
        true
    }

    /// The meters of armor steel that overlapping spans are worth. Each point counts once, as the
    /// best material that is there.
    fn steel_m(&self, spans: &[Span], kind: Option<&Name>) -> f64 {
        let (mut at_m, mut steel_m) = (spans[0].entry.distance_m, 0.0);
        let ends = || spans.iter().flat_map(|span| [span.entry.distance_m, span.end_m]);
        while let Some(next_m) = ends().filter(|&end_m| end_m > at_m).reduce(f64::min) {
            let here = spans.iter().filter(|it| it.entry.distance_m <= at_m && at_m < it.end_m);
            let worth =
                |it: &Span| kind.map_or(1.0, |kind| self.plate(it.entry.spot).effectiveness(kind));
            steel_m += (next_m - at_m) * here.map(worth).fold(0.0, f64::max);
            at_m = next_m;
        }
        steel_m
    }
}
