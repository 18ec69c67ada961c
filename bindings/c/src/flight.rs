//! Shells and arrows in the air.

use std::{ffi::c_char, mem::MaybeUninit};

use mantlet::{
    Invalid,
    arms::Archer,
    check,
    weapon::{self, Air},
};

use crate::{
    boundary::{Result, Status, call, given, utf8},
    context::Context,
    geometry::Vec3,
    pack::{ArrowId, ShellId},
};

/// A projectile at one instant.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Flight {
    /// In the world, in meters.
    pub position: Vec3,
    /// In the world, in m/s.
    pub velocity: Vec3,
    /// Along its path since the launch, in meters.
    pub flown_m: f64,
    /// Since the launch, in seconds.
    pub time_s: f64,
}

/// A point that may be moving.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Mark {
    /// Where it is now, in the world, in meters.
    pub point: Vec3,
    /// In m/s.
    pub velocity: Vec3,
}

/// A firing solution.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Lead {
    /// Whether the shell can reach the target at all.
    pub reaches: bool,
    /// The point that the bore must look at, in the world.
    pub aim_point: Vec3,
    /// How long the shell flies, in seconds.
    pub time_s: f64,
}

impl Mark {
    pub(crate) fn checked(&self) -> std::result::Result<weapon::Mark, Invalid> {
        check::mark(weapon::Mark { point: self.point.into(), velocity: self.velocity.into() })
    }
}

fn fly(flight: Option<&mut Flight>, drag: f64, air: &Air) -> Result {
    let flight = given("flight", flight)?;
    let now = weapon::Flight {
        position: flight.position.checked("a flight's position")?,
        velocity: flight.velocity.checked("a flight's velocity")?,
        flown_m: check::amount("a flight's distance flown", flight.flown_m)?,
    };
    let time_s = check::amount("a flight's time", flight.time_s)? + air.substep_s;
    let weapon::Flight { position, velocity, flown_m } = now.next(drag, air);
    *flight = Flight { position: position.into(), velocity: velocity.into(), flown_m, time_s };
    Ok(())
}

/// Flies a shell on by one straight piece under gravity, drag and wind. The pack's rules say how
/// long that takes, so the path does not depend on your tick.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_shell_fly(
    context: Option<&mut Context>,
    shell: ShellId,
    flight: Option<&mut Flight>,
) -> Status {
    call(context, |context| {
        let air = &context.loaded.rules.air;
        fly(flight, context.shells.get(shell.bits)?.drag(air.density_kg_m3), air)
    })
}

/// A shell's speed at the muzzle, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_shell_speed(
    context: Option<&mut Context>,
    shell: ShellId,
    speed_m_s: Option<&mut MaybeUninit<f64>>,
) -> Status {
    call(context, |context| {
        given("speed_m_s", speed_m_s)?.write(context.shells.get(shell.bits)?.speed_m_s);
        Ok(())
    })
}

/// Where to point a moving gun so that its shell meets a moving target, on the low arc.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_shell_lead(
    context: Option<&mut Context>,
    shell: ShellId,
    gun: Option<&Mark>,
    target: Option<&Mark>,
    lead: Option<&mut MaybeUninit<Lead>>,
) -> Status {
    call(context, |context| {
        let (gun, target) = (given("gun", gun)?.checked()?, given("target", target)?.checked()?);
        let found =
            weapon::lead(context.shells.get(shell.bits)?, &context.loaded.rules.air, gun, target);
        let found = found.map(|it| Lead {
            reaches: true,
            aim_point: it.aim_point.into(),
            time_s: it.time_s,
        });
        given("lead", lead)?.write(found.unwrap_or_default());
        Ok(())
    })
}

/// Flies an arrow on by one straight piece, as a shell flies.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_arrow_fly(
    context: Option<&mut Context>,
    arrow: ArrowId,
    flight: Option<&mut Flight>,
) -> Status {
    call(context, |context| {
        let air = &context.loaded.rules.air;
        fly(flight, context.arrows.get(arrow.bits)?.drag(air.density_kg_m3), air)
    })
}

/// An arrow's speed in m/s from the bow of this name, drawn by an archer whose `strength` is from
/// -10 to 10.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_arrow_speed(
    context: Option<&mut Context>,
    arrow: ArrowId,
    bow: *const c_char,
    strength: f64,
    speed_m_s: Option<&mut MaybeUninit<f64>>,
) -> Status {
    call(context, |Context { loaded, arrows, .. }| {
        // SAFETY: the header's rule for strings.
        let bow = loaded.pack.bow(unsafe { utf8("bow", bow) }?)?;
        let strength = Some(check::within("a strength", strength, -10.0..=10.0)?);
        let draw = bow.draw(Archer { strength, ..Archer::default() }, &loaded.arms.archery);
        given("speed_m_s", speed_m_s)?.write(draw.speed(arrows.get(arrow.bits)?.mass_kg));
        Ok(())
    })
}
