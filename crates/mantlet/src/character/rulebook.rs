//! The role-playing rules, checked, with every name looked up once.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    AttributeDef, Character, Combat, RulebookDef, SkillDef, resolve::resolve, target::Aimed,
};
use crate::{Invalid, Name, dice::Expression, invalid::ensure};

/// The most attributes, skills and named checks together.
const MOST_NAMES: usize = 500;

/// An attribute or skill of one [`Rulebook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ValueId(u16);

/// A check of one [`Rulebook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CheckId(u16);

impl ValueId {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl CheckId {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// What a check adds up.
#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub name: Name,
    pub terms: Vec<ValueId>,
    /// The words by which effects pick it out: its name and tags, and those of its terms.
    pub labels: Vec<Name>,
}

/// The rules that all characters of a game share.
///
/// An id is for the rulebook that gave it. With another it names something else, or panics.
#[derive(Clone, Debug)]
pub struct Rulebook {
    def: RulebookDef,
    /// By [`ValueId`]: the attributes, then the skills.
    names: Vec<Name>,
    /// By [`ValueId`]: its name and tags.
    labels: Vec<Vec<Name>>,
    all_labels: BTreeSet<Name>,
    /// By [`CheckId`]: one for each value, in the same order, then those with names of their own.
    recipes: Vec<Recipe>,
    ids: BTreeMap<Name, u16>,
    /// By attribute.
    pub(super) formulas: Vec<Option<Expression>>,
    /// By attribute and ability.
    pub(super) abilities: Vec<Vec<Vec<Aimed>>>,
    pub(super) talents: Vec<Vec<Aimed>>,
    pub(super) patience: ValueId,
    /// Reading an opening, and seizing it.
    pub(super) counterstrike: [CheckId; 2],
}

impl Rulebook {
    /// Checks the rules. An [`Invalid`]'s keys are the fields and names of `def`.
    pub fn new(def: RulebookDef) -> Result<Self, Invalid> {
        ensure!(
            (1..=1000).contains(&def.check_die) && (1..=1000).contains(&def.damage_die.sides),
            [],
            "a die of the rulebook has no sides, or too many",
            "give it from 1 to 1000"
        );
        let attributes = def.attributes.iter().map(|attribute| (&attribute.name, &[][..]));
        let values =
            attributes.chain(def.skills.iter().map(|skill| (&skill.name, &skill.tags[..])));
        let labels: Vec<Vec<Name>> =
            values.map(|(name, tags)| [name].into_iter().chain(tags).cloned().collect()).collect();
        let mut rulebook = Self {
            names: labels.iter().map(|labels| labels[0].clone()).collect(),
            labels,
            all_labels: BTreeSet::new(),
            recipes: Vec::new(),
            ids: ids(&def)?,
            formulas: Vec::new(),
            abilities: Vec::new(),
            talents: Vec::new(),
            patience: ValueId(0),
            counterstrike: [CheckId(0); 2],
            def,
        };
        rulebook.list_checks()?;
        rulebook.aim_effects()?;
        rulebook.patience = rulebook.value_id("patience")?;
        rulebook.counterstrike =
            [rulebook.check_id("read-opening")?, rulebook.check_id("seize-opening")?];
        rulebook.check_learning().map_err(|invalid| invalid.under(&["learning"]))?;
        resolve(&rulebook, &Character::default())
            .map_err(|invalid| invalid.under(&["attributes"]))?;
        Ok(rulebook)
    }

    /// What it was made from.
    pub fn def(&self) -> &RulebookDef {
        &self.def
    }

    /// The names of the attributes and then the skills, as [`Expression::parse`] takes them.
    pub fn value_names(&self) -> &[Name] {
        &self.names
    }

    /// The name of an attribute or skill.
    pub fn value_name(&self, id: ValueId) -> &Name {
        &self.names[id.index()]
    }

    /// The attribute or skill that `typed` stands for.
    pub fn value_id(&self, typed: &str) -> Result<ValueId, Invalid> {
        let unknown = || Invalid::unknown("attribute or skill", typed, &self.names);
        self.find_value(&Name::new(typed)).ok_or_else(unknown)
    }

    /// The skill that `typed` stands for.
    pub fn skill_id(&self, typed: &str) -> Result<ValueId, Invalid> {
        let unknown =
            || Invalid::unknown("skill", typed, self.skills().map(|(_, skill)| &skill.name));
        self.find_value(&Name::new(typed))
            .filter(|&id| self.skill(id).is_some())
            .ok_or_else(unknown)
    }

    /// The check that `typed` stands for: an attribute's, a skill's, or one with a name of its own.
    pub fn check_id(&self, typed: &str) -> Result<CheckId, Invalid> {
        let unknown =
            || Invalid::unknown("check", typed, self.recipes.iter().map(|recipe| &recipe.name));
        self.ids.get(&Name::new(typed)).map(|&id| CheckId(id)).ok_or_else(unknown)
    }

    /// The attributes, in the order of the sheet.
    pub fn attributes(&self) -> impl Iterator<Item = (ValueId, &AttributeDef)> + Clone {
        (0..).map(ValueId).zip(&self.def.attributes)
    }

