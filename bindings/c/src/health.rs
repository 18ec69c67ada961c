//! What hurts and mends a unit, and what that leaves.

use std::{ffi::c_char, mem::MaybeUninit};

use mantlet::{
    check,
    damage::{self, Blast, Harm},
};

use crate::{
    boundary::{Buffer, Status, call, given, utf8},
    context::{Context, Last, Name, Names},
    geometry::Vec3,
    pose::PoseId,
    shot::{Passage, Shot},
    unit::{UnitId, component_at},
};

/// Something in a unit that has HP.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ComponentState {
    /// Such as "engine".
    pub name: Name,
    /// What it has left.
    pub hp: f64,
    /// What it has when whole.
    pub full_hp: f64,
}

/// A fire, a bleeding, a repair or a tool in use.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ConditionState {
    /// Such as "fire".
    pub name: Name,
    /// The index of the component that it is on.
    pub component: u32,
    /// From 1 up.
    pub stacks: u32,
    /// In seconds.
    pub left_s: f64,
}

/// What can happen to a component.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum HealthChange {
    /// It took harm. What a condition takes is told once, when that ends.
    Damaged,
    /// It has no HP left.
    Broke,
    /// It got HP back.
    Repaired,
    /// A condition started on it, or gained a stack.
    ConditionStarted,
    /// A condition on it is over.
    ConditionEnded,
    /// Its loss put the unit out of the fight.
    Destroyed,
    /// Its loss destroyed the unit by blowing it up.
    Exploded,
}

/// Something that happened to a component.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HealthEvent {
    /// What.
    pub change: HealthChange,
    /// The component's index.
    pub component: u32,
    /// The condition that started or ended.
    pub condition: Name,
    /// The HP that the damage dealt, or that the ended condition took in all.
    pub hp: f64,
    /// The HP that remain after damage or a repair.
    pub hp_left: f64,
}

impl HealthEvent {
    pub(crate) fn new(event: &damage::HealthEvent, names: &mut Names) -> Self {
        use damage::HealthEvent as Event;
        let of = |change, component: damage::ComponentId| Self {
            change,
            component: component.0.into(),
            condition: Name::default(),
            hp: 0.0,
            hp_left: 0.0,
        };
        match *event {
            Event::Damaged { component, hp, hp_left } => {
                Self { hp, hp_left, ..of(HealthChange::Damaged, component) }
            }
            Event::Broke { component } => of(HealthChange::Broke, component),
            Event::Repaired { component, hp_left } => {
                Self { hp_left, ..of(HealthChange::Repaired, component) }
            }
            Event::ConditionStarted { component, ref condition } => Self {
                condition: names.of(condition),
                ..of(HealthChange::ConditionStarted, component)
            },
            Event::ConditionEnded { component, ref condition, hp_taken: hp } => Self {
                condition: names.of(condition),
                hp,
                ..of(HealthChange::ConditionEnded, component)
            },
            Event::Destroyed { cause, exploded: false } => of(HealthChange::Destroyed, cause),
            Event::Destroyed { cause, exploded: true } => of(HealthChange::Exploded, cause),
        }
    }
}

/// Follows a shot through a unit in a pose, which may be a past one, and has the unit take the
/// damage, that of its burst too.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_take_shot(
    context: Option<&mut Context>,
    unit: UnitId,
    pose: PoseId,
    shot: Option<&Shot>,
    passage: Option<&mut MaybeUninit<Passage>>,
) -> Status {
    call(context, |Context { units, poses, shells, loaded, last, work, .. }| {
        let (rules, posed) = (&loaded.rules, poses.get(pose.bits)?);
        let (pose, shot) = (posed.of(units.get_mut(unit)?)?, given("shot", shot)?);
        let (shell, shot) = (shot.shell, shot.checked(shells, rules)?);
        given("passage", passage)?.write(last.shoot(posed, shell, &shot, rules));
        let Last { tracer, health_events, .. } = last;
        units.change(unit, health_events, |unit, events| {
            unit.take_shell(
                (shot.shell, tracer.last()),
                pose,
                &rules.armor,
                &mut work.blaster,
                events,
            );
            Ok(())
        })
    })
}

