//! Volumes, fragments, fires, wounds and the gun.

use std::f64::consts::PI;

use mantlet::{armor::Outcome, battle::Event, stats::Stat};

use super::*;
use crate::support::{BLUE, assert_near, fight, unit};

fn set_hp(unit: &mut Unit, component: &str, hp: f64) {
    unit.set_hp(unit.def().anatomy.find(component).unwrap(), hp, &mut Vec::new()).unwrap();
}

#[test]
fn the_zones_guard_the_same_on_every_hull_with_insides() {
    let own = "extends = 'medium'\nshapes = [{ at = ['0 m', '1.1 m', '0 m'], box.size = ['1 m', '1 m', '2 m'] }]";
    for keys in ["extends = 'light'", "extends = 'medium'", "extends = 'heavy'", own] {
        let range = Range::new(keys, "plain", 400.0);
        for (from, guarded) in [
            (DVec3::Z, "optics"),
            (DVec3::X, "sights"),
            (DVec3::NEG_X, "ammunition"),
            (DVec3::NEG_Z, "engine"),
        ] {
            let shelled = range.shoot(DVec3::Y * 1.2 + 50.0 * from, DVec3::Y * 1.2);
            let hp = 400.0 * (0.5 + 0.5 * (400.0 - shelled.passage.hits[0].effective_mm) / 400.0);
            let names: Vec<&str> = shelled.losses.iter().map(|loss| loss.0.as_str()).collect();
            assert_eq!(names, ["hull", guarded]);
            shelled.losses.iter().for_each(|loss| assert_near(loss.1, hp, 1e-9));
        }
        for part in range.def.hull.parts() {
            let holds = |corner| part.mesh().bounds().contains(corner);
            assert!(
                part.volumes().iter().all(|it| holds(it.bounds().min) && holds(it.bounds().max))
            );
        }
    }
}

#[test]
fn each_of_many_fragments_ends_at_the_wall_in_its_own_way() {
    let cube = "armor = '20 mm'\nshapes = [{ box.size = ['2 m', '2 m', '2 m'] }]";
    let mut range = Range::new(cube, "plain", 100.0);
    let spall = range.shell.kind.spall.as_mut().unwrap();
    (spall.count, spall.spread, spall.reach_m) = (97, 1.2, 9.0);

    let fragments = range.shoot_at_angle(0.0).passage.fragments;
    assert_eq!(fragments.len(), 97);
    for (n, fragment) in (0..).zip(&fragments) {
        assert_near(fragment.to.abs().max_element(), 1.0, 1e-9);
        let stray = libm::acos(-(fragment.to - fragment.from).normalize().z);
        assert_near(stray, 1.2 * ((f64::from(n) + 0.5) / 97.0).sqrt(), 1e-9);
    }
}

#[test]
fn a_crossed_component_is_damaged_by_its_chance() {
    const SHOTS: u32 = 2000;
    for (component, chance) in [
        ("engine", 0.45),
        ("fuel", 0.45),
        ("turret-ring", 0.45),
        ("optics", 0.45),
        ("gun", 0.33),
        ("loader", 0.33),
        ("ammunition", 0.27),
    ] {
        let keys = format!(
            "extends = 'crate'\ncomponents.{component}.volumes = [{{ from = ['0%', '0%', '0%'], to = ['100%', '100%', '100%'] }}]"
        );
        let mut range = Range::new(&keys, "ap", 100.0);
        let damaged = (0..SHOTS).filter(|&seed| {
            range.set_seed(seed.into());
            range.shoot([50.0, 1.2, 0.0], [0.0, 1.2, 0.0]).lost(component) > 0.0
        });
        assert_near(damaged.count() as f64 / f64::from(SHOTS), chance, 0.035);
    }
}

#[test]
fn a_volume_turns_with_its_part_and_may_be_a_named_shape() {
    let keys = "armor = '20 mm'
        components.gunner = { chance = '100%', volumes = [{ name = 'seat' }] }
        shapes = [
          { box.size = ['4 m', '1 m', '4 m'] },
          { part = 'turret', at = ['0 m', '1 m', '0 m'], box.size = ['3 m', '1 m', '3 m'] },
          { name = 'seat', part = 'turret', at = ['1.2 m', '1 m', '1 m'], cylinder = { diameter = '0.4 m', length = '0.6 m' } },
        ]";
    let mut range = Range::new(keys, "ap", 100.0);
    let shelled = range.shoot([1.2, 1.0, 50.0], [1.2, 1.0, 0.0]);
    assert_eq!((shelled.passage.hits.len(), shelled.lost("gunner")), (2, 400.0));
    range.aim.yaw = PI;
    range.shell.kind.spall = None;
    assert!(!range.shoot([1.2, 1.0, 50.0], [1.2, 1.0, 0.0]).crosses("gunner"));
    assert!(range.shoot([-1.2, 1.0, 50.0], [-1.2, 1.0, 0.0]).crosses("gunner"));
}

