//! Avian moves the units and owns the world; Mantlet keeps their armor, guns, HP and stats.
//!
//! Two tanks circle through crates and duel, while an airship flies by on Mantlet's forces.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_mantlet::{mantlet::unit::Unit, prelude::*};
use games::{Puff, Side};

const SEED: u64 = 3;
/// Shots are instant, and reach this far, in meters.
const RANGE_M: f32 = 200.0;

/// Whom a tank fights.
#[derive(Component)]
struct Foe(Entity);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), MantletPlugin::default()))
        .add_plugins(games::looks)
        .add_systems(Startup, (spawn_world, spawn_units))
        .add_observer(give_body)
        .add_observer(|struck: On<Struck>| {
            info!("{}: {}", struck.def.name, games::describe(&struck))
        })
        .add_systems(FixedUpdate, shoot.in_set(MantletSystems::Act))
        // Avian steps after this, in `FixedPostUpdate`.
        .add_systems(FixedUpdate, (drive, fly).in_set(MantletSystems::React))
        .add_systems(Update, show_stats)
        .run()
}

fn spawn_world(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    let eye = Transform::from_xyz(0.0, 16.0, -52.0).looking_at(6.0 * Vec3::Y, Vec3::Y);
    commands.spawn((games::camera(), eye));
    commands.spawn((Text::default(), TextFont::from_font_size(15.0), TextColor::BLACK));

    let mut block = |size: Vec3, color: Color| {
        let looks =
            (Mesh3d(meshes.add(Cuboid::from_size(size))), MeshMaterial3d(materials.add(color)));
        (Collider::cuboid(size.x, size.y, size.z), looks)
    };
    let ground = block(Vec3::new(3000.0, 1.0, 3000.0), Color::srgb(0.47, 0.6, 0.32));
    commands.spawn((ground, RigidBody::Static, Transform::from_xyz(0.0, -0.5, 0.0)));
    let wooden = block(Vec3::splat(1.4), Color::srgb(0.72, 0.55, 0.33));
    for (x, z) in [(0.0, 0.0), (0.0, 17.0), (0.0, -17.0)] {
        for [column, row] in (0..6u8).map(|n| [n % 2, n / 2].map(f32::from)) {
            let place = Transform::from_xyz(x, 0.7 + 1.4 * row, z + 1.5 * column);
            commands.spawn((wooden.clone(), RigidBody::Dynamic, ColliderDensity(100.0), place));
        }
    }
}

fn spawn_units(mut commands: Commands) {
    let [green, red] = [(0, "heavy", 1.0), (1, "medium", -1.0)].map(|(id, name, way)| {
        let place = Transform::from_xyz(18.0 * way, 0.1, 0.0).looking_to(way * Vec3::Z, Vec3::Y);
        // Tracks are left to `drive`, so the body itself slides freely.
        let slick = Friction::ZERO.with_combine_rule(CoefficientCombine::Min);
        commands.spawn((UnitSpec::new(name, SEED, id), Side(id as usize), place, slick)).id()
    });
    commands.entity(green).insert(Foe(red));
    commands.entity(red).insert(Foe(green));
    let place = Transform::from_xyz(60.0, 22.0, 130.0).looking_to(Vec3::NEG_X, Vec3::Y);
    commands.spawn((UnitSpec::new("goldfish", SEED, 2), Side(1), place, GravityScale(0.0)));
}

/// Gives a unit a rigid body of its hull's outline and its mass.
fn give_body(
    added: On<Add, CombatUnit>,
    units: Query<&CombatUnit>,
    mut commands: Commands,
) -> Result {
    let unit = units.get(added.entity)?;
    let (bounds, mass) = (unit.def().hull.body_bounds(), unit.def().mass_kg as f32);
    // The hull's frame is the entity's, turned half round.
    let (size, middle) =
        (bounds.size().to_bevy(), bounds.center().to_bevy() * Vec3::new(-1.0, 1.0, -1.0));
    let outline = Collider::compound(vec![(
        middle,
        Quat::IDENTITY,
        Collider::cuboid(size.x, size.y, size.z),
    )]);
    let mut entity = commands.entity(added.entity);
    entity.insert((RigidBody::Dynamic, outline, ColliderDensity(mass / size.element_product())));
    if let Some(airframe) = unit.airframe() {
        entity.insert(AngularInertia::new(Vec3::splat(airframe.yaw_inertia_kg_m2() as f32)));
    }
    Ok(())
}

