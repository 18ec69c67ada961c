//! `fly`, and the story of a fight in the air.

use std::{fs, path::Path};

use serde_json::Value;

use crate::{json, mantlet, refusal};

#[track_caller]
fn assert_close(value: &Value, expected: f64) {
    assert!(
        (value.as_f64().unwrap() - expected).abs() <= 1e-6 * expected.abs(),
        "{value} is not {expected}"
    );
}

fn last(flown: &Value) -> &Value {
    flown["samples"].as_array().unwrap().last().unwrap()
}

#[test]
fn there_is_a_sample_after_each_tick_and_the_last_is_the_same_for_any() {
    for (tick, count) in [("0.1s", 100), ("2s", 5), ("3s", 4)] {
        let flown = json(".", &format!("fly Goldfish --for 10s --tick {tick} --lift -1"));
        assert_eq!(flown["samples"].as_array().unwrap().len(), count);
        assert_close(&flown["terminal"]["climb_m_s"], -16.99673);
        assert_close(&last(&flown)["time_s"], 10.0);
        assert_close(&last(&flown)["speed_m_s"], 31.16683);
        assert_close(&last(&flown)["distance_m"], 175.6737);
    }
}

#[test]
fn the_summary_is_what_a_flight_shows() {
    let handling = &json(".", "fly goldfish")["handling"];
    let figure = |name: &str| handling[name].as_f64().unwrap();
    let early = json(".", &format!("fly goldfish --for {}s", figure("time_to_90_s")));
    assert_close(&last(&early)["speed_m_s"], 0.9 * 42.1637);

    let end_s = 200.0 + figure("stopping_time_s");
    let stopped =
        json(".", &format!("fly goldfish --for {end_s}s --tick 200s --at 200s:throttle=-1"));
    let cruised = stopped["samples"][0]["distance_m"].as_f64().unwrap();
    assert_close(&last(&stopped)["distance_m"], cruised + figure("stopping_distance_m"));

    let circling = json(".", "fly goldfish --rudder 1 --for 200s");
    let across = circling["samples"].as_array().unwrap()[1000..]
        .iter()
        .map(|it| it["position_m"][0].as_f64().unwrap());
    let width = across.clone().fold(f64::MIN, f64::max) - across.fold(f64::MAX, f64::min);
    assert!((width - figure("turning_circle_m")).abs() < 0.1);
}

#[test]
fn stamina_ends_after_four_seconds_even_within_a_tick() {
    let ends = ["0.1s", "3s"]
        .map(|tick| json(".", &format!("fly squid --stamina --for 9s --tick {tick}")));
    assert_close(&ends[0]["terminal"]["speed_m_s"], 47.08362 * (2.25f64 / 0.8).sqrt());
    assert_close(&last(&ends[0])["terminal_speed_m_s"], 47.08362);
    assert_close(&last(&ends[1])["distance_m"], last(&ends[0])["distance_m"].as_f64().unwrap());
}

#[test]
fn bad_input_is_refused_with_its_fix() {
    for (arguments, fix) in [
        ("medium", "goldfish"),
        ("goldfish --hp engine=50%", "`engines`"),
        ("goldfish --hp engines=50", "50%"),
        ("goldfish --hp engines=150%", "100"),
        ("goldfish --rudder 2", "-1 to 1"),
        ("goldfish --tool kerosen", "`kerosene`"),
        ("goldfish --at 40s:lift=1", "lengthen the flight"),
        ("goldfish --at lift=1", "20s:"),
        ("goldfish --tick 0.001ms", "lengthen the tick"),
        ("goldfish -o chart.jpg", ".svg"),
    ] {
        let error = refusal(".", &format!("fly {arguments}"));
        assert!(error.contains(fix), "{error}");
    }
}

#[test]
fn the_manuals_charts_are_what_its_commands_draw() {
    let (docs, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs"), tempfile::tempdir().unwrap());
    let page = fs::read_to_string(docs.join("airships.md")).unwrap();
    let commands: Vec<_> = page
        .lines()
        .filter_map(|it| it.strip_prefix("$ mantlet fly ")?.split_once(" -o "))
        .collect();
    assert_eq!(commands.len(), 3);
    for (arguments, file) in commands {
        let (plain, event) = arguments.split_once(" --at ").unzip();
        let mut command =
            mantlet(&folder, &format!("fly {} -o {file}", plain.unwrap_or(arguments)));
        command.args(event.iter().flat_map(|event| ["--at", event.trim_matches('"')]));
        assert!(command.output().unwrap().status.success());
        let [drawn, shown] =
            [folder.path(), &docs.join("images")].map(|it| fs::read(it.join(file)).unwrap());
        assert!(drawn == shown, "redraw docs/images/{file} with its command");
    }
}

#[test]
fn a_duels_story_tells_of_repairs_tools_and_a_crippled_ship() {
    let fought = json(".", "fight airship-duel --seed 2");
    let of_type = |name: &'static str| {
        fought["events"].as_array().unwrap().iter().filter(move |it| it["type"] == name)
    };
    assert!(of_type("repaired").any(|it| it["job"] == "mallet"));
    assert!(of_type("tool-used").any(|it| it["tool"] == "kerosene"));
    let share = |it: &Value, of: &str| {
        it["now"][of].as_f64().unwrap() / it["at_first"][of].as_f64().unwrap()
    };
    assert!(of_type("flying").any(|it| share(it, "climb_m_s") < 0.6));

    // Only about half of all duels cost a ship a side engine.
    let turns_worse = |seed: u32| {
        let fought = json(".", &format!("fight airship-duel --seed {seed}"));
        let mut events = fought["events"].as_array().unwrap().iter();
        events.any(|it| it["type"] == "flying" && share(it, "turn_deg_s") < 0.9)
    };
    assert!((1..=12).any(turns_worse));
}

#[test]
fn a_flight_gives_its_reasons_and_its_wear() {
    let flown = json(".", "fly goldfish --for 2s --tool kerosene --hp engines=50%");
    // 600 kN, with 150% more, and then halved.
    let reason = &flown["reasons"][0];
    assert!(reason["working"].as_str().unwrap().starts_with("√(2 × 750 kN / 150 t"), "{reason}");
    assert!(reason["stats"][0].as_str().unwrap().ends_with("kerosene, engines at 50%"));
    for reason in flown["reasons"].as_array().unwrap() {
        assert!(flown["handling"][reason["figure"].as_str().unwrap()].is_number());
    }
    let mut components = flown["components"].as_array().unwrap().iter();
    let engine = components.find(|it| it["name"] == "left-engine").unwrap();
    assert_close(&engine["end_hp"], 0.5 * 300.0 - 2.0 * 10.0);
}
