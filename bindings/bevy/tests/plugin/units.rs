//! Hulls and units that follow the game's transforms.

use bevy::prelude::*;
use bevy_mantlet::{
    mantlet::{
        DVec3, Frame,
        armor::{Passage, Tracer},
        mesh::Ray,
        unit::Unit,
    },
    prelude::*,
};

use crate::support::*;

const TICK_S: f64 = 1.0 / 64.0;

fn spawn(app: &mut App, name: &str, id: u32, transform: Transform) -> Entity {
    app.world_mut().spawn((UnitSpec::new(name, 7, id), transform)).id()
}

fn trace(app: &mut App, target: Entity, ray: Ray) -> Result<Passage, MantletError> {
    let shell = pack(app).shell("m72").unwrap();
    with_combat(app, move |combat| combat.trace(target, &Shot::new(&shell, ray, 1.225)).cloned())
}

#[test]
fn a_hull_faces_bevys_forward_through_its_parents() {
    let mut app = app();
    let def = pack(&app).unit("medium").unwrap();
    let ferry = Transform::from_xyz(100.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y);
    let ferry = app.world_mut().spawn(ferry).id();
    let on_deck = (UnitHull(def.clone()), Transform::from_xyz(0.0, 5.0, -10.0), ChildOf(ferry));
    let tank = app.world_mut().spawn(on_deck).id();
    app.update();

    // It faces +X, so its right is +Z.
    let middle = DVec3::new(110.0, 6.2, 0.0);
    for (side, zone) in [(DVec3::X, "front"), (DVec3::NEG_X, "back"), (DVec3::Z, "right")] {
        let passage = trace(&mut app, tank, Ray::between(middle + 50.0 * side, middle)).unwrap();
        assert_eq!(def.hull.plate(passage.hits[0].spot).zone, zone);
    }
}

#[test]
fn a_duel_is_plain_rusts_and_replays_from_clones() {
    #[derive(Resource)]
    struct Duel([Entity; 2]);

    fn shoot(duel: Res<Duel>, pack: Res<ActivePack>, mut combat: Combat) -> Result {
        let [gunner, target] = duel.0;
        for launch in combat.fire(gunner, 0)? {
            let shot = launch.shot(&pack.rules().air);
            assert_eq!(combat.first_on(shot.ray, 100.0, Some(gunner))?.unwrap().0, target);
            combat.strike(target, Some(gunner), &shot)?;
        }
        Ok(())
    }

    let mut app = app();
    let roots = [Frame::at(DVec3::NEG_Z * 30.0), Frame::IDENTITY];
    let duel = [0, 1].map(|id| spawn(&mut app, "medium", id, roots[id as usize].to_bevy()));
    // Behind the target, and so never the first on a ray.
    spawn(&mut app, "heavy", 2, Transform::from_xyz(0.0, 0.0, 20.0));
    app.insert_resource(Duel(duel)).add_systems(FixedUpdate, shoot.in_set(MantletSystems::Act));
    tick(&mut app, 100);
    let saved = duel.map(|it| (get::<CombatUnit>(&app, it), get::<UnitPose>(&app, it)));
    tick(&mut app, 900);

    let pack = pack(&app);
    let (def, rules) = (pack.unit("medium").unwrap(), pack.rules());
    let mut units = [0, 1].map(|id| Unit::new(def.clone(), 7, id).unwrap());
    let (mut tracer, mut events) = (Tracer::default(), Vec::new());
    for _ in 0..1000 {
        if let Some(launch) = units[0].fire(0, &roots[0], &rules.armor) {
            let (shot, pose) = (launch.shot(&rules.air), units[1].pose(roots[1]));
            let passage = tracer.shoot(&def.hull, &pose, &shot, &rules.armor);
            units[1].take_shot(passage, &launch.shell.damage_type, &mut events);
        }
        for (unit, root) in units.iter_mut().zip(&roots) {
            unit.work_guns(root, 0.0, 0.0, TICK_S);
            unit.advance(TICK_S, &mut events);
        }
    }
    let states = |app: &App| duel.map(|it| get::<CombatUnit>(app, it).save());
    assert_eq!(states(&app), units.each_ref().map(Unit::save));
    let told: Vec<_> = take::<HealthChanged>(&mut app).into_iter().map(|it| it.event).collect();
    assert!(told == events && !events.is_empty(), "{told:?}");
    // A shot every 6 s.
    assert_eq!(take::<Struck>(&mut app).len(), 3);

    for (entity, saved) in duel.into_iter().zip(saved) {
        app.world_mut().entity_mut(entity).insert(saved);
    }
    tick(&mut app, 900);
    assert_eq!(states(&app), units.each_ref().map(Unit::save));
}

