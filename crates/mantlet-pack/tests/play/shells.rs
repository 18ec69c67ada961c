//! Shells in flight against ground, obstacles and moving targets.

use mantlet::{
    DVec3,
    armor::{Hit, Outcome},
    battle::{Battle, Command, Event, Landing, Order, UnitId},
    weapon::{Mark, lead},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::*;

fn hits_on(target: UnitId, events: &[Event]) -> Vec<Hit> {
    let hit = |event: &Event| match event {
        &Event::Hit { unit, hit, .. } if unit == target => Some(hit),
        _ => None,
    };
    events.iter().filter_map(hit).collect()
}

/// The order that keeps red's gun laid on `target`, with lead and drop.
fn lay(battle: &Battle, target: Mark) -> Command {
    let red = get(battle, RED);
    let gun = Mark::still(red.unit.bore(0, &red.root()).unwrap().origin);
    let lead = lead(&red.unit.def().mounts[0].gun.shells[0], &battle.def().rules.air, gun, target)
        .unwrap();
    Command {
        unit: RED,
        order: Order::Aim { gun: 0, mark: Some(Mark { point: lead.aim_point, ..target }) },
    }
}

fn shoot_at(battle: &mut Battle, point: DVec3) -> Vec<Event> {
    for _ in 0..2 {
        play(battle, &[lay(battle, Mark::still(point))], 2.0);
    }
    play(battle, &[fire(RED)], 6.0)
}

#[test]
fn a_hit_is_the_same_at_any_tick() {
    let point = DVec3::new(0.4, 1.2, 397.0);
    let at_rate = |rate: f64| {
        let mut battle =
            battle([0.0, -400.0, 0.0], [0.0, 400.0, 180.0], &format!("ticks_per_second = {rate}"));
        hits_on(BLUE, &shoot_at(&mut battle, point))
    };
    let usual = at_rate(30.0);
    assert!(usual[0].point.abs_diff_eq(point, 0.02), "{usual:?}");
    for other in [0.5, 7.0, 144.0, 1000.0].map(at_rate) {
        assert_eq!(other.len(), usual.len());
        assert!(other[0].point.abs_diff_eq(usual[0].point, 1e-6));
        assert_near(other[0].distance_m, usual[0].distance_m, 1e-6);
        assert_near(other[0].damage, usual[0].damage, 1e-6);
    }
}

#[test]
fn a_shell_aimed_straight_drops_short() {
    let mut battle = battle([0.0, -450.0, 0.0], [0.0, 450.0, 180.0], "");
    let events = play(&mut battle, &[fire(RED)], 3.0);
    let Some(Event::Landed { point, on: Landing::Ground, missed: true, .. }) = events.last() else {
        panic!("{events:?}")
    };
    // In a vacuum a fall of 2 m takes 0.64 s, which is 511 m. Drag takes some off.
    assert!((470.0..511.0).contains(&(point.z + 450.0)), "{point}");
}

#[test]
fn an_obstacle_takes_the_shell() {
    let more = r#"map = "walled"
        [map.walled.obstacles]
        wall = { at = ["0 m", "0 m"], size = ["9 m", "5 m", "0.01 m"] }"#;
    let mut battle = battle([0.0, -100.0, 0.0], [0.0, 100.0, 180.0], more);
    let events = shoot_at(&mut battle, DVec3::new(0.0, 1.2, 100.0));
    assert!(hits_on(BLUE, &events).is_empty());
    assert!(events.iter().any(
        |it| matches!(it, Event::Landed { on: Landing::Obstacle(name), .. } if *name == "wall")
    ));
}

#[test]
fn a_bounced_shell_hits_the_next_tank() {
    // Blue's right side, at 80° to the shot, turns it 20° toward the third tank.
    let third = format!(
        "teams.green = {{ units = [\"crate\"], at = [\"{} m\", \"30 m\"] }}",
        1.5 + 30.0 * 0.364
    );
    let mut battle = battle([1.5, -100.0, 0.0], [0.0, 0.0, 170.0], &third);
    let events = shoot_at(&mut battle, DVec3::new(1.5, 1.4, 0.0));

    let ([bounce], [second, ..]) = (&hits_on(BLUE, &events)[..], &hits_on(UnitId(2), &events)[..])
    else {
        panic!("{events:?}")
    };
    assert_eq!((bounce.result, second.result), (Outcome::Ricochet, Outcome::Penetrated));
    assert_near(second.penetration_mm, 0.75 * bounce.penetration_mm, 1e-9);
    assert_near(second.distance_m, bounce.distance_m + bounce.point.distance(second.point), 1e-3);
}

#[test]
fn two_tanks_that_fire_at_once_can_both_die() {
    let more = "[tank.crate]\nextends = \"crate\"\ncomponents.hull.hp = 1";
    let mut battle = battle([0.0, -50.0, 0.0], [0.0, 50.0, 180.0], more);
    play(&mut battle, &[fire(RED), fire(BLUE)], 1.0);
    assert_eq!(battle.verdict(), Some(mantlet::battle::Verdict::AllDestroyed));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    /// The target crosses at speed, then spins hull and turret as the shell arrives. The shell is
    /// aimed at its middle, so it must meet the outside first, and nothing may come of the tick.
    #[test]
    fn no_shell_tunnels(
        speed in prop_oneof![300.0..1000.0, 1000.0..100_000.0f64],
        rate in prop::sample::select(vec![0.5, 2.0, 30.0, 59.5, 500.0]),
        pace in 0.0..1.0, steer in -1.0..1.0, range in 10.0..60.0f64,
    ) {
        let more = format!(r#"ticks_per_second = {rate}
            [shell.slug]
            extends = "slug"
            speed = "{speed} m/s"
            [tank.crate]
            extends = "crate"
            acceleration = "50 m/s2"
            turn_rate = "180 deg/s"
            mount.traverse = "900 deg/s""#);
        let mut battle = battle([0.0, -range, 0.0], [0.0, 0.0, 90.0], &more);
        play(&mut battle, &[drive(BLUE, pace, 0.0)], 2.0);
        let blue = *get(&battle, BLUE).body;
        let middle = Mark { point: blue.position() + DVec3::Y * 1.1, velocity: blue.velocity };
        let order = lay(&battle, middle);
        play(&mut battle, &[order], 2.0);

        let spin = [fire(RED), drive(BLUE, pace, steer), aim(BLUE, DVec3::X * 900.0)];
        let hits = hits_on(BLUE, &play(&mut battle, &spin, 2.0));
        prop_assert!(hits.first().is_some_and(|hit| hit.entering), "{hits:?}");
    }
}
