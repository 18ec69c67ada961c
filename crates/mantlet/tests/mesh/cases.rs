//! Meshes and rays at the limits.

use mantlet::DVec3;
use mantlet::mesh::{Bounds, Crossings, Mesh, Ray, Scratch};

use crate::shapes::{Random, cube, moved, sheet, unwelded};

fn distances(mesh: &Mesh, ray: Ray, reach: f64) -> Vec<f64> {
    mesh.crossings(ray, reach, &mut Scratch::default())
        .iter()
        .map(|crossing| crossing.distance)
        .collect()
}

#[test]
fn hundreds_of_sheets_a_micrometer_apart_come_in_order_from_kilometers_away() {
    let heights = (0..700).map(|at| f64::from(at * 37 % 700) * 1e-6);
    let mesh = unwelded(&heights.flat_map(|z| sheet(2, z)).collect::<Vec<_>>());
    let mut random = Random::new(8);
    let ray = |at| {
        Ray::between(
            random.point().with_z(-1.0) * 5000.0,
            random.point().with_z(0.0) * f64::from(at % 2) * 0.9,
        )
    };
    let (rays, mut batch) = ((0..70).map(ray).collect::<Vec<_>>(), Crossings::default());
    mesh.crossings_batch(&rays, &mut Scratch::default(), &mut batch);
    for (at, ray) in rays.iter().enumerate() {
        assert_eq!(batch.of(at).len(), 700);
        assert_eq!(batch.of(at), mesh.crossings(*ray, f64::INFINITY, &mut Scratch::default()));
        for (layer, crossing) in (0..).zip(batch.of(at)) {
            assert!((ray.at(crossing.distance).z - f64::from(layer) * 1e-6).abs() < 1e-10);
        }
    }
}

#[test]
fn sheets_in_one_plane_each_count_once_in_the_order_of_their_triangles() {
    for copies in [1, 3, 100] {
        let mesh = unwelded(&[sheet(1, 0.5), sheet(4, 0.5)].concat().repeat(copies));
        let mut scratch = Scratch::default();
        let crossings = mesh.crossings(Ray::new(DVec3::Z * 3.0, -DVec3::Z), 9.0, &mut scratch);
        assert_eq!(crossings.len(), 2 * copies);
        assert!(crossings.iter().all(|crossing| crossing.distance == 2.5));
        assert!(crossings.is_sorted_by(|a, b| a.triangle < b.triangle));
    }
}

#[test]
fn both_ends_of_the_reach_count_and_nothing_beyond() {
    let mesh = unwelded(&cube(3));
    let from = |x| Ray::new(DVec3::new(x, 0.1, 0.2), DVec3::X);
    assert_eq!(distances(&mesh, from(0.25), f64::INFINITY), [0.75]);
    assert_eq!(distances(&mesh, from(-1.0), 2.0), [0.0, 2.0]);
    assert_eq!(distances(&mesh, from(-1.0), 0.0), [0.0]);
    assert_eq!(distances(&mesh, from(-1.0 + 1e-12), 2.0 - 2e-12), [0.0; 0]);
    assert_eq!(distances(&mesh, from(1.5), f64::INFINITY), [0.0; 0]);
}

#[test]
fn rays_that_are_not_valid_cross_nothing() {
    let mesh = unwelded(&cube(2));
    for (axis, bad) in
        (0..3).flat_map(|axis| [f64::NAN, f64::INFINITY, f64::NEG_INFINITY].map(|bad| (axis, bad)))
    {
        let mut vector = DVec3::new(0.6, 0.0, 0.8);
        vector[axis] = bad;
        for (origin, direction) in
            [(vector, DVec3::X), (DVec3::ZERO, vector), (DVec3::ZERO, DVec3::ZERO)]
        {
            assert!(distances(&mesh, Ray { origin, direction }, f64::INFINITY).is_empty());
            assert!(!mesh.blocks(
                Ray::new(origin, direction),
                f64::INFINITY,
                &mut Scratch::default()
            ));
        }
    }
    for reach in [f64::NAN, -5.0] {
        assert!(distances(&mesh, Ray::new(DVec3::ZERO, DVec3::X), reach).is_empty());
    }
}

