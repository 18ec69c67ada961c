//! `map`, `weakspots` and `shoot -o`.

use std::{fs, path::Path};

use serde_json::Value;
use tempfile::TempDir;

use crate::{json, refusal};

/// Runs a command that a report gave.
fn rerun(folder: &Path, command: &Value) -> Value {
    json(folder, command.as_str().unwrap().strip_prefix("mantlet ").unwrap())
}

fn png_size(path: &Path) -> [u32; 2] {
    let bytes = fs::read(path).unwrap();
    assert!(bytes.starts_with(b"\x89PNG"));
    [16, 20].map(|at| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()))
}

#[test]
fn a_pixel_of_a_map_gives_the_shot_that_it_shows() {
    let folder = TempDir::new().unwrap();
    let map = "map heavy --with m72 --yaw -120deg --turret -25deg --range 100m --size 640x360";
    for pixel in ["320,130", "300,200", "250,240"] {
        let mapped = json(&folder, &format!("{map} --pixel {pixel} -o map.png"));
        let shot = rerun(folder.path(), &mapped["pixel"]["command"]);
        assert_eq!(shot["outcome"], mapped["pixel"]["outcome"]);
        assert_eq!(shot["hits"][0]["zone"].as_str().unwrap(), mapped["pixel"]["zone"]);
        assert!((0.0..1.0).contains(&mapped["penetrated_share"].as_f64().unwrap()));
    }
    assert_eq!(png_size(&folder.path().join("map.png")), [640, 360]);
}

#[test]
fn the_commands_of_weak_spots_reproduce_them() {
    let folder = TempDir::new().unwrap();
    let pack = "format = 1\n[tank.mine]\nextends = 'medium'\narmor = '33 mm'\n";
    fs::write(folder.path().join("mine.toml"), pack).unwrap();
    let found =
        json(&folder, "weakspots mine --with 75mm-shot --pack mine.toml --top 2 -o angles.svg");
    assert!(fs::read_to_string(folder.path().join("angles.svg")).unwrap().contains("Best"));

    let way_in = &found["ways_in"][0];
    assert_eq!(way_in["effective_mm"].as_f64().unwrap().round(), 33.0);
    assert_eq!(
        rerun(folder.path(), &way_in["command"])["hits"][0]["effective_mm"],
        way_in["effective_mm"]
    );
    let trap = rerun(folder.path(), &found["shot_traps"][0]["command"]);
    assert_eq!(trap["outcome"], "penetrated");
    assert!(trap["hits"].as_array().unwrap().iter().any(|hit| hit["result"] == "ricochet"));
    assert_eq!(found["hole_count"], 0);
}

#[test]
fn drawing_a_shot_does_not_change_it() {
    let folder = TempDir::new().unwrap();
    for line in
        ["--from 90,1.2,40 --at 0,1.2,0", "--from 0,50,0 --at 0,0,0", "--from 0,9,9 --at 0,9,0"]
    {
        let shoot = format!("shoot medium --with 75mm-shot --seed 3 {line}");
        assert_eq!(
            json(&folder, &format!("{shoot} -o shot.png --size 400x300")),
            json(&folder, &shoot)
        );
        assert_eq!(png_size(&folder.path().join("shot.png")), [400, 300]);
    }
}

#[test]
fn a_picture_that_cannot_be_made_is_refused() {
    let folder = TempDir::new().unwrap();
    for (arguments, cause) in [
        ("--size 100000x100000", "8192"),
        ("--mode thicknes", "`thickness`"),
        ("--yaw 30", "unit"),
        ("--range -5m", "range"),
        ("-o tank.glb", ".png"),
        ("-o nowhere/map.png", "folder"),
    ] {
        assert!(
            refusal(&folder, &format!("map light --with m72 {arguments}")).contains(cause),
            "{arguments}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
