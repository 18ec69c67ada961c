//! `export` and `import`. The two tables of ships are from the Guns of Icarus Online wiki.

use std::{fs, path::Path};

use mantlet_lab::sheets::{Export, Import};
use mantlet_pack::Pack;
use mantlet_store::{Cell, SheetFormat};
use serde_json::{Value, json};

use crate::{json, refusal};

const FORCES: &str = include_str!("ship-forces.tsv");
const DRAG: &str = include_str!("ship-drag.tsv");

fn loaded(folder: &Path, file: &str) -> Pack {
    mantlet_store::load_pack(&[folder.join(file)]).unwrap()
}

/// Shell `name` as this sheet gives it.
fn shell(sheet: &str, name: &str, flags: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("s.csv"), sheet).unwrap();
    json(&folder, &format!("import s.csv --as shell -o s.toml{flags}"));
    loaded(folder.path(), "s.toml").resolved("shell", name).unwrap()
}

#[test]
fn the_wikis_tables_give_ships_that_fly_as_it_says() {
    let numbers = |line: &str| -> Vec<f64> {
        line.split('\t').skip(1).map(|cell| cell.replace(',', "").parse().unwrap()).collect()
    };
    for prefix in ["", "New "] {
        let folder = tempfile::tempdir().unwrap();
        for (file, table) in [("a.txt", FORCES), ("b.txt", DRAG)] {
            let renamed = table.trim_end().replace('\n', &format!("\n{prefix}"));
            fs::write(folder.path().join(file), renamed).unwrap();
        }
        assert_eq!(json(&folder, "import a.txt b.txt --as airship -o s.toml")["rows"], 13);
        for (forces, drag) in FORCES.lines().zip(DRAG.lines()).skip(1) {
            let name = format!("{prefix}{}", forces.split('\t').next().unwrap()).replace(' ', "-");
            let flown = json(&folder, &format!("fly {name} --lift 1 --for 1s --pack s.toml"));
            let (forces, drag) = (numbers(forces), numbers(drag));
            for (field, force, drag) in
                [("speed_m_s", forces[1], drag[0]), ("climb_m_s", forces[2], drag[2])]
            {
                // v = √(2a / C)
                let expected = (2.0 * force / (1000.0 * forces[0]) / drag).sqrt();
                let found = flown["terminal"][field].as_f64().unwrap();
                assert!((found - expected).abs() < 1e-9, "{name} {field}: {found}");
            }
        }
    }
}

/// Every quantity as its number and unit, so that `30 deg` and `30deg` are the same.
fn plain(value: &Value) -> Value {
    match value {
        Value::String(text) => mantlet::quantity::split(text).map_or(json!(text), |it| json!(it)),
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(table) => table.iter().map(|(key, it)| (key.clone(), plain(it))).collect(),
        _ => value.clone(),
    }
}

#[test]
fn export_then_import_changes_nothing() {
    let (folder, built_in) = (tempfile::tempdir().unwrap(), Pack::built_in());
    let all = built_in.list(None).unwrap();
    for of_kind in all.chunk_by(|a, b| a.kind == b.kind) {
        for format in ["csv", "tsv", "xlsx"] {
            let kind = of_kind[0].kind;
            let (sheet, file) =
                (folder.path().join(format!("{kind}.{format}")), folder.path().join("back.toml"));
            let export =
                Export { kind: kind.into(), names: Vec::new(), file: sheet.clone(), force: false };
            export.answer(&built_in).unwrap();
            let import = Import {
                sheets: vec![sheet],
                kind: kind.into(),
                file,
                force: true,
                ..Import::default()
            };
            assert_eq!(import.answer(&built_in).unwrap().rows, of_kind.len());
            let back = loaded(folder.path(), "back.toml");
            for (old, new) in of_kind.iter().zip(back.list(Some(kind)).unwrap()) {
                let [before, after] =
                    [&built_in, &back].map(|it| plain(&it.resolved(kind, &old.name).unwrap()));
                assert_eq!(
                    (before, &old.description),
                    (after, &new.description),
                    "{kind}.{format}"
                );
            }
        }
    }
}

