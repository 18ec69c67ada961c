//! A blade or an arrow on a unit's hull: through what is worn, and into what is behind.

use glam::DVec3;

use super::Unit;
use crate::{
    Invalid, Name,
    arms::{ArmsRules, Form, Piercing, Stratum, Strike, pierce},
    character::Combat,
    damage::{ComponentId, Harm, HealthEvent},
    hull::{Layer, LayerRules, Plate, Pose, Probe, Role},
    mesh::Ray,
    person::{Kit, PersonDef},
};

/// A person's layers come from their kit and not from the mesh, so no two surfaces are one.
const APART: LayerRules = LayerRules { touch_cosine: 2.0 };

/// A strike on its way to a hull.
#[derive(Clone, Copy, Debug)]
pub struct Thrust {
    /// What arrives.
    pub strike: Strike,
    /// From outside the hull, in the frame that it is posed in.
    pub ray: Ray,
    /// The index of the one part that it can meet, for a blade that has passed the others.
    pub part: Option<u32>,
}

/// What a strike did where it entered one part.
#[derive(Clone, Debug, PartialEq)]
pub struct Wound {
    /// The part's index.
    pub part: u32,
    /// Such as `throat`.
    pub zone: Name,
    /// In the world, in meters.
    pub point: DVec3,
    /// Of its [angle](Self::angle) from the normal, as [`Impact`](crate::arms::Impact) takes it.
    pub cosine: f64,
    /// The outermost armor there, or none in a gap.
    pub armor: Option<Name>,
    /// Every number that decided the result.
    pub piercing: Piercing,
    /// Whether it took the limb off.
    pub severed: bool,
    /// What it costs the body, and its kit.
    pub harms: Vec<Harm>,
    /// The stacks of bleeding that it starts.
    pub bleeds: u32,
}

impl Wound {
    /// From the normal, in radians.
    pub fn angle(&self) -> f64 {
        libm::acos(self.cosine)
    }
}

impl Unit {
    /// Follows a blade or an arrow through this unit, part after part. This changes nothing.
    ///
    /// If the last wound's piercing has an exit, the strike has come out on the far side.
    pub fn trace_strike(
        &self,
        thrust: &Thrust,
        pose: &Pose,
        rules: &ArmsRules,
        probe: &mut Probe,
    ) -> Result<Vec<Wound>, Invalid> {
        let layers = self.def.hull.layers(pose, thrust.ray, &APART, probe);
        let (mut wounds, mut strike) = (Vec::new(), thrust.strike);
        for (index, layer) in layers.iter().enumerate() {
            if !layer.entering || thrust.part.is_some_and(|part| part != layer.spot.part) {
                continue;
            }
            let site = Site { unit: self, layer, ray: thrust.ray, rules };
            let wound = match &self.def.person {
                Some(person) => site.on_person(person, strike, pose, &layers[index + 1..])?,
                None => Some(site.on_plate(strike)?),
            };
            let Some(wound) = wound else { continue };
            let exit = wound.piercing.exit;
            wounds.push(wound);
            match exit {
                Some(exit) => strike = exit,
                None => break,
            }
        }
        Ok(wounds)
    }

    /// Takes a wound that was [traced](Self::trace_strike) on it.
    pub fn take_wound(
        &mut self,
        wound: &Wound,
        events: &mut Vec<HealthEvent>,
    ) -> Result<(), Invalid> {
        wound.harms.iter().try_for_each(|harm| self.take_harm(harm, events))?;
        if let Some((person, core)) = self.def.person.as_ref().zip(self.def.anatomy.core) {
            for stack in 0..wound.bleeds {
                let mut tell_once = |event| events.extend((stack == 0).then_some(event));
                self.state.health.start(&person.bleeding, core, &mut tell_once);
            }
            self.refresh_stats();
        }
        Ok(())
    }

    /// What a blow of this break factor uses up of a weapon or an armor (Miner's rule).
    pub fn wear(&self, component: ComponentId, break_factor: f64, rules: &ArmsRules) -> Harm {
        let share = libm::pow(break_factor.min(1.0), rules.impact.fatigue);
        let damage_type = rules.wound.damage_type(Form::Blunt).clone();
        Harm { component, damage_type, amount: share * self.def.anatomy.component(component).hp }
    }

    /// Whether it is a person who is out of the fight. They lie flat, and are in nobody's way.
    pub fn has_fallen(&self) -> bool {
        self.def.person.is_some() && self.is_destroyed()
    }
}

/// Where a strike enters a part.
struct Site<'a> {
    unit: &'a Unit,
    layer: &'a Layer,
    ray: Ray,
    rules: &'a ArmsRules,
}

