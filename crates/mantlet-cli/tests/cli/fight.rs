//! `fight` and `replay`.

use std::{fs, path::Path};

use mantlet_lab::fight::Fought;
use mantlet_store::Recording;
use serde_json::Value;

use crate::{json, mantlet, refusal};

/// Records a duel in `folder`, changes the recording, and gives what `replay` makes of it.
fn replay_changed(
    folder: &Path,
    change: impl FnOnce(&mut Recording<Value>),
) -> (Option<i32>, Value) {
    json(folder, "fight tank-duel --seed 2 --record duel.mrec");
    let mut recording = Recording::read(&folder.join("duel.mrec")).unwrap();
    change(&mut recording);
    recording.write(&folder.join("duel.mrec")).unwrap();
    let output = mantlet(folder, "replay duel.mrec --json").output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn the_story_accounts_for_every_shot_and_every_hit_point() {
    let fight = json(".", "fight tank-battle --seed 5");
    assert_eq!(fight, json(".", "fight Tank-Battle --seed 5"));
    let fought: Fought = serde_json::from_value(fight.clone()).unwrap();
    assert_eq!(fought.events.last().unwrap().time_s, fought.duration_s);

    let events = fight["events"].as_array().unwrap();
    for unit in fought.units.iter().filter(|unit| !unit.destroyed) {
        let own = events.iter().filter(|event| event["unit"] == unit.name.as_str());
        let losses = own.flat_map(|event| {
            event["damage"].as_array().map_or(vec![event], |all| all.iter().collect())
        });
        let lost: f64 =
            losses.filter(|it| it["component"] == "hull").filter_map(|it| it["hp"].as_f64()).sum();
        let def = mantlet_pack::Pack::built_in().unit(&unit.unit).unwrap();
        let full = def.anatomy.component(def.anatomy.core.unwrap()).hp;
        assert!((full - lost - unit.hp_left.unwrap()).abs() < 1e-6, "{unit:?}");
        assert_eq!(Some(&unit.team), fought.winner.as_ref());
    }
    let count = |kinds: &[&str]| {
        events.iter().filter(|event| kinds.iter().any(|kind| event["type"] == *kind)).count()
    };
    // The winners may have a shell or two in the air at the end.
    assert!(count(&["hit", "missed"]) + 5 >= count(&["fired"]) && count(&["hit"]) > 20);
}

#[test]
fn a_recording_needs_neither_its_pack_nor_its_model() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let pyramid = "v -2 0 -3\nv 2 0 -3\nv 2 0 3\nv -2 0 3\nv 0 3 0\nf 1 2 3 4\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n";
    let pack = r#"format = 1
        tank.odd = { extends = "medium", model.file = "odd.obj" }
        scenario.odd = { extends = "tank-duel", teams.red.units = ["odd"] }"#;
    fs::write(folder.path().join("odd.obj"), pyramid).unwrap();
    fs::write(folder.path().join("odd.toml"), pack).unwrap();
    let fight = json(&folder, "fight odd --pack . --record odd.mrec");
    fs::copy(folder.path().join("odd.mrec"), elsewhere.path().join("odd.mrec")).unwrap();
    drop(folder);

    let replay = json(&elsewhere, "replay odd.mrec");
    assert_eq!(replay["matches"], true);
    for field in ["winner", "duration_s", "state_hash", "events"] {
        assert_eq!(replay[field], fight[field]);
    }
}

#[test]
fn replay_names_the_first_tick_that_differs_and_still_tells_the_fight() {
    let folder = tempfile::tempdir().unwrap();
    let mut first_order = 0;
    let (code, replay) = replay_changed(folder.path(), |recording| {
        first_order = (100..).find(|&tick| !recording.ticks[tick].commands.is_empty()).unwrap();
        recording.ticks[first_order].commands.clear();
    });
    assert_eq!(
        (code, &replay["first_difference"]["tick"]),
        (Some(1), &Value::from(first_order + 1))
    );
    assert_eq!(replay["events"], json(".", "fight tank-duel --seed 2")["events"]);
}

#[test]
fn other_wording_is_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let (code, replay) = replay_changed(folder.path(), |recording| {
        let mut events = recording.report["events"].as_array_mut().unwrap().iter_mut();
        let stat = events.find(|it| it["type"] == "stat").unwrap();
        (stat["why"], stat["text"]) = ("in other words".into(), "In other words.".into());
    });
    assert_eq!((code, &replay["matches"]), (Some(0), &true.into()));
}

#[test]
fn a_recording_opens_with_packs_and_events_that_this_engine_does_not_know() {
    let folder = tempfile::tempdir().unwrap();
    let foreign = serde_json::json!({ "tick": 1, "time_s": 0.5, "type": "rain", "mm": 3, "text": "It rains." });
    let (code, replay) = replay_changed(folder.path(), |recording| {
        recording.sources.folders[0]
            .files
            .insert("odd.toml".into(), "format = 1\n[weather.rain]".into());
        recording.report["events"][0] = foreign.clone();
    });
    assert_eq!(
        (code, &replay["first_difference"]["tick"], &replay["events"][0]),
        (Some(1), &0.into(), &foreign)
    );
}

#[test]
fn a_file_that_is_no_recording_is_neither_read_nor_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "mine").unwrap();
    assert!(refusal(&folder, "replay notes.txt").contains("not a recording"));
    assert!(refusal(&folder, "fight tank-duel --record notes.txt").contains("already exists"));
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}

#[test]
#[ignore = "needs the folder MANTLET_MODELS"]
fn a_downloaded_tank_fights_with_a_turning_turret() {
    let folder = tempfile::tempdir().unwrap();
    let model = Path::new(&std::env::var("MANTLET_MODELS").unwrap()).join("tank_quaternius.glb");
    fs::copy(model, folder.path().join("tank.glb")).unwrap();
    let pack = r#"format = 1
        [tank.found]
        extends = "medium"
        model = { file = "tank.glb", length = "7 m", forward = "-x", skin = true, tracks = ["TrackMesh*", "Wheels"] }
        [scenario.found]
        extends = "tank-duel"
        teams.red.units = ["found"]"#;
    fs::write(folder.path().join("found.toml"), pack).unwrap();

    let scenario = mantlet_store::load_pack(&[folder.path()]).unwrap().scenario("found").unwrap();
    let (mut fight, mut widest) = (scenario.start(1).unwrap(), 0f64);
    while fight.battle.verdict().is_none() {
        fight.step(&[]).unwrap();
        let tank = fight.battle.combatants().next().unwrap();
        let turret =
            tank.unit.def().hull.parts().iter().position(|part| *part.name() == "turret").unwrap();
        widest = widest.max(tank.pose().parts[turret].forward().distance(tank.root().forward()));
    }
    assert!(widest > 0.4, "the turret turned by only {widest} rad");
    let fought: Fought = serde_json::from_value(json(&folder, "fight found --pack .")).unwrap();
    assert!(fought.winner.is_some() && fought.units.iter().all(|unit| unit.hits > 0));
}
