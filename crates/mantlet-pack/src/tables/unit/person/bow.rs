//! A bow in a person's hands is a gun: it is aimed, loaded and flown like any other.

use std::{
    f64::consts::{FRAC_PI_2, FRAC_PI_4},
    sync::Arc,
};

use mantlet::{
    armor::{Payload, Penetration, ShellDef, ShellKind},
    arms::{Archer, ArrowDef, BowDef},
    character::Combat,
    person::PersonDef,
    stats::Stat,
    unit::{Duty, StationDef},
    weapon::{Bloom, GunDef, MountDef},
};

use super::skill::{skill_of, station};
use crate::{context::Context, fault::Failure, field::Word, measure::TurnRate};

/// The aim circle is this many deviations wide, which leaves out about one arrow in a hundred.
const SIGMAS: f64 = 3.0;

/// Gives `person` its arrow, and makes the bow's mount and the archer's station.
pub(super) fn sling(
    bow: &Word,
    arrow: Option<&Word>,
    TurnRate(turn_rate): TurnRate,
    person: &mut PersonDef,
    context: &Context<'_>,
) -> Result<(MountDef, StationDef), Failure> {
    let bow: Arc<BowDef> = context.get("bow", bow)?;
    let arrow: Arc<ArrowDef> = context.get("arrow", arrow.map_or(&bow.arrow, |name| &name.0))?;
    let (sheet, rules) = (&person.sheet, &person.arms.archery);
    // Skill acts through the station, where a scenario can change it.
    let draw = bow.draw(Archer { strength: Some(person.strength), skill: 0.0 }, rules);
    let aiming = Duty {
        stat: Stat::Dispersion,
        gun: None,
        per_skill: rules.spread_per_skill,
        unmanned: 1.0,
    };
    let skill = skill_of(sheet, &bow.skill).map_err(|fault| fault.at("bow"))?;

    // Only its flight is a shell's. Where it lands, the law of arrows takes over.
    let shell = ShellDef {
        name: arrow.name.clone(),
        kind: ShellKind::clone(&*context.get("shell_kind", "plain")?),
        caliber_mm: arrow.diameter_mm,
        mass_kg: arrow.mass_kg,
        speed_m_s: draw.speed(arrow.mass_kg),
        drag_coefficient: arrow.drag_coefficient,
        penetration: Penetration::Table(vec![(0.0, 0.0)]),
        damage: 0.0,
        damage_type: person.arms.wound.damage_type(arrow.head.acts_as()).clone(),
        payload: Payload::default(),
    };
    let gun = GunDef {
        name: bow.name.clone(),
        shells: vec![shell.into()],
        reload_s: bow.reload_s / sheet.combat(Combat::AttackRate),
        dispersion: (SIGMAS * draw.spread * sheet.combat(Combat::ArrowSpread)).min(FRAC_PI_4),
        sigmas: SIGMAS,
        aim_time_s: rules.aim_time_s,
        bloom: Bloom { speed: rules.unsteady_m_s.recip(), ..Bloom::default() },
    };
    let mount = MountDef {
        gun: gun.into(),
        component: Some(person.weapon_arm),
        traverse: turn_rate,
        elevation_rate: turn_rate,
        facing: 0.0,
        half_arc: FRAC_PI_2,
        depression: FRAC_PI_2,
        elevation: FRAC_PI_2,
    };
    person.arrow = Some(arrow);
    Ok((mount, StationDef { duties: vec![aiming], ..station("archer", skill) }))
}
