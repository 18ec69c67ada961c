use std::fs;

use mantlet_store::{load_pack, read_folder};
use tempfile::TempDir;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";
const TANK: &str = "format = 1\n[tank.a]\narmor = '1 mm'\nmodel.file = '../a.obj'";

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn a_folder_gives_its_toml_files_but_no_hidden_one_or_backup() {
    let paths = [
        "b.toml",
        "A.TOML",
        "deep/er/c.toml",
        ".git/d.toml",
        ".#b.toml",
        "b.toml~",
        "b.toml.bak",
        "notes.txt",
    ];
    let folder = folder_of(&paths.map(|path| (path, "")));
    assert!(read_folder(folder.path()).unwrap().files.keys().eq([
        "A.TOML",
        "b.toml",
        "deep/er/c.toml"
    ]));
}

#[test]
fn a_missing_or_empty_pack_is_named() {
    let folder = folder_of(&[("tanks.toml", ""), ("empty/notes.txt", "")]);
    let error = |path| load_pack(&[folder.path().join(path)]).err().unwrap().to_string();
    assert!(error("tank.toml").contains("did you mean `tanks.toml`?"));
    assert!(error("empty").contains("holds no .toml file"));
}

#[test]
fn a_model_is_read_only_from_within_the_pack() {
    let folder = folder_of(&[("tanks/pack.toml", TANK), ("a.obj", TRIANGLE)]);
    let unit = |path| load_pack(&[folder.path().join(path)]).unwrap().unit("a");
    assert_eq!(unit("").unwrap().hull.bounds().size().z, 1.0);
    for narrower in ["tanks", "tanks/pack.toml"] {
        assert!(unit(narrower).unwrap_err().to_string().contains("load a folder that holds both"));
    }
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_pack() {
    for (link, target) in
        [("pack/a.obj", "a.obj"), ("pack/more.toml", "other/more.toml"), ("pack/other", "other")]
    {
        let folder = folder_of(&[
            ("pack/tanks/pack.toml", TANK),
            ("a.obj", TRIANGLE),
            ("other/more.toml", "unseen"),
        ]);
        std::os::unix::fs::symlink(folder.path().join(target), folder.path().join(link)).unwrap();
        let error = load_pack(&[folder.path().join("pack")])
            .and_then(|pack| pack.check())
            .unwrap_err()
            .to_string();
        assert!(error.contains("leads outside") && !error.contains("unseen"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn no_key_or_model_that_names_a_file_reaches_out_of_the_pack() {
    let folder = folder_of(&[("pack/a.toml", ""), ("out/secret.obj", TRIANGLE)]);
    let (pack, out) = (folder.path().join("pack"), folder.path().join("out"));
    std::os::unix::fs::symlink(&out, pack.join("link")).unwrap();
    let absolute = out.join("secret.obj").display().to_string();
    let url = format!("file://{absolute}");
    let paths =
        ["../out/secret.obj", "a/../../out/secret.obj", "..\\out\\secret.obj", &absolute, &url];
    // Not even a near miss may tell what is out there.
    for path in paths.into_iter().chain(["link/secret.obj", "link/secre.obj"]) {
        let gltf = serde_json::json!({
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [{ "bufferView": 0, "type": "VEC3", "componentType": 5121, "count": 3 }],
            "bufferViews": [{ "buffer": 0, "byteLength": 9 }],
            "buffers": [{ "uri": path.replace("..", "%2e%2e"), "byteLength": 9 }],
        });
        fs::write(pack.join("a.gltf"), gltf.to_string()).unwrap();
        for keys in [
            format!("tank.a = {{ armor = '1 mm', model.file = '{path}' }}"),
            format!("map.a.heightmap = {{ height = '1 m', file = '{path}' }}"),
            format!("map.a.scenery.a.file = '{path}'"),
            "tank.a = { armor = '1 mm', model.file = 'a.gltf' }".into(),
        ] {
            fs::write(pack.join("a.toml"), format!("format = 1\n{keys}")).unwrap();
            let error = load_pack(&[pack.join("a.toml")]).unwrap().check().unwrap_err().to_string();
            let causes = ["leads outside", "not a path within", "never fetched"];
            assert!(causes.iter().any(|cause| error.contains(cause)), "{path}: {error}");
        }
    }
}
