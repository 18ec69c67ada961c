//! Hulls and shot paths as debug lines.

use std::sync::Arc;

use bevy::{color::palettes::css, platform::collections::HashMap, prelude::*};
use mantlet::{
    armor::Outcome,
    sketch::{Segment, Wireframe},
    unit::UnitDef,
};

use crate::{ActiveFight, Struck, ToBevy, UnitHull, UnitPose, pose::Easing};

/// Which debug lines are drawn; at first, none. Set it in Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug, Default)]
#[reflect(Default)]
pub struct MantletGizmos {
    /// The edges of each hull in white, and of its components' volumes in blue.
    pub hulls: bool,
    /// How long a shot's path stays, in seconds. It is green up to a layer that it got through, red
    /// to one that stopped it, yellow to a ricochet, and gray in flight. Fragments are orange.
    pub shots_s: f32,
}

pub(crate) fn add_to(app: &mut App) {
    // In front of everything, since volumes and most of a path are inside a hull.
    let config = GizmoConfig { depth_bias: -1.0, ..default() };
    app.insert_gizmo_config(MantletGizmos::default(), config)
        .add_systems(PostUpdate, (draw_hulls, draw_shots).after(TransformSystems::Propagate));
}

/// By the address of each type of unit, which it keeps alive.
type Wireframes = HashMap<usize, (Arc<UnitDef>, Wireframe)>;

fn draw_hulls(
    mut gizmos: Gizmos<MantletGizmos>,
    easing: Res<Easing>,
    hulls: Query<(&UnitHull, &UnitPose, &GlobalTransform)>,
    mut wireframes: Local<Wireframes>,
) {
    wireframes.retain(|_, (def, _)| Arc::strong_count(def) > 1);
    if !gizmos.config_ext.hulls {
        return;
    }
    for (def, pose, global) in &hulls {
        let (_, wireframe) = wireframes
            .entry(Arc::as_ptr(def).addr())
            .or_insert_with(|| (Arc::clone(def), Wireframe::new(&def.hull)));
        for edges in wireframe.edges().chunk_by(|a, b| a.part == b.part) {
            let Some(part) = pose.part_transform(edges[0].part as usize, easing.share) else {
                continue;
            };
            let part = *global * part;
            for edge in edges {
                let color = if edge.volume.is_some() { css::DEEP_SKY_BLUE } else { css::WHITE };
                gizmos.line(part * edge.from.to_bevy(), part * edge.to.to_bevy(), color);
            }
        }
    }
}

fn draw_shots(
    mut gizmos: Gizmos<MantletGizmos>,
    time: Res<Time>,
    fight: Option<Res<ActiveFight>>,
    mut strikes: MessageReader<Struck>,
    mut paths: Local<Vec<(f64, Segment)>>,
) {
    let now_s = time.elapsed_secs_f64();
    paths.extend(strikes.read().flat_map(|it| &it.path).map(|segment| (now_s, *segment)));
    if let Some(fight) = fight.filter(Res::is_changed) {
        paths.extend(fight.battle.shells().iter().map(|shell| {
            let flight = shell.flight();
            let back_m = (flight.velocity.length() * fight.battle.def().tick_s).min(flight.flown_m);
            let from = flight.position - flight.velocity.normalize_or_zero() * back_m;
            (
                now_s,
                Segment { from, to: flight.position, result: Outcome::Miss, is_fragment: false },
            )
        }));
    }
    paths.retain(|(since_s, _)| now_s - since_s < gizmos.config_ext.shots_s.into());
    for (_, segment) in paths.iter() {
        let color = match segment.result {
            _ if segment.is_fragment => css::ORANGE,
            Outcome::Penetrated => css::LIME,
            Outcome::Stopped => css::RED,
            Outcome::Ricochet => css::YELLOW,
            Outcome::Miss => css::SILVER,
        };
        gizmos.line(segment.from.to_bevy(), segment.to.to_bevy(), color);
    }
}
