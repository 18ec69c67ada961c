//! Snapshots, hashes and bad commands.

use mantlet::{
    DVec3, Fight,
    battle::{Battle, Command, Deployment, Order, Snapshot, UnitId},
};
use mantlet_pack::Pack;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::*;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn rewinding_and_replaying_every_tick_gives_the_same_hash(seed: u64) {
        for name in ["tank-duel", "tank-battle"] {
            let scenario = Pack::built_in().scenario(name).unwrap();
            // The copy starts from another seed, so all that it gets right it has from the bytes.
            let (mut fight, mut copy) = (scenario.start(seed).unwrap(), scenario.start(!seed).unwrap());
            while fight.battle.verdict().is_none() {
                let (saved, snapshot) = (fight.save(), fight.battle.snapshot());
                let events = fight.step(&[]).unwrap().to_vec();
                let hash = fight.battle.state_hash();

                copy.load(&saved).unwrap();
                prop_assert_eq!(copy.step(&[]).unwrap(), &events[..]);
                prop_assert_eq!(copy.battle.state_hash(), hash);

                fight.battle.restore(&snapshot).unwrap();
                prop_assert_ne!(fight.battle.state_hash(), hash);
                prop_assert_eq!(fight.battle.step(copy.commands()).unwrap(), &events[..]);
                prop_assert_eq!(fight.battle.state_hash(), hash);
            }
        }
    }
}

/// How many allocations the ticks of a whole fight make, and how many ticks it has.
fn allocations(mut fight: Fight) -> (u64, u64) {
    let counted = allocation_counter::measure(|| {
        while fight.battle.verdict().is_none() {
            fight.step(&[]).unwrap();
        }
    });
    (counted.count_total, fight.battle.tick())
}

#[test]
fn a_tank_battle_among_obstacles_allocates_only_to_grow_its_lists() {
    let (count, ticks) =
        allocations(Pack::built_in().scenario("tank-battle").unwrap().start(1).unwrap());
    // Some thirty lists that all units share, each doubled a few times.
    assert!(ticks > 1000 && count < 150, "{count} in {ticks} ticks");
}

#[test]
fn bots_that_plan_again_and_again_reuse_their_memory() {
    let more = r#"map = "m"
        [map.m]
        size = ["100 m", "300 m"]
        obstacles.wall = { at = ["0 m", "0 m"], size = ["400 m", "10 m", "3 m"] }"#;
    // The wall parts them for good, so both search the map until the time limit.
    let mut fight = fight([0.0, -100.0, 0.0], [0.0, 100.0, 180.0], more);
    (0..3000).for_each(|_| assert!(fight.step(&[]).is_ok()));
    let (count, ticks) = allocations(fight);
    // Dozens of searches follow. A longer one than any before may still grow a list.
    assert!(ticks > 10_000 && count < 5, "{count} in {ticks} ticks");
}

#[test]
fn a_rollback_and_its_replay_allocate_nothing() {
    for name in ["tank-battle", "fleet-action"] {
        let mut fight = Pack::built_in().scenario(name).unwrap().start(1).unwrap();
        let (start, mut ticks) = (fight.battle.snapshot(), Vec::new());
        while fight.battle.verdict().is_none() {
            fight.step(&[]).unwrap();
            ticks.push(fight.commands().to_vec());
        }
        let (battle, hash) = (&mut fight.battle.clone(), fight.battle.state_hash());
        let mut replay = || {
            battle.restore(&start).unwrap();
            ticks.iter().for_each(|commands| assert!(battle.step(commands).is_ok()));
        };
        // A clone's lists are only as long as they were just then.
        assert!(allocation_counter::measure(&mut replay).count_total > 0);
        assert_eq!(allocation_counter::measure(&mut replay).count_total, 0, "{name}");
        assert_eq!(battle.state_hash(), hash);
    }
}

fn pair() -> Battle {
    battle(
        [0.0, -50.0, 0.0],
        [0.0, 50.0, 180.0],
        "[tank.crate]\nextends = \"crate\"\ncomponents.hull.hp = 1",
    )
}

