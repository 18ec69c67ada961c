//! Closed outlines in a plane.

use glam::DVec2;

use crate::Fault;

/// Each point with the next, the last with the first.
pub(super) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// `points` without repeats in a row, if they then make a simple polygon.
pub(super) fn outline(mut points: Vec<DVec2>) -> Result<Vec<DVec2>, Fault> {
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    if !is_simple(&points) {
        let fault = Fault::new("these points enclose nothing, or their outline crosses itself");
        return Err(fault.fix("list at least three corners, in order around the outline"));
    }
    Ok(points)
}

/// The outline with every edge moved inward by `distance`, unless an edge would vanish.
pub(super) fn inset(points: &[DVec2], distance: f64) -> Option<Vec<DVec2>> {
    let inward =
        |(from, to): (DVec2, DVec2)| (to - from).normalize().perp() * area(points).signum();
    let normals: Vec<DVec2> = edges(points).map(inward).collect();
    let moved = points.iter().enumerate().map(|(n, &point)| {
        let (before, after) = (normals[(n + points.len() - 1) % points.len()], normals[n]);
        // The one step that is `distance` along both normals.
        point + (before + after) * distance / (1.0 + before.dot(after))
    });
    let moved: Vec<DVec2> = moved.collect();
    let keeps_direction =
        edges(points).zip(edges(&moved)).all(|((a, b), (c, d))| (b - a).dot(d - c) > 0.0);
    (keeps_direction && is_simple(&moved)).then_some(moved)
}

/// Positive if the points run counter-clockwise.
fn area(points: &[DVec2]) -> f64 {
    edges(points).map(|(from, to)| from.perp_dot(to) / 2.0).sum()
}

fn is_simple(points: &[DVec2]) -> bool {
    let parts = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let is_crossed = |edge| edges(points).any(|other| parts(edge, other) && parts(other, edge));
    let perimeter: f64 = edges(points).map(|(from, to)| from.distance(to)).sum();
    area(points).abs() > 1e-9 * perimeter * perimeter && !edges(points).any(is_crossed)
}
