//! High explosive that does not get inside: 0.5 × damage × (1 − distance / radius) − 1.1 × armor.

use mantlet::{armor::Outcome, battle::Event};

use super::*;
use crate::support::{BLUE, RED, aim, assert_near, battle, fire, get, play};

#[test]
fn stopped_on_armor_it_does_half_its_damage_less_the_plate() {
    for wall in
        [sheet(0.0, 80.0, ""), slab(0.0, -80.0, ""), sheet(0.0, 160.0, ", material = 'mild-steel'")]
    {
        let range = Range::of(&[wall], "he", 40.0);
        for degrees in [0.0, 50.0, 85.0] {
            assert_near(range.shoot_at_angle(degrees).lost("hull"), 200.0 - 88.0, 1e-6);
        }
    }
    assert_eq!(Range::of(&[sheet(0.0, 182.0, "")], "he", 40.0).shoot_at_angle(0.0).losses, []);
}

#[test]
fn a_screen_keeps_the_burst_at_a_distance() {
    let range = Range::of(&[sheet(0.6, 20.0, ", spaced = true"), sheet(0.0, 40.0, "")], "he", 50.0);
    let shelled = range.shoot_at_angle(0.0);
    assert_eq!((shelled.passage.outcome, shelled.passage.hits.len()), (Outcome::Stopped, 1));
    assert_near(shelled.lost("hull"), 200.0 * (1.0 - 0.6 / 3.0) - 1.1 * 60.0, 0.01);
}

#[test]
fn it_does_not_slip_round_a_corner_into_thinner_armor() {
    let range = Range::new("extends = 'crate'\narmor = '60 mm'", "he", 40.0);
    let near_the_edge = range.shoot([1.45, 1.55, 50.0], [1.45, 1.55, 0.0]);
    assert_near(near_the_edge.lost("hull"), 200.0 - 1.1 * 120.0, 1e-6);
}

#[test]
fn a_burst_on_the_turret_finds_the_roof_below() {
    let range = Range::new("extends = 'crate'\narmor = '60 mm'", "he", 40.0);
    let shelled = range.shoot([0.0, 1.9, 50.0], [0.0, 1.9, 0.0]);
    assert_near(shelled.lost("hull"), 200.0 * (1.0 - 0.3 / 3.0) - 1.1 * 60.0, 0.1);
}

#[test]
fn a_near_miss_in_a_battle_breaks_tracks() {
    let more = "[shell.slug]\nextends = 'slug'\nkind = 'he'\nblast_radius = '4 m'\n[rules.armor]\nspread = '0%'";
    let mut battle = battle([0.0, -30.0, 0.0], [0.0, 0.0, 0.0], more);
    play(&mut battle, &[aim(RED, DVec3::X * 2.5)], 3.0);
    let events = play(&mut battle, &[fire(RED)], 1.0);
    let burst = events.iter().find_map(|event| match event {
        Event::Burst { point, .. } => Some(*point),
        _ => None,
    });
    let (blue, distance_m) = (get(&battle, BLUE).unit, burst.unwrap().x - 1.5);
    let lost = 350.0 - blue.health().hp(blue.def().anatomy.find("tracks").unwrap());
    assert!(!events.iter().any(|event| matches!(event, Event::Struck { .. })));
    assert_near(lost, 100.0 * (1.0 - distance_m / 4.0) - 1.1 * 20.0, 1e-6);
}