/// The game's own vehicle code, which only reads the unit's stats.
fn drive(time: Res<Time>, mut tanks: Query<(&CombatUnit, Forces), With<Foe>>) {
    for (unit, mut body) in &mut tanks {
        let stat = |stat| if unit.is_destroyed() { 0.0 } else { unit.stat(stat) as f32 };
        let (nose, velocity) = (body.rotation().0 * Vec3::NEG_Z, body.linear_velocity());
        let wanted = (0.5 * stat(Stat::TopSpeed) * nose).with_y(velocity.y);
        *body.linear_velocity_mut() = velocity.move_towards(wanted, 6.0 * time.delta_secs());
        let round_the_ring = velocity.length() / 18.0;
        body.angular_velocity_mut().y = -round_the_ring.min(stat(Stat::TurnRate));
    }
}

fn fly(pack: Res<ActivePack>, mut ships: Query<(&CombatUnit, &UnitPose, Forces)>) {
    for (unit, pose, mut body) in &mut ships {
        let Some((airframe, root)) = unit.airframe().zip(pose.root()) else { continue };
        let [velocity, spin] =
            [body.linear_velocity(), body.angular_velocity()].map(Vec3::to_mantlet);
        let helm = Helm { throttle: 0.1, rudder: -0.1, lift: 0.0 };
        let forces = airframe.forces(&root, velocity, spin, helm, &pack.rules().air);
        body.apply_force(forces.force().to_bevy());
        body.apply_torque(forces.torque.to_bevy());
    }
}

/// Each tank fires at its foe. Mantlet finds the hulls in the way, and Avian the rest.
fn shoot(
    tanks: Query<(Entity, &Foe)>,
    poses: Query<&UnitPose>,
    pack: Res<ActivePack>,
    mut combat: Combat,
    mut physics: ParamSet<(SpatialQuery, Query<Forces>)>,
    mut commands: Commands,
) -> Result {
    for (entity, &Foe(foe)) in &tanks {
        let (Some(root), Some(target)) = (poses.get(entity)?.root(), poses.get(foe)?.root()) else {
            continue;
        };
        let point = target.origin + 1.3 * target.up();
        let is_alive = !combat.units.get(foe)?.is_destroyed();
        let mut unit = combat.units.get_mut(entity)?;
        unit.aim(0, is_alive.then_some(Mark::still(point)))?;
        let is_laid = unit
            .bore(0, &root)
            .is_some_and(|bore| bore.at(bore.origin.distance(point)).distance(point) < 0.5);
        if !(is_alive && is_laid) {
            continue;
        }
        for launch in combat.fire(entity, 0)? {
            let (ray, shell) = (launch.ray, &launch.shell);
            let (origin, way) = (ray.origin.to_bevy(), Dir3::new(ray.direction.to_bevy())?);
            let is_scenery = |it| !poses.contains(it);
            let cover = physics.p0().cast_ray_predicate(
                origin,
                way,
                RANGE_M,
                true,
                &default(),
                &is_scenery,
            );
            let reach_m = cover.map_or(RANGE_M, |it| it.distance);
            if let Some((target, _)) = combat.first_on(ray, reach_m.into(), Some(entity))? {
                combat.strike(target, Some(entity), &launch.shot(&pack.rules().air))?;
            } else if let Some(cover) = cover {
                let point = origin + way * reach_m;
                commands.spawn(Puff::Dust.at(point, 1.0));
                if let Ok(mut body) = physics.p1().get_mut(cover.entity) {
                    body.apply_linear_impulse_at_point(
                        way * (shell.mass_kg * shell.speed_m_s) as f32,
                        point,
                    );
                }
            }
        }
    }
    Ok(())
}

fn show_stats(tanks: Query<&CombatUnit, With<Foe>>, mut text: Single<&mut Text>) {
    let line = |unit: &Unit| {
        let def = unit.def();
        let hp = def.anatomy.vital().map_or(0.0, |id| unit.health().hp(id));
        format!("{}: {hp:.0} HP, top speed {:.0} km/h\n", def.name, 3.6 * unit.stat(Stat::TopSpeed))
    };
    let lines: String = tanks.iter().map(|unit| line(unit)).collect();
    text.set_if_neq(Text(lines + "G shows hulls and shots"));
}
