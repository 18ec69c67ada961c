//! What a person has that a tank has not.

use std::sync::Arc;

use glam::DVec3;

use super::FightRules;
use crate::{
    arms::{ArmorDef, ArmsRules, ArrowDef, Form, Sheet as Tissue, Stratum, WeaponDef},
    character::{CheckId, Sheet},
    damage::{Anatomy, ComponentId, ConditionDef},
    hull::{Hull, Substance},
    invalid::{Invalid, ensure, positive},
    mesh::Ray,
};

/// A type of person: a character, a body, and what it carries.
#[derive(Clone, Debug)]
pub struct PersonDef {
    /// Who they are.
    pub sheet: Arc<Sheet>,
    /// Their Strength, from that sheet.
    pub strength: f64,
    /// The constants of blows and arrows.
    pub arms: Arc<ArmsRules>,
    /// The constants of fencing.
    pub rules: Arc<FightRules>,
    /// One for each of the hull's first parts. A shield is the part after them.
    pub limbs: Vec<Limb>,
    /// The index of the limb that a counterstrike goes for.
    pub opening: usize,
    /// What they wear, from the outside in.
    pub worn: Vec<Kit>,
    /// What they block with.
    pub shield: Option<Kit>,
    /// What they strike with.
    pub weapon: Held,
    /// What is left when that is broken or dropped.
    pub fist: Held,
    /// What their bow, the unit's first gun, shoots.
    pub arrow: Option<Arc<ArrowDef>>,
    /// The component that holds the weapon.
    pub weapon_arm: ComponentId,
    /// The one that holds the shield.
    pub shield_arm: ComponentId,
    /// What wounds start on the core.
    pub bleeding: Arc<ConditionDef>,
    /// The checks to dodge and to block.
    pub defenses: [CheckId; 2],
    /// The mass of all that they carry, in kilograms.
    pub load_kg: f64,
}

/// A piece of armor on a person.
#[derive(Clone, Debug)]
pub struct Kit {
    /// What it is.
    pub armor: Arc<ArmorDef>,
    /// Its life. With none left, it stops nothing.
    pub component: ComponentId,
}

/// A weapon in a person's hand.
#[derive(Clone, Debug)]
pub struct Held {
    /// What it is.
    pub def: Arc<WeaponDef>,
    /// Its life, if it can break.
    pub component: Option<ComponentId>,
    /// Their skill with it.
    pub skill: f64,
    /// The check to attack or parry with it.
    pub check: CheckId,
}

/// One part of a body, in the hull's frame at rest.
#[derive(Clone, Debug)]
pub struct Limb {
    /// The two ends of its middle line, in meters.
    pub axis: [DVec3; 2],
    /// Across it, the shorter way, in millimeters.
    pub thickness_mm: f64,
    /// What encloses it, from the outside in: skin, and then perhaps a skull or ribs.
    pub walls: Vec<Tissue>,
    /// What fills it.
    pub flesh: Arc<Substance>,
    /// The bone along its middle line; the thickness is its diameter.
    pub bone: Option<Tissue>,
    /// Whether an edge that goes through it takes it off.
    pub severs: bool,
    /// How often a blow lands on it, relative to the other limbs.
    pub exposure: f64,
    /// Multiplies a push on it: a blow far from the hips topples more.
    pub leverage: f64,
}

impl Limb {
    /// Adds the tissues on a `ray`, in the limb's frame, that is inside it for `chord_mm`.
    ///
    /// A point may slip past the bone. An edge is a line, and must part the whole limb.
    pub(crate) fn tissues<'a>(
        &'a self,
        form: Form,
        ray: Ray,
        chord_mm: f64,
        strata: &mut Vec<Stratum<'a>>,
    ) {
        let is_edge = form == Form::Edge;
        let path_mm = if is_edge { chord_mm.max(self.thickness_mm) } else { chord_mm };
        let across = ray.direction.cross(self.axis[1] - self.axis[0]).normalize_or_zero();
        let off_mm = if is_edge { 0.0 } else { 1000.0 * across.dot(ray.origin - self.axis[0]) };
        let bone = self.bone.as_ref().and_then(|bone| {
            let squared = bone.thickness_mm * bone.thickness_mm - 4.0 * off_mm * off_mm;
            (squared > 0.0).then(|| Stratum::living(&bone.material, squared.sqrt()))
        });

        let walls_mm: f64 = self.walls.iter().map(|wall| 2.0 * wall.thickness_mm).sum();
        let soft_mm = (path_mm - walls_mm - bone.map_or(0.0, |it| it.thickness_mm)).max(0.0);
        let flesh = Stratum::living(&self.flesh, if bone.is_some() { 0.5 } else { 1.0 } * soft_mm);
        strata.extend(self.walls.iter().map(Tissue::living));
        strata.push(flesh);
        strata.extend(bone.into_iter().flat_map(|bone| [bone, flesh]));
        strata.extend(self.walls.iter().rev().map(Tissue::living));
    }
}

impl PersonDef {
    pub(crate) fn validate(&self, hull: &Hull, anatomy: &Anatomy) -> Result<(), Invalid> {
        let parts = self.limbs.len() + usize::from(self.shield.is_some());
        ensure!(
            hull.parts().len() == parts && self.opening < self.limbs.len(),
            "its hull needs one part for each limb and for a shield"
        );
        let exposure = self.limbs.iter().map(|limb| limb.exposure).sum();
        ensure!(positive([exposure]), "it needs a limb that blows can land on");
        let kits = self.worn.iter().chain(&self.shield);
        let own = [self.weapon_arm, self.shield_arm].into_iter().chain(self.weapon.component);
        let mut components = own.chain(kits.clone().map(|kit| kit.component));
        ensure!(components.all(|id| anatomy.has(id)), "an arm or a piece of its kit is missing");
        let strikes = |held: &Held| !held.def.strokes.is_empty();
        ensure!(strikes(&self.weapon) && strikes(&self.fist), "a weapon needs a stroke");
        self.bleeding.validate()?;

        // In a fight anything may hit it. Rated blows are real ones by the time they reach flesh.
        let mut sheets = kits.flat_map(|kit| &kit.armor.sheets);
        sheets.try_for_each(|sheet| sheet.material.check_every_law())?;
        self.limbs.iter().try_for_each(|limb| {
            let hard = limb.walls.iter().chain(&limb.bone).map(|tissue| &tissue.material);
            hard.chain([&limb.flesh]).try_for_each(|material| material.check_real_laws())
        })
    }
}
