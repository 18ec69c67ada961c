//! What an explosion does to one posed hull.

use glam::DVec3;

use super::{Anatomy, Harm};
use crate::{
    armor::Burst,
    hull::{Hull, LayerRules, Part, Pose, Probe, Role},
    mesh::Ray,
};

/// A burst on a surface starts this far back along the shell's path, in meters.
const STANDOFF_M: f64 = 0.05;
/// A layer this near to the point that a blast reaches is that point's own, in meters.
const OWN_LAYER_M: f64 = 1e-3;

/// A burst at its place.
#[derive(Clone, Copy, Debug)]
pub struct Blast<'a> {
    /// What goes off.
    pub burst: &'a Burst,
    /// Where, in the frame that its targets are posed in.
    pub origin: DVec3,
}

/// What a blast does to one unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shock {
    /// The nearest point of the hull, in the world.
    pub point: DVec3,
    /// From the blast to that point, in meters.
    pub distance_m: f64,
    /// The push there, in the world, in N·s.
    pub impulse: DVec3,
    /// For each component, at most one harm of each type: the worst that any of its plates lets in.
    pub harms: Vec<Harm>,
}

/// Memory for following blasts. Keep one, and no blast allocates.
#[derive(Clone, Debug, Default)]
pub struct Blaster {
    probe: Probe,
    /// For each plate of one part, the distance squared to its nearest point, and that point.
    nearest: Vec<(f64, DVec3)>,
    shock: Shock,
}

impl<'a> Blast<'a> {
    /// A burst just short of `point`, for a shell that came along the unit vector `direction`.
    /// It is on the near side of whatever the shell met.
    pub fn before(burst: &'a Burst, point: DVec3, direction: DVec3) -> Self {
        Self { burst, origin: point - direction * STANDOFF_M }
    }
}

impl Blaster {
    /// What `blast` does to a hull, if it reaches it. This changes no unit.
    ///
    /// Each plate is reached at its nearest point, and shielded by itself and all layers between.
    pub fn reach(
        &mut self,
        blast: &Blast,
        (hull, anatomy): (&Hull, &Anatomy),
        pose: &Pose,
        rules: &LayerRules,
    ) -> Option<&Shock> {
        let (Self { probe, nearest, shock }, &Blast { burst, origin }) = (self, blast);
        shock.harms.clear();
        shock.distance_m = f64::INFINITY;
        for (part, frame) in hull.parts().iter().zip(&pose.parts) {
            find_nearest(part, frame.local_point(origin), burst.radius_m, nearest);
            for (plate, &(squared, point)) in part.plates().iter().zip(&*nearest) {
                let (distance_m, point) = (squared.sqrt(), frame.point(point));
                if distance_m > burst.radius_m {
                    continue;
                }
                if distance_m < shock.distance_m {
                    (shock.distance_m, shock.point) = (distance_m, point);
                }
                if plate.role == Role::Screen {
                    continue;
                }
                let layers = hull.layers(pose, Ray::between(origin, point), rules, probe).iter();
                let between = layers.take_while(|it| it.distance_m < distance_m - OWN_LAYER_M);
                let armor_mm = plate.thickness_mm + between.map(|it| it.thickness_mm).sum::<f64>();
                for (damage_type, full) in &burst.harms {
                    let amount = full * burst.strength(distance_m) - burst.loss_per_mm * armor_mm;
                    for component in anatomy.behind(plate).filter(|_| amount > 0.0) {
                        shock.note(Harm { component, damage_type: damage_type.clone(), amount });
                    }
                }
            }
        }
        let away = (shock.point - origin).normalize_or_zero();
        shock.impulse = away * burst.push_n_s * burst.strength(shock.distance_m);
        shock.distance_m.is_finite().then_some(shock)
    }
}

impl Shock {
    fn note(&mut self, harm: Harm) {
        let same =
            |it: &&mut Harm| it.component == harm.component && it.damage_type == harm.damage_type;
        match self.harms.iter_mut().find(same) {
            Some(noted) => noted.amount = noted.amount.max(harm.amount),
            None => self.harms.push(harm),
        }
    }
}

/// Sets `nearest` to each plate's nearest point to `from`, or to nothing if all are out of reach.
fn find_nearest(part: &Part, from: DVec3, radius_m: f64, nearest: &mut Vec<(f64, DVec3)>) {
    let (mesh, bounds) = (part.mesh(), part.mesh().bounds());
    nearest.clear();
    if from.clamp(bounds.min, bounds.max).distance(from) > radius_m {
        return;
    }
    nearest.resize(part.plates().len(), (f64::INFINITY, from));
    for triangle in 0..mesh.triangle_count() as u32 {
        let (corners @ [a, b, c], best) =
            (mesh.corners(triangle), &mut nearest[part.plate_index(triangle)]);
        let in_box = from.clamp(a.min(b).min(c), a.max(b).max(c));
        if in_box.distance_squared(from) < best.0.min(radius_m * radius_m).next_up() {
            let point = nearest_on_triangle(corners, from);
            if point.distance_squared(from) < best.0 {
                *best = (point.distance_squared(from), point);
            }
        }
    }
}

/// The foot of the perpendicular if that is within the triangle, or else a point of an edge.
fn nearest_on_triangle([a, b, c]: [DVec3; 3], from: DVec3) -> DVec3 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(start, end)| (end - start).cross(from - start).dot(normal) > 0.0) {
        return from - (from - a).project_onto(normal);
    }
    let on_edges = edges.map(|(start, end)| {
        let length_squared = start.distance_squared(end).max(f64::MIN_POSITIVE);
        start.lerp(end, ((from - start).dot(end - start) / length_squared).clamp(0.0, 1.0))
    });
    let nearer = |p: DVec3, q: DVec3| {
        if q.distance_squared(from) < p.distance_squared(from) { q } else { p }
    };
    nearer(nearer(on_edges[0], on_edges[1]), on_edges[2])
}
