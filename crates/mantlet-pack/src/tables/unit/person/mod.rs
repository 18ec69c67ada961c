//! `[person.NAME]`

mod bow;
mod fencing;
mod figure;
mod skill;

use std::{collections::BTreeSet, sync::Arc};

pub use fencing::Fencing;
use mantlet::{
    Name,
    arms::{ArmorDef, ArmsRules, WeaponDef},
    character::{Combat, Sheet},
    damage::{Anatomy, ComponentDef, ComponentId, ConditionDef, Guard},
    person::{Held, Kit, PersonDef},
    unit::UnitDef,
};
use schemars::JsonSchema;
use serde::Deserialize;

use self::{
    figure::{Figure, SHIELD},
    skill::{skill_of, station},
};
use super::{
    anatomy::Insides,
    common::{Basics, Outfit, Sight},
    drive::Drive,
};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Word, lacks, refers_to},
    kind::Table,
    measure::{Mass, positive},
};

/// A weapon's or an armor's HP are the percent of its life that is left.
const WHOLE: f64 = 100.0;
/// A body has tissues in place of volumes.
const UNUSED: &[&str] = &["components.volumes"];

/// Someone on foot: a character, a body, and what it carries.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = lacks(UNUSED))]
pub struct Person {
    /// Their attributes, skills, abilities and morals.
    #[schemars(transform = refers_to("character"))]
    character: Word,
    /// What they strike with. Without one they use their `fist`.
    #[schemars(transform = refers_to("weapon"))]
    weapon: Option<Word>,
    /// What they strike with when that is broken or dropped.
    #[schemars(transform = refers_to("weapon"))]
    fist: Word,
    /// What they shoot with.
    #[schemars(transform = refers_to("bow"))]
    bow: Option<Word>,
    /// What that shoots. Without it, the bow's own.
    #[schemars(transform = refers_to("arrow"))]
    arrow: Option<Word>,
    /// Their armor, from the outside in.
    #[serde(default)]
    #[schemars(length(max = 16), transform = refers_to("armor"))]
    wears: Vec<Word>,
    /// What they block with.
    #[schemars(transform = refers_to("armor"))]
    shield: Option<Word>,

    /// Of the body alone. A load slows them by its share of the whole mass.
    #[schemars(transform = positive)]
    mass: Mass,
    #[serde(flatten)]
    drive: Drive,
    #[serde(flatten)]
    sight: Sight,

    /// The component that holds the weapon.
    weapon_arm: Word,
    /// The component that holds the shield.
    shield_arm: Word,
    /// What wounds start on the core.
    #[schemars(transform = refers_to("condition"))]
    bleeding: Word,
    #[serde(flatten)]
    figure: Figure,
    #[serde(flatten)]
    insides: Insides,
}

/// Adds the component that is a piece of kit's life.
fn life_of(name: &Name, anatomy: &mut Anatomy) -> Result<ComponentId, Fault> {
    if anatomy.find(name).is_some() {
        let fault = Fault::new(format!("this person has two things called `{name}`"));
        return Err(fault.fix("for a second of a kind, extend it under another name"));
    }
    anatomy.components.push(ComponentDef::new(name, WHOLE));
    Ok(ComponentId(anatomy.components.len() as u16 - 1))
}

