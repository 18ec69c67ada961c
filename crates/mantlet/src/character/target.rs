//! What an effect's words mean under one rulebook.

use super::{Amount, Combat, Effect, Rulebook, ValueId};
use crate::{Invalid, Name, invalid::ensure, stats::Change};

/// The largest amount of one effect, whole or in hundreds of percent: the width of the scale.
const LARGEST_AMOUNT: f64 = 20.0;

/// The most bytes of labels in one target.
const LONGEST_LABELS: usize = 200;

/// What an effect changes.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Target {
    Values(Vec<ValueId>),
    /// The checks that have all these labels.
    Checks(Vec<Name>),
    /// The learning whose skill and method have all these labels between them.
    Learning(Vec<Name>),
    Combat(Combat),
}

/// An effect whose names have been looked up.
#[derive(Clone, Debug)]
pub(super) struct Aimed {
    pub target: Target,
    pub amount: Amount,
    pub follows: Option<ValueId>,
    /// What +1, or +100 %, of the target is worth in a special trait.
    pub price: f64,
}

impl Aimed {
    /// `values` must hold the one that it follows.
    pub fn change(&self, values: &[i32]) -> Change {
        match self.amount {
            Amount::Percent(share) => Change::Percent(share),
            _ => Change::Add(
                self.amount.number(self.follows.map_or(0, |id| values[id.index()]).into()),
            ),
        }
    }
}

/// Whether each of `wanted` is among `labels`.
pub(super) fn has_all(labels: &[Name], wanted: &[Name]) -> bool {
    wanted.iter().all(|label| labels.contains(label))
}

impl Rulebook {
    pub(super) fn aim(&self, effects: &[Effect]) -> Result<Vec<Aimed>, Invalid> {
        let aim = |effect: &Effect| {
            self.aim_one(effect).map_err(|invalid| invalid.under(&["effects", &effect.target]))
        };
        effects.iter().map(aim).collect()
    }

    fn aim_one(&self, Effect { target: name, amount }: &Effect) -> Result<Aimed, Invalid> {
        let unknown = || Invalid::unknown("effect", name, &self.target_names());
        let (target, price) = self.target(name).ok_or_else(unknown)?;
        let is_whole = matches!(
            target,
            Target::Values(_) | Target::Checks(_) | Target::Combat(Combat::DamageDice)
        );
        let (unit, example) =
            if is_whole { ("a whole number", "2") } else { ("a percentage", "\"25%\"") };
        ensure!(
            is_whole != matches!(amount, Amount::Percent(_)),
            [],
            "`{name}` changes by {unit}, not by {amount}",
            "write, for example, {name} = {example}"
        );
        ensure!(
            amount.number(0.0).abs() <= LARGEST_AMOUNT,
            [],
            "{amount} is too much for one effect",
            "stay within ±{LARGEST_AMOUNT}, or ±{LARGEST_AMOUNT}00%"
        );
        let follows = amount.follows().map(|followed| self.value_id(followed)).transpose()?;
        Ok(Aimed { target, amount: amount.clone(), follows, price })
    }

    /// What `name` stands for, and its price.
    fn target(&self, name: &str) -> Option<(Target, f64)> {
        let (def, prices) = (self.def(), &self.def().prices);
        if let Some(id) = self.find_value(name) {
            let price = if self.skill(id).is_some() { prices.skill } else { prices.attribute };
            return Some((Target::Values(vec![id]), price));
        }
        if let Some(group) = def.groups.iter().find(|group| group.name == name) {
            let members = self.attributes().filter(|(_, attribute)| attribute.group == name);
            return Some((Target::Values(members.map(|(id, _)| id).collect()), group.price));
        }
        if let Some(combat) = Combat::ALL.into_iter().find(|combat| combat.name() == name) {
            let price =
                if combat == Combat::DamageDice { prices.damage_die } else { prices.combat };
            return Some((
                Target::Combat(combat),
                if combat.is_a_burden() { -price } else { price },
            ));
        }
        if name == "learning" {
            return Some((Target::Learning(Vec::new()), prices.all_learning));
        }

        let (words, noun) =
            name.rsplit_once('-').filter(|(words, _)| words.len() <= LONGEST_LABELS)?;
        let wanted = self.labels_in(words)?;
        let skills = || self.skills().filter(|(id, _)| has_all(self.labels(*id), &wanted));
        match noun {
            "skills" => {
                let ids: Vec<ValueId> = skills().map(|(id, _)| id).collect();
                let price =
                    if self.find_value(words).is_some() { prices.skill } else { prices.skills };
                (!ids.is_empty()).then_some((Target::Values(ids), price))
            }
            "checks" => {
                let matching =
                    self.recipes().iter().filter(|recipe| has_all(&recipe.labels, &wanted));
                let is_one = self.check_id(words).is_ok()
                    && self.find_value(words).is_none_or(|id| self.skill(id).is_some());
                let price = if is_one { prices.check } else { prices.checks };
                (matching.count() > 0).then_some((Target::Checks(wanted), price))
            }
            "learning" => {
                let is_method = def.learning.methods.iter().any(|method| method.name == words);
                (is_method || skills().count() > 0)
                    .then_some((Target::Learning(wanted), prices.learning))
            }
            _ => None,
        }
    }

    /// Splits hyphenated `words` into labels, which may hold hyphens themselves. The longest wins.
    fn labels_in(&self, mut words: &str) -> Option<Vec<Name>> {
        let mut labels = Vec::new();
        while !words.is_empty() {
            let ends = words.match_indices('-').map(|(end, _)| end).chain([words.len()]);
            let label = ends.rev().find_map(|end| self.label(&words[..end]))?;
            words = words[label.len()..].trim_start_matches('-');
            labels.push(label.clone());
        }
        (!labels.is_empty()).then_some(labels)
    }

    /// Every [target](Effect::target) that needs at most one label.
    pub fn target_names(&self) -> Vec<Name> {
        let groups = self.def().groups.iter().map(|group| group.name.clone());
        let fixed = Combat::ALL.map(Combat::name).into_iter().chain(["learning"]).map(Name::new);
        let labeled = ["skills", "checks", "learning"].into_iter().flat_map(|noun| {
            self.all_labels().map(move |label| Name::new(&format!("{label}-{noun}")))
        });
        let labeled = labeled.filter(|name| self.target(name).is_some());
        self.value_names().iter().cloned().chain(groups).chain(fixed).chain(labeled).collect()
    }
}
