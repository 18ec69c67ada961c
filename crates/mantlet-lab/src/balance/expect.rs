//! Does what the packs expect of their balance still hold?

use std::fmt;

use mantlet::{Name, UVec2, quantity::tidy, view::Reader};
use mantlet_pack::{Expectation, Fault, Pack, Penetrates, Wins};
use serde::Serialize;

use super::{Contest, Job, Rate, contest::arena, statistics::percent};
use crate::{Error, map::Look, picture::Size, subject::Subject, target::Target, text};

/// The fights are always the same, so that a check passes or fails with the pack alone.
const SEED: u64 = 1;
/// After every so many fights, a clear case ends. It is even, so that sides are swapped evenly.
const BATCH: u64 = 50;
/// A case is clear at this many standard deviations, which allows for looking many times.
const Z_CLEAR: f64 = 3.5;
/// The lines along each side of the grid that is laid over a unit.
const LINES: u32 = 240;

/// One expectation, and what was found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tested {
    /// Its name.
    pub name: Name,
    /// Whether what was measured is within its bounds.
    pub holds: bool,
    /// What was measured, in words.
    pub measure: String,
    /// Its share, from 0 to 1. A chance to penetrate has no noise, and so no width.
    #[serde(flatten)]
    pub found: Rate,
    /// The fights that were played, for a win rate.
    pub runs: Option<u64>,
    /// The least that is expected.
    pub at_least: Option<f64>,
    /// The most.
    pub at_most: Option<f64>,
}

/// Tests the user's expectations or, if there is no user's pack, the built-in ones.
pub(crate) fn test_all(pack: &Pack, job: &Job) -> Result<Vec<Tested>, Error> {
    let chosen = pack.list(Some("expect"))?;
    let chosen = chosen.iter().filter(|it| !it.built_in || !pack.has_user_files());
    let tested = chosen.map(|it| test(pack, &it.name, &*pack.expectation(&it.name)?, job));
    let tested = tested.collect::<Result<_, _>>()?;
    job.go_on("the check")?;
    Ok(tested)
}

fn test(pack: &Pack, name: &Name, expected: &Expectation, job: &Job) -> Result<Tested, Error> {
    let [at_least, at_most] = [expected.at_least, expected.at_most].map(|it| it.map(|it| it.0));
    let bounds = [at_least.unwrap_or(0.0), at_most.unwrap_or(1.0)];
    let (measure, found, runs) = match (&expected.wins, &expected.penetrates) {
        (Some(wins), _) => win_rate(pack, wins, bounds, expected.runs.into(), job),
        (_, Some(shot)) => penetration(pack, shot),
        (None, None) => Err(Fault::new("nothing is measured").into()),
    }
    .map_err(|mut error| {
        for error in error.errors.iter_mut().filter(|it| it.location.is_none()) {
            error.message = format!("in `expect.{name}`: {}", error.message);
        }
        error
    })?;
    let holds = (bounds[0]..=bounds[1]).contains(&found.value);
    Ok(Tested { name: name.clone(), holds, measure, found, runs, at_least, at_most })
}

type Measured = (String, Rate, Option<u64>);

fn win_rate(
    pack: &Pack,
    wins: &Wins,
    bounds: [f64; 2],
    most: u64,
    job: &Job,
) -> Result<Measured, Error> {
    let scenario = wins.scenario.as_ref().map(|it| it.as_str());
    let (contest, team, measure) =
        if let Some((unit, enemy)) = wins.unit.as_ref().zip(wins.against.as_ref()) {
            let contest = Contest::between(
                pack,
                &arena(pack, scenario, unit)?,
                [unit, enemy].map(|it| it.as_str()),
            )?;
            (contest, 0, format!("{} beats {}", unit.0, enemy.0))
        } else {
            let contest = Contest::new(pack, scenario.unwrap_or_default())?;
            let team = contest.team(wins.team.as_ref().map(|it| it.as_str()))?;
            let measure = format!("{} wins {}", contest.teams()[team], contest.scenario().name);
            (contest, team, measure)
        };
    let mut tally = contest.empty_tally();
    let is_clear = |Rate { low, high, .. }: Rate| {
        high < bounds[0] || low > bounds[1] || (low >= bounds[0] && high <= bounds[1])
    };
    job.plan(most);
    while tally.runs < most && !job.is_cancelled() {
        let batch = BATCH.min(most - tally.runs);
        contest.play_on(&mut tally, (SEED, 0), batch, job)?;
        if is_clear(tally.score_within(Z_CLEAR, team)) {
            break;
        }
    }
    Ok((measure, tally.score(team), Some(tally.runs)))
}

fn penetration(pack: &Pack, shot: &Penetrates) -> Result<Measured, Error> {
    let subject = Subject::new(pack, &[], &Target::named(&shot.unit), &shot.shell)?;
    let size = Size::new(LINES, LINES).map_err(Fault::new)?;
    let (yaw, pitch, range_m) = (shot.yaw.0, shot.pitch.0, shot.range.0);
    let look = Look { yaw, pitch, range_m, size, bare: true, ..Look::default() };
    let (panels, pose) = (look.panels(&subject)?, subject.pose(look.aim));
    let (trial, mut reader) = (subject.trial(&pose), Reader::default());

    let (mut chances, mut lines, mut zones) = (0.0, 0u32, std::collections::BTreeSet::new());
    let pixels = (0..LINES * LINES).map(|at| UVec2::new(at % LINES, at / LINES));
    for ray in pixels.filter_map(|pixel| panels[0].ray(pixel)) {
        let reading = reader.read(&trial, ray);
        let Some(spot) = reading.first else { continue };
        let zone = &subject.unit.hull.plate(spot).zone;
        zones.insert(zone.as_str());
        if shot.zone.as_ref().is_none_or(|wanted| wanted.0 == *zone) {
            (chances, lines) = (chances + reading.chance, lines + 1);
        }
    }
    let zone = shot.zone.as_ref().map_or("", |it| it.as_str());
    if lines == 0 {
        return Err(Fault::unknown("zone in sight", zone, zones).into());
    }
    let value = chances / f64::from(lines);
    let target = format!("{} {zone}", shot.unit.0);
    let measure =
        format!("{} penetrates {} at {} m", shot.shell.0, target.trim_end(), tidy(range_m));
    Ok((measure, Rate { value, low: value, high: value }, None))
}

impl fmt::Display for Tested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected =
            match (self.at_least.map(text::tidy_percent), self.at_most.map(text::tidy_percent)) {
                (Some(least), Some(most)) => format!("{least} to {most}"),
                (Some(least), None) => format!("at least {least}"),
                (None, most) => format!("at most {}", most.unwrap_or_default()),
            };
        let Rate { value, low, high } = self.found;
        let found = match self.runs {
            Some(runs) => format!("{} of {runs} fights", percent(value)),
            None => format!("{} of hits", text::chance(value)),
        };
        let is_close =
            self.at_least.into_iter().chain(self.at_most).any(|it| low < it && it < high);
        let close =
            if is_close { " That is within noise of a bound; more `runs` would tell." } else { "" };
        let verdict = if self.holds { "holds " } else { "BROKEN" };
        let line = format!(
            "{verdict}  {}: {} in {found}; expected {expected}.{close}",
            self.name, self.measure
        );
        f.write_str(&text::printable(&line))
    }
}
