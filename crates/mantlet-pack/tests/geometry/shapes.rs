//! Hulls written by hand.

use glam::{DVec3, dvec3};
use mantlet::hull::HullDef;
use mantlet_pack::Fault;

use crate::support::{bounds_of, build, fault, path, triangles, volume};

fn shapes(list: &str) -> Result<HullDef, Vec<Fault>> {
    build(&format!("armor = '40 mm'\nshapes = [{list}]"), "")
}

#[test]
fn each_solid_has_the_volume_of_its_formula() {
    let square = "[['0m', '1m'], ['1m', '1m'], ['1m', '-1m'], ['0m', '-1m']], symmetric = true";
    let notched = "[['0m','0m'], ['3m','0m'], ['3m','1m'], ['1m','1m'], ['1m','3m'], ['0m','3m']]";
    // A frustum holds h·(A + √(AB) + B)/3, and a regular 12-gon of radius r covers 3r².
    for (shape, expected) in [
        ("box.size = ['2m', '1m', '4m']".into(), 8.0),
        ("box = { size = ['2m', '1m', '4m'], front = '45deg', back = '-45deg' }".into(), 6.0),
        (format!("profile = {{ points = {notched}, width = '2m' }}"), 10.0),
        (format!("prism = {{ points = {notched}, height = '2m' }}, turn = '30deg'"), 10.0),
        (format!("prism = {{ points = {square}, height = '0.5m', slope = '45deg' }}"), 3.5 / 3.0),
        ("cylinder = { diameter = '2m', length = '2m', axis = 'x' }".into(), 6.0),
        ("cylinder = { diameter = '4m', end_diameter = '2m', length = '1m' }".into(), 7.0),
    ] {
        let hull = shapes(&format!("{{ {shape}, at = ['5m', '1m', '2m'] }}")).unwrap();
        let actual = volume(triangles(&hull.parts[0]));
        assert!((actual - expected).abs() < 1e-9, "{shape}: {actual}");
    }
}

#[test]
fn a_plate_leans_back_and_turns_right() {
    let hull = shapes("{ plate = { size = ['4m', '2m'], slope = '60deg' }, turn = '90deg' }");
    let [a, b, c] = triangles(&hull.unwrap().parts[0]).next().unwrap();
    let expected = dvec3(-0.5, 0.75_f64.sqrt(), 0.0);
    assert!((b - a).cross(c - a).normalize().abs_diff_eq(expected, 1e-12));
}

#[test]
fn a_row_is_mirrored_as_a_whole() {
    let row = "row = { count = 3, step = ['1m', '0m', '2m'] }, mirror = true, part = 'tracks'";
    let hull =
        shapes(&format!("{{ box.size = ['1m', '1m', '1m'], at = ['1m', '0m', '0m'], {row} }}"));
    assert_eq!(bounds_of(&hull.unwrap(), "tracks").size(), dvec3(7.0, 1.0, 5.0));
}

#[test]
fn overlapping_solids_fuse_while_sheets_and_separate_solids_count() {
    let hull = shapes(
        "{ box.size = ['2m', '2m', '4m'] },
         { box.size = ['1m', '1m', '2m'], at = ['0m', '0m', '2m'] },
         { box.size = ['1m', '1m', '1m'], separate = true, thickness = '5mm', zone = 'magazine' },
         { corners = [['-2m', '-1m', '4m'], ['2m', '-1m', '4m'], ['0m', '2m', '4m']], spaced = true }",
    );
    let expected = "front 40, front 80, magazine 5, magazine 5, back 40";
    assert_eq!(path(&hull.unwrap(), [0.0, 0.0, 9.0], DVec3::NEG_Z), expected);
}

#[test]
fn an_impossible_shape_is_an_error_at_its_key() {
    let bow_tie = "[['0m', '0m'], ['2m', '2m'], ['2m', '0m'], ['0m', '1m']]";
    let wedge = "[['0m', '0m'], ['1m', '0m'], ['0m', '1m']]";
    for (shape, expected) in [
        ("name = 'a'".into(), "shapes.0: a shape is of exactly one kind"),
        ("box = { size = ['1m', '2m', '1m'], sides = '45deg' }".into(), "shapes.0.box: the walls"),
        (format!("profile = {{ points = {bow_tie}, width = '1m' }}"), "shapes.0.profile.points: "),
        (
            format!("prism = {{ points = {wedge}, height = '1m', slope = '45deg' }}"),
            "shapes.0.prism: ",
        ),
        (
            "corners = [['0m','0m','0m'], ['1m','0m','0m'], ['2m','0m','0m']]".into(),
            "shapes.0.corners",
        ),
        ("plate.size = ['1m', '1m'], part = 'hull'".into(), "shapes.0.part: unknown part"),
    ] {
        let error = fault(shapes(&format!("{{ {shape} }}")));
        assert!(error.starts_with(expected), "{error}");
    }
}
