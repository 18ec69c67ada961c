//! `swing`, `loose` and `history`.

use std::{collections::BTreeMap, fs};

use serde_json::Value;
use tempfile::TempDir;

use crate::{json, refusal};

const PACK: &str = r#"format = 1

[sword.test]
rated = { weight = 10, shape = 5, length = 5, balance = 3, grip = 1 }
sharpness = 1
hardness = 7
toughness = 25000

[material.test-iron]
hardness = 10
cut_limit = 250000
toughness = 250000

[armor.test-plate]
material = "test-iron"
thickness = "5 mm"
mass = "100 kg"

[bow.yew]
kind = "longbow"
draw_weight = "150 lbf"
draw_length = "30 in"

[arrow.war]
extends = "bodkin"
mass = "80 g"

[armor]
one = { material = "mild-steel", thickness = "1 mm", mass = "100 kg" }
two = { extends = "one", thickness = "2 mm" }
can = { extends = "two", mass = "100 g" }
"#;

fn folder(more: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.toml"), format!("{PACK}{more}")).unwrap();
    folder
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, share: f64) {
    let value = value.as_f64().unwrap();
    assert!((value - expected).abs() <= share * expected.abs(), "{value} is not {expected}");
}

/// The sheet was worked out from the published formulas, apart from this code.
#[test]
fn every_rated_swing_of_the_sheet_holds() {
    let mut lines = include_str!("swings.csv").lines();
    let header: Vec<&str> = lines.next().unwrap().split(',').collect();
    assert_eq!(lines.clone().count(), 16);
    for line in lines {
        let row: BTreeMap<_, _> = header.iter().copied().zip(line.split(',')).collect();
        let ratings = header[2..7].iter().map(|key| format!("rated.{key} = {}\n", row[key]));
        let folder =
            folder(&format!("[sword.it]\nextends = 'test'\n{}", ratings.collect::<String>()));
        let [strength, skill, roll] = ["strength", "skill", "roll"].map(|key| row[key]);
        let flags = format!("--strength {strength} --skill {skill} --roll {roll}");
        let swing = json(&folder, &format!("swing it {flags} --against test-plate --pack p.toml"));
        for key in &header[8..] {
            let value = swing.get(key).unwrap_or(&swing["impact"][key]);
            assert_near(value, row[key].parse().unwrap(), 1e-6);
        }
    }
}

#[test]
fn the_chances_are_over_the_die_and_the_damage_dice() {
    // At strength and skill 5, rolls 1 and 10 give 3000 and 6321 J, and roll 5 gives 4224 J.
    let folder = folder("[sword.frail]\nextends = 'test'\ntoughness = 4225\n");
    let swing =
        json(&folder, "swing frail --strength 5 --skill 5 --against test-plate --pack p.toml");
    assert_eq!(swing["rolls"].as_array().unwrap().len(), 10);
    assert_near(&swing["chances"]["break_weapon"], 0.5, 1e-12);
    assert_eq!(swing["chances"]["cut"], 0.0);

    // Strength 1 grants one die of 5 % a pip.
    let plain = json(&folder, "swing frail --strength 5 --skill 5 --pack p.toml");
    let flags = "--strength 5 --skill 5 --against test-plate --pack p.toml";
    let gifted = json(&folder, &format!("swing frail --character ysolde {flags}"));
    let energies =
        plain["rolls"].as_array().unwrap().iter().map(|it| it["energy_j"].as_f64().unwrap());
    let boosted =
        energies.flat_map(|it| (1..=6).map(move |pips| it * (1.0 + 0.05 * f64::from(pips))));
    let breaking = boosted.filter(|&energy| energy > 4225.0).count();
    assert_near(&gifted["chances"]["break_weapon"], breaking as f64 / 60.0, 1e-12);
}

#[test]
fn a_heavy_target_strains_the_hands_and_a_light_one_does_not() {
    let folder = folder("");
    let strain = |armor| {
        let swing =
            json(&folder, &format!("swing longsword --roll 5 --against {armor} --pack p.toml"));
        swing["impact"]["strain_hp"].as_f64().unwrap()
    };
    assert!(strain("two") > 0.0);
    assert_eq!(strain("can"), 0.0);
}

