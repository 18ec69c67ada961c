//! `--set`, and the commands that play many fights.

use std::{fs, path::Path, process::Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::{json, mantlet, refusal};

/// A short fight in the open, in which the ace has a gun of its own.
const PACK: &str = r#"format = 1

# The quick one.
[gun.quick]
extends = "75mm"
Reload = "3 s" # too quick?

[tank.ace]
extends = "medium"
gun = "quick"

[scenario.near]
distance = "120 m"
ticks_per_second = 20
time_limit = "3 min"
teams.red.units = ["ace"]
teams."<b>blue".units = ["medium"]
"#;

fn with_pack(more: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.toml"), PACK.to_owned() + more).unwrap();
    folder
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The exit code, and the JSON that was printed.
fn outcome(folder: impl AsRef<Path>, arguments: &str) -> (Option<i32>, Value) {
    let output = mantlet(folder, arguments).arg("--json").output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn set_overrides_any_value_and_a_recording_keeps_it() {
    let folder = with_pack("");
    for (setting, shown, pointer, expected) in [
        ("Heavy.Gun.Reload=8s", "100mm", "/reload", "8s"),
        ("tank.ace.mount.arc=90deg", "ace", "/mount/arc", "90deg"),
        ("ace.gun.shells=m72,57mm-shot", "quick", "/shells/1", "57mm-shot"),
        ("75mm-shot.penetration.500m=1mm", "75mm-shot", "/penetration/500 m", "1mm"),
        ("75mm-shot.penetration.500m=1mm", "75mm-shot", "/penetration/100 m", "150 mm"),
        ("near.teams.red.units.0=heavy", "near", "/teams/red/units/0", "heavy"),
        ("rules.air.gravity=1m/s2", "rules", "/air/gravity", "1m/s2"),
        ("defaults.gun.aim_time=9s", "quick", "/aim_time", "9s"),
        ("ace.gun=57mm --set ace.gun.reload=1s", "57mm", "/reload", "1s"),
    ] {
        let shown = json(&folder, &format!("show {shown} --pack p.toml --set {setting}"));
        assert_eq!(shown["definition"].pointer(pointer).unwrap(), expected, "{setting}");
    }
    for (setting, cause) in [
        ("heavy.top_sped=1km/h", "did you mean `top_speed`?"),
        ("haevy.mass=1t", "did you mean `heavy`?"),
        ("heavy.mass=5", "needs a unit"),
        ("heavy.mass=-5t", "must be more than 0"),
        ("heavy.armor=5mm", "3 definitions are called `heavy`"),
        ("medium=5", "a whole definition"),
        ("tank-duel.teams.red.units.3=light", "has no item 3"),
        ("heavy.mass", "has no `=`"),
    ] {
        let error = refusal(&folder, &format!("list --set {setting}"));
        assert!(error.contains(cause), "{error}");
    }
    let fight = "fight near --pack p.toml";
    let changed = json(&folder, &format!("{fight} --set quick.reload=30s --record r.mrec"));
    assert_ne!(changed["state_hash"], json(&folder, fight)["state_hash"]);
    assert_eq!(json(&folder, "replay r.mrec")["state_hash"], changed["state_hash"]);
}

#[test]
fn any_split_into_threads_or_parts_gives_the_same_report() {
    let (folder, balance) = (with_pack(""), "balance near --pack p.toml --seed 5");
    let whole = json(&folder, &format!("{balance} --runs 30 --threads 1"));
    assert_eq!(json(&folder, &format!("{balance} --runs 30 --threads 3")), whole);
    for (file, runs) in [("a", "0..7"), ("b", "7..8"), ("c", "8..30")] {
        let part = json(&folder, &format!("{balance} --part {runs}"));
        fs::write(folder.path().join(file), part.to_string()).unwrap();
    }
    assert_eq!(json(&folder, &format!("{balance} --merge c a b")), whole);
    assert!(refusal(&folder, &format!("{balance} --merge a b a")).contains("two parts hold run 0"));
    let other = refusal(&folder, &format!("{balance} --set ace.mass=9t --merge a"));
    assert!(other.contains("another question"));
}

#[test]
fn the_report_of_one_run_agrees_with_the_story_of_its_fight() {
    let folder = with_pack("");
    let report = json(&folder, "balance near --pack p.toml --runs 1");
    let seed = &report["fights"][0]["seed"];
    let fight = json(&folder, &format!("fight near --pack p.toml --seed {seed}"));
    assert_eq!(report["win_rate"][fight["winner"].as_str().unwrap()]["value"], 1.0);
    assert!((number(&report["duration_s"]["mean"]) - number(&fight["duration_s"])).abs() < 1e-9);
    let sum = |rows: &Value, key: &str| {
        rows.as_array().unwrap().iter().map(|it| number(&it[key])).sum::<f64>()
    };
    for key in ["shots", "hits"] {
        assert_eq!(sum(&report["weapons"], key), sum(&fight["units"], key), "{key}");
    }
    let dealt = sum(&report["weapons"], "damage_hp") + sum(&report["hazards"], "damage_hp");
    assert!(dealt > 0.0 && (dealt - sum(&report["components"], "damage_hp")).abs() < 1e-6);
}

#[test]
fn an_error_is_reached_at_the_first_batch_that_allows_it() {
    let folder = with_pack("");
    let report = json(&folder, "balance near --pack p.toml --error 8%");
    let red = &report["win_rate"]["red"];
    // Even at 50 %, 200 fights give ±6.9 %.
    assert!(report["runs"] == 200 && number(&red["high"]) - number(&red["low"]) <= 0.16);
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_runs_that_are_finished() {
    let (folder, balance) = (with_pack(""), "balance near --pack p.toml");
    // A signal that comes before the fights start just ends the program, so a slow start gets longer.
    let mut stopped = (0..7)
        .find_map(|tries| {
            let mut command =
                mantlet(&folder, &format!("{balance} --runs 100000000 --threads 2 --json"));
            let child = command.stdout(Stdio::piped()).spawn().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(400 << tries));
            std::process::Command::new("kill")
                .args(["-INT", &child.id().to_string()])
                .status()
                .unwrap();
            let output = child.wait_with_output().unwrap();
            let report: Value = serde_json::from_slice(&output.stdout).ok()?;
            assert_eq!(output.status.code(), Some(130));
            (report["runs"] != 0).then_some(report)
        })
        .unwrap();
    assert_eq!(std::mem::replace(&mut stopped["cancelled"], false.into()), true);
    assert_eq!(json(&folder, &format!("{balance} --runs {}", stopped["runs"])), stopped);
}

#[test]
fn no_side_of_a_mirror_match_gains() {
    let fencers = "sword-duel --set sword-duel.teams.blue.units.0.unit=veteran";
    for (scenario, runs) in [("tank-duel", 100), ("airship-duel", 30), (fencers, 200)] {
        let report = json(".", &format!("balance {scenario} --runs {runs}"));
        let wins = report["win_rate"].as_object().unwrap().values();
        let wins: Vec<f64> = wins.map(|it| number(&it["value"]) * f64::from(runs)).collect();
        // The difference of two fair counts has the root of their sum as its deviation.
        assert!(
            (wins[0] - wins[1]).abs() < 3.3 * (wins[0] + wins[1]).sqrt(),
            "{scenario}: {wins:?}"
        );
    }
}

#[test]
fn a_matrix_swaps_sides_and_flags_the_dominant_and_the_useless() {
    let folder = with_pack(
        "[tank.dud]\nextends = 'medium'\ncomponents.hull.hp = 1\n[tank.twin]\nextends = 'medium'",
    );
    let matrix = "matrix --in near --pack p.toml --runs 40";
    let units = &json(&folder, &format!("{matrix} medium dud ace --set quick.reload=1s"))["units"];
    let flags = |at: usize| (&units[at]["unit"], &units[at]["dominant"], &units[at]["useless"]);
    let found = serde_json::json!([flags(0), flags(1), flags(2)]);
    assert_eq!(
        found,
        serde_json::json!([["ace", true, false], ["medium", false, false], ["dud", false, true]])
    );
    // One side only stands, so each unit wins just when it has the other.
    let report = json(&folder, &format!("{matrix} medium twin --set near.teams.red.bot=none"));
    assert!((number(&report["pairs"][0]["win_rate"]["value"]) - 0.5).abs() < 0.15);
}

#[test]
fn a_sweep_gives_what_balance_does_at_each_point_and_writes_its_reports() {
    let folder = with_pack("");
    let sweep = "sweep near quick.reload=3..9s --steps 3 --runs 20 --pack p.toml";
    let swept = json(&folder, &format!("{sweep} -o s.html -o s.csv -o s.json --team <b>blue"));
    let alone = json(&folder, "balance near --runs 20 --pack p.toml --set quick.reload=6s");
    let expected =
        number(&alone["win_rate"]["<b>blue"]["value"]) + number(&alone["draw_rate"]["value"]) / 2.0;
    assert!((number(&swept["points"][1]["win_rate"]["value"]) - expected).abs() < 1e-12);

    let read = |file: &str| fs::read_to_string(folder.path().join(file)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&read("s.json")).unwrap(), swept);
    assert!(read("s.csv").starts_with("gun.quick.reload (s),runs,win_rate,low,high"));
    let page = read("s.html");
    assert!(page.contains("<svg") && page.contains("&lt;b&gt;blue") && !page.contains("<b>blue"));
    assert!(!page.contains("src=") && !page.contains("href="));
    assert!(refusal(&folder, &format!("{sweep} -o s.csv")).contains("--force"));
    let both = json(
        &folder,
        "sweep near quick.reload=3..9s ace.mass=9t..20t --steps 2 --runs 2 --pack p.toml",
    );
    assert_eq!(both["points"][2]["values"], serde_json::json!([3.0, 20.0]));
}

#[test]
fn weights_find_what_matters_and_pass_over_what_does_not() {
    let folder = with_pack("");
    let of = "--of quick.reload,heavy.mass --step 60% --runs 80 --set quick.reload=6s";
    let weights = &json(&folder, &format!("weights near --pack p.toml {of}"))["weights"];
    assert!(
        weights[0]["key"] == "gun.quick.reload" && number(&weights[0]["high"]) < 0.0,
        "{weights}"
    );
    assert!(weights[1]["inert"] == true && weights[1]["significant"] == false);
    assert!(
        refusal(&folder, "weights tank-duel").contains("no value that the others do not share")
    );
}

#[test]
fn tune_finds_the_mirrors_value_and_keeps_the_packs_comments() {
    let folder = with_pack("");
    let tuned = json(&folder, "tune near ace.gun.reload --error 6% --pack p.toml --write");
    // With the medium's 6 s, the ace is a medium.
    assert!((4.5..8.0).contains(&number(&tuned["confirmation"]["number"])), "{tuned}");
    let expected = PACK.replace("\"3 s\"", &tuned["value"].to_string());
    assert_eq!(fs::read_to_string(folder.path().join("p.toml")).unwrap(), expected);

    let (code, report) = outcome(&folder, "tune near quick.reload=30s..40s --pack p.toml --write");
    assert_eq!((code, &report["outcome"]), (Some(1), &"out_of_reach".into()));
    assert_eq!(fs::read_to_string(folder.path().join("p.toml")).unwrap(), expected);

    // A built-in value is overridden in the user's pack.
    let tuned = json(&folder, "tune near 75mm.reload=4s..9s --error 12% --pack p.toml --write");
    assert_eq!(
        json(&folder, "show gun.75mm --pack p.toml")["definition"]["reload"],
        tuned["value"]
    );
    assert!(fs::read_to_string(folder.path().join("p.toml")).unwrap().contains("# too quick?"));
}

#[test]
fn the_built_in_expectations_hold_and_do_not_bind_a_users_pack() {
    let built_in = json(".", "check");
    assert!(built_in["ok"] == true && built_in["expectations"][0]["holds"] == true);
    let folder = with_pack("");
    assert_eq!(json(&folder, "check p.toml")["expectations"], serde_json::json!([]));
}

#[test]
fn a_broken_expectation_exits_with_1() {
    let folder = with_pack(
        r#"
        [shell.weak]
        extends = "75mm-shot"
        penetration = { "100 m" = "10 mm" }
        [expect.ace-wins]
        wins = { unit = "ace", against = "medium", scenario = "near" }
        at_least = "50%"
        [expect.front-holds]
        penetrates = { shell = "weak", unit = "heavy", range = "300 m", zone = "front" }
        at_most = "0%""#,
    );
    for (set, code, holds) in [
        ("quick.reload=1s", 0, [true, true]),
        ("quick.reload=40s", 1, [false, true]),
        ("quick.reload=1s --set weak.penetration.100m=500mm", 1, [true, false]),
    ] {
        let (found, report) = outcome(&folder, &format!("check p.toml --set {set}"));
        let verdicts = [0, 1].map(|at| report["expectations"][at]["holds"] == true);
        assert_eq!((found, verdicts), (Some(code), holds), "{report}");
    }
    let error = refusal(
        &folder,
        "check p.toml --set front-holds.penetrates.zone=frnt --set ace-wins.runs=2",
    );
    assert!(error.contains("did you mean `front`?"), "{error}");
}
