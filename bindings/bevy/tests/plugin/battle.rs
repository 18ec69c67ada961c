//! A fight through the plugin is the fight of plain Rust.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mantlet::{
    mantlet::{
        Fight,
        battle::{self, Command},
    },
    mantlet_pack::Pack,
    prelude::*,
};

use crate::support::*;

const PLAYER: UnitId = UnitId(0);

/// What the player does in a tick: for three seconds, weaves in spite of the bot.
fn order_at(tick: u64) -> Option<Order> {
    let steer = if tick % 40 < 20 { 1.0 } else { -0.5 };
    (tick < 90).then_some(Order::Drive(Steering { throttle: 1.0, steer }))
}

fn play(fight: Res<ActiveFight>, roster: Res<Roster>, mut orders: MessageWriter<GiveOrder>) {
    let entity = roster.entity(PLAYER).unwrap();
    orders.write_batch(order_at(fight.battle.tick()).map(|order| GiveOrder { entity, order }));
}

fn plain(scenario: &str, seed: u64) -> Fight {
    Pack::built_in().scenario(scenario).unwrap().start(seed).unwrap()
}

fn entity(app: &App, id: UnitId) -> Entity {
    app.world().resource::<Roster>().entity(id).unwrap()
}

/// Starts a duel, in which the player's tank drives a curve and aims to one side.
fn drive_off(app: &mut App) -> Entity {
    start(app, "tank-duel", 1);
    app.world_mut().resource_mut::<ActiveFight>().bots.release(PLAYER);
    app.update();
    let (entity, mark) = (entity(app, PLAYER), Some(Mark::still([900.0, 90.0, 0.0].into())));
    let orders =
        [Order::Drive(Steering { throttle: 0.3, steer: 0.1 }), Order::Aim { gun: 0, mark }];
    app.world_mut().write_message_batch(orders.map(|order| GiveOrder { entity, order }));
    tick(app, 150);
    entity
}

fn count_units(app: &mut App) -> usize {
    app.world_mut().query::<&BattleUnit>().iter(app.world()).count()
}

#[test]
fn the_state_hash_is_plain_rusts_at_any_frame_rate() {
    for frames_per_s in [144.0, 11.0] {
        let mut app = app();
        let frame = Duration::from_secs_f64(1.0 / frames_per_s);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        start(&mut app, "air-raid", 5);
        tick(&mut app, 20 * frames_per_s as u32);

        let (played, mut expected) = (&fight(&app).battle, plain("air-raid", 5));
        assert!((played.time_s() - 20.0).abs() < 0.07, "it played {} s", played.time_s());
        (0..played.tick()).for_each(|_| _ = expected.step(&[]).unwrap());
        assert_eq!(played.state_hash(), expected.battle.state_hash());
    }
}

#[test]
fn each_pinned_fight_ends_in_its_hash() {
    let mut app = app();
    let is_undecided = |fight: Res<ActiveFight>| fight.battle.verdict().is_none();
    app.configure_sets(FixedUpdate, MantletSystems::Step.run_if(is_undecided));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(5));
    for line in include_str!("../../../hashes.txt").lines() {
        let words: Vec<_> = line.split(' ').collect();
        start(&mut app, words[0], words[1].parse().unwrap());
        while fight(&app).battle.verdict().is_none() {
            app.update();
        }
        assert_eq!(format!("{:016x}", fight(&app).battle.state_hash()), words[2], "{line}");
    }
}

#[test]
fn a_rewind_and_a_replay_with_a_players_orders_end_where_plain_rust_does() {
    let mut expected = plain("tank-battle", 2);
    for tick in 0..900 {
        let command = order_at(tick).map(|order| Command { unit: PLAYER, order });
        expected.step(command.as_slice()).unwrap();
    }

    let mut app = app();
    app.add_systems(FixedUpdate, play.in_set(MantletSystems::Act));
    start(&mut app, "tank-battle", 2);
    tick(&mut app, 50);
    let (saved, tank) = (fight(&app).clone(), entity(&app, PLAYER));
    tick(&mut app, 850);
    assert_eq!(fight(&app).battle.state_hash(), expected.battle.state_hash());

    // As a rollback library does: all within one frame.
    app.insert_resource(saved);
    (0..850).for_each(|_| app.world_mut().run_schedule(FixedUpdate));
    assert_eq!(fight(&app).battle.state_hash(), expected.battle.state_hash());
    assert_eq!(entity(&app, PLAYER), tank);
    assert_eq!(take::<MantletError>(&mut app), []);
}

