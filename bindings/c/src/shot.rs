//! What a shell does to a posed hull.

use std::{mem::MaybeUninit, sync::Arc};

use mantlet::{
    Rules,
    armor::{self, ShellDef},
    check, hull, sketch,
};

use crate::{
    boundary::{Buffer, Result, Status, array, call, given, room, sized},
    context::{Context, Last, Name, Names},
    geometry::{Line, LineKind, Ray, Vec3},
    mesh::bad_ray,
    pack::ShellId,
    pool::Pool,
    pose::{PoseId, Posed},
};

/// A shell on the last, straight stretch of its way. With only the first two fields set, it is a
/// nominal shot from a muzzle at the ray's origin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Shot {
    /// What flies.
    pub shell: ShellId,
    /// From where and which way, in the world.
    pub ray: Ray,
    /// How far it has flown when it is at the ray's origin, in meters.
    pub flown_m: f64,
    /// Its speed there, in m/s; 0 for what drag has left of its muzzle speed.
    pub speed_m_s: f64,
    /// How it differs from nominal.
    pub luck: Luck,
    /// What earlier hits took from it.
    pub wear: Wear,
}

/// One shell's random spread, which a unit rolls when it fires.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Luck {
    /// Multiplies its penetration.
    pub penetration: f64,
    /// Multiplies its damage.
    pub damage: f64,
    /// What its fragments, and the components that it crosses, are rolled from.
    pub seed: u32,
    /// If not, the shell is nominal and the other fields are not read.
    pub is_rolled: bool,
}

/// What hits have taken from a shell that flies on.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Wear {
    /// The share of its penetration that it has left.
    pub share: f64,
    /// How often it has bounced.
    pub bounces: u8,
    /// If not, the shell is fresh and the other fields are not read.
    pub is_worn: bool,
}

/// How a shot or a strike ended, at one layer or on a whole hull.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Outcome {
    /// It met nothing, or only passed screens.
    Miss,
    /// It got through.
    Penetrated,
    /// It had too little left.
    Stopped,
    /// It bounced.
    Ricochet,
}

/// What it means to pass a layer.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Role {
    /// The shot is inside.
    Armor,
    /// Spaced armor, which only costs penetration.
    Screen,
    /// A screen that is itself a component, such as a gun.
    Fitting,
    /// A fitting that ignores the angle.
    Track,
}

/// How a shot ended on one hull.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Passage {
    /// On the whole hull.
    pub outcome: Outcome,
    /// How many layers it met.
    pub hit_count: u32,
    /// Whether it hit this hull and goes on, after a bounce or out of the far side.
    pub flies_on: bool,
    /// If so, the shell from its last hit on. Shoot a copy at what is behind.
    pub onward: Shot,
}

/// One layer that a shot met, with every number that decided the result.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Hit {
    /// What happened; never a miss.
    pub result: Outcome,
    /// What passing the layer means.
    pub role: Role,
    /// Such as "turret".
    pub part: Name,
    /// Such as "front".
    pub zone: Name,
    /// The triangle's number in the model file, or among all the shapes.
    pub triangle: u32,
    /// Whether the shell was on its way in.
    pub entering: bool,
    /// In the world, in meters.
    pub point: Vec3,
    /// The way that the shell came.
    pub direction: Vec3,
    /// On the side that it came from.
    pub normal: Vec3,
    /// From the muzzle, along the shell's path, in meters.
    pub distance_m: f64,
    /// From the normal, in radians.
    pub angle: f64,
    /// The layer's actual thickness, in millimeters.
    pub thickness_mm: f64,
    /// What it counts as at this angle and in its material, in millimeters of armor steel.
    pub effective_mm: f64,
    /// What the shell had left on arrival, in millimeters.
    pub penetration_mm: f64,
    /// The HP that the shell can take behind this layer.
    pub damage: f64,
}

