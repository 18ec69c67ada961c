//! The built-in tanks' hulls.

use std::collections::BTreeMap;

use glam::{DVec3, dvec3};
use mantlet::{
    hull::{Hull, LayerRules, Pose, Probe, Role},
    mesh::Ray,
};
use mantlet_pack::Pack;

/// Each tank with 10 mm of armor, and its length in meters.
fn tanks() -> [(Hull, f64); 3] {
    [("light", 5.0), ("medium", 6.3), ("heavy", 7.3)].map(|(name, length)| {
        let text = format!("format = 1\n[tank.thin]\nextends = '{name}'\narmor = '10 mm'");
        (Pack::from_text(&text).unwrap().unit("thin").unwrap().hull.clone(), length)
    })
}

#[test]
fn each_is_closed_and_stands_centered_on_the_ground() {
    for (hull, length) in tanks() {
        assert!(hull.foot().abs_diff_eq(DVec3::ZERO, 1e-9));
        assert!((hull.body_bounds().size().z - length).abs() < 1e-9);
        // A gun shield is a single sheet.
        let parts = || hull.parts().iter().filter(|part| *part.name() != "shield");
        assert!(parts().map(|part| part.name().as_str()).eq(["body", "tracks", "turret", "gun"]));

        // On a closed surface, each edge is run along as often one way as the other.
        for part in parts() {
            let mut balance = BTreeMap::new();
            for &[a, b, c] in part.mesh().triangles() {
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    *balance.entry((from.min(to), from.max(to))).or_insert(0) +=
                        from.cmp(&to) as i32;
                }
            }
            assert!(balance.values().all(|&sum| sum == 0), "{}", part.name());
        }
    }
}

#[test]
fn each_has_a_sloped_front_and_bare_sides_and_no_inner_walls() {
    for (hull, _) in tanks() {
        let armor = |from: DVec3, direction| {
            let (pose, rules) = (Pose::rest(&hull), LayerRules { touch_cosine: 0.9 });
            let mut probe = Probe::default();
            hull.layers(&pose, Ray::new(from, direction), &rules, &mut probe).to_vec()
        };
        let path = |from, direction| {
            let layers = armor(from, direction).into_iter();
            let walls =
                layers.map(|it| format!("{} {}", hull.plate(it.spot).zone, it.thickness_mm));
            walls.collect::<Vec<_>>().join(", ")
        };
        for y in [0.6, 1.2] {
            let ahead = dvec3(0.0, y, 20.0);
            assert_eq!(path(ahead, DVec3::NEG_Z), "front 20, back 10");
            let slope = libm::acos(armor(ahead, DVec3::NEG_Z)[0].cosine).to_degrees();
            assert!((30.0..=55.0).contains(&slope), "{slope}");
        }
        assert_eq!(path(dvec3(20.0, 1.2, 0.0), DVec3::NEG_X), "left 10, right 10");
        assert_eq!(path(dvec3(0.2, 1.9, -20.0), DVec3::Z), "turret 20, turret 20");
        let low = armor(dvec3(20.0, 0.6, 0.1), DVec3::NEG_X).into_iter().map(|layer| layer.role);
        assert!(low.eq([Role::Track, Role::Armor, Role::Armor, Role::Track]));
    }
}
