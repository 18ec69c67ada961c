//! Every way to ask gives the same answer, and it is that of a brute force in f64.

use mantlet::DVec3;
use mantlet::mesh::{Crossings, Mesh, Ray, Scratch};
use xxhash_rust::xxh3::Xxh3;

use crate::shapes::{Random, cube, globe, moved, sheet, soup, unwelded};

/// The distance to a triangle's plane, and how far inside its nearest edge the ray passes as a
/// fraction of the triangle (Möller and Trumbore, 1997).
fn brute_force([a, b, c]: [DVec3; 3], ray: Ray) -> (f64, f64) {
    let (p, q) = (ray.direction.cross(c - a), (ray.origin - a).cross(b - a));
    let determinant = p.dot(b - a);
    let (u, v) = (p.dot(ray.origin - a) / determinant, q.dot(ray.direction) / determinant);
    (q.dot(c - a) / determinant, u.min(v).min(1.0 - u - v))
}

#[test]
fn crossings_are_those_of_a_brute_force() {
    let (mut random, mut scratch, mut checked) = (Random::new(5), Scratch::default(), 0);
    for count in [1, 8, 9, 70, 1500] {
        let triangles = soup(count, &mut random);
        let mesh = unwelded(&triangles);
        for range in [0.5, 12.0, 8000.0].repeat(1000) {
            let (ray, reach) =
                (random.ray(range), [f64::INFINITY, range + random.fraction()][random.below(2)]);
            let crossings = mesh.crossings(ray, reach, &mut scratch);
            assert!(crossings.is_sorted_by_key(|crossing| (crossing.distance, crossing.triangle)));
            for (triangle, &[a, b, c]) in (0..).zip(&triangles) {
                let (distance, inside) = brute_force([a, b, c], ray);
                let found: Vec<_> =
                    crossings.iter().filter(|crossing| crossing.triangle == triangle).collect();
                if inside.abs() > 1e-3 {
                    assert_eq!(
                        found.len(),
                        usize::from(inside > 0.0 && (0.0..=reach).contains(&distance)),
                        "{ray:?}"
                    );
                }
                for crossing in found {
                    let cosine = -(b - a).cross(c - a).normalize().dot(ray.direction);
                    assert!((crossing.distance - distance).abs() < 1e-8);
                    assert!((f64::from(crossing.cosine) - cosine).abs() < 1e-7);
                    assert_eq!(mesh.measure(&ray, triangle).0, crossing.distance);
                    assert!((mesh.measure(&ray, triangle).1 - cosine).abs() < 1e-14);
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 3000, "only {checked} crossings");
}

/// A mesh with ties and from none to dozens of crossings a ray, and rays at it, some of them not
/// valid.
fn medley() -> (Mesh, Vec<Ray>) {
    let mut random = Random::new(6);
    let sheets =
        (0..40).flat_map(|at| moved(&sheet(1, f64::from(at / 2) / 20.0), |p| p * 0.3)).collect();
    let mesh = unwelded(&[cube(4), globe(16), soup(300, &mut random), sheets].concat());
    let ray = |at| match at % 7 {
        0 => Ray::new(random.point(), DVec3::ZERO),
        1 => Ray::new(random.seam(&mesh), DVec3::AXES[random.below(3)]),
        2 | 3 => Ray::between(random.point() * 900.0, random.seam(&mesh)),
        4 => Ray::new(random.point() * 4.0, random.point()),
        _ => random.ray(3.0),
    };
    let rays = (0..10_007).map(ray).collect();
    (mesh, rays)
}

#[test]
fn batches_and_single_rays_give_the_same_bits_at_every_simd_level() {
    let (mesh, rays) = medley();
    let mut scratch = Scratch::default();
    let expected: Vec<_> =
        rays.iter().map(|&ray| mesh.crossings(ray, f64::INFINITY, &mut scratch).to_vec()).collect();
    assert!(
        expected
            .iter()
            .all(|all| all.is_sorted_by_key(|crossing| (crossing.distance, crossing.triangle)))
    );
    let mut batch = Crossings::default();
    for mut scratch in Scratch::at_every_level() {
        for count in [rays.len(), 0, 1, 33] {
            mesh.crossings_batch(&rays[..count], &mut scratch, &mut batch);
            assert_eq!(
                (batch.offsets.len(), batch.offsets[count]),
                (count + 1, batch.crossings.len())
            );
            assert!(batch.iter().eq(&expected[..count]));
        }
        for (&ray, expected) in rays.iter().zip(&expected) {
            assert_eq!(mesh.crossings(ray, f64::INFINITY, &mut scratch), expected);
        }
    }
}

#[test]
fn reach_cuts_the_list_short_and_blocks_says_if_any_is_left() {
    let ((mesh, rays), mut random) = (medley(), Random::new(7));
    for mut scratch in Scratch::at_every_level() {
        for &ray in &rays {
            let mut expected = mesh.crossings(ray, f64::INFINITY, &mut scratch).to_vec();
            let reach =
                expected.first().map_or(9.0, |first| first.distance) + random.fraction() - 0.5;
            expected.retain(|crossing| crossing.distance <= reach);
            assert_eq!(mesh.crossings(ray, reach, &mut scratch), expected);
            assert_eq!(mesh.blocks(ray, reach, &mut scratch), !expected.is_empty());
        }
    }
}

#[test]
fn every_platform_gives_these_bits() {
    let ((mesh, rays), mut batch, mut hash) = (medley(), Crossings::default(), Xxh3::new());
    mesh.crossings_batch(&rays, &mut Scratch::default(), &mut batch);
    for crossing in &batch.crossings {
        hash.update(&crossing.distance.to_le_bytes());
        hash.update(&crossing.triangle.to_le_bytes());
        hash.update(&crossing.cosine.to_le_bytes());
    }
    assert_eq!(hash.digest(), 4_294_674_601_312_081_685);
}

#[test]
fn a_scratch_that_has_grown_allocates_nothing() {
    let ((mesh, rays), mut scratch, mut batch) =
        (medley(), Scratch::default(), Crossings::default());
    let mut ask = || {
        mesh.crossings_batch(&rays, &mut scratch, &mut batch);
        for &ray in &rays {
            assert_eq!(
                mesh.blocks(ray, 5.0, &mut scratch),
                !mesh.crossings(ray, 5.0, &mut scratch).is_empty()
            );
        }
    };
    assert!(allocation_counter::measure(&mut ask).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut ask).count_total, 0);
}
