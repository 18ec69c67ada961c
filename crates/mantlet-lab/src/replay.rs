//! Does a recorded fight still play out the same?

use std::{fmt, sync::Arc};

use mantlet::battle::Battle;
use mantlet_pack::Pack;
use mantlet_store::Recording;
use serde::Serialize;

use crate::{
    Error,
    fight::{Fought, hash_of},
    story::{self, Entry, Narrator},
    text,
};

/// Asks for a recording's commands to be played again, on its own definitions.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The fight.
    pub recording: Recording<Fought>,
}

/// The answer to [`Replay`].
#[derive(Clone, Debug, Serialize)]
pub struct Replayed {
    /// The fight as it was recorded, whatever this engine makes of it.
    #[serde(flatten)]
    pub recorded: Fought,
    /// The version of Mantlet that recorded it.
    pub played_by: String,
    /// Whether every tick came out the same.
    pub matches: bool,
    /// If not, the first that did not.
    pub first_difference: Option<Difference>,
}

/// Where a replay parts from its recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// The step, from 1; 0 if the battle cannot be set up.
    pub tick: u64,
    /// What differs.
    pub what: String,
}

impl Replay {
    /// Plays it. A difference is an answer, not an error.
    pub fn answer(self) -> Replayed {
        let first_difference = self.compare().err();
        let Recording { report: recorded, played_by, .. } = self.recording;
        Replayed { recorded, played_by, matches: first_difference.is_none(), first_difference }
    }

    fn compare(&self) -> Result<(), Difference> {
        let at = |tick: u64| move |what: String| Difference { tick, what };
        let mut battle =
            self.set_up().map_err(|error| at(0)(format!("its packs are refused: {error}")))?;
        let mut narrator = Narrator::new(&battle);
        let mut told = &self.recording.report.events[..];

        for (tick, recorded) in (1..).zip(&self.recording.ticks) {
            battle
                .step(&recorded.commands)
                .map_err(|error| at(tick)(format!("a command is refused: {error}")))?;
            narrator.entries.clear();
            narrator.follow(&battle);
            let then = told
                .split_off(..told.partition_point(|entry| entry.tick <= tick))
                .unwrap_or_default();

            // The wording may change between versions; the facts may not.
            let facts = |entry: &Entry| entry.fact.clone().without_words();
            if !then.iter().map(facts).eq(narrator.entries.iter().map(facts)) {
                let [then, now] = [then, &narrator.entries].map(|entries| {
                    entries.iter().map(|entry| &entry.text[..]).collect::<Vec<_>>().join(" ")
                });
                return Err(at(tick)(format!("the events were \"{then}\" and are \"{now}\"")));
            }
            let hash = hash_of(&battle);
            if hash != recorded.hash {
                return Err(at(tick)(format!(
                    "the state hash was {} and is {hash}",
                    recorded.hash
                )));
            }
        }
        let Fought { state_hash, winner, .. } = &self.recording.report;
        if hash_of(&battle) != *state_hash || story::winner(&battle) != *winner || !told.is_empty()
        {
            return Err(at(battle.tick() + 1)("the commands end with another result".into()));
        }
        Ok(())
    }

    fn set_up(&self) -> Result<Battle, Error> {
        let Recording { sources, scenario, seed, .. } = &self.recording;
        let scenario = Pack::from_sources(sources)?.scenario(scenario)?;
        Ok(Battle::new(Arc::clone(&scenario.battle), *seed)?)
    }
}

impl fmt::Display for Replayed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.recorded)?;
        let Some(Difference { tick, what }) = &self.first_difference else {
            return writeln!(f, "Replayed: every tick is the same.");
        };
        let (version, what) = (text::printable(&self.played_by), text::printable(what));
        writeln!(
            f,
            "That is the fight as Mantlet {version} recorded it. The replay first differs at tick {tick}: {what}."
        )
    }
}
