//! The contenders written in Rust, each made to give every crossing of a ray, sorted, with its
//! cosine.

use std::hint::black_box;

use glam::Vec3A;
use mantlet::mesh::{Crossing, Crossings, Mesh, Ray, Scratch};
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh_from_tris};
use obvhs::rt_triangle::RtTriangle;
use parry3d::math::Vector;
use parry3d::query::details::local_ray_intersection_with_triangle;
use parry3d::shape::TriMesh;

use super::shapes::Shape;

pub trait Tracer {
    fn crossings(&mut self, ray: Ray) -> &[Crossing];

    /// The work that is timed.
    fn trace(&mut self, rays: &[Ray]) {
        for &ray in rays {
            black_box(self.crossings(ray));
        }
    }
}

/// Puts a peer's crossings in order. They compare by distance alone, which is the least work.
pub fn sorted(found: &mut [Crossing]) -> &[Crossing] {
    found.sort_unstable_by_key(|crossing| crossing.distance.to_bits());
    found
}

pub struct Single(Mesh, Scratch);

impl Single {
    pub fn new(shape: &Shape) -> anyhow::Result<Single> {
        Ok(Single(Mesh::new(shape.vertices.clone(), shape.triangles.clone())?, Scratch::default()))
    }
}

impl Tracer for Single {
    fn crossings(&mut self, ray: Ray) -> &[Crossing] {
        self.0.crossings(ray, f64::INFINITY, &mut self.1)
    }
}

pub struct Batched(pub Single, pub Crossings);

impl Tracer for Batched {
    fn crossings(&mut self, ray: Ray) -> &[Crossing] {
        self.trace(&[ray]);
        self.1.of(0)
    }

    fn trace(&mut self, rays: &[Ray]) {
        let Batched(Single(mesh, scratch), out) = self;
        for rays in rays.chunks(256) {
            mesh.crossings_batch(rays, scratch, out);
            black_box(&out);
        }
    }
}

pub struct Obvhs {
    tree: CwBvh,
    /// In the tree's order.
    triangles: Vec<RtTriangle>,
    found: Vec<Crossing>,
}

impl Obvhs {
    pub fn new(shape: &Shape) -> Obvhs {
        let triangle = |indices: &[u32; 3]| {
            let [v0, v1, v2] = indices.map(|index| shape.vertices[index as usize].as_vec3a());
            obvhs::triangle::Triangle { v0, v1, v2 }
        };
        let given: Vec<_> = shape.triangles.iter().map(triangle).collect();
        let tree = build_cwbvh_from_tris(
            &given,
            obvhs::BvhBuildParams::medium_build(),
            &mut Default::default(),
        );
        let triangles = tree
            .primitive_indices
            .iter()
            .map(|&index| RtTriangle::from(&given[index as usize]))
            .collect();
        Obvhs { tree, triangles, found: Vec::new() }
    }
}

impl Tracer for Obvhs {
    fn crossings(&mut self, ray: Ray) -> &[Crossing] {
        self.found.clear();
        let ray = obvhs::ray::Ray::new_inf(ray.origin.as_vec3a(), ray.direction.as_vec3a());
        self.tree.ray_traverse_anyhit(ray, |ray, at| {
            let distance = self.triangles[at].intersect(ray);
            if distance.is_finite() {
                let cosine = -Vec3A::dot(self.triangles[at].compute_normal(), ray.direction);
                let triangle = self.tree.primitive_indices[at];
                self.found.push(Crossing { distance: distance.into(), triangle, cosine });
            }
        });
        sorted(&mut self.found)
    }
}

pub struct Parry(TriMesh, Vec<Crossing>);

impl Parry {
    pub fn new(shape: &Shape) -> anyhow::Result<Parry> {
        Ok(Parry(
            TriMesh::new(shape.vertices.iter().map(vector).collect(), shape.triangles.clone())?,
            Vec::new(),
        ))
    }
}

fn vector(vector: &glam::DVec3) -> Vector {
    Vector::from_array(vector.as_vec3().to_array())
}

impl Tracer for Parry {
    fn crossings(&mut self, ray: Ray) -> &[Crossing] {
        let Parry(mesh, found) = self;
        found.clear();
        let ray = parry3d::query::Ray::new(vector(&ray.origin), vector(&ray.direction));
        for triangle in mesh.bvh().leaves(|node| node.cast_ray(&ray, f32::MAX) < f32::MAX) {
            let corners = mesh.triangle(triangle);
            if let Some((hit, _)) =
                local_ray_intersection_with_triangle(corners.a, corners.b, corners.c, &ray)
            {
                found.push(Crossing {
                    distance: hit.time_of_impact.into(),
                    triangle,
                    cosine: -hit.normal.dot(ray.dir),
                });
            }
        }
        sorted(found)
    }
}
