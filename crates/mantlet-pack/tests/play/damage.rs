//! From a penetration to a weaker unit.

use mantlet::{
    DVec3, Frame,
    armor::{Shot, Tracer},
    damage::{Harm, HealthEvent},
    mesh::Ray,
    stats::Stat,
    unit::Unit,
};

use crate::support::*;

const FRONT: [[f64; 3]; 2] = [[0.3, 1.2, 50.0], [0.3, 1.2, 0.0]];
const LEFT: [[f64; 3]; 2] = [[50.0, 1.2, 0.3], [0.0, 1.2, 0.3]];
const RIGHT: [[f64; 3]; 2] = [[-50.0, 1.2, 0.3], [0.0, 1.2, 0.3]];
const BACK: [[f64; 3]; 2] = [[0.3, 1.2, -50.0], [0.3, 1.2, 0.0]];
const TURRET: [[f64; 3]; 2] = [[50.0, 2.1, 0.3], [0.0, 2.1, 0.3]];
const TRACKS: [[f64; 3]; 2] = [[50.0, 0.2, 0.3], [0.0, 0.2, 0.3]];

fn shoot(unit: &mut Unit, [from, at]: [[f64; 3]; 2]) -> Vec<HealthEvent> {
    let (pack, mut events) = (pack(""), Vec::new());
    let (shell, rules) = (pack.shell("slug").unwrap(), pack.rules().unwrap());
    let shot = Shot::new(&shell, Ray::between(from.into(), DVec3::from(at)), 0.0);
    let mut tracer = Tracer::default();
    let passage = tracer.shoot(&unit.def().hull, &unit.pose(Frame::IDENTITY), &shot, &rules.armor);
    unit.take_shot(passage, &shell.damage_type, &mut events);
    events
}

fn hp(unit: &Unit, component: &str) -> f64 {
    unit.health().hp(unit.def().anatomy.find(component).unwrap())
}

fn set_share(unit: &mut Unit, component: &str, share: f64) -> Vec<HealthEvent> {
    let (id, mut events) = (unit.def().anatomy.find(component).unwrap(), Vec::new());
    unit.set_hp(id, share * unit.def().anatomy.component(id).hp, &mut events).unwrap();
    events
}

fn harm(unit: &mut Unit, component: &str, damage_type: &str, amount: f64) {
    let component = unit.def().anatomy.find(component).unwrap();
    unit.take_harm(&Harm { component, damage_type: damage_type.into(), amount }, &mut Vec::new())
        .unwrap();
}

#[test]
fn each_zone_damages_what_it_guards_and_worsens_its_stat() {
    // 200 HP × (½ + ½ × penetration left / 100 mm), behind 40 mm at the front and turret, and 20 mm elsewhere.
    for (line, component, loss, hull_loss, stat, rises) in [
        (FRONT, "optics", 160.0, 160.0, Stat::ViewRange, false),
        (LEFT, "sights", 180.0, 180.0, Stat::Dispersion, true),
        (RIGHT, "ammunition", 180.0, 180.0, Stat::Reload, true),
        (BACK, "engine", 180.0, 180.0, Stat::TopSpeed, false),
        (TRACKS, "tracks", 180.0, 0.0, Stat::TopSpeed, false),
        (TURRET, "turret-ring", 160.0, 160.0, Stat::Traverse, false),
    ] {
        let whole = unit("[tank.crate]\nextends = \"crate\"\ngun = \"75mm\"");
        let mut hurt = whole.clone();
        shoot(&mut hurt, line);
        for other in &whole.def().anatomy.components {
            let name = other.name.as_str();
            let expected =
                [(component, loss), ("hull", hull_loss)].into_iter().find(|it| it.0 == name);
            assert_near(hp(&whole, name) - hp(&hurt, name), expected.map_or(0.0, |it| it.1), 1e-9);
        }
        assert_ne!(hurt.stat(stat), whole.stat(stat), "{component}");
        assert_eq!(hurt.stat(stat) > whole.stat(stat), rises, "{component}");
    }
}

#[test]
fn a_stat_says_why_it_has_its_value() {
    let mut tank = unit("");
    set_share(&mut tank, "engine", 0.65);
    assert_eq!(
        tank.explain(Stat::TopSpeed).to_string(),
        "top speed 31 km/h = 48 × 0.65, engine at 65%"
    );
    assert_near(tank.stat(Stat::TopSpeed), 48.0 / 3.6 * 0.65, 1e-12);
}

