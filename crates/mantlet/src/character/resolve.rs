//! Applies a character's effects, each value after those that it depends on.

use super::{
    Character, Rulebook, SCALE, ValueId,
    target::{Aimed, Target},
};
use crate::{
    Invalid, Name,
    invalid::ensure,
    stats::{Tally, Term},
};

/// The most special traits on one character.
const MOST_TRAITS: usize = 100;

/// A character's values, and how they came about.
#[derive(Clone, Debug)]
pub(super) struct Resolved {
    /// By [`ValueId`], before any effect.
    pub bases: Vec<i32>,
    /// By [`ValueId`].
    pub values: Vec<i32>,
    pub in_force: Vec<(Target, Term)>,
}

/// Effects that come together, and what they come from.
struct Source<'a> {
    effects: &'a [Aimed],
    reason: String,
    /// The attribute, and its level, without which they do not apply.
    needs: Option<(ValueId, i32)>,
}

pub(super) fn resolve(rulebook: &Rulebook, character: &Character) -> Result<Resolved, Invalid> {
    let bases = written_values(rulebook, character)?;
    ensure!(
        character.traits.len() <= MOST_TRAITS,
        ["traits"],
        "that is over {MOST_TRAITS} traits",
        "remove some"
    );
    let traits = character.traits.iter().map(|special| rulebook.aim_balanced(special));
    let traits: Vec<Vec<Aimed>> = traits.collect::<Result<_, _>>()?;

    let mut sources = Vec::new();
    for ((id, attribute), aimed) in rulebook.attributes().zip(&rulebook.abilities) {
        sources.extend(attribute.abilities.iter().zip(aimed).map(|(ability, effects)| Source {
            effects,
            reason: format!("{} ({} {})", ability.name, attribute.name.title(), ability.level),
            needs: Some((id, ability.level)),
        }));
    }
    let talents = rulebook.def().talents.iter().map(|talent| &talent.name);
    for (index, name) in character.talents.iter().enumerate() {
        let unknown = || {
            Invalid::unknown("talent", name, talents.clone())
                .under(&["talents", &index.to_string()])
        };
        let known = talents.clone().position(|known| known == name).ok_or_else(unknown)?;
        ensure!(
            !character.talents[..index].contains(name),
            ["talents"],
            "`{name}` is listed twice",
            "remove one"
        );
        let reason = format!("{} (talent)", name.title());
        sources.push(Source { effects: &rulebook.talents[known], reason, needs: None });
    }
    for (index, (special, effects)) in character.traits.iter().zip(&traits).enumerate() {
        let (id, earlier) = (&special.id, &character.traits[..index]);
        ensure!(
            earlier.iter().all(|other| other.id != *id),
            ["traits"],
            "`{id}` is listed twice",
            "remove one"
        );
        sources.push(Source { effects, reason: special.name.clone(), needs: None });
    }

    let (values, done) = (bases.clone(), vec![false; bases.len()]);
    let mut resolver =
        Resolver { rulebook, sources: &sources, bases, values, done, path: Vec::new() };
    rulebook.value_ids().try_for_each(|id| resolver.settle(id, "").map(drop))?;
    let Resolver { bases, values, .. } = resolver;

    let mut in_force = Vec::new();
    for source in &sources {
        if source.needs.is_none_or(|(id, level)| values[id.index()] >= level) {
            in_force.extend(source.effects.iter().map(|effect| {
                (
                    effect.target.clone(),
                    Term { change: effect.change(&values), reason: source.reason.clone() },
                )
            }));
        }
    }
    Ok(Resolved { bases, values, in_force })
}

