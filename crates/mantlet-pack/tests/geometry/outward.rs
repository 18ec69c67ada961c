//! Which side is outside, whatever the winding.

use glam::{DVec3, dvec3};
use mantlet::hull::HullDef;
use proptest::prelude::*;

use crate::support::{box_faces, from_obj, obj, path, seeded, triangles};

fn cube(size: f64) -> Vec<[DVec3; 4]> {
    box_faces([0.0; 3], [size; 3])
}

/// The outside of a U of five cubes, whose slot has walls that face its center.
fn concave() -> Vec<[DVec3; 4]> {
    let cells = [[-1., 0., 0.], [0., 0., 0.], [1., 0., 0.], [-1., 1., 0.], [1., 1., 0.]];
    let faces: Vec<_> = cells.iter().flat_map(|&cell| box_faces(cell, [1.0; 3])).collect();
    let is_alone =
        |face: &[DVec3; 4]| faces.iter().filter(|it| center(it) == center(face)).count() == 1;
    faces.iter().copied().filter(is_alone).collect()
}

fn center(face: &[DVec3; 4]) -> DVec3 {
    face[0].midpoint(face[2])
}

/// The same faces as separate plates, with gaps between them.
fn loose(faces: Vec<[DVec3; 4]>) -> Vec<[DVec3; 4]> {
    faces.iter().map(|face| face.map(|corner| corner.lerp(center(face), 0.05))).collect()
}

/// Bodies whose faces are wound counter-clockwise from outside.
fn bodies() -> Vec<(&'static str, Vec<[DVec3; 4]>)> {
    let overlapping = [cube(2.0), box_faces([0.9, 0.3, 0.2], [2.0, 1.0, 1.0])].concat();
    let inner = box_faces([0.8, 0.5, 0.0], [0.5; 3]);
    vec![
        ("closed", cube(2.0)),
        ("open", cube(2.0)[1..].to_vec()),
        ("two walls", cube(2.0)[..2].to_vec()),
        ("concave", concave()),
        ("concave and open", concave()[1..].to_vec()),
        ("nested", [cube(4.0), inner.clone()].concat()),
        ("overlapping", overlapping),
        ("loose", loose(cube(2.0))),
        ("loose and concave", loose(concave())),
        ("loose and nested", loose([cube(4.0), inner].concat())),
        ("loose and apart", loose([cube(1.0), box_faces([3.0, 0.0, 0.0], [1.0; 3])].concat())),
    ]
}

/// Each triangle's number and corners.
fn faces(hull: &HullDef) -> Vec<(u32, [DVec3; 3])> {
    let [part] = &hull.parts[..] else { panic!("not one part") };
    part.faces.iter().map(|face| face.number).zip(triangles(part)).collect()
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn every_face_ends_up_outward_and_flipping_any_changes_nothing(
        flips in prop::collection::vec(any::<bool>(), 64),
    ) {
        for (name, quads) in bodies() {
            let drawn: Vec<_> = quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
            let flip = |(&[a, b, c], &flip): (&[DVec3; 3], &bool)| if flip { [c, b, a] } else { [a, b, c] };
            let flipped: Vec<_> = drawn.iter().zip(&flips).map(flip).collect();
            let settled = faces(&from_obj("", &obj("", &flipped)).unwrap());
            prop_assert_eq!(&settled, &faces(&from_obj("", &obj("", &drawn)).unwrap()));

            let normal = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
            prop_assert_eq!(settled.len(), drawn.len());
            for (number, corners) in settled {
                let agrees = normal(corners).dot(normal(drawn[number as usize])) > 0.0;
                prop_assert!(agrees, "{name}: triangle {number}");
            }
        }
    }
}

#[test]
fn a_lone_plate_faces_forward_or_else_up_or_else_left() {
    for (face, zone) in cube(2.0).into_iter().zip(["left", "roof", "front"].repeat(2)) {
        let hull = from_obj("", &obj("", &[face])).unwrap();
        assert_eq!(hull.parts[0].plates[0].zone, zone);
    }
    let sloped = [dvec3(0.0, 0.0, 0.0), dvec3(3.0, 0.0, 0.0), dvec3(0.0, 1.0, 1.0)];
    assert_eq!(from_obj("", &obj("", &[sloped])).unwrap().parts[0].plates[0].zone, "front");
}

fn sheet(z: f64) -> [DVec3; 4] {
    cube(2.0)[2].map(|corner| corner.with_z(z))
}

#[test]
fn a_stack_of_plates_faces_away_from_its_center() {
    let hull = from_obj("", &obj("", &[sheet(0.0), sheet(-0.2), sheet(-3.0)])).unwrap();
    assert_eq!(path(&hull, [0.0, 0.0, 9.0], DVec3::NEG_Z), "front 80, front 80, back 40");
}

#[test]
fn a_screen_does_not_turn_the_plate_behind_it_around() {
    let file = obj("o spaced_8mm", &[sheet(1.0)]) + &obj("o wall", &[sheet(0.0)]);
    let hull = from_obj("", &file).unwrap();
    assert_eq!(path(&hull, [0.0, 0.0, 9.0], DVec3::NEG_Z), "front 8, front 80");
}

#[test]
fn a_double_sided_face_is_one_but_two_objects_are_two() {
    let [a, b, c, d] = sheet(0.0);
    let double_sided = from_obj("", &obj("o wall", &[[a, b, c, d], [d, c, b, a]])).unwrap();
    assert_eq!(path(&double_sided, [0.1, 0.3, 9.0], DVec3::NEG_Z), "front 80");
    let two = from_obj("", &obj("o wall", &[sheet(0.0)]).repeat(2)).unwrap();
    assert_eq!(path(&two, [0.1, 0.3, 9.0], DVec3::NEG_Z), "front 160");
}

#[test]
fn a_seam_that_rounding_opened_or_overlapped_counts_once() {
    for error in [-3e-7, 3e-7] {
        let half = |x: f64| sheet(0.0).map(|corner| corner + DVec3::X * x);
        let file = obj("o a", &[half(-1.0)]) + &obj("o b", &[half(1.0 + error)]);
        let hull = from_obj("", &file).unwrap();
        assert_eq!(path(&hull, [error / 2.0, 0.3, 9.0], DVec3::NEG_Z), "front 80");
    }
}