#[test]
fn a_users_unit_comes_back_without_its_pack_and_its_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let pack = r#"format = 1
        [tank."=1+1"]
        description = "@SUM(A1), \"schön\""
        extends = "light"
        without = ["components.optics"]
        mount.facing = "-5°""#;
    fs::write(folder.path().join("own.toml"), pack).unwrap();
    let own = loaded(folder.path(), "own.toml");
    for format in ["csv", "xlsx"] {
        json(&folder, &format!("export tanks -o t.{format} --pack own.toml"));
        json(&folder, &format!("import t.{format} --as tank -o {format}.toml"));
        let back = loaded(folder.path(), &format!("{format}.toml"));
        let [before, after] = [&own, &back].map(|it| plain(&it.resolved("tank", "=1+1").unwrap()));
        assert_eq!(before, after);
    }
    let text = fs::read_to_string(folder.path().join("t.csv")).unwrap();
    assert!(text.contains("\n'=1+1,") && text.contains("\"'@SUM"), "{text}");
    assert!(refusal(&folder, "export tanks -o t.csv").contains("--force"));
    assert!(refusal(&folder, "import t.csv --as tank -o own.toml").contains("--force"));
    assert_eq!(fs::read_to_string(folder.path().join("own.toml")).unwrap(), pack);
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let clean = shell("name,caliber,mass,speed,damage\nbig,88 mm,10.2 kg,1130 m/s,1250", "big", "");
    assert_eq!((&clean["speed"], &clean["damage"]), (&json!("1130 m/s"), &json!(1250)));
    for (sheet, flags) in [
        (
            "\u{feff}Shells;;\r\n\r\nNAME;Caliber (mm);Mass [kg];Speed (m/s);Damage\r\n;;;;\r\nBig;88;10,2;1.130;1 250\r\n",
            "",
        ),
        ("Shell\tcaliber_mm\tmass_kg\tspeed_m_s\tDamage (HP)\nbig\t88\t10.2\t1,130\t1,250", ""),
        (
            "Round,Bore,mass,speed,damage,Notes\nbig,88,10.2kg,1130m/s,1250,x",
            " --column bore=caliber(mm) --ignore notes",
        ),
    ] {
        assert_eq!(shell(sheet, "big", flags), clean, "{sheet}");
    }
}

#[test]
fn what_a_row_lacks_comes_from_its_namesake_or_a_stand_in() {
    let (sheet, m72) =
        ("name,damage\n75mm-shot,1\nnew,2", Pack::built_in().resolved("shell", "m72").unwrap());
    assert_eq!(shell(sheet, "75mm-shot", "")["speed"], "800 m/s");
    assert_eq!(shell(sheet, "new", "")["speed"], m72["speed"]);
    assert_eq!(shell(sheet, "new", " --extends 75mm-shot")["speed"], "800 m/s");
}

#[test]
fn a_workbooks_numbers_are_never_read_a_second_way() {
    let folder = tempfile::tempdir().unwrap();
    let rows = [vec!["name".into(), "mass (kg)".into()], vec!["m72".into(), Cell::Number(1.225)]];
    fs::write(folder.path().join("s.xlsx"), SheetFormat::Xlsx.write(&rows).unwrap()).unwrap();
    json(&folder, "import s.xlsx --as shell -o s.toml");
    assert_eq!(loaded(folder.path(), "s.toml").shell("m72").unwrap().mass_kg, 1.225);
}

