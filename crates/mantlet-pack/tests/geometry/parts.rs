//! A model's size, facing, parts and pivots.

use glam::{DVec3, dvec3};
use mantlet::{
    hull::{HullDef, Joint, Role, Swivel},
    mesh::Bounds,
};

use crate::support::{bounds_of, box_faces, fault, from_obj, obj, path, plates_on};

/// A tank of boxes, after these statements: body, turret, gun, left track, right track.
fn tank(headers: [&str; 5]) -> String {
    let boxes = [
        box_faces([0.0, 1.0, 0.0], [2.0, 1.0, 6.0]),
        box_faces([0.0, 2.25, 1.0], [1.5, 1.0, 2.0]),
        box_faces([0.25, 2.5, 3.5], [0.25, 0.25, 3.0]),
        box_faces([1.5, 0.5, 0.0], [0.5, 1.0, 5.0]),
        box_faces([-1.5, 0.5, 0.0], [0.5, 1.0, 5.0]),
    ];
    headers.iter().zip(boxes).map(|(header, faces)| obj(header, &faces)).collect()
}

fn named_tank() -> String {
    tank(["o Hull", "o GunTurret.001", "g main_barrel", "o TrackMesh.L", "o Tracks_R"])
}

/// How many boxes each part has.
fn boxes(hull: &HullDef) -> String {
    let parts = hull.parts.iter().map(|part| format!("{} {}", part.name, part.faces.len() / 12));
    parts.collect::<Vec<_>>().join(", ")
}

#[test]
fn parts_and_pivots_follow_from_names_and_geometry() {
    let hull = from_obj("", &named_tank()).unwrap();
    assert_eq!(boxes(&hull), "body 1, tracks 2, turret 1, gun 1");
    let joints: Vec<_> = hull.parts.iter().map(|part| part.joint).collect();
    assert_eq!(joints, [Joint::Fixed, Joint::Fixed, Joint::Yaw(0), Joint::Pitch(0)]);
    let swivel = Swivel { yaw_pivot: dvec3(0.0, 1.75, 1.0), pitch_pivot: dvec3(0.25, 2.5, 2.0) };
    assert_eq!(hull.swivels, [swivel]);
    assert!(hull.parts[2].faces.iter().map(|face| face.number).eq(12..24));

    let moved = from_obj("pivots.turret = ['0m', '2m', '50cm']", &named_tank()).unwrap();
    assert_eq!(moved.swivels, [Swivel { yaw_pivot: dvec3(0.0, 2.0, 0.5), ..swivel }]);
}

#[test]
fn each_track_is_a_piece_that_counts_once() {
    let hull = from_obj("model.skin = true", &named_tank()).unwrap();
    let across = [9.0, 0.75, 0.0];
    assert_eq!(path(&hull, across, DVec3::NEG_X), "tracks 15, left 40, right 40, tracks 15");
    let plates = plates_on(&hull, across, DVec3::NEG_X);
    assert_eq!((plates[0].piece.as_str(), plates[0].role), ("left-track", Role::Track));
    assert_eq!(plates[3].piece, "right-track");
}

#[test]
fn a_hull_without_turret_or_gun_shoots_from_its_roof() {
    let hull = from_obj("", &obj("o assault_gun", &box_faces([5.0, 1.0, 0.0], [2.0; 3]))).unwrap();
    assert_eq!(boxes(&hull), "body 1");
    assert_eq!(hull.swivels[0].pitch_pivot, dvec3(5.0, 2.0, 0.0));
}

#[test]
fn keys_name_parts_exactly_first_and_children_follow() {
    let file = tank(["o Cube.001", "o Cube", "g Pipe.002", "o Belt L", "o Belt R"]);
    for (keys, expected) in [
        ("model.turret = 'cube'", "body 3, turret 2"),
        ("model.turret = 'Cube'\nmodel.gun = 'Pipe'", "body 3, turret 1, gun 1"),
        ("model.tracks = 'b*t *'\nmodel.ignore = ['Cube']", "body 1, tracks 2"),
    ] {
        assert_eq!(boxes(&from_obj(keys, &file).unwrap()), expected, "{keys}");
    }
    let no_guess = from_obj("model.tracks = []\nmodel.body = 'GunTurret'", &named_tank());
    assert_eq!(boxes(&no_guess.unwrap()), "body 5");
}

#[test]
fn regions_and_materials_divide_a_model_of_one_piece() {
    let file = tank(["", "", "", "usemtl rubber", ""]);
    let keys = "model.turret = { above = '1.6 m' }
        model.gun = { ahead_of = '3 m', whole = true }
        model.tracks = 'rubber'";
    assert_eq!(boxes(&from_obj(keys, &file).unwrap()), "body 1, tracks 2, turret 1, gun 1");
}

#[test]
fn a_key_that_matches_nothing_says_what_there_is() {
    let error = fault(from_obj("model.turret = 'Hul'", &named_tank()));
    assert!(error.starts_with("model.turret: ") && error.contains("are `hull`, "), "{error}");
    let error = fault(from_obj("model.gun = { above = '9 m' }", &named_tank()));
    assert!(error.starts_with("model.gun: ") && error.contains("y 0 m to 2.75 m"), "{error}");
    assert!(fault(from_obj("model.ignore = '*'", &named_tank())).starts_with("model.ignore: "));
}

#[test]
fn a_model_is_scaled_and_turned_about_its_origin_and_never_moved() {
    let file = obj("o box", &box_faces([2.0, 4.0, 7.0], [2.0, 4.0, 6.0]))
        + &obj("o ground", &box_faces([0.0; 3], [99.0, 1.0, 99.0]));
    for (keys, min, max) in [
        ("", [1.0, 2.0, 4.0], [3.0, 6.0, 10.0]),
        ("model.scale = 2", [2.0, 4.0, 8.0], [6.0, 12.0, 20.0]),
        ("model.unit = '50 cm'", [0.5, 1.0, 2.0], [1.5, 3.0, 5.0]),
        ("model.forward = '-x'\nmodel.length = '4 m'", [8.0, 4.0, -6.0], [20.0, 12.0, -2.0]),
        ("model.up = 'z'", [1.0, 4.0, -6.0], [3.0, 10.0, -2.0]),
    ] {
        let hull = from_obj(&format!("model.ignore = 'ground'\n{keys}"), &file).unwrap();
        assert_eq!(bounds_of(&hull, "body"), Bounds { min: min.into(), max: max.into() }, "{keys}");
    }
    assert!(fault(from_obj("model.forward = 'x'\nmodel.up = '-x'", &file)).starts_with("model.up"));
}
