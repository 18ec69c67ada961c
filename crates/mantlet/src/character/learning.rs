//! How skills grow: hours at a rate that faculties, talents and the method set.

use std::sync::Arc;

use serde::Serialize;

use super::{
    Character, LearningRules, MethodDef, Rank, Rulebook, SCALE, Sheet, ValueId,
    target::{Target, has_all},
};
use crate::{
    Invalid, Name,
    invalid::{ensure, not_negative, positive},
    stats::{Change, Explanation, Term},
};

/// Practice is kept to this part of an hour, so that a file holds a short number and loses nothing.
const STEPS_PER_HOUR: f64 = 1e6;

/// What to learn, how, and when to stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// The skill.
    pub skill: ValueId,
    /// One method throughout, or else the fastest at each level.
    pub method: Option<Name>,
    /// It ends after this many hours, which may be infinite,
    pub hours: f64,
    /// or on reaching this level.
    pub level: i32,
}

/// The time spent toward one level.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lesson {
    /// The level.
    pub level: i32,
    /// Its rank.
    pub rank: Name,
    /// How it was learned.
    pub method: Name,
    /// How many times as fast as the rank's listed hours, and why.
    pub rate: Explanation,
    /// The time spent, in hours.
    pub hours: f64,
    /// Whether the level was reached.
    pub reached: bool,
}

/// What came of a [`Course`].
#[derive(Clone, Debug, PartialEq)]
pub struct Training {
    /// Level by level.
    pub lessons: Vec<Lesson>,
    /// The character afterward.
    pub character: Character,
}

impl Training {
    /// All the time spent, in hours.
    pub fn hours(&self) -> f64 {
        self.lessons.iter().fold(0.0, |hours, lesson| hours + lesson.hours)
    }
}

impl Rulebook {
    /// The rank of a skill level.
    pub fn rank(&self, level: i32) -> &Rank {
        let ranks = &self.def().learning.ranks;
        ranks.iter().rfind(|rank| rank.from <= level).unwrap_or(&ranks[0])
    }

    /// How much of a skill's next level is done, from 0 to 1.
    pub fn progress(&self, character: &Character, skill: &str) -> f64 {
        let practice = character.practice.get(skill).copied().unwrap_or(0.0);
        practice / self.rank(character.learned(skill) + 1).hours
    }

    fn method(&self, name: &Name) -> Result<&MethodDef, Invalid> {
        let methods = &self.def().learning.methods;
        let unknown =
            || Invalid::unknown("method", name, methods.iter().map(|method| &method.name));
        methods.iter().find(|method| method.name == *name).ok_or_else(unknown)
    }

    pub(super) fn check_learning(&self) -> Result<(), Invalid> {
        let LearningRules { ranks, methods, doubling, outgrown, premature } = &self.def().learning;
        ensure!(
            *doubling >= 1.0 && not_negative([*outgrown, *premature]),
            [],
            "`doubling` is below 1, or a factor is negative",
            "raise it"
        );
        ensure!(
            ranks.first().is_some_and(|first| first.from == *SCALE.start())
                && ranks.is_sorted_by(|a, b| a.from < b.from),
            ["ranks"],
            "the ranks do not rise from -10",
            "start the first at -10, and each other at a higher level"
        );
        for Rank { name, hours, methods, .. } in ranks {
            ensure!(
                positive([*hours]) && !methods.is_empty(),
                ["ranks", name],
                "`{name}` cannot be learned",
                "give it hours and a method"
            );
            for method in methods {
                self.method(method)
                    .map_err(|invalid| invalid.under(&["ranks", name, "methods"]))?;
            }
        }
        for MethodDef { name, faculties, pace } in methods {
            ensure!(
                positive([*pace]) && !faculties.is_empty(),
                ["methods", name],
                "`{name}` has no rate",
                "give it a pace and a faculty"
            );
            for faculty in faculties {
                self.value_id(faculty)
                    .map_err(|invalid| invalid.under(&["methods", name, "faculties"]))?;
            }
        }
        Ok(())
    }
}

