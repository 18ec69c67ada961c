//! Questions asked by name, with requests in JSON.

use std::{fs, path::Path};

use mantlet_lab::{
    Error,
    ask::{Answer, Desk, Ending, Request, forms},
    balance::Job,
};
use serde_json::{Value, json};

fn ask(desk: &Desk, name: &str, fields: Value) -> Result<Answer, Error> {
    let request = Request::new(name, &fields)?;
    let job = request.job()?;
    request.answer(desk, &job)
}

#[track_caller]
fn refused(desk: &Desk, name: &str, fields: Value) -> String {
    ask(desk, name, fields).err().expect("it is refused").to_string()
}

/// A pack with one shell, in a folder whose name needs quotes.
fn desk_in(root: &Path) -> Desk {
    let pack = root.join("my pack");
    fs::create_dir(&pack).unwrap();
    fs::write(pack.join("pack.toml"), "format = 1\n[shell.mine]\nextends = \"m72\"\n").unwrap();
    Desk::new(vec![pack]).with_library(Some(root.join("traits.sqlite")))
}

#[test]
fn the_command_of_a_request_gives_the_same_answer() {
    let root = tempfile::tempdir().unwrap();
    let desk = desk_in(root.path());
    let requests = json!({
        "map": { "target": "medium", "shell": "mine", "yaw": "-30 deg", "size": [96, 54], "draft": true, "pixel": [48, 30] },
        "shoot": { "target": "medium", "with": "mine", "from_": [100, 1.2, 0], "at": [0, "120 cm", 0], "seed": 3.0, "set": { "mine.damage": 1 } },
        "fly": { "ships": ["goldfish", "squid"], "for": "2 s", "rudder": -1, "hp": { "engines": "50%" }, "at": { "1s": "lift=1" } },
        "swing": { "weapon": "longsword", "strength": -2, "against": "gambeson", "roll": null },
        "loose": { "bow": "war-bow", "crosswind": "-3 m/s" },
        "odds": { "expression": "-1 + 2d6" },
        "roll": { "expression": "100d100" },
        "sweep": { "scenario": "sword-duel", "vary": { "longsword.sharpness": [0.5, 1] }, "steps": 2, "runs": 2, "threads": 1 },
        "show": { "name": "medium", "hp": "engine=65%" },
        "trait list": null,
        "character.rules": {},
    });
    for (name, fields) in requests.as_object().unwrap() {
        let request = Request::new(name, fields).unwrap();
        let (command, job) = (request.command(&desk).unwrap(), request.job().unwrap());
        let answer = request.answer(&desk, &job).unwrap();

        let words = shlex::split(&command).unwrap();
        let run = |flags: &[&str]| {
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_mantlet"));
            String::from_utf8(command.args(flags).args(&words[1..]).output().unwrap().stdout)
                .unwrap()
        };
        assert_eq!(run(&["--json"]), answer.json_text(), "{command}");
        assert_eq!(run(&[]), answer.text(), "{command}");
    }
}

#[test]
fn an_answer_has_its_pictures_charts_and_page() {
    let desk = Desk::default();
    let shot = json!({ "target": "medium", "with": "m72", "from": [9, 1, 0], "at": [0, 1, 0], "size": "64x48" });
    assert_eq!(ask(&desk, "shoot", shot).unwrap().picture().unwrap().pixels().len(), 64 * 48);
    let odds = ask(&desk, "odds", json!({ "expression": "2d6" })).unwrap();
    assert!(odds.svgs().unwrap()[0].starts_with("<svg") && odds.html().unwrap().is_none());
    let balance = ask(&desk, "balance", json!({ "scenario": "sword-duel", "runs": 2 })).unwrap();
    assert!(balance.html().unwrap().unwrap().contains("<svg"));
}

#[test]
fn bad_requests_are_refused_with_their_fix() {
    let desk = Desk::default();
    let map = |field: &str, value| json!({ "target": "medium", "with": "m72", field: value });
    for (name, fields, told) in [
        ("mapp", json!({}), "did you mean `map`?"),
        ("map", json!([1]), "JSON object"),
        ("map", json!({ "with": "m72" }), "needs the field `target`"),
        ("map", map("rnage", json!("1 m")), "did you mean `range`?"),
        ("map", map("shell", json!("m72")), "given twice"),
        ("map", map("yaw", json!(30)), "needs a unit"),
        ("map", map("yaw", json!("NaN deg")), "yaw"),
        ("map", map("zoom", json!("NaN")), "zoom"),
        ("map", map("size", json!([1e30, 1])), "size"),
        ("map", map("draft", json!("yes")), "true or false"),
        ("map", map("range", json!([[1]])), "takes LENGTH"),
        ("fly", json!({ "ships": "goldfish", "throttle": "inf" }), "throttle"),
        ("swing", json!({ "weapon": "longsword", "strength": "NaN" }), "strength"),
        ("list", json!({ "kind": "--help" }), "unknown"),
    ] {
        let refusal = refused(&desk, name, fields);
        assert!(refusal.contains(told), "{refusal}");
    }
    for form in forms() {
        assert!(!form.about.is_empty() && form.fields.iter().all(|it| !it.about.is_empty()));
    }
}

