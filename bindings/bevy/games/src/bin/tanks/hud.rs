//! The readouts: what each hit did and why, and what the damage costs.

use std::fmt::Write;

use bevy::prelude::*;
use bevy_mantlet::{
    mantlet::{battle::Verdict, unit::Unit},
    prelude::*,
};

use crate::{PLAYER, control::Sight, player};

const GOOD: Color = Color::srgb(0.6, 1.0, 0.55);
const BAD: Color = Color::srgb(1.0, 0.62, 0.52);
const PLAIN: Color = Color::WHITE;
const LOG_LINES: usize = 6;
const KEYS: &str = "WASD drive  Mouse or arrows aim  Click or Space fire  Shift zoom  1-3 shell  G lines  R restart";

pub fn plugin(app: &mut App) {
    app.add_observer(add_tag)
        .add_observer(log_hit)
        .add_observer(log_damage)
        .add_observer(clear_log);
    app.add_systems(Startup, spawn).add_systems(
        PostUpdate,
        (write_readouts, place_ring, place_tags, trim_log, redden)
            .before(bevy::ui::UiSystems::Prepare),
    );
}

#[derive(Component)]
enum Readout {
    Status,
    Crosshair,
    Verdict,
}

#[derive(Component)]
struct Log;

/// Where the gun points, as wide as its shots scatter.
#[derive(Component)]
struct Ring;

#[derive(Component)]
struct Veil;

/// The HP bar over a unit.
#[derive(Component)]
struct Tag(Entity);

fn text(words: impl Into<String>, size: f32, color: Color) -> impl Bundle {
    let shadow = TextShadow { offset: Vec2::ONE, color: Color::BLACK };
    (Text::new(words), TextFont::from_font_size(size), TextColor(color), shadow)
}

fn floating() -> Node {
    Node { position_type: PositionType::Absolute, ..default() }
}

fn spawn(mut commands: Commands) {
    let shade = BackgroundColor(Color::srgba(0.0, 0.0, 0.0, 0.88));
    let panel = Node { padding: px(8).all(), flex_direction: FlexDirection::Column, ..floating() };
    let across = |top| Node {
        top,
        width: percent(100),
        justify_content: JustifyContent::Center,
        ..floating()
    };
    let round = Node { border: px(2).all(), border_radius: BorderRadius::MAX, ..floating() };
    let dot = Node { left: percent(50), top: percent(50), margin: px(-2).all(), ..round.clone() };

    commands.spawn((Veil, Node { width: percent(100), height: percent(100), ..floating() }));
    commands.spawn((Ring, round));
    commands.spawn((dot, BorderColor::all(PLAIN)));
    commands.spawn((across(percent(55)), children![(Readout::Crosshair, text("", 15.0, PLAIN))]));
    commands.spawn((across(percent(25)), children![(Readout::Verdict, text("", 40.0, PLAIN))]));
    commands.spawn((across(px(6)), children![text(KEYS, 14.0, PLAIN)]));
    let status = Node { left: px(10), bottom: px(10), ..panel.clone() };
    commands.spawn((status, shade, children![(Readout::Status, text("", 15.0, PLAIN))]));
    commands.spawn((
        Log,
        Node { left: px(10), top: px(32), display: Display::None, ..panel },
        shade,
    ));
}

/// The harmed components, and each stat that the player feels, against what it is when whole.
fn status(unit: &Unit) -> Result<String> {
    let (def, mut lines) = (unit.def(), String::new());
    for id in def.anatomy.ids() {
        let share = unit.health().share(&def.anatomy, id);
        if share < 1.0 || def.anatomy.vital() == Some(id) {
            let bar = "#".repeat((10.0 * share).ceil() as usize);
            writeln!(
                lines,
                "{:<12}{bar:.<10}{:5.0}%",
                def.anatomy.component(id).name,
                100.0 * share
            )?;
        }
    }
    for condition in unit.health().conditions_in_force() {
        writeln!(lines, "{}!", condition.name.title())?;
    }
    for stat in [Stat::TopSpeed, Stat::TurnRate, Stat::Traverse, Stat::Dispersion, Stat::Reload] {
        let (shown, now, whole) = (stat.display(), unit.stat(stat), def.base(stat, 0));
        write!(lines, "\n{stat:<12}{:4.1} {:<6}", now * shown.scale, shown.unit)?;
        if (now / whole - 1.0).abs() > 0.005 {
            write!(lines, "{:+4.0}%", 100.0 * (now / whole - 1.0))?;
        }
    }
    for (gun, mount) in unit.guns().iter().zip(&def.mounts) {
        let state = if gun.is_loaded() { "ready" } else { "loading" };
        write!(lines, "\n\n{:<12}{state}", mount.gun.shells[gun.shell()].name)?;
    }
    Ok(lines)
}

fn write_readouts(
    fight: If<Res<ActiveFight>>,
    sight: Res<Sight>,
    mut readouts: Query<(&Readout, &mut Text, &mut TextColor)>,
) -> Result {
    let me = player(&fight);
    for (readout, mut text, mut color) in &mut readouts {
        let (words, tint) = match (readout, sight.forecast, fight.battle.verdict()) {
            (Readout::Status, ..) => (status(me.unit)?, PLAIN),
            (Readout::Crosshair, Some(hit), _) => {
                let (armor, shell) = (hit.effective_mm, hit.penetration_mm);
                let words = format!("{:.0} m: {shell:.0} vs {armor:.0} mm", sight.range_m);
                (words, if hit.result == Outcome::Penetrated { GOOD } else { BAD })
            }
            (Readout::Verdict, _, Some(Verdict::Won(team))) if team == me.team => {
                ("Victory".into(), GOOD)
            }
            (Readout::Verdict, ..) if me.unit.is_destroyed() => ("Knocked out".into(), BAD),
            (Readout::Verdict, _, Some(_)) => ("Out of time".into(), PLAIN),
            _ => (String::new(), PLAIN),
        };
        text.set_if_neq(Text(words));
        color.set_if_neq(TextColor(tint));
    }
    Ok(())
}

