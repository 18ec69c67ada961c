//! The rasterizer against the ray kernel.

use mantlet::{
    DVec3, Frame, UVec2,
    mesh::{Mesh, Scratch},
    view::{Camera, Rasterizer, Seen, Tile, View},
};
use proptest::prelude::*;

use crate::support::{assert_near, seeded};

const SIZE: UVec2 = UVec2::new(101, 67);

/// A closed ball of radius 1 about the origin, whose triangles share no index and are wound both ways.
fn ball(rings: u32) -> Mesh {
    let point = |ring: u32, step: u32| {
        let (sin, cos) = libm::sincos(std::f64::consts::PI * f64::from(ring) / f64::from(rings));
        let around = mantlet::frame::ahead(
            std::f64::consts::TAU * f64::from(step % rings) / f64::from(rings),
        );
        mantlet::frame::lift(around * if ring == rings { 0.0 } else { sin }, cos)
    };
    let quads = (0..rings).flat_map(|ring| (0..rings).map(move |step| (ring, step)));
    let corners = |(i, j)| [(i, j), (i + 1, j), (i, j + 1), (i + 1, j), (i, j + 1), (i + 1, j + 1)];
    soup(quads.flat_map(corners).map(|(ring, step)| point(ring, step)).collect())
}

fn soup(vertices: Vec<DVec3>) -> Mesh {
    let triangles = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    Mesh::new(vertices, triangles).unwrap()
}

/// Each pixel's crossings, row by row, from bands that start `step` rows apart.
fn rasterize(camera: Camera, mesh: &Mesh, step: u32) -> Vec<Vec<Seen>> {
    let (view, mut rasterizer) =
        (View::new(camera, [(mesh, Frame::IDENTITY)]), Rasterizer::default());
    let mut pixels = vec![Vec::new(); camera.size.element_product() as usize];
    for top in (0..camera.size.y).step_by(step as usize) {
        rasterizer.band(&view, top, |tile| {
            for pixel in tile.pixels().filter(|pixel| pixel.y < top + step) {
                pixels[(pixel.y * camera.size.x + pixel.x) as usize] =
                    tile.crossings(pixel).collect();
            }
        });
    }
    pixels
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn from_inside_a_closed_mesh_every_pixel_has_one_crossing(
        yaw in -4.0..4.0, pitch in -1.5..1.5, range in 0.0..0.7, zoom in -2.0..6.0, rings in 4u32..30,
    ) {
        let camera = Camera::orbiting(DVec3::ZERO, yaw, pitch, 0.7 * range, SIZE).zoomed(libm::exp(zoom));
        let pixels = rasterize(camera, &ball(rings), Tile::HEIGHT);
        prop_assert!(pixels.iter().all(|crossings| crossings.len() == 1));
    }

    #[test]
    fn it_finds_what_the_ray_kernel_finds_from_any_range(
        yaw in -4.0..4.0, pitch in -1.5..1.5, range in 0.001..10.0, rings in 4u32..30, step in 1..=Tile::HEIGHT,
    ) {
        let mesh = ball(rings);
        let camera = Camera::orbiting(DVec3::ZERO, yaw, pitch, libm::exp(range), SIZE).framing(mesh.vertices().iter().copied());
        let (mut scratch, mut differing) = (Scratch::default(), 0);
        for (index, seen) in (0..).zip(rasterize(camera, &mesh, step)) {
            prop_assert_eq!(seen.len() % 2, 0);
            let traced = mesh.crossings(camera.ray(UVec2::new(index % SIZE.x, index / SIZE.x)), f64::INFINITY, &mut scratch);
            if !seen.iter().map(|it| it.facet.triangle).eq(traced.iter().map(|it| it.triangle)) {
                differing += 1;
                continue;
            }
            for (seen, traced) in seen.iter().zip(traced).filter(|(_, traced)| traced.cosine.abs() > 0.2) {
                assert_near(seen.distance_m.into(), traced.distance, 0.01);
                assert_near(seen.cosine.into(), traced.cosine.into(), 0.01);
            }
        }
        // Corners move by up to 1/512 of a pixel, and here triangles are a few pixels wide.
        prop_assert!(differing < SIZE.element_product() / 100, "{differing} pixels differ");
    }
}