#[test]
fn a_job_is_cancelled_or_capped() {
    let (desk, fields) = (Desk::default(), json!({ "scenario": "sword-duel", "runs": 50 }));
    let answer = |job: &Job| Request::new("balance", &fields).unwrap().answer(&desk, job);
    let job = Job::new(Some(1)).unwrap();
    job.cancel();
    assert_eq!(answer(&job).unwrap().ending, Ending::Cancelled);
    let capped = Job::new(Some(1)).unwrap().limited_to(49);
    assert!(answer(&capped).err().unwrap().to_string().contains("the limit here is 49"));

    let fight = Request::new("fight", &json!({ "scenario": "tank-duel" })).unwrap();
    assert!(fight.answer(&desk, &job).err().unwrap().to_string().contains("was stopped"));
}

#[cfg(unix)]
#[test]
fn a_confined_desk_touches_only_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let (pack, outside) = (root.path().join("my pack"), root.path().join("outside"));
    let desk = desk_in(root.path()).confined_to(pack.clone());
    desk.pack().unwrap();
    fs::create_dir(&outside).unwrap();
    fs::write(outside.join("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    fs::write(outside.join("a.toml"), "format = 1\n[character.a]\nname = \"A\"\n").unwrap();
    std::os::unix::fs::symlink(&outside, pack.join("link")).unwrap();
    std::os::unix::fs::symlink(outside.join("none"), pack.join("dangling")).unwrap();

    let ways = [
        outside.clone(),
        pack.join("link"),
        pack.join("../outside"),
        pack.join("new/../../outside"),
    ];
    for way in ways.iter().chain(&[pack.join("dangling"), pack.join(".git")]) {
        let (model, toml) = (way.join("a.obj"), way.join("a.toml"));
        for (name, fields) in [
            ("model", json!({ "file": model })),
            ("map", json!({ "target": model, "with": "m72", "armor": "9 mm" })),
            ("map", json!({ "target": "medium", "with": "m72", "output": way.join("b.png") })),
            ("shoot", json!({ "target": "medium", "with": "m72", "shots": toml })),
            ("fight", json!({ "scenario": "sword-duel", "record": way.join("b.mrec") })),
            ("replay", json!({ "file": toml })),
            ("check", json!({ "paths": [toml] })),
            ("new", json!({ "path": way.join("b") })),
            ("character show", json!({ "who": toml })),
            ("character new", json!({ "name": "B", "from": toml })),
            ("swing", json!({ "weapon": "longsword", "character": toml })),
            ("trait list", json!({ "library": way.join("b.sqlite") })),
        ] {
            assert!(
                refused(&desk, name, fields).contains("not a file of the pack's"),
                "{name} {way:?}"
            );
        }
    }
    assert!(refused(&desk, "new", json!({})).contains("not a file of the pack's"));
    let beneath = Desk::new(vec![outside.clone()]).confined_to(pack.clone());
    ask(&beneath, "character show", json!({ "who": "a" })).unwrap();
    let edit = json!({ "who": "a", "name": "B" });
    assert!(refused(&beneath, "character edit", edit).contains("not a file of the pack's"));
    assert_eq!(fs::read_dir(&outside).unwrap().count(), 2);

    let over_pack = json!({ "output": pack.join("pack.toml"), "replace": true });
    assert!(refused(&desk, "trait export", over_pack).contains("already exists"));
    ask(&desk, "character new", json!({ "name": "Ada", "set": { "strength": 1 } })).unwrap();
    assert!(fs::read_to_string(pack.join("ada.toml")).unwrap().contains("strength = 1"));
}

#[test]
fn parts_of_a_matrix_on_other_models_do_not_merge() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "format = 1\n[tank.wedge]\nextends = 'light'\nmodel.file = 'wedge.obj'\n\
        [scenario.brief]\nextends = 'tank-duel'\ntime_limit = '1 s'";
    fs::write(folder.path().join("pack.toml"), pack).unwrap();
    let part = |nose_m: u32, runs| {
        let wedge = format!(
            "v -1 0 -2\nv 1 0 -2\nv 0 1 -2\nv 0 0 {nose_m}\nf 1 2 3\nf 1 2 4\nf 2 3 4\nf 1 3 4"
        );
        fs::write(folder.path().join("wedge.obj"), wedge).unwrap();
        let request =
            Request::new("matrix", &json!({ "units": ["wedge", "light"], "in": "brief" }));
        let split = request.unwrap().split(&Desk::new(vec![folder.path().into()])).unwrap();
        split.part(runs, &Job::new(Some(1)).unwrap()).unwrap()
    };
    assert!(part(3, 0..1).merge(part(3, 1..2)).is_ok());
    let refusal = part(3, 0..1).merge(part(4, 1..2)).unwrap_err();
    assert!(refusal.to_string().contains("another question"));
}

#[test]
fn people_are_a_kind() {
    let list = |kind| {
        let request = Request::new("list", &json!({ "kind": kind })).unwrap();
        request.answer(&Desk::default(), &Job::new(None).unwrap()).unwrap().text()
    };
    assert_eq!(list("People"), list("person"));
}