#[test]
fn a_box_in_meters_must_be_in_the_hull() {
    let keys = "[tank.t]\nextends = 'medium'\ncomponents.fuel.volumes = [{ at = ['0 m', '1 m', '-9 m'], size = ['1 m', '1 m', '1 m'] }]";
    assert!(pack(keys).unit("t").unwrap_err().to_string().contains("outside the hull"));
}

#[test]
fn fragments_start_behind_the_plate_and_stay_inside() {
    let mut range = Range::new("extends = 'crate'", "he", 400.0);
    let body = range.def.hull.parts()[0].mesh().bounds();
    let is_in_body = |point: DVec3| point.clamp(body.min, body.max).distance(point) < 1e-3;
    let mut thrown = 0;
    for (seed, (from, at)) in (0..).zip(lines(300)) {
        range.set_seed(seed);
        let passage = range.shoot(from, at).passage;
        if passage.hits.iter().all(|hit| hit.spot.part == 0) {
            assert!(
                passage.fragments.iter().all(|it| is_in_body(it.from) && is_in_body(it.to)),
                "{passage:?}"
            );
            thrown += passage.fragments.iter().filter(|it| it.from.distance(it.to) > 0.05).count();
        }
    }
    assert!(thrown > 2000, "{thrown}");
}

#[test]
fn a_shell_that_stays_outside_crosses_nothing() {
    let range = Range::new("extends = 'light'", "ap", 15.0);
    for (from, at) in lines(300) {
        let passage = range.shoot(from, at).passage;
        assert!(passage.outcome != Outcome::Penetrated && passage.crossed.is_empty());
    }
}

#[test]
fn a_wound_weakens_its_job() {
    for (member, stat, factor) in [
        ("driver", Stat::TurnRate, 0.5),
        ("gunner", Stat::AimTime, 1.6),
        ("loader", Stat::Reload, 1.6),
        ("commander", Stat::ViewRange, 0.65),
    ] {
        let mut tank = unit("");
        let whole = tank.stat(stat);
        set_hp(&mut tank, member, 100.0);
        assert_near(tank.stat(stat), whole * (1.0 + factor) / 2.0, 1e-9);
    }
}

#[test]
fn a_knocked_out_gun_is_silent_until_it_is_repaired() {
    let (mut tank, rules) = (unit(""), pack("").rules().unwrap());
    set_hp(&mut tank, "gun", 0.0);
    tank.advance(9.9, &mut Vec::new());
    assert!(tank.fire(0, &Frame::IDENTITY, &rules.armor).is_none());
    tank.advance(0.1, &mut Vec::new());
    assert!(tank.fire(0, &Frame::IDENTITY, &rules.armor).is_some());
}

#[test]
fn a_fire_spreads_to_neighbors_and_the_crew_puts_it_out() {
    // When each fire starts and ends, in tenths of a second.
    let burn = |chance: &str, crew_hp: f64| {
        let more = format!("[condition.fire]\nextends = 'fire'\nspreads.chance = '{chance}'");
        let (mut tank, fire, mut log) =
            (unit(&more), pack(&more).condition("fire").unwrap(), Vec::new());
        ["commander", "loader"].iter().for_each(|member| set_hp(&mut tank, member, crew_hp));
        let anatomy = tank.def().anatomy.clone();
        tank.start_condition(&fire, anatomy.find("engine").unwrap(), &mut Vec::new()).unwrap();
        for tenth in 1..=130 {
            let mut events = Vec::new();
            tank.advance(0.1, &mut events);
            log.extend(events.iter().filter_map(|event| match event {
                HealthEvent::ConditionStarted { component, condition } if *condition == "fire" => {
                    Some(format!("{tenth} {}", anatomy.component(*component).name))
                }
                HealthEvent::ConditionEnded { condition, .. } if *condition == "fire" => {
                    Some(format!("{tenth} out"))
                }
                _ => None,
            }));
        }
        log
    };
    assert_eq!(burn("0%", 200.0), ["50 out"]);
    assert_eq!(burn("0%", 0.0), ["120 out"]);
    assert_eq!(burn("100%", 0.0)[..3], ["20 fuel", "20 hull", "40 ammunition"]);
}

#[test]
fn a_bot_loads_the_shell_that_suits_the_armor() {
    // The crate's front and turret are twice its armor, and every wall of it is upright.
    for (armor_mm, best) in [(10, "75mm-he"), (35, "75mm-shot"), (80, "75mm-apcr")] {
        let more = format!(
            "[tank.crate]\nextends = 'crate'\ngun = '75mm'\narmor = '{armor_mm} mm'\ncomponents.hull.hp = 1e6"
        );
        let mut fight = fight([0.0, -100.0, 0.0], [0.0, 0.0, 180.0], &more);
        fight.bots.release(BLUE);
        let mut fired = Vec::new();
        while fired.len() < 2 && fight.battle.time_s() < 60.0 {
            fired.extend(fight.step(&[]).unwrap().iter().filter_map(|event| match event {
                Event::Fired { shell, .. } => Some(shell.clone()),
                _ => None,
            }));
        }
        assert_eq!(fired[1], best);
    }
}
