//! Characters' files, their printed sheets, and dice.

use std::fs;

use tempfile::tempdir;

use crate::{json, mantlet, refusal};

#[test]
fn edits_keep_comments_spellings_and_line_ends() {
    let folder = tempdir().unwrap();
    let text = "# My own notes\nformat = 1\n\n[Character.Ada]  # she\n\
        traits = [\n  # since the fire\n  \"Red Temper\",\n  \"owls-hour\", # by birth\n]\n\
        Attributes = { Strength = 1 }  # for now\n\n\
        [Character.Ada.skills]\n# From her aunt\nSWORD = 2  # left-handed\n";
    fs::write(folder.path().join("ada.toml"), text.replace('\n', "\r\n")).unwrap();
    json(&folder, "character edit ada --set strength=3 --drop red-temper");
    json(&folder, "character train ada sword --for 100h");

    let after = fs::read_to_string(folder.path().join("ada.toml")).unwrap();
    assert_eq!(after.matches('\n').count(), after.matches("\r\n").count());
    for kept in [
        "# My own notes",
        "# she",
        "# since the fire",
        "# by birth",
        "{ Strength = 3 }  # for now",
        "# From her aunt\r\nSWORD = 3  # left-handed",
    ] {
        assert!(after.contains(kept), "{kept} is not in:\n{after}");
    }
    let sheet = json(&folder, "character show ada");
    assert_eq!(sheet["traits"].as_array().unwrap().len(), 1);
    // 60 hours made level 3, and 40 are toward the 400 of level 4.
    assert_eq!(sheet["skills"][0]["progress"], 0.1);
}

#[test]
fn a_refused_change_leaves_the_file_as_it_was() {
    let folder = tempdir().unwrap();
    json(&folder, "character new Ada --seed 1");
    let before = fs::read(folder.path().join("ada.toml")).unwrap();
    for (arguments, cause) in [
        ("character new Ada", "already exists"),
        ("character edit ada --set sword=1,strength=11", "-10 to 10"),
        ("character edit ada --talent arm", "did you mean `arms`"),
        ("character train ada sword --for 40", "needs a unit"),
        ("character train ada sword --for 1h --by studdy", "did you mean `study`"),
        ("character train ada strength --until 3", "unknown skill"),
        ("character show ada --html ada.toml", ".html"),
        ("character train wren sword --for 1h", "--from wren"),
    ] {
        assert!(refusal(&folder, arguments).contains(cause), "{arguments}");
    }
    json(&folder, "character train ada medicine --until 10 --dry-run");
    json(&folder, "character train ada medicine");
    assert_eq!(fs::read(folder.path().join("ada.toml")).unwrap(), before);
}

#[test]
fn a_character_of_a_pack_is_trained_in_its_own_file() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("party")).unwrap();
    let text = "format = 1\n[character.a]\nextends = 'wren'\n[character.b]\nextends = 'a'\n";
    fs::write(folder.path().join("party/all.toml"), text).unwrap();
    assert!(refusal(&folder, "character show party/all.toml").contains("several characters: a, b"));
    json(&folder, "character train b bow --until 7 --pack party");
    json(&folder, "character edit b --drop wolf-nursed --pack party");
    let bow =
        |who| json(&folder, &format!("odds bow --character {who} --pack party"))["mean"].clone();
    assert_eq!([bow("a"), bow("b")], [6.0, 7.0]);
    assert_eq!(json(&folder, "character show b --pack party")["traits"], serde_json::json!([]));
}

#[test]
fn a_name_stays_text_in_its_file_and_on_its_page() {
    let (folder, name) = (tempdir().unwrap(), "../Zoë \"<b>Ash</b>\" O'Brien & \\Co");
    let made = mantlet(&folder, "character new")
        .args([name, "--description", "</style><script>"])
        .output();
    assert!(made.unwrap().status.success());
    assert_eq!(
        json(&folder, "character show zoë-b-ash-b-obrien-co.toml --html z.html")["name"],
        name
    );
    let page = fs::read_to_string(folder.path().join("z.html")).unwrap();
    assert!(page.contains("<h1>../Zoë &quot;&lt;b&gt;Ash&lt;/b&gt;&quot; O'Brien &amp; \\Co</h1>"));
    assert!(!page.contains("<script") && page.contains("<meta charset=\"utf-8\">"));
}

#[test]
fn odds_come_as_json_and_as_a_chart() {
    let folder = tempdir().unwrap();
    let odds = json(&folder, "odds 2D6 + 1 --chart odds.svg");
    assert!((odds["mean"].as_f64().unwrap() - 8.0).abs() < 1e-12);
    assert_eq!(odds["outcomes"][0]["value"], 3);
    assert!((odds["outcomes"][5]["probability"].as_f64().unwrap() - 6.0 / 36.0).abs() < 1e-15);
    assert!(fs::read_to_string(folder.path().join("odds.svg")).unwrap().contains("At least"));
    assert_eq!(json(&folder, "odds -d2")["mean"], -1.5);
    assert!(refusal(&folder, "odds d10+timing").contains("--character"));
    assert_eq!(json(&folder, "roll 100d6 --seed 3"), json(&folder, "roll 100d6 --seed 3"));
    assert_ne!(json(&folder, "roll 100d6")["rolls"], json(&folder, "roll 100d6")["rolls"]);
}

#[test]
fn a_dry_run_counts_points_past_the_limit_and_writes_nothing() {
    let folder = tempdir().unwrap();
    let over = "character new Ox --set strength=6,agility=6,memory=2 --dry-run --json";
    let output = mantlet(&folder, over).output().unwrap();
    let draft: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(draft["spending"]["attribute_points_left"], 12 - 14);
    assert!(draft["objection"].as_str().unwrap().contains("lower them by 2"));
    assert_eq!(json(&folder, "character edit wren --set bow=1 --dry-run")["saved"], false);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn an_edit_for_another_revision_is_refused() {
    let folder = tempdir().unwrap();
    let first = json(&folder, "character new Ada")["revision"].clone();
    let edit = format!("character edit ada --set bow=2 --revision {}", first.as_str().unwrap());
    assert_ne!(json(&folder, &edit)["revision"], first);
    assert!(refusal(&folder, &edit).contains("has changed since it was read"));
    let twin = "character new Ada -o party/ada.toml --pack ada.toml";
    assert!(refusal(&folder, twin).contains("already exists, in `ada.toml`"));
}

#[test]
fn a_check_takes_unsaved_changes_and_gives_the_chance_of_each_face() {
    let by_face = |more: &str| -> Vec<f64> {
        let checked = json(".", &format!("character check Ada sword --new --set sword=2 {more}"));
        serde_json::from_value(checked["chance_by_face"].clone()).unwrap()
    };
    assert_eq!(by_face("-d 9"), [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
    // With a lead of 2, the face n beats the faces up to n + 1.
    for (face, chance) in (1..).zip(by_face("--against commoner")) {
        assert!((chance - f64::min(1.0, f64::from(face + 1) / 10.0)).abs() < 1e-12);
    }
}
