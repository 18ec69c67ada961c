//! A character with every effect applied.

use std::sync::Arc;

use super::{
    Ability, AttributeDef, Character, CheckId, Combat, Morals, Rulebook, ValueId,
    resolve::{Resolved, resolve},
    target::Target,
};
use crate::{
    Invalid, Name,
    stats::{Change, Explanation, Term},
};

/// A character under one rulebook. It never changes, so any number of units and battles share one.
///
/// [`value`](Self::value), [`bonus`](Self::bonus) and [`combat`](Self::combat) read an array. The
/// calls that explain them allocate.
#[derive(Clone, Debug)]
pub struct Sheet {
    rulebook: Arc<Rulebook>,
    character: Character,
    resolved: Resolved,
    /// By [`CheckId`].
    bonuses: Vec<i32>,
    combat: [f64; Combat::ALL.len()],
}

impl Sheet {
    /// Applies every effect. An [`Invalid`]'s keys are the fields and names of `character`.
    pub fn new(rulebook: Arc<Rulebook>, character: Character) -> Result<Self, Invalid> {
        let resolved = resolve(&rulebook, &character)?;
        let mut sheet =
            Self { rulebook, character, resolved, bonuses: Vec::new(), combat: [0.0; _] };
        sheet.bonuses =
            sheet.rulebook.recipes().iter().map(|recipe| sheet.follow(recipe).bonus).collect();
        sheet.combat = Combat::ALL.map(|combat| sheet.explain_combat(combat).value);
        Ok(sheet)
    }

    /// Its rules.
    pub fn rulebook(&self) -> &Arc<Rulebook> {
        &self.rulebook
    }

    /// What the player wrote.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Whom they obey, and whom they judge.
    pub fn morals(&self) -> Morals {
        self.character.morals
    }

    /// An attribute or skill, from −10 to 10.
    pub fn value(&self, id: ValueId) -> i32 {
        self.resolved.values[id.index()]
    }

    /// Every attribute and skill, in the order of [`Rulebook::value_names`].
    pub fn values(&self) -> &[i32] {
        &self.resolved.values
    }

    /// All that a check adds to its die.
    pub fn bonus(&self, id: CheckId) -> i32 {
        self.bonuses[id.index()]
    }

    /// A combat value.
    pub fn combat(&self, combat: Combat) -> f64 {
        self.combat[combat as usize]
    }

    /// The abilities that an attribute has granted.
    pub fn abilities(&self) -> impl Iterator<Item = (&AttributeDef, &Ability)> {
        self.rulebook.attributes().flat_map(move |(id, attribute)| {
            let granted =
                attribute.abilities.iter().filter(move |ability| self.value(id) >= ability.level);
            granted.map(move |ability| (attribute, ability))
        })
    }

    /// Their skill at a station of a tank or airship. A `port-gunner` is a `gunner`, unless the
    /// rulebook lists it.
    pub fn station_skill(&self, station: &str) -> Result<i32, Invalid> {
        let listing = |word: &str| {
            self.rulebook
                .skills()
                .find(|(_, skill)| skill.stations.iter().any(|listed| *listed == word))
        };
        let (id, _) =
            [station].into_iter().chain(station.rsplit('-')).find_map(listing).ok_or_else(
                || {
                    Invalid::with_fix(
                        format!("no skill is for the station `{station}`"),
                        "add it to the `stations` of a skill in `[rulebook.skills]`",
                    )
                },
            )?;
        Ok(self.value(id))
    }

    /// Why an attribute or skill has its value.
    pub fn explain(&self, id: ValueId) -> Explanation {
        let terms = self.terms(|target| matches!(target, Target::Values(ids) if ids.contains(&id)));
        let name: &Name = self.rulebook.value_name(id);
        let explanation =
            Explanation::plain(name.title(), self.resolved.bases[id.index()].into(), terms);
        limited(explanation, self.value(id).into())
    }

    /// Why a combat value is what it is.
    pub fn explain_combat(&self, combat: Combat) -> Explanation {
        let terms = self.terms(|target| *target == Target::Combat(combat));
        let explanation =
            Explanation::plain(Name::new(combat.name()).title(), combat.base(), terms);
        let value = explanation.value.max(0.0);
        limited(explanation, value)
    }

    /// The changes in force on the targets that `wanted` picks.
    pub(super) fn terms(&self, wanted: impl Fn(&Target) -> bool) -> Vec<Term> {
        let in_force = self.resolved.in_force.iter();
        in_force.filter(|(target, _)| wanted(target)).map(|(_, term)| term.clone()).collect()
    }
}

/// Adds the term that brings a sum back to the end of its scale, so that the arithmetic holds.
fn limited(mut explanation: Explanation, value: f64) -> Explanation {
    if explanation.value != value {
        let change = Change::Add(value - explanation.value);
        explanation.terms.push(Term { change, reason: format!("the scale ends at {value}") });
    }
    Explanation { value, ..explanation }
}
