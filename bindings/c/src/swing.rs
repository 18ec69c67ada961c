//! An animated blade, and what it touches between two frames.

use std::{mem::MaybeUninit, sync::Arc};

use mantlet::{
    arms::{self, Posed, Sweep},
    check,
};

use crate::{
    boundary::{Status, call, given},
    context::Context,
    geometry::{Frame, Ray, Vec3},
    pack::{ArrowId, WeaponId},
    pose::PoseId,
    strike::{Strike, Stroke},
};

/// One swing of one blade. It touches each target at most once, so make one for each swing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwingId {
    pub bits: u64,
}

/// A blade and a body over one frame of animation. Neither may turn half a circle in it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwingStep {
    /// The blade in the earlier frame. Its origin is the butt, and its +Z points at the tip.
    pub blade_before: Frame,
    /// The blade in the later frame.
    pub blade_after: Frame,
    /// The body in the earlier frame.
    pub body_before: PoseId,
    /// The body in the later frame. It may be the same pose.
    pub body_after: PoseId,
    /// Between the two, in seconds.
    pub time_s: f64,
    /// Your own number for the body.
    pub target: u32,
}

/// Where a blade first touches a body.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Touch {
    /// If not, the other fields mean nothing.
    pub touched: bool,
    /// In the world, in meters.
    pub point: Vec3,
    /// After the earlier frame, in seconds.
    pub time_s: f64,
    /// What arrives. Have the unit take it in its later pose.
    pub strike: Strike,
}

pub struct Swing {
    weapon: WeaponId,
    stroke: arms::Stroke,
    sweep: Sweep,
}

/// Starts a swing of a weapon whose blade runs from `guard_m` to `tip_m` meters from its butt.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_create_swing(
    context: Option<&mut Context>,
    weapon: WeaponId,
    stroke: MaybeUninit<Stroke>,
    guard_m: f64,
    tip_m: f64,
    swing: Option<&mut MaybeUninit<SwingId>>,
) -> Status {
    call(context, |context| {
        context.weapons.get(weapon.bits)?;
        let tip_m = check::amount("a blade's tip", tip_m)?;
        let sweep = Sweep::new(check::within("a blade's guard", guard_m, 0.0..=tip_m)?, tip_m);
        let made = Swing { weapon, stroke: Stroke::checked(stroke)?, sweep };
        given("swing", swing)?.write(SwingId { bits: context.swings.add(made) });
        Ok(())
    })
}

/// Frees a swing.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_destroy_swing(context: Option<&mut Context>, swing: SwingId) -> Status {
    call(context, |context| context.swings.remove(swing.bits).map(drop))
}

/// Finds the blade's first touch of a body, however fast it moves. Call it for each body in reach.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_swing_advance(
    context: Option<&mut Context>,
    swing: SwingId,
    step: Option<&SwingStep>,
    touch: Option<&mut MaybeUninit<Touch>>,
) -> Status {
    call(context, |Context { swings, poses, .. }| {
        let (swing, step, touch) =
            (swings.get_mut(swing.bits)?, given("step", step)?, given("touch", touch)?);
        let (before, after) = (poses.get(step.body_before.bits)?, poses.get(step.body_after.bits)?);
        if !Arc::ptr_eq(&before.def, &after.def) {
            return Err(Status::Invalid.because("a body's two poses must be of one type of unit"));
        }
        let blade = [step.blade_before.checked()?, step.blade_after.checked()?];
        let body =
            Posed { id: step.target, hull: &after.def.hull, poses: [&before.pose, &after.pose] };
        let found = swing.sweep.advance(blade, check::duration(step.time_s)?, &body);
        let found = found.as_ref();
        touch.write(Touch {
            touched: found.is_some(),
            point: found.map_or(Vec3::default(), |it| it.point.into()),
            time_s: found.map_or(0.0, |it| it.time_s),
            strike: Strike {
                weapon: swing.weapon,
                arrow: ArrowId { bits: 0 },
                ray: found.map_or(Ray::default(), |it| it.ray.into()),
                speed_m_s: found.map_or(0.0, |it| it.speed_m_s()),
                along_m: found.map_or(0.0, |it| it.along_m),
                stroke: MaybeUninit::new(swing.stroke.into()),
                part: found.map_or(0, |it| it.part),
                has_part: true,
            },
        });
        Ok(())
    })
}
