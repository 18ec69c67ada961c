//! A hull as if made of glass, so that what happens inside shows.

use mantlet::{
    DVec3, UVec2,
    hull::{Hull, Pose},
    view::{Camera, Rasterizer, Tile, View},
};
use rayon::prelude::*;

use crate::picture::{Color, Picture};

const GLASS: Color = Color::hex(0x8fb0e0);

/// Each surface shows this much as strongly as the one before it.
const FADE: f32 = 0.62;

/// A direction that hardly any two faces lean toward equally, so that it tells them apart.
const SKEW: DVec3 = DVec3::new(0.83, 0.47, 0.29);
/// A change in that lean from one ray to the next is an edge above this.
const EDGE: f32 = 0.02;

/// Draws what `camera` sees, with its top left at `corner`, on all of rayon's threads.
pub(crate) fn draw(picture: &mut Picture, corner: UVec2, camera: Camera, hull: &Hull, pose: &Pose) {
    let view = View::of_hull(camera.finer(2), hull, pose);
    let (size, width) = (view.camera().size, picture.size().pixels().x as usize);
    let at = |ray: UVec2| (ray.y * size.x + ray.x) as usize;
    // Bands overlap, as an edge depends on the row below.
    let rows_a_band = Tile::HEIGHT / 2 - 1;

    let band = |rasterizer: &mut Rasterizer, (index, pixels): (usize, &mut [[u8; 3]])| {
        let top = index as u32 * rows_a_band * 2;
        // For each ray, how dense the glass is, and a number that changes wherever a face ends.
        let mut rays = vec![[0.0_f32; 2]; (size.x * Tile::HEIGHT) as usize];
        let (mut left, mut right) = (size.x, 0);
        rasterizer.band(&view, top, |tile| {
            for ray in tile.pixels() {
                let ([density, faces], mut strength) = (&mut rays[at(ray - UVec2::Y * top)], 1.0);
                for seen in tile.crossings(ray) {
                    let part = seen.facet.part as usize;
                    let lean = hull.parts()[part].mesh().normal(seen.facet.triangle).dot(SKEW);
                    *density += strength * (0.11 - 0.07 * seen.cosine.abs());
                    *faces += strength * (1.0 + lean as f32);
                    strength *= FADE;
                }
                (left, right) = (left.min(ray.x), right.max(ray.x));
            }
        });
        let opacity = |ray: UVec2| {
            let [density, faces] = rays[at(ray)];
            let beside = [UVec2::X, UVec2::Y].map(|step| rays[at((ray + step).min(size - 1))][1]);
            let change = (beside[0] - faces).abs().max((beside[1] - faces).abs());
            density + if change > EDGE { (0.12 + change).min(0.6) } else { 0.0 }
        };
        let columns = left.saturating_sub(1) / 2..=right / 2;
        for (y, row) in (0..).zip(pixels.chunks_mut(width)) {
            let row = row.iter_mut().skip((corner.x + columns.start()) as usize);
            for (x, pixel) in columns.clone().zip(row) {
                let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
                    .map(|step| opacity(UVec2::new(x, y) * 2 + step));
                *pixel = Color(*pixel).mix(GLASS, f64::from(four.iter().sum::<f32>() / 4.0)).0;
            }
        }
    };
    let rows = picture.rows_mut(corner.y, camera.size.y);
    let bands = rows.chunks_mut(rows_a_band as usize * width).enumerate().par_bridge();
    bands.for_each_init(Rasterizer::default, band);
}
