//! What users have stored keeps opening, and no failed write harms it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use mantlet::{
    battle::{Snapshot, UnitId},
    unit::Unit,
};
use tempfile::TempDir;

use crate::{json, mantlet, refusal};

/// A copy of the files of format 1, as opening a library may migrate it.
fn stored() -> TempDir {
    let copy = tempfile::Builder::new().prefix("Zoë's stored files ").tempdir().unwrap();
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1");
    for file in fs::read_dir(kept).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

#[test]
fn a_pack_a_character_a_library_and_a_recording_of_format_1_open() {
    let folder = stored();
    let flown = json(&folder, "fly brick --pack pack.toml");
    // √(2a/C), with a = 500 kN / 100 t.
    assert!((flown["terminal"]["speed_m_s"].as_f64().unwrap() - 1000f64.sqrt()).abs() < 1e-9);
    assert!(mantlet(&folder, "check pack.toml").status().unwrap().success());

    let sheet = mantlet(&folder, "character show character.toml").output().unwrap();
    let sheet = String::from_utf8(sheet.stdout).unwrap();
    assert!(sheet.contains("Ox-born") && sheet.contains("Professional"), "{sheet}");

    let traits = json(&folder, "trait search oxen --library traits.sqlite");
    assert_eq!(traits["traits"][0]["category"], "Heritage");

    // A later engine may play the fight otherwise, and exit with 1, but it still tells it.
    let replayed = mantlet(&folder, "replay fight.mrec --json").output().unwrap();
    let replayed: serde_json::Value = serde_json::from_slice(&replayed.stdout).unwrap();
    assert_eq!(replayed["duration_s"], 20.0);
    assert!(replayed["events"].as_array().unwrap().len() > 10);
    // It holds the built-in packs of its day, which lack any key that was added since.
    let difference = replayed["first_difference"].to_string();
    assert!(!difference.contains("refused"), "{difference}");
}

#[test]
fn saved_states_of_format_1_load_and_play_on() {
    let folder = stored();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let pack = mantlet_store::load_pack(&[folder.path().join("pack.toml")]).unwrap();
    let start = || pack.scenario("skirmish").unwrap().start(2).unwrap();

    let (mut restored, mut loaded) = (start(), start());
    restored.battle.restore(&Snapshot::from_bytes(&read("battle.snapshot")).unwrap()).unwrap();
    loaded.load(&read("fight.save")).unwrap();
    assert_eq!((loaded.battle.tick(), loaded.battle.seed()), (300, 1));
    assert_eq!(restored.battle.state_hash(), loaded.battle.state_hash());

    let unit = Unit::load(pack.unit("ace").unwrap(), &read("unit.save")).unwrap();
    assert_eq!(unit.health(), loaded.battle.combatant(UnitId(0)).unwrap().unit.health());
    while loaded.battle.verdict().is_none() {
        loaded.step(&[]).unwrap();
    }
}

#[test]
fn a_file_from_a_newer_version_says_to_upgrade() {
    let folder = stored();
    let raise = |name: &str| {
        let path = folder.path().join(name);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("format = 1", "format = 9"))
            .unwrap();
    };
    raise("pack.toml");
    raise("character.toml");
    for command in ["check pack.toml", "character show character.toml"] {
        let error = refusal(&folder, command).to_lowercase();
        assert!(error.contains("format 9") && error.contains("upgrade"), "{error}");
    }
}

#[test]
fn a_pack_and_a_character_as_windows_saves_them_give_the_same_results() {
    let (clean, windows) = (stored(), stored());
    for name in ["pack.toml", "character.toml", "wedge.obj"] {
        let path = windows.path().join(name);
        let text = fs::read_to_string(&path).unwrap().replace('\n', "\r\n");
        let text = text.replace("[tank.ace]", "[Tank.ACE]").replace("extends", "Extends");
        fs::write(path, format!("\u{feff}{text}")).unwrap();
    }
    let fight = |folder| json(folder, "fight Skirmish --pack pack.toml")["state_hash"].clone();
    assert_eq!(fight(&windows), fight(&clean));
    let check = |folder| json(folder, "character check character.toml lift --seed 1");
    assert_eq!(check(&windows), check(&clean));
}

/// Past a limit on the size of files, a write kills the process, or with that signal ignored, fails
/// as on a full disk.
#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_in_mid_write_loses_nothing() {
    let shown = |folder: &TempDir| {
        let files = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        let is_shown = |it: &PathBuf| !it.file_name().unwrap().to_string_lossy().starts_with('.');
        let mut files: Vec<_> =
            files.filter(is_shown).map(|it| (fs::read(&it).unwrap(), it)).collect();
        files.sort();
        files
    };
    for (trap, code) in [("", None), ("trap '' XFSZ;", Some(2))] {
        for command in [
            "character train character.toml sword --for 9h",
            "fight skirmish --seed 2 --pack pack.toml --record fight.mrec",
            "trait export pack.toml ox-born --replace --library traits.sqlite",
        ] {
            let folder = stored();
            let before = shown(&folder);
            let script = format!("{trap} ulimit -f 0; exec \"$0\" {command}");
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_mantlet")]).current_dir(&folder);
            assert_eq!(shell.output().unwrap().status.code(), code, "{script}");
            assert!(shown(&folder) == before, "{script}");
        }
    }
}
