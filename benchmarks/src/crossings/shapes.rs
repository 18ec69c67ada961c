//! Generated meshes.

use std::collections::BTreeMap;

use glam::{DVec3, UVec3, dvec3};

/// Vertices in meters, and triangles.
#[derive(Default)]
pub struct Shape {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The name of each closed piece, and its first triangle.
    pieces: Vec<(&'static str, usize)>,
}

/// A tank of 13 closed parts and about `triangles` triangles, facing +z with +y up.
pub fn tank(triangles: usize) -> Shape {
    let with_cells = |cells_per_meter: f64| {
        let mut tank = Shape::default();
        let mut part = |name, center: DVec3, half: DVec3, form: fn(DVec3) -> DVec3| {
            tank.pieces.push((name, tank.triangles.len()));
            tank.add((half * 2.0 * cells_per_meter).ceil().as_uvec3(), |p| center + form(p) * half);
        };
        part("hull", dvec3(0.0, 0.75, 0.0), dvec3(1.0, 0.4, 2.8), |p| {
            p * dvec3(1.0, 1.0, 0.92 + 0.08 * p.y)
        });
        part("hull", dvec3(0.0, 1.4, 0.0), dvec3(1.5, 0.3, 2.9), |p| {
            p * dvec3(0.92 - 0.08 * p.y, 1.0, 0.86 - 0.14 * p.y)
        });
        part("turret", dvec3(0.0, 2.0, 0.2), dvec3(1.1, 0.42, 1.35), |p| {
            p.lerp(p.normalize(), 0.6)
        });
        part("turret", dvec3(0.4, 2.45, -0.1), dvec3(0.33, 0.16, 0.33), |p| round(p, DVec3::Y));
        part("gun", dvec3(0.0, 2.0, 2.8), dvec3(0.09, 0.09, 1.7), |p| round(p, DVec3::Z));
        for side in [-1.0, 1.0] {
            let track = |p: DVec3| p * dvec3(1.0, 1.0, 0.9 + 0.1 * p.y);
            part("track", dvec3(1.3 * side, 0.52, 0.0), dvec3(0.26, 0.52, 3.0), track);
            for along in [-1.7, 0.0, 1.7] {
                part("track", dvec3(1.55 * side, 0.5, along), dvec3(0.1, 0.42, 0.42), |p| {
                    round(p, DVec3::X)
                });
            }
        }
        tank
    };
    let (mut few, mut enough) = (0.0, (triangles as f64).sqrt() / 10.0);
    for _ in 0..12 {
        let middle = (few + enough) / 2.0;
        *(if with_cells(middle).triangles.len() < triangles { &mut few } else { &mut enough }) =
            middle;
    }
    with_cells(enough)
}

/// A convex turret of 4,800 triangles around the origin.
pub fn dome() -> Shape {
    let mut dome = Shape::default();
    dome.add(UVec3::splat(20), |p| p.normalize() * dvec3(1.1, 0.7, 1.35));
    dome
}

/// Turns the cube from −1 to 1 into a cylinder around `axis`.
fn round(point: DVec3, axis: DVec3) -> DVec3 {
    let across = point.reject_from_normalized(axis);
    point - across + across.normalize_or_zero() * across.abs().max_element()
}

impl Shape {
    /// Triangles that share no vertices.
    pub fn of(corners: impl IntoIterator<Item = [DVec3; 3]>) -> Shape {
        let vertices: Vec<DVec3> = corners.into_iter().flatten().collect();
        let triangles = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]);
        Shape { triangles: triangles.collect(), vertices, pieces: Vec::new() }
    }

    /// As an OBJ file, with an object for each piece.
    pub fn to_obj(&self) -> String {
        let vertices = self.vertices.iter().map(|it| it.as_vec3());
        let mut text: String = vertices.map(|v| format!("v {} {} {}\n", v.x, v.y, v.z)).collect();
        for (at, [a, b, c]) in self.triangles.iter().enumerate() {
            if let Some((name, _)) = self.pieces.iter().find(|&&(_, first)| first == at) {
                text += &format!("o {name}_{at}\n");
            }
            text += &format!("f {} {} {}\n", a + 1, b + 1, c + 1);
        }
        text
    }

    /// Adds the surface of the cube from −1 to 1, cut into `cells` along each axis and bent by
    /// `place`.
    fn add(&mut self, cells: UVec3, place: impl Fn(DVec3) -> DVec3) {
        let mut indices = BTreeMap::new();
        let mut vertex = |step: UVec3| {
            *indices.entry(step.to_array()).or_insert_with(|| {
                self.vertices.push(place(step.as_dvec3() / cells.as_dvec3() * 2.0 - 1.0));
                self.vertices.len() as u32 - 1
            })
        };
        for w in 0..3 {
            let (next, last) = ((w + 1) % 3, (w + 2) % 3);
            for (u, v, level) in [(next, last, cells[w]), (last, next, 0)] {
                for (i, j) in (0..cells[u]).flat_map(|i| (0..cells[v]).map(move |j| (i, j))) {
                    let [a, b, c, d] =
                        [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| {
                            vertex(UVec3::AXES[u] * i + UVec3::AXES[v] * j + UVec3::AXES[w] * level)
                        });
                    self.triangles.extend([[a, b, c], [a, c, d]]);
                }
            }
        }
    }
}