impl Person {
    fn person(&self, context: &Context<'_>, anatomy: &mut Anatomy) -> Result<PersonDef, Failure> {
        let sheet: Arc<Sheet> = context.get("character", &self.character)?;
        let check = |name: &str| sheet.rulebook().check_id(name).map_err(Fault::from);
        let arm = |key: &str, name: &Word| {
            let unknown = || Fault::unknown("component", name, self.insides.component_names());
            anatomy.find(name).ok_or_else(|| unknown().at(key))
        };
        let weapon_arm = arm("weapon_arm", &self.weapon_arm)?;
        let shield_arm = arm("shield_arm", &self.shield_arm)?;

        let hold = |key: &str, name: &Word, component| -> Result<Held, Failure> {
            let def: Arc<WeaponDef> = context.get("weapon", name)?;
            let skill = skill_of(&sheet, &def.skill).map_err(|fault| fault.at(key))?;
            Ok(Held { check: check(&def.skill)?, def, component, skill })
        };
        let fist = hold("fist", &self.fist, None)?;
        let weapon = match &self.weapon {
            Some(name) => hold("weapon", name, Some(life_of(name, anatomy)?))?,
            None => fist.clone(),
        };
        let mut kit = |key: &str, name: &Word| -> Result<Kit, Failure> {
            let component = life_of(name, anatomy).map_err(|fault| fault.at(key))?;
            Ok(Kit { armor: context.get::<ArmorDef>("armor", name)?, component })
        };
        let worn =
            self.wears.iter().map(|name| kit("wears", name)).collect::<Result<Vec<_>, _>>()?;
        let shield = self.shield.as_ref().map(|name| kit("shield", name)).transpose()?;
        if let Some(Kit { component, .. }) = shield {
            if weapon.def.is_two_handed() || self.bow.is_some() {
                let fault = Fault::new("they have no hand left for a shield");
                return Err(fault
                    .fix("give them a weapon for one hand, and no bow")
                    .at("shield")
                    .into());
            }
            anatomy.guards.push(Guard { zone: SHIELD.into(), component });
        }

        let mut bleeding = ConditionDef::clone(&*context.get("condition", &self.bleeding)?);
        bleeding.harm_per_s *= sheet.combat(Combat::Bleeding);
        bleeding.harm_per_s_per_stack *= sheet.combat(Combat::Bleeding);
        let strength = sheet.rulebook().value_id("strength")?;
        Ok(PersonDef {
            strength: sheet.value(strength).into(),
            arms: context.get::<ArmsRules>("arms", "arms")?,
            rules: context.get("fencing", "fencing")?,
            limbs: self.figure.limbs(context)?,
            opening: self.figure.opening()?,
            load_kg: worn.iter().chain(&shield).map(|kit| kit.armor.mass_kg).sum(),
            worn,
            shield,
            weapon,
            fist,
            arrow: None,
            weapon_arm,
            shield_arm,
            bleeding: bleeding.into(),
            defenses: [check("dodge")?, check("shield")?],
            sheet,
        })
    }
}

impl Table for Person {
    const KEY: &'static str = "person";
    const FAMILY: &'static str = "unit";
    type Def = UnitDef;

    fn faults(&self) -> Vec<Fault> {
        let mut faults = self.insides.faults();
        faults.extend(self.insides.unknown_zones(&self.figure.zones().collect::<BTreeSet<_>>()));
        faults.extend(self.figure.faults());
        faults.extend(self.drive.fault());
        if self.arrow.is_some() && self.bow.is_none() {
            faults.push(
                Fault::new("they have no bow to shoot it").fix("give them a `bow`").at("arrow"),
            );
        }
        faults
    }

    fn build(&self, context: &Context<'_>) -> Result<UnitDef, Failure> {
        let mut anatomy = self.insides.anatomy(context)?;
        let mut person = self.person(context, &mut anatomy)?;
        let (mut stations, mut mounts) =
            (vec![station("fighter", person.weapon.skill)], Vec::new());
        if let Some(name) = &self.bow {
            let (mount, archer) =
                bow::sling(name, self.arrow.as_ref(), self.drive.turn_rate, &mut person, context)?;
            mounts.push(mount);
            stations.push(archer);
        }

        let mass_kg = self.mass.0 + person.load_kg;
        let pace = person.sheet.combat(Combat::MoveSpeed) * self.mass.0 / mass_kg;
        let (hull, motion) = (self.figure.hull(&person, context)?, self.drive.build(pace));
        let outfit = Outfit { mounts, stations, person: Some(person.into()), ..Outfit::default() };
        Basics { hull, anatomy, motion, mass_kg, sight: &self.sight, insides: &self.insides }
            .with(outfit, context)
    }
}
