//! Duels and skirmishes.

use mantlet::{
    Fight,
    arms::Stroke,
    battle::{Command, Deed, Event, Exchange, Move, Order, TeamId, UnitId, Verdict},
    character::Counterstrike,
};
use mantlet_pack::Pack;

use crate::support::{BLUE, RED, drive, get, pack, play};

const PEOPLE: &str = r#"
[character]
plain = { attributes = { strength = 2 }, skills = { sword = 3, dodge = 3 } }
novice = { extends = "plain", skills = { sword = 0, dodge = 0 } }
master = { extends = "plain", skills = { sword = 6, dodge = 6 } }
patient = { extends = "plain", attributes = { emotion = 4, intuition = 4 } }
mistimed = { extends = "plain", attributes = { emotion = 2, intuition = -10 } }

[person]
plain = { character = "plain", weapon = "longsword" }
plated = { extends = "plain", wears = ["harness"] }
novice = { extends = "plain", character = "novice" }
master = { extends = "plain", character = "master" }
patient = { extends = "plain", character = "patient" }
mistimed = { extends = "plain", character = "mistimed" }
frail = { extends = "plain", weapon = "glass" }

[sword.glass]
extends = "longsword"
toughness = 10
"#;

/// `more` may start with keys of the scenario, which is called `test`.
fn meeting(red: &str, blue: &str, more: &str) -> Pack {
    let teams = format!("teams.red.units = ['{red}']\nteams.blue.units = ['{blue}']");
    let distance = if more.contains("distance") { "" } else { "distance = '5 m'" };
    pack(&format!("{PEOPLE}\n[scenario.test]\n{distance}\n{teams}\n{more}"))
}

fn finish(mut fight: Fight) -> (Fight, Vec<Deed>) {
    let mut deeds = Vec::new();
    while fight.battle.verdict().is_none() {
        deeds.extend(fight.step(&[]).unwrap().iter().filter_map(deed).cloned());
    }
    (fight, deeds)
}

fn deed(event: &Event) -> Option<&Deed> {
    if let Event::Deed(deed) = event { Some(deed) } else { None }
}

/// The share of `seeds` fights that each of the first two teams wins.
fn wins(pack: &Pack, scenario: &str, seeds: u32) -> [f64; 2] {
    let scenario = pack.scenario(scenario).unwrap();
    let verdict = |seed: u32| finish(scenario.start(seed.into()).unwrap()).0.battle.verdict();
    let verdicts: Vec<_> = (0..seeds).map(verdict).collect();
    let won = |team| verdicts.iter().filter(|&&it| it == Some(Verdict::Won(TeamId(team)))).count();
    let shares = [0, 1].map(|team| won(team) as f64 / f64::from(seeds));
    println!("{}: {shares:?}", scenario.name);
    shares
}

#[test]
fn plate_skill_and_patience_each_win_clearly() {
    for (better, worse) in
        [("plated", "plain"), ("master", "novice"), ("patient", "plain"), ("patient", "mistimed")]
    {
        let [share, _] = wins(&meeting(better, worse, ""), "test", 1000);
        assert!(share > 0.7, "{better} beats {worse} in only {share}");
    }
}

#[test]
fn no_side_gains_from_its_place_in_the_order() {
    for who in ["plain", "patient"] {
        // Three standard deviations of 1,500 fair fights are 3.9 %.
        let [red, blue] = wins(&meeting(who, who, ""), "test", 1500);
        assert!((red - 0.5).abs() < 0.039 && red + blue > 0.99, "{who}: {red} and {blue}");
    }
}

#[test]
fn either_side_can_win_the_built_in_fights_and_one_does() {
    let pack = Pack::built_in();
    for (scenario, seeds) in [("sword-duel", 400), ("archers-vs-knights", 60), ("brawl", 60)] {
        let [first, second] = wins(&pack, scenario, seeds);
        assert!(first + second > 0.97 && first.min(second) > 0.1, "{scenario}: {first}, {second}");
    }
}

#[test]
fn a_counterstrike_follows_a_seized_opening_and_finds_the_throat() {
    let (scenario, mut throats) = (meeting("patient", "plated", "").scenario("test").unwrap(), 0);
    for seed in 0..50 {
        let (deeds, mut seized) = (finish(scenario.start(seed).unwrap()).1, false);
        for (index, deed) in deeds.iter().enumerate() {
            match deed {
                Deed::Watched { open, answer, .. } => {
                    seized = *open && *answer == Counterstrike::Seized
                }
                Deed::Attacked { by, result: Exchange::Opening, .. } => {
                    let Deed::Wounded { wound, .. } = &deeds[index + 1] else {
                        panic!("{deeds:?}")
                    };
                    assert!(
                        seized && *by == RED && wound.zone == "throat" && wound.armor.is_none()
                    );
                    throats += 1;
                }
                _ => {}
            }
        }
    }
    assert!(throats > 15, "{throats}");
}

