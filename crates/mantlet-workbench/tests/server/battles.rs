//! Watching and playing fights, and the recordings of them.

use std::fs;

use serde_json::{Value, json};

use crate::Bench;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

impl Bench {
    /// Opens a battle, and gives its path.
    fn open(&self, source: Value) -> String {
        format!("battles/{}", self.post("battles", source).json()["id"])
    }

    fn play(&self, battle: &str, stretch: Value) -> Value {
        self.post(&format!("{battle}/play"), stretch).json()
    }

    /// Every reel from here to the end.
    fn finish(&self, battle: &str) -> Vec<Value> {
        let mut reels = vec![self.play(battle, json!({ "ticks": 400 }))];
        while reels.last().unwrap()["over"] == false {
            reels.push(self.play(battle, json!({ "ticks": 400 })));
        }
        reels
    }

    /// Saves a battle, and gives the report of its replay.
    fn save_and_replay(&self, battle: &str) -> Value {
        let name = self.post(&format!("{battle}/save"), json!({})).json()["recording"].clone();
        let file = self.pack.join(name.as_str().unwrap());
        self.post("ask/replay", json!({ "file": file })).json()["report"].clone()
    }
}

#[test]
fn a_watched_fight_is_the_commands_and_each_hit_can_be_fired_again() {
    let (bench, set) = (Bench::start(&[]), json!(["medium.armor=55 mm"]));
    let source = json!({ "scenario": "tank-battle", "seed": 2, "set": set });
    let fought = bench.post("ask/fight", source.clone()).json()["report"].clone();
    let battle = bench.open(source);
    let reels = bench.finish(&battle);
    assert_eq!(bench.save_and_replay(&battle)["state_hash"], fought["state_hash"]);

    let lines = reels.iter().flat_map(|reel| list(&reel["lines"]));
    let shots: Vec<_> = lines.map(|it| &it["shot"]).filter(|it| !it.is_null()).collect();
    let hits: Vec<_> = list(&fought["events"]).iter().filter(|it| it["type"] == "hit").collect();
    assert!(hits.len() > 10 && hits.len() == shots.len());
    let mut turned_by_luck = 0;
    for (shot, hit) in shots.iter().zip(hits) {
        let [turret, elevation] =
            ["turret_deg", "elevation_deg"].map(|it| format!("{}deg", shot[it]));
        let mut fields = json!({
            "target": shot["target"], "with": shot["shell"], "from": shot["from_m"], "at": shot["at_m"],
            "turret": turret, "elevation": elevation, "set": set,
        });
        let nominal = bench.post("ask/shoot", fields.clone()).json();
        turned_by_luck += usize::from(nominal["report"]["outcome"] != hit["outcome"]);
        fields["penetration"] = format!("{}mm", shot["penetration_mm"]).into();
        let again = bench.post("ask/shoot", fields).json();
        let again = &again["report"];
        assert_eq!([&again["outcome"], &shot["outcome"]], [&hit["outcome"]; 2], "{shot}");
        assert_eq!(list(&again["hits"]).len(), list(&hit["hits"]).len(), "{shot}");
        for (then, now) in list(&hit["hits"]).iter().zip(list(&again["hits"])) {
            assert_eq!([&now["triangle"], &now["result"]], [&then["triangle"], &then["result"]]);
            for figure in ["angle_deg", "distance_m", "penetration_mm"] {
                let gap = now[figure].as_f64().unwrap() - then[figure].as_f64().unwrap();
                assert!(gap.abs() < 0.05, "{figure} of {shot}");
            }
        }
    }
    assert!(turned_by_luck > 0);

    // Its recording holds the overrides, which the pack lacks.
    let recorded = bench.post("battles", json!({ "recording": "tank-battle-2.mrec" })).json();
    assert_eq!(recorded["other_packs"], true);
}

#[test]
fn a_player_takes_over_in_the_past_and_the_recording_keeps_that() {
    let pack = "format = 1\n[scenario.range]\ndistance = \"150 m\"\n\
                teams.red.units = [\"heavy\"]\nteams.blue.units = [\"light\"]\n";
    let bench = Bench::start(&[("pack.toml", pack)]);
    let battle = bench.open(json!({ "scenario": "range" }));
    bench.post(&format!("{battle}/save"), json!({})).refuses(422, "not over");
    bench.finish(&battle);
    let by_bots = bench.save_and_replay(&battle);

    let back =
        json!({ "from": 3, "ticks": 57, "player": { "unit": 0, "throttle": -1, "target": 1 } });
    let reel = bench.play(&battle, back);
    let (first, last) = (&reel["stills"][0], list(&reel["stills"]).last().unwrap());
    assert_eq!((&first["tick"], &last["tick"]), (&json!(3), &json!(60)));
    assert!(last["units"][0]["speed_m_s"].as_f64() < Some(-1.0));
    assert_eq!(reel["reticles"][0]["state"], "laid");
    let is_own = |it: &Value| it["kind"] == "fired" && it["by"] == 0;
    assert!(!list(&reel["flashes"]).iter().any(is_own));

    let reel = bench.play(&battle, json!({ "ticks": 1, "player": { "target": 1, "fire": true } }));
    assert!(list(&reel["flashes"]).iter().any(is_own));
    assert!(reel["reticles"][0]["reload_s"].as_f64() > Some(1.0));
    bench.finish(&battle);
    let played = bench.save_and_replay(&battle);
    assert!(played["matches"] == true && played["state_hash"] != by_bots["state_hash"]);
    assert_eq!(bench.get("recordings")["recordings"], json!(["range-1-2.mrec", "range-1.mrec"]));

    let recorded = bench.post("battles", json!({ "recording": "range-1-2.mrec" })).json();
    assert_eq!(recorded["other_packs"], false);
    let watched = bench.finish(&format!("battles/{}", recorded["id"]));
    assert!(watched.iter().all(|reel| reel["differs_at"].is_null()));
}

