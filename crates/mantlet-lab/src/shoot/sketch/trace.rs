//! A shot as lines over a picture, for a viewer that draws them itself.

use mantlet::{
    DVec2, DVec3, Name,
    armor::{Outcome, Passage},
    hull::Pose,
    unit::UnitDef,
    view::Camera,
};
use serde::Serialize;

use super::{
    insides::{self, Touch},
    scene::Scene,
};
use crate::shoot::{Fired, Line};

/// Where a shot shows in a picture. Places are shares of its width and height, from the top left.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trace {
    /// The shell's way in, from hit to hit, and on.
    pub path: Vec<DVec2>,
    /// Each layer that it meets, unless that is behind the camera.
    pub hits: Vec<(Option<DVec2>, Outcome)>,
    /// The flight of each fragment.
    pub fragments: Vec<[DVec2; 2]>,
    /// The components inside.
    pub volumes: Vec<Room>,
}

/// The box that a component takes up.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Room {
    /// Its name.
    pub component: Name,
    /// What the shot does to it.
    pub touch: Touch,
    /// Its middle.
    pub center: Option<DVec2>,
    /// Its edges.
    pub edges: Vec<[DVec2; 2]>,
}

pub(crate) fn trace(
    (unit, pose): (&UnitDef, &Pose),
    line: Line,
    (passage, fired): (&Passage, &Fired),
    camera: Camera,
) -> Trace {
    let place = |point: DVec3| Some(camera.project(point)? / camera.size.as_dvec2());
    let stroke = |[from, to]: [DVec3; 2]| Some([place(from)?, place(to)?]);
    let room = |volume: insides::Placed| Room {
        component: volume.component.clone(),
        touch: volume.touch,
        center: place(volume.center()),
        edges: volume.edges().filter_map(stroke).collect(),
    };
    Trace {
        path: Scene::new(unit, line, fired).points().filter_map(place).collect(),
        hits: fired.account.hits.iter().map(|it| (place(it.point_m.into()), it.result)).collect(),
        fragments: passage.fragments.iter().filter_map(|it| stroke([it.from, it.to])).collect(),
        volumes: insides::volumes(&unit.hull, pose, passage, &fired.account.damage)
            .map(room)
            .collect(),
    }
}
