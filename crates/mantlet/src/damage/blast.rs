//! What an explosion does to one posed hull.

use glam::DVec3;

use super::{Anatomy, Harm, Risk};
use crate::{
    Name,
    armor::{Burst, Hit, Luck, Outcome, Passage, ShellDef},
    hull::{Hull, LayerRules, Part, Plate, Pose, Probe, Role},
    mesh::Ray,
};

/// A burst on the ground starts this far back along the shell's path, in meters.
const STANDOFF_M: f64 = 0.05;
/// A burst on armor starts this far back, in meters: clear of rounding, and within any real gap.
const ARMOR_STANDOFF_M: f64 = 1e-3;
/// A plate's shielding is found this share of the way from its nearest point to the middle of that
/// triangle. On the very edge, a blast would slip round a thick plate into the thin one beside it.
const INSET: f64 = 0.02;
/// A layer this near to the point that a blast reaches is that point's own, in meters.
const OWN_LAYER_M: f64 = 1e-3;

/// A burst at its place.
#[derive(Clone, Copy, Debug)]
pub struct Blast<'a> {
    /// What goes off.
    pub burst: &'a Burst,
    /// Where, in the frame that its targets are posed in.
    pub origin: DVec3,
    /// The kind of its shell, against which materials have their worth.
    kind: &'a Name,
    /// Its shell's, which rolls for what it harms only by chance.
    luck: Luck,
    /// Whether it is high explosive that failed to get in. That reaches no armor behind other armor,
    /// and breaches only the weakest plate, so that it never does more than a penetration.
    stays_outside: bool,
    /// How much nearer everything is than it is to the origin, in meters.
    standoff_m: f64,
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
    /// For each of those, the way that it came.
    pub breaches: Vec<Breach>,
    /// What it does only by chance, whether or not that came true.
    pub risks: Vec<Risk>,
}

/// Where a blast gets at a component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breach {
    /// On the plate, in the world.
    pub point: DVec3,
    /// From the blast to that point, in meters.
    pub distance_m: f64,
    /// The plate and all that shields it, in millimeters of armor steel.
    pub armor_mm: f64,
}

/// Memory for following blasts. Keep one, and no blast allocates.
#[derive(Clone, Debug, Default)]
pub struct Blaster {
    probe: Probe,
    /// For each plate of one part, the distance squared to its nearest point, that point and its
    /// triangle.
    nearest: Vec<(f64, DVec3, u32)>,
    shock: Shock,
}

impl<'a> Blast<'a> {
    /// The burst of `shell`, if it has one, just short of the `point` where it came to rest along
    /// the unit vector `direction`. It is on the near side of whatever the shell met.
    pub fn before(
        shell: &'a ShellDef,
        luck: &Luck,
        point: DVec3,
        direction: DVec3,
    ) -> Option<Self> {
        Some(Self {
            burst: shell.payload.burst.as_ref()?,
            origin: point - direction * STANDOFF_M,
            kind: &shell.kind.name,
            luck: if shell.kind.charge.is_some() { *luck } else { Luck { damage: 1.0, ..*luck } },
            stays_outside: shell.kind.charge.is_some(),
            standoff_m: 0.0,
        })
    }

    /// The burst of `shell`, if it has one, on the near side of a layer that it met.
    fn at(shell: &'a ShellDef, luck: &Luck, hit: &Hit) -> Option<Self> {
        let origin = hit.point + ARMOR_STANDOFF_M * (0.05 * hit.normal - hit.direction);
        let blast = Self::before(shell, luck, origin, DVec3::ZERO)?;
        Some(Self { standoff_m: 1.1 * ARMOR_STANDOFF_M, ..blast })
    }

    /// The HP of a harm of `full` strength that get through `breach`.
    fn harm(&self, full: f64, &Breach { distance_m, armor_mm, .. }: &Breach) -> f64 {
        self.luck.damage * full * self.burst.strength(distance_m)
            - self.burst.loss_per_mm * armor_mm
    }

    /// The same for all its harms together.
    fn total(&self, breach: &Breach) -> f64 {
        self.burst.harms.iter().map(|(_, full)| self.harm(*full, breach).max(0.0)).sum()
    }

    /// The millimeters of armor steel from here through `plate`, at a point with this unit normal.
    /// They are infinite where it cannot get at all.
    fn armor_mm(
        &self,
        (hull, pose): (&Hull, &Pose),
        plate: &Plate,
        (point, normal): (DVec3, DVec3),
        rules: &LayerRules,
        probe: &mut Probe,
    ) -> f64 {
        let (ray, distance_m) = (Ray::between(self.origin, point), self.origin.distance(point));
        let layers = hull.layers_against(pose, ray, Some(self.kind), rules, probe).iter();
        let (mut armor_mm, mut own_mm) = (0.0, plate.thickness_mm * plate.effectiveness(self.kind));
        for layer in layers.take_while(|it| it.distance_m <= distance_m + OWN_LAYER_M) {
            if layer.distance_m + layer.depth_m < distance_m - OWN_LAYER_M {
                if self.stays_outside && layer.role == Role::Armor {
                    return f64::INFINITY;
                }
                armor_mm += layer.steel_mm;
            } else {
                own_mm = layer.steel_mm;
            }
        }
        if plate.solid {
            // Straight in, as a slanted line may only clip a corner.
            let inward = Ray { origin: point + normal * OWN_LAYER_M, direction: -normal };
            let layers = hull.layers_against(pose, inward, Some(self.kind), rules, probe);
            own_mm = layers.first().map_or(f64::INFINITY, |layer| layer.steel_mm);
        }
        armor_mm + own_mm
    }
}

