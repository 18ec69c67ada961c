//! Traverse, reload, the aim circle and the spread.

use mantlet::{DVec3, Frame, unit::Unit, weapon::Mark};

use crate::support::*;

const GUN: &str = r#"
    [gun.rod]
    shells = ["slug"]
    reload = "5 s"
    dispersion = "4 mrad"
    aim_time = "2 s"
    bloom = { speed = "2 m/s", hull_turn = "0.1 rad/s", turret_turn = "0.2 rad/s", shot = 3 }
"#;

fn work(tank: &mut Unit, seconds: f64) {
    (0..(seconds * 100.0).round() as u32)
        .for_each(|_| tank.work_guns(&Frame::IDENTITY, 0.0, 0.0, 0.01));
}

#[test]
fn a_gun_turns_at_its_rate_and_stops_at_its_limits() {
    let mut tank = unit("");
    let mount = tank.def().mounts[0].clone();
    tank.aim(0, Some(Mark::still(DVec3::new(-100.0, -100.0, 0.0)))).unwrap();
    work(&mut tank, 1.0);
    assert_near(tank.guns()[0].aim().yaw, mount.traverse, 1e-9);
    work(&mut tank, 5.0);
    assert_near(tank.guns()[0].aim().yaw, 90f64.to_radians(), 1e-9);
    assert_near(tank.guns()[0].aim().pitch, -mount.depression, 1e-9);
}

#[test]
fn a_gun_with_an_arc_never_turns_through_its_dead_side() {
    let mut tank = unit("[tank.crate]\nextends = \"crate\"\nmount.arc = \"300 deg\"");
    for (x, limit) in [(-10.0, 150.0), (10.0, -150f64)] {
        tank.aim(0, Some(Mark::still(DVec3::new(x, 2.0, -100.0)))).unwrap();
        for _ in 0..100 {
            work(&mut tank, 0.1);
            assert!(tank.guns()[0].aim().yaw.abs() <= 150.0001f64.to_radians());
        }
        assert_near(tank.guns()[0].aim().yaw, limit.to_radians(), 1e-9);
    }
}

#[test]
fn a_reload_takes_its_time_to_the_tick() {
    let (mut tank, rules) = (unit(""), pack("").rules().unwrap());
    assert!(tank.fire(0, &Frame::IDENTITY, &rules.armor).is_some());
    work(&mut tank, 4.99);
    assert!(tank.fire(0, &Frame::IDENTITY, &rules.armor).is_none());
    work(&mut tank, 0.01);
    assert!(tank.fire(0, &Frame::IDENTITY, &rules.armor).is_some());
}

#[test]
fn the_aim_circle_widens_with_motion_and_firing_and_shrinks_with_time() {
    let (mut tank, rules) = (unit(GUN), pack("").rules().unwrap());
    tank.work_guns(&Frame::IDENTITY, 8.0, 0.2, 0.01);
    assert_near(tank.aim_circle(0), 0.004 * (1.0 + 16.0 + 4.0f64).sqrt(), 1e-12);
    tank.fire(0, &Frame::IDENTITY, &rules.armor);
    let widest = 0.004 * (1.0 + 16.0 + 4.0 + 9.0f64).sqrt();
    assert_near(tank.aim_circle(0), widest, 1e-12);
    work(&mut tank, 2.0);
    assert_near(tank.aim_circle(0), widest / std::f64::consts::E, 1e-12);
    work(&mut tank, 9.0);
    assert_eq!(tank.aim_circle(0), 0.004);
}

#[test]
fn shots_fill_the_aim_circle_and_vary_by_a_quarter() {
    let (mut tank, rules) = (unit(GUN), pack("").rules().unwrap());
    let mut shoot = |_| {
        tank.work_guns(&Frame::IDENTITY, 0.0, 0.0, 60.0);
        tank.fire(0, &Frame::IDENTITY, &rules.armor).unwrap()
    };
    let shots: Vec<_> = (0..5000).map(&mut shoot).collect();
    let widest = shots.iter().map(|shot| shot.ray.direction.distance(DVec3::Z)).fold(0.0, f64::max);
    assert!((0.0039..=0.004).contains(&widest), "{widest}");

    for strays in [
        |luck: mantlet::armor::Luck| luck.penetration - 1.0,
        |luck: mantlet::armor::Luck| luck.damage - 1.0,
    ] {
        let strays = shots.iter().map(|shot| strays(shot.luck));
        assert!(strays.clone().all(|stray| stray.abs() <= 0.25));
        // Cutting a normal at 3 σ leaves 98.7 % of its deviation.
        assert_near((strays.map(|it| it * it).sum::<f64>() / 5000.0).sqrt(), 0.987 * 0.0825, 0.003);
    }
}
