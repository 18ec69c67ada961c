//! Where hulls and their parts are, and the transforms that show it.

use std::sync::Arc;

use bevy::prelude::*;
use mantlet::{
    Frame, check,
    frame::{heading_of, plan},
    hull::{Aim, Pose},
    unit::{Unit, UnitDef},
};

use crate::{
    MantletError, ToBevy,
    convert::{HALF_TURN, frame_of, transform_of},
};

/// A scale this near to 1 is rounding.
const SCALE_SLACK: f32 = 1e-4;

/// The shape and armor of an entity, which shots can then be traced against.
///
/// The plugin gives it to each unit, and inserts it again when a pack changes. Observe that to
/// build the unit's looks.
#[derive(Component, Clone, Debug, Deref)]
#[component(immutable)]
#[require(Transform, UnitPose)]
pub struct UnitHull(pub Arc<UnitDef>);

/// Marks a child of a unit as the hull's part of this index, so that it turns as that part does.
///
/// Its `Transform` moves points from the hull's own frame at rest, where the nose is +Z as in glTF.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform)]
pub struct HullPart(pub usize);

/// Where a hull is in this tick. Keep clones for lag compensation and rollback.
#[derive(Component, Clone, Debug, Default)]
pub struct UnitPose {
    now: Posture,
    /// Before the tick was played.
    before: Posture,
    /// In m/s and rad/s, as the `Transform` moved over the last tick.
    pub(crate) speed: f64,
    pub(crate) turn_rate: f64,
    is_reported_lost: bool,
}

#[derive(Clone, Debug, Default)]
struct Posture {
    root: Option<Frame>,
    parts: Pose,
}

impl UnitPose {
    /// The hull's frame in the world; none before its first tick, or while its `Transform` is bad.
    pub fn root(&self) -> Option<Frame> {
        self.now.root
    }

    /// Its parts in the world.
    pub fn parts(&self) -> &Pose {
        &self.now.parts
    }

    /// Poses the hull at `root`, with the guns of `unit` if it is one.
    pub(crate) fn set(&mut self, root: Frame, def: &UnitDef, unit: Option<&Unit>) {
        let guns = unit.map_or(&[][..], Unit::guns);
        self.now
            .parts
            .set(&def.hull, root, |gun| guns.get(gun).map_or(Aim::default(), |it| it.aim()));
        self.now.root = Some(root);
    }

    /// Notes the pose that easing starts from.
    pub(crate) fn begin_tick(&mut self) {
        self.before.root = self.now.root;
        self.before.parts.parts.clone_from(&self.now.parts.parts);
    }

    /// Notes how fast the hull moves, if the game has brought it to `root` within `tick_s`.
    pub(crate) fn note_motion(&mut self, root: Frame, tick_s: f64) {
        let last = self.now.root.unwrap_or(root);
        self.speed = (root.origin - last.origin).dot(root.forward()) / tick_s;
        self.turn_rate = heading_of(plan(last.local_vector(root.forward()))) / tick_s;
        self.is_reported_lost = false;
    }

    /// Takes the hull out of the world. Only the first call in a row gives the error.
    pub(crate) fn lose(&mut self, entity: Entity) -> Option<MantletError> {
        let was_reported = self.is_reported_lost;
        *self = Self { is_reported_lost: true, ..default() };
        (!was_reported).then_some(MantletError::Unplaced(entity))
    }

    /// The unit's `Transform`, `share` of the way through the tick.
    pub(crate) fn root_transform(&self, share: f32) -> Option<Transform> {
        self.eased(share, |posture| Some(posture.root?.to_bevy()))
    }

    /// The same for a [`HullPart`].
    pub(crate) fn part_transform(&self, part: usize, share: f32) -> Option<Transform> {
        self.eased(share, |posture| {
            let (root, part) = (posture.root?, posture.parts.parts.get(part)?);
            let (origin, basis) =
                (root.local_point(part.origin), root.basis.transpose() * part.basis);
            Some(transform_of(HALF_TURN * Frame { origin, basis }))
        })
    }

    fn eased(&self, share: f32, of: impl Fn(&Posture) -> Option<Transform>) -> Option<Transform> {
        let to = of(&self.now)?;
        let Some(from) = of(&self.before).filter(|from| share < 1.0 && *from != to) else {
            return Some(to);
        };
        let translation = from.translation.lerp(to.translation, share);
        Some(Transform { translation, rotation: from.rotation.lerp(to.rotation, share), ..to })
    }
}

/// How far through the last tick this frame shows things, from 0 to 1.
#[derive(Resource)]
pub(crate) struct Easing {
    pub is_on: bool,
    pub share: f32,
}

pub(crate) fn update_easing(time: Res<Time<Fixed>>, mut easing: ResMut<Easing>) {
    easing.share = if easing.is_on { time.overstep_fraction() } else { 1.0 };
}

pub(crate) fn ease_parts(
    easing: Res<Easing>,
    poses: Query<&UnitPose>,
    mut parts: Query<(&HullPart, &ChildOf, &mut Transform)>,
) {
    for (part, child_of, mut transform) in &mut parts {
        let pose = poses.get(child_of.parent()).ok();
        if let Some(eased) = pose.and_then(|pose| pose.part_transform(part.0, easing.share)) {
            transform.set_if_neq(eased);
        }
    }
}

/// Transforms, each with its parent.
pub(crate) type Hierarchy<'w, 's> = Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>;

/// The frame of the hull on `entity`, if its transforms are rigid.
///
/// `GlobalTransform` would be a frame late, and its last bits depend on the platform's SIMD.
pub(crate) fn root_of(entity: Entity, hierarchy: &Hierarchy) -> Option<Frame> {
    let (mut root, mut next) = (HALF_TURN, Some(entity));
    while let Some((transform, child_of)) = next.and_then(|it| hierarchy.get(it).ok()) {
        if !transform.scale.abs_diff_eq(Vec3::ONE, SCALE_SLACK) {
            return None;
        }
        (root, next) = (frame_of(transform) * root, child_of.map(ChildOf::parent));
    }
    (check::vector("a place", root.origin).is_ok() && root.basis.is_finite()).then_some(root)
}