#[test]
fn edges_and_corners_on_the_middles_of_pixels_count_once() {
    // With one pixel to the meter, every corner of this grid lies on a pixel's middle.
    let cells = (-30..30).flat_map(|x| (-20..20).map(move |y| (x, y)));
    let corners = |(x, y)| [(x, y), (x + 1, y), (x + 1, y + 1), (x, y), (x, y + 1), (x + 1, y + 1)];
    let grid = soup(
        cells
            .flat_map(corners)
            .map(|(x, y): (i32, i32)| DVec3::new((2 * x).into(), (2 * y).into(), 8.0))
            .collect(),
    );
    let camera = Camera {
        frame: Frame::IDENTITY,
        focal_px: 8.0,
        center_px: SIZE.as_dvec2() / 2.0,
        size: SIZE,
    };
    assert!(rasterize(camera, &grid, Tile::HEIGHT).iter().all(|crossings| crossings.len() == 1));
}

#[test]
fn hundreds_of_sheets_a_millimeter_apart_stay_in_order_from_ten_kilometers() {
    let depth = |sheet: u32| f64::from(sheet * 7 % 300) / 1000.0;
    let corners = |sheet| {
        [(-9.0, -9.0), (9.0, -9.0), (0.0, 9.0)].map(|(x, y)| DVec3::new(x, y, depth(sheet)))
    };
    let stack = soup((0..300).flat_map(corners).collect());
    let camera = Camera::orbiting(DVec3::ZERO, 0.3, 0.2, 10_000.0, UVec2::splat(9))
        .framing([DVec3::ONE, DVec3::NEG_ONE]);
    for crossings in rasterize(camera, &stack, Tile::HEIGHT) {
        assert_eq!(crossings.len(), 300);
        assert!(
            crossings
                .is_sorted_by(|near, far| depth(near.facet.triangle) > depth(far.facet.triangle))
        );
    }
}

#[test]
fn eight_pixels_at_a_time_are_the_same_as_one() {
    let mesh = ball(9);
    let camera =
        Camera::orbiting(DVec3::ZERO, 1.0, 0.4, 3.0, SIZE).framing(mesh.vertices().iter().copied());
    let (view, mut pixels) =
        (View::new(camera, [(&mesh, Frame::IDENTITY)]), rasterize(camera, &mesh, Tile::HEIGHT));
    for top in (0..SIZE.y).step_by(Tile::HEIGHT as usize) {
        Rasterizer::default().band(&view, top, |tile| {
            tile.for_each_eight(|first, eight| {
                for lane in (0..8).filter(|&lane| eight.distance_m[lane].is_finite()) {
                    let one = pixels[(first.y * SIZE.x + first.x) as usize + lane].remove(0);
                    assert_eq!(
                        (
                            view.facet(eight.facet[lane]).triangle,
                            eight.distance_m[lane],
                            eight.cosine[lane]
                        ),
                        (one.facet.triangle, one.distance_m, one.cosine)
                    );
                }
            });
        });
    }
    assert!(pixels.iter().all(Vec::is_empty));
}

#[test]
fn a_camera_to_the_right_sees_the_front_at_the_right_of_its_picture() {
    let camera = Camera::orbiting(DVec3::ZERO, 90f64.to_radians(), 0.1, 10.0, SIZE);
    assert!(camera.frame.origin.x < -9.0 && camera.frame.origin.y > 0.0);
    let place = camera.project(DVec3::new(0.0, 1.0, 1.0)).unwrap();
    assert!(place.x > camera.center_px.x && place.y < camera.center_px.y);
    assert!(
        camera
            .project(camera.ray(UVec2::new(7, 3)).at(5.0))
            .unwrap()
            .abs_diff_eq((7.5, 3.5).into(), 1e-9)
    );
}