/// One shot of a batch. For a shot that met nothing, every field is 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ShotSummary {
    /// On the whole hull.
    pub outcome: Outcome,
    /// How many layers it met.
    pub hit_count: u32,
    /// From the muzzle to the first, in meters.
    pub distance_m: f64,
    /// What the first counts as, in millimeters of armor steel.
    pub effective_mm: f64,
    /// What the shell had on arrival there, in millimeters.
    pub penetration_mm: f64,
}

impl From<armor::Outcome> for Outcome {
    fn from(outcome: armor::Outcome) -> Self {
        match outcome {
            armor::Outcome::Miss => Self::Miss,
            armor::Outcome::Penetrated => Self::Penetrated,
            armor::Outcome::Stopped => Self::Stopped,
            armor::Outcome::Ricochet => Self::Ricochet,
        }
    }
}

impl From<&armor::Passage> for ShotSummary {
    fn from(passage: &armor::Passage) -> Self {
        let of_first = |value: fn(&armor::Hit) -> f64| passage.hits.first().map_or(0.0, value);
        Self {
            outcome: passage.outcome.into(),
            hit_count: passage.hits.len() as u32,
            distance_m: of_first(|hit| hit.distance_m),
            effective_mm: of_first(|hit| hit.effective_mm),
            penetration_mm: of_first(|hit| hit.penetration_mm),
        }
    }
}

impl Hit {
    pub(crate) fn new(hit: &armor::Hit, [part, zone]: [&str; 2], names: &mut Names) -> Self {
        Self {
            result: hit.result.into(),
            role: match hit.role {
                hull::Role::Armor => Role::Armor,
                hull::Role::Screen => Role::Screen,
                hull::Role::Fitting => Role::Fitting,
                hull::Role::Track => Role::Track,
            },
            part: names.of(part),
            zone: names.of(zone),
            triangle: hit.spot.triangle,
            entering: hit.entering,
            point: hit.point.into(),
            direction: hit.direction.into(),
            normal: hit.normal.into(),
            distance_m: hit.distance_m,
            angle: hit.angle(),
            thickness_mm: hit.thickness_mm,
            effective_mm: hit.effective_mm,
            penetration_mm: hit.penetration_mm,
            damage: hit.damage,
        }
    }
}

impl Shot {
    pub(crate) fn new(shell: ShellId, shot: &armor::Shot) -> Self {
        let armor::Luck { penetration, damage, seed } = shot.luck;
        let armor::Wear { share, bounces } = shot.wear;
        Self {
            shell,
            ray: shot.ray.into(),
            flown_m: shot.flown_m,
            speed_m_s: shot.speed_m_s,
            luck: Luck { penetration, damage, seed: seed.unwrap_or(0), is_rolled: seed.is_some() },
            wear: Wear { share, bounces, is_worn: shot.wear != armor::Wear::FRESH },
        }
    }

    pub(crate) fn checked<'a>(
        &self,
        shells: &'a Pool<Arc<ShellDef>>,
        rules: &Rules,
    ) -> Result<armor::Shot<'a>> {
        let ray = self.ray.unchecked();
        let mut shot = armor::Shot::new(shells.get(self.shell.bits)?, ray, rules.air.density_kg_m3);
        shot.flown_m = self.flown_m;
        shot.speed_m_s = match self.speed_m_s {
            0.0 => mantlet::drag::coast(shot.speed_m_s, shot.drag, self.flown_m),
            given => given,
        };
        if let Luck { penetration, damage, seed, is_rolled: true } = self.luck {
            shot.luck = armor::Luck { penetration, damage, seed: Some(seed) };
        }
        if let Wear { share, bounces, is_worn: true } = self.wear {
            shot.wear = armor::Wear { share, bounces };
        }
        Ok(check::shot(shot)?)
    }
}

impl Last {
    pub fn shoot(
        &mut self,
        target: &Posed,
        shell: ShellId,
        shot: &armor::Shot,
        rules: &Rules,
    ) -> Passage {
        self.shot = Some((shot.ray, Arc::clone(&target.def)));
        let passage = self.tracer.shoot(&target.def.hull, &target.pose, shot, &rules.armor);
        let onward = shot.after(passage);
        Passage {
            outcome: passage.outcome.into(),
            hit_count: passage.hits.len() as u32,
            flies_on: onward.is_some(),
            onward: Shot::new(shell, onward.as_ref().unwrap_or(shot)),
        }
    }
}

