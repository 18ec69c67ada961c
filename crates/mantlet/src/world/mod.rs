//! The ground, and the obstacles on it that block movement, sight and shells.
//!
//! A [`World`] is a [`Terrain`], from heights or from [`Hills`], with [`Obstacle`]s on it. Shells and
//! sight meet their triangles, and vehicles their outlines as seen from above.

mod capsule;
mod grid;
mod hills;
mod obstacle;
mod terrain;
mod walls;

pub(crate) use capsule::Capsule;
use glam::{DVec2, DVec3};
pub(crate) use grid::Grid;
pub use hills::Hills;
pub use obstacle::Obstacle;
use obstacle::Scenery;
pub use terrain::Terrain;
pub use walls::Clearance;
use walls::Walls;

use crate::{
    Name,
    frame::lift,
    invalid::Invalid,
    mesh::{Ray, Scratch},
};

/// A battlefield. It never changes, so any number of battles share one.
#[derive(Clone, Debug)]
pub struct World {
    terrain: Terrain,
    obstacles: Vec<Obstacle>,
    solid: Scenery,
    foliage: Scenery,
    walls: Walls,
}

/// Where a line meets the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike<'w> {
    /// How far along the line, from 0 to 1.
    pub share: f64,
    /// The obstacle's name, or none for the ground.
    pub obstacle: Option<&'w Name>,
}

impl World {
    /// A battlefield with `obstacles` on `terrain`.
    pub fn new(
        terrain: Terrain,
        obstacles: Vec<Obstacle>,
        clearance: Clearance,
    ) -> Result<Self, Invalid> {
        let solid = Scenery::new(&obstacles, |obstacle| obstacle.conceals.is_none())?;
        let foliage = Scenery::new(&obstacles, |obstacle| obstacle.conceals.is_some())?;
        let walls = Walls::new(&solid.mesh, &terrain, clearance)?;
        Ok(Self { terrain, obstacles, solid, foliage, walls })
    }

    /// The ground.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// What stands on it.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    /// No ground or solid obstacle is higher than this, in meters.
    pub(crate) fn top_m(&self) -> f64 {
        self.terrain.highest().max(self.solid.mesh.bounds().max.y)
    }

    /// The height of the ground at `place`, or of the highest solid obstacle over it, in meters.
    pub fn height(&self, place: DVec2, scratch: &mut Scratch) -> f64 {
        let (ground, sky) = (self.terrain.height(place), self.top_m() + 1.0);
        if !self.solid.is_near(lift(place, sky), lift(place, ground)) {
            return ground;
        }
        let down = Ray::new(lift(place, sky), DVec3::NEG_Y);
        let roof = self.solid.mesh.crossings(down, sky - ground, scratch).first();
        roof.map_or(ground, |roof| sky - roof.distance)
    }

    /// The first ground or solid obstacle on the line from `from` to `to`.
    pub fn strike(&self, from: DVec3, to: DVec3, scratch: &mut Scratch) -> Option<Strike<'_>> {
        let ground = self.terrain.strike(from, to).map(|share| Strike { share, obstacle: None });
        if !self.solid.is_near(from, to) {
            return ground;
        }
        let length = from.distance(to);
        // A little more than the line, so that nothing slips between two lines that follow on.
        let reach = length * ground.map_or(1.0, |ground| ground.share) + SEAM_OVERLAP_M;
        let first = self.solid.mesh.crossings(Ray::between(from, to), reach, scratch).first();
        let obstacle = first.map(|crossing| Strike {
            share: (crossing.distance / length).clamp(0.0, 1.0),
            obstacle: Some(&self.obstacles[self.solid.owner(crossing.triangle)].name),
        });
        obstacle.or(ground)
    }

    /// Whether ground or a solid obstacle is between the two points.
    pub fn blocks(&self, from: DVec3, to: DVec3, scratch: &mut Scratch) -> bool {
        self.terrain.blocks(from, to) || self.obstacle_blocks(from, to, scratch)
    }

    /// The same for solid obstacles alone.
    pub(crate) fn obstacle_blocks(&self, from: DVec3, to: DVec3, scratch: &mut Scratch) -> bool {
        self.solid.is_near(from, to)
            && self.solid.mesh.blocks(Ray::between(from, to), from.distance(to), scratch)
    }

    /// How much of `point` the foliage leaves to be seen from `eye`, from 0 to 1.
    ///
    /// Foliage around the eye hides nothing from it, so a bush is a place to watch from.
    pub fn through_foliage(&self, eye: DVec3, point: DVec3, scratch: &mut Scratch) -> f64 {
        let foliage = &self.foliage;
        if !foliage.is_near(eye, point) {
            return 1.0;
        }
        let leaves = foliage.mesh.crossings(Ray::between(eye, point), eye.distance(point), scratch);
        let entries = leaves.iter().filter(|crossing| crossing.cosine > 0.0);
        entries
            .filter_map(|crossing| self.obstacles[foliage.owner(crossing.triangle)].conceals)
            .map(|conceals| 1.0 - conceals)
            .product()
    }

    /// Whether a circle of `radius` meters can slide from `from` to `to` without touching an obstacle.
    pub fn is_clear(&self, from: DVec2, to: DVec2, radius: f64) -> bool {
        self.walls.is_clear(from, to, radius)
    }

    /// Whether a circle of `radius` meters at `place` is neither touching an obstacle nor shut in one.
    pub fn has_room(&self, place: DVec2, radius: f64, scratch: &mut Scratch) -> bool {
        let start = lift(place, self.terrain.height(place) + radius);
        let mut is_inside = |direction: DVec3| {
            let ray = Ray::new(start, direction);
            self.solid.mesh.crossings(ray, f64::INFINITY, scratch).len() % 2 == 1
        };
        // A roof or a wall alone is crossed an odd number of times too, but not every way.
        let ways = [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];
        self.is_clear(place, place, radius) && !ways.into_iter().all(&mut is_inside)
    }

    /// The outlines of the obstacles near `capsule`, as lines of the ground plan.
    pub(crate) fn walls_near(&self, capsule: Capsule) -> impl Iterator<Item = Capsule> {
        self.walls.near(capsule)
    }
}

/// How far a swept line reaches past its end, in meters: well above the kernel's f32 rounding.
pub(crate) const SEAM_OVERLAP_M: f64 = 0.005;
