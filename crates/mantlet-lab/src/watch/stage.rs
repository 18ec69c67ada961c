//! What never changes in a fight: the map, and who is on it.

use std::sync::Arc;

use mantlet::{
    DVec2, Name,
    battle::{Battle, Combatant},
    frame::plan,
    unit::UnitDef,
    world::{Obstacle, Terrain},
};
use serde::Serialize;

use super::{
    Piece,
    outline::{self, Polygon},
    short, short_deg, short_place,
};

/// Hills are sampled this many times along each side.
const SAMPLES: usize = 161;

/// The map of a fight, and who is on it. Places are (x, z) on the ground plan.
#[derive(Clone, Debug, Serialize)]
pub struct Stage {
    /// The scenario's name.
    pub scenario: Name,
    /// The time that one tick covers.
    pub tick_s: f64,
    /// Every unit sees all round within this distance.
    pub close_sight_m: f64,
    /// The terrain.
    pub ground: Ground,
    /// Buildings, rocks and foliage.
    pub obstacles: Vec<Prop>,
    /// The names of the teams.
    pub teams: Vec<Name>,
    /// The index of the team that only looks on.
    pub crowd: Option<u8>,
    /// The types of unit that fight.
    pub types: Vec<UnitType>,
    /// The units, by id.
    pub units: Vec<Role>,
}

/// A square grid of heights, centered on the origin.
#[derive(Clone, Debug, Serialize)]
pub struct Ground {
    /// Along x and z.
    pub size_m: [f64; 2],
    /// The heights in a row, and the number of rows.
    pub samples: usize,
    /// Row by row from the lowest z, each from the lowest x.
    pub heights_m: Vec<f64>,
}

/// An obstacle.
#[derive(Clone, Debug, Serialize)]
pub struct Prop {
    /// What the story calls it.
    pub name: Name,
    /// Polygons that together cover it.
    pub faces_m: Vec<Polygon>,
    /// Above the ground at its highest corner.
    pub height_m: f64,
    /// The share that it hides, if it is foliage.
    pub conceals: Option<f64>,
}

/// One unit.
#[derive(Clone, Debug, Serialize)]
pub struct Role {
    /// Its own name.
    pub name: Name,
    /// An index into the stage's types.
    #[serde(rename = "type")]
    pub unit_type: usize,
}

/// What all units of a type share.
#[derive(Clone, Debug, Serialize)]
pub struct UnitType {
    /// Its name.
    pub name: Name,
    /// `tank`, `airship` or `person`.
    pub kind: &'static str,
    /// Its width, height and length without its barrels.
    pub size_m: [f64; 3],
    /// The full width of its view, about its first gun.
    pub view_cone_deg: f64,
    /// Its shapes from above, the lowest first.
    pub pieces: Vec<Piece>,
    /// Each with its full HP.
    pub components: Vec<(Name, f64)>,
    /// The index of the component that stands for its health.
    pub vital: Option<usize>,
    /// Its guns.
    pub guns: Vec<GunType>,
    /// The names of its tools.
    pub tools: Vec<Name>,
}

/// One gun of a type of unit.
#[derive(Clone, Debug, Serialize)]
pub struct GunType {
    name: Name,
    shells: Vec<Name>,
    /// What it turns about, from the unit's foot.
    pivot_m: [f64; 2],
    facing_deg: f64,
    half_arc_deg: f64,
}

impl Stage {
    pub(super) fn new(scenario: &Name, battle: &Battle) -> Self {
        let (def, mut types) = (battle.def(), Vec::<Arc<UnitDef>>::new());
        let role = |Combatant { name, unit, .. }: Combatant| {
            let known = types.iter().position(|it| Arc::ptr_eq(it, unit.def()));
            let unit_type = known.unwrap_or(types.len());
            types.extend(known.is_none().then(|| Arc::clone(unit.def())));
            Role { name: name.clone(), unit_type }
        };
        let (units, terrain) = (battle.combatants().map(role).collect(), def.world.terrain());
        Self {
            scenario: scenario.clone(),
            tick_s: def.tick_s,
            close_sight_m: def.rules.sight.close_m,
            ground: Ground::new(terrain),
            obstacles: def.world.obstacles().iter().map(|it| Prop::new(it, terrain)).collect(),
            teams: def.teams.clone(),
            crowd: def.crowd.map(|crowd| crowd.team.0),
            types: types.iter().map(|def| UnitType::new(def)).collect(),
            units,
        }
    }
}

impl Ground {
    fn new(terrain: &Terrain) -> Self {
        let samples = if terrain.steepest() == 0.0 { 2 } else { SAMPLES };
        let (half, cells) = (terrain.half_size(), (samples - 1) as f64);
        let height = |index: usize| {
            let share = DVec2::new((index % samples) as f64, (index / samples) as f64) / cells;
            short(terrain.height(half * (2.0 * share - 1.0)))
        };
        let heights_m = (0..samples * samples).map(height).collect();
        Self { size_m: short_place(2.0 * half), samples, heights_m }
    }
}

impl Prop {
    fn new(obstacle: &Obstacle, terrain: &Terrain) -> Self {
        let heights = obstacle.vertices.iter().map(|&it| it.y - terrain.height(plan(it)));
        Self {
            name: obstacle.name.clone(),
            faces_m: outline::footprint(obstacle),
            height_m: short(heights.fold(0.0, f64::max)),
            conceals: obstacle.conceals,
        }
    }
}

impl UnitType {
    fn new(def: &UnitDef) -> Self {
        let UnitDef { hull, anatomy, .. } = def;
        let guns = def.mounts.iter().zip(hull.swivels()).map(|(mount, swivel)| GunType {
            name: mount.gun.name.clone(),
            shells: mount.gun.shells.iter().map(|shell| shell.name.clone()).collect(),
            pivot_m: short_place(plan(swivel.yaw_pivot - hull.foot())),
            facing_deg: short_deg(mount.facing),
            half_arc_deg: short_deg(mount.half_arc),
        });
        let vehicle = if def.motion.flies() { "airship" } else { "tank" };
        Self {
            name: def.name.clone(),
            kind: if def.person.is_some() { "person" } else { vehicle },
            size_m: hull.body_bounds().size().to_array().map(short),
            view_cone_deg: short_deg(def.sight.view_cone),
            pieces: outline::pieces(hull),
            components: anatomy.components.iter().map(|it| (it.name.clone(), it.hp)).collect(),
            vital: anatomy.vital().map(|id| id.index()),
            guns: guns.collect(),
            tools: def.tools.iter().map(|tool| tool.name().clone()).collect(),
        }
    }
}
