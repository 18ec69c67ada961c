//! Answers, and how they follow the pack on disk.

use std::fs;

use serde_json::json;

use crate::Bench;

#[test]
fn answers_follow_the_disk_and_outlast_a_broken_pack() {
    let shell =
        |damage: &str| format!("format = 1\n[shell.mine]\nextends = \"m72\"\ndamage = {damage}\n");
    let bench = Bench::start(&[("pack.toml", &shell("1"))]);
    let damage = || {
        bench.post("ask/show", json!({ "name": "mine" })).json()["report"]["definition"]["damage"]
            .as_f64()
    };
    let save = |text: &str| {
        let version = bench.get("pack")["version"].clone();
        let file = bench.pack.join("pack.toml");
        mantlet_store::write_atomically(&file, text.as_bytes(), mantlet_store::Existing::Replace)
            .unwrap();
        bench.wait_for("pack", |pack| pack["version"] != version)["errors"].clone()
    };
    assert_eq!(damage(), Some(1.0));
    assert_eq!(save(&shell("22")), json!([]));
    assert_eq!(damage(), Some(22.0));
    assert_eq!(save(&shell("\"much\""))[0]["line"], 4);
    let lost_model = shell("333") + "[tank.lost]\nextends = \"light\"\nmodel.file = \"lost.glb\"\n";
    assert!(save(&lost_model).to_string().contains("lost.glb"));
    assert_eq!(damage(), Some(22.0));
}

#[test]
fn the_first_save_makes_the_pack() {
    let bench = Bench::start(&[]);
    bench.post("ask/list", json!({})).json();
    assert!(!bench.pack.exists());
    bench.post("ask/character/new", json!({ "name": "Ada" })).json();
    let saved = fs::read(bench.pack.join("ada.toml")).unwrap();
    assert_eq!(
        bench.post("ask/character/show", json!({ "who": "ada" })).json()["report"]["name"],
        "Ada"
    );
    bench
        .post("ask/character/new", json!({ "name": "Ada", "seed": 1 }))
        .refuses(422, "already exists");
    assert_eq!(fs::read(bench.pack.join("ada.toml")).unwrap(), saved);
}
