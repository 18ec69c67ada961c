//! `[map.NAME]`

mod heightmap;
mod scenery;

use std::cell::Cell;

use mantlet::{
    frame::plan,
    world::{Clearance, Hills, Obstacle, Terrain, World},
};
use schemars::JsonSchema;
use serde::Deserialize;

use self::scenery::{Block, Scenery};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, displaces},
    kind::Table,
    measure::{Length, not_negative, on_plan, positive, within},
    model::MAX_TRIANGLES,
    source::read_admitted_model,
};

// What a map counts as in the pack's budget.
const TRIANGLES_PER_HILL: f64 = 16.0;
const PIXELS_PER_TRIANGLE: u64 = 16;
const OUTLINE_M_PER_TRIANGLE: f64 = 100.0;

const HILLS: &[&str] = &["hills"];
const HEIGHTMAP: &[&str] = &["heightmap"];

/// A battlefield, centered on the origin. It is flat unless it has `hills` or a `heightmap`.
#[derive(Deserialize, JsonSchema)]
pub struct Map {
    /// Along x and along z.
    #[schemars(transform = within(1.0, 1e6))]
    size: [Length; 2],
    /// Rolling ground from a seed.
    #[schemars(transform = displaces(HEIGHTMAP))]
    hills: Option<HillsTable>,
    /// Ground from a picture.
    #[schemars(transform = displaces(HILLS))]
    heightmap: Option<Heightmap>,
    /// Whether `hills` are the same after a half turn about the origin, and each of `obstacles` has a twin there.
    symmetric: bool,
    /// Boxes: buildings, rocks and bushes.
    #[serde(default)]
    obstacles: Entries<Word, Block>,
    /// Obstacles from model files.
    #[serde(default)]
    scenery: Entries<Word, Scenery>,
    /// Units drive over whatever is lower than this.
    #[schemars(transform = not_negative)]
    step_height: Length,
    /// Units drive under whatever is higher than this.
    #[schemars(transform = positive)]
    headroom: Length,
}

#[derive(Deserialize, JsonSchema)]
struct HillsTable {
    /// The same seed gives the same hills.
    seed: u64,
    /// From the lowest point to the highest.
    #[schemars(transform = not_negative)]
    height: Length,
    /// From one hilltop to the next, roughly.
    #[schemars(transform = positive)]
    spacing: Length,
}

#[derive(Deserialize, JsonSchema)]
struct Heightmap {
    /// An 8-bit or 16-bit grayscale PNG, by its path from this pack file: the view from above, +X right and +Z down.
    file: String,
    /// How far white is above black.
    #[schemars(transform = not_negative)]
    height: Length,
}

impl Map {
    fn terrain(&self, context: &Context<'_>) -> Result<Terrain, Fault> {
        let size = on_plan(self.size);
        if let Some(HillsTable { seed, height, spacing }) = self.hills {
            let hills =
                Hills { seed, height_m: height.0, spacing_m: spacing.0, symmetric: self.symmetric };
            let terrain =
                hills.terrain(size).map_err(|it| Fault::from(it).under(&["hills", "spacing"]))?;
            context
                .spend(&[], ((size / spacing.0).element_product() * TRIANGLES_PER_HILL) as u64)?;
            Ok(terrain)
        } else if let Some(Heightmap { file, height }) = &self.heightmap {
            let keys = ["heightmap", "file"];
            let admit = |pixels| context.spend(&keys, pixels / PIXELS_PER_TRIANGLE);
            let terrain = context
                .asset(&keys, file)
                .and_then(|png| heightmap::terrain(&png.0, size, height.0, admit));
            terrain.map_err(|fault| fault.under(&keys))
        } else {
            Ok(Terrain::flat(size)?)
        }
    }
}

impl Table for Map {
    const KEY: &'static str = "map";
    type Def = World;

    fn faults(&self) -> Vec<Fault> {
        let too_low = || Fault::new("`headroom` must be more than `step_height`").at("headroom");
        Vec::from_iter((self.headroom <= self.step_height).then(too_low))
    }

    fn build(&self, context: &Context<'_>) -> Result<World, Failure> {
        let terrain = self.terrain(context)?;
        let blocks = self
            .obstacles
            .iter()
            .flat_map(|(name, block)| block.obstacles(name, &terrain, self.symmetric));
        let mut obstacles: Vec<_> = blocks.collect();
        let triangles = Cell::new(0);
        for (name, scenery) in self.scenery.iter() {
            let keys = ["scenery", name, "file"];
            let admit = |more| {
                triangles.set(triangles.get() + more);
                if triangles.get() > MAX_TRIANGLES {
                    let fault =
                        Fault::new(format!("the scenery has over {MAX_TRIANGLES} triangles"));
                    return Err(fault.fix("use fewer models, or simpler ones"));
                }
                context.spend(&keys, more)
            };
            let model =
                read_admitted_model(&scenery.file, &|path| context.asset(&keys, path), &admit)
                    .map_err(|fault| fault.under(&keys))?;
            obstacles.extend(
                scenery
                    .obstacles(name, &model, &terrain)
                    .map_err(|fault| fault.under(&keys[..2]))?,
            );
        }
        let outlines_m: f64 = obstacles.iter().map(outline_m).sum();
        context.spend(&[], (outlines_m / OUTLINE_M_PER_TRIANGLE) as u64)?;
        let clearance = Clearance { step_m: self.step_height.0, headroom_m: self.headroom.0 };
        Ok(World::new(terrain, obstacles, clearance)?)
    }
}

/// About how long the outlines of an obstacle's triangles are on the ground plan.
fn outline_m(obstacle: &Obstacle) -> f64 {
    let corner = |at: u32| plan(obstacle.vertices[at as usize]);
    let triangles = obstacle.triangles.iter().map(|corners| corners.map(corner));
    triangles.map(|[a, b, c]| a.distance(b).max(a.distance(c))).sum()
}
