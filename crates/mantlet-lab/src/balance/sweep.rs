//! How does the result change over a range of one value, or of two?

use mantlet::Name;
use mantlet_pack::{Fault, Pack};
use mantlet_store::Cell;
use serde::Serialize;

use super::{
    Contest, Job, Page, Rate, Report, Span, Study, Tally,
    contest::check_runs,
    dial::Dial,
    page::{Block, cells, header, settings_of, setup, stopped_early},
    statistics::percent,
    study,
};
use crate::{
    Error,
    chart::{Axis, Chart, Lines, Panel, Series},
};

/// Each point keeps its own map and units.
const MOST_POINTS: usize = 1000;

/// Asks for a scenario to be played at evenly spaced values, each on the same seeds.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The scenario's name.
    pub scenario: String,
    /// One or two keys, each with its range.
    pub vary: Vec<Span>,
    /// How many values each takes, the ends included: 9 for one key and 5 for two, by default.
    pub steps: Option<usize>,
    /// Whose win rate is shown; by default the first team's.
    pub team: Option<String>,
    /// The fights at each point.
    pub runs: u64,
    /// The same seed gives the same fights.
    pub seed: u64,
}

/// The answer to [`Sweep`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Swept {
    /// The scenario's name.
    pub scenario: Name,
    /// Whose win rate it is.
    pub team: Name,
    /// The seed of the series.
    pub seed: u64,
    /// The overrides that were in force.
    pub settings: Vec<String>,
    /// The fights at each point.
    pub runs: u64,
    /// Whether it was stopped before it was done.
    pub cancelled: bool,
    /// What was varied, in full.
    pub keys: Vec<String>,
    /// The unit of each; empty for a plain number.
    pub units: Vec<String>,
    /// The value of each in the pack.
    pub current: Vec<Option<f64>>,
    /// The first key runs fastest.
    pub points: Vec<Point>,
}

/// The result at one value of each key.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Point {
    /// One for each key, in its unit.
    pub values: Vec<f64>,
    /// With draws shared.
    pub win_rate: Rate,
    /// The share that no one won.
    pub draw_rate: Rate,
    /// The mean length of a fight.
    pub duration_s: Option<f64>,
}

impl Sweep {
    /// Plays the fights.
    pub fn answer(&self, pack: &Pack, job: &Job) -> Result<Swept, Error> {
        let report = study::answer(self, pack, job)?;
        Ok(Swept { cancelled: report.runs < self.runs, ..report })
    }

    /// The dials, and their values at each point.
    fn grid(&self, pack: &Pack) -> Result<(Vec<Dial>, Vec<Vec<f64>>), Error> {
        let count = self.vary.len() as u32;
        let steps = self.steps.unwrap_or(if count == 1 { 9 } else { 5 });
        if !(1..=2).contains(&count) {
            return Err(Fault::new("a sweep varies one or two values").into());
        }
        if steps < 2 || steps.saturating_pow(count) > MOST_POINTS {
            let problem = format!("a sweep has at least 2 steps, and at most {MOST_POINTS} points");
            return Err(Fault::new(problem).into());
        }
        let (mut dials, mut points) = (Vec::<Dial>::new(), vec![Vec::new()]);
        for span in &self.vary {
            let (dial, ends) = Dial::over(pack, span)?;
            let [low, high] = ends.ok_or_else(|| {
                Fault::new(format!("`{}` has no range", span.key))
                    .fix(format!("write {}=FROM..TO", span.key))
            })?;
            if dials.iter().any(|other| other.key.to_string() == dial.key.to_string()) {
                return Err(Fault::new(format!("`{}` is varied twice", dial.key)).into());
            }
            let at =
                |step: usize| dial.round(low + (high - low) * step as f64 / (steps - 1) as f64, 6);
            let mut values: Vec<f64> = (0..steps).map(at).collect();
            values.dedup();
            let with = |value: &f64| {
                points.iter().map(|it| [&it[..], &[*value]].concat()).collect::<Vec<_>>()
            };
            points = values.iter().flat_map(with).collect();
            dials.push(dial);
        }
        Ok((dials, points))
    }
}

impl Study for Sweep {
    type Report = Swept;

    fn contests(&self, pack: &Pack) -> Result<Vec<Contest>, Error> {
        Contest::new(pack, &self.scenario)?.team(self.team.as_deref())?;
        let (dials, points) = self.grid(pack)?;
        let contest = |values: &Vec<f64>| {
            let settings: Vec<_> =
                dials.iter().zip(values).map(|(dial, &it)| dial.at(it)).collect();
            Contest::new(&pack.set(&settings)?, &self.scenario)
        };
        points.iter().map(contest).collect()
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn runs(&self) -> Result<u64, Fault> {
        check_runs(self.runs, 1)
    }

    fn subject(&self) -> String {
        format!("sweep {} {:?} {:?}", Name::new(&self.scenario), self.vary, self.steps)
    }

    fn report(&self, pack: &Pack, contests: &[Contest], tallies: &[Tally]) -> Result<Swept, Error> {
        let ((dials, points), team) = (self.grid(pack)?, contests[0].team(self.team.as_deref())?);
        let point = |(values, (tally, contest)): (Vec<f64>, (&Tally, &Contest))| Point {
            values,
            win_rate: tally.score(team),
            draw_rate: tally.draw_rate(),
            duration_s: tally.duration.spread(contest.scenario().battle.tick_s).map(|it| it.mean),
        };
        Ok(Swept {
            scenario: contests[0].scenario().name.clone(),
            team: contests[0].teams()[team].clone(),
            seed: self.seed,
            settings: settings_of(pack),
            runs: tallies[0].runs,
            cancelled: false,
            keys: dials.iter().map(|it| it.key.to_string()).collect(),
            units: dials.iter().map(|it| it.unit.clone()).collect(),
            current: dials.iter().map(|it| it.now).collect(),
            points: points.into_iter().zip(tallies.iter().zip(contests)).map(point).collect(),
        })
    }
}

impl Swept {
    fn text(&self, key: usize, point: &Point) -> String {
        mantlet::quantity::join(&point.values[key].to_string(), &self.units[key]).trim_end().into()
    }