#[test]
fn a_bad_command_is_an_error_and_changes_nothing() {
    let mut battle = pair();
    play(&mut battle, &[fire(RED)], 1.0);
    let hash = battle.state_hash();
    for (bad, cause) in [
        (drive(RED, f64::NAN, 0.0), "from −1 to 1"),
        (drive(RED, 0.0, 1.5), "from −1 to 1"),
        (aim(RED, DVec3::INFINITY), "finite"),
        (fire(BLUE), "destroyed"),
        (fire(UnitId(2)), "no unit 2"),
        (Command { unit: RED, order: Order::Fire { gun: 1 } }, "no gun 1"),
        (Command { unit: RED, order: Order::Load { gun: 0, shell: 1 } }, "no shell 1"),
    ] {
        let error = battle.step(&[drive(RED, 1.0, 0.0), bad]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(battle.state_hash(), hash);
    }
}

#[test]
fn a_damaged_foreign_or_newer_snapshot_is_refused() {
    let bytes = pair().snapshot().to_bytes();
    let refusal = |bytes: &[u8]| Snapshot::from_bytes(bytes).unwrap_err().to_string();
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x10;
        assert!(
            Snapshot::from_bytes(&flipped).is_err() && Snapshot::from_bytes(&bytes[..at]).is_err()
        );
    }
    assert!(refusal(&[b"MNTS", &[9, 0][..], &bytes[6..]].concat()).contains("format 9"));
    assert!(refusal(&unit("").save()).contains("not a snapshot"));

    let mut duel = Pack::built_in().scenario("tank-duel").unwrap().start(1).unwrap().battle;
    let hash = duel.state_hash();
    assert!(duel.restore(&Snapshot::from_bytes(&bytes).unwrap()).is_err());
    assert_eq!(duel.state_hash(), hash);
}

/// `saved` with `number` written at a byte, and its checksum made right again.
fn forged(saved: &[u8], at: usize, number: f64) -> Vec<u8> {
    let mut bytes = saved[..saved.len() - 8].to_vec();
    bytes[at..at + 8].copy_from_slice(&number.to_le_bytes());
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_forged_place_is_refused_with_its_cause() {
    let mut fight = fight([0.0, -50.0, 0.0], [0.0, 50.0, 180.0], "map = 'farmland'");
    let saved = fight.save();
    let z = get(&fight.battle, RED).body.position().z.to_le_bytes();
    let z_at = saved.windows(8).position(|it| it == z).unwrap();
    for (number, cause) in [(f64::NAN, "damaged"), (1e12, "another map"), (1e99, "none can be")] {
        let error = fight.load(&forged(&saved, z_at, number)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_forged_save_of_tanks_airships_or_people_is_refused_or_plays_on() {
    let built_in = |name| Pack::built_in().scenario(name).unwrap().start(1).unwrap();
    let tanks = fight([0.0, -50.0, 0.0], [0.0, 50.0, 180.0], "map = 'farmland'");
    for mut fight in [tanks, built_in("airship-duel"), built_in("sword-duel")] {
        while fight.battle.shells().is_empty() && fight.battle.tick() < 300 {
            fight.step(&[]).unwrap();
        }
        let saved = fight.save();
        for at in 0..saved.len() - 16 {
            for number in [f64::NAN, f64::INFINITY, -1e300, 1e250, 1e49, 0.0] {
                let mut copy = fight.clone();
                match copy.load(&forged(&saved, at, number)) {
                    Ok(()) => (0..8).for_each(|_| drop(copy.step(&[]))),
                    Err(_) => assert_eq!(copy.save(), saved),
                }
            }
        }
    }
}

#[test]
fn a_unit_deployed_late_is_rewound_and_restored_with_the_rest() {
    let mut battle = pair();
    let before = battle.snapshot();
    let late = Deployment {
        name: "late".into(),
        place: [30.0, 0.0].into(),
        ..battle.def().deployments[1].clone()
    };
    let id = battle.deploy(&late).unwrap();
    play(&mut battle, &[drive(id, 1.0, 0.0)], 1.0);
    let (after, hash) = (battle.snapshot(), battle.state_hash());

    battle.restore(&before).unwrap();
    assert!(battle.combatant(id).is_none());
    battle.restore(&after).unwrap();
    assert_eq!(battle.state_hash(), hash);
}
