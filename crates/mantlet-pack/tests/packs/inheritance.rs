use mantlet::armor::Penetration;
use mantlet_pack::{Folder, Pack};

use crate::{SHELL, errors_of, folder, load, refused};

#[test]
fn tables_merge_but_lists_and_penetration_are_replaced() {
    let pack = load(
        "[tank.a]\nextends = 'medium'\ncomponents.engine = { hp = 7, zones = ['roof'] }
         [shell.a]\nextends = '75mm-shot'\npenetration = { '0 m' = '9 mm' }",
    );
    let [mine, medium] =
        ["a", "medium"].map(|name| pack.resolved("tank", name).unwrap()["components"].clone());
    assert_eq!((&mine["engine"]["hp"], &mine["engine"]["zones"]), (&7.into(), &["roof"].into()));
    assert_eq!(
        (&mine["engine"]["at_zero"], &mine["hull"]),
        (&medium["engine"]["at_zero"], &medium["hull"])
    );
    assert_eq!(pack.shell("a").unwrap().penetration, Penetration::Table(vec![(0.0, 9.0)]));
}

#[test]
fn a_folder_on_top_reaches_all_that_inherit_from_it_and_leaves_the_pack_below() {
    let below = load(&format!(
        "[shell.a]\n{SHELL}[shell.b]\nextends = 'a'\n[shell.c]\nextends = 'b'\n[gun.g]\nextends = '75mm'\nshells = ['c']"
    ));
    let facts = |pack: &Pack| {
        let [of_gun, built_in] =
            [&pack.gun("g").unwrap().shells[0], &pack.shell("75mm-he").unwrap()]
                .map(|shell| (shell.damage, shell.drag_coefficient));
        (of_gun, built_in)
    };
    let before = facts(&below);
    let parent = below.with(folder("2.toml", "[shell.a]\nextends = 'a'\ndamage = 7")).unwrap();
    let defaults = parent.with(folder("3.toml", "[defaults.shell]\ndrag_coefficient = 2")).unwrap();

    assert_eq!(facts(&parent), ((7.0, before.0.1), before.1));
    assert_eq!(facts(&defaults), ((7.0, 2.0), (before.1.0, 2.0)));
    assert_eq!((facts(&below), before.0.0), (before, 100.0));
}

#[test]
fn a_model_and_shapes_displace_each_other() {
    let pack = load(
        "[tank.a]\nextends = 'medium'\nmodel.file = 'a.glb'\n[tank.b]\nextends = 'a'\nshapes = []",
    );
    let has = |name, key| pack.resolved("tank", name).unwrap().get(key).is_some();
    assert_eq!(
        [has("a", "model"), has("a", "shapes"), has("b", "model"), has("b", "shapes")],
        [true, false, false, true]
    );
}

#[test]
fn without_leaves_inherited_keys_out() {
    let unit = load("[tank.a]\nextends = 'medium'\nwithout = ['gun', 'components.Turret Ring']")
        .unit("a")
        .unwrap();
    assert!(unit.mounts.is_empty() && unit.anatomy.find("turret-ring").is_none());
}

#[test]
fn a_later_folder_replaces_and_may_extend_what_it_replaces() {
    let first =
        folder("a.toml", "[shell.75mm-shot]\nextends = '75mm-shot'\ndamage = 1\nmass = '1 kg'");
    let second = folder("b.toml", "[shell.75mm-shot]\nextends = '75mm-shot'\ndamage = 2");
    let pack = Pack::load([first, second]).unwrap();
    let fired = &pack.unit("medium").unwrap().mounts[0].gun.shells[0];
    assert_eq!((fired.damage, fired.mass_kg, fired.caliber_mm), (2.0, 1.0, 75.0));
}

#[test]
fn replacing_a_built_in_leaves_those_that_extend_it_alone() {
    let pack = load("[shell.75mm-shot]\nextends = '75mm-heat'\ncaliber = '1 mm'");
    assert_eq!(pack.shell("75mm-heat").unwrap(), Pack::built_in().shell("75mm-heat").unwrap());
}

#[test]
fn rules_and_defaults_merge_key_by_key() {
    let pack = load(&format!(
        "[rules.air]\ngravity = '1.6 m/s2'\n[defaults.shell]\nkind = 'ap'\n[shell.a]\n{SHELL}"
    ));
    let air = pack.rules().unwrap().air;
    assert_eq!((air.gravity_m_s2, air.density_kg_m3), (1.6, 1.225));
    assert_eq!(pack.shell("a").unwrap().kind.name, "ap");
}

#[test]
fn one_folder_sets_a_rule_only_once() {
    let file = |path: &str| (path.into(), "format = 1\nrules.armor.bounces = 2".into());
    let errors =
        errors_of([Folder { files: [file("a.toml"), file("b.toml")].into(), ..folder("", "") }]);
    assert_eq!(errors, ["b.toml:2: this key is also set at a.toml:2; remove one of them"]);
}

#[test]
fn an_inherited_asset_is_found_beside_the_file_that_names_it() {
    let base = folder("tanks/a.toml", "[tank.a]\narmor = '1 mm'\nmodel.file = 'a.obj'")
        .with_assets([("tanks/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3".into())]);
    let pack =
        Pack::load([base, folder("b.toml", "[tank.b]\nextends = 'a'\nmodel.length = '3 m'")])
            .unwrap();
    assert_eq!(pack.unit("b").unwrap().hull.bounds().size().z, 3.0);
}

#[test]
fn an_inherited_mistake_is_told_once() {
    refused(
        "[tank.a]\nextends = 'medium'\ncore = 'nothing'\n[tank.b]\nextends = 'a'",
        4,
        "unknown component",
    );
}

#[test]
fn circles_are_named_and_chains_end() {
    refused("[bot.a]\nextends = 'b'\n[bot.b]\nextends = 'a'", 5, "a -> b -> a");
    refused("[bot.a]\nextends = 'a'", 3, "a -> a");
    let chain: String =
        (0..5000).map(|n| format!("[bot.b{n}]\nextends = 'b{}'\n", n + 1)).collect();
    assert!(errors_of([folder("p.toml", &(chain + "[bot.b5000]"))])[0].contains("over 64 long"));
}

#[test]
fn a_definition_replaces_a_namesake_of_another_kind_in_its_family() {
    let pack = load("airship.medium.extends = 'goldfish'\naxe.longsword.extends = 'dane-axe'");
    assert!(pack.unit("medium").unwrap().motion.flies());
    for (family, name, kind) in [("unit", "medium", "airship"), ("weapon", "longsword", "axe")] {
        let listed = pack.list(Some(family)).unwrap().into_iter().filter(|it| it.name == name);
        assert_eq!(listed.map(|it| it.kind).collect::<Vec<_>>(), [kind]);
    }
    let later = pack.with(folder("2.toml", "tank.medium.extends = 'light'")).unwrap();
    assert!(!later.unit("medium").unwrap().motion.flies());
    refused("tank.a.extends = 'light'\nairship.a.extends = 'goldfish'", 3, "tank `a` is also");
}
