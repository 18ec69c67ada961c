//! A hull as if made of glass, so that what happens inside shows.

use mantlet::{
    DVec3, UVec2,
    hull::{Hull, Pose},
    view::{Camera, Rasterizer, Tile, View},
};

use crate::picture::{Color, Picture};

const GLASS: Color = Color::hex(0x8fb0e0);

/// Each surface shows this much as strongly as the one before it.
const FADE: f32 = 0.62;

/// A direction that hardly any two faces lean toward equally, so that it tells them apart.
const SKEW: DVec3 = DVec3::new(0.83, 0.47, 0.29);
/// A change in that lean from one ray to the next is an edge above this.
const EDGE: f32 = 0.02;

/// Draws what `camera` sees, with its top left at `corner`.
pub(super) fn draw(picture: &mut Picture, corner: UVec2, camera: Camera, hull: &Hull, pose: &Pose) {
    let view = View::of_hull(camera.finer(2), hull, pose);
    let (size, mut rasterizer) = (view.camera().size, Rasterizer::default());
    let at = |ray: UVec2| (ray.y * size.x + ray.x) as usize;

    // For each ray, how dense the glass is, and a number that changes wherever a face ends.
    let mut rays = vec![[0.0; 2]; (size.x * Tile::HEIGHT) as usize];
    for top in (0..size.y).step_by(Tile::HEIGHT as usize - 2) {
        rays.fill([0.0; 2]);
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
            }
        });
        let opacity = |ray: UVec2| {
            let [density, faces] = rays[at(ray)];
            let beside = [UVec2::X, UVec2::Y].map(|step| rays[at((ray + step).min(size - 1))][1]);
            let change = (beside[0] - faces).abs().max((beside[1] - faces).abs());
            density + if change > EDGE { (0.12 + change).min(0.6) } else { 0.0 }
        };
        let first = corner + UVec2::Y * (top / 2);
        let end =
            (first + UVec2::new(camera.size.x, Tile::HEIGHT / 2 - 1)).min(corner + camera.size);
        picture.fill(first.as_dvec2(), end.as_dvec2(), |pixel, old| {
            let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
                .map(|step| opacity((pixel - first) * 2 + step));
            old.mix(GLASS, f64::from(four.iter().sum::<f32>() / 4.0))
        });
    }
}
