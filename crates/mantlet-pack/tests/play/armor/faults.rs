//! Faults that players have reported against released games, each shown to be absent.

use mantlet::{armor::Outcome, battle::Event, hull::Role};

use super::*;
use crate::support::{BLUE, RED, aim, assert_near, battle, drive, fire, get, play};

const KINDS: [&str; 5] = ["plain", "ap", "apcr", "heat", "he"];

#[test]
fn three_thin_sheets_do_not_stop_a_far_stronger_shell() {
    for kind in KINDS {
        for gap_m in [0.001, 0.006, 0.1] {
            let sheets = [0.0, 1.0, 2.0].map(|n| sheet(-n * gap_m, 5.0, ""));
            let shelled = Range::of(&sheets, kind, 100.0).shoot_at_angle(60.0);
            assert!(shelled.passage.hits.iter().all(|hit| hit.result == Outcome::Penetrated));
            // Together they cost no more than one plate of 15 mm at 60°.
            assert!(shelled.effective_mm().iter().sum::<f64>() <= 30.0, "{shelled:?}");
        }
    }
}

#[test]
fn a_stronger_gun_never_does_worse() {
    // This line passes the heavy's gun, and then meets its thick shield.
    let by_the_gun = ([-86.603, 12.0, 50.0].into(), [1.002, 2.106, 1.735].into());
    for (kind, tank) in KINDS.into_iter().flat_map(|kind| [(kind, "medium"), (kind, "heavy")]) {
        let mut range = Range::new(&format!("extends = '{tank}'"), kind, 0.0);
        for (seed, (from, at)) in (0..).zip(lines(400).chain([by_the_gun])) {
            range.set_seed(seed);
            let shots = [30.0, 70.0, 110.0, 200.0, 600.0].map(|mm| {
                range.set_penetration(mm);
                range.shoot(from, at)
            });
            for (weak, strong) in shots.iter().zip(&shots[1..]) {
                let got_in = weak.passage.outcome == Outcome::Penetrated;
                assert!(!got_in || strong.passage.outcome == Outcome::Penetrated);
                // A burst spreads its harm thinly, so only the hull's loss compares with it.
                let compared =
                    weak.losses.iter().filter(|it| got_in || kind != "he" || it.0 == "hull");
                for (component, hp) in compared {
                    assert!(
                        strong.lost(component) >= hp - 1e-6,
                        "{kind} {component}\n{weak:?}\n{strong:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn armor_behind_an_overlap_is_not_ignored() {
    let overlap = [slab(0.0, -60.0, ""), slab(-40.0, -100.0, "")];
    for (behind, mm) in [
        (slab(-500.0, -570.0, ""), vec![100.0, 70.0]),
        (sheet(-0.5, 70.0, ""), vec![100.0, 70.0]),
        (sheet(-0.05, 70.0, ""), vec![170.0]),
    ] {
        let shelled =
            Range::of(&[&overlap[..], &[behind]].concat(), "plain", 160.0).shoot_at_angle(0.0);
        assert_eq!(shelled.effective_mm(), mm);
        assert_eq!(shelled.passage.hits.last().unwrap().result, Outcome::Stopped);
    }
}

#[test]
fn a_concave_joint_is_no_weaker_than_its_plates() {
    // A V that opens toward the gun, of two sheets or of two slabs, each 100 mm at 45°.
    let sheets = "{ corners = [['0 m', '-1 m', '0 m'], ['1 m', '-1 m', '1 m'], ['1 m', '1 m', '1 m'], ['0 m', '1 m', '0 m']], thickness = '100 mm', mirror = true }";
    let slabs = "{ turn = '45 deg', at = ['0.3 m', '0 m', '0.3 m'], box.size = ['2 m', '2 m', '0.1 m'], solid = true, mirror = true }";
    for joint in [sheets, slabs] {
        let range = Range::of(&[joint.into()], "plain", 1e4);
        for x in [0.0, 1e-9, 1e-6, 1e-4, 0.01, 0.05, 0.2].into_iter().flat_map(|x| [x, -x]) {
            let shelled = range.shoot([x, 0.1, 50.0], [x, 0.1, 0.0]);
            assert!(
                shelled.passage.hits[0].effective_mm >= 100.0 * 2f64.sqrt() - 1e-3,
                "{x} {shelled:?}"
            );
        }
    }
}

#[test]
fn fragments_do_not_cross_thick_armor() {
    // The driver sits off the shell's line, behind a bulkhead that starts 0.5 m inside.
    let driver_is_hit = |bulkhead_mm: f64| {
        let keys = format!(
            "armor = '20 mm'
            components.driver.volumes = [{{ at = ['0.7 m', '0 m', '0 m'], size = ['1.2 m', '2 m', '1 m'] }}]
            shapes = [{{ box.size = ['4 m', '4 m', '4 m'] }}, {}]",
            sheet(1.5, bulkhead_mm, ", spaced = true")
        );
        let mut range = Range::new(&keys, "ap", 600.0);
        (0..50).any(|seed| {
            range.set_seed(seed);
            let shelled = range.shoot([0.0, 0.0, 50.0], DVec3::ZERO);
            assert_eq!(shelled.passage.fragments.len(), 12);
            shelled.crosses("driver")
        })
    };
    assert!(driver_is_hit(3.0) && !driver_is_hit(9.0));
}

#[test]
fn a_bounce_does_not_restart_inside_the_hull() {
    // It gets through nothing, so it must never meet an inner face or a component.
    for keys in ["extends = 'light'", "extends = 'medium'", "extends = 'heavy'"] {
        let (range, mut bounces) = (Range::new(keys, "plain", 10.0), 0);
        for (from, at) in lines(3000) {
            let shelled = range.shoot(from, at);
            let hits = &shelled.passage.hits;
            bounces += hits.iter().filter(|hit| hit.result == Outcome::Ricochet).count();
            assert!(hits.iter().all(|hit| hit.entering || hit.role != Role::Armor), "{shelled:?}");
            assert!(shelled.passage.crossed.is_empty() && shelled.losses.is_empty());
        }
        assert!(bounces > 200, "{bounces}");
    }
}

#[test]
fn blast_does_not_pass_a_moving_plate() {
    // Blue charges at 50 m/s, and so moves 25 m in the slowest tick. Its front alone is thick.
    for rate in [2.0, 30.0, 240.0] {
        let more = format!(
            "ticks_per_second = {rate}
            [rules.armor]
            spread = '0%'
            [shell.slug]
            extends = 'slug'
            kind = 'he'
            damage = 400
            [tank.crate]
            extends = 'crate'
            plates = [{{ facing = 'front', thickness = '150 mm' }}]
            top_speed = '50 m/s'
            acceleration = '100 m/s2'"
        );
        let mut battle = battle([0.0, 0.0, 0.0], [0.0, 200.0, 180.0], &more);
        play(&mut battle, &[aim(RED, DVec3::new(0.0, 1.15, 100.0)), drive(BLUE, 1.0, 0.0)], 2.0);
        let events = play(&mut battle, &[fire(RED)], 0.5);
        assert!(
            events.iter().any(|it| matches!(it, Event::Struck { outcome: Outcome::Stopped, .. }))
        );
        let blue = get(&battle, BLUE);
        assert!(blue.body.velocity.length() > 40.0);
        assert_near(
            blue.unit.health().hp(blue.unit.def().anatomy.core.unwrap()),
            1000.0 - (200.0 - 165.0),
            1e-6,
        );
    }
}

#[test]
fn one_shot_does_not_roll_twice_for_one_component() {
    // The shell and every fragment cross both of the driver's boxes.
    let keys = "extends = 'crate'
        components.driver.volumes = [
          { from = ['0%', '0%', '0%'], to = ['100%', '100%', '100%'] },
          { from = ['50%', '0%', '0%'], to = ['100%', '100%', '100%'] },
        ]";
    let (mut range, mut damaged) = (Range::new(keys, "ap", 100.0), 0);
    for seed in 0..2000 {
        range.set_seed(seed);
        let shelled = range.shoot([50.0, 1.2, 0.0], [0.0, 1.2, 0.0]);
        assert_eq!(
            shelled.passage.crossed.iter().filter(|it| it.component == "driver").count(),
            26
        );
        assert!([0.0, 400.0].contains(&shelled.lost("driver")));
        damaged += u32::from(shelled.lost("driver") > 0.0);
    }
    // Two rolls would make it 55 %.
    assert_near(f64::from(damaged) / 2000.0, 0.33, 0.035);
}

#[test]
fn a_stopped_shot_never_hurts_more_than_one_that_gets_through() {
    let total = |shelled: &Shelled| shelled.losses.iter().map(|loss| loss.1).sum::<f64>();
    for keys in ["extends = 'light'", "extends = 'medium'"] {
        let [weak, strong] = [5.0, 2000.0].map(|mm| Range::new(keys, "he", mm));
        let mut compared = 0;
        for (from, at) in lines(400) {
            let (stopped, through) = (weak.shoot(from, at), strong.shoot(from, at));
            if through.passage.outcome == Outcome::Penetrated {
                assert!(
                    stopped.lost("hull") < through.lost("hull")
                        && total(&stopped) < total(&through),
                    "{:?} {:?}",
                    stopped.losses,
                    through.losses
                );
                compared += u32::from(total(&stopped) > 0.0);
            }
        }
        assert!(compared > 200, "{compared}");
    }
}
