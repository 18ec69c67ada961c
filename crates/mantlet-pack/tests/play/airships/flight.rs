//! Flight against published figures and formulas.

use mantlet::{Frame, frame::plan};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::support::assert_near;

#[test]
fn every_ship_reaches_its_figures_at_any_tick() {
    let rows: Vec<&str> = include_str!("figures.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), PACK.list(Some("airship")).unwrap().len());
    for (name, figures) in rows.iter().filter_map(|row| row.split_once(',')) {
        let figures: Vec<f64> = figures.split(',').map(|it| it.trim().parse().unwrap()).collect();
        let unit = ship(name);
        for tick_s in [1.0 / 240.0, 1.0 / 60.0, 1.0 / 30.0, 0.1, 0.5, 1.0, 2.0] {
            let settled = |helm| flown(&unit, helm, 120.0, tick_s);
            let early = flown(&unit, AHEAD, 10.0, tick_s);
            let reached = [
                settled(AHEAD).speed(),
                settled(Helm { lift: 1.0, ..Helm::default() }).velocity.y,
                settled(Helm { rudder: 1.0, ..Helm::default() }).turn_rate.to_degrees(),
                early.speed(),
                early.position().z,
            ];
            reached
                .into_iter()
                .zip(&figures)
                .for_each(|(value, &figure)| assert_close(value, figure));
        }
        // A ship turns about its foot, which must be under the origin that its engines count from.
        assert!(plan(unit.def().hull.foot()).length() < 1.0, "{name}: {}", unit.def().hull.foot());
    }
}

#[test]
fn a_ship_of_ones_own_flies_by_the_formulas() {
    let pack = Pack::from_text(
        r#"format = 1
        [airship.brick]
        extends = "goldfish"
        mass = "100 t"
        thrust = "500 kN"
        lift = "300 kN"
        drag = { longitudinal = 0.01, angular = 0.1, vertical = 0.02 }
        [airship.dart]
        extends = "brick"
        acceleration = "8 m/s2"
        top_speed = "60 m/s"
        top_climb = "12 m/s"
        top_turn = "20°/s""#,
    )
    .unwrap();
    let brick = [1000f64.sqrt(), 300f64.sqrt(), 260f64.sqrt(), 5.0];
    for (name, [speed, climb, turn, push]) in [("brick", brick), ("dart", [60.0, 12.0, 20.0, 8.0])]
    {
        let unit = Unit::new(pack.unit(name).unwrap(), 1, 0).unwrap();
        assert_close(flown(&unit, AHEAD, 5.0, 0.1).speed(), speed * libm::tanh(5.0 * push / speed));
        let top = unit
            .airframe()
            .unwrap()
            .terminal(Helm { throttle: 0.0, rudder: 1.0, lift: 1.0 }, &air());
        assert_close(top.up, climb);
        assert_close(top.turn.to_degrees(), turn);
    }
}

#[test]
fn hp_scale_output_after_all_else_and_a_holed_balloon_has_less_drag() {
    let top = |unit: Unit| unit.airframe().unwrap().terminal(Helm { lift: 1.0, ..AHEAD }, &air());
    let terminal = |push: f64, drag: f64| (2.0 * push / drag).sqrt();
    let boosted = using(damaged(ship("goldfish"), "engines", 0.5), &["kerosene", "stamina"]);
    assert_close(top(boosted).ahead, terminal(4.0 * (1.0 + 1.5 + 1.25) * 0.5, 0.0045 * 0.8));

    let holed = top(damaged(ship("goldfish"), "balloon", 0.4));
    assert_close(holed.ahead, terminal(4.0, 0.0045 * (1.0 + 0.3 * 0.4 * 0.4 - 0.3)));
    assert_close(holed.up, terminal(3.25 * 0.4, 0.0225));

    let sinking = top(using(damaged(ship("goldfish"), "balloon", 0.0), &["moonshine", "stamina"]));
    assert_close(sinking.ahead, terminal(4.0 * 4.25, 0.0045 * 0.3 * 0.7));
    assert_close(sinking.up, -terminal(9.81, 0.0225 * 0.8));
}

#[test]
fn a_ship_yaws_toward_its_dead_engine() {
    // One engine gives half the torque of full rudder.
    let rate = 13f64.sqrt() / 0.1327f64.sqrt();
    for (engine, side) in [("left-engine", -1.0), ("right-engine", 1.0)] {
        let body = flown(&damaged(ship("goldfish"), engine, 0.0), AHEAD, 60.0, 0.1);
        assert_close(body.turn_rate.to_degrees(), side * rate);
    }
}

#[test]
fn wind_carries_a_ship() {
    let (air, mut body) = (Air { wind: DVec3::X * 10.0, ..air() }, Body::new(DVec3::ZERO, 0.0));
    ship("goldfish").airframe().unwrap().advance(&mut body, Helm::default(), &air, 20.0);
    // The airspeed decays as u/(1 + ½·C·u·t).
    assert_close(body.velocity.x, 10.0 - 10.0 / (1.0 + 0.5 * 0.08 * 10.0 * 20.0));
}

#[test]
fn a_turn_agrees_with_the_forces_to_second_order() {
    let (unit, air) = (damaged(ship("squid"), "left-aft-engine", 0.3), air());
    let (airframe, helm) =
        (unit.airframe().unwrap(), Helm { throttle: 0.8, rudder: 0.7, lift: -0.5 });
    let (mut place, mut velocity, mut spin, mut heading) =
        (DVec3::ZERO, DVec3::ZERO, DVec3::ZERO, 0.0);
    const STEP_S: f64 = 2e-5;
    for _ in 0..500_000 {
        let forces = airframe.forces(&Frame::facing(place, heading), velocity, spin, helm, &air);
        velocity += forces.force() / airframe.mass_kg() * STEP_S;
        spin += forces.torque / airframe.yaw_inertia_kg_m2() * STEP_S;
        (place, heading) = (place + velocity * STEP_S, heading - spin.y * STEP_S);
    }
    let [coarse, fine] =
        [0.5, 0.25].map(|tick_s| flown(&unit, helm, 10.0, tick_s).position().distance(place));
    assert_near(coarse / fine, 4.0, 0.4);
    assert!(flown(&unit, helm, 10.0, 1.0 / 30.0).position().distance(place) < 0.005);
}

#[test]
fn tools_that_add_angular_drag_shorten_the_spin_of_a_push() {
    let turned = |tools: &[&str]| {
        let (mut unit, mut body) = (using(unmanned(), tools), Body::new(DVec3::ZERO, 0.0));
        unit.airframe().unwrap().push(&mut body, DVec3::NEG_X * 480e3, DVec3::Z * 15.0);
        for _ in 0..300 {
            unit.airframe().unwrap().advance(&mut body, Helm::default(), &air(), 1.0 / 30.0);
            unit.advance(1.0 / 30.0, &mut Vec::new());
        }
        body.heading.to_degrees()
    };
    // It coasts through (2/C)·ln(1 + ½·C·ω·t), from ω = r·J/I.
    let inertia = 600e3 * (2.0 * 0.3383 / 1.0001) * 5.4 / 13.0;
    let plain = turned(&[]);
    assert_close(plain, 2.0 / 0.1327 * libm::log1p(0.5 * 0.1327 * (15.0 * 480e3 / inertia) * 10.0));
    assert!(["kerosene", "moonshine", "stamina"].iter().all(|tool| turned(&[tool]) < 0.95 * plain));
    assert!(turned(&["phoenix-claw"]) > 1.5 * plain);
}

#[test]
fn a_turning_ship_settles_at_its_terminal_speed() {
    let (airframe, air) = (ship("goldfish").airframe().unwrap(), air());
    for (throttle, rudder) in [(1.0, 1.0), (0.6, -0.2), (-1.0, 0.5)] {
        let (helm, mut body) = (Helm { throttle, rudder, lift: 0.0 }, Body::new(DVec3::ZERO, 0.0));
        (0..60_000).for_each(|_| airframe.advance(&mut body, helm, &air, 0.01));
        assert!((airframe.terminal(helm, &air).ahead - body.speed()).abs() < 1e-3, "{body:?}");
    }
}

#[test]
fn a_fleet_flies_to_the_bit_as_its_ships_do_alone() {
    let airframe = ship("goldfish").airframe().unwrap();
    let helm =
        |number: u32| Helm { throttle: 1.0, rudder: f64::from(number) / 35.0 - 1.0, lift: -0.5 };
    let ships: Vec<_> = (0..70).map(|number| (airframe, helm(number))).collect();
    let (air, mut together) = (air(), vec![Body::new(DVec3::ZERO, 0.3); 70]);
    let mut alone = together.clone();
    for tick_s in [0.02, 3.0, 0.02] {
        mantlet::motion::Airframe::advance_fleet(&ships, &mut together, &air, tick_s);
        ships
            .iter()
            .zip(&mut alone)
            .for_each(|((it, helm), body)| it.advance(body, *helm, &air, tick_s));
    }
    assert!(together == alone && alone[0] != alone[69]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn speed_only_ever_nears_its_terminal_value(
        engines in prop_oneof![Just(0.0), 0.0..1.0], balloon in prop_oneof![Just(0.0), 0.0..1.0],
        tool in 0..8usize, throttle in -1.0..1.0, lift in -1.0..1.0, speed in -200.0..200.0, power in -4.0..4.0,
    ) {
        let mut unit = damaged(damaged(ship("goldfish"), "engines", engines), "balloon", balloon);
        unit.use_tool(tool, true, &mut Vec::new()).unwrap();
        let (airframe, helm) = (unit.airframe().unwrap(), Helm { throttle, rudder: 0.0, lift });
        let mut body = Body { velocity: DVec3::new(0.0, speed, speed), ..Body::new(DVec3::ZERO, 0.0) };
        airframe.advance(&mut body, helm, &air(), libm::exp10(power));
        let top = airframe.terminal(helm, &air());
        prop_assert!(body.position().is_finite());
        for (now, limit) in [(body.speed(), top.ahead), (body.velocity.y, top.up)] {
            prop_assert!((limit.min(speed) - 1e-9..=limit.max(speed) + 1e-9).contains(&now));
        }
    }
}