#[test]
fn a_moving_or_turning_transform_widens_the_aim_as_its_speed_would() {
    for (speed, turn_rate) in [(8.0, 0.0), (0.0, 0.5)] {
        let mut app = app();
        let tank = spawn(&mut app, "medium", 0, Transform::IDENTITY);
        for _ in 0..3 {
            let mut transform = app.world_mut().get_mut::<Transform>(tank).unwrap();
            transform.translation.z -= (speed * TICK_S) as f32;
            transform.rotate_y((turn_rate * TICK_S) as f32);
            app.update();
        }
        let mut expected = Unit::new(pack(&app).unit("medium").unwrap(), 7, 0).unwrap();
        expected.work_guns(&Frame::IDENTITY, speed, turn_rate, TICK_S);
        let [bloom, expected] =
            [&*get::<CombatUnit>(&app, tank), &expected].map(|it| it.guns()[0].bloom());
        assert!(bloom > 2.0 && (bloom - expected).abs() < 1e-3, "{bloom}, not {expected}");
    }
}

#[test]
fn a_burst_reaches_the_struck_unit_and_those_that_the_game_takes_it_to() {
    let mut app = app();
    record::<Blasted>(&mut app);
    let [struck, near, far] =
        [0.0, -3.6, 90.0].map(|x| spawn(&mut app, "heavy", 0, Transform::from_xyz(x, 0.0, 0.0)));
    app.update();
    let shell = pack(&app).shell("100mm-he").unwrap();
    with_combat(&mut app, move |combat| {
        let shot = Shot::new(&shell, Ray::new(DVec3::new(-0.9, 1.2, -50.0), DVec3::Z), 1.225);
        let burst = combat.strike(struck, None, &shot).unwrap().burst.unwrap();
        assert!(combat.blast(near, None, &burst).unwrap().is_some());
        assert!(combat.blast(far, None, &burst).unwrap().is_none());
    });
    app.update();
    assert_eq!(
        take::<Blasted>(&mut app).iter().map(|it| it.entity).collect::<Vec<_>>(),
        [struck, near]
    );
}

#[test]
fn a_games_own_harm_is_told() {
    let mut app = app();
    let tank = spawn(&mut app, "medium", 0, Transform::IDENTITY);
    app.update();
    let mut unit = app.world_mut().get_mut::<CombatUnit>(tank).unwrap();
    let component = unit.def().anatomy.find("engine").unwrap();
    unit.change(|unit, events| unit.set_hp(component, 0.0, events)).unwrap();
    app.update();
    let told = take::<HealthChanged>(&mut app);
    assert!(
        told.iter().any(|it| it.entity == tank && it.event == HealthEvent::Broke { component })
    );
}

#[test]
fn a_bad_transform_is_told_once_and_takes_a_unit_out_until_it_is_mended() {
    let (mut app, ray) = (app(), Ray::new(DVec3::new(0.0, 1.2, 50.0), DVec3::NEG_Z));
    let tank = spawn(&mut app, "medium", 0, Transform::IDENTITY);
    for bad in [
        Transform::from_xyz(f32::NAN, 0.0, 0.0),
        Transform::from_rotation(Quat::from_array([0.0; 4])),
        Transform::from_scale(Vec3::splat(2.0)),
    ] {
        app.world_mut().entity_mut(tank).insert(bad);
        tick(&mut app, 3);
        assert_eq!(take::<MantletError>(&mut app), [MantletError::Unplaced(tank)]);
        assert_eq!(trace(&mut app, tank, ray), Err(MantletError::Unplaced(tank)));
        assert!(with_combat(&mut app, move |combat| combat.fire(tank, 0).is_err()));

        app.world_mut().entity_mut(tank).insert(Transform::IDENTITY);
        app.update();
        assert!(!trace(&mut app, tank, ray).unwrap().hits.is_empty());
    }
}

#[test]
fn unknown_names_bad_rays_and_despawned_entities_are_errors() {
    let (mut app, ray) = (app(), Ray::new(DVec3::Z * 50.0, DVec3::NEG_Z));
    let tank = spawn(&mut app, "medium", 0, Transform::IDENTITY);
    spawn(&mut app, "meduim", 1, Transform::IDENTITY);
    tick(&mut app, 3);
    assert_says(&take::<MantletError>(&mut app), &["`medium`"]);

    for bad in [Ray { origin: DVec3::NAN, ..ray }, Ray { direction: DVec3::ZERO, ..ray }] {
        assert_says(&[trace(&mut app, tank, bad).unwrap_err()], &["a ray's"]);
        let first = with_combat(&mut app, move |combat| combat.first_on(bad, 100.0, None));
        assert_says(&[first.unwrap_err()], &["a ray's"]);
    }
    let fired = with_combat(&mut app, move |combat| combat.fire(tank, 4).err());
    assert_says(&[fired.unwrap()], &["no gun 4"]);

    app.world_mut().despawn(tank);
    assert_says(&[trace(&mut app, tank, ray).unwrap_err()], &["despawned"]);
}
