//! What a blade or an arrow does to a unit.

use std::mem::MaybeUninit;

use mantlet::{
    arms, check,
    unit::{self, Thrust},
};

use crate::{
    boundary::{Buffer, Result, Status, call, choice, given, missing},
    context::{Context, Name, Names},
    geometry::{Ray, Vec3},
    pack::{ArrowId, WeaponId},
    pose::PoseId,
    shot::Outcome,
    unit::UnitId,
};

/// A way to strike.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Stroke {
    /// A swing, with the edge or the head.
    Cut,
    /// Underarm, with the point.
    Thrust,
    /// Overarm, with the point.
    Stab,
}

/// A hand weapon or an arrow as it arrives. Set one of the two, and leave the other zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Strike {
    /// The weapon that strikes.
    pub weapon: WeaponId,
    /// The arrow that strikes.
    pub arrow: ArrowId,
    /// From outside the body, in the world.
    pub ray: Ray,
    /// Relative to the body, in m/s.
    pub speed_m_s: f64,
    /// How far from its butt a weapon lands, in meters.
    pub along_m: f64,
    /// How a weapon is used.
    pub stroke: MaybeUninit<Stroke>,
    /// The index of the one part that it can meet, for a blade that has passed the others.
    pub part: u32,
    /// If not, it meets every part on the ray.
    pub has_part: bool,
}

/// What a strike did where it entered one part.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Wound {
    /// Penetrated if it got through all that is worn, and into the body.
    pub outcome: Outcome,
    /// The part's index.
    pub part: u32,
    /// Such as "throat".
    pub zone: Name,
    /// The outermost armor there, or no name in a gap.
    pub armor: Name,
    /// In the world, in meters.
    pub point: Vec3,
    /// From the normal, in radians.
    pub angle: f64,
    /// What it brought, in joules.
    pub energy_j: f64,
    /// What reached the body as a bruise, in joules.
    pub bruise_j: f64,
    /// How far it went into the body, in millimeters.
    pub wound_mm: f64,
    /// At which it comes out of the far side, in m/s; 0 if it does not.
    pub exit_speed_m_s: f64,
    /// The stacks of bleeding that it starts.
    pub bleeds: u32,
    /// Whether it took the limb off.
    pub severed: bool,
}

impl Stroke {
    pub(crate) fn checked(stroke: MaybeUninit<Self>) -> Result<arms::Stroke> {
        // SAFETY: `Stab` is the last.
        Ok(match unsafe { choice("stroke", stroke, Self::Stab as u32) }? {
            Self::Cut => arms::Stroke::Cut,
            Self::Thrust => arms::Stroke::Thrust,
            Self::Stab => arms::Stroke::Stab,
        })
    }
}

impl From<arms::Stroke> for Stroke {
    fn from(stroke: arms::Stroke) -> Self {
        match stroke {
            arms::Stroke::Cut => Self::Cut,
            arms::Stroke::Thrust => Self::Thrust,
            arms::Stroke::Stab => Self::Stab,
        }
    }
}

impl Wound {
    pub(crate) fn new(wound: &unit::Wound, names: &mut Names) -> Self {
        let piercing = &wound.piercing;
        Self {
            outcome: piercing.outcome.into(),
            part: wound.part,
            zone: names.of(&wound.zone),
            armor: wound.armor.as_ref().map(|armor| names.of(armor)).unwrap_or_default(),
            point: wound.point.into(),
            angle: wound.angle(),
            energy_j: piercing.energy_j,
            bruise_j: piercing.bruise_j,
            wound_mm: piercing.wound_mm,
            exit_speed_m_s: piercing.exit.map_or(0.0, |exit| exit.speed_m_s),
            bleeds: wound.bleeds,
            severed: wound.severed,
        }
    }
}

/// Leaves the wounds as the context's last.
fn trace(context: &mut Context, unit: UnitId, pose: PoseId, strike: Option<&Strike>) -> Result {
    let (strike, rules) = (given("strike", strike)?, &context.loaded.arms);
    let speed_m_s = check::amount("a strike's speed", strike.speed_m_s)?;
    let arriving = match (strike.weapon.bits, strike.arrow.bits) {
        (0, arrow) => context.arrows.get(arrow)?.strike(speed_m_s),
        (weapon, 0) => {
            let along_m = check::amount("a strike's place on the weapon", strike.along_m)?;
            let stroke = Stroke::checked(strike.stroke)?;
            context.weapons.get(weapon)?.strike_at(stroke, along_m, speed_m_s, rules)
        }
        _ => return Err(Status::Invalid.because("a strike has a weapon or an arrow, not both")),
    };
    let unit = context.units.get(unit, &context.battles)?;
    let pose = context.poses.get(pose.bits)?.of(unit)?;
    let part = strike.has_part.then_some(strike.part);
    if part.is_some_and(|part| part as usize >= pose.parts.len()) {
        return Err(missing("part", strike.part));
    }
    let thrust = Thrust { strike: arriving, ray: strike.ray.checked()?, part };
    context.last.wounds = unit.trace_strike(&thrust, pose, rules, &mut context.work.probe)?;
    Ok(())
}

/// Follows a blade or an arrow through what a unit wears and into its body. This changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_trace_strike(
    context: Option<&mut Context>,
    unit: UnitId,
    pose: PoseId,
    strike: Option<&Strike>,
) -> Status {
    call(context, |context| trace(context, unit, pose, strike))
}

/// The same, and the unit takes the wounds.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_unit_take_strike(
    context: Option<&mut Context>,
    unit: UnitId,
    pose: PoseId,
    strike: Option<&Strike>,
) -> Status {
    call(context, |context| {
        context.units.get_mut(unit)?;
        trace(context, unit, pose, strike)?;
        let Context { units, last, .. } = context;
        units.change(unit, &mut last.health_events, |unit, events| {
            last.wounds.iter().try_for_each(|wound| unit.take_wound(wound, events))
        })
    })
}

/// The wounds of the last strike, one for each part that it entered, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_last_wounds(
    context: Option<&mut Context>,
    wounds: *mut Wound,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { last, names, .. }| {
        // SAFETY: the header's rule for buffers.
        let wounds = unsafe { Buffer::new("wounds", wounds, capacity, count) }?;
        wounds.fill(last.wounds.iter().map(|wound| Wound::new(wound, names)))
    })
}
