use std::{collections::BTreeMap, sync::Arc};

use mantlet::{
    armor::Penetration,
    damage::Fate,
    hull::Role,
    stats::{Change, Modifier, Stat},
    unit::Unit,
};
use mantlet_pack::{Bytes, Folder, ModelOptions, Pack, measure::Thickness};

use crate::{SHELL, folder, lines, load};

/// A square plate 5 m ahead of the origin.
const PLATE: &str = "v -1 0 5\nv 1 0 5\nv 1 2 5\nv -1 2 5\nf 1 2 3 4\n";

#[test]
fn the_built_in_packs_are_sound() {
    Pack::built_in().check().unwrap();
}

#[test]
fn a_shell_needs_four_keys() {
    let shell = load(&format!("[shell.a]\n{SHELL}")).shell("a").unwrap();
    assert_eq!(
        (shell.caliber_mm, shell.mass_kg, shell.speed_m_s, shell.damage),
        (75.0, 6.0, 600.0, 100.0)
    );
    assert_eq!((shell.kind.name.as_str(), shell.kind.bounce_angle), ("plain", 70f64.to_radians()));
    assert_eq!(shell.penetration, Penetration::DeMarre { capped: false });
}

#[test]
fn a_penetration_table_is_sorted_by_range_in_any_unit() {
    let pack =
        load(&format!("[shell.a]\n{SHELL}penetration = {{ '1 km' = '3 in', '100 m' = '9 cm' }}"));
    assert_eq!(
        pack.shell("a").unwrap().penetration,
        Penetration::Table(vec![(100.0, 90.0), (1000.0, 76.2)])
    );
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let clean =
        format!("format = 1\n[shell.my-shell]\n{SHELL}kind = 'ap'\ndrag_coefficient = 0.4\n");
    let expected = Pack::from_text(&clean).unwrap().shell("my-shell").unwrap();
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n\r\n"),
        clean.to_uppercase(),
        clean.replace("my-shell", "'My  Shell'").replace("drag_coefficient", "Drag-Coefficient"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let folder = Folder { files: [("pack.toml".into(), bytes)].into(), ..folder("", "") };
        assert_eq!(Pack::load([folder]).unwrap().shell("My Shell").unwrap(), expected);
    }
}

#[test]
fn built_in_tanks_have_each_row_of_the_damage_table() {
    let rows = [
        ("front", "optics", Stat::ViewRange),
        ("left", "sights", Stat::Dispersion),
        ("right", "ammunition", Stat::Reload),
        ("back", "engine", Stat::TopSpeed),
        ("tracks", "tracks", Stat::TopSpeed),
        ("turret", "turret-ring", Stat::Traverse),
    ];
    let pack = Pack::built_in();
    for def in ["light", "medium", "heavy"].map(|name| pack.unit(name).unwrap()) {
        for (zone, name, stat) in rows {
            let id = def.anatomy.guards.iter().find(|guard| guard.zone == zone).unwrap().component;
            let component = def.anatomy.component(id);
            assert_eq!(component.name, name);
            assert_eq!(component.fate == Fate::Explodes, name == "ammunition");

            let mut unit = Unit::new(def.clone(), 0, 0).unwrap();
            unit.set_hp(id, component.hp / 2.0, &mut Vec::new()).unwrap();
            let more_is_worse = matches!(stat, Stat::Dispersion | Stat::Reload);
            let change = unit.stat(stat) - def.base(stat, 0);
            assert!(if more_is_worse { change > 0.0 } else { change < 0.0 }, "{name}");
        }
    }
}

#[test]
fn stations_and_conditions_reach_the_stats() {
    let pack = load(
        "[condition.smoke]\nduration = '2 min'\nmodifiers = { 'View Range' = '-30%' }
         [tank.a]\nextends = 'medium'\ncomponents.loader.hp = 100
         stations.loader = { skill = 5, per_skill.reload = '-4%', holder = 'loader', unmanned.reload = '300%' }",
    );
    let smoke = pack.condition("smoke").unwrap();
    assert_eq!(smoke.duration_s, 120.0);
    assert_eq!(
        smoke.modifiers,
        [Modifier { stat: Stat::ViewRange, change: Change::Percent(-0.3) }]
    );

    let def = pack.unit("a").unwrap();
    let mut unit = Unit::new(def.clone(), 0, 0).unwrap();
    unit.set_hp(def.anatomy.find("loader").unwrap(), 50.0, &mut Vec::new()).unwrap();
    // 20% faster for skill, and halfway to three times slower for the wound.
    assert!((unit.stat(Stat::Reload) / def.base(Stat::Reload, 0) - 0.8 * 2.0).abs() < 1e-12);
}

#[test]
fn a_model_is_read_only_when_its_unit_is_asked_for() {
    let pack = load("[tank.a]\nextends = 'medium'\nmodel.file = 'gone.glb'");
    pack.unit("medium").unwrap();
    assert!(
        lines(pack.unit("a").unwrap_err())[0].starts_with("pack.toml:4: unknown file `gone.glb`")
    );
}