#[test]
fn a_war_arrow_gets_through_one_millimeter_but_not_two_or_at_a_slant() {
    let folder = folder("");
    let loose = |more: &str| {
        json(&folder, &format!("loose yew --arrow war --range 30m --pack p.toml {more}"))
    };
    let shot = loose("--against one");
    // Half of 667 N over 23 in, shared with 22.4 g for each 100 J.
    let stored = 0.5 * 667.233 * 0.5842;
    let launch = f64::sqrt(2.0 * stored / (0.08 + 0.000224 * stored));
    assert_near(&shot["launch_speed_m_s"], launch, 1e-5);
    let speed = shot["speed_m_s"].as_f64().unwrap();
    assert!((0.9 * launch..launch).contains(&speed));
    assert_near(&shot["energy_j"], 0.04 * speed * speed, 1e-12);
    assert_near(&shot["momentum_kg_m_s"], 0.08 * speed, 1e-12);
    assert_eq!(shot["impact"]["outcome"], "penetrated");
    assert_eq!(loose("--against two")["impact"]["outcome"], "stopped");
    assert_eq!(loose("--against one --angle 65deg")["impact"]["outcome"], "stopped");
    assert_eq!(loose("--against one --angle 75deg")["impact"]["outcome"], "ricochet");

    let weak = loose("--strength 0");
    assert_near(&weak["draw_share"], 0.5, 1e-12);
    assert!(weak["attack_rating"].as_f64() < shot["attack_rating"].as_f64());
    assert!(loose("--crosswind 5m/s")["drift_m"].as_f64() > Some(0.0));
    let far = json(&folder, "loose yew --range 2km --against one --pack p.toml");
    assert_eq!((&far["impact"]["outcome"], &far["attack_rating"]), (&"miss".into(), &0.0.into()));
}

#[test]
fn what_cannot_be_struck_is_refused_with_its_fix() {
    let folder = folder("");
    for (arguments, hint) in [
        ("swing longsword --against test-plate", "give it `edge`"),
        ("loose yew --against test-plate", "give it `point`"),
        ("swing test --roll 11", "from 1 to 10"),
        ("swing test --skill -11", "from -10 to 10"),
        ("swing test --strength NaN", "from -10 to 10"),
        ("swing rapier --stroke cut", "use thrust"),
        ("swing longsord", "did you mean `longsword`"),
        ("loose yew --range 30", "\"30 m\""),
        ("loose yew --range -1m", "0 m or more"),
        ("loose yew --against one --angle 90deg", "below 90°"),
    ] {
        let error = refusal(&folder, &format!("{arguments} --pack p.toml"));
        assert!(error.contains(hint), "{arguments}: {error}");
    }
}

#[test]
fn a_fight_on_foot_replays_with_the_same_story() {
    let folder = folder("");
    for scenario in ["sword-duel", "archers-vs-knights", "brawl"] {
        let fought = json(&folder, &format!("fight {scenario} --seed 2 --record {scenario}.rec"));
        let replayed = json(&folder, &format!("replay {scenario}.rec"));
        assert_eq!(fought["state_hash"], replayed["state_hash"]);
        assert_eq!(fought["events"], replayed["events"]);
        assert!(fought["events"].as_array().unwrap().iter().any(|it| it["type"] == "attack"));
    }
}

#[test]
fn a_slanted_layer_keeps_its_thickness() {
    let folder = folder("");
    // At 60° the path is twice the thickness.
    for (question, layer) in [
        ("swing test --roll 5 --against test-plate", "test-iron, 5 mm (10 mm of path): stops"),
        ("loose yew --against two", "mild-steel, 2 mm (4 mm of path): stops"),
    ] {
        let report = json(&folder, &format!("{question} --angle 60deg --pack p.toml"));
        let step = report["steps"].as_array().unwrap().iter().find(|it| it["name"] == "layer");
        let working = step.unwrap()["working"].as_str().unwrap();
        assert!(working.starts_with(layer), "{working}");
    }
}