#[test]
fn what_is_unclear_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("other.csv"), "name,speed\nx,5 m/s").unwrap();
    for (sheet, cause) in [
        ("name,mass,Calibre\nx,1 kg,2 mm", "did you mean `caliber`?"),
        ("name,damage\nx,\"1,500\"", "line 2: in `damage`, the comma in `1,500`"),
        ("name;damage\nx;1.500", "the point in `1.500`"),
        ("name,mass\nx,5", "in `mass`, `5` needs a unit"),
        ("name,mass\n\nx,-5 kg", "line 3: in `mass`, `mass` must be more than 0"),
        ("name,mass\nx,5 m", "is a length"),
        ("name,damage\nx,1\nX,2", "`x` has two rows"),
        ("name,damage\nx,1\nFrom the wiki", "has a name and no values"),
        ("name,damage\nx,1\nTotal,1", "seems to sum up"),
        ("name,damage,\nx,1,2", "column 3 has values but no heading"),
        ("name,speed\nx,6 m/s", "but \"6 m/s\" in `s.csv`"),
        ("damage,mass\n1,2 kg", "no column of names"),
        ("", "no header row"),
    ] {
        fs::write(folder.path().join("s.csv"), sheet).unwrap();
        let error = refusal(&folder, "import s.csv other.csv --as shell -o s.toml");
        assert!(
            error.contains(cause) && !folder.path().join("s.toml").exists(),
            "{sheet}\n{error}"
        );
    }
}

#[test]
fn a_workbooks_text_is_read_as_a_text_files_is() {
    const IMPORT: &str = "import s.xlsx --as shell -o s.toml";
    let beside = |mass: Cell| {
        let folder = tempfile::tempdir().unwrap();
        let header = ["name", "speed (m/s)", "mass (kg)"].map(Cell::from).into();
        let rows = [header, vec!["m72".into(), "1.100".into(), mass]];
        fs::write(folder.path().join("s.xlsx"), SheetFormat::Xlsx.write(&rows).unwrap()).unwrap();
        folder
    };
    let folder = beside("4,1".into());
    json(&folder, IMPORT);
    assert_eq!(
        loaded(folder.path(), "s.toml").resolved("shell", "m72").unwrap()["speed"],
        "1100 m/s"
    );
    // A stored number does not show which mark its typist uses.
    assert!(refusal(beside(Cell::Number(4.1)).path(), IMPORT).contains("the point in `1.100`"));
}

#[test]
fn a_namesake_of_a_built_in_comes_back_without_what_it_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "format = 1
        airship.goldfish = { extends = 'goldfish', without = ['guns.bow-gun'], mass = '150.125 t' }
        airship.junker = { extends = 'junker', mass = '125000 kg' }";
    fs::write(folder.path().join("own.toml"), pack).unwrap();
    let goldfish =
        |file: &str| plain(&loaded(folder.path(), file).resolved("airship", "goldfish").unwrap());
    for format in ["csv", "tsv", "xlsx"] {
        json(&folder, &format!("export airship goldfish junker -o s.{format} --pack own.toml"));
        for flags in ["", " --pack own.toml"] {
            json(&folder, &format!("import s.{format} --as airship -o back.toml --force{flags}"));
            let packs = ["own.toml", "back.toml"].map(|it| folder.path().join(it));
            let back = mantlet_store::load_pack(&packs[usize::from(flags.is_empty())..]).unwrap();
            let back = plain(&back.resolved("airship", "goldfish").unwrap());
            assert_eq!(back, goldfish("own.toml"), "{format}{flags}");
        }
    }
}

#[test]
fn an_import_into_a_loaded_pack_leaves_it_whole_or_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("my")).unwrap();
    write("my/base.toml", "format = 1\nshell.base = { extends = 'm72', damage = 333 }");
    let import = "import s.csv --as shell --extends base -o my/shells.toml --pack my --force";
    for speed in [700, 800, 900] {
        write("s.csv", &format!("name,speed (m/s)\nmine,{speed}\n75mm-shot,{speed}"));
        json(&folder, import);
        let mine = loaded(folder.path(), "my").resolved("shell", "mine").unwrap();
        assert_eq!(
            (&mine["speed"], &mine["damage"]),
            (&json!(format!("{speed} m/s")), &json!(333))
        );
    }

    let before = fs::read(folder.path().join("my/shells.toml")).unwrap();
    for (sheet, cause) in [
        ("name,mass\nmine,7 kg", "gives `mine` values that the sheets lack"),
        ("name,mass\nbase,7 kg", "also defined at"),
    ] {
        write("s.csv", sheet);
        let error = refusal(&folder, import);
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(folder.path().join("my/shells.toml")).unwrap(), before);
    }
}
