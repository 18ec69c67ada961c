//! For animated games: where a blade first touches a body between two frames.
//!
//! Blade and limbs each move by the one screw motion that joins their two poses. That is the true
//! path of anything that turns about a fixed axis or slides in a line, so the frame rate drops out.

use glam::{DMat3, DQuat, DVec3};

use crate::{
    Frame, Name,
    hull::{Hull, Part, Pose, Probe},
    mesh::Ray,
};

/// The blade moves at most this far between two tests, in meters: less than a finger is thick.
const STRIDE_M: f64 = 0.005;
/// A frame in which it moves farther than this many strides is a teleport.
const MOST_STRIDES: f64 = 10_000.0;
/// The instant of a touch is narrowed this many times.
const NARROWINGS: u32 = 24;
/// A smaller turn than this, as the sine of half of it, is none.
const LEAST_TURN: f64 = 1e-7;

/// One swing of one blade. It touches each target at most once; make a new one for the next swing.
#[derive(Clone, Debug)]
pub struct Sweep {
    edge_m: [f64; 2],
    touched: Vec<u32>,
    probe: Probe,
}

/// A body in two frames.
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    /// The game's own number for it.
    pub id: u32,
    /// Its shape.
    pub hull: &'a Hull,
    /// In the earlier frame and in the later.
    pub poses: [&'a Pose; 2],
}

/// Where a blade first touches a body.
#[derive(Clone, Debug, PartialEq)]
pub struct Touch {
    /// Such as `left-arm`.
    pub limb: Name,
    /// Its index among the hull's parts.
    pub part: u32,
    /// In the world, in meters.
    pub point: DVec3,
    /// Along the blade's +Z from its origin, in meters.
    pub along_m: f64,
    /// Of that point of the blade, relative to the limb, in m/s.
    pub velocity: DVec3,
    /// After the earlier frame, in seconds.
    pub time_s: f64,
    /// The blade's way into the limb as that stands in the later frame, from outside it.
    pub ray: Ray,
}

impl Touch {
    /// In m/s.
    pub fn speed_m_s(&self) -> f64 {
        self.velocity.length()
    }
}

impl Sweep {
    /// For a blade that runs along its frame's +Z, from `guard_m` to `tip_m`.
    pub fn new(guard_m: f64, tip_m: f64) -> Self {
        Self { edge_m: [guard_m, tip_m], touched: Vec::new(), probe: Probe::default() }
    }

    /// The first touch of `target` while the blade goes from one frame to the next in `time_s`,
    /// unless this swing has touched it before. Neither may turn half a circle in one frame.
    pub fn advance(&mut self, blade: [Frame; 2], time_s: f64, target: &Posed) -> Option<Touch> {
        if self.touched.contains(&target.id) || time_s.is_nan() || time_s <= 0.0 {
            return None;
        }
        let blade = Screw::new(blade);
        let [before, after] = target.poses.map(|pose| &pose.parts);
        let limbs = before.iter().zip(after).map(|(&from, &to)| Screw::new([from, to]));
        let touches =
            (0..).zip(target.hull.parts()).zip(limbs).filter_map(|((index, part), limb)| {
                let (share, along_m) = self.first_touch(&blade, part, &limb)?;
                Some((share, along_m, index, part, limb))
            });
        let (share, along_m, index, part, limb) = touches.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.touched.push(target.id);

        let point = blade.at(share).point(DVec3::Z * along_m);
        let velocity = (blade.velocity(point) - limb.velocity(point)) / time_s;
        let (center, radius) = sphere(part);
        let direction = velocity.normalize_or((limb.at(share).point(center) - point).normalize());
        let ray = Ray { origin: point - direction * 2.0 * radius, direction };
        Some(Touch {
            limb: part.name().clone(),
            part: index,
            point,
            along_m,
            velocity,
            time_s: share * time_s,
            ray: limb.at(1.0).ray(limb.at(share).local_ray(ray)),
        })
    }