/// A camera and this frame's transform, which its `GlobalTransform` is not yet.
type Eye<'w, 's> = Single<'w, 's, (&'static Camera, &'static Transform)>;

fn on_screen(eye: &Eye, point: Vec3) -> Option<Vec2> {
    eye.0.world_to_viewport(&(*eye.1).into(), point).ok()
}

fn place_ring(
    fight: If<Res<ActiveFight>>,
    sight: Res<Sight>,
    eye: Eye,
    ring: Single<(&mut Node, &mut BorderColor), With<Ring>>,
) {
    let (me, (mut node, mut border)) = (player(&fight), ring.into_inner());
    let circle = me.unit.bore(0, &me.root()).and_then(|bore| {
        let (middle, radius_m) =
            (bore.at(sight.range_m).to_bevy(), me.unit.aim_circle(0) * sight.range_m);
        let (rim, middle) =
            (on_screen(&eye, middle + eye.1.up() * radius_m as f32)?, on_screen(&eye, middle)?);
        Some((middle, middle.distance(rim).max(4.0)))
    });
    let (middle, radius) = circle.unwrap_or((Vec2::splat(-100.0), 0.0));
    (node.left, node.top) = (px(middle.x - radius), px(middle.y - radius));
    (node.width, node.height) = (px(2.0 * radius), px(2.0 * radius));
    let is_ready = me.unit.gun_works(0) && me.unit.guns()[0].is_loaded();
    *border = BorderColor::all(if is_ready { GOOD } else { BAD });
}

fn add_tag(added: On<Add, BattleUnit>, mut commands: Commands) {
    commands.spawn((Tag(added.entity), Node { height: px(4), ..floating() }, ZIndex(-1)));
}

fn place_tags(
    fight: If<Res<ActiveFight>>,
    eye: Eye,
    units: Query<(&BattleUnit, &Transform)>,
    mut tags: Query<(Entity, &Tag, &mut Node, &mut BackgroundColor)>,
    mut commands: Commands,
) {
    for (entity, tag, mut node, mut color) in &mut tags {
        let found = units.get(tag.0).ok().filter(|(unit, _)| unit.id != PLAYER);
        let found = found.and_then(|(unit, at)| Some((fight.battle.combatant(unit.id)?, at)));
        let Some((it, transform)) = found.filter(|(it, _)| !it.unit.is_destroyed()) else {
            commands.entity(entity).despawn();
            continue;
        };
        let (anatomy, top_m) = (&it.unit.def().anatomy, it.unit.def().hull.bounds().max.y as f32);
        let share = anatomy.vital().map_or(1.0, |id| it.unit.health().share(anatomy, id));
        let place = on_screen(&eye, transform.translation + top_m * Vec3::Y);
        let place = place.unwrap_or(Vec2::splat(-100.0));
        (node.left, node.top, node.width) =
            (px(place.x - 20.0), px(place.y - 14.0), px(40.0 * share as f32));
        color.0 = if it.team == player(&fight).team { GOOD } else { Color::srgb(0.9, 0.15, 0.1) };
    }
}

fn log_hit(
    struck: On<Struck>,
    roster: Res<Roster>,
    names: Query<&Name>,
    log: Single<Entity, With<Log>>,
    mut commands: Commands,
) -> Result {
    let (me, Some(by)) = (roster.entity(PLAYER), struck.by) else { return Ok(()) };
    if me == Some(struck.entity) || me == Some(by) {
        let (shooter, target) = (names.get(by)?, names.get(struck.entity)?);
        let is_good = (me == Some(by)) == (struck.outcome == Outcome::Penetrated);
        let line = format!("{shooter} > {target}: {}", games::describe(&struck));
        commands.entity(*log).with_child(text(line, 14.0, if is_good { GOOD } else { BAD }));
    }
    Ok(())
}

fn log_damage(
    changed: On<HealthChanged>,
    units: Query<(&Name, &UnitHull)>,
    log: Single<Entity, With<Log>>,
    mut commands: Commands,
) -> Result {
    let (name, def) = units.get(changed.entity)?;
    let line = match changed.event {
        HealthEvent::Broke { component } if def.anatomy.vital() != Some(component) => {
            format!("{name} lost: {}", def.anatomy.component(component).name)
        }
        HealthEvent::Destroyed { .. } => format!("{name}: knocked out"),
        _ => return Ok(()),
    };
    commands.entity(*log).with_child(text(line, 14.0, PLAIN));
    Ok(())
}

fn clear_log(
    _: On<Add, BattleUnit>,
    log: Single<(Entity, &mut Node), With<Log>>,
    mut commands: Commands,
) {
    let (log, mut node) = log.into_inner();
    node.display = Display::None;
    commands.entity(log).despawn_children();
}

fn trim_log(log: Single<(&Children, &mut Node), With<Log>>, mut commands: Commands) {
    let (lines, mut node) = log.into_inner();
    node.display = Display::Flex;
    lines.iter().rev().skip(LOG_LINES).for_each(|line| commands.entity(line).despawn());
}

fn redden(sight: Res<Sight>, mut veil: Single<&mut BackgroundColor, With<Veil>>) {
    veil.0 = Color::srgba(0.8, 0.0, 0.0, 0.25 * sight.pain);
}
