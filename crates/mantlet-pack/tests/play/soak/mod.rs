//! Fights over random valid packs, with extreme values among them.
//!
//! `MANTLET_SOAK=100000` plays that many fights, and `MANTLET_SOAK=500..520` just those.

mod draft;

use std::{panic::catch_unwind, sync::Arc};

use draft::Draft;
use mantlet::{
    Scenario,
    battle::{Battle, Combatant},
    dice::{Dice, Purpose},
    stats::Stat,
};
use mantlet_pack::{Pack, PackError};

const FIGHTS_A_PACK: u64 = 20;
const MOST_TICKS: f64 = 150.0;

#[test]
fn no_valid_pack_breaks_a_fight() {
    let fights = std::env::var("MANTLET_SOAK").unwrap_or("200".into());
    let (first, last) = fights.split_once("..").unwrap_or(("0", &fights));
    let [first, last] = [first, last].map(|it| it.parse::<u64>().unwrap().div_ceil(FIGHTS_A_PACK));
    let (mut broken, mut wounds) = (Vec::new(), 0);
    for number in first..last {
        let mut draft = Draft::random(number);
        let Ok(fights) = catch_unwind(std::panic::AssertUnwindSafe(|| play(&mend(&mut draft))))
        else {
            let from = number * FIGHTS_A_PACK;
            println!(
                "Fights {from}..{} break with:\n{}",
                from + FIGHTS_A_PACK,
                shrunk(draft).text()
            );
            broken.push(from);
            continue;
        };
        wounds += fights;
    }
    let fights = (last - first) * FIGHTS_A_PACK;
    println!("{fights} fights; in {wounds} of them someone was hurt.");
    assert!(broken.is_empty(), "the packs of these fights break them: {broken:?}");
    assert!(fights < 200 || wounds > fights / 3, "too few come to blows to prove anything");
}

fn load(draft: &Draft) -> Result<Scenario, PackError> {
    let mut scenario = Scenario::clone(&*Pack::from_text(&draft.text())?.scenario("soak")?);
    let battle = Arc::make_mut(&mut scenario.battle);
    battle.time_limit_s = battle.time_limit_s.min(MOST_TICKS * battle.tick_s);
    Ok(scenario)
}

/// Leaves out what is refused, until the pack is valid.
fn mend(draft: &mut Draft) -> Scenario {
    let mut roll = Dice::new(0, 0, Purpose::Check).roll();
    loop {
        let errors = match load(draft) {
            Ok(scenario) => return scenario,
            Err(error) => error.errors,
        };
        let places = errors.iter().filter_map(|error| error.location.as_ref());
        let lines: Vec<usize> =
            places.filter(|at| at.file == "pack.toml").map(|at| at.line).collect();
        if draft.leave_out(|line| lines.contains(&line)) == 0 {
            // The error stands at a table's header, or at a value that a change has made wrong.
            if draft.lines.iter().all(|line| !line.1) {
                *draft = Draft::random(roll.below(u32::MAX).into());
            }
            draft.leave_out(|_| roll.chance(0.3));
        }
    }
}

/// `draft` with only the changes that it needs to break a fight.
fn shrunk(mut draft: Draft) -> Draft {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| ()));
    for width in [64, 16, 4, 1] {
        for start in (1..draft.lines.len() + 1).step_by(width).rev() {
            let mut less = draft.clone();
            if less.leave_out(|line| (start..start + width).contains(&line)) > 0
                && catch_unwind(|| load(&less).map(|it| play(&it)).is_ok()).is_err()
            {
                draft = less;
            }
        }
    }
    std::panic::set_hook(hook);
    draft
}

/// Plays a pack's fights. Returns in how many someone was hurt.
fn play(scenario: &Scenario) -> u64 {
    let hurts = |&seed: &u64| {
        let (mut fight, def) = (scenario.start(seed).unwrap(), &scenario.battle);
        while fight.battle.verdict().is_none() {
            assert!(fight.battle.time_s() < def.time_limit_s, "the fight does not end");
            fight.step(&[]).unwrap();
            assert_sound(&fight.battle);
        }
        // Only what holds a NaN differs from itself.
        assert_eq!(fight.battle.snapshot(), fight.battle.snapshot());
        fight.load(&fight.save()).unwrap();
        fight.battle.combatants().any(|Combatant { unit, .. }| {
            let anatomy = &unit.def().anatomy;
            anatomy.ids().any(|id| unit.health().share(anatomy, id) < 1.0)
        })
    };
    (0..FIGHTS_A_PACK).filter(hurts).count() as u64
}

/// What must hold after every step.
pub fn assert_sound(battle: &Battle) {
    for event in battle.events() {
        assert_eq!(event, &event.clone(), "an event holds a NaN");
    }
    for flight in battle.shells().iter().map(|shell| shell.flight()) {
        assert!(flight.position.is_finite() && flight.velocity.is_finite(), "{flight:?}");
    }
    let terrain = battle.def().world.terrain();
    for Combatant { name, unit, body, .. } in battle.combatants() {
        let motion = body.position().length() + body.velocity.length() + body.turn_rate;
        assert!(motion.is_finite() && body.frame.basis.is_finite(), "`{name}` is lost: {body:?}");
        let (height_m, ground_m) = (body.position().y, terrain.height(body.place()));
        let slack_m = 0.011 + 1e-12 * ground_m.abs();
        assert!(height_m >= ground_m - slack_m, "`{name}` is at {height_m} m, under {ground_m} m");

        let anatomy = &unit.def().anatomy;
        for share in anatomy.ids().map(|id| unit.health().share(anatomy, id)) {
            assert!((0.0..=1.0).contains(&share), "`{name}` has {share} of a component's HP");
        }
        for stat in Stat::ALL {
            assert!(unit.stat(stat) >= 0.0, "`{name}` has {} {stat:?}", unit.stat(stat));
        }
    }
}

#[test]
fn no_downdraft_presses_a_ship_through_the_hills() {
    let wind = "format = 1\nrules.air.wind = ['0 m/s', '-1e12 m/s', '0 m/s']";
    let scenario = Pack::from_text(wind).unwrap().scenario("fleet-action").unwrap();
    let mut fight = scenario.start(1).unwrap();
    for _ in 0..30 {
        fight.step(&[]).unwrap();
        assert_sound(&fight.battle);
    }
}