/// Follows a shot through a posed hull until it stops or leaves. This changes no unit.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_pose_shoot(
    context: Option<&mut Context>,
    pose: PoseId,
    shot: Option<&Shot>,
    passage: Option<&mut MaybeUninit<Passage>>,
) -> Status {
    call(context, |Context { poses, shells, loaded, last, .. }| {
        let (posed, shot, rules) = (poses.get(pose.bits)?, given("shot", shot)?, &loaded.rules);
        let checked = shot.checked(shells, rules)?;
        given("passage", passage)?.write(last.shoot(posed, shot.shell, &checked, rules));
        Ok(())
    })
}

/// Follows a shot through the armor along each of many rays in place of its own, with one summary
/// for each. None of them counts as the last shot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_pose_shoot_batch(
    context: Option<&mut Context>,
    pose: PoseId,
    shot: Option<&Shot>,
    rays: *const Ray,
    ray_count: u32,
    summaries: *mut ShotSummary,
    summary_count: u32,
) -> Status {
    call(context, |Context { poses, shells, loaded, work, .. }| {
        // SAFETY: the header's rule for arrays.
        let (rays, summaries) = unsafe {
            (array("rays", rays, ray_count)?, room("summaries", summaries, summary_count)?)
        };
        sized("summaries", summaries, rays.len())?;
        let (Posed { def, pose }, rules) = (poses.get(pose.bits)?, &loaded.rules);
        let ray = Ray { origin: Vec3::default(), direction: mantlet::DVec3::Z.into() };
        let shot = Shot { ray, ..*given("shot", shot)? }.checked(shells, rules)?;

        let mut result = Ok(());
        let shots = rays.iter().enumerate().map_while(|(index, ray)| {
            let ray = ray.checked().map_err(|error| result = Err(bad_ray(index, error))).ok()?;
            Some(armor::Shot { ray, ..shot })
        });
        work.tracer.shoot_armor_batch(&def.hull, pose, shots, &rules.armor, |index, passage| {
            summaries[index].write(passage.into());
        });
        result
    })
}

/// The layers that the last shot met, in order, the far wall too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_last_hits(
    context: Option<&mut Context>,
    hits: *mut Hit,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { last, names, .. }| {
        // SAFETY: the header's rule for buffers.
        let hits = unsafe { Buffer::new("hits", hits, capacity, count) }?;
        let Some((_, def)) = &last.shot else { return hits.fill([]) };
        hits.fill(last.tracer.last().hits.iter().map(|hit| {
            Hit::new(hit, [def.hull.part(hit.spot).name(), &def.hull.plate(hit.spot).zone], names)
        }))
    })
}

/// The path of the last shot and of its fragments, for debug drawing. If it missed or flies on,
/// the path goes on for `onward_m` meters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_last_path(
    context: Option<&mut Context>,
    onward_m: f64,
    lines: *mut Line,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { last, .. }| {
        // SAFETY: the header's rule for buffers.
        let lines = unsafe { Buffer::new("lines", lines, capacity, count) }?;
        let onward_m = check::amount("the way onward", onward_m)?;
        let Some((ray, _)) = last.shot else { return lines.fill([]) };
        lines.fill(sketch::shot_path(ray, last.tracer.last(), onward_m).map(|segment| {
            let kind = match segment.result {
                _ if segment.is_fragment => LineKind::Fragment,
                armor::Outcome::Penetrated => LineKind::Penetrated,
                armor::Outcome::Stopped => LineKind::Stopped,
                armor::Outcome::Ricochet => LineKind::Ricochet,
                armor::Outcome::Miss => LineKind::Onward,
            };
            Line { from: segment.from.into(), to: segment.to.into(), kind }
        }))
    })
}