    fn texts(&self, point: &Point) -> Vec<String> {
        (0..self.keys.len()).map(|key| self.text(key, point)).collect()
    }

    /// The points that share a value of the second key.
    fn curves(&self) -> impl Iterator<Item = &[Point]> {
        self.points.chunk_by(|a, b| a.values.get(1) == b.values.get(1))
    }

    fn chart(&self) -> Chart {
        let name =
            |curve: &[Point]| self.keys.get(1).map_or(String::new(), |_| self.text(1, &curve[0]));
        let wins = |curve: &[Point]| {
            rate_series(name(curve), curve.iter().map(|it| (it.values[0], it.win_rate)))
        };
        let lengths = |curve: &[Point]| {
            Series::new(
                name(curve),
                curve.iter().filter_map(|it| Some((it.values[0], it.duration_s?))),
            )
        };
        let panels = vec![
            Panel::new(Axis::new("Win rate", "%"), self.curves().map(wins).collect()),
            Panel::new(Axis::new("Mean fight", "s"), self.curves().map(lengths).collect()),
        ];
        let mut lines = Lines::new(Axis::new(&self.keys[0], &self.units[0]), panels);
        lines.marks.extend(self.current[0].map(|now| (now, "in the pack".into())));
        let by = self.keys.get(1).map_or(String::new(), |key| format!("; a curve for each {key}"));
        Chart::lines(format!("How often {} wins", self.team), lines)
            .with_subtitle(format!("Bands are 95% intervals{by}"))
    }

    fn finding(&self) -> Option<String> {
        let by_rate = |a: &&Point, b: &&Point| a.win_rate.value.total_cmp(&b.win_rate.value);
        let (least, most) =
            (self.points.iter().min_by(by_rate)?, self.points.iter().max_by(by_rate)?);
        if least.win_rate.high >= most.win_rate.low {
            return Some(format!(
                "Over this range, {}'s win rate changes by no more than noise.",
                self.team
            ));
        }
        let [least, most] = [least, most].map(|it| {
            format!("{} at {}", percent(it.win_rate.value), self.texts(it).join(" with "))
        });
        Some(format!("{} wins from {least} to {most}.", self.team))
    }
}

/// A curve of win rates in percent, with their intervals as its band.
pub fn rate_series(name: String, rates: impl Iterator<Item = (f64, Rate)> + Clone) -> Series {
    Series::new(name, rates.clone().map(|(x, rate)| (x, 100.0 * rate.value)))
        .with_band(rates.map(|(x, rate)| (x, 100.0 * rate.low, 100.0 * rate.high)))
}

impl Report for Swept {
    fn page(&self) -> Page {
        let table = if let [first, second] = &self.keys[..] {
            let row = |curve: &[Point]| {
                (self.text(1, &curve[0]), curve.iter().map(|it| Some(it.win_rate)).collect())
            };
            Block::Heat {
                title: format!("Win rate by {first} (across) and {second} (down)"),
                columns: self.curves().take(1).flatten().map(|it| self.text(0, it)).collect(),
                rows: self.curves().map(row).collect(),
            }
        } else {
            let row = |it: &Point| {
                let length = it.duration_s.map_or("-".into(), |it| format!("{it:.1} s"));
                let (wins, draws) = (percent(it.win_rate.value), percent(it.draw_rate.value));
                vec![self.text(0, it), wins, it.win_rate.interval(), draws, length]
            };
            let header = ["value", "win rate", "95% interval", "draws", "mean fight"];
            Block::table(&self.keys[0], &header, 1, self.points.iter().map(row))
        };
        Page {
            title: format!("Sweep of {}", self.keys.join(" and ")),
            setup: setup(
                format!("{} fights a point in {}", self.runs, self.scenario),
                self.seed,
                &self.settings,
            ),
            findings: stopped_early(self.cancelled).into_iter().chain(self.finding()).collect(),
            blocks: vec![Block::Chart(self.chart()), table],
            method: "A draw is shared between the teams. Every point plays the same seeds. Intervals \
                     are Wilson's, at 95%.",
        }
    }

    fn rows(&self) -> Vec<Vec<Cell>> {
        let axis = |(key, unit)| Cell::Text(Axis::new(key, unit).to_string());
        let keys = self.keys.iter().zip(&self.units).map(axis);
        let header =
            keys.chain(header(&["runs", "win_rate", "low", "high", "draw_rate", "duration_s"]));
        let row = |it: &Point| {
            let values = it.values.iter().copied().chain([self.runs as f64]).map(Cell::from);
            let rest = [it.draw_rate.value.into(), it.duration_s.map_or("".into(), Cell::from)];
            values.chain(cells(it.win_rate)).chain(rest).collect()
        };
        [header.collect()].into_iter().chain(self.points.iter().map(row)).collect()
    }
}
