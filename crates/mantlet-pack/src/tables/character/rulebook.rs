//! `[rulebook]`

use mantlet::{
    Name,
    character::{self as engine, Rulebook, RulebookDef},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::effects::{self, Effects};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, names, replaced_whole},
    kind::Table,
    measure::{Duration, Ratio, not_negative, positive, share, within},
};

const SECONDS_PER_HOUR: f64 = 3600.0;

/// The role-playing rules.
#[derive(Deserialize, JsonSchema)]
pub struct RulebookTable {
    /// The sides of the die that a check rolls.
    #[schemars(range(min = 1, max = 1000))]
    check_die: u32,
    /// What a check must reach, unless another number is named.
    #[schemars(range(min = -1000, max = 1000))]
    difficulty: i32,
    /// What one damage die adds to a blow.
    damage_die: DamageDie,
    /// The groups of attributes.
    groups: Entries<Word, Group>,
    /// What a person is.
    attributes: Entries<Word, Attribute>,
    /// What a person learns.
    skills: Entries<Word, Skill>,
    /// Checks beyond the one that each attribute and skill has.
    checks: Entries<Word, Check>,
    /// Gifts for learning.
    talents: Entries<Word, Talent>,
    /// How skills grow.
    learning: Learning,
    /// What a new character may have. A level costs one point, and an attribute below 0 gives points back.
    #[schemars(with = "Creation")]
    #[serde(deserialize_with = "Creation::deserialize")]
    creation: engine::Creation,
    /// What +1, or +100%, of each kind of effect is worth in a special trait.
    #[schemars(with = "Prices")]
    #[serde(deserialize_with = "Prices::deserialize")]
    prices: engine::Prices,
}

#[derive(Deserialize, JsonSchema)]
struct DamageDie {
    /// Its sides.
    #[schemars(range(min = 1, max = 1000))]
    sides: u32,
    /// The share of the blow's energy that each pip adds.
    #[schemars(transform = not_negative)]
    per_pip: Ratio,
}

#[derive(Deserialize, JsonSchema)]
struct Group {
    /// What +1 to all its attributes is worth in a special trait.
    #[schemars(transform = positive)]
    price: f64,
}

#[derive(Deserialize, JsonSchema)]
struct Attribute {
    /// Its group.
    group: Word,
    /// Derives it from other attributes and skills, as in "emotion + experience". Division rounds down.
    formula: Option<String>,
    /// What it grants, by the level that it takes.
    #[serde(default)]
    abilities: Entries<String, Ability>,
}

#[derive(Deserialize, JsonSchema)]
struct Ability {
    /// As people read it.
    name: String,
    /// What it changes, as in a special trait.
    #[schemars(transform = replaced_whole)]
    effects: Effects,
}

#[derive(Deserialize, JsonSchema)]
struct Skill {
    /// The attribute that its check adds.
    attribute: Option<Word>,
    /// The words by which effects pick it out, such as "spoken" or "weapon".
    #[serde(default)]
    tags: Vec<Word>,
    /// The stations of tanks and airships that call for it.
    #[serde(default)]
    stations: Vec<Word>,
}

#[derive(Deserialize, JsonSchema)]
struct Check {
    /// The attributes and skills that are added to the die.
    #[schemars(length(max = 20))]
    terms: Vec<Word>,
    /// The words by which effects pick it out.
    #[serde(default)]
    tags: Vec<Word>,
}

#[derive(Deserialize, JsonSchema)]
struct Talent {
    /// What it changes, as in a special trait.
    #[schemars(transform = replaced_whole)]
    effects: Effects,
}

#[derive(Deserialize, JsonSchema)]
struct Learning {
    /// Runs of levels that are learned alike.
    ranks: Entries<Word, Rank>,
    /// The ways to learn.
    methods: Entries<Word, Method>,
    /// The points of a method's faculties that double its rate.
    #[schemars(transform = within(1.0, 1000.0))]
    doubling: f64,
    /// The rate of a method that belongs to a lower rank.
    #[schemars(transform = share)]
    outgrown: Ratio,
    /// The rate of a method that belongs to a higher rank.
    #[schemars(transform = share)]
    premature: Ratio,
}

#[derive(Deserialize, JsonSchema)]
struct Rank {
    /// Its lowest level.
    #[schemars(range(min = -10, max = 10))]
    from: i32,
    /// What an average learner needs for each of its levels.
    #[schemars(transform = positive)]
    hours: Duration,
    /// The methods that teach its levels.
    methods: Vec<Word>,
}

#[derive(Deserialize, JsonSchema)]
struct Method {
    /// The attributes whose mean sets its rate.
    faculties: Vec<Word>,
    /// Its rate for an average learner.
    #[schemars(transform = positive)]
    pace: Ratio,
}

