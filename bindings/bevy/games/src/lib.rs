//! What both games look like: daylight, units drawn from their hulls, and puffs of fire and smoke.

use bevy::{
    core_pipeline::tonemapping::Tonemapping,
    light::{CascadeShadowConfigBuilder, NotShadowCaster, cluster::ClusterConfig},
    prelude::*,
};
use bevy_mantlet::{
    mantlet::{
        armor::Hit,
        hull::{Part, Plate, Role},
    },
    prelude::*,
};

const SKY: Color = Color::srgb(0.66, 0.79, 0.92);
const PAINTS: [Color; 2] = [Color::srgb(0.4, 0.5, 0.3), Color::srgb(0.68, 0.3, 0.22)];

/// Adds the looks.
pub fn looks(app: &mut App) {
    app.insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight { brightness: 800.0, ..default() })
        .init_resource::<Props>()
        .add_observer(dress)
        .add_observer(char_wreck)
        .add_observer(|fired: On<Fired>, mut commands: Commands| {
            commands.spawn(Puff::Fire.at(fired.ray.at(5.5).to_bevy(), 0.7));
        })
        .add_observer(|struck: On<Struck>, mut commands: Commands| {
            let size = if struck.outcome == Outcome::Penetrated { 1.1 } else { 0.5 };
            commands.spawn(Puff::Fire.at(struck.hits[0].point.to_bevy(), size));
        })
        .add_observer(show_puff)
        .add_systems(Startup, spawn_sun)
        .add_systems(Update, (age_puffs, toggle_lines));
}

/// A camera that sees the haze.
pub fn camera() -> impl Bundle {
    let falloff = FogFalloff::Linear { start: 120.0, end: 1100.0 };
    let haze = DistanceFog { color: SKY, falloff, ..default() };
    // The sun is the only light, so there is none to cluster.
    (Camera3d::default(), Tonemapping::None, ClusterConfig::Single, haze)
}

/// The first layer that is armor, or that the shell does not get through.
pub fn deciding(hits: &[Hit]) -> Option<&Hit> {
    hits.iter().find(|hit| hit.role == Role::Armor || hit.result != Outcome::Penetrated)
}

/// What a shell did, and why, in a line.
pub fn describe(struck: &Struck) -> String {
    let hit = deciding(&struck.hits).unwrap_or(&struck.hits[0]);
    let (zone, angle) = (&struck.def.hull.plate(hit.spot).zone, hit.angle().to_degrees());
    let (shell_mm, armor_mm) = (hit.penetration_mm, hit.effective_mm);
    format!("{:?}, {zone} at {angle:.0} deg, {shell_mm:.0} vs {armor_mm:.0} mm", hit.result)
}

/// Which paint a unit outside a battle gets.
#[derive(Component, Clone, Copy)]
pub struct Side(pub usize);

type Allegiance = AnyOf<(&'static BattleUnit, &'static Side)>;

/// Meshes and materials that are made once.
#[derive(Resource)]
pub struct Props {
    /// A faceted ball of radius 1.
    pub ball: Handle<Mesh>,
    /// Shows a mesh's own colors.
    pub matte: Handle<StandardMaterial>,
    charred: Handle<StandardMaterial>,
    /// For each kind of puff.
    puffs: [Handle<StandardMaterial>; 3],
}

impl FromWorld for Props {
    fn from_world(world: &mut World) -> Self {
        let ball = Sphere::new(1.0).mesh().ico(1).expect("one subdivision is few enough");
        let mut material = |base_color: Color, unlit| {
            world.add_asset(StandardMaterial {
                unlit,
                perceptual_roughness: 1.0,
                reflectance: 0.1,
                ..base_color.into()
            })
        };
        Self {
            matte: material(Color::WHITE, false),
            charred: material(Color::srgb(0.35, 0.33, 0.33), false),
            puffs: [
                material(Color::srgba(1.0, 0.66, 0.15, 0.7), true),
                material(Color::srgba(0.66, 0.58, 0.44, 0.6), false),
                material(Color::srgba(0.25, 0.25, 0.26, 0.35), false),
            ],
            ball: world.add_asset(ball.with_duplicated_vertices().with_computed_flat_normals()),
        }
    }
}

fn spawn_sun(mut commands: Commands) {
    let shadows = CascadeShadowConfigBuilder {
        num_cascades: 2,
        first_cascade_far_bound: 45.0,
        maximum_distance: 320.0,
        ..default()
    };
    let color = Color::srgb(1.0, 0.96, 0.86);
    commands.spawn((
        DirectionalLight { color, illuminance: 2700.0, shadow_maps_enabled: true, ..default() },
        Transform::default().looking_to(Vec3::new(-0.6, -0.7, 0.55), Vec3::Y),
        shadows.build(),
    ));
}

