//! Where a hull's parts are.

use std::{mem::MaybeUninit, sync::Arc};

use mantlet::{
    check,
    hull::{self, Pose},
    sketch::Wireframe,
    unit::{Unit, UnitDef},
};

use crate::{
    boundary::{Buffer, Result, Status, array, call, given},
    context::Context,
    geometry::{Frame, Line, LineKind},
    pack::UnitTypeId,
};

/// A hull with each of its parts somewhere in the world. Keep past ones for lag compensation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PoseId {
    pub bits: u64,
}

/// Where a gun points, relative to its hull.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Aim {
    /// Radians to the right of straight ahead.
    pub yaw: f64,
    /// Radians up.
    pub pitch: f64,
}

pub struct Posed {
    pub def: Arc<UnitDef>,
    pub pose: Pose,
}

impl Posed {
    /// The pose, if it is of the type of `unit`.
    pub fn of(&self, unit: &Unit) -> Result<&Pose> {
        check::posed_as(unit, &self.def)?;
        Ok(&self.pose)
    }
}

/// Makes a pose of a type of unit, at the origin and with its guns straight ahead.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_create_pose(
    context: Option<&mut Context>,
    unit_type: UnitTypeId,
    pose: Option<&mut MaybeUninit<PoseId>>,
) -> Status {
    call(context, |context| {
        let def = Arc::clone(context.types.get(unit_type.bits)?);
        let posed = Posed { pose: Pose::rest(&def.hull), def };
        given("pose", pose)?.write(PoseId { bits: context.poses.add(posed) });
        Ok(())
    })
}

/// Frees a pose.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_destroy_pose(context: Option<&mut Context>, pose: PoseId) -> Status {
    call(context, |context| context.poses.remove(pose.bits).map(drop))
}

/// Puts the hull at `root`, with an aim for each gun. Guns without one point straight ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_pose_set(
    context: Option<&mut Context>,
    pose: PoseId,
    root: Option<&Frame>,
    aims: *const Aim,
    aim_count: u32,
) -> Status {
    call(context, |Context { poses, work, .. }| {
        // SAFETY: the header's rule for arrays.
        let aims = unsafe { array("aims", aims, aim_count) }?;
        let (Posed { def, pose }, root) =
            (poses.get_mut(pose.bits)?, given("root", root)?.checked()?);
        work.aims.clear();
        work.aims.extend(aims.iter().map(|&Aim { yaw, pitch }| hull::Aim { yaw, pitch }));
        let aims = check::aims(&def.hull, &work.aims)?;
        pose.set(&def.hull, root, |gun| aims.get(gun).copied().unwrap_or_default());
        Ok(())
    })
}

/// Moves every part by a frame of its own, from its place at rest to the world, as an animation does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_pose_set_parts(
    context: Option<&mut Context>,
    pose: PoseId,
    frames: *const Frame,
    frame_count: u32,
) -> Status {
    call(context, |Context { poses, work, .. }| {
        let Posed { def, pose } = poses.get_mut(pose.bits)?;
        work.frames.clear();
        // SAFETY: the header's rule for arrays.
        for frame in unsafe { array("frames", frames, frame_count) }? {
            work.frames.push(frame.checked()?);
        }
        pose.parts.copy_from_slice(check::parts(&def.hull, &work.frames)?);
        Ok(())
    })
}

/// The frame of each part, to draw it at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_pose_parts(
    context: Option<&mut Context>,
    pose: PoseId,
    frames: *mut Frame,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for buffers.
        let frames = unsafe { Buffer::new("frames", frames, capacity, count) }?;
        frames.fill(context.poses.get(pose.bits)?.pose.parts.iter().map(|&frame| frame.into()))
    })
}

/// The edges of the armor and of the components inside, for debug drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_pose_lines(
    context: Option<&mut Context>,
    pose: PoseId,
    lines: *mut Line,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for buffers.
        let lines = unsafe { Buffer::new("lines", lines, capacity, count) }?;
        let Posed { def, pose } = context.poses.get(pose.bits)?;
        let wireframe = context.wireframes.entry(context.types.id_of(def));
        lines.fill(wireframe.or_insert_with(|| Wireframe::new(&def.hull)).posed(pose).map(|edge| {
            let kind = if edge.volume.is_some() { LineKind::Volume } else { LineKind::Armor };
            Line { from: edge.from.into(), to: edge.to.into(), kind }
        }))
    })
}
