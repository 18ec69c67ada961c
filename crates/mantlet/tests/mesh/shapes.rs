//! Meshes and random numbers for the tests.

use std::f64::consts::{PI, TAU};

use mantlet::DVec3;
use mantlet::mesh::{Mesh, Ray};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    /// From 0 to 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// In the cube from −1 to 1.
    pub fn point(&mut self) -> DVec3 {
        DVec3::new(self.fraction(), self.fraction(), self.fraction()) * 2.0 - 1.0
    }

    /// From `range` away, through the cube from −1 to 1.
    pub fn ray(&mut self, range: f64) -> Ray {
        Ray::between(self.point().normalize() * range, self.point())
    }

    /// A vertex of the mesh, the middle of an edge, or any point of an edge.
    pub fn seam(&mut self, mesh: &Mesh) -> DVec3 {
        let corners = mesh.corners(self.below(mesh.triangle_count()) as u32);
        let (first, along) = (self.below(3), [0.0, 0.5, self.fraction()][self.below(3)]);
        corners[first].lerp(corners[(first + 1) % 3], along)
    }
}

pub type Triangles = Vec<[DVec3; 3]>;

/// A mesh in which no two triangles share an index.
pub fn unwelded(triangles: &[[DVec3; 3]]) -> Mesh {
    let indices = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    Mesh::new(triangles.as_flattened().to_vec(), indices).unwrap()
}

pub fn moved(triangles: &[[DVec3; 3]], place: impl Fn(DVec3) -> DVec3) -> Triangles {
    triangles.iter().map(|corners| corners.map(&place)).collect()
}

/// Two triangles for each cell of a grid, facing along ∂point/∂i × ∂point/∂j.
pub fn grid(cells: usize, point: impl Fn(usize, usize) -> DVec3) -> Triangles {
    let cell =
        |(i, j)| [[(i, j), (i + 1, j), (i + 1, j + 1)], [(i, j), (i + 1, j + 1), (i, j + 1)]];
    let corners = (0..cells * cells).map(|at| (at / cells, at % cells)).flat_map(cell);
    corners.map(|corners| corners.map(|(i, j)| point(i, j))).collect()
}

/// The square from −1 to 1 at height `z`, facing up.
pub fn sheet(cells: usize, z: f64) -> Triangles {
    let along = |step| 2.0 * step as f64 / cells as f64 - 1.0;
    grid(cells, |i, j| DVec3::new(along(i), along(j), z))
}

/// The cube from −1 to 1, facing out.
pub fn cube(cells: usize) -> Triangles {
    let top = sheet(cells, 1.0);
    let ends = [moved(&top, |p| DVec3::new(p.y, p.x, -1.0)), top].concat();
    [moved(&ends, |p| DVec3::new(p.y, p.z, p.x)), moved(&ends, |p| DVec3::new(p.z, p.x, p.y)), ends]
        .concat()
}

/// The unit sphere, facing out. Many thin triangles meet at each pole, and as many without area.
pub fn globe(cells: usize) -> Triangles {
    grid(cells, |i, j| {
        let (down, around) =
            (PI * i as f64 / cells as f64, TAU * (j % cells) as f64 / cells as f64);
        let radius = if i == cells { 0.0 } else { libm::sin(down) };
        DVec3::new(radius * libm::cos(around), radius * libm::sin(around), libm::cos(down))
    })
}

/// Unconnected triangles of all sizes around the cube from −1 to 1.
pub fn soup(count: usize, random: &mut Random) -> Triangles {
    let triangle = |_| {
        let (center, size) = (random.point(), 0.02 / (0.02 + random.fraction()));
        [(); 3].map(|()| center + random.point() * size)
    };
    (0..count).map(triangle).collect()
}
