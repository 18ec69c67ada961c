//! A team, and its units' names and starting places.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use mantlet::{
    Name,
    battle::{Deployment, TeamId},
    bot::BotDef,
    character::Sheet,
    frame::{ahead, heading_of},
    unit::UnitDef,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::formation::Formation;
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, refers_to},
    measure::{Angle, Length, not_negative, on_plan, positive, within},
};

#[derive(Deserialize, JsonSchema)]
pub struct Team {
    /// Its units: each a name, or a table.
    #[schemars(length(min = 1))]
    units: Vec<Units>,
    /// The x and z of the middle of its front. Without it, teams start evenly around the origin.
    at: Option<[Length; 2]>,
    /// The way it faces, to the right of +Z. Without it, it faces the origin.
    heading: Option<Angle>,
    #[serde(flatten)]
    orders: Orders,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Units {
    One(#[schemars(transform = refers_to("unit"))] Word),
    Group(Group),
}

#[derive(Clone, Deserialize, JsonSchema)]
struct Group {
    /// Their type.
    #[schemars(transform = refers_to("unit"))]
    unit: Word,
    /// How many, if more than one.
    #[schemars(range(min = 1, max = 100_000))]
    count: Option<u32>,
    /// What the story calls them, in place of team and type. A person whose type no other team has
    /// goes by the type alone.
    name: Option<Word>,
    /// The x and z at which they form up, apart from the rest of the team.
    at: Option<[Length; 2]>,
    /// The characters who hold their stations, such as { gunner = "odile" }.
    #[serde(default)]
    #[schemars(transform = refers_to("character"))]
    crew: Entries<Word, Word>,
    /// The way they face, if not as the team.
    heading: Option<Angle>,
    #[serde(flatten)]
    orders: Orders,
}

// What a scenario sets for all, a team for its own units, and a group for itself.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub struct Orders {
    /// Who commands each unit. "none" leaves it to a player, or standing.
    bot: Option<Commander>,
    /// The skill of every crew member, from -10 to 10, in place of each station's own.
    #[schemars(transform = within(-10.0, 10.0))]
    skill: Option<f64>,
    /// How units that start together stand.
    formation: Option<Formation>,
    /// The distance between neighbors in that formation.
    #[schemars(transform = positive)]
    spacing: Option<Length>,
    /// The seed moves each unit's start by up to this far.
    #[schemars(transform = not_negative)]
    scatter: Option<Length>,
    /// How far above the ground an airship starts.
    #[schemars(transform = not_negative)]
    altitude: Option<Length>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Commander {
    None,
    #[serde(untagged)]
    Bot(#[schemars(transform = refers_to("bot"))] Word),
}

impl Orders {
    /// These, and the `general` ones where these are silent.
    fn or(&self, general: &Self) -> Self {
        Self {
            bot: self.bot.clone().or_else(|| general.bot.clone()),
            skill: self.skill.or(general.skill),
            formation: self.formation.or(general.formation),
            spacing: self.spacing.or(general.spacing),
            scatter: self.scatter.or(general.scatter),
            altitude: self.altitude.or(general.altitude),
        }
    }

    /// The place of unit `index` of `count` that form up at `front`, facing `heading`.
    fn place(&self, front: DVec2, heading: f64, index: u32, count: u32) -> DVec2 {
        let slot = self.formation.unwrap_or_default().slot(index, count)
            * self.spacing.unwrap_or_default().0;
        front + slot.x * ahead(heading).perp() - slot.y * ahead(heading)
    }
}

impl Units {
    fn group(&self) -> Group {
        match self {
            Self::Group(group) => group.clone(),
            Self::One(unit) => Group {
                unit: unit.clone(),
                count: None,
                name: None,
                crew: Entries::default(),
                at: None,
                heading: None,
                orders: Orders::default(),
            },
        }
    }
}

impl Group {
    fn count(&self) -> u32 {
        self.count.unwrap_or(1)
    }
}

/// One unit, ready for the battle.
pub struct Recruit {
    pub deployment: Deployment,
    pub bot: Option<Arc<BotDef>>,
    /// The index of its item in its team's `units`.
    pub item: usize,
}

/// What a scenario gives each of its teams.
pub struct Side<'a> {
    pub id: TeamId,
    pub name: &'a Name,
    /// Where it starts unless it says otherwise.
    pub start: DVec2,
    pub orders: &'a Orders,
    /// Whether another team has units of a type.
    pub shares: &'a dyn Fn(&Word) -> bool,
}

impl Team {
    pub fn unit_count(&self) -> u64 {
        self.units.iter().map(|units| u64::from(units.group().count())).sum()
    }

    /// The types of its units.
    pub fn types(&self) -> impl Iterator<Item = Word> {
        self.units.iter().map(|units| units.group().unit)
    }

    /// The items that set a formation but stand in the team's.
    pub fn idle_formations(&self) -> impl Iterator<Item = usize> {
        let is_idle = |group: Group| {
            group.at.is_none()
                && (group.orders.formation.is_some() || group.orders.spacing.is_some())
        };
        (0..self.units.len()).filter(move |&item| is_idle(self.units[item].group()))
    }

    pub fn recruits(
        &self,
        side: &Side<'_>,
        context: &Context<'_>,
    ) -> Result<Vec<Recruit>, Failure> {
        let team_orders = self.orders.or(side.orders);
        let team_front = self.at.map_or(side.start, on_plan);
        let team_heading =
            self.heading.map_or_else(|| toward_origin(team_front), |heading| heading.0);
        let groups: Vec<Group> = self.units.iter().map(Units::group).collect();
        let together = groups.iter().filter(|group| group.at.is_none()).map(Group::count).sum();

        let (mut recruits, mut team_slots) = (Vec::new(), 0..);
        for (item, group) in groups.iter().enumerate() {
            let orders = group.orders.or(&team_orders);
            let unit: Arc<UnitDef> = context.get("unit", &group.unit)?;
            let mut crew = Vec::new();
            for (station, holder) in group.crew.iter() {
                let holder: Arc<Sheet> = context.get("character", holder)?;
                unit.post(station, &holder).map_err(|refusal| {
                    let keys = ["teams", side.name, "units", &item.to_string(), "crew", station];
                    Fault::from(refusal).under(&keys)
                })?;
                crew.push((station.0.clone(), holder));
            }
            let bot = match &orders.bot {
                Some(Commander::Bot(name)) => Some(context.get("bot", name)?),
                Some(Commander::None) | None => None,
            };
            let name = match &group.name {
                Some(name) => name.0.clone(),
                None if unit.person.is_some() && !(side.shares)(&group.unit) => {
                    group.unit.0.clone()
                }
                None => format!("{}-{}", side.name, group.unit.0).into(),
            };
            let heading = group.heading.map_or(team_heading, |heading| heading.0);
            for index in 0..group.count() {
                let place = match group.at {
                    Some(at) => orders.place(on_plan(at), heading, index, group.count()),
                    None => team_orders.place(
                        team_front,
                        team_heading,
                        team_slots.next().unwrap_or(0),
                        together,
                    ),
                };
                let deployment = Deployment {
                    name: Name::clone(&name),
                    unit: Arc::clone(&unit),
                    team: side.id,
                    place,
                    heading,
                    altitude_m: orders.altitude.unwrap_or_default().0,
                    scatter_m: orders.scatter.unwrap_or_default().0,
                    skill: orders.skill,
                    crew: crew.clone(),
                };
                recruits.push(Recruit { deployment, bot: bot.clone(), item });
            }
        }
        Ok(recruits)
    }
}

fn toward_origin(place: DVec2) -> f64 {
    if place == DVec2::ZERO { 0.0 } else { heading_of(-place) }
}

/// Numbers the units that share a name: `red-medium-1`, `red-medium-2`. No two then have the same.
pub fn number_namesakes(recruits: &mut [Recruit]) {
    let mut bearers: BTreeMap<Name, usize> = BTreeMap::new();
    for recruit in recruits.iter() {
        *bearers.entry(recruit.deployment.name.clone()).or_default() += 1;
    }
    let mut last_numbers: BTreeMap<Name, u32> = BTreeMap::new();
    for name in recruits
        .iter_mut()
        .map(|recruit| &mut recruit.deployment.name)
        .filter(|name| bearers[&**name] > 1)
    {
        let (stem, number) = (name.clone(), last_numbers.entry(name.clone()).or_default());
        while bearers.contains_key(name) {
            *number += 1;
            *name = format!("{stem}-{number}").into();
        }
    }
}
