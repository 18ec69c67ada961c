//! Terrain and obstacles.

use mantlet::{
    DVec2, DVec3,
    frame::{lift, plan},
    mesh::Scratch,
    world::*,
};
use proptest::prelude::*;

use crate::support::*;

const SIZE: DVec2 = DVec2::new(600.0, 400.0);
const CLEARANCE: Clearance = Clearance { step_m: 0.5, headroom_m: 3.5 };

fn hills(symmetric: bool) -> Terrain {
    Hills { seed: 3, height_m: 30.0, spacing_m: 150.0, symmetric }.terrain(SIZE).unwrap()
}

/// A box of 10 × 10 m at the origin, from `bottom` to `top`.
fn world_with_box(bottom: f64, top: f64, conceals: Option<f64>) -> World {
    let flat = Terrain::flat(SIZE).unwrap();
    let mut block =
        Obstacle::block("box".into(), &flat, DVec2::ZERO, DVec3::new(10.0, top, 10.0), 0.0);
    block.vertices.iter_mut().for_each(|vertex| vertex.y = vertex.y.max(bottom));
    World::new(flat, vec![Obstacle { conceals, ..block }], CLEARANCE).unwrap()
}

#[test]
fn a_ramp_has_the_height_and_slope_of_its_plane() {
    let ramp = Terrain::new(DVec2::splat(100.0), 2, vec![0.0, 10.0, 20.0, 30.0]).unwrap();
    for place in [DVec2::new(-20.0, 30.0), DVec2::new(40.0, -10.0)] {
        assert_near(ramp.height(place), 15.0 + 0.1 * place.x + 0.2 * place.y, 1e-12);
        assert!(ramp.gradient(place).abs_diff_eq(DVec2::new(0.1, 0.2), 1e-12));
    }
    assert_near(ramp.steepest(), 0.05f64.sqrt(), 1e-12);
}

#[test]
fn an_obstacle_blocks_lines_and_vehicles() {
    let (world, scratch) = (world_with_box(-1.0, 4.0, None), &mut Scratch::default());
    let strike =
        world.strike(DVec3::new(-25.0, 2.0, 0.0), DVec3::new(25.0, 2.0, 0.0), scratch).unwrap();
    assert_near(strike.share, 0.4, 1e-6);
    assert_eq!(*strike.obstacle.unwrap(), "box");
    assert!(!world.blocks(DVec3::new(-25.0, 4.1, 0.0), DVec3::new(25.0, 4.1, 0.0), scratch));

    let passes = |z: f64| world.is_clear(DVec2::new(-99.0, z), DVec2::new(99.0, z), 2.0);
    assert_eq!([passes(0.0), passes(6.9), passes(7.1)], [false, false, true]);
    assert!(
        !world.has_room(DVec2::ZERO, 1.5, scratch) && world.has_room(DVec2::X * 8.0, 1.5, scratch)
    );
}

#[test]
fn vehicles_cross_curbs_pass_under_bridges_and_push_through_bushes() {
    for world in [
        world_with_box(-1.0, 0.3, None),
        world_with_box(4.0, 6.0, None),
        world_with_box(-1.0, 3.0, Some(0.5)),
    ] {
        assert!(world.is_clear(DVec2::X * -20.0, DVec2::X * 20.0, 2.0));
        assert!(world.has_room(DVec2::ZERO, 1.5, &mut Scratch::default()));
    }
}

#[test]
fn foliage_hides_what_is_in_or_behind_it_but_not_from_an_eye_inside() {
    let (world, scratch) = (world_with_box(-1.0, 3.0, Some(0.4)), &mut Scratch::default());
    let [west, inside, east] = [-30.0, 0.0, 30.0].map(|x| DVec3::new(x, 2.0, 0.0));
    assert_eq!(world.through_foliage(west, east, scratch), 0.6);
    assert_eq!(world.through_foliage(west, inside, scratch), 0.6);
    assert_eq!(world.through_foliage(inside, west, scratch), 1.0);
    assert!(!world.blocks(west, east, scratch));
}

/// Some are off the map, and some exactly on a corner of its cells.
fn place() -> impl Strategy<Value = DVec2> {
    let anywhere = (-330.0..330.0, -220.0..220.0).prop_map(DVec2::from);
    let corner =
        |(x, z): (u8, u8)| (DVec2::new(f64::from(x) / 64.0, f64::from(z) / 43.0) - 0.5) * SIZE;
    prop_oneof![3 => anywhere, 1 => (0..=64u8, 0..=43u8).prop_map(corner)]
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_line_strikes_the_ground_where_small_steps_find_it(
        from in place(), to in place(), up in 0.1..15.0, end in -3.0..15.0,
    ) {
        let terrain = hills(false);
        let (from, to) = (lift(from, terrain.height(from) + up), lift(to, terrain.height(to) + end));
        let depth = |share: f64| terrain.height(plan(from.lerp(to, share))) - from.lerp(to, share).y;
        let strike = terrain.strike(from, to);
        prop_assert_eq!(terrain.blocks(from, to), strike.is_some());
        if let Some(share) = strike {
            assert_near(depth(share), 0.0, 1e-9);
        }
        let mut before = (0..5000).map(|step| f64::from(step) / 5000.0 * strike.unwrap_or(1.0));
        prop_assert!(before.all(|share| depth(share) < 0.0));
    }

    #[test]
    fn symmetric_hills_are_the_same_after_a_half_turn(place in place()) {
        let terrain = hills(true);
        assert_near(terrain.height(place), terrain.height(-place), 1e-9);
        prop_assert!((0.0..=30.0).contains(&terrain.height(place)));
    }
}
