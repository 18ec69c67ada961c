//! How long until this skill reaches that level, and how far does this much training go?

use std::fmt;

use mantlet::{
    Name,
    character::{Character, Course, Lesson, Rulebook, SCALE, Sheet},
    quantity::{self, Dimension},
};
use mantlet_pack::{Fault, Pack};
use mantlet_store::CharacterFile;
use serde::Serialize;

use super::amount;
use crate::{Error, text};

const SECONDS_PER_HOUR: f64 = 3600.0;

/// Asks for training. With neither a time nor a level, it asks for the way to the top.
#[derive(Clone, Debug, Default)]
pub struct Train {
    /// The skill.
    pub skill: String,
    /// One method throughout, or else the fastest at each level.
    pub method: Option<String>,
    /// For how long, such as `40 h`.
    pub time: Option<String>,
    /// Until this level or rank, such as `7` or `master`.
    pub until: Option<String>,
}

/// The answer to [`Train`].
#[derive(Clone, Debug, Serialize)]
pub struct Trained {
    /// Who.
    pub character: String,
    /// What.
    pub skill: Name,
    /// The level learned before.
    pub level_before: i32,
    /// The level learned after.
    pub level: i32,
    /// Its rank.
    pub rank: Name,
    /// How much of the next level is done, from 0 to 1.
    pub progress: f64,
    /// All the time spent, in hours.
    pub hours: f64,
    /// Level by level.
    pub lessons: Vec<Lesson>,
    /// The file that holds the result, unless this is only a forecast.
    pub file: Option<String>,
    #[serde(skip)]
    after: Character,
}

impl Train {
    /// What would come of it. Nothing is written.
    pub fn forecast(&self, sheet: &Sheet) -> Result<Trained, Fault> {
        let rulebook = sheet.rulebook();
        let skill = rulebook.skill_id(&self.skill)?;
        let seconds =
            self.time.as_ref().map(|time| quantity::parse(time, Dimension::Duration)).transpose();
        let seconds = seconds
            .map_err(|error| Fault::from(error).fix("write hours of training, such as `40h`"))?;
        let course = Course {
            skill,
            method: self.method.as_deref().map(Name::new),
            hours: seconds.map_or(f64::INFINITY, |seconds| seconds / SECONDS_PER_HOUR),
            level: self.until.as_ref().map_or(Ok(*SCALE.end()), |typed| level(rulebook, typed))?,
        };
        let (training, skill) = (sheet.train(&course)?, rulebook.value_name(skill));
        let level = training.character.learned(skill);
        Ok(Trained {
            character: sheet.character().name.clone(),
            skill: skill.clone(),
            level_before: sheet.character().learned(skill),
            level,
            rank: rulebook.rank(level).name.clone(),
            progress: rulebook.progress(&training.character, skill),
            hours: training.hours(),
            file: None,
            lessons: training.lessons,
            after: training.character,
        })
    }

    /// Trains, and saves the progress. With neither a time nor a level, it only forecasts.
    pub fn answer(&self, file: &mut CharacterFile, pack: &Pack) -> Result<Trained, Error> {
        let mut trained = self.forecast(file.sheet())?;
        if (self.time.is_some() || self.until.is_some()) && !trained.lessons.is_empty() {
            file.save(pack, &trained.after)?;
            trained.file = file.path().map(|path| path.display().to_string());
        }
        Ok(trained)
    }
}

/// A number, or the lowest level of a rank.
fn level(rulebook: &Rulebook, typed: &str) -> Result<i32, Fault> {
    let ranks = &rulebook.def().learning.ranks;
    let of_rank = || ranks.iter().find(|rank| rank.name == Name::new(typed)).map(|rank| rank.from);
    let unknown =
        || Fault::unknown("level or rank", typed, ranks.iter().map(|rank| rank.name.as_str()));
    typed.trim().parse().ok().or_else(of_rank).ok_or_else(unknown)
}

/// Rounded up, so that training for the time shown is enough.
fn hours(hours: f64) -> String {
    format!("{} h", (hours * 10.0 - 1e-6).ceil().max(0.0) / 10.0 + 0.0)
}

impl fmt::Display for Trained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level_before, level, .. } = *self;
        let (who, skill, rank) =
            (text::printable(&self.character), self.skill.title(), self.rank.title());
        if self.lessons.is_empty() {
            return writeln!(f, "{who} has {skill} {level} ({rank}) already; nothing changes.");
        }
        let progress = match (100.0 * self.progress) as u32 {
            _ if self.progress == 0.0 => String::new(),
            percent => format!(", and {percent}% of the way to {}", level + 1),
        };
        let verb = if self.file.is_some() { "trains" } else { "would train" };
        writeln!(
            f,
            "{who} {verb} {skill} for {}: from {level_before} to {level} ({rank}){progress}.\n",
            hours(self.hours)
        )?;

        let (mut total, mut last_reasons) = (0.0, String::new());
        let row = |lesson: &Lesson| {
            total += lesson.hours;
            let terms =
                lesson.rate.terms.iter().map(|term| format!("{} {}", term.reason, amount(term)));
            let pace = (lesson.rate.base != 1.0)
                .then(|| format!("{} ×{:.2}", lesson.method, lesson.rate.base));
            let reasons = pace.into_iter().chain(terms).collect::<Vec<_>>().join(", ");
            let is_new = std::mem::replace(&mut last_reasons, reasons.clone()) != reasons;
            vec![
                format!("{}{}", lesson.level, if lesson.reached { "" } else { " (part)" }),
                lesson.rank.title(),
                lesson.method.to_string(),
                hours(lesson.hours),
                hours(total),
                format!("×{:.2}", lesson.rate.value),
                if is_new { reasons } else { String::new() },
            ]
        };
        f.write_str(&text::columns(
            &["level", "rank", "method", "time", "in all", "rate", "why"],
            self.lessons.iter().map(row),
        ))?;
        self.file
            .as_ref()
            .map_or(Ok(()), |file| writeln!(f, "\nSaved in {}.", text::printable(file)))
    }
}