#[test]
fn patience_runs_out_after_as_many_exchanges() {
    let mut battle =
        meeting("patient", "plain", "").scenario("test").unwrap().start(1).unwrap().battle;
    let is_over =
        |events: Vec<Event>| events.contains(&Event::Deed(Deed::LostPatience { unit: RED }));
    // Emotion 4, and lulls of 2.5 s.
    assert!(!is_over(play(
        &mut battle,
        &[Command { unit: RED, order: Order::Move(Move::Wait) }],
        9.9
    )));
    assert!(is_over(play(&mut battle, &[], 0.2)));
}

#[test]
fn a_broken_sword_leaves_the_fists() {
    let pack = meeting("frail", "plated", "time_limit = '20 s'\nteams.blue.bot = 'none'");
    let (fight, deeds) = finish(pack.scenario("test").unwrap().start(1).unwrap());
    assert!(!get(&fight.battle, RED).unit.fighter().unwrap().is_armed());
    assert!(
        deeds.iter().any(|it| matches!(it, Deed::Attacked { weapon, .. } if *weapon == "fist"))
    );
}

#[test]
fn an_archer_leads_a_target_that_runs_across() {
    let pack = meeting(
        "archer",
        "plain",
        "distance = '30 m'\nskill = 10\nteams.blue.bot = 'none'\nteams.blue.heading = '90 deg'",
    );
    let is_hit = |&seed: &u64| {
        let mut fight = pack.scenario("test").unwrap().start(seed).unwrap();
        fight.step(&[drive(BLUE, 1.0, 0.0)]).unwrap();
        // The first arrow meets someone still speeding up; the second, a steady 4.5 m/s.
        let mut hit = false;
        while fight.battle.time_s() < 9.0 && fight.battle.verdict().is_none() {
            hit |= fight
                .step(&[])
                .unwrap()
                .iter()
                .any(|it| matches!(deed(it), Some(Deed::Wounded { .. })));
        }
        hit
    };
    // Aimed straight, each would pass 3 m behind.
    assert!((0..30).filter(is_hit).count() > 8);
}

#[test]
fn any_weapon_can_hit_any_unit() {
    // An arrow and a sword do nothing to a tank's 40 mm.
    for (who, distance) in [("archer", "40 m"), ("plain", "8 m")] {
        let more = format!("distance = '{distance}'\ntime_limit = '20 s'\nteams.blue.bot = 'none'");
        let (fight, deeds) =
            finish(meeting(who, "crate", &more).scenario("test").unwrap().start(1).unwrap());
        assert!(deeds.iter().any(|it| matches!(it, Deed::Wounded { unit: BLUE, .. })), "{who}");
        let tank = get(&fight.battle, BLUE).unit;
        assert!(
            tank.def().anatomy.ids().all(|id| tank.health().share(&tank.def().anatomy, id) == 1.0)
        );
    }
    let more =
        "distance = '100 m'\naltitude = '30 m'\ntime_limit = '20 s'\nteams.blue.bot = 'none'";
    let (_, deeds) =
        finish(meeting("archer", "goldfish", more).scenario("test").unwrap().start(1).unwrap());
    assert!(deeds.iter().any(|it| matches!(it, Deed::Wounded { wound, .. } if wound.zone == "balloon" && !wound.harms.is_empty())));

    let pack = meeting("crate", "plated", "distance = '100 m'\nteams.blue.bot = 'none'");
    assert_eq!(wins(&pack, "test", 3), [1.0, 0.0]);
}

