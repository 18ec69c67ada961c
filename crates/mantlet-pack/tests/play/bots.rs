//! What bots do with what they know.

use mantlet::{
    Fight,
    battle::{Command, Event, Order, Verdict},
    frame::{heading_of, wrap},
};
use mantlet_pack::Pack;

use crate::support::*;

/// Red has a bot. Blue holds the given commands.
fn against_a_dummy(mut fight: Fight, commands: &[Command], seconds: f64) -> (Fight, Vec<Event>) {
    fight.bots.release(BLUE);
    let mut events = fight.step(commands).unwrap().to_vec();
    while fight.battle.time_s() < seconds && fight.battle.verdict().is_none() {
        events.extend_from_slice(fight.step(&[]).unwrap());
    }
    (fight, events)
}

fn count(events: &[Event], is: fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| is(event)).count()
}

fn first_zones(events: &[Event]) -> Vec<String> {
    let zone = |pair: &[Event]| match pair {
        [Event::Struck { .. }, Event::Hit { zone, .. }] => Some(zone.to_string()),
        _ => None,
    };
    events.windows(2).filter_map(zone).collect()
}

#[test]
fn the_built_in_fights_end_with_a_winner_and_both_sides_win_some() {
    for name in ["tank-duel", "tank-battle"] {
        let (scenario, mut wins) = (Pack::built_in().scenario(name).unwrap(), [0, 0]);
        for seed in 0..30 {
            let mut fight = scenario.start(seed).unwrap();
            while fight.battle.verdict().is_none() {
                fight.step(&[]).unwrap();
            }
            if let Some(Verdict::Won(team)) = fight.battle.verdict() {
                wins[team.index()] += 1;
            }
        }
        assert!(wins[0] + wins[1] >= 27 && wins[0].min(wins[1]) >= 6, "{name}: {wins:?}");
    }
}

#[test]
fn it_leads_a_target_that_crosses_at_full_speed() {
    let more = "[shell.slug]\nextends = \"slug\"\nspeed = \"300 m/s\"\ndamage = 0\n[bot.regular]\nrange = \"900 m\"";
    let (_, events) = against_a_dummy(
        fight([0.0, -250.0, 0.0], [200.0, 0.0, 90.0], more),
        &[drive(BLUE, 1.0, 0.0)],
        34.0,
    );
    assert!(count(&events, |it| matches!(it, Event::Struck { .. })) >= 5);
    // The first shot may be fired while the target still gathers speed.
    assert!(count(&events, |it| matches!(it, Event::Landed { missed: true, .. })) <= 1);
}

#[test]
fn it_aims_at_the_weakest_zone_and_angles_its_hull() {
    // At 45°, the 120 mm front and the 120 mm turret hold, and the 60 mm side counts as 85 mm.
    let more = "[tank.crate]\nextends = \"crate\"\narmor = \"60 mm\"\ncomponents.hull.hp = 1e6";
    let (fight, events) =
        against_a_dummy(fight([0.0, -150.0, 0.0], [0.0, 0.0, 225.0], more), &[], 30.0);
    let zones = first_zones(&events);
    assert!(zones.len() >= 3 && zones.iter().all(|zone| zone == "left"), "{zones:?}");

    let (red, blue) = (get(&fight.battle, RED).body, get(&fight.battle, BLUE).body);
    let angle = wrap(red.heading - heading_of(blue.place() - red.place())).abs();
    assert_near(angle, 30f64.to_radians(), 0.11);
}

#[test]
fn it_aims_at_what_shows_above_cover() {
    let more = r#"map = "m"
        [map.m.obstacles]
        wall = { at = ["0 m", "-5 m"], size = ["40 m", "1.65 m", "1 m"] }"#;
    let (_, events) = against_a_dummy(fight([0.0, -120.0, 0.0], [0.0, 0.0, 90.0], more), &[], 20.0);
    let zones = first_zones(&events);
    assert!(zones.len() >= 3 && zones.iter().all(|zone| zone == "turret"), "{zones:?}");
}

#[test]
fn it_goes_round_a_front_that_it_cannot_penetrate() {
    let more = "[tank.crate]\nextends = \"crate\"\narmor = \"75 mm\"";
    let (fight, _) =
        against_a_dummy(fight([0.0, -200.0, 0.0], [0.0, 0.0, 180.0], more), &[], 150.0);
    assert!(get(&fight.battle, BLUE).unit.is_destroyed());
}