impl Blaster {
    /// The burst of `shell`, if it has one and ends in this `passage`, before its last layer.
    ///
    /// A [charge](crate::armor::Charge) that has got inside is spent there. One that has not goes
    /// off at whichever of its layers harms the core most, so that passing a screen is never a loss.
    pub fn ending<'a>(
        &mut self,
        shell: &'a ShellDef,
        passage: &Passage,
        target: (&Hull, &Anatomy),
        pose: &Pose,
        rules: &LayerRules,
    ) -> Option<Blast<'a>> {
        let is_charge = shell.kind.charge.is_some();
        if passage.exit.is_some() || is_charge && passage.outcome == Outcome::Penetrated {
            return None;
        }
        if !is_charge || passage.hits.len() == 1 {
            return Blast::at(shell, &passage.luck, passage.hits.last()?);
        }
        let blasts = passage.hits.iter().filter_map(|hit| Blast::at(shell, &passage.luck, hit));
        let weighed = blasts.map(|blast| {
            let harms =
                self.reach(&blast, target, pose, rules).into_iter().flat_map(|it| &it.harms);
            let to_core = harms.filter(|harm| Some(harm.component) == target.1.core);
            (to_core.fold(0.0, |sum, harm| sum + harm.amount), blast)
        });
        weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, blast)| blast)
    }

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
        let (Self { probe, nearest, shock }, &Blast { burst, origin, .. }) = (self, blast);
        shock.harms.clear();
        shock.breaches.clear();
        shock.risks.clear();
        shock.distance_m = f64::INFINITY;
        let mut weakest: Option<(&Plate, Breach)> = None;
        for (part, frame) in hull.parts().iter().zip(&pose.parts) {
            find_nearest(part, frame.local_point(origin), burst.radius_m, nearest);
            for (plate, &(squared, local, triangle)) in part.plates().iter().zip(&*nearest) {
                let (distance_m, point) =
                    ((squared.sqrt() - blast.standoff_m).max(0.0), frame.point(local));
                if distance_m > burst.radius_m {
                    continue;
                }
                if distance_m < shock.distance_m {
                    (shock.distance_m, shock.point) = (distance_m, point);
                }
                if plate.role == Role::Screen {
                    continue;
                }
                let middle = part.mesh().corners(triangle).iter().sum::<DVec3>() / 3.0;
                let face = (
                    frame.point(local.lerp(middle, INSET)),
                    frame.basis * part.mesh().normal(triangle),
                );
                let armor_mm = blast.armor_mm((hull, pose), plate, face, rules, probe);
                let breach = Breach { point, distance_m, armor_mm };
                if !(blast.stays_outside && plate.role == Role::Armor) {
                    shock.admit(blast, anatomy, plate, breach);
                } else if weakest.is_none_or(|(_, best)| blast.total(&breach) > blast.total(&best))
                {
                    weakest = Some((plate, breach));
                }
            }
        }
        if let Some((plate, breach)) = weakest {
            shock.admit(blast, anatomy, plate, breach);
        }
        let away = (shock.point - origin).normalize_or_zero();
        shock.impulse = away * burst.push_n_s * burst.strength(shock.distance_m);
        shock.distance_m.is_finite().then_some(shock)
    }
}

impl Shock {
    /// Adds what `blast` does to the components behind `plate`.
    fn admit(&mut self, blast: &Blast, anatomy: &Anatomy, plate: &Plate, breach: Breach) {
        for (damage_type, full) in &blast.burst.harms {
            let amount = blast.harm(*full, &breach);
            for risk in anatomy.risks_behind(plate, amount).filter(|_| amount > 0.0) {
                self.risks.extend(Some(risk).filter(|it| it.chance < 1.0));
                if risk.befalls(&blast.luck) {
                    let (component, damage_type) = (risk.component, damage_type.clone());
                    self.note(Harm { component, damage_type, amount }, breach);
                }
            }
        }
    }

    fn note(&mut self, harm: Harm, breach: Breach) {
        let same = |it: &Harm| it.component == harm.component && it.damage_type == harm.damage_type;
        match self.harms.iter().position(same) {
            Some(noted) if self.harms[noted].amount >= harm.amount => {}
            Some(noted) => (self.harms[noted], self.breaches[noted]) = (harm, breach),
            None => {
                self.harms.push(harm);
                self.breaches.push(breach);
            }
        }
    }
}

/// Sets `nearest` to each plate's nearest point to `from`, or to nothing if all are out of reach.
fn find_nearest(part: &Part, from: DVec3, radius_m: f64, nearest: &mut Vec<(f64, DVec3, u32)>) {
    let (mesh, bounds) = (part.mesh(), part.mesh().bounds());
    nearest.clear();
    if from.clamp(bounds.min, bounds.max).distance(from) > radius_m {
        return;
    }
    nearest.resize(part.plates().len(), (f64::INFINITY, from, 0));
    for triangle in 0..mesh.triangle_count() as u32 {
        let (corners @ [a, b, c], best) =
            (mesh.corners(triangle), &mut nearest[part.plate_index(triangle)]);
        let in_box = from.clamp(a.min(b).min(c), a.max(b).max(c));
        if in_box.distance_squared(from) < best.0.min(radius_m * radius_m).next_up() {
            let point = nearest_on_triangle(corners, from);
            if point.distance_squared(from) < best.0 {
                *best = (point.distance_squared(from), point, triangle);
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