#[test]
fn battles_are_capped_and_bad_orders_are_refused() {
    let horde = "format = 1\n[scenario.horde]\nspacing = \"1 m\"\nformation = \"line\"\n\
                 teams.red.units = [{ unit = \"archer\", count = 501 }]\n\
                 teams.blue.units = [{ unit = \"archer\", count = 500 }]\n";
    let bench = Bench::start(&[("pack.toml", horde)]);
    bench.post("battles", json!({ "scenario": "horde" })).refuses(422, "the map shows 1000");
    bench.post("battles", json!({})).refuses(422, "give a `scenario`");
    bench.post("battles", json!({ "scenario": "brawl", "set": ["x"] })).refuses(422, "x");

    let duel = || bench.open(json!({ "scenario": "sword-duel" }));
    let (first, second) = (duel(), duel());
    for (stretch, told) in [
        (json!({ "ticks": 1, "player": {} }), "is a person"),
        (json!({ "ticks": 1, "player": { "unit": 2 } }), "there is no unit 2"),
        (json!({ "ticks": 1, "from": 1 }), "not yet"),
        (json!({ "ticks": -1 }), "cannot read"),
    ] {
        bench.post(&format!("{first}/play"), stretch).refuses(422, told);
    }
    // The ninth closes the one that was used longest ago.
    (0..7).for_each(|_| drop(duel()));
    bench.post(&format!("{second}/play"), json!({ "ticks": 1 })).refuses(404, "is not open");
    bench.play(&first, json!({ "ticks": 1 }));

    let battle = bench.open(json!({ "scenario": "fleet-action" }));
    let overdriven = json!({ "ticks": 1, "player": { "lift": 1.5 } });
    bench.post(&format!("{battle}/play"), overdriven).refuses(422, "a lever");
    let reel = bench.play(&battle, json!({ "ticks": u64::MAX }));
    assert_eq!(list(&reel["stills"]).last().unwrap()["tick"], 6000 / 8);
}

#[test]
fn recordings_stay_in_the_packs_folder_and_replace_nothing() {
    let bench = Bench::start(&[("taken.mrec", "mine")]);
    let battle = bench.open(json!({ "scenario": "sword-duel" }));
    bench.finish(&battle);
    bench.save_and_replay(&battle);
    let bytes = fs::read(bench.pack.join("sword-duel-1.mrec")).unwrap();
    let upload =
        |name: &str, bytes: &[u8]| bench.send(&format!("POST /api/recordings/{name}"), bytes);

    for _ in 0..2 {
        assert_eq!(upload("taken.mrec", &bytes).json()["recording"], "taken-2.mrec");
    }
    assert_eq!(fs::read(bench.pack.join("taken.mrec")).unwrap(), b"mine");
    assert_eq!(upload("..%2Fout.toml", &bytes).json()["recording"], "out.mrec");
    upload("cut.mrec", &bytes[..bytes.len() / 2]).refuses(422, "is not a recording");
    upload("huge.mrec", &vec![0; (32 << 20) + 1]).refuses(413, "limit of 32 MiB");
    assert_eq!(fs::read_dir(&bench.pack).unwrap().count(), 4);

    let outside = bench.root.path().join("outside.mrec");
    fs::write(&outside, &bytes).unwrap();
    for name in [json!("../outside.mrec"), json!(outside)] {
        bench
            .post("battles", json!({ "recording": name }))
            .refuses(422, "not a file of the pack's");
    }
    bench.post("battles", json!({ "recording": "taken.mrec" })).refuses(422, "is not a recording");
}

#[test]
fn a_scenarios_variables_can_be_swept() {
    let bench = Bench::start(&[]);
    let variables = bench.get("variables/tank-duel")["variables"].clone();
    let reload = list(&variables).iter().find(|it| it["key"] == "gun.75mm.reload").unwrap();
    let shown = bench.post("ask/show", json!({ "name": "gun.75mm" })).json();
    let written =
        format!("{} {}", reload["value"].as_f64().unwrap(), reload["unit"].as_str().unwrap());
    assert_eq!(shown["report"]["definition"]["reload"], written);
    bench.send("GET /api/variables/tank-dual", b"").refuses(422, "tank-duel");
}