#[test]
fn meshes_without_area_are_never_crossed_and_still_have_normals() {
    let row = [DVec3::ZERO, DVec3::X, DVec3::X * 3.0];
    for triangles in [vec![], vec![[DVec3::ZERO; 3]; 50], vec![row; 20]] {
        let mesh = unwelded(&triangles);
        assert_eq!(mesh.bounds().is_empty(), triangles.is_empty());
        for direction in DVec3::AXES {
            assert!(distances(&mesh, Ray::new(-direction, direction), f64::INFINITY).is_empty());
        }
        assert!((0..triangles.len() as u32).all(|triangle| mesh.normal(triangle).is_normalized()));
    }
}

#[test]
fn the_smallest_and_largest_meshes_work() {
    for size in [1e-40, 1e49] {
        let mesh = unwelded(&moved(&cube(2), |p| p * size));
        let found = distances(&mesh, Ray::new(DVec3::ZERO, DVec3::Y), f64::INFINITY);
        assert!(found.len() == 1 && (found[0] / size - 1.0).abs() < 1e-12, "{found:?}");
    }
    assert!(unwelded(&moved(&cube(1), |p| p * 1e-120)).normal(0).is_normalized());
}

#[test]
fn a_ray_in_or_along_a_plane_is_measured_beside_the_triangle() {
    let mesh = unwelded(&sheet(1, 0.0));
    for (height, dip) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1e-300), (-1.0, 1e-9)] {
        let (distance, cosine) =
            mesh.measure(&Ray::new(DVec3::new(-10.0, 0.0, height), DVec3::new(1.0, 0.0, -dip)), 0);
        assert!((distance - 10.0).abs() < 1.001 && cosine == dip, "{distance}, {cosine}");
    }
}

#[test]
fn bad_meshes_are_refused_with_the_place() {
    let error = Mesh::new(vec![DVec3::ZERO; 3], vec![[0, 1, 2], [0, 3, 1]]).unwrap_err();
    assert_eq!(error.problem, "triangle 1 uses vertex 3, but there are only 3 vertices");
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let error = Mesh::new(vec![DVec3::ZERO, DVec3::ZERO.with_y(bad)], vec![]).unwrap_err();
        assert!(error.problem.starts_with("vertex 1 has a coordinate that is not a number"));
    }
    let triangles = Mesh::MAX_TRIANGLES + 1;
    let error = Mesh::new(vec![DVec3::ZERO], vec![[0; 3]; triangles]).unwrap_err();
    assert!(error.problem.starts_with(&format!("{triangles} triangles are more than")));
}

#[test]
fn bounds_hold_the_triangles_and_no_unused_vertex() {
    let mesh = Mesh::new(
        vec![DVec3::ZERO, DVec3::X * 4.0, DVec3::Y * 2.0, DVec3::MAX / 1e300],
        vec![[0, 1, 2]],
    )
    .unwrap();
    let bounds = mesh.bounds();
    assert_eq!(
        (bounds.center(), bounds.size()),
        (DVec3::new(2.0, 1.0, 0.0), DVec3::new(4.0, 2.0, 0.0))
    );
    assert!(
        bounds.contains(DVec3::X)
            && !bounds.contains(DVec3::Z)
            && !Bounds::EMPTY.contains(DVec3::ZERO)
    );
    assert_eq!((bounds.union(Bounds::EMPTY), mesh.normal(0)), (bounds, DVec3::Z));
}

#[test]
fn any_number_of_crossings_comes_in_order_even_where_f32_cannot_tell_them_apart() {
    let (mut random, mut scratch, mut batch) =
        (Random::new(9), Scratch::default(), Crossings::default());
    for count in 1..=80 {
        let height = |_| random.below(count) as f64 + random.below(3) as f64 * 1e-9;
        let mut heights: Vec<f64> = (0..count).map(height).collect();
        let mesh = unwelded(&heights.iter().flat_map(|&z| sheet(1, z)).collect::<Vec<_>>());
        heights.sort_by(f64::total_cmp);
        let starts = [-1.0, 2.5, count as f64 / 2.0 + 0.25];
        let rays = starts.map(|z| Ray::new(DVec3::new(0.1, 0.2, z), DVec3::Z));
        mesh.crossings_batch(&rays, &mut scratch, &mut batch);
        for ((start, ray), crossings) in starts.into_iter().zip(rays).zip(batch.iter()) {
            let expected = heights.iter().map(|z| z - start).filter(|&distance| distance > 0.0);
            assert!(crossings.iter().map(|crossing| crossing.distance).eq(expected));
            assert!(crossings.is_sorted_by_key(|crossing| (crossing.distance, crossing.triangle)));
            assert_eq!(mesh.crossings(ray, f64::INFINITY, &mut scratch), crossings);
        }
    }
}
