//! Checks for numbers that come from outside Rust, such as through a binding.
//!
//! The engine's queries trust their arguments: a ray with a NaN in it just crosses nothing. These
//! turn such a mistake into an [`Invalid`] that names it. Most return what they were given.

use std::{ops::RangeInclusive, sync::Arc};

use glam::{DQuat, DVec2, DVec3};

use crate::{
    Frame, Name,
    armor::Shot,
    battle::{Battle, Deployment, TeamId},
    hull::{Aim, Hull},
    invalid::{Invalid, ensure},
    mesh::Ray,
    motion::Helm,
    stats::Stat,
    unit::{Unit, UnitDef},
    weapon::Mark,
};

/// No coordinate, speed or angle is larger. Sums and products of such numbers stay finite.
pub const LARGEST: f64 = 1e9;
/// No one step of time is longer, in seconds.
pub const LONGEST_S: f64 = 3600.0;
/// A direction whose squared length is this near to 1 is kept bit for bit.
const UNIT_SLACK: f64 = 4.0 * f64::EPSILON;

/// A number in `range`. `what` names it in the message.
pub fn within(what: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64, Invalid> {
    let (least, most) = (range.start(), range.end());
    ensure!(range.contains(&value), "{what} must be from {least} to {most}, not {value:?}");
    Ok(value)
}

/// A number of either sign.
pub fn number(what: &str, value: f64) -> Result<f64, Invalid> {
    within(what, value, -LARGEST..=LARGEST)
}

/// A number of 0 or more, such as a distance or a speed.
pub fn amount(what: &str, value: f64) -> Result<f64, Invalid> {
    within(what, value, 0.0..=LARGEST)
}

/// A step of time, in seconds.
pub fn duration(time_s: f64) -> Result<f64, Invalid> {
    within("a step of time in seconds", time_s, 0.0..=LONGEST_S)
}

/// A point or a vector.
#[inline]
pub fn vector(what: &str, value: DVec3) -> Result<DVec3, Invalid> {
    ensure!(is_bounded(value), "{what} needs three numbers within ±{LARGEST:e}, not {value:?}");
    Ok(value)
}

/// The ray along a `direction` of any length but zero.
#[inline]
pub fn ray(origin: DVec3, direction: DVec3) -> Result<Ray, Invalid> {
    let origin = vector("a ray's origin", origin)?;
    if is_unit(direction) {
        return Ok(Ray { origin, direction });
    }
    let ray = Ray::new(origin, direction);
    ensure!(
        ray.direction != DVec3::ZERO,
        "a ray's direction must be finite and not zero, not {direction:?}"
    );
    Ok(ray)
}

/// The same for a batch, in place and faster. An error comes with the index of its ray.
pub fn rays(batch: &mut [Ray]) -> Result<(), (usize, Invalid)> {
    for (index, it) in batch.iter_mut().enumerate() {
        if !(is_bounded(it.origin) && is_unit(it.direction)) {
            *it = ray(it.origin, it.direction).map_err(|error| (index, error))?;
        }
    }
    Ok(())
}

#[inline]
fn is_bounded(value: DVec3) -> bool {
    value.abs().cmple(DVec3::splat(LARGEST)).all()
}

#[inline]
fn is_unit(direction: DVec3) -> bool {
    (direction.length_squared() - 1.0).abs() <= UNIT_SLACK
}

/// The frame of a game's transform, whose `rotation` has any length but zero.
pub fn frame(origin: DVec3, rotation: DQuat) -> Result<Frame, Invalid> {
    ensure!(
        rotation.length_squared().is_normal(),
        "a rotation must be a finite quaternion that is not zero, such as (0, 0, 0, 1), not {rotation:?}"
    );
    Ok(Frame::new(vector("a frame's origin", origin)?, rotation))
}

/// At most one aim for each swivel of `hull`.
pub fn aims<'a>(hull: &Hull, aims: &'a [Aim]) -> Result<&'a [Aim], Invalid> {
    let (given, swivels) = (aims.len(), hull.swivels().len());
    ensure!(given <= swivels, "this hull takes at most {swivels} aims, not {given}");
    for aim in aims {
        number("an aim's yaw", aim.yaw)?;
        number("an aim's pitch", aim.pitch)?;
    }
    Ok(aims)
}

/// One frame for each part of `hull`.
pub fn parts<'a>(hull: &Hull, frames: &'a [Frame]) -> Result<&'a [Frame], Invalid> {
    let (given, parts) = (frames.len(), hull.parts().len());
    ensure!(given == parts, "this hull takes a frame for each of its {parts} parts, not {given}");
    Ok(frames)
}

