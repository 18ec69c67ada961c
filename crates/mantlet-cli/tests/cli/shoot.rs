//! `shoot`, at units and at model files.

use std::{collections::BTreeSet, fs};

use serde_json::Value;
use tempfile::TempDir;

use crate::{json, mantlet, refusal};

/// A folder with `plate.obj`, 50 mm thick and facing +Z, and a pack with the shell `slug`.
fn range() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let plate = "o armor_50mm\nv -5 -5 0\nv 5 -5 0\nv 5 5 0\nv -5 5 0\nf 1 2 3 4\n";
    let pack = r#"format = 1
        [shell.slug]
        caliber = "75 mm"
        mass = "7 kg"
        speed = "800 m/s"
        damage = 200
        penetration = { "0 m" = "200 mm", "1 km" = "100 mm" }"#;
    fs::write(folder.path().join("plate.obj"), plate).unwrap();
    fs::write(folder.path().join("slug.toml"), pack).unwrap();
    folder
}

const AT_PLATE: &str = "shoot plate.obj --pack slug.toml --with Slug";

#[test]
fn a_hit_reports_every_number_that_decided_it() {
    // A 3-4-5 triangle: 500 m away, at a cosine of 0.8.
    let folder = range();
    let shot = json(&folder, &format!("{AT_PLATE} --from -300,0,400 --at 0,0,0"));
    let (hit, damage) = (&shot["hits"][0], &shot["damage"][0]);
    assert_eq!(
        [&shot["outcome"], &hit["zone"], &damage["component"]],
        ["penetrated", "front", "hull"]
    );
    for (value, expected) in [
        (&hit["distance_m"], 500.0),
        (&hit["angle_deg"], 36.869_897_645_8),
        (&hit["thickness_mm"], 50.0),
        (&hit["effective_mm"], 62.5),
        (&hit["penetration_mm"], 150.0),
        (&hit["power"], 0.8 * 0.75),
        (&damage["hp"], 200.0 * (0.5 + 0.5 * 87.5 / 200.0)),
    ] {
        assert!((value.as_f64().unwrap() - expected).abs() < 1e-9, "{value} is not {expected}");
    }
}

#[test]
fn only_a_seed_brings_spread() {
    let folder = range();
    let penetration = |seed: &str| {
        let shot = json(&folder, &format!("{AT_PLATE} --from 0,0,500 --at 0,0,0{seed}"));
        shot["hits"][0]["penetration_mm"].as_f64().unwrap()
    };
    assert_eq!(penetration(""), 150.0);
    assert_eq!(penetration(" --seed 1"), penetration(" --seed 1"));
    assert_ne!(penetration(" --seed 1"), penetration(" --seed 2"));
}

#[test]
fn each_row_of_a_sheet_is_one_line_and_the_same_as_one_shot() {
    let folder = range();
    let sheet = "\u{feff}Shots\r\nFrom X;From Y;From Z;At X;At Y;At Z\r\n0,5;0;100;0;0;0\r\n\r\n99;0;9;0;0;0\r\n0;9;9;0;9;0\r\n";
    fs::write(folder.path().join("shots.csv"), sheet).unwrap();
    let output =
        mantlet(&folder, &format!("{AT_PLATE} --shots shots.csv --json")).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    let shots: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();

    let outcomes: Vec<_> = shots.iter().map(|shot| &shot["outcome"]).collect();
    assert_eq!(outcomes, ["penetrated", "ricochet", "miss"]);
    assert_eq!(shots[0], json(&folder, &format!("{AT_PLATE} --from 50cm,0,100 --at 0,0,0")));
}

