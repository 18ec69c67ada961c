//! Frames, and models on their way into the pack.

use std::fs;

use serde_json::{Value, json};

use crate::Bench;

/// A box 2 wide, 1 high and 4 long.
const BOX: &str = "v -1 0 -2\nv 1 0 -2\nv -1 1 -2\nv 1 1 -2\nv -1 0 2\nv 1 0 2\nv -1 1 2\nv 1 1 2\n\
    f 1 3 7 5\nf 2 6 8 4\nf 1 5 6 2\nf 3 4 8 7\nf 1 2 4 3\nf 5 7 8 6\n";

fn upload(bench: &Bench) -> String {
    format!(
        "models/{}",
        bench.send("POST /api/models?file=../../box.obj", BOX.as_bytes()).json()["id"]
    )
}

fn tank(name: &str, armor: &str) -> Value {
    json!({ "name": name, "tank": { "extends": "medium", "armor": armor, "model": { "length": "8 m" } } })
}

#[test]
fn a_frame_is_the_map_and_a_shot_shows_at_its_pixel() {
    let bench = Bench::start(&[]);
    let mut map = json!({ "target": "medium", "with": "m72", "yaw": "70deg", "size": [160, 90], "pan": [0.1, -0.1], "steady": true });
    let answer = bench.post("ask/map", map.clone()).json();
    map["pixel"] = json!([90, 34]);
    let pixel = bench.post("armor/pixel", map.clone()).json()["pixel"].clone();
    let frame = |mut request: Value| {
        request["map"] = map.clone();
        let body = bench.post("armor/frame", request).body;
        let (head, png) = body.split_at(body.iter().position(|&it| it == b'\n').unwrap() + 1);
        // A PNG's width stands at byte 16.
        let width = u32::from_be_bytes(png[16..20].try_into().unwrap());
        (serde_json::from_slice::<Value>(head).unwrap(), width)
    };
    let (head, width) = frame(json!({ "shot": { "from": pixel["from"], "at": pixel["at"] } }));
    assert_eq!((&head["report"], width), (&answer["report"], 160));
    let place = |axis: usize| head["trace"]["hits"][0][0][axis].as_f64().unwrap();
    assert!((place(0) * 160.0 - 90.5).abs() < 0.01 && (place(1) * 90.0 - 34.5).abs() < 0.01);
    assert_eq!(frame(json!({ "scale": 0.5, "xray": true })).1, 80);
    let far = json!({ "map": map, "shot": { "from": [1e300, 0, 0], "at": [0, 0, 0] } });
    bench.post("armor/frame", far).refuses(422, "within");
}

#[test]
fn a_click_finds_its_plate_and_its_shape() {
    let bench = Bench::start(&[]);
    bench.post(&upload(&bench), tank("brick", "30 mm")).json();
    let front = json!({ "target": "brick", "with": "m72", "size": [40, 40], "pixel": [22, 20] });
    let surface = bench.post("armor/surface?draft=1", front).json()["surface"].clone();
    assert_eq!(surface["shape_m"], json!([[-2.0, 0.0, -4.0], [2.0, 2.0, 4.0]]));
    // The two triangles of the front have their centers at its thirds.
    let corner = |end: usize, axis: usize| surface["plate_m"][end][axis].as_f64().unwrap();
    assert!((corner(1, 0) - corner(0, 0) - 4.0 / 3.0).abs() < 1e-9 && corner(0, 2) == 4.0);
    assert!(!bench.pack.exists());
}

#[test]
fn saving_replaces_only_what_it_wrote() {
    let mine = "format = 1\n# Mine\n";
    let bench = Bench::start(&[("taken.toml", mine), ("other.obj", "mine")]);
    let save = format!("{}/save", upload(&bench));
    bench.post(&save, tank("taken", "30 mm")).refuses(409, "already exists");
    bench.post(&save, tank("other", "30 mm")).refuses(409, "already exists");
    bench.post(&save, tank("medium", "30 mm")).refuses(422, "choose another name");
    for name in ["../out", "/out", ".hidden", "", "a\"]\n[x"] {
        bench.post(&save, tank(name, "30 mm")).refuses(422, "cannot name a tank");
    }
    bench.post(&save, tank("brick", "thick")).refuses(422, "thick");
    assert_eq!(fs::read_dir(&bench.pack).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(bench.pack.join("taken.toml")).unwrap(), mine);

    for armor in ["30 mm", "50 mm"] {
        bench.post(&save, tank("brick", armor)).json();
        let shown = bench.post("ask/show", json!({ "name": "brick" })).json();
        assert_eq!(shown["report"]["definition"]["armor"], armor);
    }
    fs::write(bench.pack.join("brick.toml"), mine).unwrap();
    bench.post(&save, tank("brick", "70 mm")).refuses(409, "has changed since it was read");
    assert_eq!(fs::read_to_string(bench.pack.join("brick.toml")).unwrap(), mine);
}

#[test]
fn a_pack_of_one_file_gets_the_tank_at_its_end() {
    let mine = "format = 1\r\n[shell.mine]\r\nextends = \"m72\" # Mine";
    let bench = Bench::start_on("pack/one.toml", &[("one.toml", mine)]);
    let save = format!("{}/save", upload(&bench));
    for armor in ["30 mm", "50 mm"] {
        bench.post(&save, tank("brick", armor)).json();
    }
    let text = fs::read_to_string(bench.pack.join("one.toml")).unwrap();
    assert!(text.starts_with(mine) && text.matches("[tank.brick]\r\n").count() == 1, "{text}");
    bench.post("ask/show", json!({ "name": "brick-trial" })).json();
}

#[test]
fn an_upload_is_capped_and_reads_no_other_file() {
    let bench = Bench::start(&[("pack.toml", "format = 1\n"), ("a.bin", "123456789012")]);
    bench
        .send("POST /api/models?file=a.stl", &vec![0; (64 << 20) + 1])
        .refuses(413, "limit of 64 MiB");
    let gltf = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "a.bin", "byteLength": 36 }],
    });
    bench.post("models?file=a.gltf", gltf).refuses(422, "export one .glb file");
    let first = upload(&bench);
    (0..4).for_each(|_| drop(upload(&bench)));
    bench.post(&first, tank("brick", "30 mm")).refuses(409, "no longer has this model");
}
