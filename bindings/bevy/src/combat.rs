//! Firing guns, and tracing shots against entities.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use mantlet::{
    Frame,
    armor::{Passage, Shot, Tracer},
    check,
    damage::{Blast, Blaster, Shock},
    hull::Pose,
    mesh::{Ray, Scratch},
    sketch,
    unit::Launch,
};

use crate::{
    ActivePack, Blasted, CombatUnit, Fired, MantletError, Struck, UnitHull, UnitPose,
    events::announce,
};

/// How far a path is drawn before or after a unit, in meters.
pub(crate) const PATH_LEAD_M: f64 = 8.0;

type Hulls<'w, 's> = Query<'w, 's, (Entity, &'static UnitHull, &'static UnitPose)>;

/// Fires guns and traces shots, for a game that owns its world and flies its shells.
///
/// Use it in [`MantletSystems::Act`](crate::MantletSystems::Act), where every pose is this tick's.
#[derive(SystemParam)]
pub struct Combat<'w, 's> {
    /// Every unit, to aim its guns and read its stats.
    pub units: Query<'w, 's, &'static mut CombatUnit>,
    hulls: Hulls<'w, 's>,
    pack: Option<Res<'w, ActivePack>>,
    tracer: Local<'s, Tracer>,
    blaster: Local<'s, Blaster>,
    scratch: Local<'s, Scratch>,
    commands: Commands<'w, 's>,
}

/// What became of a shot that [struck](Combat::strike) a unit.
#[derive(Clone, Debug)]
pub struct Impact<'shell> {
    /// All that it met, and how it flies on.
    pub passage: Passage,
    /// Its burst, which has reached that unit. The game [takes it](Combat::blast) to the others.
    pub burst: Option<Blast<'shell>>,
}

impl Combat<'_, '_> {
    /// The first hull on `ray` within `reach_m`, other than `except`, and its distance in meters.
    /// It looks at every hull, so a large game asks its physics engine instead.
    pub fn first_on(
        &mut self,
        ray: Ray,
        reach_m: f64,
        except: Option<Entity>,
    ) -> Result<Option<(Entity, f64)>, MantletError> {
        let ray = check::ray(ray.origin, ray.direction)?;
        let (mut first, mut reach_m) =
            (None, check::within("a reach", reach_m, 0.0..=f64::INFINITY)?);
        for (entity, def, pose) in self.hulls.iter().filter(|hull| Some(hull.0) != except) {
            for (part, frame) in def.hull.parts().iter().zip(&pose.parts().parts) {
                let local = frame.local_ray(ray);
                if let Some(it) = part.mesh().crossings(local, reach_m, &mut self.scratch).first() {
                    (first, reach_m) = (Some((entity, it.distance)), it.distance);
                }
            }
        }
        Ok(first)
    }

    /// What `shot` would do to the hull of `target`, in a battle too. This changes nothing.
    pub fn trace(&mut self, target: Entity, shot: &Shot) -> Result<&Passage, MantletError> {
        let shot = &check::shot(*shot)?;
        let pack = self.pack.as_ref().ok_or(MantletError::NoPack)?;
        let (def, _, pose) = placed(&self.hulls, target)?;
        Ok(self.tracer.shoot(&def.hull, pose, shot, &pack.rules().armor))
    }

    /// Fires a gun of `entity`. It gives a shell or its pellets, or nothing if it cannot fire yet.
    pub fn fire(&mut self, entity: Entity, gun: usize) -> Result<Vec<Launch>, MantletError> {
        let rules = &self.pack.as_ref().ok_or(MantletError::NoPack)?.rules().armor;
        let (_, root, _) = placed(&self.hulls, entity)?;
        let mut unit = self.units.get_mut(entity).map_err(|_| no_unit(entity))?;
        check::gun(&unit, gun)?;
        let mut launches = Vec::new();
        unit.fire_all(gun, &root, rules, |launch| launches.push(launch));
        for Launch { shell, ray, .. } in &launches {
            announce(
                &mut self.commands,
                Fired { entity, gun, shell: shell.name.clone(), ray: *ray },
            );
        }
        Ok(launches)
    }

    /// Traces `shot`, which `by` fired, and has the unit `target` take its damage and its burst.
    pub fn strike<'shell>(
        &mut self,
        target: Entity,
        by: Option<Entity>,
        shot: &Shot<'shell>,
    ) -> Result<Impact<'shell>, MantletError> {
        let passage = self.trace(target, shot)?.clone();
        let mut unit = self.units.get_mut(target).map_err(|_| no_unit(target))?;
        if passage.hits.is_empty() {
            return Ok(Impact { passage, burst: None });
        }
        let (def, _, pose) = placed(&self.hulls, target)?;
        check::posed_as(&unit, def)?;
        let struck = Struck {
            entity: target,
            def: Arc::clone(def),
            by,
            shell: shot.shell.name.clone(),
            outcome: passage.outcome,
            hits: passage.hits.clone(),
            path: sketch::shot_path(shot.ray, &passage, PATH_LEAD_M).collect(),
        };
        announce(&mut self.commands, struck);
        unit.change(|unit, events| unit.take_shot(&passage, &shot.shell.damage_type, events));
        unit.tell(target, &mut self.commands);

        let layers = &self.pack.as_ref().ok_or(MantletError::NoPack)?.rules().armor.layers;
        let burst =
            self.blaster.ending(shot.shell, &passage, (&def.hull, &def.anatomy), pose, layers);
        if let Some(burst) = &burst {
            self.blast(target, by, burst)?;
        }
        Ok(Impact { passage, burst })
    }

    /// Has the unit `target` take `blast`, if it is in reach. The game decides what walls shield.
    pub fn blast(
        &mut self,
        target: Entity,
        by: Option<Entity>,
        blast: &Blast,
    ) -> Result<Option<&Shock>, MantletError> {
        check::vector("a blast's origin", blast.origin)?;
        let layers = &self.pack.as_ref().ok_or(MantletError::NoPack)?.rules().armor.layers;
        let (def, _, pose) = placed(&self.hulls, target)?;
        let mut unit = self.units.get_mut(target).map_err(|_| no_unit(target))?;
        check::posed_as(&unit, def)?;
        let shock = self.blaster.reach(blast, (&def.hull, &def.anatomy), pose, layers);
        if let Some(shock) = shock.filter(|_| !unit.is_destroyed()) {
            announce(
                &mut self.commands,
                Blasted { entity: target, by, distance_m: shock.distance_m },
            );
            unit.change(|unit, events| unit.take_blast(shock, events));
            unit.tell(target, &mut self.commands);
        }
        Ok(shock)
    }
}

fn placed<'q>(
    hulls: &'q Hulls,
    entity: Entity,
) -> Result<(&'q UnitHull, Frame, &'q Pose), MantletError> {
    let (_, def, pose) =
        hulls.get(entity).map_err(|_| MantletError::Missing(entity, "UnitHull"))?;
    // A hull that the game has just replaced is posed in the next tick.
    let root = pose.root().filter(|_| pose.parts().parts.len() == def.hull.parts().len());
    Ok((def, root.ok_or(MantletError::Unplaced(entity))?, pose.parts()))
}

fn no_unit(entity: Entity) -> MantletError {
    MantletError::Missing(entity, "CombatUnit")
}