    /// The share of the frame at which the blade first crosses a part, and the place on the blade.
    fn first_touch(&mut self, blade: &Screw, part: &Part, limb: &Screw) -> Option<(f64, f64)> {
        let ([guard_m, tip_m], (center, radius)) = (self.edge_m, sphere(part));
        let edge = |share: f64| {
            let frame = blade.at(share);
            let origin = frame.point(DVec3::Z * guard_m);
            limb.at(share).local_ray(Ray { origin, direction: frame.forward() })
        };
        let length_m = tip_m - guard_m;
        let clearance = |edge: Ray| {
            let nearest = edge.direction.dot(center - edge.origin).min(length_m).max(0.0);
            edge.at(nearest).distance(center) - radius
        };
        let mut crossing =
            |edge: Ray| match part.mesh().crossings(edge, length_m, &mut self.probe.scratch) {
                [] => None,
                [only] => Some(guard_m + only.distance),
                [entry, exit, ..] => Some(guard_m + 0.5 * (entry.distance + exit.distance)),
            };

        // No point of the blade and none of the limb close by more than this in the whole frame.
        let ends = [guard_m, tip_m].map(|along| blade.velocity(blade.from.point(DVec3::Z * along)));
        let limb_m = limb.velocity(limb.from.point(center)).length() + limb.angle * radius;
        let travel_m = ends[0].length().max(ends[1].length()) + limb_m;
        if !(0.0..MOST_STRIDES * STRIDE_M).contains(&travel_m) {
            return None;
        }
        let (mut clear, mut share) = (0.0, 0.0);
        let mut along_m = loop {
            let edge = edge(share);
            let clearance_m = clearance(edge);
            if let Some(along_m) = (clearance_m <= 0.0).then(|| crossing(edge)).flatten() {
                break along_m;
            } else if share == 1.0 {
                return None;
            }
            (clear, share) = (share, (share + clearance_m.max(STRIDE_M) / travel_m).min(1.0));
        };
        for _ in 0..NARROWINGS {
            let middle = 0.5 * (clear + share);
            match crossing(edge(middle)) {
                Some(found_m) => (share, along_m) = (middle, found_m),
                None => clear = middle,
            }
        }
        Some((share, along_m))
    }
}

/// The middle and radius of a sphere around a part at rest.
fn sphere(part: &Part) -> (DVec3, f64) {
    let bounds = part.mesh().bounds();
    (bounds.center(), 0.5 * bounds.size().length())
}

/// A steady turn about an axis and a slide along it (Chasles), over one frame.
struct Screw {
    from: Frame,
    /// A point on the axis, its direction, and the radians turned about it.
    center: DVec3,
    axis: DVec3,
    angle: f64,
    /// In meters.
    slide: DVec3,
}

impl Screw {
    fn new([from, to]: [Frame; 2]) -> Self {
        let turn = DQuat::from_mat3(&(to.basis * from.basis.transpose()));
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let (axis, sine) = turn.xyz().normalize_and_length();
        let moved = to.origin - from.origin;
        if sine < LEAST_TURN {
            return Self { from, center: from.origin, axis, angle: 0.0, slide: moved };
        }
        // The origin's move across the axis is a chord of its circle.
        let slide = axis * axis.dot(moved);
        let center = from.origin + 0.5 * (moved - slide + axis.cross(moved) * turn.w / sine);
        Self { from, center, axis, angle: 2.0 * libm::atan2(sine, turn.w), slide }
    }

    fn at(&self, share: f64) -> Frame {
        let (sin, cos) = libm::sincos(0.5 * self.angle * share);
        let turn = DMat3::from_quat(DQuat::from_vec4((self.axis * sin).extend(cos)));
        let origin = self.center + turn * (self.from.origin - self.center) + self.slide * share;
        Frame { origin, basis: turn * self.from.basis }
    }

    /// Of whatever is at `point`, in meters a frame.
    fn velocity(&self, point: DVec3) -> DVec3 {
        (self.axis * self.angle).cross(point - self.center) + self.slide
    }
}