#[test]
fn it_finds_the_way_out_of_a_dead_end() {
    let more = r#"map = "m"
        [map.m]
        size = ["400 m", "400 m"]
        [map.m.obstacles]
        end = { at = ["0 m", "-80 m"], size = ["120 m", "6 m", "2 m"] }
        left = { at = ["60 m", "-115 m"], size = ["2 m", "6 m", "70 m"] }
        right = { at = ["-60 m", "-115 m"], size = ["2 m", "6 m", "70 m"] }"#;
    let (fight, events) =
        against_a_dummy(fight([0.0, -95.0, 0.0], [0.0, 30.0, 0.0], more), &[], 120.0);
    assert!(get(&fight.battle, BLUE).unit.is_destroyed());
    assert_eq!(count(&events, |it| matches!(it, Event::Collided { .. })), 0);
}

#[test]
fn it_acts_the_same_wherever_an_unseen_enemy_is() {
    let orders = |blue: [f64; 3]| {
        let mut fight = fight([0.0, -450.0, 0.0], blue, "");
        fight.bots.release(BLUE);
        let mut step = |_| {
            fight.step(&[]).unwrap();
            fight.commands().to_vec()
        };
        (0..600).flat_map(&mut step).collect::<Vec<_>>()
    };
    let one = orders([-450.0, 450.0, 0.0]);
    assert!(one.len() > 100 && one == orders([450.0, 300.0, 0.0]));
}

#[test]
fn with_its_turret_jammed_it_aims_with_its_hull() {
    let more = "[tank.crate]\nextends = \"crate\"\nmount.traverse = \"0 deg/s\"";
    let (fight, _) = against_a_dummy(fight([0.0, -150.0, 40.0], [0.0, 0.0, 90.0], more), &[], 60.0);
    assert!(get(&fight.battle, BLUE).unit.is_destroyed());
}

#[test]
fn it_fights_from_side_by_side() {
    let (fight, _) = against_a_dummy(fight([3.5, 0.0, 0.0], [0.0, 0.0, 0.0], ""), &[], 90.0);
    assert!(get(&fight.battle, BLUE).unit.is_destroyed());
}

#[test]
fn it_keeps_its_target_within_a_narrow_arc() {
    for arc in [0, 20, 50] {
        let more = format!("[tank.crate]\nextends = \"crate\"\nmount.arc = \"{arc} deg\"");
        let (fight, _) =
            against_a_dummy(fight([0.0, -150.0, 40.0], [0.0, 0.0, 90.0], &more), &[], 60.0);
        assert!(get(&fight.battle, BLUE).unit.is_destroyed(), "{arc}°");
    }
}

#[test]
fn with_no_way_through_it_rams_nothing() {
    let more = r#"map = "m"
        [map.m]
        size = ["100 m", "300 m"]
        obstacles.wall = { at = ["0 m", "0 m"], size = ["400 m", "10 m", "3 m"] }"#;
    let (fight, events) =
        against_a_dummy(fight([0.0, -100.0, 0.0], [0.0, 100.0, 180.0], more), &[], 200.0);
    assert_eq!(count(&events, |it| matches!(it, Event::Collided { .. })), 0);
    assert!(get(&fight.battle, RED).body.position().z < 0.0);
}

#[test]
fn two_that_cannot_penetrate_each_other_still_try() {
    let more = "[tank.crate]\nextends = \"crate\"\narmor = \"500 mm\"\ncomponents.tracks.hp = 1e9";
    let mut fight = fight([0.0, -100.0, 0.0], [0.0, 100.0, 180.0], more);
    let fired = |_| count(fight.step(&[]).unwrap(), |it| matches!(it, Event::Fired { .. }));
    assert!((0..30 * 120).map(fired).sum::<usize>() >= 4);
}

#[test]
fn two_armies_take_up_their_targets_in_even_waves() {
    let rank = |team: &str, z: i32, heading: i32| {
        format!(
            "teams.{team}.units = [{{ unit = 'crate', count = 250, at = ['0 m', '{z} m'], heading = '{heading}°' }}]"
        )
    };
    let text = format!(
        "[map.m]\nsize = ['7 km', '1 km']\n[scenario.it]\nmap = 'm'\n{}\n{}",
        rank("red", -100, 0),
        rank("blue", 100, 180)
    );
    let mut fight = pack(&text).scenario("it").unwrap().start(1).unwrap();
    // A gun that has a target is laid on a point within the map. One that sweeps looks far beyond.
    let mut engaged = std::collections::BTreeSet::new();
    for _ in 0..30 {
        let before = engaged.len();
        fight.step(&[]).unwrap();
        for command in fight.commands() {
            if let Order::Aim { mark: Some(mark), .. } = command.order
                && mark.point.z.abs() < 200.0
            {
                engaged.insert(command.unit.0);
            }
        }
        // A sixth have their turn in a tick, and a third of those their wave: 28.
        assert!(engaged.len() - before < 56, "{}", engaged.len() - before);
        let red = engaged.range(..250).count();
        assert!(red.abs_diff(engaged.len() - red) < 40);
    }
    assert_eq!(engaged.len(), 500);
}