/// Has a unit take the burst of a shot that ended elsewhere, at `point`. A shell without a burst
/// does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_take_burst(
    context: Option<&mut Context>,
    unit: UnitId,
    pose: PoseId,
    shot: Option<&Shot>,
    point: Vec3,
) -> Status {
    call(context, |Context { units, poses, shells, loaded, last, work, .. }| {
        let (rules, pose) = (&loaded.rules, poses.get(pose.bits)?.of(units.get_mut(unit)?)?);
        let (shot, point) =
            (given("shot", shot)?.checked(shells, rules)?, point.checked("a burst's point")?);
        units.change(unit, &mut last.health_events, |unit, events| {
            if let Some(blast) = Blast::before(shot.shell, &shot.luck, point, shot.ray.direction) {
                unit.take_burst(&blast, pose, &rules.armor, &mut work.blaster, events);
            }
            Ok(())
        })
    })
}

/// Has a component take harm from anything else: `hp` of a type such as "impact" or "fire", before
/// its multiplier.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_take_harm(
    context: Option<&mut Context>,
    unit: UnitId,
    component: u32,
    damage_type: *const c_char,
    hp: f64,
) -> Status {
    call(context, |Context { units, last, loaded, .. }| {
        // SAFETY: the header's rule for strings.
        let damage_type = unsafe { utf8("damage_type", damage_type) }?;
        loaded.pack.check_one("damage_type", damage_type)?;
        let harm = Harm {
            component: component_at(component)?,
            damage_type: damage_type.into(),
            amount: hp,
        };
        units.change(unit, &mut last.health_events, |unit, events| unit.take_harm(&harm, events))
    })
}

/// Sets a component's HP, within its range. A destroyed unit stays as it is.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_set_hp(
    context: Option<&mut Context>,
    unit: UnitId,
    component: u32,
    hp: f64,
) -> Status {
    call(context, |Context { units, last, .. }| {
        let component = component_at(component)?;
        units.change(unit, &mut last.health_events, |it, events| it.set_hp(component, hp, events))
    })
}

/// Starts or renews a condition such as "fire" on a component, or ends it as an extinguisher does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_set_condition(
    context: Option<&mut Context>,
    unit: UnitId,
    component: u32,
    condition: *const c_char,
    on: bool,
) -> Status {
    call(context, |Context { units, last, loaded, .. }| {
        // SAFETY: the header's rule for strings.
        let condition = loaded.pack.condition(unsafe { utf8("condition", condition) }?)?;
        let component = component_at(component)?;
        units.change(unit, &mut last.health_events, |unit, events| {
            if on {
                unit.start_condition(&condition, component, events)
            } else {
                unit.cancel_condition(&condition.name, component, events)
            }
        })
    })
}

/// Lets fires burn, engineers work and tools wear for `time_s` seconds.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_advance(
    context: Option<&mut Context>,
    unit: UnitId,
    time_s: f64,
) -> Status {
    call(context, |Context { units, last, .. }| {
        units.change(unit, &mut last.health_events, |unit, events| {
            check::duration(time_s).map(|time_s| unit.advance(time_s, events))
        })
    })
}

/// What happened to the unit, in order, in the last call that had one take something, set its HP
/// or a condition, use a tool, or advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_last_health_events(
    context: Option<&mut Context>,
    events: *mut HealthEvent,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { last, names, .. }| {
        // SAFETY: the header's rule for buffers.
        let events = unsafe { Buffer::new("events", events, capacity, count) }?;
        events.fill(last.health_events.iter().map(|event| HealthEvent::new(event, names)))
    })
}

/// Every component of a unit, in the order of their indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_components(
    context: Option<&mut Context>,
    unit: UnitId,
    components: *mut ComponentState,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { units, battles, names, .. }| {
        // SAFETY: the header's rule for buffers.
        let components = unsafe { Buffer::new("components", components, capacity, count) }?;
        let unit = units.get(unit, battles)?;
        components.fill(unit.def().anatomy.ids().map(|id| {
            let def = unit.def().anatomy.component(id);
            ComponentState { name: names.of(&def.name), hp: unit.health().hp(id), full_hp: def.hp }
        }))
    })
}

/// The conditions under way on a unit, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_unit_conditions(
    context: Option<&mut Context>,
    unit: UnitId,
    conditions: *mut ConditionState,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { units, battles, names, .. }| {
        // SAFETY: the header's rule for buffers.
        let conditions = unsafe { Buffer::new("conditions", conditions, capacity, count) }?;
        let under_way = units.get(unit, battles)?.health().conditions();
        conditions.fill(under_way.iter().map(|it| ConditionState {
            name: names.of(&it.def.name),
            component: it.component.0.into(),
            stacks: it.stacks,
            left_s: it.left_s,
        }))
    })
}
