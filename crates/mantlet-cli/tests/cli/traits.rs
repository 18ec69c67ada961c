//! The trait library.

use std::{fs, path::Path, process::Stdio, thread};

use serde_json::Value;
use tempfile::tempdir;

use crate::{json, mantlet, refusal};

/// Writes `NAME.toml` with these traits.
fn write(
    folder: impl AsRef<Path>,
    name: &str,
    ids: impl IntoIterator<Item = String>,
    description: &str,
) {
    let table = |id| {
        format!(
            "[trait.{id}]\ncategory = 'Test'\ndescription = {description:?}\neffects = {{ strength = '+instinct', memory = -1, move-speed = '-7%', bleeding = '3%' }}\n"
        )
    };
    let text = "format = 1\n".to_owned() + &ids.into_iter().map(table).collect::<String>();
    fs::write(folder.as_ref().join(format!("{name}.toml")), text).unwrap();
}

fn own(folder: impl AsRef<Path>, library: &str) -> Vec<Value> {
    let all = json(folder, &format!("trait list --library {library}"));
    all["traits"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|entry| entry["source"] == "library")
        .cloned()
        .collect()
}

#[test]
fn the_same_trait_changes_nothing_and_another_is_refused() {
    let folder = tempdir().unwrap();
    write(&folder, "first", ["ox".into()], "one");
    write(&folder, "second", ["new".into(), "ox".into()], "two");
    write(&folder, "built-in", ["red-temper".into()], "");
    assert!(own(&folder, "db").is_empty() && !folder.path().join("db").exists());

    json(&folder, "trait add first.toml --library db");
    let before = fs::read(folder.path().join("db")).unwrap();
    assert_eq!(
        json(&folder, "trait add first.toml --library db")["traits"][0]["added"],
        "unchanged"
    );
    assert!(refusal(&folder, "trait add second.toml --library db").contains("--replace"));
    assert!(refusal(&folder, "trait add built-in.toml --library db").contains("--replace"));
    assert_eq!(fs::read(folder.path().join("db")).unwrap(), before);

    json(&folder, "trait add second.toml --library db --replace");
    assert!(refusal(&folder, "trait export db --library db --replace").contains("is a library"));
    assert_eq!(json(&folder, "trait show OX --library db")["traits"][0]["description"], "two");
}

#[test]
fn a_trait_travels_unchanged_to_another_library_and_into_a_character() {
    let folder = tempdir().unwrap();
    write(&folder, "mine", ["ox".into()], "'); DROP TABLE trait; --\n\"Ünïcode\" 100%");
    json(&folder, "trait add mine.toml --library a");
    json(&folder, "trait export shared.toml --library a");
    json(&folder, "trait add shared.toml --library deep/b");
    assert_eq!(own(&folder, "a"), own(&folder, "deep/b"));
    assert_eq!(json(&folder, "trait search üNÏ drop --library a")["traits"][0]["name"], "Ox");
    assert!(refusal(&folder, "trait export mine.toml --library a").contains("already holds"));

    json(&folder, "character new Ada --trait ox --set instinct=2 --library a");
    json(&folder, "trait remove ox --library a");
    assert!(own(&folder, "a").is_empty());
    assert_eq!(json(&folder, "odds strength --character ada")["mean"], 2.0);
    json(&folder, "character edit ada --drop ox");
    assert_eq!(json(&folder, "odds strength --character ada")["mean"], 0.0);
}

#[test]
fn a_newer_library_and_a_foreign_file_are_left_alone() {
    let folder = tempdir().unwrap();
    write(&folder, "ox", ["ox".into()], "");
    json(&folder, "trait add ox.toml --library db");
    // SQLite's header has the schema version at bytes 60 to 63, and the application at 68 to 71.
    for (byte, cause) in [(63, "version 2"), (71, "no trait library"), (0, "not a database")] {
        let mut bytes = fs::read(folder.path().join("db")).unwrap();
        bytes[byte] += 1;
        fs::write(folder.path().join("other"), &bytes).unwrap();
        assert!(refusal(&folder, "trait add ox.toml --library other").contains(cause));
        assert_eq!(fs::read(folder.path().join("other")).unwrap(), bytes);
    }
}

#[test]
fn processes_that_add_at_once_lose_nothing() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    thread::scope(|scope| {
        for writer in 0..4 {
            scope.spawn(move || {
                for name in (0..8).map(|turn| format!("t{writer}-{turn}")) {
                    write(folder, &name, (0..5).map(|number| format!("{name}-{number}")), "");
                    json(folder, &format!("trait add {name}.toml --library db"));
                }
            });
        }
    });
    assert_eq!(own(folder, "db").len(), 4 * 8 * 5);
}

#[test]
fn a_process_killed_in_mid_write_leaves_the_library_whole() {
    let folder = tempdir().unwrap();
    write(&folder, "one", ["one".into()], "");
    // More than SQLite's cache holds, so that the file itself is written before the commit.
    write(&folder, "many", (0..1000).map(|number| format!("t{number}")), &"long ".repeat(1500));
    let killed_in_time = (0..20).any(|attempt| {
        let library = format!("db{attempt}");
        json(&folder, &format!("trait add one.toml --library {library}"));
        let size = || fs::metadata(folder.path().join(&library)).unwrap().len();
        let size_before = size();
        let mut adding = mantlet(&folder, &format!("trait add many.toml --library {library}"));
        let mut adding = adding.stdout(Stdio::null()).spawn().unwrap();
        while size() == size_before && adding.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        adding.kill().unwrap();
        adding.wait().unwrap();

        let was_cut_short = folder.path().join(format!("{library}-journal")).exists();
        assert_eq!(own(&folder, &library).len(), if was_cut_short { 1 } else { 1001 });
        json(&folder, &format!("trait remove one --library {library}"));
        was_cut_short
    });
    assert!(killed_in_time);
}

#[test]
fn a_trait_is_summed_as_it_is_written_and_replaces_only_what_was_seen() {
    let folder = tempdir().unwrap();
    let new = |more: &str| format!("trait new Ox --category Test --library a --effect {more}");
    let draft = |more: &str| -> Value {
        let output = mantlet(&folder, &new(more)).args(["--dry-run", "--json"]).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let partial = draft("strength=3 --effect swrod=1 --effect move-speed=-10% --effect strength=1");
    assert_eq!(partial["sum"], 3.0 - 1.0);
    assert!(partial["effects"][1]["problem"].as_str().unwrap().contains("`sword`"));
    assert!(partial["effects"][3]["problem"].as_str().unwrap().contains("twice"));
    assert!(refusal(&folder, &new("strength=3")).contains("sum to +3"));
    assert!(own(&folder, "a").is_empty());

    json(&folder, &new("strength=2 --effect memory=-2"));
    let other = "strength=1 --effect memory=-1";
    assert!(refusal(&folder, &new(other)).contains("already another"));
    let seen = draft(other)["namesake"]["revision"].clone();
    let replace = new(&format!("{other} --replace --revision {}", seen.as_str().unwrap()));
    assert_eq!(json(&folder, &replace)["added"], "replaced");
    assert!(refusal(&folder, &replace).contains("has changed since it was read"));
}
