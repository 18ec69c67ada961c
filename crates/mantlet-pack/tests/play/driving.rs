//! Tanks accelerate, turn, climb and collide.

use std::sync::Arc;

use mantlet::{
    DVec2,
    battle::{Battle, BattleDef, Event},
    world::{Clearance, Terrain, World},
};

use crate::support::*;

const AWAY: [f64; 3] = [400.0, 0.0, 0.0];
const TOP: f64 = 48.0 / 3.6;

/// Red starts at z = −400 on ground that is level up to z = −300, and then rises by `grade`.
fn on_a_ramp(grade: f64) -> Battle {
    let def = BattleDef::clone(battle([0.0, -400.0, 0.0], AWAY, "").def());
    let heights =
        (0..=10).flat_map(|row| [100.0 * grade * f64::from((row - 2).max(0)); 2]).collect();
    let terrain = Terrain::new(DVec2::splat(1000.0), 2, heights).unwrap();
    let world =
        World::new(terrain, Vec::new(), Clearance { step_m: 0.5, headroom_m: 3.0 }).unwrap();
    Battle::new(Arc::new(BattleDef { world: Arc::new(world), ..def }), 1).unwrap()
}

#[test]
fn from_rest_it_follows_the_law_of_motion_at_any_tick() {
    for rate in [0.5, 30.0, 240.0] {
        let mut battle = battle([0.0; 3], AWAY, &format!("ticks_per_second = {rate}"));
        play(&mut battle, &[drive(RED, 1.0, 0.0)], 6.0);
        // v = top·tanh(a·t/top), and x = top²/a·ln cosh(a·t/top), with a = 3 m/s².
        let (body, phase) = (*get(&battle, RED).body, 3.0 * 6.0 / TOP);
        assert_near(body.speed(), TOP * libm::tanh(phase), 1e-9);
        assert_near(body.position().z, TOP * TOP / 3.0 * libm::log(libm::cosh(phase)), 1e-9);

        play(&mut battle, &[drive(RED, 0.0, 0.0)], 4.0);
        let braking_m = body.speed() * body.speed() / (2.0 * 7.0);
        assert_near(get(&battle, RED).body.position().z, body.position().z + braking_m, 1e-9);
    }
}

#[test]
fn it_turns_right_on_the_spot_and_reverses_slowly() {
    let mut battle = battle([0.0; 3], AWAY, "");
    play(&mut battle, &[drive(RED, 0.0, 1.0)], 2.0);
    assert_near(get(&battle, RED).body.heading, 84f64.to_radians(), 1e-9);
    assert!(get(&battle, RED).body.frame.forward().x < -0.99);
    play(&mut battle, &[drive(RED, -1.0, 0.0)], 30.0);
    assert_near(get(&battle, RED).body.speed(), -0.4 * TOP, 1e-6);
}

#[test]
fn a_climb_slows_and_tilts_it_and_a_cliff_stops_it() {
    let steepest = libm::tan(30f64.to_radians());
    let mut battle = on_a_ramp(0.5 * steepest);
    play(&mut battle, &[drive(RED, 1.0, 0.0)], 70.0);
    let body = get(&battle, RED).body;
    // Half the pull is left, against the same drag.
    assert_near(body.speed(), TOP * 0.5f64.sqrt(), 1e-3);
    assert_near(body.frame.forward().y / body.frame.forward().z, 0.5 * steepest, 1e-9);
    assert_near(body.position().y, (body.position().z + 300.0) * 0.5 * steepest, 1e-9);

    let mut battle = on_a_ramp(1.2 * steepest);
    play(&mut battle, &[drive(RED, 1.0, 0.0)], 40.0);
    assert_near(get(&battle, RED).body.position().z, -300.5, 0.5);
}

#[test]
fn a_wall_stops_it_at_any_speed_and_hurts_once() {
    for top_speed in ["48 km/h", "2000 km/h"] {
        let more = format!(
            r#"map = "walled"
            [map.walled.obstacles]
            wall = {{ at = ["0 m", "300 m"], size = ["80 m", "3 m", "0.2 m"] }}
            [tank.crate]
            extends = "crate"
            top_speed = "{top_speed}"
            acceleration = "400 m/s2"
            components.hull.hp = 1e6"#
        );
        let mut battle = battle([0.0; 3], AWAY, &more);
        let events = play(&mut battle, &[drive(RED, 1.0, 0.0)], 30.0);
        assert!((280.0..297.0).contains(&get(&battle, RED).body.position().z));
        assert!(events.iter().any(|event| matches!(event, Event::Collided { with: None, .. })));
    }
}

#[test]
fn a_head_on_collision_stops_both_and_costs_both_the_same() {
    let mut battle = battle([0.0, -300.0, 0.0], [0.0, 300.0, 180.0], "");
    let events = play(&mut battle, &[drive(RED, 1.0, 0.0), drive(BLUE, 1.0, 0.0)], 27.0);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Collided { .. })).count(), 2);
    for (id, z) in [(RED, -3.0), (BLUE, 3.0)] {
        let tank = get(&battle, id);
        assert_near(tank.body.position().z, z, 0.01);
        let hull = tank.unit.health().hp(tank.unit.def().anatomy.core.unwrap());
        assert_near(hull, 1000.0 - 10.0 * (TOP - 3.0), 0.01);
    }
}

#[test]
fn the_edge_of_the_map_holds_it() {
    let mut battle = battle([0.0, 450.0, 0.0], AWAY, "");
    play(&mut battle, &[drive(RED, 1.0, 0.0)], 20.0);
    assert_near(get(&battle, RED).body.position().z, 500.0, 1e-9);
}
