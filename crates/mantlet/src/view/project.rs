//! Triangles as a camera sees them: clipped, snapped to a fine grid, and sorted into bands.

use glam::{DVec2, DVec3, I64Vec2, IVec2, UVec2};

use super::{Camera, Tile, clip::Frustum, patch::Wall};
use crate::{
    Frame,
    hull::{Hull, Pose},
    mesh::Mesh,
};

/// Corners snap to a grid of 2⁻⁸ pixels. From there on all is integer, and so exact.
const GRID_BITS: u32 = 8;
const GRID: i64 = 1 << GRID_BITS;

/// Meshes, projected for one camera.
#[derive(Clone, Debug)]
pub struct View {
    camera: Camera,
    /// The depth that [nearness](Outline::nearness) is measured from, in meters.
    pub(super) datum_m: f64,
    pub(super) outlines: Vec<Outline>,
    /// In step with `outlines`, after one that stands for no triangle.
    facets: Vec<Facet>,
    /// For each [`Tile::HEIGHT`] rows, the outlines that reach into them.
    bands: Vec<Vec<u32>>,
    /// In a view of a hull.
    pub(super) walls: Vec<Wall>,
}

/// A triangle in a view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facet {
    /// Which of the view's meshes it is in. For a hull, an index into [`Hull::parts`].
    pub part: u32,
    /// Its place in that mesh.
    pub triangle: u32,
    /// How far the muzzle is above its plane, in meters. It is negative where the muzzle sees its back.
    pub height_m: f32,
}

/// A triangle in the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    /// A pixel is covered if it is inside all three.
    pub edges: [Edge; 3],
    /// The corners of the box of pixels that it may cover, both included.
    pub first: UVec2,
    pub last: UVec2,
    /// datum / depth − 1 at the pixel `first`. That is linear across the picture and, unlike the
    /// depth itself, keeps its precision in f32 from kilometers away.
    pub nearness: f64,
    /// Its change from one pixel to the next.
    pub slope: DVec2,
}

/// Pixel p is inside if step·p + offset ≥ 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub step: IVec2,
    pub offset: i64,
}

/// A corner on the grid, on which the middles of pixels are the multiples of [`GRID`].
#[derive(Clone, Copy)]
struct Corner {
    place: I64Vec2,
    nearness: f64,
}

impl View {
    /// A view of a posed hull.
    pub fn of_hull(camera: Camera, hull: &Hull, pose: &Pose) -> Self {
        let meshes = hull.parts().iter().map(|part| part.mesh());
        let view = Self::new(camera, meshes.zip(pose.parts.iter().copied()));
        Self { walls: Wall::find_all(hull, &view.facets[1..]), ..view }
    }

