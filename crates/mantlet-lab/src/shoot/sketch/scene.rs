//! The lines of a shot in space, and how they are drawn over a hull.

use mantlet::{DVec2, DVec3, unit::UnitDef, view::Camera};

use super::{MOST_LAYERS, badge, color_of};
use crate::{
    picture::{BACKGROUND, Picture, heat},
    shoot::{Fired, Line},
};

/// The path is shown for this share of the hull's size before the first hit and after the last.
const LEAD: f64 = 0.2;

pub(super) struct Scene<'a> {
    fired: &'a Fired,
    /// Where the shell comes from, each hit, and where it flies on to.
    path: Vec<DVec3>,
}

impl<'a> Scene<'a> {
    pub fn new(unit: &UnitDef, line: Line, fired: &'a Fired) -> Self {
        let (ray, bounds, hits) = (line.ray(), unit.hull.bounds(), &fired.account.hits);
        let lead_m = LEAD * bounds.size().length();
        let path = match hits.first().zip(hits.last()) {
            Some((first, last)) => {
                let start = ray.at((first.distance_m - lead_m).max(0.0));
                let end = fired.flies_on.map(|way| DVec3::from(last.point_m) + way * lead_m);
                [start]
                    .into_iter()
                    .chain(hits.iter().map(|hit| hit.point_m.into()))
                    .chain(end)
                    .collect()
            }
            None => {
                let nearest_m = (bounds.center() - ray.origin).dot(ray.direction).max(0.0);
                [-2.0, 2.0].map(|side| ray.at((nearest_m + side * lead_m).max(0.0))).into()
            }
        };
        Self { fired, path }
    }

    /// What must be in the picture.
    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        self.path.iter().copied()
    }

    pub fn draw(&self, picture: &mut Picture, camera: Camera) {
        let scale = picture.size().scale();
        let path: Vec<DVec2> =
            self.path.iter().filter_map(|&point| camera.project(point)).collect();
        for leg in path.windows(2) {
            picture.stroke([leg[0], leg[1]], 8.0 * scale, heat(0.8), 0.18);
            picture.stroke([leg[0], leg[1]], 2.5 * scale, heat(1.0), 1.0);
        }
        let hits = &self.fired.account.hits;
        if let [.., before, end] = path[..]
            && (hits.is_empty() || self.fired.flies_on.is_some())
        {
            let back = (before - end).normalize_or_zero() * 11.0 * scale;
            for side in [-0.5, 0.5] {
                picture.stroke([end, end + back + side * back.perp()], 2.5 * scale, heat(1.0), 1.0);
            }
        }

        // Numbers stand above their hits, and step aside where those are close.
        let mut taken: Vec<DVec2> = Vec::new();
        for (index, (hit, &place)) in hits.iter().zip(path.iter().skip(1)).enumerate() {
            picture.dot(place, 11.0 * scale, BACKGROUND);
            picture.dot(place, 8.0 * scale, color_of(hit.result));
            if index < MOST_LAYERS {
                let mut center = place - DVec2::Y * 34.0 * scale;
                while taken.iter().any(|other| other.distance(center) < 23.0 * scale) {
                    center.x += 4.0 * scale;
                }
                picture.stroke([place, center], 1.2 * scale, color_of(hit.result), 0.8);
                badge(picture, center, index, hit.result);
                taken.push(center);
            }
        }
    }
}
