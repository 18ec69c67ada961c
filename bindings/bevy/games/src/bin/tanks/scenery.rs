//! The battlefield as Mantlet has it, and the shells and smoke above it.

use std::{sync::Arc, time::Duration};

use bevy::{
    asset::RenderAssetUsages, light::NotShadowCaster, mesh::PrimitiveTopology, prelude::*,
    time::common_conditions::on_timer,
};
use bevy_mantlet::{
    mantlet::{
        DVec2,
        battle::Event,
        frame::lift,
        mesh::Bounds,
        world::{Obstacle, Terrain, World},
    },
    prelude::*,
};
use games::{Props, Puff};

const FIELDS: [Color; 5] = [
    Color::srgb(0.45, 0.6, 0.3),
    Color::srgb(0.53, 0.65, 0.33),
    Color::srgb(0.4, 0.55, 0.29),
    Color::srgb(0.74, 0.69, 0.39),
    Color::srgb(0.49, 0.62, 0.34),
];

pub fn plugin(app: &mut App) {
    let smoke = smoke.run_if(on_timer(Duration::from_millis(400)));
    app.add_observer(raise_dust).add_systems(Update, (build, draw_shells, smoke));
}

#[derive(Component)]
struct Scenery;

/// Builds the map, and again if a change of the pack reaches it.
fn build(
    fight: If<Res<ActiveFight>>,
    old: Query<Entity, With<Scenery>>,
    (props, mut meshes): (Res<Props>, ResMut<Assets<Mesh>>),
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut shown: Local<Option<Arc<World>>>,
    mut commands: Commands,
) {
    let world = &fight.battle.def().world;
    if shown.replace(world.clone()).is_some_and(|it| Arc::ptr_eq(&it, world)) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut solid = |mesh| (Scenery, Mesh3d(meshes.add(mesh)), MeshMaterial3d(props.matte.clone()));
    commands.spawn((solid(ground(world.terrain())), NotShadowCaster));
    let leaves = materials.add(StandardMaterial {
        perceptual_roughness: 1.0,
        reflectance: 0.1,
        ..Color::srgb(0.25, 0.43, 0.22).into()
    });
    for obstacle in world.obstacles() {
        if obstacle.conceals.is_none() {
            commands.spawn(solid(building(obstacle)));
        } else {
            let bounds = Bounds::of(obstacle.vertices.iter().copied());
            let place = Transform::from_translation(bounds.center().to_bevy())
                .with_scale(0.56 * bounds.size().to_bevy());
            commands.spawn((
                Scenery,
                place,
                Mesh3d(props.ball.clone()),
                MeshMaterial3d(leaves.clone()),
            ));
        }
    }
}

fn faceted(triangles: impl Iterator<Item = ([Vec3; 3], Color)>) -> Mesh {
    let corners = triangles.flat_map(|(corners, color)| {
        corners.map(|corner| (corner, color.to_linear().to_f32_array()))
    });
    let (positions, colors): (Vec<_>, Vec<_>) = corners.unzip();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_computed_flat_normals()
}

/// The terrain in a patchwork of fields. Its outermost cells reach to the horizon.
fn ground(terrain: &Terrain) -> Mesh {
    const HALF: i32 = 64;
    let corner = |x: i32, z: i32| {
        let share = |n: i32| f64::from(n) / if n.abs() > HALF { 10.0 } else { f64::from(HALF) };
        let place = DVec2::new(share(x), share(z)) * terrain.half_size();
        lift(place, terrain.height(place)).to_bevy()
    };
    let cells = (-HALF - 1..=HALF).flat_map(|x| (-HALF - 1..=HALF).map(move |z| (x, z)));
    faceted(cells.flat_map(|(x, z)| {
        let field = FIELDS[scramble((x + 3).div_euclid(7), z.div_euclid(9)) % FIELDS.len()];
        let shade = |half| field.darker(0.004 * (scramble(2 * x + half, z) % 5) as f32);
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(dx, dz)| corner(x + dx, z + dz));
        [([a, b, c], shade(0)), ([a, c, d], shade(1))]
    }))
}

/// A number that looks random.
fn scramble(a: i32, b: i32) -> usize {
    let mixed = a.wrapping_mul(73_856_093) ^ b.wrapping_mul(19_349_663);
    (mixed.cast_unsigned().wrapping_mul(2_654_435_761) >> 16) as usize
}

fn building(obstacle: &Obstacle) -> Mesh {
    let is_rock = ["boulder", "crag", "wall"].iter().any(|it| obstacle.name.starts_with(it));
    let color = if is_rock { Color::srgb(0.58, 0.57, 0.55) } else { Color::srgb(0.85, 0.76, 0.63) };
    let corners = |triangle: &[u32; 3]| triangle.map(|it| obstacle.vertices[it as usize].to_bevy());
    faceted(obstacle.triangles.iter().map(|triangle| (corners(triangle), color)))
}

fn draw_shells(fight: If<Res<ActiveFight>>, mut gizmos: Gizmos) {
    for flight in fight.battle.shells().iter().map(|shell| shell.flight()) {
        let tail = flight.velocity.normalize_or_zero() * flight.flown_m.min(12.0);
        let (head, tail) = (flight.position.to_bevy(), (flight.position - tail).to_bevy());
        gizmos.line_gradient(
            head,
            tail,
            Color::srgb(1.0, 0.9, 0.5),
            Color::srgba(1.0, 0.4, 0.1, 0.2),
        );
    }
}

fn raise_dust(event: On<BattleEvent>, mut commands: Commands) {
    match event.0 {
        Event::Landed { point, .. } => commands.spawn(Puff::Dust.at(point.to_bevy(), 1.2)),
        Event::Burst { point, .. } => commands.spawn(Puff::Fire.at(point.to_bevy(), 1.8)),
        _ => return,
    };
}

fn smoke(fight: If<Res<ActiveFight>>, mut commands: Commands) {
    for it in fight.battle.combatants() {
        let burns = it.unit.health().conditions().iter().any(|it| it.harm_per_s() > 0.0);
        if burns || it.unit.is_destroyed() {
            let middle = it.root().point(it.unit.def().hull.body_bounds().center());
            commands.spawn(Puff::Smoke.at(middle.to_bevy() + Vec3::Y, 0.9));
        }
    }
}