    /// A view of meshes, each in its frame. Panics if the camera is larger than [`Camera::MAX_SIZE`].
    pub fn new<'a>(camera: Camera, meshes: impl IntoIterator<Item = (&'a Mesh, Frame)>) -> Self {
        assert!(camera.size.max_element() <= Camera::MAX_SIZE, "the view is too large");
        let meshes: Vec<_> = meshes.into_iter().collect();
        let farthest_m = |(mesh, frame): &(&Mesh, Frame)| {
            let bounds = mesh.bounds();
            frame.point(bounds.center()).distance(camera.frame.origin)
                + bounds.size().length() / 2.0
        };
        let triangles = meshes.iter().map(|(mesh, _)| mesh.triangle_count()).sum();
        let mut view = Self {
            camera,
            datum_m: meshes.iter().map(farthest_m).fold(0.0, f64::max),
            outlines: Vec::with_capacity(triangles),
            facets: Vec::with_capacity(triangles + 1),
            bands: vec![Vec::new(); camera.size.y.div_ceil(Tile::HEIGHT) as usize],
            walls: Vec::new(),
        };
        view.facets.push(Facet::default());
        (0..).zip(meshes).for_each(|(part, (mesh, frame))| view.add_mesh(part, mesh, frame));
        view
    }

    /// The camera that it was made for.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The triangle that a [`SeenEight`](super::SeenEight) names.
    #[inline(always)]
    pub fn facet(&self, number: u32) -> Facet {
        self.facets[number as usize]
    }

    /// The outlines that may reach into the [`Tile::HEIGHT`] rows from `top` on, each once.
    pub(super) fn near_rows(&self, top: u32) -> impl Iterator<Item = u32> {
        let band = |index: u32| self.bands.get(index as usize).into_iter().flatten().copied();
        let (upper, lower) = (top / Tile::HEIGHT, top.div_ceil(Tile::HEIGHT));
        let starts_lower =
            move |&at: &u32| self.outlines[at as usize].first.y / Tile::HEIGHT == lower;
        band(upper).chain(band(if lower > upper { lower } else { u32::MAX }).filter(starts_lower))
    }

    fn add_mesh(&mut self, part: u32, mesh: &Mesh, frame: Frame) {
        let (camera, datum_m) = (self.camera, self.datum_m);
        let frustum = Frustum::new(camera.size.as_dvec2());
        let muzzle = frame.local_point(camera.frame.origin);
        let turn = camera.frame.basis.transpose() * frame.basis;
        let seen = |vertex: DVec3| camera.homogeneous(turn * (vertex - muzzle));
        let snap = |point: DVec3| {
            let inverse = 1.0 / point.z;
            let place = (point.truncate() * inverse - 0.5) * GRID as f64;
            // Casting rounds toward zero, so it is done on positive numbers.
            const SHIFT: i64 = 1 << 30;
            let place = (place + (SHIFT as f64 + 0.5)).as_i64vec2() - SHIFT;
            Corner { place, nearness: (datum_m - point.z) * inverse }
        };
        let inside =
            |&vertex: &DVec3| Some(seen(vertex)).filter(|&it| frustum.contains(it)).map(snap);
        let corners: Vec<Option<Corner>> = mesh.vertices().iter().map(inside).collect();

        let mut polygon = Vec::new();
        for (triangle, indices) in (0..).zip(mesh.triangles()) {
            let facet = || {
                let height_m =
                    mesh.normal(triangle).dot(muzzle - mesh.vertices()[indices[0] as usize]);
                Facet { part, triangle, height_m: height_m as f32 }
            };
            if let [Some(a), Some(b), Some(c)] = indices.map(|index| corners[index as usize]) {
                self.add_triangle([a, b, c], facet);
                continue;
            }
            polygon.clear();
            polygon.extend(mesh.corners(triangle).map(seen));
            frustum.clip(&mut polygon);
            for fan in 2..polygon.len() {
                self.add_triangle([0, fan - 1, fan].map(|at| snap(polygon[at])), facet);
            }
        }
    }

    #[inline]
    fn add_triangle(&mut self, corners: [Corner; 3], facet: impl Fn() -> Facet) {
        let Some(outline) = Outline::new(corners, self.camera.size) else { return };
        let bands = outline.first.y / Tile::HEIGHT..=outline.last.y / Tile::HEIGHT;
        bands.for_each(|band| self.bands[band as usize].push(self.outlines.len() as u32));
        self.outlines.push(outline);
        self.facets.push(facet());
    }
}

impl Outline {
    /// None if it can cover no pixel.
    #[inline]
    fn new([a, b, c]: [Corner; 3], size: UVec2) -> Option<Self> {
        let first =
            ((a.place.min(b.place).min(c.place) + (GRID - 1)) >> GRID_BITS).max(I64Vec2::ZERO);
        let last = (a.place.max(b.place).max(c.place) >> GRID_BITS).min(size.as_i64vec2() - 1);
        let (ab, ac) = (b.place - a.place, c.place - a.place);
        let area = ab.perp_dot(ac);
        if area == 0 || first.cmpgt(last).any() {
            return None;
        }
        let rise = ab.perp().as_dvec2() * (c.nearness - a.nearness)
            - ac.perp().as_dvec2() * (b.nearness - a.nearness);
        let slope = rise * (1.0 / area as f64);
        let edge = |from: Corner, to: Corner| {
            Edge::new(from.place, (to.place - from.place).perp() * area.signum())
        };
        Some(Self {
            edges: [edge(a, b), edge(b, c), edge(c, a)],
            first: first.as_uvec2(),
            last: last.as_uvec2(),
            nearness: a.nearness + slope.dot((first * GRID - a.place).as_dvec2()),
            slope: slope * GRID as f64,
        })
    }
}

impl Edge {
    /// The side of the line through `point` that `inward` points to.
    ///
    /// A pixel exactly on the line belongs to the triangle to its right or, if the line is level, to
    /// the one below. So of two triangles that share an edge, exactly one covers it.
    #[inline]
    fn new(point: I64Vec2, inward: I64Vec2) -> Self {
        let owns_line = (inward.x > 0) | ((inward.x == 0) & (inward.y > 0));
        let offset = -inward.dot(point) - i64::from(!owns_line);
        Self { step: inward.as_ivec2(), offset: offset >> GRID_BITS }
    }
}
