//! Tools, stamina, harm, fire and repairs on one ship.

use mantlet::{damage::Harm, stats::Stat};

use super::*;

fn wait(unit: &mut Unit, seconds: f64) {
    (0..(seconds * 30.0).round() as u32).for_each(|_| unit.advance(1.0 / 30.0, &mut Vec::new()));
}

fn hit(unit: &mut Unit, name: &str, damage_type: &str, amount: f64) {
    let component = unit.def().anatomy.find(name).unwrap();
    unit.take_harm(&Harm { component, damage_type: damage_type.into(), amount }, &mut Vec::new())
        .unwrap();
}

fn light(unit: &mut Unit, name: &str) {
    let (blaze, id) = (PACK.condition("blaze").unwrap(), unit.def().anatomy.find(name).unwrap());
    unit.start_condition(&blaze, id, &mut Vec::new()).unwrap();
}

#[test]
fn each_tool_changes_wears_and_lingers_as_published() {
    use Stat::*;
    let stats = [Thrust, Climb, Descent, LongitudinalDrag, LateralDrag, VerticalDrag, AngularDrag];
    for (tool, factors, [engine, balloon], lingers_s) in [
        ("kerosene", [2.5, 1.0, 1.0, 1.0, 1.0, 1.0, 4.0], [10.0, 0.0], 0.0),
        ("moonshine", [3.0, 1.0, 1.0, 0.5, 1.0, 1.0, 11.0], [30.0, 0.0], 0.0),
        ("phoenix-claw", [1.5, 1.0, 1.0, 3.0, 1.0, 1.0, 0.35], [13.0, 0.0], 0.0),
        ("hydrogen-canister", [1.0, 4.5, 0.0, 1.0, 1.0, 0.4, 1.0], [0.0, 112.5], 3.0),
        ("chute-vent", [1.0, 0.0, 4.0, 1.0, 1.0, 0.4, 1.0], [0.0, 97.5], 3.0),
        ("drogue-chute", [1.0, 1.0, 1.0, 3.5, 6.0, 3.5, 1.0], [0.0, 0.0], 2.0),
        ("impact-bumpers", [1.0, 1.0, 1.0, 1.0, 6.0, 1.0, 4.5], [0.0, 0.0], 5.0),
        ("stamina", [2.25, 2.5, 2.5, 0.8, 1.0, 0.8, 1.15], [0.0, 0.0], 0.0),
    ] {
        let mut unit = using(unmanned(), &[tool]);
        for (stat, factor) in stats.into_iter().zip(factors) {
            assert_close(unit.stat(stat), factor * unit.def().base(stat, 0));
        }
        wait(&mut unit, 2.0);
        switch(&mut unit, tool, false);
        assert_eq!(unit.next_change_s(), if lingers_s > 0.0 { lingers_s } else { f64::INFINITY });
        wait(&mut unit, 10.0);
        assert_close(hp(&unit, "left-engine"), 300.0 - engine * (2.0 + lingers_s));
        assert_close(hp(&unit, "main-engine"), 525.0 - engine * (2.0 + lingers_s));
        assert_close(hp(&unit, "balloon"), 912.0 - balloon * (2.0 + lingers_s));
    }
}

#[test]
fn one_helm_tool_works_at_a_time_and_its_wear_stops_at_the_engines() {
    let mut unit = using(unmanned(), &["kerosene", "moonshine"]);
    assert_close(unit.stat(Stat::Thrust), 3.0 * 600e3);
    wait(&mut unit, 60.0);
    assert_eq!(
        [unit.stat(Stat::Thrust), hp(&unit, "armor"), hp(&unit, "hull")],
        [0.0, 431.0, 900.0]
    );
}

#[test]
fn no_tool_takes_a_drag_below_its_floor() {
    let text = "format = 1\ntool.grease.modifiers.longitudinal-drag = \"-300%\"\n\
        airship.eel = { extends = \"goldfish\", tools = [\"grease\"] }";
    let unit = Unit::new(Pack::from_text(text).unwrap().unit("eel").unwrap(), 1, 0).unwrap();
    assert_close(using(unit, &["grease"]).stat(Stat::LongitudinalDrag), 0.05 * 0.0045);
}

#[test]
fn stamina_lasts_four_seconds_and_refills_in_fifty() {
    let mut unit = using(unmanned(), &["stamina"]);
    wait(&mut unit, 4.0 - 1.0 / 30.0);
    assert_close(unit.stat(Stat::Thrust), 2.25 * 600e3);
    wait(&mut unit, 1.0 / 30.0);
    assert_close(unit.stat(Stat::Thrust), 600e3);
    wait(&mut unit, 25.0);
    assert_close(using(unit, &["stamina"]).next_change_s(), 2.0);
}

#[test]
fn harm_passes_from_a_broken_part_to_the_armor_and_then_the_hull() {
    let mut unit = damaged(unmanned(), "left-engine", 0.0);
    hit(&mut unit, "left-engine", "piercing", 100.0);
    assert_eq!([hp(&unit, "armor"), hp(&unit, "hull")], [431.0 - 150.0, 900.0]);
    let mut unit = damaged(unit, "armor", 0.0);
    hit(&mut unit, "left-engine", "explosive", 100.0);
    assert_close(hp(&unit, "hull"), 900.0 - 140.0);

    let mut unit = using(unmanned(), &["impact-bumpers"]);
    hit(&mut unit, "armor", "impact", 100.0);
    assert_close(hp(&unit, "armor"), 431.0 - 100.0 * 0.7 * 0.8);
}

#[test]
fn a_fire_grows_to_twenty_stacks_until_an_engineer_puts_it_out() {
    for (mut unit, burns_s) in [(unmanned(), 8.0), (ship("goldfish"), 3.0)] {
        (0..25).for_each(|_| light(&mut unit, "balloon"));
        wait(&mut unit, burns_s);
        assert_close(hp(&unit, "balloon"), 912.0 - (8.0 + 2.0 * 20.0) * 1.5 * burns_s);
        assert_eq!(unit.health().conditions().is_empty(), burns_s == 3.0);
    }
}

#[test]
fn engineers_rebuild_and_mend_all_but_the_hull() {
    let mut unit = damaged(damaged(ship("goldfish"), "balloon", 0.0), "hull", 0.5);
    wait(&mut unit, 7.0);
    assert_close(hp(&unit, "balloon"), 0.33 * 912.0);
    wait(&mut unit, 9.0);
    assert_close(hp(&unit, "balloon"), 0.33 * 912.0 + 250.0);
    wait(&mut unit, 60.0);
    assert_eq!([hp(&unit, "balloon"), hp(&unit, "hull")], [912.0, 450.0]);
}

#[test]
fn a_posted_engineer_stays_and_a_broken_gun_is_silent() {
    let mut unit = damaged(damaged(ship("goldfish"), "bow-gun", 0.0), "armor", 0.1);
    let armor = unit.def().anatomy.find("armor");
    (2..4).for_each(|station| unit.post(station, armor).unwrap());
    wait(&mut unit, 30.0);
    let (root, rules) = (mantlet::Frame::IDENTITY, PACK.rules().unwrap().armor);
    assert!(unit.fire(0, &root, &rules).is_none() && unit.fire(1, &root, &rules).is_some());
    assert!(unit.post(0, None).is_err());
}