    /// The skills, in the order of the sheet.
    pub fn skills(&self) -> impl Iterator<Item = (ValueId, &SkillDef)> + Clone {
        (self.def.attributes.len() as u16..).map(ValueId).zip(&self.def.skills)
    }

    /// The skill of this id, unless it is an attribute's.
    pub fn skill(&self, id: ValueId) -> Option<&SkillDef> {
        self.def.skills.get(id.index().checked_sub(self.def.attributes.len())?)
    }

    pub(super) fn find_value(&self, name: &str) -> Option<ValueId> {
        self.ids.get(name).map(|&id| ValueId(id)).filter(|id| id.index() < self.names.len())
    }

    pub(super) fn value_ids(&self) -> impl Iterator<Item = ValueId> + use<> {
        (0..self.names.len() as u16).map(ValueId)
    }

    pub(super) fn labels(&self, id: ValueId) -> &[Name] {
        &self.labels[id.index()]
    }

    pub(super) fn label(&self, word: &str) -> Option<&Name> {
        self.all_labels.get(word)
    }

    pub(super) fn all_labels(&self) -> impl Iterator<Item = &Name> {
        self.all_labels.iter()
    }

    pub(super) fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }

    pub(super) fn recipe<'a>(
        &self,
        name: &Name,
        terms: impl IntoIterator<Item = &'a str>,
        tags: &[Name],
    ) -> Result<Recipe, Invalid> {
        let terms: Vec<ValueId> =
            terms.into_iter().map(|term| self.value_id(term)).collect::<Result<_, _>>()?;
        let labels =
            [name].into_iter().chain(tags).chain(terms.iter().flat_map(|&id| self.labels(id)));
        Ok(Recipe { name: name.clone(), labels: labels.cloned().collect(), terms })
    }

    fn list_checks(&mut self) -> Result<(), Invalid> {
        let def = &self.def;
        let of_attributes = def.attributes.iter().map(|it| self.recipe(&it.name, [&*it.name], &[]));
        let of_skills = def.skills.iter().map(|it| {
            let terms = [&*it.name].into_iter().chain(it.attribute.as_deref());
            self.recipe(&it.name, terms, &[])
                .map_err(|invalid| invalid.under(&["skills", &it.name, "attribute"]))
        });
        let named = def.checks.iter().map(|it| {
            self.recipe(&it.name, it.terms.iter().map(Name::as_str), &it.tags)
                .map_err(|invalid| invalid.under(&["checks", &it.name, "terms"]))
        });
        self.recipes = of_attributes.chain(of_skills).chain(named).collect::<Result<_, _>>()?;
        let methods = def.learning.methods.iter().map(|method| &method.name);
        self.all_labels =
            self.recipes.iter().flat_map(|recipe| &recipe.labels).chain(methods).cloned().collect();
        Ok(())
    }

    fn aim_effects(&mut self) -> Result<(), Invalid> {
        for AttributeDef { name, group, formula, abilities } in &self.def.attributes {
            let under = |invalid: Invalid, key| invalid.under(&["attributes", name, key]);
            let groups = self.def.groups.iter().map(|known| &known.name);
            if !groups.clone().any(|known| known == group) {
                return Err(under(Invalid::unknown("group", group, groups), "group"));
            }
            let formula = formula.as_ref().map(|text| Expression::parse(text, &self.names));
            let formula = formula.transpose().map_err(|invalid| under(invalid, "formula"))?;
            ensure!(
                !formula.as_ref().is_some_and(Expression::has_dice),
                ["attributes", name, "formula"],
                "the formula of `{name}` rolls dice",
                "use only numbers, attributes and skills"
            );
            let aimed = abilities.iter().map(|ability| {
                self.aim(&ability.effects).map_err(|invalid| {
                    under(invalid.under(&[&ability.level.to_string()]), "abilities")
                })
            });
            let aimed = aimed.collect::<Result<_, _>>()?;
            self.formulas.push(formula);
            self.abilities.push(aimed);
        }
        let talents = self.def.talents.iter().map(|talent| {
            self.aim(&talent.effects).map_err(|invalid| invalid.under(&["talents", &talent.name]))
        });
        self.talents = talents.collect::<Result<_, _>>()?;
        Ok(())
    }
}

/// The id of each attribute, skill and named check. No two things that effects name may share one.
fn ids(def: &RulebookDef) -> Result<BTreeMap<Name, u16>, Invalid> {
    let names = (def.attributes.iter().map(|it| ("attributes", &it.name)))
        .chain(def.skills.iter().map(|it| ("skills", &it.name)))
        .chain(def.checks.iter().map(|it| ("checks", &it.name)));
    let mut ids = BTreeMap::new();
    for (table, name) in names {
        ensure!(
            ids.len() < MOST_NAMES,
            [table],
            "the rulebook has over {MOST_NAMES} attributes, skills and checks",
            "remove some"
        );
        let is_taken = def.groups.iter().any(|group| group.name == *name)
            || Combat::ALL.iter().any(|combat| *name == combat.name())
            || ids.insert(name.clone(), ids.len() as u16).is_some();
        ensure!(
            !is_taken,
            [table, name],
            "`{name}` already names something else in the rulebook",
            "rename it"
        );
    }
    Ok(ids)
}
