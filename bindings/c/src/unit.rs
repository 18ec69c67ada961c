//! One unit: making, posing and saving it, and its crew.

use std::{ffi::c_char, mem::MaybeUninit, sync::Arc};

use mantlet::{
    Invalid, battle,
    damage::{ComponentId, HealthEvent},
    unit::Unit,
    weapon::Gun,
};

use crate::{
    battle::{Arena, BattleId},
    boundary::{Buffer, NONE, Result, Status, array, call, given, missing, narrow, utf8},
    context::Context,
    geometry::Frame,
    pack::UnitTypeId,
    pool::Pool,
    pose::PoseId,
};

/// One tank, airship or person, with its HP, conditions, guns and stats.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UnitId {
    pub bits: u64,
}

/// A unit as a whole.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UnitInfo {
    /// What it is.
    pub unit_type: UnitTypeId,
    /// How many guns it has.
    pub gun_count: u32,
    /// Whether it is out of the fight.
    pub is_destroyed: bool,
}

/// The game's own units, and those of battles, which can only be read.
pub struct Units(Pool<Slot>);

enum Slot {
    Own(Box<Unit>),
    InBattle(BattleId, battle::UnitId),
}

impl Units {
    pub fn new() -> Self {
        Self(Pool::new("unit"))
    }

    pub fn get<'a>(&'a self, id: UnitId, battles: &'a Pool<Arena>) -> Result<&'a Unit> {
        match self.0.get(id.bits)? {
            Slot::Own(unit) => Ok(unit),
            Slot::InBattle(battle, number) => {
                let combatant = battles.get(battle.bits)?.fight.battle.combatant(*number);
                Ok(combatant.ok_or_else(|| missing("unit", number.0))?.unit)
            }
        }
    }

    pub fn get_mut(&mut self, id: UnitId) -> Result<&mut Unit> {
        match self.0.get_mut(id.bits)? {
            Slot::Own(unit) => Ok(unit),
            Slot::InBattle(..) => {
                Err(Status::Invalid.because("this unit is a battle's; give it commands in a step"))
            }
        }
    }

    /// Makes a change that may hurt or mend a unit. Its events take the place of the `last`.
    pub fn change(
        &mut self,
        id: UnitId,
        last: &mut Vec<HealthEvent>,
        change: impl FnOnce(&mut Unit, &mut Vec<HealthEvent>) -> std::result::Result<(), Invalid>,
    ) -> Result {
        let (unit, earlier) = (self.get_mut(id)?, last.len());
        change(unit, last)?;
        last.drain(..earlier);
        Ok(())
    }

    pub fn lend(&mut self, battle: BattleId, number: battle::UnitId) -> UnitId {
        UnitId { bits: self.0.add(Slot::InBattle(battle, number)) }
    }

    pub fn remove(&mut self, id: UnitId) -> Result {
        self.0.remove(id.bits).map(drop)
    }

    fn add(&mut self, unit: Unit) -> UnitId {
        UnitId { bits: self.0.add(Slot::Own(Box::new(unit))) }
    }
}

pub fn component_at(index: u32) -> Result<ComponentId> {
    narrow("component", index).map(ComponentId)
}

/// Makes a whole unit with loaded guns. Its luck follows from `seed` and its `number` in your game.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_create_unit(
    context: Option<&mut Context>,
    unit_type: UnitTypeId,
    seed: u64,
    number: u32,
    unit: Option<&mut MaybeUninit<UnitId>>,
) -> Status {
    call(context, |context| {
        let made = Unit::new(Arc::clone(context.types.get(unit_type.bits)?), seed, number)?;
        given("unit", unit)?.write(context.units.add(made));
        Ok(())
    })
}

/// Frees a unit.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_destroy_unit(context: Option<&mut Context>, unit: UnitId) -> Status {
    call(context, |context| {
        context.units.get_mut(unit)?;
        context.units.remove(unit)
    })
}

/// Makes a copy of a unit, which is yours to change even if the first is a battle's.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_clone(
    context: Option<&mut Context>,
    unit: UnitId,
    copy: Option<&mut MaybeUninit<UnitId>>,
) -> Status {
    call(context, |context| {
        let made = context.units.get(unit, &context.battles)?.clone();
        given("copy", copy)?.write(context.units.add(made));
        Ok(())
    })
}

/// What a unit is, and whether it still fights.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_info(
    context: Option<&mut Context>,
    unit: UnitId,
    info: Option<&mut MaybeUninit<UnitInfo>>,
) -> Status {
    call(context, |context| {
        let unit = context.units.get(unit, &context.battles)?;
        given("info", info)?.write(UnitInfo {
            unit_type: UnitTypeId { bits: context.types.id_of(unit.def()) },
            gun_count: unit.guns().len() as u32,
            is_destroyed: unit.is_destroyed(),
        });
        Ok(())
    })
}

/// Sets a pose, of whatever type it was, to this unit at `root` with its guns as they point now.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_pose(
    context: Option<&mut Context>,
    unit: UnitId,
    root: Option<&Frame>,
    pose: PoseId,
) -> Status {
    call(context, |context| {
        let unit = context.units.get(unit, &context.battles)?;
        let (root, posed) = (given("root", root)?.checked()?, context.poses.get_mut(pose.bits)?);
        posed.def = Arc::clone(unit.def());
        let aim_of = |gun| unit.guns().get(gun).map(Gun::aim).unwrap_or_default();
        posed.pose.set(&posed.def.hull, root, aim_of);
        Ok(())
    })
}

/// Puts the character of this name at the station of this name, which they work at their skill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_assign(
    context: Option<&mut Context>,
    unit: UnitId,
    station: *const c_char,
    character: *const c_char,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for strings.
        let (station, holder) =
            unsafe { (utf8("station", station)?, utf8("character", character)?) };
        Ok(context
            .units
            .get_mut(unit)?
            .assign(station, &*context.loaded.pack.character(holder)?)?)
    })
}

/// Keeps an engineer's station at one component, or with `MANTLET_NONE`, where the need is greatest.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_post(
    context: Option<&mut Context>,
    unit: UnitId,
    station: u32,
    component: u32,
) -> Status {
    call(context, |context| {
        let component = (component != NONE).then(|| component_at(component)).transpose()?;
        Ok(context.units.get_mut(unit)?.post(station as usize, component)?)
    })
}

/// Switches a tool on or off.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_use_tool(
    context: Option<&mut Context>,
    unit: UnitId,
    tool: u32,
    on: bool,
) -> Status {
    call(context, |Context { units, last, .. }| {
        units.change(unit, &mut last.health_events, |it, events| {
            it.use_tool(tool as usize, on, events)
        })
    })
}

/// A unit's state, as bytes that are the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_save(
    context: Option<&mut Context>,
    unit: UnitId,
    bytes: *mut u8,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for buffers.
        let bytes = unsafe { Buffer::new("bytes", bytes, capacity, count) }?;
        bytes.copy(&context.units.get(unit, &context.battles)?.save())
    })
}

/// Puts a unit in the state that one of its type was saved in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_load(
    context: Option<&mut Context>,
    unit: UnitId,
    bytes: *const u8,
    byte_count: u32,
) -> Status {
    call(context, |context| {
        let unit = context.units.get_mut(unit)?;
        // SAFETY: the header's rule for arrays.
        *unit = Unit::load(Arc::clone(unit.def()), unsafe { array("bytes", bytes, byte_count) }?)?;
        Ok(())
    })
}
