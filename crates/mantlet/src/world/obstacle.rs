//! Buildings, rocks and bushes.

use glam::{DVec2, DVec3};

use super::{SEAM_OVERLAP_M, Terrain};
use crate::{
    Name,
    frame::{Frame, lift, plan},
    invalid::{Invalid, ensure},
    mesh::Mesh,
};

/// Something that stands on a battlefield.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// What the story of a fight calls it.
    pub name: Name,
    /// In the world, in meters.
    pub vertices: Vec<DVec3>,
    /// Indices of vertices. Those of foliage are counter-clockwise as seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// None for a solid obstacle, which blocks movement, sight and shells. Foliage lets units and
    /// shells through, and hides this share, from 0 to 1, of what is in or behind it.
    pub conceals: Option<f64>,
}

impl Obstacle {
    /// A solid box of `size` meters (width, height, length) at `place`, facing `heading` radians.
    /// Its height is above the ground at its middle, and it reaches down to leave no gap on a slope.
    pub fn block(name: Name, terrain: &Terrain, place: DVec2, size: DVec3, heading: f64) -> Self {
        let frame = Frame::facing(lift(place, 0.0), heading);
        let at = |x: f64, z: f64| plan(frame.point(0.5 * size * DVec3::new(x, 0.0, z)));
        let outline = [at(-1.0, -1.0), at(-1.0, 1.0), at(1.0, 1.0), at(1.0, -1.0)];

        const STEPS: u32 = 16;
        let rim = (0..4 * STEPS).map(|step| {
            let side = (step / STEPS) as usize;
            outline[side].lerp(outline[(side + 1) % 4], f64::from(step % STEPS) / f64::from(STEPS))
        });
        let ground = terrain.height(place);
        let bottom = rim.map(|place| terrain.height(place)).fold(ground, f64::min) - 1.0;

        let ring = |y: f64| outline.map(|corner| lift(corner, y));
        let sides = (0..4).flat_map(|a| {
            let b = (a + 1) % 4;
            [[a, b, b + 4], [a, b + 4, a + 4]]
        });
        Self {
            name,
            vertices: [ring(bottom), ring(ground + size.y)].concat(),
            triangles: sides.chain([[4, 5, 6], [4, 6, 7], [0, 2, 1], [0, 3, 2]]).collect(),
            conceals: None,
        }
    }
}

/// Many obstacles in one mesh.
#[derive(Clone, Debug)]
pub(super) struct Scenery {
    pub mesh: Mesh,
    /// For each triangle, the index of its obstacle.
    owners: Vec<u32>,
}

impl Scenery {
    pub fn new(obstacles: &[Obstacle], keep: fn(&Obstacle) -> bool) -> Result<Self, Invalid> {
        let (mut vertices, mut triangles, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for (index, obstacle) in (0..).zip(obstacles).filter(|(_, obstacle)| keep(obstacle)) {
            let name = &obstacle.name;
            let has = |&corner: &u32| (corner as usize) < obstacle.vertices.len();
            ensure!(
                obstacle.triangles.iter().flatten().all(has),
                "obstacle `{name}` lacks a vertex"
            );
            ensure!(
                obstacle.conceals.is_none_or(|share| (0.0..=1.0).contains(&share)),
                "obstacle `{name}` must conceal between 0 and 100%"
            );
            let first = vertices.len() as u32;
            vertices.extend(&obstacle.vertices);
            triangles.extend(obstacle.triangles.iter().map(|it| it.map(|corner| first + corner)));
            owners.resize(triangles.len(), index);
        }
        let mesh = Mesh::new(vertices, triangles);
        Ok(Self {
            mesh: mesh.map_err(|error| Invalid::new(format!("obstacles: {error}")))?,
            owners,
        })
    }

    /// Whether the box around the line between two points meets the box around it all.
    pub fn is_near(&self, from: DVec3, to: DVec3) -> bool {
        let bounds = self.mesh.bounds();
        (from.min(to) - SEAM_OVERLAP_M).cmple(bounds.max).all()
            && (from.max(to) + SEAM_OVERLAP_M).cmpge(bounds.min).all()
    }

    pub fn owner(&self, triangle: u32) -> usize {
        self.owners[triangle as usize] as usize
    }
}
