//! Aiming, loading and firing a unit's guns.

use std::mem::MaybeUninit;

use mantlet::check;

use crate::{
    boundary::{Buffer, Status, call, given},
    context::{Context, Name},
    flight::Mark,
    geometry::{Frame, Ray},
    pack::ShellId,
    pose::Aim,
    shot::Shot,
    unit::UnitId,
};

/// A gun as it is now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GunState {
    /// Where it points, relative to the hull.
    pub aim: Aim,
    /// The line of its bore, in the world.
    pub bore: Ray,
    /// The radius of its aim circle, in radians.
    pub aim_circle: f64,
    /// The share of a reload that is left to do.
    pub reload_left: f64,
    /// What is loaded, or being loaded.
    pub shell: ShellId,
    /// The name of that.
    pub shell_name: Name,
    /// The index of that among the gun's shells.
    pub shell_index: u32,
    /// How many shells the gun has to choose from.
    pub shell_count: u32,
    /// Whether it is loaded and not broken.
    pub can_fire: bool,
}

/// One gun of a unit whose hull is at `root`.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_gun(
    context: Option<&mut Context>,
    unit: UnitId,
    gun: u32,
    root: Option<&Frame>,
    state: Option<&mut MaybeUninit<GunState>>,
) -> Status {
    call(context, |context| {
        let unit = context.units.get(unit, &context.battles)?;
        let (index, root) = (check::gun(unit, gun as usize)?, given("root", root)?.checked()?);
        let (gun, shells) = (&unit.guns()[index], &unit.def().mounts[index].gun.shells);
        given("state", state)?.write(GunState {
            aim: Aim { yaw: gun.aim().yaw, pitch: gun.aim().pitch },
            bore: unit.bore(index, &root).map(Into::into).unwrap_or_default(),
            aim_circle: unit.aim_circle(index),
            reload_left: gun.reload_left(),
            shell: ShellId { bits: context.shells.id_of(&shells[gun.shell()]) },
            shell_name: context.names.of(&shells[gun.shell()].name),
            shell_index: gun.shell() as u32,
            shell_count: shells.len() as u32,
            can_fire: gun.is_loaded() && unit.gun_works(index),
        });
        Ok(())
    })
}

/// Has a gun follow a mark from now on.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_aim(
    context: Option<&mut Context>,
    unit: UnitId,
    gun: u32,
    mark: Option<&Mark>,
) -> Status {
    call(context, |context| {
        Ok(context.units.get_mut(unit)?.aim(gun as usize, Some(given("mark", mark)?.checked()?))?)
    })
}

/// Has a gun hold still on its hull.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_hold_gun(
    context: Option<&mut Context>,
    unit: UnitId,
    gun: u32,
) -> Status {
    call(context, |context| Ok(context.units.get_mut(unit)?.aim(gun as usize, None)?))
}

/// Has a gun load its shell of this index from now on. A change takes a whole reload.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_load_shell(
    context: Option<&mut Context>,
    unit: UnitId,
    gun: u32,
    shell: u32,
) -> Status {
    call(context, |context| {
        Ok(context.units.get_mut(unit)?.load_shell(gun as usize, shell as usize)?)
    })
}

/// Turns, reloads and steadies the guns for `time_s` seconds, at the end of which the hull is at
/// `root`. Its speed in m/s and its turn rate in rad/s widen the aim circles.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_work_guns(
    context: Option<&mut Context>,
    unit: UnitId,
    root: Option<&Frame>,
    speed_m_s: f64,
    turn_rate: f64,
    time_s: f64,
) -> Status {
    call(context, |context| {
        context.units.get_mut(unit)?.work_guns(
            &given("root", root)?.checked()?,
            check::number("a speed", speed_m_s)?,
            check::number("a turn rate", turn_rate)?,
            check::duration(time_s)?,
        );
        Ok(())
    })
}

/// Fires a gun, and gives its shot, or one for each pellet, or none if it cannot fire. If they do
/// not fit, it holds its fire.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_fire(
    context: Option<&mut Context>,
    unit: UnitId,
    gun: u32,
    root: Option<&Frame>,
    shots: *mut Shot,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { units, shells, loaded, .. }| {
        // SAFETY: the header's rule for buffers.
        let mut shots = unsafe { Buffer::new("shots", shots, capacity, count) }?;
        let (unit, root) = (units.get_mut(unit)?, given("root", root)?.checked()?);
        let index = check::gun(unit, gun as usize)?;
        let in_gun = unit.guns()[index].shell();
        let pellets = unit.def().mounts[index].gun.shells[in_gun].payload.pellets;
        shots.expect(pellets.map_or(1, |it| it.count.into()))?;
        unit.fire_all(index, &root, &loaded.rules.armor, |launch| {
            let shell = ShellId { bits: shells.id_of(&launch.shell) };
            shots.add([Shot::new(shell, &launch.shot(&loaded.rules.air))]);
        });
        shots.fill([])
    })
}
