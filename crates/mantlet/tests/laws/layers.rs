//! Which surfaces of a posed hull count as layers.

use std::f64::consts::FRAC_PI_2;

use mantlet::{
    DVec3, Frame,
    hull::{Role::*, *},
    mesh::Ray,
};

use crate::support::*;

fn layers(hull: &Hull, pose: &Pose, ray: Ray) -> Vec<Layer> {
    hull.layers(pose, ray, &RULES.layers, &mut Probe::default()).to_vec()
}

fn thicknesses(hull: &Hull, ray: Ray) -> Vec<f64> {
    layers(hull, &Pose::rest(hull), ray).iter().map(|layer| layer.thickness_mm).collect()
}

#[test]
fn sheets_farther_apart_than_the_first_is_thick_stay_apart() {
    let stack = |gap: f64| Sheets::new().wall(0.0, 20.0, Armor).wall(-gap, 30.0, Armor).hull();
    assert_eq!(thicknesses(&stack(0.020), ray_at(60.0)), [50.0]);
    assert_eq!(thicknesses(&stack(0.021), ray_at(60.0)), [20.0, 30.0]);
}

#[test]
fn walls_that_meet_at_a_corner_are_not_one_layer() {
    let hull = Sheets::new().cube(1.0, 80.0, Armor).hull();
    let across_the_corner = Ray::between(DVec3::new(-1.01, 0.0, 3.0), DVec3::new(0.99, 0.0, 1.0));
    assert_eq!(thicknesses(&hull, across_the_corner), [80.0, 80.0]);
}

#[test]
fn a_screen_that_touches_armor_is_armor() {
    let hull = Sheets::new().wall(0.0, 8.0, Screen).wall(-0.005, 40.0, Armor).hull();
    let [layer] = layers(&hull, &Pose::rest(&hull), ray_at(0.0))[..] else { panic!() };
    assert_eq!((layer.role, layer.thickness_mm), (Armor, 48.0));
}

#[test]
fn a_skin_is_the_first_and_last_crossing() {
    let mut nested = Sheets::new().cube(2.0, 40.0, Armor).cube(1.0, 7.0, Armor);
    nested.0.skin = true;
    assert_eq!(thicknesses(&nested.hull(), ray_at(10.0)), [40.0, 40.0]);
}

#[test]
fn a_turret_turns_with_its_swivel_and_its_hull() {
    // A plate 1 m ahead of a pivot at z = 2.
    let mut turret =
        Sheets::new().quad(DVec3::Z * 3.0, DVec3::X * 0.5, DVec3::Y * 0.5, 80.0, Armor).0;
    turret.joint = Joint::Yaw(0);
    let swivel = Swivel { yaw_pivot: DVec3::Z * 2.0, pitch_pivot: DVec3::Z * 2.0 };
    let hull = Hull::new(HullDef { parts: vec![turret], swivels: vec![swivel] }).unwrap();

    // Two quarter turns to the right: the pivot is at x = −2, and the plate faces −Z.
    let far = DVec3::new(7000.0, 0.0, -3000.0);
    let pose =
        Pose::new(&hull, Frame::facing(far, FRAC_PI_2), &[Aim { yaw: FRAC_PI_2, pitch: 0.0 }]);
    let ray = Ray::new(far + DVec3::new(-2.0, 0.0, -5000.0), DVec3::Z);
    let [layer] = layers(&hull, &pose, ray)[..] else { panic!() };
    assert_near(layer.distance_m, 4999.0, 1e-9);
    assert!(layer.entering && layer.normal.abs_diff_eq(DVec3::NEG_Z, 1e-12));
}

#[test]
fn a_hull_with_a_fault_is_refused() {
    let refusal = |change: fn(&mut PartDef)| {
        let mut part = Sheets::new().wall(0.0, 10.0, Armor).0;
        change(&mut part);
        Hull::new(HullDef { parts: vec![part], swivels: Vec::new() }).unwrap_err().to_string()
    };
    assert!(refusal(|part| part.joint = Joint::Pitch(0)).contains("swivel"));
    assert!(refusal(|part| part.faces[0].plate = 9).contains("plate"));
    assert!(refusal(|part| part.plates[0].thickness_mm = f64::NAN).contains("thickness"));
    assert!(refusal(|part| part.faces.clear()).contains("triangle"));
}
