//! The triangles of each kind of shape, about its own origin and wound either way.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::outline::{edges, inset, outline};
use crate::{
    Fault,
    hull::{Axis, BoxSpec, CylinderSpec, EllipsoidSpec, PlateSpec, PrismSpec, ProfileSpec},
    measure::{Angle, Length, Point, vector},
    model::polygon::{area_vector, is_degenerate, triangulate},
};

pub(super) type Triangles = Vec<[DVec3; 3]>;

const DEFAULT_SIDES: u32 = 12;

pub(super) fn sloped_box(spec: &BoxSpec) -> Result<Triangles, Fault> {
    let size = vector(spec.size);
    let half = size / 2.0;
    // `level` is 1 at the top and −1 at the bottom.
    let ring = |level: f64| {
        let lean = |slope| (level * run(slope, size.y)).max(0.0);
        let x = half.x - lean(spec.sides);
        let (front, back) = (half.z - lean(spec.front), lean(spec.back) - half.z);
        if x <= 0.0 || front <= back {
            return Err(walls_meet());
        }
        let corners = [(x, front), (-x, front), (-x, back), (x, back)];
        Ok(corners.map(|(x, z)| dvec3(x, level * half.y, z)))
    };
    Ok(between(&ring(-1.0)?, &ring(1.0)?))
}

pub(super) fn profile(spec: &ProfileSpec) -> Result<Triangles, Fault> {
    let points = outline(flat(&spec.points)).map_err(|fault| fault.at("points"))?;
    let lowest = points.iter().map(|point| point.y).fold(f64::INFINITY, f64::min);
    let half_width = |y| spec.width.0 / 2.0 - run(spec.sides, y - lowest);
    let left: Vec<DVec3> = points.iter().map(|it| dvec3(half_width(it.y), it.y, it.x)).collect();
    if left.iter().any(|corner| corner.x <= 0.0) {
        return Err(walls_meet());
    }
    let right: Vec<DVec3> = left.iter().map(|corner| corner.with_x(-corner.x)).collect();
    Ok(between(&left, &right))
}

pub(super) fn prism(spec: &PrismSpec) -> Result<Triangles, Fault> {
    let mut points = flat(&spec.points);
    if spec.symmetric {
        points.extend(points.clone().into_iter().rev().map(|point| point.with_x(-point.x)));
    }
    let base = outline(points).map_err(|fault| fault.at("points"))?;
    let top = inset(&base, run(spec.slope, spec.height.0)).ok_or_else(walls_meet)?;
    let ring = |points: &[DVec2], y| points.iter().map(|it| it.extend(y).xzy()).collect::<Vec<_>>();
    Ok(between(&ring(&base, 0.0), &ring(&top, spec.height.0)))
}

pub(super) fn cylinder(spec: &CylinderSpec) -> Triangles {
    let (axis, sides) =
        (spec.axis.unwrap_or(Axis::Y).vector(), spec.sides.unwrap_or(DEFAULT_SIDES));
    // A flat side faces forward or up, so that the shape is symmetric from left to right.
    let first = if axis.y == 0.0 { DVec3::Y } else { DVec3::Z };
    let ring = |diameter: Length, end: f64| {
        let corner = |n| {
            let (sin, cos) = libm::sincos(TAU * (f64::from(n) + 0.5) / f64::from(sides));
            ((cos * first + sin * axis.cross(first)) * diameter.0 + end * axis * spec.length.0)
                / 2.0
        };
        (0..sides).map(corner).collect::<Vec<_>>()
    };
    between(&ring(spec.diameter, -1.0), &ring(spec.end_diameter.unwrap_or(spec.diameter), 1.0))
}

/// Rings around the z axis, from pole to pole.
pub(super) fn ellipsoid(spec: &EllipsoidSpec) -> Triangles {
    let (half, sides) = (vector(spec.size) / 2.0, spec.sides.unwrap_or(DEFAULT_SIDES));
    let bands = sides * 2 / 3;
    let ring = |band: u32| {
        let (radius, z) = libm::sincos(PI * f64::from(band) / f64::from(bands));
        let radius = if band == bands { 0.0 } else { radius };
        let corner = |n| {
            let (x, y) = libm::sincos(TAU * f64::from(n) / f64::from(sides));
            half * dvec3(x * radius, y * radius, z)
        };
        (0..sides).map(corner).collect::<Vec<_>>()
    };
    let triangles = (0..bands).flat_map(|band| walls(&ring(band), &ring(band + 1)));
    triangles.filter(|&triangle| !is_degenerate(triangle)).collect()
}

pub(super) fn plate(spec: &PlateSpec) -> Triangles {
    let (sin, cos) = libm::sincos(spec.slope.unwrap_or_default().0);
    let across = DVec3::X * spec.size[0].0 / 2.0;
    let up = dvec3(0.0, cos, -sin) * spec.size[1].0 / 2.0;
    triangulate(&[-across - up, across - up, across + up, up - across])
}

pub(super) fn sheet(corners: &[Point]) -> Result<Triangles, Fault> {
    let corners: Vec<DVec3> = corners.iter().copied().map(vector).collect();
    let normal: DVec3 = edges(&corners).map(|(a, b)| area_vector([corners[0], a, b])).sum();
    let (u, v) = normal.normalize_or(DVec3::Z).any_orthonormal_pair();
    outline(corners.iter().map(|corner| DVec2::new(corner.dot(u), corner.dot(v))).collect())?;
    Ok(triangulate(&corners))
}

/// The closed solid between two rings of as many corners.
fn between(start: &[DVec3], end: &[DVec3]) -> Triangles {
    let triangles = walls(start, end).into_iter().chain(triangulate(start)).chain(triangulate(end));
    triangles.filter(|&triangle| !is_degenerate(triangle)).collect()
}

fn walls(start: &[DVec3], end: &[DVec3]) -> Triangles {
    edges(start).zip(edges(end)).flat_map(|((a, b), (d, c))| [[a, b, c], [a, c, d]]).collect()
}

/// How far a wall of this height leans over.
fn run(slope: Option<Angle>, height: f64) -> f64 {
    height * libm::tan(slope.unwrap_or_default().0)
}

fn flat(points: &[[Length; 2]]) -> Vec<DVec2> {
    points.iter().map(|[u, v]| DVec2::new(u.0, v.0)).collect()
}

fn walls_meet() -> Fault {
    Fault::new("the walls lean so far that they meet").fix("lessen the slope or the height")
}