#[test]
fn morals_decide_who_obeys_joins_or_turns() {
    let scenario = Pack::built_in().scenario("brawl").unwrap();
    let (watch, gang, crowd) = (TeamId(0), TeamId(1), TeamId(2));
    for (first, victim) in [(UnitId(0), UnitId(2)), (UnitId(2), UnitId(0))] {
        let mut battle = scenario.start(1).unwrap().battle;
        let attack = Order::Move(Move::Attack { target: victim, stroke: Stroke::Cut });
        play(&mut battle, &[Command { unit: first, order: attack }], 2.0);
        let decide = |id| Command { unit: UnitId(id), order: Order::Move(Move::Decide) };
        // The gambler looks first, at four against two.
        play(&mut battle, &[15, 6, 7, 8, 9, 10, 11, 12, 13, 14].map(decide), 0.1);

        let team_of = |name: &str| battle.combatants().find(|it| *it.name == name).unwrap().team;
        let (judged, doubting) = if first == RED { (gang, crowd) } else { (watch, watch) };
        assert_eq!(["porter", "apprentice", "bailiff"].map(team_of), [watch; 3]);
        assert_eq!(["preacher", "smith"].map(team_of), [judged; 2]);
        assert_eq!(["ferryman", "tinker", "baker"].map(team_of), [doubting; 3]);
        assert_eq!(["pilgrim", "gambler"].map(team_of), [crowd, gang]);
    }
}

#[test]
fn a_saved_fight_on_foot_goes_on_the_same() {
    let pack = Pack::built_in();
    for (name, ticks) in [("sword-duel", 70), ("archers-vs-knights", 400), ("brawl", 150)] {
        let scenario = pack.scenario(name).unwrap();
        let (mut fight, mut loaded) = (scenario.start(5).unwrap(), scenario.start(6).unwrap());
        for _ in 0..ticks {
            fight.step(&[]).unwrap();
        }
        loaded.load(&fight.save()).unwrap();
        assert_eq!(finish(fight).0.battle.state_hash(), finish(loaded).0.battle.state_hash());
    }
}

#[test]
fn orders_that_make_no_sense_are_refused() {
    let battle = meeting("plain", "crate", "distance = '20 m'")
        .scenario("test")
        .unwrap()
        .start(1)
        .unwrap()
        .battle;
    let attack = |target| Move::Attack { target, stroke: Stroke::Cut };
    for (unit, order) in
        [(BLUE, Move::Wait), (RED, attack(RED)), (RED, attack(UnitId(9))), (RED, Move::Decide)]
    {
        assert!(battle.check(&Command { unit, order: Order::Move(order) }).is_err(), "{order:?}");
    }
}

/// An archer, a `friend` halfway to the enemy and `aside` meters off that line, and an enemy 60 m
/// away. Only the archer has a bot. Returns whether they shoot.
fn shoots_past(friend: &str, aside: f64, bot: &str) -> bool {
    let pack = pack(&format!(
        r#"{PEOPLE}
        [bot.regular]
        {bot}
        [scenario.test]
        teams.red.units = [
            {{ unit = "archer", at = ["0 m", "-30 m"], heading = "0°" }},
            {{ unit = "{friend}", at = ["{aside} m", "0 m"], heading = "0°" }},
        ]
        teams.blue.units = [{{ unit = "plain", at = ["0 m", "30 m"] }}]"#
    ));
    let mut fight = pack.scenario("test").unwrap().start(1).unwrap();
    (1..3).for_each(|id| fight.bots.release(UnitId(id)));
    (0..150).any(|_| fight.step(&[]).unwrap().iter().any(|it| matches!(it, Event::Fired { .. })))
}

#[test]
fn an_archer_holds_the_shot_only_for_what_is_in_its_way() {
    assert!(!shoots_past("plain", 0.4, "") && shoots_past("plain", 1.4, ""));
    // A tank is 3 m wide, and a ship is far overhead.
    assert!(!shoots_past("crate", 1.4, "") && shoots_past("goldfish", 0.0, ""));
}

#[test]
fn an_archer_leaves_the_bow_within_their_melee_range() {
    assert!(shoots_past("plain", 9.0, "melee_range = '50 m'"));
    assert!(!shoots_past("plain", 9.0, "melee_range = '70 m'"));
}

#[test]
fn an_archer_walks_round_a_wall_that_hides_all_but_a_head() {
    let more = "distance = '30 m'\nmap = 'yard'\nteams.blue.bot = 'none'\n[map.yard]\n\
        size = ['200 m', '200 m']\n\
        obstacles.wall = { at = ['0 m', '13 m'], size = ['3 m', '1.5 m', '0.4 m'] }";
    let mut fight = meeting("archer", "plain", more).scenario("test").unwrap().start(1).unwrap();
    while fight.battle.shells().is_empty() && fight.battle.verdict().is_none() {
        fight.step(&[]).unwrap();
    }
    let [archer, target] = [RED, BLUE].map(|id| get(&fight.battle, id).body.place());
    assert!(fight.battle.def().world.is_clear(archer, target, 0.0), "{archer} and {target}");
}