#[test]
fn a_bare_model_keeps_its_coordinates_and_inherits_no_armor() {
    let assets =
        Arc::new(BTreeMap::from([("My Plate.obj".to_owned(), Bytes::from(Vec::from(PLATE)))]));
    let unit = |options| Pack::built_in().model_unit("My Plate.obj", assets.clone(), &options);
    let errors = lines(unit(ModelOptions::default()).unwrap_err());
    assert!(
        errors[0].starts_with("nothing gives") && errors[0].contains("Custom Properties"),
        "{errors:?}"
    );

    let def =
        unit(ModelOptions { armor: Some(Thickness(12.7)), ..ModelOptions::default() }).unwrap();
    assert_eq!(def.hull.bounds().center(), mantlet::DVec3::new(0.0, 1.0, 5.0));
    let plate = &def.hull.parts()[0].plates()[0];
    assert_eq!((plate.zone.as_str(), plate.thickness_mm, plate.role), ("front", 25.4, Role::Armor));
    assert!(def.anatomy.find("engine").is_some());
}

#[test]
fn sources_carry_just_the_assets_that_the_scenario_read() {
    let tank =
        |name| format!("[tank.{name}]\nextends = 'medium'\nmodel.file = '../models/{name}.obj'\n");
    let body = tank("used") + &tank("spare") + "[scenario.s]\nteams.red.units = ['used']";
    let folder = folder("tanks/pack.toml", &body)
        .with_assets(["models/used.obj", "models/spare.obj"].map(|path| (path, PLATE.into())));
    let pack = Pack::load([Folder { label: "/home/someone/".into(), ..folder }]).unwrap();
    pack.check().unwrap();

    let saved = serde_json::to_string(&pack.sources("s").unwrap()).unwrap();
    assert!(!saved.contains("/home/someone"));
    let sources: mantlet_pack::Sources = serde_json::from_str(&saved).unwrap();
    assert!(sources.folders.iter().flat_map(|folder| folder.assets.keys()).eq(["models/used.obj"]));
    let again = Pack::from_sources(&sources).unwrap().scenario("s").unwrap();
    assert_eq!(
        again.battle.deployments[0].unit.hull.bounds(),
        pack.unit("used").unwrap().hull.bounds()
    );
}

#[test]
fn the_built_in_packs_are_the_same_when_they_are_checked_whole() {
    let mut sources = Pack::built_in().sources("tank-duel").unwrap();
    sources.folders[0].files.insert("z.toml".into(), "format = 1".into());
    let whole = Pack::from_sources(&sources).unwrap();
    whole.check().unwrap();
    let lines = |pack: &Pack| {
        let all = pack.list(None).unwrap().into_iter();
        let keys = |it: &mantlet_pack::Summary| pack.resolved(it.kind, &it.name).unwrap();
        all.map(|it| (keys(&it), it.kind, it.name, it.description, it.extends)).collect::<Vec<_>>()
    };
    assert_eq!(lines(&whole), lines(&Pack::built_in()));
}

#[test]
fn a_check_finds_the_built_in_definitions_that_a_pack_breaks() {
    let small_map = "[map.MAP]\nsize = ['2 m', '2 m']";
    let map = Pack::built_in().resolved("scenario", "tank-duel").unwrap()["map"].clone();
    for body in [small_map.replace("MAP", map.as_str().unwrap()), "defaults.tank.core = 'x'".into()]
    {
        let checked = Pack::load([crate::folder("pack.toml", &body)]).and_then(|it| it.check());
        assert!(checked.is_err(), "{body}");
    }
    crate::load(&small_map.replace("MAP", "mine")).check().unwrap();
}

#[test]
fn a_key_that_would_do_nothing_in_a_kind_is_unknown_there() {
    for (kind, base, key) in [
        ("airship", "goldfish", "pivots = {}"),
        ("engine", "light", "volumes = []"),
        ("person", "knight", "components.extra = { hp = 1, volumes = [] }"),
    ] {
        crate::refused(&format!("[{kind}.a]\nextends = '{base}'\n{key}"), 4, "unknown key");
    }
}

#[test]
fn an_airships_model_may_name_its_balloon() {
    let obj = "o a\nv 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\no bag\nv 0 5 0\nv 1 5 0\nv 0 5 1\nf 4 5 6";
    let keys = "[airship.a]\nextends = 'goldfish'\nplates = []\nmodel = { file = 'a.obj', balloon = 'bag' }";
    let folder = crate::folder("pack.toml", keys).with_assets([("a.obj", obj.into())]);
    let ship = Pack::load([folder]).unwrap().unit("a").unwrap();
    let balloon = ship.hull.parts().iter().find(|part| *part.name() == "balloon").unwrap();
    assert_eq!(balloon.mesh().bounds().min.y, 5.0);
}
