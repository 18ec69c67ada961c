use glam::{dvec2, dvec3};
use mantlet::mesh::{Bounds, Scratch};
use mantlet_pack::{Folder, Pack};
use png::{BitDepth, ColorType};

use crate::{errors_of, folder};

/// A map 100 m square whose heightmap has 2 × 2 pixels, with white at 30 m.
fn with_heightmap(color: ColorType, depth: BitDepth, pixels: &[u8]) -> Folder {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 2, 2);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    let body =
        "[map.a]\nsize = ['100 m', '100 m']\nheightmap = { file = 'a.png', height = '30 m' }";
    folder("p.toml", body).with_assets([("a.png", png)])
}

#[test]
fn a_heightmap_is_the_view_from_above_at_any_depth() {
    let levels = [0, 85, 170, 255];
    let pictures = [
        (ColorType::Grayscale, BitDepth::Eight, levels.to_vec()),
        (ColorType::Grayscale, BitDepth::Sixteen, levels.map(|level| [level; 2]).concat()),
        (ColorType::Grayscale, BitDepth::Two, vec![0b0001_0000, 0b1011_0000]),
        (ColorType::Rgba, BitDepth::Eight, levels.map(|level| [level, level, level, 255]).concat()),
    ];
    for (color, depth, pixels) in pictures {
        let world = Pack::load([with_heightmap(color, depth, &pixels)]).unwrap().map("a").unwrap();
        for (x, z, height) in
            [(-50.0, -50.0, 0.0), (50.0, -50.0, 10.0), (-50.0, 50.0, 20.0), (50.0, 50.0, 30.0)]
        {
            assert!(
                (world.terrain().height(dvec2(x, z)) - height).abs() < 1e-9,
                "{color:?} {depth:?}"
            );
        }
    }
}

#[test]
fn a_colored_or_broken_heightmap_is_refused() {
    let colored = with_heightmap(ColorType::Rgb, BitDepth::Eight, &[[9, 0, 0]; 4].concat());
    assert!(errors_of([colored.clone()])[0].starts_with("p.toml:4: the heightmap is in color"));
    assert!(
        errors_of([colored.with_assets([("a.png", "JFIF".into())])])[0].contains("no readable PNG")
    );
}

#[test]
fn the_built_in_map_is_the_same_after_a_half_turn() {
    let world = Pack::built_in().map("farmland").unwrap();
    let boxes: Vec<Bounds> =
        world.obstacles().iter().map(|it| Bounds::of(it.vertices.iter().copied())).collect();
    assert!(!boxes.is_empty());
    for one in &boxes {
        let turned = one.center() * dvec3(-1.0, 1.0, -1.0);
        assert!(boxes.iter().any(|twin| twin.center().abs_diff_eq(turned, 1e-9)
            && twin.size().abs_diff_eq(one.size(), 1e-9)));
    }
}

#[test]
fn scenery_blocks_and_its_foliage_only_conceals() {
    let obj = "o Wall\nv -9 0 0\nv 0 0 0\nv 0 9 0\nf 1 2 3\no Bush.001\nv 1 0 0\nv 9 0 0\nv 1 9 0\nf 4 5 6\n";
    let map = |word| {
        let body = format!(
            "[map.a.scenery.farm]\nfile = 'a.obj'\nat = ['0 m', '5 m']\nfoliage.{word} = '60%'"
        );
        folder("p.toml", &body).with_assets([("a.obj", obj.into())])
    };
    let world = Pack::load([map("bush")]).unwrap().map("a").unwrap();
    let look = |x, z| {
        let (eye, point, scratch) =
            (dvec3(x, 1.0, 20.0), dvec3(x, 1.0, z), &mut Scratch::default());
        (world.blocks(eye, point, scratch), world.through_foliage(eye, point, scratch))
    };
    assert_eq!(
        [look(-2.0, 6.0), look(-2.0, 4.0), look(2.0, 4.0)],
        [(false, 1.0), (true, 1.0), (false, 1.0 - 0.6)]
    );
    assert!(errors_of([map("tree")])[0].starts_with("p.toml:5: unknown object `tree`"));
}
