//! A unit's components.

use std::collections::BTreeSet;

use mantlet::{
    Name,
    damage::{Anatomy, ComponentDef, ComponentId, Effect, Fate, Guard, Trigger},
    hull::HullDef,
    unit::StationDef,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::station::Station;
use crate::{
    Fault, PackError,
    context::Context,
    field::{Entries, Word, keys_refer_to, names, refers_to},
    hull::{HullRules, HullSpec, VolumeSpec},
    measure::{Ratio, not_negative, positive, share},
    tables::stat::StatName,
};

const MOST_COMPONENTS: usize = 256;

#[derive(Clone, Deserialize, JsonSchema)]
pub struct Insides {
    /// The component that every penetration and every collision damages.
    core: Option<Word>,
    /// The component that collisions damage, in place of that.
    bumper: Option<Word>,
    /// Everything in it that has HP.
    components: Entries<Word, Component>,
    /// The jobs of its crew.
    #[serde(default)]
    stations: Entries<Word, Station>,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub struct Component {
    /// Its HP when whole.
    #[schemars(transform = positive)]
    hp: f64,
    /// A penetration of one of these zones damages it.
    #[serde(default)]
    zones: Vec<Word>,
    /// The room that it takes up inside the hull, where the shell and its fragments may cross it.
    #[serde(default)]
    #[schemars(length(max = 16))]
    volumes: Vec<VolumeSpec>,
    /// How likely a shot that crosses it is to damage it. Without it, 100%.
    #[schemars(transform = share)]
    chance: Option<Ratio>,
    /// The components that a fire on it may spread to.
    #[serde(default)]
    neighbors: Vec<Word>,
    /// What harm of each damage type is multiplied by. A type that is not listed counts in full.
    #[serde(default)]
    #[schemars(transform = not_negative, transform = keys_refer_to("damage_type"))]
    multipliers: Entries<Word, f64>,
    /// What each stat has become when no HP is left, such as `{ top-speed = "0%", reload = "200%" }`.
    #[serde(default)]
    #[schemars(transform = not_negative)]
    at_zero: Entries<StatName, Ratio>,
    /// Those stats follow the share of HP to this power. Without it, they go in a straight line.
    #[schemars(transform = positive)]
    curve: Option<f64>,
    /// What becomes of the unit when no HP is left. Without it, the unit fights on.
    loss: Option<Loss>,
    /// The component that takes the harm that this one cannot.
    passes_to: Option<Word>,
    /// The conditions that a hit on it may start.
    #[serde(default)]
    #[schemars(transform = keys_refer_to("condition"))]
    when_hit: Entries<Word, Chance>,
    /// The conditions that may start when it breaks.
    #[serde(default)]
    #[schemars(transform = keys_refer_to("condition"))]
    when_broken: Entries<Word, Chance>,
    /// How soon engineers see to it, relative to the others. Without it they never do.
    #[serde(default)]
    #[schemars(transform = not_negative)]
    urgency: f64,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Loss {
    Survives,
    Destroyed,
    Explodes,
}

#[derive(Clone, Deserialize, JsonSchema)]
struct Chance {
    /// How likely the condition is.
    #[schemars(transform = share)]
    chance: Ratio,
    /// The component that gets it, if another.
    on: Option<Word>,
    /// Only hits of these damage types may start it.
    #[serde(default)]
    #[schemars(transform = refers_to("damage_type"))]
    by: Vec<Word>,
}

impl Insides {
    pub fn component_names(&self) -> impl Iterator<Item = &str> {
        self.components.names()
    }

    /// Adds a component that another table defines.
    pub fn add(&mut self, name: &Word, component: &Component) -> ComponentId {
        self.components.0.push((name.clone(), component.clone()));
        ComponentId(self.components.len() as u16 - 1)
    }

    /// The names of components that are not there, and circles of `passes_to`.
    pub fn faults(&self) -> Vec<Fault> {
        self.faults_among(&self.component_names().collect())
    }

    /// The same, for a unit that will have the components of these `names`.
    pub fn faults_among(&self, names: &BTreeSet<&str>) -> Vec<Fault> {
        if names.len() > MOST_COMPONENTS {
            return vec![
                Fault::new(format!("a unit has at most {MOST_COMPONENTS} components"))
                    .at("components"),
            ];
        }
        let unknown = |name: Option<&Word>, keys: &[&str]| {
            let name = name.filter(|name| !names.contains(name.as_str()))?;
            Some(Fault::unknown("component", name, names.iter().copied()).under(keys))
        };
        let mut faults = Vec::from_iter(unknown(self.core.as_ref(), &["core"]));
        faults.extend(unknown(self.bumper.as_ref(), &["bumper"]));
        for (name, component) in self.components.iter() {
            let passes_to = ["components", name, "passes_to"];
            faults.extend(unknown(component.passes_to.as_ref(), &passes_to));
            let keys = ["components", name, "neighbors"];
            faults.extend(component.neighbors.iter().filter_map(|it| unknown(Some(it), &keys)));
            if self.passes_in_a_circle(name) {
                faults.push(
                    Fault::new(format!("`{}` passes harm on in a circle", name.0))
                        .under(&passes_to),
                );
            }
            for (key, chances) in
                [("when_hit", &component.when_hit), ("when_broken", &component.when_broken)]
            {
                for (condition, chance) in chances.iter() {
                    faults.extend(unknown(
                        chance.on.as_ref(),
                        &["components", name, key, condition, "on"],
                    ));
                }
            }
        }
        for (name, station) in self.stations.iter() {
            faults.extend(unknown(station.holder.as_ref(), &["stations", name, "holder"]));
            faults.extend(station.fault().map(|fault| fault.under(&["stations", name])));
        }
        faults
    }

    /// Each component's name and volumes.
    pub fn volumes(&self) -> Vec<(&Name, &[VolumeSpec])> {
        self.components.iter().map(|(name, it)| (&name.0, &it.volumes[..])).collect()
    }

    /// Refuses a zone that components name and the hull lacks, or the other way round. A usual zone
    /// that this hull happens to lack, as one without a turret does, is no mistake. Each of the
    /// `fitted` components is behind a zone of its own name.
    pub fn check_zones<'a>(
        &'a self,
        (spec, rules, hull): (&HullSpec, &'a HullRules, &'a HullDef),
        fitted: impl Iterator<Item = &'a str>,
    ) -> Result<(), Vec<Fault>> {
        let own = hull.parts.iter().flat_map(|part| &part.plates).map(|plate| plate.zone.as_str());
        let guarding = self.components.iter().flat_map(|(_, it)| &it.zones).map(|it| it.as_str());
        let mut faults = self.unknown_zones(&rules.zones().chain(own).collect());
        faults.extend(spec.unknown_zones(&rules.zones().chain(guarding).chain(fitted).collect()));
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    /// The zones that components name and that are not `known`.
    pub fn unknown_zones(&self, known: &BTreeSet<&str>) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (name, component) in self.components.iter() {
            for (index, zone) in component
                .zones
                .iter()
                .enumerate()
                .filter(|(_, zone)| !known.contains(zone.as_str()))
            {
                let fault = Fault::unknown("zone", zone, known.iter().copied());
                faults.push(fault.at(index).under(&["components", name, "zones"]));
            }
        }
        faults
    }

    pub fn anatomy(&self, context: &Context<'_>) -> Result<Anatomy, PackError> {
        let [core, bumper] = [&self.core, &self.bumper].map(|name| self.id(name.as_ref()?));
        let mut anatomy = Anatomy { core, bumper, ..Anatomy::default() };
        for (id, (name, component)) in (0..).map(ComponentId).zip(self.components.iter()) {
            anatomy.guards.extend(
                component.zones.iter().map(|zone| Guard { zone: zone.0.clone(), component: id }),
            );
            let exponent = component.curve.unwrap_or(1.0);
            let effect = |&(StatName(stat), Ratio(at_zero)): &_| Effect {
                stat,
                gun: None,
                at_zero,
                exponent,
            };
            anatomy.components.push(ComponentDef {
                name: name.0.clone(),
                group: None,
                hp: component.hp,
                chance: component.chance.map_or(1.0, |chance| chance.0),
                neighbors: component.neighbors.iter().filter_map(|it| self.id(it)).collect(),
                urgency: component.urgency,
                multipliers: component.multipliers.by_name(|factor| *factor),
                effects: component.at_zero.iter().map(effect).collect(),
                fate: match component.loss {
                    None | Some(Loss::Survives) => Fate::Survives,
                    Some(Loss::Destroyed) => Fate::Destroyed,
                    Some(Loss::Explodes) => Fate::Explodes,
                },
                passes_to: component.passes_to.as_ref().and_then(|next| self.id(next)),
                when_hit: self.triggers(&component.when_hit, context)?,
                when_broken: self.triggers(&component.when_broken, context)?,
            });
        }
        Ok(anatomy)
    }

    pub fn stations(&self, context: &Context<'_>) -> Result<Vec<StationDef>, PackError> {
        let station = |(name, station): &(Word, Station)| {
            station.build(name, station.holder.as_ref().and_then(|it| self.id(it)), context)
        };
        self.stations.iter().map(station).collect()
    }

    fn triggers(
        &self,
        chances: &Entries<Word, Chance>,
        context: &Context<'_>,
    ) -> Result<Vec<Trigger>, PackError> {
        let trigger = |(condition, Chance { chance, on, by }): &(Word, Chance)| {
            let on = on.as_ref().and_then(|on| self.id(on));
            Ok(Trigger {
                condition: context.get("condition", condition)?,
                chance: chance.0,
                on,
                by: names(by),
            })
        };
        chances.iter().map(trigger).collect()
    }

    fn id(&self, name: &Word) -> Option<ComponentId> {
        self.components
            .iter()
            .position(|(own, _)| own == name)
            .map(|index| ComponentId(index as u16))
    }

    fn passes_in_a_circle(&self, start: &Word) -> bool {
        let next = |name: &&Word| self.components[self.id(name)?.index()].1.passes_to.as_ref();
        std::iter::successors(Some(start), next)
            .skip(1)
            .take(self.components.len())
            .any(|name| name == start)
    }
}
