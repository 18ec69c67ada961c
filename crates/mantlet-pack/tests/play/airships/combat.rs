//! Collisions, pushes, bursts and whole fights.

use mantlet::{
    armor::{Burst, Luck, ShellDef},
    battle::{Battle, Command, Event, Order, Verdict},
    damage::{Blast, Blaster},
    hull::Pose,
};

use super::*;
use crate::support::{BLUE, RED, aim, assert_near, fire, get, pack, play};

/// A ship that is one box of 10 × 10 × 40 m, with a gun that does not scatter and no crew.
const BLOCK: &str = r#"
[gun.test]
extends = "cannon"
shells = ["SHELL"]
dispersion = "0 mrad"
[airship.block]
extends = "goldfish"
without = ["guns", "stations"]
drag = { longitudinal = 0, lateral = 0, angular = 0 }
shapes = [{ box.size = ["10 m", "10 m", "40 m"] }]
engines.main-engine.at = ["0 m", "0 m", "0 m"]
engines.left-engine.at = ["2 m", "0 m", "0 m"]
engines.right-engine.at = ["-2 m", "0 m", "0 m"]
guns.only = { gun = "test", mount = "light", at = ["0 m", "0 m", "15 m"] }
"#;

/// Two blocks, each at x, z, a heading in degrees and an altitude.
fn blocks(shell: &str, red: [f64; 4], blue: [f64; 4], more: &str) -> Battle {
    let team = |name: &str, [x, z, heading, y]: [f64; 4]| {
        let place =
            format!(r#"at = ["{x} m", "{z} m"], heading = "{heading}°", altitude = "{y} m""#);
        format!(r#"teams.{name} = {{ units = ["block"], {place} }}"#)
    };
    let (block, red, blue) = (BLOCK.replace("SHELL", shell), team("red", red), team("blue", blue));
    let pack = pack(&format!("{block}\n[scenario.test]\n{red}\n{blue}\n{more}"));
    Battle::new(pack.scenario("test").unwrap().battle.clone(), 1).unwrap()
}

fn helm(helm: Helm) -> [Command; 1] {
    [Command { unit: RED, order: Order::Fly(helm) }]
}

#[test]
fn a_ram_keeps_momentum_rebounds_and_costs_both_armor() {
    let mut battle = blocks("cannonball", [0.0, -200.0, 0.0, 100.0], [0.0, 0.0, 0.0, 100.0], "");
    play(&mut battle, &helm(AHEAD), 5.0);
    play(&mut battle, &helm(Helm::default()), 8.0);
    for (id, speed) in [(RED, 20.0 * 0.55 / 2.0), (BLUE, 20.0 * 1.45 / 2.0)] {
        assert_close(get(&battle, id).body.speed(), speed);
        assert_close(hp(get(&battle, id).unit, "armor"), 431.0 - 0.8 * 10.0 * (14.5 - 3.0));
    }
}

#[test]
fn a_ram_on_the_bow_spins_a_ship_and_one_flown_over_is_untouched() {
    for (altitude, spins) in [(100.0, true), (111.0, false)] {
        let mut battle =
            blocks("cannonball", [-80.0, 15.0, -90.0, altitude], [0.0, 0.0, 0.0, 100.0], "");
        play(&mut battle, &helm(AHEAD), 7.0);
        // Pushed toward +X at its bow, it turns left.
        assert_eq!(get(&battle, BLUE).body.turn_rate < -0.01, spins);
    }
}

#[test]
fn the_ground_throws_a_ship_back_with_damage() {
    let mut battle = blocks("cannonball", [0.0, -200.0, 0.0, 400.0], [0.0, 0.0, 0.0, 100.0], "");
    let (mut events, mut highest_rise) =
        (play(&mut battle, &helm(Helm { lift: -1.0, ..Helm::default() }), 1.0), 0.0);
    for _ in 0..1800 {
        events.extend_from_slice(battle.step(&[]).unwrap());
        highest_rise = get(&battle, RED).body.velocity.y.max(highest_rise);
        assert!(get(&battle, RED).body.position().y > -1e-9);
    }
    assert_near(highest_rise, 0.45 * 16.99673, 0.01);
    assert!(events.iter().any(|it| matches!(it, Event::Collided { ground: true, .. })));
    assert!(hp(get(&battle, RED).unit, "armor") < 431.0 - 0.8 * 10.0 * (1.45 * 16.99 - 3.0));
}

#[test]
fn a_tower_stops_a_low_ship_and_not_a_high_one() {
    let tower = "map = \"town\"\n[map.town.obstacles]\ntower = { at = [\"0 m\", \"0 m\"], size = [\"4 m\", \"80 m\", \"4 m\"] }";
    for (altitude, passes) in [(70.0, false), (85.0, true)] {
        let mut battle =
            blocks("cannonball", [0.0, -100.0, 0.0, altitude], [300.0, 0.0, 0.0, 100.0], tower);
        play(&mut battle, &helm(AHEAD), 10.0);
        assert_eq!(get(&battle, RED).body.position().z > 0.0, passes);
        assert_eq!(hp(get(&battle, RED).unit, "armor") == 431.0, passes);
    }
}

#[test]
fn the_minotaur_pushes_where_it_hits() {
    let mut battle =
        blocks("minotaur-shot", [-80.0, 12.0, -90.0, 100.0], [0.0, 0.0, 0.0, 100.0], "");
    play(&mut battle, &[aim(RED, DVec3::new(0.0, 105.0, 12.0))], 1.0);
    play(&mut battle, &[fire(RED)], 0.5);
    let blue = get(&battle, BLUE);
    assert_near(blue.body.velocity.x, 4.0 * 120e3 / 150e3, 0.01);
    let spin = -12.0 * 480e3 / blue.unit.airframe().unwrap().yaw_inertia_kg_m2();
    assert_near(blue.body.turn_rate, spin, 0.05 * spin.abs());
}

#[test]
fn a_mine_waits_for_an_enemy_and_throws_it_back() {
    let mut battle = blocks("phobos-mine", [0.0, -400.0, 0.0, 100.0], [0.0, 0.0, 180.0, 85.0], "");
    play(&mut battle, &[fire(RED)], 10.0);
    assert!(battle.shells()[0].is_mine());
    play(&mut battle, &[Command { unit: BLUE, order: Order::Fly(AHEAD) }], 2.0);
    let events =
        play(&mut battle, &[Command { unit: BLUE, order: Order::Fly(Helm::default()) }], 12.0);
    assert!(events.iter().any(|it| matches!(it, Event::Blasted { unit: BLUE, .. })));
    let blue = get(&battle, BLUE);
    assert_near(blue.body.speed(), 8.0 - 80e3 / 150e3, 0.01);
    assert_close(hp(blue.unit, "armor"), 431.0 - 1.5 * (125.0 - 3.3) - 0.8 * (100.0 - 3.3));
}

#[test]
fn a_blast_fades_with_distance_and_armor_shields_from_it() {
    let (pack, mut blaster) = (pack(""), Blaster::default());
    let (tank, rules) = (pack.unit("crate").unwrap(), pack.rules().unwrap().armor.layers);
    let harms = vec![("explosive".into(), 100.0)];
    let burst = Burst {
        radius_m: 20.0,
        full_within: 0.5,
        at_edge: 0.2,
        harms,
        loss_per_mm: 1.1,
        push_n_s: 0.0,
    };
    let mut shell = ShellDef::clone(&pack.shell("slug").unwrap());
    shell.payload.burst = Some(burst);
    let mut harm = |distance_m: f64, name: &str| {
        let blast = Blast::before(
            &shell,
            &Luck::NOMINAL,
            DVec3::new(1.45 + distance_m, 1.1, 2.0),
            DVec3::NEG_X,
        )?;
        let shock =
            blaster.reach(&blast, (&tank.hull, &tank.anatomy), &Pose::rest(&tank.hull), &rules)?;
        shock
            .harms
            .iter()
            .find(|it| Some(it.component) == tank.anatomy.find(name))
            .map(|it| it.amount)
    };
    assert_close(harm(0.05, "sights").unwrap(), 100.0 - 22.0);
    assert_close(harm(15.0, "hull").unwrap(), 60.0 - 22.0);
    // The far side's plate is behind the near side's.
    assert_close(harm(0.05, "ammunition").unwrap(), 100.0 - 44.0);
    assert_eq!(harm(21.0, "hull"), None);
}

#[test]
fn a_tank_and_a_ship_take_only_their_own_orders() {
    let mut battle = PACK.scenario("air-raid").unwrap().start(1).unwrap().battle;
    assert!(battle.step(&[crate::support::drive(RED, 1.0, 0.0)]).is_err());
    let tank = battle.combatants().find(|it| it.unit.drive().is_some()).unwrap().id;
    assert!(battle.step(&[Command { unit: tank, order: Order::Fly(AHEAD) }]).is_err());
    assert!(battle.step(&helm(Helm { lift: f64::NAN, ..AHEAD })).is_err());
    assert!(
        battle.step(&[Command { unit: RED, order: Order::Use { tool: 8, on: true } }]).is_err()
    );
}

/// How often each of two teams wins.
fn wins(scenario: &str, seeds: u64) -> [u64; 2] {
    let (scenario, mut wins) = (PACK.scenario(scenario).unwrap(), [0; 2]);
    for mut fight in (0..seeds).map(|seed| scenario.start(seed).unwrap()) {
        while fight.battle.verdict().is_none() {
            fight.step(&[]).unwrap();
        }
        if let Some(Verdict::Won(team)) = fight.battle.verdict() {
            wins[team.index()] += 1;
        }
    }
    wins
}

#[test]
fn a_duel_nearly_always_has_a_winner_and_favors_neither_side() {
    let [red, blue] = wins("airship-duel", 60);
    // Three standard deviations of a fair coin.
    assert!(red + blue >= 54 && red.abs_diff(blue) <= 23, "{red} to {blue}");
}

#[test]
fn fleets_and_mixed_battles_end_with_a_winner() {
    for scenario in ["fleet-action", "air-raid"] {
        assert!(wins(scenario, 5).iter().sum::<u64>() >= 4, "{scenario}");
    }
}

#[test]
fn a_saved_air_battle_goes_on_to_the_same_bits() {
    let scenario = PACK.scenario("fleet-action").unwrap();
    let (mut fight, mut copy) = (scenario.start(1).unwrap(), scenario.start(2).unwrap());
    for _ in 0..400 {
        copy.load(&fight.save()).unwrap();
        for _ in 0..7 {
            assert_eq!(fight.step(&[]).unwrap(), copy.step(&[]).unwrap());
        }
        assert_eq!(fight.battle.state_hash(), copy.battle.state_hash());
    }
}

#[test]
fn a_tick_allocates_only_when_a_list_outgrows_itself() {
    let mut fight = PACK.scenario("airship-duel").unwrap().start(1).unwrap();
    let mut allocating = 0;
    while fight.battle.verdict().is_none() {
        let counted = allocation_counter::measure(|| assert!(fight.step(&[]).is_ok()));
        allocating += u64::from(counted.count_total > 0);
    }
    assert!(
        allocating <= 40 && fight.battle.tick() > 1000,
        "{allocating} of {}",
        fight.battle.tick()
    );
}

/// A broadside ship's mean speed against one that only floats, and the least share of HP that
/// any of its components has meanwhile.
fn speed_and_wear(bot: &str) -> (f64, f64) {
    let text = format!(
        "format = 1\n[bot.regular]\n{bot}\n[scenario.it]\nextends = 'airship-duel'\n\
         teams.red.units = ['galleon']\nteams.blue.bot = 'none'"
    );
    let mut fight =
        mantlet_pack::Pack::from_text(&text).unwrap().scenario("it").unwrap().start(1).unwrap();
    let (mut flown_m, mut least) = (0.0, 1.0);
    while fight.battle.verdict().is_none() {
        fight.step(&[]).unwrap();
        let red = fight.battle.combatant(RED).unwrap();
        let (anatomy, health) = (&red.unit.def().anatomy, red.unit.health());
        flown_m += red.body.speed() * fight.battle.def().tick_s;
        least = anatomy.ids().map(|id| health.share(anatomy, id)).fold(least, f64::min);
    }
    (flown_m / fight.battle.time_s(), least)
}

#[test]
fn a_pilot_keeps_to_its_wear_limit_and_its_cruise() {
    let [(_, spared), (_, held), (_, worn)] =
        ["wear_limit = '100%'", "wear_limit = '90%'", "wear_limit = '10%'"].map(speed_and_wear);
    assert_eq!(spared, 1.0);
    assert!((0.9..1.0).contains(&held) && (0.1..0.9).contains(&worn), "{held} and {worn}");
    let [(slow, _), (fast, _)] = ["cruise = '0%'", "cruise = '100%'"].map(speed_and_wear);
    assert!(fast > slow, "{fast} and {slow}");
}
