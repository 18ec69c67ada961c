use std::{fs, process::Stdio};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{json, mantlet, refusal};

#[test]
fn new_makes_a_sound_pack_and_overwrites_nothing() {
    for (path, file) in [("a/b", "a/b/pack.toml"), ("mine.toml", "mine.toml")] {
        let folder = tempdir().unwrap();
        let scenario = json(&folder, &format!("new {path}"))["scenario"].clone();
        let checked = json(&folder, &format!("check --pack {path}"));
        assert!(checked["definitions"].as_array().unwrap().iter().any(|it| it["name"] == scenario));

        let file = folder.path().join(file);
        let text = fs::read_to_string(&file).unwrap();
        let schema =
            file.with_file_name(text.lines().next().unwrap().strip_prefix("#:schema ./").unwrap());
        assert_eq!(
            serde_json::from_slice::<Value>(&fs::read(schema).unwrap()).unwrap(),
            json(&folder, "schema")
        );

        fs::write(&file, "my work").unwrap();
        assert!(refusal(&folder, &format!("new {path}")).contains("already exists"));
        assert_eq!(fs::read_to_string(&file).unwrap(), "my work");
    }
}

#[test]
fn what_show_prints_is_a_pack_that_defines_the_same() {
    let folder = tempdir().unwrap();
    for listed in json(&folder, "list")["definitions"].as_array().unwrap() {
        let show = format!(
            "show {}.{}",
            listed["kind"].as_str().unwrap(),
            listed["name"].as_str().unwrap()
        );
        let text = String::from_utf8(mantlet(&folder, &show).output().unwrap().stdout).unwrap();
        fs::write(
            folder.path().join("p.toml"),
            format!("format = 1\n{}", text.split("\n\n").next().unwrap()),
        )
        .unwrap();
        let again = json(&folder, &format!("{show} --pack p.toml"));
        assert_eq!(
            (&again["definition"], &again["built_in"]),
            (&json(&folder, &show)["definition"], &json!(false))
        );
    }
}

#[test]
fn show_explains_damage() {
    let folder = tempdir().unwrap();
    let shown = json(&folder, "show Medium --hp ammunition=0% --hp Engine=65%");
    assert_eq!(shown["stats"][0]["text"], "top speed 31 km/h = 48 × 0.65, engine at 65%");
    assert_eq!(shown["destroyed"], true);
}

#[test]
fn bad_input_exits_2_with_its_fix() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("p.toml"), "format = 1\n[bot.medium]").unwrap();
    let cases = [
        ("show medum", "did you mean `medium`?"),
        ("show medium --pack p.toml", "tank.medium or bot.medium"),
        ("show medium --hp engin=5%", "did you mean `engine`?"),
        ("show medium --hp engine=0.5", "\"50%\""),
        ("show medium --hp engine=150%", "0% to 100%"),
        ("show m72 --hp engine=5%", "no unit"),
        ("list tnak --json", "did you mean `tank`?"),
        ("list --pack q.toml", "there is no `q.toml`"),
        ("model p.toml", ".glb"),
    ];
    for (arguments, expected) in cases {
        let error = refusal(&folder, arguments);
        assert!(error.contains(expected) && !error.contains('\x1b'), "{arguments}: {error}");
    }
}

#[test]
fn check_gives_errors_as_data() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("p.toml"), "format = 1\n[bot.a]\nrange = 5").unwrap();
    let output = mantlet(&folder, "check p.toml --json").output().unwrap();
    let error = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["errors"][0];
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(
        [&error["file"], &error["line"], &error["column"]],
        [&json!("p.toml"), &json!(3), &json!(9)]
    );
}

#[test]
fn model_measures_a_file() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("a.OBJ"),
        "o Door\nusemtl Oak\nv 1 0 0\nv 3 0 0\nv 3 4 0\nv 1 4 0\nf 1 2 3 4",
    )
    .unwrap();
    let model = json(&folder, "model a.OBJ");
    let measured = ["triangles", "area_m2", "min_m", "max_m"].map(|field| model[field].clone());
    assert_eq!(measured, [json!(2), json!(8.0), json!([1.0, 0.0, 0.0]), json!([3.0, 4.0, 0.0])]);
    assert_eq!([&model["objects"][0]["name"], &model["materials"][0]["name"]], ["Door", "Oak"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = tempdir().unwrap();
    let output = mantlet(&folder, "schema").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
