//! Saved fights and units: the checksum is made right, and what then loads is played on.
//!
//! The first byte picks the scenario. A saved fight starts with a snapshot.
#![no_main]

use std::sync::{Arc, LazyLock};

use mantlet::{Fight, unit::Unit};
use mantlet_fuzz::{play, sow};
use mantlet_pack::Pack;

const SCENARIOS: &str = r#"
format = 1
[scenario.0]
map = "farmland"
distance = "150 m"
teams = { red.units = ["medium"], blue.units = ["light"] }
[scenario.1]
map = "highlands"
teams = { red.units = ["goldfish"], blue.units = ["junker"] }
[scenario.2]
distance = "20 m"
spacing = "2 m"
onlookers.team = "crowd"
teams = { red.units = ["archer"], blue.units = ["man-at-arms"], crowd.units = ["smith"] }
"#;

static FIGHTS: LazyLock<[Fight; 3]> = LazyLock::new(|| {
    let pack = Pack::from_text(SCENARIOS).unwrap();
    ["0", "1", "2"].map(|name| pack.scenario(name).unwrap().start(1).unwrap())
});

libfuzzer_sys::fuzz_target!(init: seed(), |input: &[u8]| {
    let Some((&which, bytes)) = input.split_first() else { return };
    let bytes = [bytes, &xxhash_rust::xxh3::xxh3_64(bytes).to_le_bytes()].concat();
    let mut fight = FIGHTS[usize::from(which) % FIGHTS.len()].clone();

    let first = fight.battle.combatants().next().unwrap();
    if let Ok(mut unit) = Unit::load(Arc::clone(first.unit.def()), &bytes) {
        unit.fire(0, &first.root(), &fight.battle.def().rules.armor);
        unit.work_guns(&first.root(), 1.0, 0.1, 0.1);
        unit.advance(unit.next_change_s().min(5.0), &mut Vec::new());
    }

    let before = fight.battle.state_hash();
    match fight.load(&bytes) {
        Ok(()) => play(&mut fight, 8),
        Err(_) => assert_eq!(fight.battle.state_hash(), before),
    }
});

fn seed() {
    let mut seeds = Vec::new();
    for (which, mut fight) in (0..).zip(FIGHTS.clone()) {
        let input = |saved: Vec<u8>| [&[which], &saved[..saved.len() - 8]].concat();
        // Just after a shot, and now and then.
        for _ in 0..12 {
            play(&mut fight, 40);
            for _ in 0..100 {
                let is_quiet = fight.battle.shells().is_empty();
                play(&mut fight, is_quiet.into());
            }
            seeds.push(input(fight.save()));
            seeds.push(input(fight.battle.combatants().next().unwrap().unit.save()));
        }
    }
    let numbers =
        [0.0, -1.0, 1e-300, 1e9, 1e15, -1e15, 1e300, f64::INFINITY, -f64::INFINITY, f64::NAN];
    let most_of_u64 = [&[0xff; 9][..], &[1]].concat();
    let words = numbers.map(|it| it.to_le_bytes().to_vec());
    sow(
        "snapshot",
        seeds,
        words.into_iter().chain([most_of_u64, vec![0xff, 0xff, 0xff, 0xff, 15]]),
    );
}
