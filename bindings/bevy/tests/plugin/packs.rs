//! Packs as assets, which change while the game runs.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use bevy::{
    asset::io::{
        AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher,
        memory::{Dir, MemoryAssetReader},
    },
    prelude::*,
};
use bevy_mantlet::prelude::*;

use crate::support::*;

const PACK: &str = "packs/mine.toml";
const MODEL: &str = "models/wedge.obj";

/// An app whose asset folder is in memory, and is watched.
struct Game {
    app: App,
    folder: Dir,
    notify: Box<dyn Fn(AssetSourceEvent)>,
}

struct Watcher;

impl AssetWatcher for Watcher {}

impl Game {
    fn new(packs: &[&'static str], files: &[(&str, &str)]) -> Self {
        let (mut app, folder, sender) = (App::new(), Dir::default(), Arc::new(OnceLock::new()));
        files.iter().for_each(|(path, text)| folder.insert_asset_text(Path::new(path), text));
        let (reader, slot) = (MemoryAssetReader { root: folder.clone() }, Arc::clone(&sender));
        let source =
            AssetSourceBuilder::new(move || Box::new(reader.clone())).with_watcher(move |it| {
                slot.set(it).unwrap();
                Some(Box::new(Watcher))
            });
        app.register_asset_source(AssetSourceId::Default, source);
        let plugin = packs.iter().copied().fold(MantletPlugin::default(), MantletPlugin::with_pack);
        let app = with_plugin(app, move |app: &mut App| {
            let assets = AssetPlugin { watch_for_changes_override: Some(true), ..default() };
            app.add_plugins((assets, plugin.clone()));
        });
        let notify = Box::new(move |event| sender.get().unwrap().try_send(event).unwrap());
        Self { app, folder, notify }
    }

    fn save(&mut self, path: &str, text: &str) -> Vec<MantletError> {
        self.folder.insert_asset_text(Path::new(path), text);
        (self.notify)(AssetSourceEvent::ModifiedAsset(path.into()));
        self.settle()
    }

    /// Runs until there is a new pack or an error, and for the tick after. Returns the errors.
    fn settle(&mut self) -> Vec<MantletError> {
        let sample = |app: &App| {
            app.world().get_resource::<ActivePack>().map(|it| it.unit("light").unwrap())
        };
        let old = sample(&self.app);
        for _ in 0..100_000 {
            self.app.update();
            let errors = take::<MantletError>(&mut self.app);
            let is_new =
                sample(&self.app).as_ref().map(Arc::as_ptr) != old.as_ref().map(Arc::as_ptr);
            if is_new || !errors.is_empty() {
                self.app.update();
                return [errors, take(&mut self.app)].concat();
            }
        }
        panic!("nothing loaded");
    }
}

fn tank(keys: &str) -> String {
    format!("format = 1\n[tank.medium]\nextends = \"medium\"\n{keys}\n")
}

/// A tetrahedron, `length_m` long.
fn wedge(length_m: f64) -> String {
    format!("v -1 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 {length_m}\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n")
}

#[test]
fn a_change_reaches_a_damaged_unit_and_a_broken_pack_leaves_the_last_good_one() {
    let mut game = Game::new(&[PACK], &[(PACK, &tank("top_speed = \"10 m/s\""))]);
    let entity = game.app.world_mut().spawn(UnitSpec::new("medium", 1, 0)).id();
    let speed = |game: &Game| get::<CombatUnit>(&game.app, entity).stat(Stat::TopSpeed);
    assert_eq!((game.settle(), speed(&game)), (vec![], 10.0));

    let mut unit = game.app.world_mut().get_mut::<CombatUnit>(entity).unwrap();
    let engine = unit.def().anatomy.find("engine").unwrap();
    unit.change(|unit, events| unit.set_hp(engine, 200.0, events)).unwrap();
    // The engine has half its HP.
    assert_eq!((game.save(PACK, &tank("top_speed = \"30 m/s\"")), speed(&game)), (vec![], 15.0));

    assert_says(&game.save(PACK, &tank("top_speed = \"30 kg\"")), &["packs/mine.toml:4"]);
    assert_eq!(pack(&game.app).unit("medium").unwrap().base(Stat::TopSpeed, 0), 30.0);
    assert_says(&game.save(PACK, &tank("components.engine.hp = 9")), &["keeps its old definition"]);
    assert_eq!(speed(&game), 15.0);
    assert_eq!((game.save(PACK, &tank("top_speed = \"8 m/s\"")), speed(&game)), (vec![], 4.0));
}

#[test]
fn a_model_is_watched_even_while_it_is_missing_or_broken() {
    let text = tank("model = { file = \"../models/wedge.obj\" }");
    let mut game = Game::new(&[PACK], &[(PACK, &text)]);
    let entity = game.app.world_mut().spawn(UnitSpec::new("medium", 1, 0)).id();
    let length = |game: &Game| get::<UnitHull>(&game.app, entity).hull.bounds().size().z;
    assert_says(&game.settle(), &[MODEL]);
    assert!(!game.app.world().contains_resource::<ActivePack>());

    assert_eq!((game.save(MODEL, &wedge(5.0)), length(&game)), (vec![], 5.0));
    assert_says(&game.save(MODEL, "f 1 2 3"), &["wedge.obj"]);
    assert_eq!(length(&game), 5.0);
    assert_eq!((game.save(MODEL, &wedge(7.0)), length(&game)), (vec![], 7.0));
}

#[test]
fn packs_stack_and_a_fight_goes_on_under_a_change() {
    let base = tank("top_speed = \"10 m/s\"\nturn_rate = \"1 rad/s\"");
    let mut game = Game::new(&[PACK, "mod.toml"], &[(PACK, &base), ("mod.toml", "format = 1")]);
    assert_eq!(game.settle(), []);
    start(&mut game.app, "tank-duel", 1);
    tick(&mut game.app, 100);

    assert_eq!(game.save("mod.toml", &tank("top_speed = \"20 m/s\"")), []);
    let battle = &fight(&game.app).battle;
    let unit = battle.combatant(UnitId(0)).unwrap().unit;
    assert_eq!([Stat::TopSpeed, Stat::TurnRate].map(|it| unit.def().base(it, 0)), [20.0, 1.0]);
    assert!(battle.tick() > 100);
    let entity = game.app.world().resource::<Roster>().entity(UnitId(0)).unwrap();
    assert!(Arc::ptr_eq(&get::<UnitHull>(&game.app, entity), unit.def()));

    game.app.world_mut().resource_mut::<PackPaths>().push("absent.toml".into());
    assert_says(&game.settle(), &["absent.toml"]);
}