#[test]
fn readers_and_observers_get_each_hit_though_its_entity_is_despawned() {
    #[derive(Resource, Default)]
    struct Observed(usize);

    let mut app = app();
    app.init_resource::<Observed>().add_observer(
        |struck: On<Struck>, mut observed: ResMut<Observed>, mut commands: Commands| {
            observed.0 += 1;
            commands.entity(struck.entity).try_despawn();
        },
    );
    start(&mut app, "tank-battle", 1);
    tick(&mut app, 1800);

    let (mut expected, mut hits) = (plain("tank-battle", 1), Vec::new());
    for _ in 0..1800 {
        for event in expected.step(&[]).unwrap() {
            if let battle::Event::Hit { unit, hit, .. } = event {
                hits.push((entity(&app, *unit), *hit));
            }
        }
    }
    let strikes = take::<Struck>(&mut app);
    let told = strikes.iter().flat_map(|it| it.hits.iter().map(|hit| (it.entity, *hit)));
    assert_eq!(told.collect::<Vec<_>>(), hits);
    assert!(strikes.len() > 3 && !take::<HealthChanged>(&mut app).is_empty());
    assert_eq!(app.world().resource::<Observed>().0, strikes.len());
    assert!(count_units(&mut app) < 10);
    assert_eq!(fight(&app).battle.state_hash(), expected.battle.state_hash());
}

#[test]
fn transforms_put_the_nose_forward_and_each_part_where_it_is_hit() {
    let mut app = with_plugin(App::new(), MantletPlugin::default().without_easing());
    let tank = drive_off(&mut app);
    let parts = 0..get::<UnitHull>(&app, tank).hull.parts().len();
    let parts: Vec<_> =
        parts.map(|it| app.world_mut().spawn((HullPart(it), ChildOf(tank))).id()).collect();
    app.update();

    let (me, transform) =
        (fight(&app).battle.combatant(PLAYER).unwrap(), get::<Transform>(&app, tank));
    assert!(me.body.speed() > 1.0 && me.unit.guns()[0].aim().yaw.abs() > 0.01);
    assert!(transform.forward().abs_diff_eq(me.body.velocity.normalize().to_bevy(), 1e-5));
    let point = Vec3::new(1.0, 2.0, 3.0);
    for (part, frame) in parts.into_iter().zip(me.pose().parts) {
        let drawn = transform * (get::<Transform>(&app, part) * point);
        assert!(drawn.abs_diff_eq(frame.point(point.to_mantlet()).to_bevy(), 1e-3));
    }
}

#[test]
fn a_unit_glides_between_ticks() {
    let mut app = app();
    let tank = drive_off(&mut app);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(5)));
    for _ in 0..20 {
        let before = get::<Transform>(&app, tank).translation;
        app.update();
        let speed = f64::from(before.distance(get::<Transform>(&app, tank).translation)) / 0.005;
        let expected = fight(&app).battle.combatant(PLAYER).unwrap().body.speed();
        assert!((speed / expected - 1.0).abs() < 0.05, "{speed} m/s, not {expected}");
    }
}

#[test]
fn each_bad_order_is_an_error_and_the_good_one_holds() {
    let mut app = app();
    assert_says(&[ActiveFight::start(&pack(&app), "tank-dule", 1).unwrap_err()], &["tank-duel"]);
    start(&mut app, "tank-duel", 1);
    app.world_mut().resource_mut::<ActiveFight>().bots.release(PLAYER);
    app.update();
    let (tank, gone) = (entity(&app, PLAYER), entity(&app, UnitId(1)));
    app.world_mut().despawn(gone);

    let drive = |throttle| Order::Drive(Steering { throttle, steer: 0.0 });
    let orders = [
        (tank, drive(f64::NAN)),
        (gone, drive(1.0)),
        (tank, drive(1.0)),
        (tank, Order::Fire { gun: 9 }),
    ];
    app.world_mut().write_message_batch(orders.map(|(entity, order)| GiveOrder { entity, order }));
    tick(&mut app, 30);
    assert_says(&take::<MantletError>(&mut app), &["NaN", "despawned", "no gun 9"]);
    assert!(fight(&app).battle.combatant(PLAYER).unwrap().body.speed() > 1.0);
}

#[test]
fn units_go_with_their_fight() {
    let mut app = app();
    start(&mut app, "tank-battle", 1);
    app.update();
    let first = entity(&app, PLAYER);
    assert_eq!(count_units(&mut app), 10);

    start(&mut app, "tank-duel", 1);
    app.update();
    assert!(count_units(&mut app) == 2 && app.world().get_entity(first).is_err());

    let saved = fight(&app).clone();
    let newcomer = saved.battle.def().deployments[0].clone();
    let deploy =
        move |mut fight: If<ResMut<ActiveFight>>| _ = fight.battle.deploy(&newcomer).unwrap();
    app.add_systems(FixedUpdate, deploy.run_if(run_once).in_set(MantletSystems::Act)).update();
    assert_eq!(count_units(&mut app), 3);
    app.insert_resource(saved).update();
    assert_eq!(count_units(&mut app), 2);

    app.world_mut().remove_resource::<ActiveFight>();
    app.update();
    assert_eq!(count_units(&mut app), 0);
}

#[test]
fn the_game_gets_its_timestep_back_after_a_fight() {
    let mut app = app();
    let timestep = |app: &App| app.world().resource::<Time<Fixed>>().timestep();
    let own = timestep(&app);
    start(&mut app, "tank-duel", 1);
    app.update();
    assert_eq!(timestep(&app), Duration::from_secs_f64(1.0 / 30.0));
    app.world_mut().remove_resource::<ActiveFight>();
    tick(&mut app, 2);
    assert_eq!(timestep(&app), own);
}
