//! Projectiles, and leading a target with them.

use mantlet::{
    DVec3,
    weapon::{Air, Flight, Mark, lead},
};
use proptest::prelude::*;

use crate::support::*;

fn fly(from: Flight, drag: f64, air: &Air, time_s: f64) -> Flight {
    let steps = time_s / air.substep_s;
    let last = (0..steps as u32).fold(from, |flight, _| flight.next(drag, air));
    last.toward(&last.next(drag, air), steps.fract())
}

#[test]
fn in_a_vacuum_it_is_a_parabola() {
    let end = fly(Flight::new(DVec3::ZERO, DVec3::new(0.0, 50.0, 600.0)), 0.0, &AIR, 4.0);
    assert!(end.position.abs_diff_eq(DVec3::new(0.0, 200.0 - 0.5 * 9.81 * 16.0, 2400.0), 1e-9));
}

#[test]
fn with_drag_and_wind_it_agrees_with_a_fine_integration() {
    let (air, drag) = (Air { wind: DVec3::new(12.0, 0.0, -3.0), ..AIR }, 4.3e-4);
    let launch = Flight::new(DVec3::ZERO, DVec3::new(100.0, 150.0, 600.0));
    let (mut position, mut velocity, h) = (launch.position, launch.velocity, 1e-4);
    let pull =
        |v: DVec3| DVec3::NEG_Y * 9.81 - 0.5 * drag * (v - air.wind) * (v - air.wind).length();
    for _ in 0..50_000 {
        let halfway = velocity + 0.5 * h * pull(velocity);
        (position, velocity) = (position + h * halfway, velocity + h * pull(halfway));
    }
    // Within 2 mm after 2.4 km.
    assert_near(fly(launch, drag, &air, 5.0).position.distance(position), 0.0, 0.002);
}

#[test]
fn a_target_out_of_reach_has_no_lead() {
    let far = Mark::still(DVec3::Z * 50_000.0);
    assert_eq!(lead(&shell(1.0), &AIR, Mark::still(DVec3::ZERO), far), None);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_shell_fired_at_the_lead_meets_its_target(
        range in 30.0..2500.0, height in -60.0..60.0, across in -20.0..20.0, along in -20.0..20.0, own in -15.0..15.0,
    ) {
        let shell = shell(1.0);
        let gun = Mark { point: DVec3::Y * 2.0, velocity: DVec3::X * own };
        let target = Mark { point: DVec3::new(0.0, height, range), velocity: DVec3::new(across, 0.0, along) };
        let lead = lead(&shell, &AIR, gun, target).unwrap();

        let velocity = gun.velocity + (lead.aim_point - gun.point).normalize() * shell.speed_m_s;
        let end = fly(Flight::new(gun.point, velocity), shell.drag(AIR.density_kg_m3), &AIR, lead.time_s);
        assert_near(end.position.distance(target.after(lead.time_s)), 0.0, 0.03);
    }
}