/// Builds a unit's looks from its hull, and again whenever the pack changes.
fn dress(
    inserted: On<Insert, UnitHull>,
    units: Query<(&UnitHull, Allegiance, Has<Wreck>)>,
    props: Res<Props>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) -> Result {
    let (def, (unit, side), is_wreck) = units.get(inserted.entity)?;
    let side = unit.map(|it| it.team.index()).or(side.map(|it| it.0)).unwrap_or(0);
    let paint = PAINTS[side % PAINTS.len()];
    let color = |part: &Part, plate: &Plate| match plate.role {
        _ if *part.name() == "balloon" || plate.zone == "balloon" => Color::srgb(0.93, 0.85, 0.7),
        Role::Track => Color::srgb(0.24, 0.23, 0.22),
        Role::Fitting => paint.darker(0.05),
        Role::Armor | Role::Screen => paint,
    };
    let material = MeshMaterial3d(if is_wreck { &props.charred } else { &props.matte }.clone());
    let mut entity = commands.entity(inserted.entity);
    entity.despawn_children().insert(Visibility::default());
    for (part, mesh) in part_meshes(&def.hull, color) {
        entity.with_child((part, Mesh3d(meshes.add(mesh)), material.clone()));
    }
    Ok(())
}

#[derive(Component)]
struct Wreck;

fn char_wreck(
    changed: On<HealthChanged>,
    units: Query<(&Children, &Transform)>,
    props: Res<Props>,
    mut commands: Commands,
) {
    if let HealthEvent::Destroyed { .. } = changed.event
        && let Ok((parts, transform)) = units.get(changed.entity)
    {
        commands.spawn(Puff::Fire.at(transform.translation + Vec3::Y, 4.0));
        commands.entity(changed.entity).insert(Wreck);
        for &part in parts {
            commands.entity(part).insert(MeshMaterial3d(props.charred.clone()));
        }
    }
}

/// A cloud that swells, rises and shrinks away.
#[derive(Component, Clone, Copy)]
pub enum Puff {
    /// Of a muzzle or a hit.
    Fire,
    /// Of a miss.
    Dust,
    /// Of a unit that burns.
    Smoke,
}

#[derive(Component)]
struct Swell {
    radius: f32,
    life: Timer,
}

impl Puff {
    /// One that grows to `radius` meters.
    pub fn at(self, point: Vec3, radius: f32) -> impl Bundle {
        let life = Timer::from_seconds([0.45, 1.2, 3.5][self as usize], TimerMode::Once);
        let transform = Transform::from_translation(point).with_scale(Vec3::splat(0.3 * radius));
        (self, Swell { radius, life }, transform, Visibility::default())
    }
}

fn show_puff(added: On<Add, Puff>, puffs: Query<&Puff>, props: Res<Props>, mut commands: Commands) {
    if let Ok(&puff) = puffs.get(added.entity) {
        let material = MeshMaterial3d(props.puffs[puff as usize].clone());
        for (x, y, z, size) in [
            (0.0, 0.0, 0.0, 0.7),
            (0.5, 0.3, 0.1, 0.5),
            (-0.5, 0.1, 0.3, 0.45),
            (0.0, 0.5, -0.4, 0.4),
        ] {
            let place = Transform::from_xyz(x, y, z).with_scale(Vec3::splat(size));
            let ball = (Mesh3d(props.ball.clone()), material.clone(), place, NotShadowCaster);
            commands.entity(added.entity).with_child(ball);
        }
    }
}

fn age_puffs(
    time: Res<Time>,
    mut puffs: Query<(Entity, &mut Swell, &mut Transform)>,
    mut commands: Commands,
) {
    for (entity, mut swell, mut transform) in &mut puffs {
        let age = swell.life.tick(time.delta()).fraction();
        transform.scale = Vec3::splat(swell.radius * 2.6 * age.sqrt() * (1.0 - age));
        transform.translation += Vec3::new(-1.6, 1.8, 0.0) * time.delta_secs();
        if swell.life.is_finished() {
            commands.entity(entity).despawn();
        }
    }
}

fn toggle_lines(keys: Res<ButtonInput<KeyCode>>, mut store: ResMut<GizmoConfigStore>) {
    if keys.just_pressed(KeyCode::KeyG) {
        let (config, lines) = store.config_mut::<MantletGizmos>();
        config.line.width = 1.0;
        lines.hulls = !lines.hulls;
        lines.shots_s = if lines.hulls { 4.0 } else { 0.0 };
    }
}