impl Sheet {
    /// Follows a course. The sheet stays as it is, so this also answers "how long until level 7?".
    pub fn train(&self, course: &Course) -> Result<Training, Invalid> {
        let (rulebook, Course { skill, hours, level: goal, .. }) = (self.rulebook(), course);
        let name = rulebook.value_name(*skill);
        rulebook.skill_id(name)?;
        ensure!(
            *hours >= 0.0,
            [],
            "training cannot take {hours} hours",
            "give a time of 0 or more"
        );
        ensure!(SCALE.contains(goal), [], "a skill has no level {goal}", "use -10 to 10");
        let chosen = course.method.as_ref().map(|method| rulebook.method(method)).transpose()?;

        let (mut sheet, mut lessons, mut hours_left) = (self.clone(), Vec::new(), *hours);
        while sheet.character().learned(name) < *goal && hours_left > 0.0 {
            let mut character = sheet.character().clone();
            let level = character.learned(name) + 1;
            let (method, rate) = sheet.fastest(*skill, chosen, level)?;
            let (rank, practice) =
                (rulebook.rank(level), character.practice.remove(name).unwrap_or(0.0));
            let practiced =
                libm::round((practice + hours_left * rate.value) * STEPS_PER_HOUR) / STEPS_PER_HOUR;
            let reached = practiced >= rank.hours;
            let hours = hours_left.min((rank.hours - practice) / rate.value);
            if reached {
                character.skills.insert(name.clone(), level);
            } else {
                character.practice.insert(name.clone(), practiced);
            }
            hours_left -= hours;
            lessons.push(Lesson { level, rank: rank.name.clone(), method, rate, hours, reached });
            // A new level may change what the rate depends on.
            sheet = Self::new(Arc::clone(rulebook), character)?;
        }
        Ok(Training { lessons, character: sheet.character().clone() })
    }

    /// The `chosen` method, or else the fastest, and its rate.
    fn fastest(
        &self,
        skill: ValueId,
        chosen: Option<&MethodDef>,
        level: i32,
    ) -> Result<(Name, Explanation), Invalid> {
        let rulebook = self.rulebook();
        let methods = rulebook.def().learning.methods.iter();
        let methods =
            methods.filter(|method| chosen.is_none_or(|chosen| chosen.name == method.name));
        let rates = methods.map(|method| (method.name.clone(), self.rate(skill, method, level)));
        rates
            .filter(|(_, rate)| rate.value > 0.0)
            .min_by(|a, b| b.1.value.total_cmp(&a.1.value))
            .ok_or_else(|| {
                let name = rulebook.value_name(skill);
                Invalid::with_fix(
                    format!("the rate of learning `{name}` {level} is 0"),
                    "use another method, or remove what stops it",
                )
            })
    }

    /// rate = pace × (1 + percentages) × 2^(mean of the faculties / doubling) × how the method fits.
    fn rate(&self, skill: ValueId, method: &MethodDef, level: i32) -> Explanation {
        let (rulebook, rules) = (self.rulebook(), &self.rulebook().def().learning);
        let labels = [rulebook.labels(skill), std::slice::from_ref(&method.name)].concat();
        let mut terms = self
            .terms(|target| matches!(target, Target::Learning(wanted) if has_all(&labels, wanted)));
        for faculty in &method.faculties {
            let value = rulebook.find_value(faculty).map_or(0, |id| self.value(id));
            let factor =
                libm::exp2(f64::from(value) / (rules.doubling * method.faculties.len() as f64));
            terms.push(Term {
                change: Change::Factor(factor),
                reason: format!("{} {value}", faculty.title()),
            });
        }
        let teaches = |rank: &Rank| rank.methods.contains(&method.name);
        if !teaches(rulebook.rank(level)) {
            let is_ahead = rules.ranks.iter().any(|rank| rank.from > level && teaches(rank));
            let (factor, why) = if is_ahead {
                (rules.premature, "comes too early")
            } else {
                (rules.outgrown, "is outgrown")
            };
            terms.push(Term {
                change: Change::Factor(factor),
                reason: format!("{} {why}", method.name),
            });
        }
        Explanation::plain("rate".into(), method.pace, terms)
    }
}
