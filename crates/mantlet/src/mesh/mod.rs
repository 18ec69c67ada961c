//! Every crossing of a ray with a triangle mesh, each exactly once.
//!
//! ```
//! use mantlet::DVec3;
//! use mantlet::mesh::{Mesh, Ray, Scratch};
//!
//! // A square plate of two triangles, shot from 2 km exactly on the edge that they share.
//! let corners = vec![DVec3::X, DVec3::Y, -DVec3::X, -DVec3::Y];
//! let plate = Mesh::new(corners, vec![[0, 1, 2], [0, 2, 3]])?;
//! let (shot, mut scratch) = (Ray::between(DVec3::Z * 2000.0, DVec3::ZERO), Scratch::default());
//! let crossings = plate.crossings(shot, f64::INFINITY, &mut scratch);
//! assert_eq!(crossings.len(), 1);
//! assert_eq!((crossings[0].distance, crossings[0].cosine), (2000.0, 1.0));
//! # Ok::<(), mantlet::Invalid>(())
//! ```
//!
//! A query has three steps. An f32 kernel walks an 8-wide tree of boxes and selects the triangles
//! that the ray's line passes through. Each is then measured in f64, and those within reach are
//! sorted. Where the line meets an edge or a vertex, it counts as passing an infinitesimal step to
//! one side, the same for all triangles. So triangles whose corners have equal coordinates leave no
//! crack and no overlap, however they are indexed or wound.
//!
//! Selection resolves about a ten-millionth of the mesh's size, wherever the mesh and the ray's
//! origin lie.

mod collapse;
mod geometry;
mod layout;
mod memory;
mod plane;
mod probe;
mod query;
mod queue;
mod sort;
mod split;
mod tree;
mod walk;

use glam::DVec3;

pub use geometry::{Bounds, Ray};
pub(crate) use memory::room;
pub use query::{Crossing, Crossings, Scratch};
pub(crate) use queue::BATCH;
pub(crate) use sort::{Found, Sorter, Sorting};

use plane::Plane;
use tree::Tree;

use crate::invalid::{Invalid, ensure};

/// A fixed set of triangles, prepared for rays. Lengths are in whatever unit the vertices are.
#[derive(Clone)]
pub struct Mesh {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    planes: Vec<Plane>,
    bounds: Bounds,
    tree: Tree,
}

impl Mesh {
    /// The most triangles in one mesh.
    pub const MAX_TRIANGLES: usize = 1 << 23;
    /// The largest magnitude of a coordinate; areas and their squares stay finite below it.
    pub const MAX_COORDINATE: f64 = 1e50;

    /// Builds a mesh. It may be empty, open, unwelded, wound either way, and hold triangles without
    /// area. An error counts vertices and triangles from 0.
    pub fn new(vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Result<Mesh, Invalid> {
        ensure!(
            triangles.len() <= Self::MAX_TRIANGLES,
            "{} triangles are more than the {} that a mesh holds; simplify or split it",
            triangles.len(),
            Self::MAX_TRIANGLES
        );
        for (at, vertex) in vertices.iter().enumerate() {
            ensure!(
                vertex.abs().cmple(DVec3::splat(Self::MAX_COORDINATE)).all(),
                "vertex {at} has a coordinate that is not a number within ±{:e}",
                Self::MAX_COORDINATE
            );
        }
        let indices = triangles.as_flattened();
        for (at, &index) in indices.iter().enumerate() {
            ensure!(
                (index as usize) < vertices.len(),
                "triangle {} uses vertex {index}, but there are only {} vertices",
                at / 3,
                vertices.len()
            );
        }
        let bounds = Bounds::of(indices.iter().map(|&index| vertices[index as usize]));
        let planes = triangles
            .iter()
            .map(|triangle| Plane::of(triangle.map(|i| vertices[i as usize])))
            .collect();
        let tree = Tree::new(&vertices, &triangles, bounds);
        Ok(Mesh { vertices, triangles, planes, bounds, tree })
    }

    /// The box around all triangles.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    /// Each triangle's three vertices, as given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// How many triangles there are.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// A triangle's corners. Panics if there is no such triangle, as do [`Mesh::normal`] and
    /// [`Mesh::measure`].
    pub fn corners(&self, triangle: u32) -> [DVec3; 3] {
        self.triangles[triangle as usize].map(|index| self.vertices[index as usize])
    }

    /// The unit normal on the side from which the corners run counter-clockwise. For a triangle
    /// without area, it is some unit vector at right angles to it.
    pub fn normal(&self, triangle: u32) -> DVec3 {
        self.planes[triangle as usize].normal
    }

    /// The distance along a finite ray to a triangle's plane, and the cosine −direction·normal,
    /// both in f64.
    ///
    /// Both are always finite: a ray that grazes the plane is taken to meet it no sooner than the
    /// triangle's nearest corner and no later than its farthest.
    #[inline(always)]
    pub fn measure(&self, ray: &Ray, triangle: u32) -> (f64, f64) {
        self.planes[triangle as usize].measure(ray, || self.corners(triangle))
    }
}

impl std::fmt::Debug for Mesh {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mesh")
            .field("triangles", &self.triangles.len())
            .field("bounds", &self.bounds)
            .finish()
    }
}
