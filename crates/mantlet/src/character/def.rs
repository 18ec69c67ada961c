//! The role-playing rules as plain data. They come from a pack's `[rulebook]`.

use serde::Serialize;

use super::Effect;
use crate::Name;

/// What a [`Rulebook`](super::Rulebook) is made from.
#[derive(Clone, Debug, PartialEq)]
pub struct RulebookDef {
    /// The sides of the die that a check rolls. Suggested: 10.
    pub check_die: u32,
    /// What a check must reach unless another number is named. Suggested: 6.
    pub difficulty: i32,
    /// What one damage die adds to a blow.
    pub damage_die: DamageDie,
    /// The groups of attributes, in the order of the sheet.
    pub groups: Vec<GroupDef>,
    /// In the order of the sheet. One is `patience`.
    pub attributes: Vec<AttributeDef>,
    /// In the order of the sheet.
    pub skills: Vec<SkillDef>,
    /// Checks beyond the one that each attribute and skill has. They include `read-opening` and
    /// `seize-opening`, which make a counterstrike.
    pub checks: Vec<CheckDef>,
    /// Gifts for learning.
    pub talents: Vec<TalentDef>,
    /// How skills grow.
    pub learning: LearningRules,
    /// What a new character may have.
    pub creation: Creation,
    /// What the effects of a special trait are worth.
    pub prices: Prices,
}

/// A die whose pips add to the energy of a blow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DamageDie {
    /// Suggested: 6.
    pub sides: u32,
    /// The share of the blow's energy that each pip adds. Suggested: 0.05.
    pub per_pip: f64,
}

/// Attributes that stand together, such as the Primal Powers.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupDef {
    /// Its name.
    pub name: Name,
    /// What +1 to all of them is worth in a special trait, in points.
    pub price: f64,
}

/// Something that a person is, such as strong or patient.
#[derive(Clone, Debug, PartialEq)]
pub struct AttributeDef {
    /// Its name.
    pub name: Name,
    /// Its group.
    pub group: Name,
    /// For a derived attribute, a dice expression without dice, over attributes and skills.
    pub formula: Option<String>,
    /// What it grants, from the lowest level.
    pub abilities: Vec<Ability>,
}

/// What an attribute grants from some level on.
#[derive(Clone, Debug, PartialEq)]
pub struct Ability {
    /// The attribute, with every effect on it, must be at least this.
    pub level: i32,
    /// As people read it.
    pub name: String,
    /// What it does.
    pub effects: Vec<Effect>,
}

/// Something that a person learns.
#[derive(Clone, Debug, PartialEq)]
pub struct SkillDef {
    /// Its name.
    pub name: Name,
    /// The attribute that its check adds.
    pub attribute: Option<Name>,
    /// The words by which effects pick it out, such as `spoken` or `weapon`.
    pub tags: Vec<Name>,
    /// The stations of tanks and airships that call for it, such as `gunner`.
    pub stations: Vec<Name>,
}

/// A check that has a name of its own, such as `lift`.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckDef {
    /// Its name.
    pub name: Name,
    /// The attributes and skills that are added to the die.
    pub terms: Vec<Name>,
    /// The words by which effects pick it out.
    pub tags: Vec<Name>,
}

/// A gift for learning one group of skills.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TalentDef {
    /// Its name.
    pub name: Name,
    /// What it does.
    pub effects: Vec<Effect>,
}

/// How skills grow.
#[derive(Clone, Debug, PartialEq)]
pub struct LearningRules {
    /// From the lowest. The first starts at −10.
    pub ranks: Vec<Rank>,
    /// The ways to learn.
    pub methods: Vec<MethodDef>,
    /// The points of a method's faculties that double its rate. Suggested: 5.
    pub doubling: f64,
    /// The factor on a method that belongs to a lower rank. Suggested: 0.02.
    pub outgrown: f64,
    /// The factor on a method that belongs to a higher rank. Suggested: 0.25.
    pub premature: f64,
}

/// A run of skill levels that are learned alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Rank {
    /// Such as `professional`.
    pub name: Name,
    /// Its lowest level. It lasts until the next rank's.
    pub from: i32,
    /// What an average learner needs to reach each of its levels from the one below, in hours.
    pub hours: f64,
    /// The methods that teach its levels.
    pub methods: Vec<Name>,
}

/// A way to learn.
#[derive(Clone, Debug, PartialEq)]
pub struct MethodDef {
    /// Such as `study`.
    pub name: Name,
    /// The attributes whose mean sets its rate.
    pub faculties: Vec<Name>,
    /// Its rate for an average learner; 1 takes a rank's listed hours.
    pub pace: f64,
}

/// What a new character may have. Each level costs one point, and an attribute below 0 gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Creation {
    /// Points for attributes.
    pub attribute_points: i32,
    /// No attribute starts below this.
    pub lowest_attribute: i32,
    /// No attribute starts above this.
    pub highest_attribute: i32,
    /// Points for skills.
    pub skill_points: i32,
    /// No skill starts above this.
    pub highest_skill: i32,
    /// How many talents.
    pub talents: u32,
}

/// What +1 of each kind of effect is worth in a special trait, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prices {
    /// One attribute.
    pub attribute: f64,
    /// One skill.
    pub skill: f64,
    /// All skills of some tags.
    pub skills: f64,
    /// The check of one skill, or one with a name of its own.
    pub check: f64,
    /// All checks of some tags, or all that add one attribute.
    pub checks: f64,
    /// One damage die.
    pub damage_die: f64,
    /// 100 % of a combat value.
    pub combat: f64,
    /// 100 % of the rate of learning some skills, or by one method.
    pub learning: f64,
    /// 100 % of the rate of all learning.
    pub all_learning: f64,
    /// An amount that follows an attribute is priced as if the attribute were this.
    pub reference: f64,
}
