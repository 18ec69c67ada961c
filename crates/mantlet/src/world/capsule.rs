//! The outline that units collide by: a line of the ground plan, thickened.

use glam::DVec2;

/// Two lines lie side by side if their gap differs by less than this from end to end, in meters.
const SIDE_BY_SIDE_M: f64 = 0.5;

/// All places within `radius` of the line from `a` to `b`, in meters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Capsule {
    pub a: DVec2,
    pub b: DVec2,
    pub radius: f64,
}

impl Capsule {
    pub fn line(a: DVec2, b: DVec2) -> Self {
        Self { a, b, radius: 0.0 }
    }

    /// The one that fills a rectangle of `half_size` (across, along) that faces the unit vector `ahead`.
    pub fn around(center: DVec2, ahead: DVec2, half_size: DVec2) -> Self {
        let radius = half_size.min_element();
        let axis = ahead.perp() * (half_size.x - radius) + ahead * (half_size.y - radius);
        Self { a: center - axis, b: center + axis, radius }
    }

    pub fn center(&self) -> DVec2 {
        self.a.midpoint(self.b)
    }

    /// From its center to its farthest point.
    pub fn half_length(&self) -> f64 {
        0.5 * self.a.distance(self.b) + self.radius
    }

    pub fn shifted(&self, by: DVec2) -> Self {
        Self { a: self.a + by, b: self.b + by, radius: self.radius }
    }

    /// The corners of the box around it.
    pub fn corners(&self) -> (DVec2, DVec2) {
        (self.a.min(self.b) - self.radius, self.a.max(self.b) + self.radius)
    }

    /// Whether the two lines cross.
    fn crosses(&self, other: &Self) -> bool {
        let splits = |line: &Self, ends: &Self| {
            let side = |point: DVec2| (line.b - line.a).perp_dot(point - line.a) > 0.0;
            side(ends.a) != side(ends.b)
        };
        splits(self, other) && splits(other, self)
    }

    /// The least move that takes it out of `other`, if they overlap.
    pub fn push_out_of(&self, other: &Self) -> Option<DVec2> {
        let reach = self.radius + other.radius;
        let gaps = [
            self.a - other.nearest(self.a),
            self.b - other.nearest(self.b),
            self.nearest(other.a) - other.a,
            self.nearest(other.b) - other.b,
        ];
        let shorter =
            |a: DVec2, b: DVec2| if b.length_squared() < a.length_squared() { b } else { a };
        let gap = shorter(shorter(gaps[0], gaps[1]), shorter(gaps[2], gaps[3]));
        if self.crosses(other) || gap == DVec2::ZERO {
            // The lines themselves meet, so there is no gap to widen: go straight off the other.
            let center = self.center();
            return Some((center - other.nearest(center)).normalize_or(DVec2::X) * reach);
        }
        (gap.length_squared() < reach * reach).then(|| gap * (reach / gap.length() - 1.0))
    }

    /// The place at which it touches `other`: between the nearest points of their lines, or the
    /// middle of their overlap if they lie side by side.
    pub fn contact(&self, other: &Self) -> DVec2 {
        let facing = |from: &Self, to: &Self| {
            let ends = [to.nearest(from.a), to.nearest(from.b)];
            let [near, far] = ends.map(|end| from.nearest(end).distance(end));
            ends[0].lerp(ends[1], (0.5 + (near - far) / SIDE_BY_SIDE_M).clamp(0.0, 1.0))
        };
        let share = self.radius / (self.radius + other.radius);
        facing(other, self).lerp(facing(self, other), share)
    }

    /// The place on its line that is nearest to `point`.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let way = self.b - self.a;
        let length_squared = way.length_squared().max(f64::MIN_POSITIVE);
        self.a + way * ((point - self.a).dot(way) / length_squared).clamp(0.0, 1.0)
    }
}