impl Site<'_> {
    fn plate(&self) -> &Plate {
        self.unit.def.hull.plate(self.layer.spot)
    }

    fn guarded(&self) -> impl Iterator<Item = ComponentId> {
        let guards = self.unit.def.anatomy.guards.iter();
        guards.filter(|guard| guard.zone == self.plate().zone).map(|guard| guard.component)
    }

    fn harmless(&self, piercing: Piercing) -> Wound {
        Wound {
            part: self.layer.spot.part,
            zone: self.plate().zone.clone(),
            point: self.ray.at(self.layer.distance_m),
            cosine: self.layer.cosine,
            armor: None,
            piercing,
            severed: false,
            harms: Vec::new(),
            bleeds: 0,
        }
    }

    fn harms(
        &self,
        components: impl IntoIterator<Item = ComponentId>,
        form: Form,
        amount: f64,
    ) -> impl Iterator<Item = Harm> {
        let damage_type = self.rules.wound.damage_type(form);
        let harm = move |component| Harm { component, damage_type: damage_type.clone(), amount };
        components.into_iter().filter(move |_| amount > 0.0).map(harm)
    }

    /// What gets through a vehicle's plate spends itself on what is behind.
    fn on_plate(&self, strike: Strike) -> Result<Wound, Invalid> {
        let (Layer { thickness_mm, cosine, role, .. }, rules) = (*self.layer, self.rules);
        let through = |material| {
            pierce(strike, &[Stratum { material, thickness_mm, cosine, living: false }], rules)
        };
        let own = self.plate().material.as_ref().and_then(|it| through(&it.substance).ok());
        let mut wound = self.harmless(own.map_or_else(|| through(&rules.impact.plates), Ok)?);
        if let Some(left) = wound.piercing.exit.take_if(|_| role != Role::Screen) {
            let form = left.bite.acts_as();
            let hp =
                left.energy_j() / left.scale(rules) * rules.wound.bruise_hp_per_j[form as usize];
            for component in self.unit.def.anatomy.behind(self.plate()) {
                wound.harms.extend(self.harms(
                    [component],
                    form,
                    hp * self.unit.harm_taken(component),
                ));
            }
        }
        Ok(wound)
    }

    /// None for a shield that is broken.
    fn on_person(
        &self,
        person: &PersonDef,
        strike: Strike,
        pose: &Pose,
        beyond: &[Layer],
    ) -> Result<Option<Wound>, Invalid> {
        let (layer, unit, rules) = (self.layer, self.unit, self.rules);
        let (part, form) = (layer.spot.part, strike.bite.acts_as());
        let limb = person.limbs.get(part as usize);
        let covers = |kit: &&Kit| limb.is_some() && kit.armor.covers.contains(&self.plate().piece);
        let shield = person.shield.iter().filter(|_| limb.is_none());
        let kits = person.worn.iter().filter(covers).chain(shield);
        let kits: Vec<&Kit> = kits.filter(|kit| unit.health().hp(kit.component) > 0.0).collect();
        let sheets = kits.iter().flat_map(|kit| &kit.armor.sheets);
        let mut strata: Vec<Stratum> = sheets.map(|sheet| sheet.worn(layer.cosine)).collect();
        if let Some(limb) = limb {
            let far_side = beyond.iter().find(|other| other.spot.part == part);
            let chord_mm = far_side.map_or(0.0, |it| 1000.0 * (it.distance_m - layer.distance_m));
            limb.tissues(
                form,
                pose.parts[part as usize].local_ray(self.ray),
                chord_mm,
                &mut strata,
            );
        } else if strata.is_empty() {
            return Ok(None);
        }

        let mut wound = self.harmless(pierce(strike, &strata, rules)?);
        let (piercing, harms) = (&mut wound.piercing, &mut wound.harms);
        let taken = person.sheet.combat(Combat::HarmTaken);
        let [wound_hp, bruise_hp] =
            [piercing.wound_hp(&rules.wound), piercing.bruise_hp(&rules.wound)]
                .map(|hp| hp * taken);
        let mut stacks = (wound_hp / person.rules.hp_per_stack).ceil() as u32;
        if let Some(limb) = limb {
            // An edge ends in the first limb that it meets.
            wound.severed = piercing.exit.take_if(|_| form == Form::Edge).is_some() && limb.severs;
            for component in self.guarded() {
                let def = unit.def.anatomy.component(component);
                let whole = def.hp / def.multiplier(rules.wound.damage_type(form));
                let hp = if wound.severed && whole.is_finite() {
                    wound_hp.max(whole.next_up())
                } else {
                    wound_hp
                };
                harms.extend(self.harms([component], form, hp));
            }
            stacks = if wound.severed { u32::MAX } else { stacks };
            let core = unit.def.anatomy.core;
            harms.extend(self.harms(core, form, wound_hp));
            harms.extend(self.harms(self.guarded().chain(core), Form::Blunt, bruise_hp));
        } else {
            harms.extend(self.harms([person.shield_arm], Form::Blunt, bruise_hp));
        }

        let mut cuts = piercing.cuts.iter();
        for kit in &kits {
            let own = cuts.by_ref().take(kit.armor.sheets.len());
            let break_factor = own.map(|cut| cut.break_factor).fold(0.0, f64::max);
            harms.push(unit.wear(kit.component, break_factor, rules));
        }
        wound.armor = kits.first().map(|kit| kit.armor.name.clone());
        wound.bleeds = stacks.min(person.bleeding.max_stacks);
        Ok(Some(wound))
    }
}
