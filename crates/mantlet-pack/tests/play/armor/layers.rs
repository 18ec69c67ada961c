//! Materials, solids and gun shields.

use std::{collections::BTreeMap, f64::consts::FRAC_PI_2};

use mantlet::{armor::Outcome, hull::Role};
use mantlet_pack::{Bytes, ModelOptions, PackError};

use super::*;
use crate::support::assert_near;

/// OBJ text for a cube about the origin, moved by `z`, and wound outward or inward.
fn cube(half: f64, z: f64, outward: bool) -> String {
    let corner = |n: u8| {
        let [x, y, along] = [1, 2, 4].map(|bit| if n & bit == 0 { -half } else { half });
        format!("v {x} {y} {}\n", z + along)
    };
    let face = |mut corners: [i8; 4]| {
        if !outward {
            corners.reverse();
        }
        format!("f {}\n", corners.map(|n| (n - 8).to_string()).join(" "))
    };
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    (0..8).map(corner).chain(faces.map(face)).collect()
}

/// A range with the solids of an OBJ in millimeters.
fn solid_model(obj: &str) -> Result<Range, PackError> {
    let assets: BTreeMap<String, Bytes> = [("a.obj".into(), obj.as_bytes().to_vec().into())].into();
    let options = ModelOptions { solid: true, scale: Some(0.001), ..ModelOptions::default() };
    let def = pack("").model_unit("a.obj", Arc::new(assets), &options)?;
    Ok(Range { def, ..Range::new("extends = 'crate'", "plain", 1e4) })
}

#[test]
fn a_material_has_its_worth_against_each_kind() {
    let shapes = [sheet(0.0, 100.0, ", material = 'composite'"), sheet(-0.05, 10.0, "")];
    // The two touch, and so are one layer.
    for (kind, mm) in [("plain", 80.0 + 10.0), ("heat", 160.0 + 10.0)] {
        let shelled = Range::of(&shapes, kind, 500.0).shoot_at_angle(60.0);
        assert_eq!(
            (shelled.effective_mm(), shelled.passage.hits[0].thickness_mm),
            (vec![2.0 * mm], 110.0)
        );
    }
}

#[test]
fn a_solid_counts_from_entry_to_exit() {
    let range = Range::of(&[slab(0.0, -50.0, "")], "plain", 500.0);
    let hit = range.shoot_at_angle(60.0).passage.hits[0];
    assert_near(hit.thickness_mm, 50.0, 1e-6);
    assert_near(hit.effective_mm, 100.0, 1e-6);
    assert_eq!(range.shoot_at_angle(180.0).effective_mm(), [50.0]);
    assert_eq!(range.shoot_at_angle(71.0).passage.outcome, Outcome::Ricochet);
}

#[test]
fn overlapping_solids_count_once_as_the_better_material() {
    let soft = slab(0.0, -100.0, ", material = 'mild-steel'");
    for (hard, mm) in
        [(slab(-60.0, -130.0, ""), 30.0 + 70.0), (slab(-20.0, -40.0, ""), 40.0 + 20.0)]
    {
        let range = Range::of(&[soft.clone(), hard], "plain", 500.0);
        assert_eq!([0.0, 180.0].map(|it| range.shoot_at_angle(it).effective_mm()), [[mm]; 2]);
    }
}

#[test]
fn the_solids_of_one_object_fuse_however_they_are_wound() {
    for (second, mm) in [
        (cube(40.0, -60.0, true), 150.0),
        (cube(40.0, -60.0, false), 150.0),
        (cube(50.0, -100.0, true), 200.0),
        (cube(9.0, 0.0, true), 100.0),
    ] {
        let range = solid_model(&(cube(50.0, 0.0, true) + &second)).unwrap();
        let shelled = range.shoot([0.001, 0.002, 9.0], [0.001, 0.002, 0.0]);
        let [hit] = shelled.passage.hits[..] else { panic!("{shelled:?}") };
        assert_near(hit.effective_mm, mm, 1e-3);
    }
}

#[test]
fn a_hollow_solid_has_a_near_wall_and_a_far_one() {
    for outward in [true, false] {
        let range =
            solid_model(&(cube(1000.0, 0.0, outward) + &cube(950.0, -20.0, !outward))).unwrap();
        let shelled = range.shoot_at_angle(0.0);
        let [near, far] = shelled.passage.hits[..] else { panic!("{shelled:?}") };
        assert_near(near.effective_mm, 70.0, 1e-3);
        assert_near(far.effective_mm, 30.0, 1e-3);
        assert!(near.entering && !far.entering && range.def.hull.plate(far.spot).zone == "back");
    }
}

#[test]
fn an_open_surface_cannot_be_solid() {
    let refusal =
        solid_model("o lid\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").err().unwrap().to_string();
    assert!(refusal.contains("`lid` is not closed"), "{refusal}");
}

#[test]
fn a_gun_shield_is_a_screen_that_turns_with_the_gun() {
    let mut range = Range::new("extends = 'heavy'", "plain", 400.0);
    let first = |range: &Range, from: [f64; 3], at: [f64; 3]| {
        let hit = range.shoot(from, at).passage.hits[0];
        (range.def.hull.part(hit.spot).name().to_string(), hit.role, hit.damage)
    };
    let shield = ("shield".into(), Role::Screen, 0.0);
    assert_eq!(first(&range, [0.35, 2.2, 50.0], [0.35, 2.2, 0.0]), shield);
    range.aim.yaw = FRAC_PI_2;
    assert_eq!(first(&range, [0.35, 2.2, 50.0], [0.35, 2.2, 0.0]).0, "turret");
    assert_eq!(first(&range, [-50.0, 2.2, 0.65], [0.0, 2.2, 0.65]), shield);
}

#[test]
fn a_zone_that_guards_nothing_is_refused() {
    let built = |more: &str| {
        pack(&format!(
            "[tank.t]\nextends = 'medium'\nplates = [{{ facing = 'roof', zone = 'bakc' }}]\n{more}"
        ))
        .unit("t")
    };
    let refusal = built("").unwrap_err().to_string();
    assert!(refusal.contains("unknown zone `bakc`") && refusal.contains("`back`"), "{refusal}");
    assert!(built("components.fuel.zones = ['bakc']").is_ok());
}
