//! Rays aimed at edges and vertices neither leak nor count twice.

use mantlet::DVec3;
use mantlet::mesh::{Crossing, Mesh, Ray, Scratch};

use crate::shapes::{Random, cube, globe, grid, moved, unwelded};

fn fronts(crossings: &[Crossing]) -> Vec<bool> {
    crossings.iter().map(|crossing| crossing.cosine > 0.0).collect()
}

/// Shoots through a seam of a convex mesh and a point well inside it, so there is one way in and
/// one way out.
fn shoot_seams(mesh: &Mesh, range: f64, rays: usize, check: impl Fn(&[Crossing]) -> bool) {
    let (mut random, mut scratch) = (Random::new(1), Scratch::default());
    for _ in 0..rays {
        let inside = mesh.bounds().center() + random.point() * mesh.bounds().size() * 0.2;
        let seam = random.seam(mesh);
        let ray = Ray::between(seam + (seam - inside).normalize() * range, seam);
        let crossings = mesh.crossings(ray, f64::INFINITY, &mut scratch);
        assert!(check(crossings), "{ray:?} gave {crossings:?}");
    }
}

fn in_and_out(crossings: &[Crossing]) -> bool {
    fronts(crossings) == [true, false]
}

#[test]
fn a_million_rays_at_seams_go_in_once_and_out_once() {
    for shape in [cube(1), cube(16), globe(7), globe(48)] {
        shoot_seams(&unwelded(&shape), 12.0, 250_000, in_and_out);
    }
}

#[test]
fn neither_range_nor_place_nor_unit_opens_a_seam() {
    let far = DVec3::new(4e6, -7e5, 1234.5);
    for (scale, center, range) in
        [(1.0, DVec3::ZERO, 3e4), (1.0, far, 5e3), (3e3, far, 2e6), (1e-6, DVec3::X, 1.0)]
    {
        let mesh = unwelded(&moved(&globe(20), |p| p * scale + center));
        shoot_seams(&mesh, range, 20_000, |c| {
            in_and_out(c) && (c[0].distance - range).abs() < 1e-6 * scale
        });
    }
}

#[test]
fn winding_does_not_matter() {
    let mut random = Random::new(2);
    for mut shape in [cube(4), globe(12)] {
        shape.iter_mut().for_each(|corners| corners.swap(random.below(3), random.below(3)));
        shoot_seams(&unwelded(&shape), 12.0, 30_000, |crossings| crossings.len() == 2);
    }
}

#[test]
fn rays_along_the_axes_and_in_the_faces_of_boxes_count_once() {
    let (mesh, mut scratch) = (unwelded(&cube(8)), Scratch::default());
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [u, v, w] = [1, 2, 0].map(|step| DVec3::AXES[(axis + step) % 3]);
        let mut through = 0;
        for (i, j) in
            (-9..=9).flat_map(|i| (-9..=9).map(move |j| (f64::from(i) / 8.0, f64::from(j) / 8.0)))
        {
            let crossings = mesh.crossings(
                Ray::new(u * i + v * j - w * sign * 5.0, w * sign),
                9.0,
                &mut scratch,
            );
            let found: Vec<_> =
                crossings.iter().map(|crossing| (crossing.distance, crossing.cosine)).collect();
            let rim = i.abs().max(j.abs());
            assert!(if found.is_empty() {
                rim >= 1.0
            } else {
                rim <= 1.0 && found == [(4.0, 1.0), (6.0, -1.0)]
            });
            through += found.len() / 2;
        }
        // Of two opposite faces exactly one takes the rays that lie in it, so cubes side by side
        // would share none.
        assert_eq!(through, 16 * 16);
    }
}

#[test]
fn rays_that_graze_a_dented_surface_leave_as_often_as_they_enter() {
    let dented = moved(&globe(24), |p| p * (1.0 + 0.3 * libm::sin(9.0 * p.x + 5.0 * p.y * p.z)));
    let (mut random, mut scratch) = (Random::new(3), Scratch::default());
    for mesh in
        [unwelded(&dented), unwelded(&moved(&cube(3), |p| p + DVec3::new(p.y, p.z, p.x) * 0.3))]
    {
        for _ in 0..50_000 {
            // In a triangle's plane, along one of its edges or across it.
            let [a, b, c] = mesh.corners(random.below(mesh.triangle_count()) as u32);
            let direction =
                (b.lerp(c, [0.0, random.fraction()][random.below(2)]) - a).normalize_or(DVec3::X);
            let crossings = mesh.crossings(
                Ray::new(a - direction * 20.0, direction),
                f64::INFINITY,
                &mut scratch,
            );
            assert_eq!(crossings.iter().map(|crossing| crossing.cosine.signum()).sum::<f32>(), 0.0);
            assert!(
                crossings.iter().all(
                    |crossing| crossing.cosine != 0.0 && (crossing.distance - 20.0).abs() < 4.0
                )
            );
        }
    }
}

#[test]
fn a_flat_floor_has_no_gap_between_its_flat_boxes() {
    let floor = unwelded(&grid(40, |i, j| DVec3::new(i as f64 * 0.7, 0.3, j as f64 * 1.1)));
    let (mut random, mut scratch) = (Random::new(4), Scratch::default());
    for _ in 0..50_000 {
        let vertex = DVec3::new(
            (1 + random.below(39)) as f64 * 0.7,
            0.3,
            (1 + random.below(39)) as f64 * 1.1,
        );
        let ray =
            Ray::between(vertex + random.point().with_y(0.01 + random.fraction()) * 100.0, vertex);
        assert_eq!(floor.crossings(ray, f64::INFINITY, &mut scratch).len(), 1, "{ray:?}");
    }
}