/// That `unit` is of the type that a pose was made for.
pub fn posed_as(unit: &Unit, posed: &Arc<UnitDef>) -> Result<(), Invalid> {
    let (own, name) = (unit.def(), &posed.name);
    ensure!(own.name == *name, "this pose is of a `{name}`, and this unit is a `{}`", own.name);
    ensure!(Arc::ptr_eq(own, posed), "this pose is of the `{name}` of another pack than this unit");
    Ok(())
}

/// The index of one of the guns of `unit`.
pub fn gun(unit: &Unit, gun: usize) -> Result<usize, Invalid> {
    unit.check_gun(gun).map(|()| gun)
}

/// A stat that `unit` has for the gun of this index. One of the whole unit goes with gun 0, even if
/// there is none.
pub fn stat(unit: &Unit, stat: Stat, gun: usize) -> Result<Stat, Invalid> {
    if stat.is_per_gun() || gun > 0 {
        unit.check_gun(gun)?;
    }
    Ok(stat)
}

/// A point that may be moving.
pub fn mark(Mark { point, velocity }: Mark) -> Result<Mark, Invalid> {
    let point = vector("a mark's point", point)?;
    Ok(Mark { point, velocity: vector("a mark's velocity", velocity)? })
}

/// What [deploys](Battle::deploy) a unit with its usual crew exactly at `place`, under a `name` that
/// no other in `battle` has.
pub fn deployment(
    battle: &Battle,
    name: Name,
    unit: Arc<UnitDef>,
    team: TeamId,
    place: DVec2,
    altitude_m: f64,
    heading: f64,
) -> Result<Deployment, Invalid> {
    ensure!(!name.is_empty(), "a unit needs a name");
    ensure!(
        battle.combatants().all(|other| *other.name != name),
        [],
        "there is a `{name}` already",
        "give each unit a name of its own"
    );
    Ok(Deployment {
        name,
        unit,
        team,
        place,
        altitude_m: amount("an altitude", altitude_m)?,
        heading: number("a heading", heading)?,
        scatter_m: 0.0,
        skill: None,
        crew: Vec::new(),
    })
}

/// A helm with each lever from −1 to 1.
pub fn helm(helm: Helm) -> Result<Helm, Invalid> {
    within("the throttle", helm.throttle, -1.0..=1.0)?;
    within("the rudder", helm.rudder, -1.0..=1.0)?;
    within("the lift", helm.lift, -1.0..=1.0)?;
    Ok(helm)
}

/// A shot, with its ray as [`ray`] gives it.
pub fn shot(shot: Shot) -> Result<Shot, Invalid> {
    amount("a shot's distance flown", shot.flown_m)?;
    amount("a shot's speed", shot.speed_m_s)?;
    amount("a shot's drag", shot.drag)?;
    amount("a shot's luck in penetration", shot.luck.penetration)?;
    amount("a shot's luck in damage", shot.luck.damage)?;
    within("the share of its penetration that a shot has left", shot.wear.share, 0.0..=1.0)?;
    Ok(Shot { ray: ray(shot.ray.origin, shot.ray.direction)?, ..shot })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_no_number_or_too_large_is_refused_by_name() {
        for bad in [f64::NAN, f64::INFINITY, -1e300] {
            let vector = DVec3::new(0.0, bad, 1.0);
            assert!(ray(vector, DVec3::Z).unwrap_err().to_string().contains("origin"));
            assert!(ray(DVec3::ZERO, vector).unwrap_err().to_string().contains("direction"));
            assert!(frame(vector, DQuat::IDENTITY).is_err());
            assert!(frame(DVec3::ZERO, DQuat::from_xyzw(0.0, bad, 0.0, 1.0)).is_err());
            assert!(duration(bad).is_err() && number("it", bad).is_err());
            assert!(mark(Mark::still(vector)).is_err());
            assert!(helm(Helm { lift: bad, ..Helm::default() }).is_err());
        }
        assert!(ray(DVec3::ONE, DVec3::ZERO).is_err());
        assert!(frame(DVec3::ONE, DQuat::from_xyzw(0.0, 0.0, 0.0, 0.0)).is_err());
    }

    #[test]
    fn a_ray_is_made_unit_once_and_then_keeps_its_bits() {
        for step in 1..1000 {
            let first = ray(DVec3::ONE, DVec3::new(f64::from(step), -7.0, 0.3)).unwrap();
            assert!((first.direction.length() - 1.0).abs() < 1e-15);
            assert_eq!(ray(first.origin, first.direction), Ok(first));
        }
    }
}
