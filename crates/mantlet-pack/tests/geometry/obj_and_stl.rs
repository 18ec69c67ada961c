//! The OBJ and STL readers.

use glam::dvec3;
use mantlet_pack::model::{Model, ModelError};
use proptest::prelude::*;

use crate::support::{corners, read, seeded};

const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";
const FACET: &str =
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\n";

fn names(model: &Model) -> Vec<&str> {
    model.objects().iter().map(|object| object.label.name.as_str()).collect()
}

fn binary_stl(count: u32, numbers: [f32; 9]) -> Vec<u8> {
    let mut bytes = format!("{:80}", "solid, but binary").into_bytes();
    bytes.extend(count.to_le_bytes());
    bytes.extend([0.0; 3].into_iter().chain(numbers).flat_map(f32::to_le_bytes));
    bytes.extend([0, 0]);
    bytes
}

#[test]
fn a_concave_polygon_keeps_its_area_and_winding_from_any_first_corner() {
    let vertices = "v 0 0 0\nv 3 0 0\nv 3 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n";
    for first in 0..6 {
        let face: String = (0..6).map(|n| format!(" {}", (first + n) % 6 + 1)).collect();
        let model = read("l.obj", format!("{vertices}f{face}")).unwrap();
        assert_eq!((model.triangle_count(), model.area()), (4, 5.0));
        assert!(corners(&model).iter().all(|&[a, b, c]| (b - a).cross(c - a).z > 0.0));
    }
}

#[test]
fn negative_indices_count_from_the_vertices_read_so_far() {
    let model = read("a.obj", format!("{SQUARE}f -4/1/1 -3//1 -2\nv 9 9 9\n")).unwrap();
    assert_eq!(model.bounds().max, dvec3(2.0, 2.0, 0.0));
}

#[test]
fn objects_groups_and_materials_keep_their_names() {
    let body = "mtllib gone.mtl\no Hull\nusemtl armor_80mm\nf 1 2 3\ng hatch\nf 1 3 4\no Hull\n";
    let model = read("a.obj", format!("{SQUARE}{body}l 1 2\np 1\n")).unwrap();
    assert_eq!(names(&model), ["Hull", "hatch", "Hull"]);
    let hatch = &model.objects()[1];
    assert_eq!((hatch.parent, hatch.triangles.clone()), (Some(0), 1..2));
    assert_eq!(model.triangles()[1].material, Some(0));
    assert_eq!(model.materials()[0].name, "armor_80mm");
}

#[test]
fn degenerate_faces_are_dropped_and_counted_and_keep_their_numbers() {
    let model = read("a.obj", format!("{SQUARE}f 1 1 2\nf 1 2 3\n")).unwrap();
    assert_eq!((model.triangle_count(), model.degenerate_count()), (2, 1));
    assert_eq!(model.triangles()[0].number, 1);
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let obj = format!("{SQUARE}f 1 2 \\\n3 4 # a square\n");
    for (name, clean) in [("a.obj", obj), ("a.STL", format!("solid\n{FACET}endsolid\n"))] {
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved: [Vec<u8>; 6] = [
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace(' ', " \t").into(),
            clean.to_uppercase().into(),
            utf16,
        ];
        for bytes in saved {
            assert_eq!(read(name, bytes).unwrap(), read(name, &clean).unwrap());
        }
    }
}

#[test]
fn a_bad_line_is_named() {
    for bad in ["f 1 2 5", "f 0 1 2", "f -5 1 2", "f 1 2", "v 1,5 0 0", "v nan 0 0"] {
        let error = read("a.obj", format!("{SQUARE}{bad}\n")).unwrap_err();
        assert!(matches!(error, ModelError::Line { line: 5, .. }), "{bad}: {error}");
    }
    assert_eq!(read("a.obj", SQUARE), Err(ModelError::Empty));
    assert_eq!(read("a.fbx", SQUARE), Err(ModelError::UnknownFormat));
}

#[test]
fn an_ascii_stl_has_an_object_for_each_solid() {
    let text = format!("solid One\n{FACET}endsolid\nsolid\tTwo\n{FACET}endsolid Two\n");
    let model = read("a.stl", &text).unwrap();
    assert_eq!((names(&model), model.area()), (vec!["One", "Two"], 6.0));
    let cut_short = read("a.stl", &text[..text.len() - 13]);
    assert!(matches!(cut_short, Err(ModelError::Line { line: 10, .. })));
}

#[test]
fn a_binary_stl_may_begin_with_solid_but_not_lie() {
    let triangle = [0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 3.0, 0.0];
    assert_eq!(read("a.stl", binary_stl(1, triangle)).unwrap().area(), 3.0);
    assert!(matches!(read("a.stl", binary_stl(2, triangle)), Err(ModelError::Malformed(_))));
    assert!(matches!(read("a.stl", binary_stl(1, [f32::NAN; 9])), Err(ModelError::Malformed(_))));
    let huge = read("a.stl", binary_stl(9_000_000, triangle));
    assert_eq!(huge, Err(ModelError::TooManyTriangles(9_000_000)));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_tangle_of_corners_gives_two_fewer_triangles_or_none(
        points in prop::collection::vec([0..4, 0..4, 0..2], 3..60),
    ) {
        let vertices: String = points.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
        let face: String = (1..=points.len()).map(|n| format!(" {n}")).collect();
        match read("a.obj", format!("{vertices}f{face}")) {
            Ok(model) => prop_assert_eq!(model.triangle_count(), points.len() - 2),
            Err(error) => prop_assert_eq!(error, ModelError::Empty),
        }
    }
}
