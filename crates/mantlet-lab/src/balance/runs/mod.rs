//! Who wins a scenario, how soon, and by what?

mod layout;

use std::{collections::BTreeMap, path::PathBuf, slice};

use mantlet::Name;
use mantlet_pack::{Fault, Pack};
use serde::Serialize;

use super::{
    Contest, Job, Rate, Spread, Study, Tally,
    contest::{MOST_RUNS, check_runs},
    page::settings_of,
    scribe::health_left,
    seed_of,
    statistics::runs_for,
    tally::{Counts, Ledger, PARTS_OF_HP, Team},
};
use crate::{Error, command, story};

/// With an `error` to reach, it is looked at after every so many runs.
const BATCH: u64 = 200;

/// Asks for a scenario to be played many times.
#[derive(Clone, Debug)]
pub struct Balance {
    /// The scenario's name.
    pub scenario: String,
    /// How many fights: 1,000 by default, or with an `error` as many as that takes.
    pub runs: Option<u64>,
    /// Stops once every team's interval reaches no farther than this to each side; a share.
    pub error: Option<f64>,
    /// The same seed gives the same fights.
    pub seed: u64,
    /// The paths that the pack was loaded from, for the commands in the report.
    pub packs: Vec<PathBuf>,
}

/// The answer to [`Balance`]. Damage and counts are means for one fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Balanced {
    /// The scenario's name.
    pub scenario: Name,
    /// The seed of the series.
    pub seed: u64,
    /// The overrides that were in force.
    pub settings: Vec<String>,
    /// How many fights were played.
    pub runs: u64,
    /// Whether it was stopped before it was done.
    pub cancelled: bool,
    /// In the scenario's order.
    pub teams: Vec<Name>,
    /// The share of all fights that each team won.
    pub win_rate: BTreeMap<Name, Rate>,
    /// The share that no one won.
    pub draw_rate: Rate,
    /// How many of those reached the time limit.
    pub out_of_time: u64,
    /// Of the whole fight.
    pub duration_s: Option<Spread>,
    /// From a unit's first harm by a weapon to its end.
    pub time_to_kill_s: Option<Spread>,
    /// The share of all hits that bounced off.
    pub bounce_rate: Option<f64>,
    /// What each team's weapons did, the most damage first.
    pub weapons: Vec<WeaponRow>,
    /// What else harmed each team, such as fire. These have only damage.
    pub hazards: Vec<WeaponRow>,
    /// Where each team was hit.
    pub zones: Vec<ZoneRow>,
    /// What each team lost.
    pub components: Vec<ComponentRow>,
    /// A typical fight, and the extreme ones.
    pub fights: Vec<Telling>,
}

/// One type of shot, of one team.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WeaponRow {
    /// How many were fired.
    pub shots: f64,
    /// What they did.
    #[serde(flatten)]
    pub struck: ZoneRow,
}

/// The hits on one zone of a team, or by one of its weapons.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ZoneRow {
    /// Whose it is.
    pub team: Name,
    /// Its name.
    pub name: Name,
    /// On units that were still in the fight.
    pub hits: f64,
    /// The share of those that got through.
    pub penetration_rate: Option<f64>,
    /// The share that bounced off.
    pub bounce_rate: Option<f64>,
    /// To all components together.
    pub damage_hp: f64,
}

/// One component of a team's units.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ComponentRow {
    /// Whose it is.
    pub team: Name,
    /// Its name.
    pub name: Name,
    /// From all causes.
    pub damage_hp: f64,
    /// How often it broke.
    pub breaks: f64,
    /// How often that ended its unit.
    pub kills: f64,
}

/// A fight that is worth watching.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Telling {
    /// `typical`, `shortest`, `longest`, `closest` or `most one-sided`. The last four were won.
    pub kind: &'static str,
    /// For `fight --seed`.
    pub seed: u64,
    /// The team that won, if one did.
    pub winner: Option<Name>,
    /// On the battle's clock.
    pub duration_s: f64,
    /// The share of its units' vital HP that the winner had left.
    pub health_left: f64,
    /// What plays it.
    pub command: String,
}

impl Balance {
    /// The default question about a scenario.
    pub fn of(scenario: &str) -> Self {
        Self { scenario: scenario.into(), runs: None, error: None, seed: 1, packs: Vec::new() }
    }

    /// Plays the fights.
    pub fn answer(&self, pack: &Pack, job: &Job) -> Result<Balanced, Error> {
        let most = self.runs()?;
        let contest = Contest::new(pack, &self.scenario)?;
        let mut tally = contest.empty_tally();
        let is_done = |tally: &Tally| tally.runs == most || self.is_settled(slice::from_ref(tally));
        while !is_done(&tally) && !job.is_cancelled() {
            let needed = |error| win_rates(&tally).map(|rate| runs_for(error, rate.value)).max();
            let planned = self.error.and_then(needed).map_or(most, |it| it.min(most));
            job.plan(planned.saturating_sub(tally.runs));
            let batch = self.batch().unwrap_or(most).min(most - tally.runs);
            contest.play_on(&mut tally, (self.seed, 0), batch, job)?;
        }
        let cancelled = !is_done(&tally);
        Ok(Balanced { cancelled, ..self.report(pack, &[contest], &[tally])? })
    }

