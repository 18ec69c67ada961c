//! Rays and boxes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Where it points; of unit length.
    pub direction: DVec3,
}

impl Ray {
    /// A ray along `direction`, of any length. If that is zero or not finite, the ray crosses
    /// nothing.
    pub fn new(origin: DVec3, direction: DVec3) -> Ray {
        Ray { origin, direction: direction.normalize_or_zero() }
    }

    /// The ray from one point through another.
    pub fn between(from: DVec3, to: DVec3) -> Ray {
        Ray::new(from, to - from)
    }

    /// The point at `distance` from the origin.
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }
}

/// A box along the axes, its faces included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: DVec3,
    /// The corner with the greatest coordinates.
    pub max: DVec3,
}

impl Bounds {
    /// The box that holds nothing.
    pub const EMPTY: Bounds = Bounds { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The smallest box around `points`.
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Bounds {
        points
            .into_iter()
            .fold(Bounds::EMPTY, |bounds, point| bounds.union(Bounds { min: point, max: point }))
    }

    /// The smallest box around both.
    #[inline]
    pub fn union(self, other: Bounds) -> Bounds {
        Bounds { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle; zero for an empty box.
    pub fn center(self) -> DVec3 {
        if self.is_empty() { DVec3::ZERO } else { (self.min + self.max) / 2.0 }
    }

    /// The length along each axis; zero for an empty box.
    pub fn size(self) -> DVec3 {
        if self.is_empty() { DVec3::ZERO } else { self.max - self.min }
    }

    /// Whether `point` is inside or on a face.
    pub fn contains(self, point: DVec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether no axis has more than `gap` between it and `other`.
    #[inline]
    pub(crate) fn is_within(self, gap: f64, other: Bounds) -> bool {
        (self.min - other.max).max(other.min - self.max).max_element() <= gap
    }

    /// Whether it holds no point at all. A flat box is not empty.
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }
}
