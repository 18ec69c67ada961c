//! Who sees whom.

use mantlet::{
    DVec3,
    battle::{Battle, TeamId},
};

use crate::support::*;

fn red_sees_blue(battle: &Battle) -> bool {
    battle.view(TeamId(0)).unwrap().contact(BLUE).is_some_and(|contact| contact.is_in_sight())
}

/// Red stands at z = −200 and looks along +Z. Blue shows its side at `x` and `z`.
fn is_seen(x: f64, z: f64, more: &str) -> bool {
    let mut battle = battle([0.0, -200.0, 0.0], [x, z, 90.0], more);
    play(&mut battle, &[], 1.0);
    red_sees_blue(&battle)
}

fn behind(block: &str) -> String {
    format!("map = \"m\"\n[map.m.obstacles]\nblock = {{ {block} }}")
}

#[test]
fn sight_ends_at_the_view_range_and_the_edge_of_the_cone() {
    assert!(is_seen(0.0, 199.0, "") && !is_seen(0.0, 201.0, ""));
    // The cone is 60° to each side: 173 m across at 100 m ahead.
    assert!(is_seen(172.0, -100.0, "") && !is_seen(175.0, -100.0, ""));
    assert!(is_seen(0.0, -249.0, "") && !is_seen(0.0, -251.0, ""));
}

#[test]
fn the_cone_turns_with_the_turret() {
    let mut battle = battle([0.0; 3], [0.0, -200.0, 0.0], "");
    play(&mut battle, &[aim(RED, DVec3::new(1.0, 2.0, -200.0))], 6.0);
    assert!(red_sees_blue(&battle));
}

#[test]
fn camouflage_and_foliage_shorten_the_spotting_range() {
    // 400 − (400 − 50) × 0.4 = 260 m
    let painted = "[tank.crate]\nextends = \"crate\"\ncamouflage = \"40%\"".to_owned();
    let bush = behind(r#"at = ["0 m", "0 m"], size = ["40 m", "5 m", "3 m"], conceals = "40%""#);
    for more in [painted, bush] {
        assert!(is_seen(0.0, 59.0, &more) && !is_seen(0.0, 61.0, &more));
    }
}

#[test]
fn a_tank_that_shows_only_its_turret_is_seen_from_nearer() {
    // One of three points shows: 50 + (400 − 50) / 3 = 167 m.
    let low_wall = behind(r#"at = ["0 m", "-40 m"], size = ["40 m", "1.7 m", "1 m"]"#);
    assert!(is_seen(0.0, -35.0, &low_wall) && !is_seen(0.0, -32.0, &low_wall));
    assert!(!is_seen(
        0.0,
        -170.0,
        &behind(r#"at = ["0 m", "-180 m"], size = ["40 m", "5 m", "1 m"]"#)
    ));
}

#[test]
fn a_team_remembers_only_where_it_last_saw_an_enemy() {
    let wall = behind(r#"at = ["-120 m", "-10 m"], size = ["200 m", "9 m", "1 m"]"#);
    let mut battle = battle([0.0, -100.0, 0.0], [0.0, 0.0, 90.0], &wall);
    play(&mut battle, &[drive(BLUE, 1.0, 0.0)], 15.0);
    let contact = battle.view(TeamId(0)).unwrap().contact(BLUE).unwrap();
    assert!(!contact.is_in_sight() && get(&battle, BLUE).body.position().x < -150.0);
    assert!((-26.0..-15.0).contains(&contact.body.position().x), "{:?}", contact.body);
    assert!(battle.view(TeamId(0)).unwrap().member(BLUE).is_none());
}
