//! How well a unit does things as it is now, and the forces on an airship.

use std::{ffi::c_char, mem::MaybeUninit};

use mantlet::{check, motion, stats, unit::Unit};

use crate::{
    boundary::{Result, Status, c_string, call, choice, given},
    context::Context,
    geometry::{Frame, Vec3},
    unit::UnitId,
};

/// A number that says how well a unit does something.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "only callers make one")]
pub enum Stat {
    /// On level ground, in m/s.
    TopSpeed,
    /// From rest, in m/s^2.
    Acceleration,
    /// Of the hull, in rad/s.
    TurnRate,
    /// Of all an airship's engines at full throttle, in newtons.
    Thrust,
    /// The force of an airship's full climb, in newtons.
    Climb,
    /// The force of its full descent, in newtons.
    Descent,
    /// Along its keel, in 1/m.
    LongitudinalDrag,
    /// Against its sideslip, in 1/m.
    LateralDrag,
    /// Against its climb or descent, in 1/m.
    VerticalDrag,
    /// Against its yaw, in 1/rad.
    AngularDrag,
    /// How far an enemy in the open is seen, in meters.
    ViewRange,
    /// From 0, seen at the full view range, to 1, seen only close by.
    Camouflage,
    /// How fast repairs go; 1 is their listed duration.
    Repair,
    /// How fast a gun turns, in rad/s.
    Traverse,
    /// A gun's time between shots, in seconds.
    Reload,
    /// The radius of a gun's aim circle at rest, in radians.
    Dispersion,
    /// The time in which a gun's aim circle shrinks by a factor of e, in seconds.
    AimTime,
    /// How fast a person strikes; 1 when unhurt.
    SwingSpeed,
}

/// What an airship's pilot holds. Each lever is from -1 to 1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Helm {
    /// From full astern to full ahead.
    pub throttle: f64,
    /// From hard left to hard right.
    pub rudder: f64,
    /// From full descent to full climb. At 0 a live balloon bears the ship's weight.
    pub lift: f64,
}

/// A rigid body of your own physics, in the world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BodyState {
    /// Where it is.
    pub frame: Frame,
    /// In m/s.
    pub velocity: Vec3,
    /// Right-handed, in rad/s.
    pub spin: Vec3,
}

/// What acts on an airship.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Forces {
    /// At the center of mass, in the world, in newtons. Weight is in it, so turn your gravity off.
    pub force: Vec3,
    /// About the center of mass, in the world, right-handed, in newton-meters.
    pub torque: Vec3,
    /// For your rigid body, in kilograms.
    pub mass_kg: f64,
    /// For your rigid body, about the vertical, in kg m^2.
    pub yaw_inertia_kg_m2: f64,
}

impl From<Helm> for motion::Helm {
    fn from(Helm { throttle, rudder, lift }: Helm) -> Self {
        Self { throttle, rudder, lift }
    }
}

fn checked(unit: &Unit, stat: MaybeUninit<Stat>, gun: u32) -> Result<stats::Stat> {
    // SAFETY: `SwingSpeed` is the last.
    let stat = unsafe { choice("stat", stat, Stat::SwingSpeed as u32) }?;
    Ok(check::stat(unit, stats::Stat::ALL[stat as usize], gun as usize)?)
}

/// A stat as it is now, with damage, tools and crew counted in. `gun` is 0 unless each gun has its
/// own, and then the unit must have that gun.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_stat(
    context: Option<&mut Context>,
    unit: UnitId,
    stat: MaybeUninit<Stat>,
    gun: u32,
    value: Option<&mut MaybeUninit<f64>>,
) -> Status {
    call(context, |context| {
        let unit = context.units.get(unit, &context.battles)?;
        given("value", value)?.write(unit.gun_stat(checked(unit, stat, gun)?, gun as usize));
        Ok(())
    })
}

/// Says why a stat has its value, for a player to read. The text lasts until the next such call.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_explain(
    context: Option<&mut Context>,
    unit: UnitId,
    stat: MaybeUninit<Stat>,
    gun: u32,
    text: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    call(context, |Context { units, battles, last, .. }| {
        let (unit, text) = (units.get(unit, battles)?, given("text", text)?);
        let explanation = unit.explain_gun(checked(unit, stat, gun)?, gun as usize);
        last.explanation = c_string(&explanation.to_string());
        text.write(last.explanation.as_ptr());
        Ok(())
    })
}

/// The forces of engines, balloon and air on an airship as it is now, for your physics to apply.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_forces(
    context: Option<&mut Context>,
    unit: UnitId,
    body: Option<&BodyState>,
    helm: Option<&Helm>,
    forces: Option<&mut MaybeUninit<Forces>>,
) -> Status {
    call(context, |context| {
        let (unit, body) = (context.units.get(unit, &context.battles)?, given("body", body)?);
        let no_airship = || Status::Invalid.because(format!("`{}` is no airship", unit.def().name));
        let airframe = unit.airframe().ok_or_else(no_airship)?;
        let found = airframe.forces(
            &body.frame.checked()?,
            body.velocity.checked("a velocity")?,
            body.spin.checked("a spin")?,
            check::helm((*given("helm", helm)?).into())?,
            &context.loaded.rules.air,
        );
        given("forces", forces)?.write(Forces {
            force: found.force().into(),
            torque: found.torque.into(),
            mass_kg: airframe.mass_kg(),
            yaw_inertia_kg_m2: airframe.yaw_inertia_kg_m2(),
        });
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stats_are_the_engines_in_its_order() {
        for (number, theirs) in (0u32..).zip(stats::Stat::ALL) {
            // SAFETY: any number may come from C.
            let raw = unsafe { std::mem::transmute::<u32, MaybeUninit<Stat>>(number) };
            // SAFETY: `SwingSpeed` is the last.
            let ours = unsafe { choice("stat", raw, Stat::SwingSpeed as u32) }.ok().unwrap();
            assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
        }
    }
}
