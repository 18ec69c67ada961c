//! Writing a special trait: what it sums to so far, and its way into the library.

use std::{fmt, slice};

use mantlet::{
    Name,
    character::{Effect, Rulebook, Trait},
};
use mantlet_pack::{Fault, Pack, read_amount};
use mantlet_store::{Added, Library};
use serde::Serialize;

use super::{Catalog, Entry, Source, points_table, signed, sum};
use crate::{Error, text};

const MOST_EFFECTS: usize = 200;

/// Asks for a trait to be added to the library.
#[derive(Clone, Debug, Default)]
pub struct NewTrait {
    /// As people read it.
    pub name: String,
    /// Such as `Heritage`.
    pub category: String,
    /// Its story.
    pub description: String,
    /// Each as `TARGET=AMOUNT`, such as `strength=2`.
    pub effects: Vec<String>,
    /// Lets it take the place of another of its name.
    pub replace: bool,
    /// The [revision](Namesake::revision) that this other must still have.
    pub revision: Option<String>,
    /// Adds nothing, and reports a trait that would be refused too.
    pub dry_run: bool,
}

/// The answer to [`NewTrait`].
#[derive(Clone, Debug, Serialize)]
pub struct Written {
    /// What files and commands call it.
    pub id: Name,
    /// As people read it.
    pub name: String,
    /// In the order given.
    pub effects: Vec<Line>,
    /// The points of those that could be read.
    pub sum: f64,
    /// After a dry run, why it would be refused, and what would mend it.
    pub objection: Option<String>,
    /// The trait that had its name before.
    pub namesake: Option<Namesake>,
    /// What adding it did.
    pub added: Option<Added>,
}

/// One effect.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// As it was given.
    pub typed: String,
    /// What it is worth.
    pub points: Option<f64>,
    /// Or why that cannot be told.
    pub problem: Option<String>,
}

/// A trait that is there already.
#[derive(Clone, Debug, Serialize)]
pub struct Namesake {
    /// The trait.
    #[serde(flatten)]
    pub entry: Entry,
    /// It changes whenever the trait does.
    pub revision: String,
    /// Whether the new one differs from it in nothing.
    pub same: bool,
}

impl NewTrait {
    /// Prices it and, if it balances, adds it.
    pub fn answer(&self, pack: &Pack, library: &Library) -> Result<Written, Error> {
        if self.effects.len() > MOST_EFFECTS {
            return Err(Fault::new(format!("a trait has at most {MOST_EFFECTS} effects")).into());
        }
        let (rulebook, catalog) = (pack.rulebook()?, Catalog::of(pack, library)?);
        let (mut effects, mut lines, mut fault) = (Vec::new(), Vec::new(), None);
        for typed in &self.effects {
            let priced = price(&rulebook, typed, &effects);
            let points = priced.as_ref().ok().map(|(_, points)| *points);
            let problem = priced.as_ref().err().map(Fault::to_string);
            lines.push(Line { typed: typed.clone(), points, problem });
            match priced {
                Ok((effect, _)) => effects.push(effect),
                Err(own) => fault = fault.or(Some(own)),
            }
        }

        let id = mantlet_store::id_for(&self.name);
        let other = catalog.find(&self.name).or_else(|_| catalog.find(&id)).ok();
        let special = Trait {
            id: other.map_or(id, |other| other.special.id.clone()),
            name: self.name.trim().into(),
            category: self.category.trim().into(),
            description: self.description.trim().replace("\r\n", "\n"),
            effects,
        };
        let fault = fault.or_else(|| rulebook.check_trait(&special).err().map(Fault::from));
        let namesake = other.map(|entry| Namesake {
            revision: text::revision(&serde_json::to_vec(&entry.special).unwrap_or_default()),
            same: entry.special.is_same(&special),
            entry: entry.clone(),
        });
        let added = match &fault {
            _ if self.dry_run => None,
            Some(fault) => return Err(fault.clone().into()),
            None => Some(self.add(&special, namesake.as_ref(), library)?),
        };
        Ok(Written {
            id: special.id,
            name: special.name,
            sum: sum(lines.iter().filter_map(|line| line.points)),
            effects: lines,
            objection: fault.map(|fault| fault.to_string()),
            namesake,
            added,
        })
    }

    fn add(
        &self,
        special: &Trait,
        other: Option<&Namesake>,
        library: &Library,
    ) -> Result<Added, Fault> {
        let name = &special.name;
        if self.revision.is_some() && self.revision.as_ref() != other.map(|it| &it.revision) {
            let fault = Fault::new(format!("`{name}` has changed since it was read"));
            return Err(fault.fix("nothing was added; look at it again first"));
        }
        if other.is_some_and(|other| other.entry.source == Source::Pack) {
            let fault =
                Fault::new(format!("a pack defines `{name}`, and would hide the library's"));
            return Err(fault.fix("rename yours, or change it in the pack"));
        }
        let hidden = other.map_or(&[][..], |other| slice::from_ref(&other.entry.special));
        Ok(library.add(slice::from_ref(special), hidden, self.replace)?[0])
    }
}

/// Reads an effect that follows the `earlier` ones, and gives its points.
fn price(rulebook: &Rulebook, typed: &str, earlier: &[Effect]) -> Result<(Effect, f64), Fault> {
    let parts = typed.split_once('=').map(|(target, amount)| (Name::new(target), amount.trim()));
    let (target, amount) =
        parts.filter(|it| !it.0.is_empty() && !it.1.is_empty()).ok_or_else(|| {
            Fault::new("an effect needs a target and an amount").fix("for example, strength=2")
        })?;
    if earlier.iter().any(|effect| effect.target == target) {
        return Err(Fault::new(format!("`{target}` is changed twice")).fix("join the two"));
    }
    let effect = Effect { target, amount: read_amount(amount)? };
    let points = rulebook.points(slice::from_ref(&effect))?[0];
    Ok((effect, points))
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |it: &Line| vec![it.typed.clone(), it.points.map_or("?".into(), signed)];
        f.write_str(&points_table(self.effects.iter().map(row), self.sum))?;
        let line = match (self.added, &self.objection) {
            (Some(added), _) => format!("{} {} ({}).", super::verb(added), self.name, self.id),
            (None, Some(objection)) => format!("It would be refused: {objection}."),
            (None, None) => "It balances. Nothing was added.".into(),
        };
        writeln!(f, "{}", text::printable(&line))
    }
}
