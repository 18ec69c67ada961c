//! Which units beat which?

use mantlet::Name;
use mantlet_pack::{Fault, Pack};
use mantlet_store::Cell;
use serde::Serialize;

use super::{
    Contest, Job, Page, Rate, Report, Study, Tally,
    contest::{arena, check_runs},
    page::{Block, cells, header, settings_of, setup, stopped_early},
    statistics::percent,
    study,
};
use crate::Error;

const MOST_UNITS: usize = 100;

/// Asks for every unit of a set to fight every other, on each side in turn.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// Names of units, or of kinds such as `tanks` for all of them.
    pub units: Vec<String>,
    /// A scenario of two teams, whose units they replace. By default, the first duel of their kind.
    pub scenario: Option<String>,
    /// The fights of each pair. An odd number is rounded up, so that each has each side as often.
    pub runs: u64,
    /// The same seed gives the same fights.
    pub seed: u64,
}

/// The answer to [`Matrix`]. In its win rates, a draw is half a win.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ranked {
    /// Where they fought.
    pub scenario: Name,
    /// Its two teams, whose units were replaced.
    pub teams: Vec<Name>,
    /// The seed of the series.
    pub seed: u64,
    /// The overrides that were in force.
    pub settings: Vec<String>,
    /// The fights of each pair.
    pub runs: u64,
    /// Whether it was stopped before it was done.
    pub cancelled: bool,
    /// The strongest first.
    pub units: Vec<Standing>,
    /// Every pair, both ways round.
    pub pairs: Vec<Pairing>,
}

/// How one unit did against all others.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Its name.
    pub unit: Name,
    /// The mean of its win rates.
    pub win_rate: f64,
    /// How many others it beats beyond doubt: the whole interval is above 50%.
    pub beats: usize,
    /// How many beat it so.
    pub loses_to: usize,
    /// Whether it beats all others.
    pub dominant: bool,
    /// Whether all others beat it.
    pub useless: bool,
}

/// One unit against another.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pairing {
    /// Whose win rate it is.
    pub unit: Name,
    /// Its enemy.
    pub against: Name,
    /// With a draw as half a win.
    pub win_rate: Rate,
    /// The share that neither won.
    pub draw_rate: Rate,
}

impl Matrix {
    /// Plays the fights.
    pub fn answer(&self, pack: &Pack, job: &Job) -> Result<Ranked, Error> {
        let report = study::answer(self, pack, job)?;
        Ok(Ranked { cancelled: report.runs < self.runs()?, ..report })
    }

    fn names(&self, pack: &Pack) -> Result<Vec<Name>, Error> {
        let (all, mut names) = (pack.list(Some("unit"))?, Vec::new());
        for typed in &self.units {
            let of_kind = pack.list(Some(typed)).unwrap_or_default();
            let of_kind: Vec<Name> =
                of_kind.into_iter().filter(|it| all.contains(it)).map(|it| it.name).collect();
            let found = match pack.resolved("unit", typed) {
                Ok(_) => vec![Name::new(typed)],
                Err(error) if of_kind.is_empty() => return Err(error),
                Err(_) => of_kind,
            };
            let new: Vec<Name> = found.into_iter().filter(|name| !names.contains(name)).collect();
            names.extend(new);
        }
        if !(2..=MOST_UNITS).contains(&names.len()) {
            let fault =
                Fault::new(format!("a matrix has 2 to {MOST_UNITS} units, not {}", names.len()));
            return Err(fault.fix("name them, or a kind such as `tanks`").into());
        }
        Ok(names)
    }
}

fn pairs(names: &[Name]) -> impl Iterator<Item = [&Name; 2]> {
    names.iter().enumerate().flat_map(|(at, a)| names[at + 1..].iter().map(move |b| [a, b]))
}

impl Study for Matrix {
    type Report = Ranked;