#[derive(Deserialize, JsonSchema)]
#[serde(remote = "engine::Creation")]
struct Creation {
    /// Points for attributes.
    #[schemars(range(min = 0, max = 10_000))]
    attribute_points: i32,
    /// No attribute starts below this.
    #[schemars(range(min = -10, max = 0))]
    lowest_attribute: i32,
    /// No attribute starts above this.
    #[schemars(range(min = 0, max = 10))]
    highest_attribute: i32,
    /// Points for skills.
    #[schemars(range(min = 0, max = 10_000))]
    skill_points: i32,
    /// No skill starts above this.
    #[schemars(range(min = 0, max = 10))]
    highest_skill: i32,
    /// How many talents.
    #[schemars(range(max = 100))]
    talents: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(remote = "engine::Prices")]
struct Prices {
    /// One attribute.
    #[schemars(transform = positive)]
    attribute: f64,
    /// One skill.
    #[schemars(transform = positive)]
    skill: f64,
    /// All skills of some tags.
    #[schemars(transform = positive)]
    skills: f64,
    /// The check of one skill, or one with a name of its own.
    #[schemars(transform = positive)]
    check: f64,
    /// All checks of some tags, or all that add one attribute.
    #[schemars(transform = positive)]
    checks: f64,
    /// One damage die.
    #[schemars(transform = positive)]
    damage_die: f64,
    /// A combat value.
    #[schemars(transform = positive)]
    combat: f64,
    /// The rate of learning some skills, or by one method.
    #[schemars(transform = positive)]
    learning: f64,
    /// The rate of all learning.
    #[schemars(transform = positive)]
    all_learning: f64,
    /// An amount that follows an attribute is priced as if the attribute were this.
    #[schemars(transform = positive)]
    reference: f64,
}

impl Table for RulebookTable {
    const KEY: &'static str = "rulebook";
    const NAMED: bool = false;
    type Def = Rulebook;

    fn build(&self, _: &Context<'_>) -> Result<Rulebook, Failure> {
        let def = RulebookDef {
            check_die: self.check_die,
            difficulty: self.difficulty,
            damage_die: engine::DamageDie {
                sides: self.damage_die.sides,
                per_pip: self.damage_die.per_pip.0,
            },
            groups: each(&self.groups, |name, group| engine::GroupDef { name, price: group.price }),
            attributes: try_each("attributes", &self.attributes, Attribute::def)?,
            skills: each(&self.skills, |name, skill| engine::SkillDef {
                name,
                attribute: skill.attribute.clone().map(|word| word.0),
                tags: names(&skill.tags),
                stations: names(&skill.stations),
            }),
            checks: each(&self.checks, |name, check| engine::CheckDef {
                name,
                terms: names(&check.terms),
                tags: names(&check.tags),
            }),
            talents: try_each("talents", &self.talents, |talent, name| {
                Ok(engine::TalentDef { name, effects: effects::read(&talent.effects)? })
            })?,
            learning: self.learning.def(),
            creation: self.creation,
            prices: self.prices,
        };
        Ok(Rulebook::new(def)?)
    }
}

impl Attribute {
    fn def(&self, name: Name) -> Result<engine::AttributeDef, Fault> {
        let ability = |(key, ability): &(String, Ability)| {
            let level = key.parse().ok().filter(|level| engine::SCALE.contains(level));
            let no_level = || {
                Fault::new(format!("`{key}` is no level"))
                    .fix("write a whole number from -10 to 10")
            };
            let read = level.ok_or_else(no_level).and_then(|level| {
                Ok(engine::Ability {
                    level,
                    name: ability.name.clone(),
                    effects: effects::read(&ability.effects)?,
                })
            });
            read.map_err(|fault| fault.under(&["abilities", key]))
        };
        let mut abilities = self.abilities.iter().map(ability).collect::<Result<Vec<_>, _>>()?;
        abilities.sort_by_key(|ability| ability.level);
        Ok(engine::AttributeDef {
            name,
            group: self.group.0.clone(),
            formula: self.formula.clone(),
            abilities,
        })
    }
}

impl Learning {
    fn def(&self) -> engine::LearningRules {
        let mut ranks = each(&self.ranks, |name, rank| engine::Rank {
            name,
            from: rank.from,
            hours: rank.hours.0 / SECONDS_PER_HOUR,
            methods: names(&rank.methods),
        });
        ranks.sort_by_key(|rank| rank.from);
        let methods = each(&self.methods, |name, method| engine::MethodDef {
            name,
            faculties: names(&method.faculties),
            pace: method.pace.0,
        });
        engine::LearningRules {
            ranks,
            methods,
            doubling: self.doubling,
            outgrown: self.outgrown.0,
            premature: self.premature.0,
        }
    }
}

fn each<T, D>(entries: &Entries<Word, T>, def: impl Fn(Name, &T) -> D) -> Vec<D> {
    entries.iter().map(|(name, table)| def(name.0.clone(), table)).collect()
}

fn try_each<T, D>(
    key: &str,
    entries: &Entries<Word, T>,
    def: impl Fn(&T, Name) -> Result<D, Fault>,
) -> Result<Vec<D>, Fault> {
    each(entries, |name, table| {
        def(table, name.clone()).map_err(|fault| fault.under(&[key, &name]))
    })
    .into_iter()
    .collect()
}
