//! One number of a pack, to be turned up and down.

use std::str::FromStr;

use mantlet::{
    Name,
    quantity::{self, Dimension},
};
use mantlet_pack::{
    Fault, Pack,
    key::{Key, Setting, toml_path},
};
use serde::Serialize;

use super::Contest;
use crate::Error;

/// A key and the ends of a range for it, typed as `heavy.gun.reload=6s..14s`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// As `--set` takes it.
    pub key: String,
    /// Each with its unit, which the first may leave to the second.
    pub ends: Option<[String; 2]>,
}

impl FromStr for Span {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let Some((key, range)) = text.split_once('=') else {
            return Ok(Self { key: text.trim().into(), ends: None });
        };
        let (from, to) = range.split_once("..").ok_or_else(|| {
            Fault::new(format!("`{range}` is not a range")).fix("write FROM..TO, such as 6s..14s")
        })?;
        Ok(Self { key: key.trim().into(), ends: Some([from, to].map(|it| it.trim().into())) })
    }
}

/// A number that a sweep can vary.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Variable {
    /// As `--set` takes it.
    pub key: String,
    /// Empty for a plain number.
    pub unit: String,
    /// Its value in the pack.
    pub value: f64,
}

/// The numbers of a scenario's units, and of the guns, shells and the like that those name.
pub fn variables(pack: &Pack, scenario: &str) -> Result<Vec<Variable>, Error> {
    let mut seen = std::collections::BTreeSet::new();
    let variable = |key: Key| {
        let Dial { key, unit, now } = Dial::new(key).ok()?;
        seen.insert(key.to_string()).then_some(Variable { key: key.to_string(), unit, value: now? })
    };
    let keys = of_units(pack, &Contest::new(pack, scenario)?, |_| true)?;
    Ok(keys.into_iter().filter_map(variable).collect())
}

/// Every number of the units that some teams of `contest` field, by the teams' indices.
pub fn of_units(
    pack: &Pack,
    contest: &Contest,
    is_team: impl Fn(usize) -> bool,
) -> Result<Vec<Key>, Error> {
    let (units, all) = (pack.list(Some("unit"))?, &contest.scenario().battle.deployments);
    let is_fielded =
        |name: &Name| all.iter().any(|it| it.unit.name == *name && is_team(it.team.index()));
    let fielded = units.iter().filter(|it| is_fielded(&it.name));
    numbers(pack, &fielded.map(|it| toml_path(&[it.kind, &it.name])).collect::<Vec<_>>())
}

/// Every number under these keys.
pub fn numbers(pack: &Pack, keys: &[String]) -> Result<Vec<Key>, Error> {
    let each = keys.iter().map(|key| Ok(pack.numbers(&pack.key(key)?)));
    Ok(each.collect::<Result<Vec<_>, Error>>()?.concat())
}

/// A key, and the unit in which its numbers are given.
pub struct Dial {
    pub key: Key,
    /// Empty for a plain number.
    pub unit: String,
    /// Its value in the pack.
    pub now: Option<f64>,
}

impl Dial {
    /// Its unit is the one that the pack uses for it.
    pub fn new(key: Key) -> Result<Self, Fault> {
        let dimension = key.field.dimension();
        if dimension.is_none() && !key.field.is_plain_number() {
            return Err(
                Fault::new(format!("`{key}` is not a number")).fix("`mantlet show` lists the keys")
            );
        }
        let written = key.value.as_ref().and_then(|value| match value.as_str() {
            Some(text) => quantity::split(text).ok().filter(|_| dimension.is_some()),
            None => Some((value.as_f64()?, "")),
        });
        let usual = dimension.and_then(|it| quantity::split(it.example()).ok());
        let unit = written.or(usual).map_or("", |(_, unit)| unit).into();
        Ok(Self { now: written.map(|(number, _)| number), unit, key })
    }

    /// The dial that `span` names, and its ends from low to high if it gives them.
    pub fn over(pack: &Pack, span: &Span) -> Result<(Self, Option<[f64; 2]>), Error> {
        let dial = Self::new(pack.key(&span.key)?)?;
        let Some([from, to]) = &span.ends else { return Ok((dial, None)) };
        let from = match (quantity::split(from), quantity::split(to)) {
            (Ok((_, "")), Ok((_, unit))) => format!("{from} {unit}"),
            _ => from.clone(),
        };
        let (from, to) = (dial.read(&from)?, dial.read(to)?);
        if from == to {
            return Err(Fault::new(format!("the range of `{}` has no width", dial.key)).into());
        }
        Ok((dial, Some([from.min(to), from.max(to)])))
    }

    /// `number` to so many significant `digits`, and whole if it must be.
    pub fn round(&self, number: f64, digits: usize) -> f64 {
        let short = format!("{number:.*e}", digits - 1).parse().unwrap_or(number);
        if self.key.field.is_whole_number() { number.round() } else { short }
    }

    /// With its unit, as a pack has it.
    pub fn text(&self, number: f64) -> String {
        quantity::join(&number.to_string(), &self.unit).trim_end().into()
    }

    pub fn at(&self, number: f64) -> Setting {
        Setting { key: self.key.to_string(), value: self.text(number) }
    }

    fn read(&self, text: &str) -> Result<f64, Fault> {
        let in_unit = |dimension: Dimension| {
            Ok(quantity::parse(text, dimension)? / quantity::parse(&self.text(1.0), dimension)?)
        };
        match self.key.field.dimension().filter(|_| !self.unit.is_empty()) {
            Some(dimension) => in_unit(dimension),
            None => match quantity::split(text)? {
                (number, "") if number.abs() <= quantity::LARGEST => Ok(number),
                _ => Err(Fault::new(format!("`{}` takes a plain number, not `{text}`", self.key))),
            },
        }
    }
}
