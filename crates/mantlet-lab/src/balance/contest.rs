//! A fight that is played again and again, each time with another seed.

use std::{ops::Range, sync::Arc};

use mantlet::{
    Name, Scenario,
    battle::{Battle, BattleDef, TeamId},
    dice::{Dice, Purpose},
};
use mantlet_pack::{Fault, Pack};
use serde_json::Value as Json;

use super::{Job, Tally, scribe::Scribe};
use crate::Error;

/// The most runs of one question.
pub const MOST_RUNS: u64 = 1_000_000_000;

/// The seed of run number `run`, for `fight --seed`. Series of different seeds do not overlap.
pub fn seed_of(seed: u64, run: u64) -> u64 {
    // With 48 bits, JavaScript and spreadsheets hold it exactly.
    let mut roll = Dice::new(seed, u32::MAX, Purpose::Deployment).roll_number(run);
    (roll.unit() * (1u64 << 48) as f64) as u64
}

pub fn check_runs(runs: u64, least: u64) -> Result<u64, Fault> {
    let is_sound = (least..=MOST_RUNS).contains(&runs);
    is_sound.then_some(runs).ok_or_else(|| Fault::new(format!("give {least} to {MOST_RUNS} runs")))
}

/// A scenario, built once for all its runs.
#[derive(Clone, Debug)]
pub struct Contest {
    /// Runs take these in turn.
    setups: Vec<Arc<Scenario>>,
}

impl Contest {
    /// The scenario as it stands.
    pub(super) fn new(pack: &Pack, scenario: &str) -> Result<Self, Error> {
        Ok(Self { setups: vec![pack.scenario(scenario)?] })
    }

    /// A scenario of two teams, with the first of `units` for every unit of the first team and the
    /// second for the other's. They change places in every other run.
    pub(super) fn between(pack: &Pack, scenario: &str, units: [&str; 2]) -> Result<Self, Error> {
        let (arena, units) =
            (pack.scenario(scenario)?, [pack.unit(units[0])?, pack.unit(units[1])?]);
        if arena.battle.teams.len() != 2 {
            return Err(Fault::new(format!("`{}` does not have two teams", arena.name)).into());
        }
        let setup = |swap: u8| {
            let mut battle = BattleDef::clone(&arena.battle);
            for deployment in &mut battle.deployments {
                deployment.team = TeamId(deployment.team.0 ^ swap);
                deployment.unit = Arc::clone(&units[deployment.team.index()]);
                // A crew would be one side's gain, and may not fit the unit.
                deployment.crew.clear();
            }
            Arc::new(Scenario { battle: Arc::new(battle), ..Scenario::clone(&arena) })
        };
        Ok(Self { setups: vec![setup(0), setup(1)] })
    }

    pub(super) fn scenario(&self) -> &Scenario {
        &self.setups[0]
    }

    pub(super) fn teams(&self) -> &[Name] {
        &self.scenario().battle.teams
    }

    /// The index of the team of this name, or of the first.
    pub(super) fn team(&self, name: Option<&str>) -> Result<usize, Fault> {
        let Some(typed) = name else { return Ok(0) };
        let (name, teams) = (Name::new(typed), self.teams());
        let unknown = || Fault::unknown("team", typed, teams.iter().map(Name::as_str));
        teams.iter().position(|team| *team == name).ok_or_else(unknown)
    }

    pub(super) fn empty_tally(&self) -> Tally {
        Tally::new(self.teams().len())
    }

    /// Plays one run to its verdict, and counts it into `tally` if there is one.
    pub(super) fn play(
        &self,
        seed: u64,
        run: u64,
        tally: Option<&mut Tally>,
    ) -> Result<Battle, Error> {
        let setup = &self.setups[(run % self.setups.len() as u64) as usize];
        let mut fight = setup.start(seed_of(seed, run))?;
        let mut scribe = tally.map(|tally| Scribe::new(tally, run, &fight.battle));
        while fight.battle.verdict().is_none() {
            if !fight.step(&[])?.is_empty()
                && let Some(scribe) = &mut scribe
            {
                scribe.follow(&fight.battle);
            }
        }
        Ok(fight.battle)
    }

    /// Adds the next `count` runs, of a series that starts at run `first`, to `tally`.
    pub(super) fn play_on(
        &self,
        tally: &mut Tally,
        (seed, first): (u64, u64),
        count: u64,
        job: &Job,
    ) -> Result<(), Error> {
        let start = first + tally.runs;
        let (more, _) = play_all(std::slice::from_ref(self), seed, start..start + count, job)?;
        tally.merge(&more[0]);
        Ok(())
    }
}

/// Plays `runs` of each contest. Gives a tally for each, and the runs that were played.
pub fn play_all(
    contests: &[Contest],
    seed: u64,
    runs: Range<u64>,
    job: &Job,
) -> Result<(Vec<Tally>, Range<u64>), Error> {
    let empty = || contests.iter().map(Contest::empty_tally).collect::<Vec<_>>();
    let (sums, played) = job.spread(runs, contests.len(), empty, |tallies, run, index| {
        contests[index].play(seed, run, Some(&mut tallies[index]))?;
        job.count_fight();
        Ok(())
    })?;
    let mut total = empty();
    for sum in sums {
        total.iter_mut().zip(&sum).for_each(|(total, tally)| total.merge(tally));
    }
    Ok((total, played))
}

/// The scenario that was asked for, or the first that is a duel of two units of `unit`'s kind.
pub fn arena(pack: &Pack, asked: Option<&str>, unit: &str) -> Result<Name, Error> {
    if let Some(scenario) = asked {
        return Ok(pack.scenario(scenario)?.name.clone());
    }
    pack.resolved("unit", unit)?;
    let units = pack.list(Some("unit"))?;
    let kind_of = |name: &str| units.iter().find(|it| it.name == Name::new(name)).map(|it| it.kind);
    let is_one_of_its_kind = |team: &Json| match team["units"].as_array().map(Vec::as_slice) {
        Some([only]) if only["count"].as_u64().unwrap_or(1) == 1 => {
            only.as_str().or(only["unit"].as_str()).and_then(kind_of) == kind_of(unit)
        }
        _ => false,
    };
    for scenario in pack.list(Some("scenario"))? {
        let table = pack.resolved("scenario", &scenario.name)?;
        let teams = table["teams"].as_object();
        if teams.is_some_and(|teams| teams.len() == 2 && teams.values().all(is_one_of_its_kind)) {
            return Ok(scenario.name);
        }
    }
    let fault = Fault::new(format!("no scenario is a duel of units such as `{unit}`"));
    Err(fault.fix("name a scenario of two teams").into())
}