#[test]
fn percentages_add_before_damage_multiplies() {
    let more = r#"
        [tank.crate]
        extends = "crate"
        stations.loader = { skill = 5, per_skill.reload = "-2%" }
        stations.helper = { skill = 10, per_skill.reload = "-3%", holder = "sights", unmanned.reload = "300%" }
    "#;
    let mut tank = unit(more);
    set_share(&mut tank, "sights", 0.5);
    assert_near(tank.stat(Stat::Reload), 5.0 * (1.0 - 0.1 - 0.3) * 2.0, 1e-12);
    assert_eq!(
        tank.explain(Stat::Reload).to_string(),
        "reload 6 s = 5 × (1 − 0.1 − 0.3) × 2, loader of skill 5, helper of skill 10, sights at 50%"
    );
}

#[test]
fn the_ammunition_explodes_long_before_the_hull_is_gone() {
    let mut tank = unit("");
    set_share(&mut tank, "ammunition", 0.1);
    let cause = tank.def().anatomy.find("ammunition").unwrap();
    assert_eq!(
        shoot(&mut tank, RIGHT).last(),
        Some(&HealthEvent::Destroyed { cause, exploded: true })
    );
    assert_eq!((tank.is_destroyed(), hp(&tank, "hull")), (true, 0.0));
    assert_eq!(shoot(&mut tank, LEFT), []);
}

#[test]
fn harm_is_multiplied_by_type_and_passes_on_what_is_left() {
    let more = r#"
        [tank.crate]
        extends = "crate"
        components.hull = { hp = 1000, multipliers.fire = 3 }
        components.plating = { hp = 100, multipliers = { fire = 0.5, impact = 0 }, passes_to = "hull" }
    "#;
    let mut tank = unit(more);
    harm(&mut tank, "plating", "impact", 500.0);
    assert_eq!((hp(&tank, "plating"), hp(&tank, "hull")), (100.0, 1000.0));
    // 200 of the 250 are spent on the plating.
    harm(&mut tank, "plating", "fire", 250.0);
    assert_near(hp(&tank, "hull"), 1000.0 - 50.0 * 3.0, 1e-9);
    harm(&mut tank, "plating", "kinetic", 10.0);
    assert_near(hp(&tank, "hull"), 840.0, 1e-9);
}

#[test]
fn a_fire_burns_the_same_at_any_tick() {
    let more = "[condition.blaze]\nduration = \"7 s\"\nharm = \"8 HP/s\"\nharm_per_stack = \"2 HP/s\"\nmax_stacks = 2";
    let blaze = pack(more).condition("blaze").unwrap();
    for tick_s in [1.0 / 240.0, 0.3, 10.0] {
        let (mut tank, mut events) = (unit(""), Vec::new());
        let hull = tank.def().anatomy.core.unwrap();
        (0..3).for_each(|_| tank.start_condition(&blaze, hull, &mut events).unwrap());
        (0..(10.0 / tick_s) as u32).for_each(|_| tank.advance(tick_s, &mut events));
        assert_near(hp(&tank, "hull"), 1000.0 - 7.0 * (8.0 + 2.0 * 2.0), 1e-6);
        assert!(tank.health().conditions().is_empty());
    }
}

#[test]
fn a_broken_track_holds_the_tank_until_it_is_repaired() {
    let repair = pack("").condition("track-repair").unwrap();
    let (mut tank, mut events) = (unit(""), Vec::new());
    set_share(&mut tank, "tracks", 0.0);
    tank.advance(repair.duration_s - 0.01, &mut events);
    assert_eq!((tank.stat(Stat::TopSpeed), tank.stat(Stat::TurnRate)), (0.0, 0.0));
    tank.advance(0.01, &mut events);
    assert_near(tank.stat(Stat::TopSpeed), repair.restores * 48.0 / 3.6, 1e-9);
}

#[test]
fn a_unit_saved_alone_goes_on_as_it_would_have() {
    let mut tank = unit("");
    shoot(&mut tank, TRACKS);
    shoot(&mut tank, TRACKS);
    let mut loaded = Unit::load(tank.def().clone(), &tank.save()).unwrap();
    assert_eq!(loaded.stat(Stat::TopSpeed), 0.0);
    for unit in [&mut tank, &mut loaded] {
        unit.advance(20.0, &mut Vec::new());
        shoot(unit, BACK);
    }
    assert_eq!(loaded.save(), tank.save());

    let refusal = Unit::load(pack("").unit("light").unwrap(), &tank.save()).unwrap_err();
    assert_eq!(refusal.to_string(), "a saved `crate` cannot be loaded as a `light`");
}