    fn contests(&self, pack: &Pack) -> Result<Vec<Contest>, Error> {
        let names = self.names(pack)?;
        let scenario = arena(pack, self.scenario.as_deref(), &names[0])?;
        pairs(&names)
            .map(|pair| Contest::between(pack, &scenario, pair.map(Name::as_str)))
            .collect()
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn runs(&self) -> Result<u64, Fault> {
        Ok(check_runs(self.runs, 1)?.next_multiple_of(2))
    }

    fn subject(&self) -> String {
        format!("matrix {:?} {:?}", self.units, self.scenario)
    }

    fn report(
        &self,
        pack: &Pack,
        contests: &[Contest],
        tallies: &[Tally],
    ) -> Result<Ranked, Error> {
        let names = self.names(pack)?;
        let both_ways = pairs(&names).zip(tallies).flat_map(|(pair, tally)| {
            [0, 1].map(|side| Pairing {
                unit: pair[side].clone(),
                against: pair[1 - side].clone(),
                win_rate: tally.score(side),
                draw_rate: tally.draw_rate(),
            })
        });
        let (pairs, others): (Vec<Pairing>, _) = (both_ways.collect(), names.len() - 1);
        // A flag needs every one of its intervals to clear 50%, so it needs no wider ones.
        let standing = |unit: &Name| {
            let rates = || pairs.iter().filter(|it| it.unit == *unit).map(|it| it.win_rate);
            let beats = rates().filter(|rate| rate.low > 0.5).count();
            let loses_to = rates().filter(|rate| rate.high < 0.5).count();
            let win_rate = rates().map(|rate| rate.value).sum::<f64>() / others as f64;
            let (dominant, useless) = (beats == others, loses_to == others);
            Standing { unit: unit.clone(), win_rate, beats, loses_to, dominant, useless }
        };
        let mut units: Vec<Standing> = names.iter().map(standing).collect();
        units.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));
        Ok(Ranked {
            scenario: contests[0].scenario().name.clone(),
            teams: contests[0].teams().into(),
            seed: self.seed,
            settings: settings_of(pack),
            runs: tallies[0].runs,
            cancelled: false,
            units,
            pairs,
        })
    }
}

impl Ranked {
    fn findings(&self) -> Vec<String> {
        let flag = |it: &Standing| match (it.dominant, it.useless) {
            (true, _) => Some(format!("{} is dominant: it beats every other unit.", it.unit)),
            (_, true) => Some(format!("{} is useless here: every other unit beats it.", it.unit)),
            _ => None,
        };
        let mut findings: Vec<String> = self.units.iter().filter_map(flag).collect();
        if findings.is_empty() {
            findings.push("No unit beats all others, and none loses to all.".into());
        }
        let drawn: Vec<_> =
            self.pairs.iter().step_by(2).filter(|it| it.draw_rate.low > 0.25).collect();
        if let Some(most) =
            drawn.iter().max_by(|a, b| a.draw_rate.value.total_cmp(&b.draw_rate.value))
        {
            findings.push(format!(
                "Over a quarter of the fights are draws for {}; for {} and {}, {} are.",
                crate::text::counted(drawn.len(), "pair"),
                most.unit,
                most.against,
                percent(most.draw_rate.value)
            ));
        }
        findings
    }
}

impl Report for Ranked {
    fn page(&self) -> Page {
        let rates: std::collections::BTreeMap<_, _> =
            self.pairs.iter().map(|it| ((&it.unit, &it.against), it.win_rate)).collect();
        let heat_row = |own: &Standing| {
            let against = self.units.iter().map(|it| rates.get(&(&own.unit, &it.unit)).copied());
            (own.unit.to_string(), against.collect())
        };
        let standing = |it: &Standing| {
            let flag =
                [(it.dominant, "dominant"), (it.useless, "useless")].into_iter().find(|it| it.0);
            let name =
                flag.map_or(it.unit.to_string(), |(_, flag)| format!("{} ({flag})", it.unit));
            vec![name, percent(it.win_rate), it.beats.to_string(), it.loses_to.to_string()]
        };
        let heat = Block::Heat {
            title: "How often the row beats the column".into(),
            columns: self.units.iter().map(|it| it.unit.to_string()).collect(),
            rows: self.units.iter().map(heat_row).collect(),
        };
        let header = ["unit", "mean win rate", "beats", "loses to"];
        let played = format!("{} fights a pair in {}, sides swapped", self.runs, self.scenario);
        Page {
            title: format!("Matrix of {} units", self.units.len()),
            setup: setup(played, self.seed, &self.settings),
            findings: stopped_early(self.cancelled).into_iter().chain(self.findings()).collect(),
            blocks: vec![
                heat,
                Block::table("Ranking", &header, 1, self.units.iter().map(standing)),
            ],
            method: "A draw is half a win. One unit beats another if its whole 95% Wilson interval \
                     is above 50%.",
        }
    }

    fn rows(&self) -> Vec<Vec<Cell>> {
        let row = |it: &Pairing| {
            let names =
                [it.unit.as_str().into(), it.against.as_str().into(), (self.runs as f64).into()];
            [&names[..], &cells(it.win_rate), &[it.draw_rate.value.into()]].concat()
        };
        let header = header(&["unit", "against", "runs", "win_rate", "low", "high", "draw_rate"]);
        [header].into_iter().chain(self.pairs.iter().map(row)).collect()
    }
}
