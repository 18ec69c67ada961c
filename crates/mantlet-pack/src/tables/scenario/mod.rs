//! `[scenario.NAME]`

mod formation;
mod team;

use std::{
    collections::{BTreeMap, BTreeSet},
    f64::consts::TAU,
    sync::Arc,
};

use mantlet::{
    Name, Rules, Scenario,
    battle::{BattleDef, Crowd, TeamId},
    frame::ahead,
};
use schemars::JsonSchema;
use serde::Deserialize;

use self::team::{Orders, Recruit, Side, Team};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, refers_to},
    kind::Table,
    measure::{Duration, Length, positive, within},
};

const MOST_UNITS: u64 = 100_000;
/// A day. A fight that no one can win must still end.
const LONGEST_S: f64 = 86_400.0;

/// A fight: who, where, and for how long.
#[derive(Deserialize, JsonSchema)]
pub struct ScenarioTable {
    /// The battlefield.
    #[schemars(transform = refers_to("map"))]
    map: Word,
    /// The sides. The last with a unit left wins.
    teams: Entries<Word, Team>,
    /// Makes one of three teams onlookers, whose morals decide if they join one of the others.
    onlookers: Option<Onlookers>,
    /// Teams that give no place start on a circle of this diameter about the origin, the first toward -Z.
    #[schemars(transform = positive)]
    distance: Length,
    /// A fight that lasts this long is a draw.
    #[schemars(transform = positive, transform = within(0.0, LONGEST_S))]
    time_limit: Duration,
    /// How many steps simulate a second.
    #[schemars(transform = within(0.1, 1000.0))]
    ticks_per_second: f64,
    #[serde(flatten)]
    orders: Orders,
}

#[derive(Deserialize, JsonSchema)]
struct Onlookers {
    /// Their team.
    team: Word,
    /// The team that has the right to order them, and calls on them once blows fall.
    answer_to: Option<Word>,
}

impl ScenarioTable {
    fn unit_count(&self) -> u64 {
        self.teams.iter().map(|(_, team)| team.unit_count()).sum()
    }

    fn crowd(&self) -> Result<Option<Crowd>, Fault> {
        let Some(Onlookers { team, answer_to }) = &self.onlookers else { return Ok(None) };
        if self.teams.len() != 3 || answer_to.as_ref() == Some(team) {
            let fault = Fault::new("onlookers need two sides to choose from");
            return Err(fault.fix("give three teams, and let them answer to another, or to none"));
        }
        let id = |key: &str, name: &Word| {
            let index = self.teams.index_of("team", name);
            index.map(|index| TeamId(index as u8)).map_err(|fault| fault.at(key))
        };
        let answers_to = answer_to.as_ref().map(|name| id("answer_to", name)).transpose()?;
        Ok(Some(Crowd { team: id("team", team)?, answers_to }))
    }
}

impl Table for ScenarioTable {
    const KEY: &'static str = "scenario";
    type Def = Scenario;

    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        if !(1..=BattleDef::MOST_TEAMS).contains(&self.teams.len()) {
            faults.push(
                Fault::new(format!("a scenario has 1 to {} teams", BattleDef::MOST_TEAMS))
                    .at("teams"),
            );
        }
        if self.unit_count() > MOST_UNITS {
            faults
                .push(Fault::new(format!("a scenario has at most {MOST_UNITS} units")).at("teams"));
        }
        for (name, team) in self.teams.iter() {
            faults.extend(team.idle_formations().map(|item| {
                let fault = Fault::new(
                    "these units stand in their team's formation, so their own does nothing",
                );
                fault
                    .fix("give them an `at`, or set `formation` and `spacing` on the team")
                    .at(item)
                    .under(&["teams", name, "units"])
            }));
        }
        faults
    }

    fn known_triangles(&self) -> u64 {
        self.unit_count()
    }

    fn build(&self, context: &Context<'_>) -> Result<Scenario, Failure> {
        context.spend(&["teams"], self.unit_count())?;
        let mut battle = BattleDef {
            rules: Rules::clone(&*context.get("rules", "rules")?),
            world: context.get("map", &self.map)?,
            tick_s: self.ticks_per_second.recip(),
            time_limit_s: self.time_limit.0,
            teams: self.teams.iter().map(|(name, _)| name.0.clone()).collect(),
            crowd: self.crowd().map_err(|fault| fault.at("onlookers"))?,
            deployments: Vec::new(),
        };
        let mut recruits = Vec::new();
        let mut teams_with = BTreeMap::<Name, BTreeSet<&Name>>::new();
        for (name, team) in self.teams.iter() {
            team.types().for_each(|unit| _ = teams_with.entry(unit.0).or_default().insert(&name.0));
        }
        let shares = &|unit: &Word| teams_with[&unit.0].len() > 1;
        for (id, (name, team)) in (0..).zip(self.teams.iter()) {
            let start =
                -0.5 * self.distance.0 * ahead(TAU * f64::from(id) / self.teams.len() as f64);
            recruits.extend(team.recruits(
                &Side { id: TeamId(id), name, start, orders: &self.orders, shares },
                context,
            )?);
        }
        team::number_namesakes(&mut recruits);

        // One fault for each item of `units` is enough.
        let items =
            recruits.chunk_by(|a, b| (a.deployment.team, a.item) == (b.deployment.team, b.item));
        let misplaced = |Recruit { deployment, item, .. }: &Recruit| {
            let fault = Fault::from(battle.check(deployment).err()?);
            let fault = fault.fix("change its team's `at`, `formation` or `spacing`, or the map");
            Some(fault.at(item).under(&["teams", &battle.teams[deployment.team.index()], "units"]))
        };
        let faults: Vec<Fault> =
            items.filter_map(|group| group.iter().find_map(misplaced)).collect();
        if !faults.is_empty() {
            return Err(faults.into());
        }

        let bots;
        (battle.deployments, bots) =
            recruits.into_iter().map(|recruit| (recruit.deployment, recruit.bot)).unzip();
        Ok(Scenario { name: context.name(), battle: Arc::new(battle), bots })
    }
}
