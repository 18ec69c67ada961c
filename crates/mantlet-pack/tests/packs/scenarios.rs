use std::sync::Arc;

use glam::dvec2;
use mantlet::frame::ahead;

use crate::{load, refused};

#[test]
fn formations_form_up_behind_their_front() {
    // Facing +Z, the right is -X.
    let cases = [
        ("line", [(15.0, 0.0), (5.0, 0.0), (-5.0, 0.0), (-15.0, 0.0)]),
        ("column", [(0.0, 0.0), (0.0, -10.0), (0.0, -20.0), (0.0, -30.0)]),
        ("wedge", [(0.0, 0.0), (10.0, -10.0), (-10.0, -10.0), (20.0, -20.0)]),
        ("block", [(5.0, 0.0), (-5.0, 0.0), (5.0, -10.0), (-5.0, -10.0)]),
    ];
    for (formation, places) in cases {
        let pack = load(&format!(
            "[scenario.s.teams.red]\nat = ['0 m', '0 m']\nformation = '{formation}'\nspacing = '10 m'
             units = ['heavy', {{ unit = 'light', count = 3 }}]"
        ));
        let scenario = pack.scenario("s").unwrap();
        assert!(
            scenario.battle.deployments.iter().map(|unit| (unit.place.x, unit.place.y)).eq(places),
            "{formation}"
        );
    }
}

#[test]
fn teams_without_a_place_face_each_other() {
    let pack = load(
        "[scenario.s]\ndistance = '300 m'\nteams.red.units = ['light']\nteams.blue.units = ['light']",
    );
    let scenario = pack.scenario("s").unwrap();
    let [red, blue] = &scenario.battle.deployments[..] else { panic!("two units") };
    for (unit, side) in [(red, -1.0), (blue, 1.0)] {
        assert!(unit.place.abs_diff_eq(dvec2(0.0, 150.0 * side), 1e-9));
        assert!(ahead(unit.heading).abs_diff_eq(dvec2(0.0, -side), 1e-9));
    }
    assert!(Arc::ptr_eq(&red.unit, &blue.unit));
}

#[test]
fn the_nearest_orders_hold_and_names_are_unique() {
    let pack = load(
        "[scenario.s]\nskill = 1\nbot = 'sniper'
         teams.red = { skill = 2, units = ['light', { unit = 'light', skill = 3, bot = 'None' }] }
         teams.blue.units = ['heavy', { unit = 'light', name = 'red-light-1' }]",
    );
    let scenario = pack.scenario("s").unwrap();
    let units = scenario.battle.deployments.iter().zip(&scenario.bots);
    let units: Vec<_> = units
        .map(|(unit, bot)| (&*unit.name, unit.skill, bot.as_ref().map(|bot| &*bot.name)))
        .collect();
    let expected = [
        ("red-light-2", Some(2.0), Some("sniper")),
        ("red-light-3", Some(3.0), None),
        ("blue-heavy", Some(1.0), Some("sniper")),
        ("red-light-1", Some(1.0), Some("sniper")),
    ];
    assert_eq!(units, expected);
}

#[test]
fn a_start_that_cannot_be_is_refused() {
    let team = |keys| format!("[scenario.s.teams.red]\nunits = [{{ unit = 'light', {keys} }}]");
    refused(&team("count = 100"), 3, "off a map");
    refused(&team("count = 1e9"), 3, "at most 100000");
    refused(&team("formation = 'wedge'"), 3, "does nothing");
    refused("[scenario.s]\nmap = 'flat'", 2, "lacks `teams`");
}

#[test]
fn a_person_goes_by_their_type_unless_another_team_has_it_too() {
    let pack = load(
        "[scenario.s]\nteams.red.units = ['knight', 'archer', 'medium']\nteams.blue.units = ['archer']",
    );
    let scenario = pack.scenario("s").unwrap();
    let names: Vec<_> = scenario.battle.deployments.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["knight", "red-archer", "red-medium", "blue-archer"]);
}