#[test]
fn a_long_sheet_keeps_its_order_and_gives_each_row_its_own_luck() {
    let folder = range();
    let rows = (1..=300).map(|range_m| format!("0,0,{range_m},0,0,0\n"));
    let sheet = "from_x,from_y,from_z,at_x,at_y,at_z\n".to_owned() + &rows.collect::<String>();
    fs::write(folder.path().join("shots.csv"), sheet).unwrap();
    let command = format!("{AT_PLATE} --shots shots.csv --seed 1 --json");
    let lines = String::from_utf8(mantlet(&folder, &command).output().unwrap().stdout).unwrap();

    let mut lucks = BTreeSet::new();
    for (range_m, line) in (1..).map(f64::from).zip(lines.lines()) {
        let hit = &serde_json::from_str::<Value>(line).unwrap()["hits"][0];
        assert!((hit["distance_m"].as_f64().unwrap() - range_m).abs() < 1e-9);
        let luck = hit["penetration_mm"].as_f64().unwrap() / (200.0 - 0.1 * range_m);
        lucks.insert((luck * 1e9).round() as u64);
    }
    assert_eq!(lucks.len(), 300);
}

#[test]
fn a_turned_turret_takes_its_gun_along() {
    let from_above = |turret: &str| {
        json(
            ".",
            &format!(
                "shoot medium --with m72 --turret {turret} --from -3.2,50,0.4 --at -3.2,0,0.4"
            ),
        )
    };
    assert_eq!(from_above("-90deg")["hits"], serde_json::json!([]));
    let gun = (80..100)
        .map(|degrees| from_above(&format!("{degrees}deg")))
        .find(|shot| shot["hits"][0].is_object());
    assert_eq!(gun.unwrap()["hits"][0]["part"], "gun");
}

#[test]
fn bad_input_is_refused_with_its_fix() {
    let folder = range();
    for (arguments, cause) in [
        ("medum --with m72 --from 0,1,9 --at 0,1,0", "did you mean `medium`"),
        ("medium --with m27 --from 0,1,9 --at 0,1,0", "m72"),
        ("medium --with m72 --from 0,1,9 --at 0,1,9", "no direction"),
        ("medium --with m72 --from 0,1 --at 0,1,0", "three numbers"),
        ("medium --with m72 --from nan,1,1 --at 0,1,0", "not a length"),
        ("medium --with m72 --from 0,1,9 --at 0,1,0 --armor 9mm", "extends"),
        ("plate.obj --with m72 --from 0,1,9 --at 0,1,0 --armor 9", "9 mm"),
        ("plates.obj --with m72 --from 0,1,9 --at 0,1,0", "did you mean `plate.obj`"),
        ("medium --with m72 --shots slug.toml", "from_x,from_y"),
    ] {
        let error = refusal(&folder, &format!("shoot {arguments}"));
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn insides_are_rolled_only_with_a_seed() {
    let shot = "shoot medium --with 75mm-shot --from 100,1.9,0.3 --at 0,1.9,0.3";
    let (nominal, rolled) = (json(".", shot), json(".", &format!("{shot} --seed 1")));
    for (report, is_rolled) in [(&nominal, false), (&rolled, true)] {
        let [risks, damage] = ["risks", "damage"].map(|key| report[key].as_array().unwrap());
        assert!(!risks.is_empty() && report["fragments"].as_array().unwrap().len() == 12);
        for risk in risks {
            let is_damaged = damage.iter().any(|it| it["component"] == risk["component"]);
            assert_eq!(risk["damaged"].as_bool(), is_rolled.then_some(is_damaged));
            assert!(is_rolled || !is_damaged);
        }
    }
    assert_ne!(nominal["fragments"], rolled["fragments"]);
}

#[test]
#[ignore = "needs the folder MANTLET_MODELS"]
fn a_half_inch_plate_from_cad_is_measured() {
    let folder = std::env::var("MANTLET_MODELS").unwrap();
    let shot =
        "shoot plate_holes.STL --solid --unit mm --with m72 --from 0.06,0.1,9 --at 0.06,0.1,0";
    let thickness_mm = json(folder, shot)["hits"][0]["thickness_mm"].as_f64().unwrap();
    assert!((thickness_mm - 12.7).abs() < 1e-5);
}
