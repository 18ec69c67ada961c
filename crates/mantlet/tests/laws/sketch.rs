//! The lines and triangles that a game draws.

use mantlet::{
    DVec3, Frame,
    armor::{Outcome::*, Spall},
    hull::{Pose, Role::Armor, Volume, VolumeShape},
    mesh::{Bounds, Ray},
    sketch::{self, Wireframe},
};

use crate::support::*;

/// A cube of 2 m with a box of 1 m in it, whose faces share no vertices.
fn furnished_cube() -> Sheets {
    let mut cube = Sheets::new().cube(1.0, 20.0, Armor);
    let shape = VolumeShape::Box(Bounds { min: DVec3::splat(-0.5), max: DVec3::splat(0.5) });
    cube.0.volumes.push(Volume { component: "engine".into(), shape });
    cube
}

#[test]
fn a_cube_and_a_box_have_twelve_edges_each_wherever_they_are_posed() {
    let mut cube = furnished_cube();
    cube.0.faces.iter_mut().for_each(|face| face.plate = 0);
    cube.0.faces[3].corners.reverse();
    let (hull, root) = (cube.hull(), Frame::facing(DVec3::new(5.0, 6.0, 7.0), 0.4));
    let (wireframe, pose) = (Wireframe::new(&hull), Pose::new(&hull, root, &[]));
    for (volume, side_m) in [(None, 2.0), (Some(0), 1.0)] {
        let edges: Vec<_> = wireframe.posed(&pose).filter(|it| it.volume == volume).collect();
        assert_eq!(edges.len(), 12);
        edges.iter().for_each(|edge| assert_near(edge.from.distance(edge.to), side_m, 1e-12));
        let middle = edges.iter().map(|edge| edge.from + edge.to).sum::<DVec3>() / 24.0;
        assert!(middle.abs_diff_eq(root.origin, 1e-12));
    }
    assert_eq!(wireframe.posed(&Pose::default()).count(), 0);
}

#[test]
fn a_flat_seam_is_drawn_only_between_two_kinds_of_armor() {
    let halves = || {
        let half = |sheets: Sheets, center| sheets.quad(center, DVec3::X, DVec3::Y, 10.0, Armor);
        [DVec3::X, DVec3::NEG_X].into_iter().fold(Sheets::new(), half)
    };
    let mut alike = halves();
    alike.0.faces.iter_mut().for_each(|face| face.plate = 0);
    assert_eq!(Wireframe::new(&alike.hull()).edges().len(), 6);
    assert_eq!(Wireframe::new(&halves().hull()).edges().len(), 7);
}

#[test]
fn posed_triangles_face_outward_and_cover_the_hull() {
    let (hull, root) = (furnished_cube().hull(), Frame::facing(DVec3::X * 9.0, 1.0));
    let mut area = 0.0;
    for triangle in sketch::triangles(&hull, &Pose::new(&hull, root, &[])) {
        let [a, b, c] = triangle.corners;
        assert_near((a - root.origin).dot(triangle.normal), 1.0, 1e-12);
        area += (b - a).cross(c - a).dot(triangle.normal) / 2.0;
    }
    assert_near(area, 24.0, 1e-12);
}

#[test]
fn a_path_runs_from_hit_to_hit_and_on_unless_the_shell_is_stopped() {
    let (hull, ray) = (furnished_cube().hull(), ray_at(0.0));
    let path = |mm: f64, ray: Ray| {
        let passage = shoot(&hull, &shell(mm), ray);
        let segments = sketch::shot_path(ray, &passage, 10.0);
        segments.map(|it| (it.from.z, it.to.z, it.result)).collect::<Vec<_>>()
    };
    let way_in = (100.0, 1.0, Penetrated);
    assert_eq!(path(30.0, ray), [way_in, (1.0, -1.0, Stopped)]);
    assert_eq!(path(50.0, ray), [way_in, (1.0, -1.0, Penetrated), (-1.0, -11.0, Miss)]);
    assert_eq!(path(50.0, Ray { direction: DVec3::Z, ..ray }), [(100.0, 110.0, Miss)]);

    let mut spalling = shell(30.0);
    spalling.kind.spall =
        Some(Spall { count: 5, spread: 0.3, penetration_mm: 1.0, damage_share: 0.1, reach_m: 9.0 });
    let passage = shoot(&hull, &spalling, ray);
    let fragments = sketch::shot_path(ray, &passage, 10.0).filter(|it| it.is_fragment);
    assert_eq!(fragments.map(|it| it.result).collect::<Vec<_>>(), [Stopped; 5]);
}