/// What the character states, by [`ValueId`].
fn written_values(rulebook: &Rulebook, character: &Character) -> Result<Vec<i32>, Invalid> {
    let mut values = vec![0; rulebook.value_names().len()];
    let attribute_id = |name: &Name| {
        let attributes = rulebook.attributes();
        let unknown = || {
            Invalid::unknown("attribute", name, attributes.clone().map(|(_, known)| &known.name))
        };
        let (id, def) =
            attributes.clone().find(|(_, known)| known.name == *name).ok_or_else(unknown)?;
        def.formula.as_ref().map_or(Ok(id), |formula| {
            Err(Invalid::with_fix(
                format!("`{name}` cannot be set: it is {formula}"),
                "change what it is derived from",
            ))
        })
    };
    let attributes = character
        .attributes
        .iter()
        .map(|(name, value)| ("attributes", name, attribute_id(name), value));
    let skills = character
        .skills
        .iter()
        .map(|(name, value)| ("skills", name, rulebook.skill_id(name), value));
    for (table, name, id, value) in attributes.chain(skills) {
        values[id.map_err(|invalid| invalid.under(&[table, name]))?.index()] = *value;
        ensure!(
            SCALE.contains(value),
            [table, name],
            "`{name}` cannot be {value}",
            "use -10 to 10; 0 is average"
        );
    }
    for (name, hours) in &character.practice {
        rulebook.skill_id(name).map_err(|invalid| invalid.under(&["practice", name]))?;
        let most = rulebook.rank(character.learned(name) + 1).hours;
        ensure!(
            (0.0..=most).contains(hours),
            ["practice", name],
            "the next level of `{name}` takes {most} hours, so its practice cannot be {hours}",
            "write from 0 to {most}"
        );
    }
    Ok(values)
}

struct Resolver<'a> {
    rulebook: &'a Rulebook,
    sources: &'a [Source<'a>],
    bases: Vec<i32>,
    values: Vec<i32>,
    done: Vec<bool>,
    /// The values that wait for the one being settled, each with why the one before needs it.
    path: Vec<(ValueId, &'a str)>,
}

impl<'a> Resolver<'a> {
    fn settle(&mut self, id: ValueId, why: &'a str) -> Result<i32, Invalid> {
        if self.done[id.index()] {
            return Ok(self.values[id.index()]);
        }
        let circle = self.path.iter().position(|&(waiting, _)| waiting == id);
        self.path.push((id, why));
        if let Some(start) = circle {
            return Err(self.circle(start));
        }

        if let Some(Some(formula)) = self.rulebook.formulas.get(id.index()) {
            for (name, _) in formula.names() {
                self.settle(self.rulebook.value_id(name)?, "its formula")?;
            }
            // Far enough out that no effect brings it back, and near enough to be an i32.
            self.bases[id.index()] =
                formula.value(&self.values)?.clamp(-1_000_000, 1_000_000) as i32;
        }
        let mut tally = Tally::EMPTY;
        for source in self.sources {
            let reaches = |effect: &&Aimed| matches!(&effect.target, Target::Values(ids) if ids.contains(&id));
            for effect in source.effects.iter().filter(reaches) {
                if let Some(followed) = effect.follows {
                    self.settle(followed, &source.reason)?;
                }
                match source.needs {
                    Some((attribute, level)) if self.settle(attribute, &source.reason)? < level => {
                    }
                    _ => tally.push(effect.change(&self.values)),
                }
            }
        }
        let value =
            (tally.apply(self.bases[id.index()].into()) as i32).clamp(*SCALE.start(), *SCALE.end());
        (self.values[id.index()], self.done[id.index()]) = (value, true);
        self.path.pop();
        Ok(value)
    }

    fn circle(&self, start: usize) -> Invalid {
        let name = |id: ValueId| self.rulebook.value_name(id);
        let circle = &self.path[start..];
        let names: Vec<&str> = circle.iter().map(|&(id, _)| name(id).as_str()).collect();
        let links = circle.windows(2).map(|pair| {
            format!("{} depends on {} through {}", name(pair[0].0), name(pair[1].0), pair[1].1)
        });
        Invalid::with_fix(
            format!("values are defined in a circle: {}", names.join(" -> ")),
            format!("break one link: {}", links.collect::<Vec<_>>().join("; ")),
        )
    }
}
