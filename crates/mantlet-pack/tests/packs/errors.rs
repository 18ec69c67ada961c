use mantlet_pack::{Folder, Pack};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use crate::{SHELL, errors_of, folder, lines, refused};

#[test]
fn all_mistakes_come_at_once_in_order() {
    let body = "[shell.a]\ncalibre = '75 mm'\nmass = 6\nspeed = '6 kg'\ndamage = 1\nkind = 'hest'
                [tank.b]\nextends = 'medium'\ncore = 'hul'";
    assert_eq!(
        errors_of([folder("p.toml", body)]),
        [
            "p.toml:3: unknown key `calibre`; did you mean `caliber`?",
            "p.toml:4: `6` needs a unit; write \"6 kg\", or use another of g, kg, t, gr, oz, lb",
            "p.toml:5: `6 kg` is a mass, but a speed is needed; a speed is written in m/s, km/h, km/s, ft/s, mph, kn",
            "p.toml:7: unknown shell kind `hest`; did you mean `heat`?",
            "p.toml:10: unknown component `hul`; did you mean `hull`?",
        ]
    );
}

#[test]
fn a_wrong_key_has_one_error_with_its_fix() {
    let shell = [
        ("mass = '0 kg'", "more than 0 kg"),
        ("mass = '1,500 kg'", "\"1500 kg\" or \"1.50 kg\""),
        ("mass = 6 kg", "put it in quotes: mass = \"6 kg\""),
        ("mass = “6 kg”", "straight quotes"),
        ("damage =\u{a0}5", "no-break space"),
        ("```", "Markdown"),
        ("damage = nan", "write a number"),
        ("damage = 1e300", "out of range"),
        ("damage = 3,5", "decimal point"),
        ("damage = '12'", "cannot be in quotes"),
        ("capped = 'yes'", "true or false"),
        ("penetration = { 100 = '5 mm' }", "\"100 m\""),
        ("penetration = { '1 km' = '5 mm', '1000 m' = '4 mm' }", "listed twice"),
        ("Extends = 'm72'", "written twice"),
        ("without = ['mas']", "did you mean `mass`?"),
    ];
    for (key, expected) in shell {
        refused(&format!("[shell.a]\nextends = 'm72'\n{key}"), 4, expected);
    }
    let tank = [
        ("camouflage = '120%'", "at most 100%"),
        ("components.engine.at_zero.top-sped = '0%'", "did you mean `top-speed`?"),
        ("components.engine.multipliers.fier = 2", "unknown damage type"),
        ("components.engine.zones = ['bakc']", "did you mean `back`?"),
        ("components.engine.passes_to = 'engine'", "in a circle"),
        ("components.engin.zones = []", "lacks `hp`"),
        ("stations.cook.unmanned.top-speed = '0%'", "without a `holder`"),
        ("model.file = '../tank.glb'", "within the pack's folder"),
        ("model.file = '/tank.glb'", "within the pack's folder"),
        ("model.file = 'C:/tank.glb'", "within the pack's folder"),
        ("model.file = \"models\\tank.glb\"", "write `/`"),
    ];
    for (key, expected) in tank {
        refused(&format!("[tank.a]\nextends = 'medium'\n{key}"), 4, expected);
    }
}

#[test]
fn a_wrong_table_has_one_error_with_its_fix() {
    refused("[shel.a]", 2, "did you mean `shell`?");
    refused(&format!("[shell]\n{SHELL}"), 2, "[shell.NAME]");
    refused(&format!("[shell.my shell]\n{SHELL}"), 2, "[shell.my-shell]");
    refused(&format!("[shell.a]\n{SHELL}[shell.A]\n{SHELL}"), 7, "also defined at pack.toml:2");
    refused("[shell.a]\nmass = '1 kg'", 2, "lacks `caliber`, `speed`, `damage`");
    refused("[tank.a]\nmodel.file = 'a.glb'\nshapes = []", 4, "cannot both be given");
}

#[test]
fn the_format_must_be_stated_and_known() {
    let errors = |text| errors_of([Folder::from_text("p.toml", text)]);
    assert!(errors("")[0].contains("`format = 1`"));
    let newer = errors("format = 2\n[starship.a]");
    assert!(
        matches!(&newer[..], [only] if only.contains("format 2") && only.ends_with("upgrade Mantlet"))
    );
}

#[test]
fn another_encoding_is_named() {
    let files =
        [("p.toml".into(), b"format = 1\n[shell_kind.a]\nnormalization = '5\xb0'".into())].into();
    let errors = errors_of([Folder { files, ..folder("", "") }]);
    assert_eq!(errors, ["p.toml:3: this file is not UTF-8 text; save it with the encoding UTF-8"]);
}

#[test]
fn an_unknown_name_in_a_request_gets_the_nearest() {
    assert_eq!(
        lines(Pack::built_in().unit("Mediun").unwrap_err()),
        ["unknown unit `Mediun`; did you mean `medium`?"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_garbled_pack_loads_or_gets_located_errors(
        file: Index, place: Index, cut in 0..4usize, typed in "[-0-9a-c\"'\\[\\]{}=.,°\n ]{0,3}",
    ) {
        let files = [
            include_str!("../../packs/rules.toml"),
            include_str!("../../packs/shells.toml"),
            include_str!("../../packs/tanks.toml"),
            include_str!("../../packs/scenarios.toml"),
        ];
        let mut text: Vec<char> = file.get(&files).chars().collect();
        let start = place.index(text.len() - cut);
        text.splice(start..start + cut, typed.chars());
        if let Err(error) = Pack::from_text(&String::from_iter(text)).and_then(|pack| pack.check()) {
            prop_assert!(error.errors.iter().all(|error| error.location.is_some()));
            prop_assert!(error.to_string().starts_with("error: "));
        }
    }
}
