//! The player's keys and mouse as orders, and the camera that follows the tank.

use bevy::{
    input::mouse::AccumulatedMouseMotion,
    math::ops::sin,
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};
use bevy_mantlet::{
    mantlet::{armor::Hit, mesh::Ray, weapon::lead},
    prelude::*,
};

use crate::{PLAYER, player};

/// How far the crosshair looks, in meters.
const SIGHT_M: f64 = 700.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Sight>()
        .init_resource::<Requests>()
        .add_observer(|_: On<Add, BattleUnit>, mut sight: ResMut<Sight>| *sight = default())
        .add_observer(recoil)
        .add_observer(flinch)
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(games::camera()))
        .add_systems(Update, (look, follow, take_requests).chain())
        .add_systems(FixedUpdate, (aim, command).chain().in_set(MantletSystems::Act));
}

/// Where the player looks, and what is there.
#[derive(Resource, Default)]
pub struct Sight {
    /// Radians to the right of +Z, and up.
    yaw: f32,
    pitch: f32,
    is_zoomed: bool,
    /// From 0 to 1. It dies away.
    pub shake: f32,
    /// The same, of harm alone.
    pub pain: f32,
    /// From the gun to what is under the crosshair, in meters.
    pub range_m: f64,
    /// The layer that would decide a shot at the unit under the crosshair.
    pub forecast: Option<Hit>,
}

/// Orders that wait for the next tick, since a frame may have none.
#[derive(Resource, Default, Deref, DerefMut)]
struct Requests(Vec<Order>);

fn axis(keys: &ButtonInput<KeyCode>, less: KeyCode, more: KeyCode) -> f32 {
    f32::from(keys.pressed(more)) - f32::from(keys.pressed(less))
}

fn look(
    time: Res<Time>,
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    mouse: Res<AccumulatedMouseMotion>,
    mut cursor: Single<&mut CursorOptions>,
    mut sight: ResMut<Sight>,
) {
    if buttons.just_pressed(MouseButton::Left) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    } else if keys.just_pressed(KeyCode::Escape) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
    }
    let arrows = Vec2::new(
        axis(&keys, KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(&keys, KeyCode::ArrowUp, KeyCode::ArrowDown),
    );
    let moved = if cursor.visible { Vec2::ZERO } else { 0.002 * mouse.delta };
    sight.is_zoomed = keys.pressed(KeyCode::ShiftLeft) || buttons.pressed(MouseButton::Right);
    let turn = (moved + 0.7 * arrows * time.delta_secs()) * if sight.is_zoomed { 0.2 } else { 1.0 };
    sight.yaw += turn.x;
    sight.pitch = (sight.pitch - turn.y).clamp(-0.5, 0.9);
    sight.shake.smooth_nudge(&0.0, 5.0, time.delta_secs());
    sight.pain.smooth_nudge(&0.0, 2.0, time.delta_secs());
}

fn follow(
    time: Res<Time>,
    (sight, roster): (Res<Sight>, Res<Roster>),
    fight: If<Res<ActiveFight>>,
    units: Query<&Transform, With<BattleUnit>>,
    camera: Single<(&mut Transform, &mut Projection), Without<BattleUnit>>,
) {
    let Some(tank) = roster.entity(PLAYER).and_then(|it| units.get(it).ok()) else { return };
    let (mut camera, mut projection) = camera.into_inner();
    let (fov, back_m) = if sight.is_zoomed { (0.16, 0.0) } else { (0.8, 13.0) };
    if let Projection::Perspective(lens) = &mut *projection {
        (lens.fov, lens.far) = (fov, 4000.0);
    }
    let [yaw, pitch, roll] =
        [47.0, 59.0, 37.0].map(|rate| 0.04 * fov * sight.shake * sin(rate * time.elapsed_secs()));
    let ahead = std::f32::consts::PI - sight.yaw;
    camera.rotation = Quat::from_euler(EulerRot::YXZ, ahead + yaw, sight.pitch + pitch, roll);
    let mut eye = tank.translation + 4.2 * Vec3::Y + camera.back() * back_m;
    let ground = fight.battle.def().world.terrain().height([eye.x.into(), eye.z.into()].into());
    eye.y = eye.y.max(ground as f32 + 1.0);
    camera.translation = eye;
}