    fn tellings(
        &self,
        pack: &Pack,
        contest: &Contest,
        tally: &Tally,
    ) -> Result<Vec<Telling>, Error> {
        let extremes = tally.extremes.iter().flat_map(|it| {
            let kinds = ["shortest", "longest", "closest", "most one-sided"];
            kinds.into_iter().zip([it.shortest.1, it.longest.1, it.closest.1, it.most_one_sided.1])
        });
        let telling = |(kind, run)| {
            let (battle, seed) = (contest.play(self.seed, run, None)?, seed_of(self.seed, run));
            let words = ["fight", &contest.scenario().name, "--seed", &seed.to_string()];
            Ok(Telling {
                kind,
                seed,
                winner: story::winner(&battle),
                duration_s: battle.time_s(),
                health_left: health_left(&battle),
                command: command::on_pack(words.map(String::from).into(), pack, &self.packs)?,
            })
        };
        let typical = tally.duration.median_run().map(|run| ("typical", run));
        typical.into_iter().chain(extremes).map(telling).collect()
    }
}

pub fn check_error(error: f64) -> Result<f64, Fault> {
    let refusal = || Fault::new("the error is from 0.01% to 25%");
    (0.0001..=0.25).contains(&error).then_some(error).ok_or_else(refusal)
}

fn win_rates(tally: &Tally) -> impl Iterator<Item = Rate> {
    tally.teams.iter().map(|team| Rate::new(team.wins as f64, tally.runs))
}

impl Study for Balance {
    type Report = Balanced;

    fn contests(&self, pack: &Pack) -> Result<Vec<Contest>, Error> {
        Ok(vec![Contest::new(pack, &self.scenario)?])
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn runs(&self) -> Result<u64, Fault> {
        self.error.map(check_error).transpose()?;
        check_runs(self.runs.unwrap_or(if self.error.is_some() { MOST_RUNS } else { 1000 }), 1)
    }

    fn batch(&self) -> Option<u64> {
        self.error.map(|_| BATCH)
    }

    fn is_settled(&self, tallies: &[Tally]) -> bool {
        let is_sharp = |tally: &Tally| {
            let is_due = tally.runs > 0 && tally.runs.is_multiple_of(BATCH);
            is_due && win_rates(tally).all(|rate| self.error.is_some_and(|it| rate.error() <= it))
        };
        tallies.iter().all(is_sharp)
    }

    fn subject(&self) -> String {
        format!("balance {}", Name::new(&self.scenario))
    }

    fn report(
        &self,
        pack: &Pack,
        contests: &[Contest],
        tallies: &[Tally],
    ) -> Result<Balanced, Error> {
        let (contest, tally) = (&contests[0], &tallies[0]);
        let (teams, tick_s) = (contest.teams(), contest.scenario().battle.tick_s);
        let mean = |count: u64| count as f64 / tally.runs as f64;
        let entries = |ledger: fn(&Team) -> &Ledger| {
            let mut all = Vec::new();
            for (name, team) in teams.iter().zip(&tally.teams) {
                let first = all.len();
                all.extend(
                    ledger(team).0.iter().map(|(it, counts)| (name.clone(), it.clone(), *counts)),
                );
                all[first..].sort_by_key(|(.., counts)| std::cmp::Reverse(counts.damage));
            }
            all.into_iter()
        };
        let struck = |(team, name, it): (Name, Name, Counts)| ZoneRow {
            team,
            name,
            hits: mean(it.hits),
            penetration_rate: share(it.penetrations as f64, it.hits as f64),
            bounce_rate: share(it.bounces as f64, it.hits as f64),
            damage_hp: mean(it.damage) / PARTS_OF_HP,
        };
        let weapon = |it: (_, _, Counts)| WeaponRow { shots: mean(it.2.shots), struck: struck(it) };
        let component = |(team, name, it): (Name, Name, Counts)| ComponentRow {
            team,
            name,
            damage_hp: mean(it.damage) / PARTS_OF_HP,
            breaks: mean(it.breaks),
            kills: mean(it.kills),
        };
        let of_all =
            |count: fn(Counts) -> u64| entries(|it| &it.weapons).map(|it| count(it.2) as f64).sum();
        Ok(Balanced {
            scenario: contest.scenario().name.clone(),
            seed: self.seed,
            settings: settings_of(pack),
            runs: tally.runs,
            cancelled: false,
            teams: teams.to_vec(),
            win_rate: teams.iter().cloned().zip(win_rates(tally)).collect(),
            draw_rate: tally.draw_rate(),
            out_of_time: tally.out_of_time,
            duration_s: tally.duration.spread(tick_s),
            time_to_kill_s: tally.time_to_kill.spread(tick_s),
            bounce_rate: share(of_all(|it| it.bounces), of_all(|it| it.hits)),
            weapons: entries(|it| &it.weapons).map(weapon).collect(),
            hazards: entries(|it| &it.hazards).map(weapon).collect(),
            zones: entries(|it| &it.zones).map(struck).collect(),
            components: entries(|it| &it.components).map(component).collect(),
            fights: self.tellings(pack, contest, tally)?,
        })
    }
}

fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}
