//! Thickness and zones.

use glam::{DVec3, dvec3};
use mantlet::hull::Role;
use mantlet_pack::{hull::Facing, measure::Angle};

use crate::support::{box_faces, build, fault, from_obj, obj, path, plates_on};

const AHEAD: [f64; 3] = [0.1, 0.2, 9.0];

fn cube(header: &str) -> String {
    obj(header, &box_faces([0.0; 3], [2.0; 3]))
}

#[test]
fn the_front_and_the_whole_turret_are_doubled() {
    let file = cube("o hull") + &obj("o turret", &box_faces([0.0, 3.0, 0.0], [2.0; 3]));
    let hull = from_obj("", &file).unwrap();
    assert_eq!(path(&hull, AHEAD, DVec3::NEG_Z), "front 80, back 40");
    assert_eq!(path(&hull, [9.0, 0.0, 0.0], DVec3::NEG_X), "left 40, right 40");
    assert_eq!(
        path(&hull, [0.0, 9.0, 0.0], DVec3::NEG_Y),
        "turret 80, turret 80, roof 40, floor 40"
    );
}

#[test]
fn facing_has_its_boundaries_at_the_roof_angle_and_at_45_degrees() {
    let facing = |normal: DVec3| Facing::of(normal.normalize(), Angle(20_f64.to_radians()));
    let from_vertical = |degrees: f64| dvec3(0.0, 1.0, libm::tan(degrees.to_radians()));
    assert_eq!(facing(from_vertical(20.0)), Facing::Roof);
    assert_eq!(facing(from_vertical(20.1)), Facing::Front);
    assert_eq!(facing(-from_vertical(19.9)), Facing::Floor);
    assert_eq!(facing(dvec3(1.0, 0.5, 1.0)), Facing::Front);
    assert_eq!(facing(dvec3(1.0, 0.0, -1.0)), Facing::Back);
    assert_eq!(facing(dvec3(1.01, 0.0, 1.0)), Facing::Left);
}

#[test]
fn a_figure_in_a_name_is_exact_and_the_nearest_holds() {
    for (header, mm) in [
        ("o armor_80mm", 80.0),
        ("o Plate 12.7 MM.001", 12.7),
        ("o commander_12,5mm", 12.5),
        ("o Cube.001_30mm", 30.0),
        ("o hull_30mm\ng hatch", 30.0),
        ("o hull_30mm\ng hatch_10mm", 10.0),
        ("o hull_30mm\nusemtl steel_5mm", 5.0),
    ] {
        let hull = from_obj("", &cube(header)).unwrap();
        assert_eq!(path(&hull, AHEAD, DVec3::NEG_Z), format!("front {mm}, back {mm}"), "{header}");
    }
}

#[test]
fn a_skin_drops_inner_walls_and_a_screen_does_not_hide_it() {
    let file = cube("o hull")
        + &obj("o seat", &box_faces([0.0; 3], [1.0; 3]))
        + &obj("o Spaced_8mm", &box_faces([0.0; 3], [4.0; 3]));
    let hull = from_obj("model.skin = true", &file).unwrap();
    assert_eq!(path(&hull, AHEAD, DVec3::NEG_Z), "front 8, front 80, back 40, back 8");
    assert_eq!(plates_on(&hull, AHEAD, DVec3::NEG_Z)[0].role, Role::Screen);
    assert_eq!(plates_on(&from_obj("", &file).unwrap(), AHEAD, DVec3::NEG_Z).len(), 6);
}

#[test]
fn rules_beat_names_and_a_later_rule_an_earlier_one() {
    let rules = "plates = [
        { name = 'hull*', thickness = '50 mm', zone = 'cabin' },
        { part = 'body', facing = ['front', 'left'], thickness = '120 mm' },
        { region = { behind = '-0.9 m' }, spaced = true },
    ]";
    let hull = from_obj(rules, &cube("o hull_30mm")).unwrap();
    assert_eq!(path(&hull, AHEAD, DVec3::NEG_Z), "cabin 120, cabin 50");
    let roles = plates_on(&hull, AHEAD, DVec3::NEG_Z).into_iter().map(|plate| plate.role);
    assert!(roles.eq([Role::Armor, Role::Screen]));
}

#[test]
fn a_rule_that_does_nothing_is_an_error() {
    for (rule, expected) in [
        ("name = 'hul', zone = 'a'", "plates.0.name: no object"),
        ("part = 'turet', zone = 'a'", "plates.0.part: unknown part"),
        ("part = 'turret', zone = 'a'", "plates.0: this rule selects no triangle"),
        ("name = 'hull'", "plates.0: this rule sets nothing"),
    ] {
        let error = fault(from_obj(&format!("plates = [{{ {rule} }}]"), &cube("o hull")));
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn without_a_thickness_the_error_names_each_way_to_give_one() {
    let error = fault(build("model.file = 'a.obj'", cube("o a_5mm") + &cube("o bare")));
    for words in ["`bare`", "Custom Properties", "armor = ", "--armor"] {
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn one_face_in_two_thicknesses_is_two_sheets() {
    let sheet = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";
    let file =
        format!("{sheet}usemtl armor_30mm\nf 1 2 3 4\nusemtl armor_70mm\nf 1 2 3 4\nf 4 3 2 1\n");
    let hull = from_obj("", &file).unwrap();
    assert_eq!(path(&hull, AHEAD, DVec3::NEG_Z), "front 100");
}

#[test]
fn a_name_that_could_give_two_thicknesses_is_refused_unless_a_rule_decides() {
    let plate = |keys: &str, name: &str| from_obj(keys, &cube(&format!("o {name}")));
    for name in ["armor_12_5mm", "armor_19_05mm", "sheet_0_5mm"] {
        assert!(fault(plate("", name)).contains("could be a decimal point"), "{name}");
    }
    let rule = "plates = [{ name = 'armor*', thickness = '12.5 mm' }]";
    for (keys, name, mm) in [
        ("", "plate_2_80mm", 80.0),
        ("", "plate_02_8mm", 8.0),
        ("", "a_2_8.5mm", 8.5),
        (rule, "armor_12_5mm", 12.5),
    ] {
        let hull = plate(keys, name).unwrap();
        assert_eq!(plates_on(&hull, AHEAD, DVec3::NEG_Z)[0].thickness_mm, mm, "{name}");
    }
}