fn take_requests(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut requests: ResMut<Requests>,
) {
    if keys.just_pressed(KeyCode::Space) || buttons.just_pressed(MouseButton::Left) {
        requests.push(Order::Fire { gun: 0 });
    }
    for (shell, key) in (0..).zip([KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3]) {
        requests.extend(keys.just_pressed(key).then_some(Order::Load { gun: 0, shell }));
    }
}

/// Lays the gun on what is under the crosshair, allowing for drop and motion, and asks what a shot
/// would do there.
fn aim(
    (fight, roster): (If<Res<ActiveFight>>, Res<Roster>),
    camera: Single<&Transform, With<Camera>>,
    units: Query<&BattleUnit>,
    mut combat: Combat,
    mut sight: ResMut<Sight>,
    mut requests: ResMut<Requests>,
) -> Result {
    let (me, battle) = (player(&fight), &fight.battle);
    let Some(bore) = me.unit.bore(0, &me.root()) else { return Ok(()) };
    let view = Ray3d::new(camera.translation, camera.forward()).to_mantlet();
    let ground = battle.def().world.strike(view.origin, view.at(SIGHT_M), &mut default());
    let reach_m = SIGHT_M * ground.map_or(1.0, |it| it.share);
    let target = combat.first_on(view, reach_m, roster.entity(PLAYER))?;
    let point = view.at(target.map_or(reach_m, |(_, distance_m)| distance_m));
    let other = target.and_then(|(it, _)| battle.combatant(units.get(it).ok()?.id));
    let mark = Mark { point, velocity: other.map_or(default(), |it| it.body.velocity) };

    let shell = &me.unit.def().mounts[0].gun.shells[me.unit.guns()[0].shell()];
    let (air, gun) =
        (&battle.def().rules.air, Mark { point: bore.origin, velocity: me.body.velocity });
    let led = lead(shell, air, gun, mark).map_or(point, |it| it.aim_point);
    requests.push(Order::Aim { gun: 0, mark: Some(Mark { point: led, ..mark }) });

    (sight.range_m, sight.forecast) = (bore.origin.distance(point), None);
    if let Some((target, _)) = target {
        let shot = Shot::new(shell, Ray::between(bore.origin, point), air.density_kg_m3);
        sight.forecast = games::deciding(&combat.trace(target, &shot)?.hits).copied();
    }
    Ok(())
}

fn command(
    (fight, roster): (If<Res<ActiveFight>>, Res<Roster>),
    keys: Res<ButtonInput<KeyCode>>,
    mut requests: ResMut<Requests>,
    mut orders: MessageWriter<GiveOrder>,
) {
    requests.push(Order::Drive(Steering {
        throttle: axis(&keys, KeyCode::KeyS, KeyCode::KeyW).into(),
        steer: axis(&keys, KeyCode::KeyA, KeyCode::KeyD).into(),
    }));
    let alive = roster.entity(PLAYER).filter(|_| !player(&fight).unit.is_destroyed());
    orders.write_batch(
        requests.drain(..).filter_map(|order| Some(GiveOrder { entity: alive?, order })),
    );
}

fn recoil(fired: On<Fired>, roster: Res<Roster>, mut sight: ResMut<Sight>) {
    if roster.entity(PLAYER) == Some(fired.entity) {
        sight.shake = sight.shake.max(0.3);
    }
}

fn flinch(changed: On<HealthChanged>, roster: Res<Roster>, mut sight: ResMut<Sight>) {
    if let HealthEvent::Damaged { hp, .. } = changed.event
        && roster.entity(PLAYER) == Some(changed.entity)
    {
        sight.pain = (sight.pain + hp as f32 / 300.0).min(1.0);
        sight.shake = sight.shake.max(sight.pain);
    }
}
