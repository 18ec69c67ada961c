//! What happens when a scenario's bots fight it out?

use std::fmt;

use mantlet::{
    Name,
    armor::Outcome,
    battle::{Battle, Combatant},
};
use mantlet_pack::{Fault, Pack};
use mantlet_store::{Recording, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    Error,
    account::whole_hp,
    story::{self, Act, Entry, Fact, Narrator},
    text,
};

/// Asks for one fight, from start to verdict.
#[derive(Clone, Debug)]
pub struct Fight {
    /// The scenario's name.
    pub scenario: String,
    /// The same seed gives the same fight.
    pub seed: u64,
}

/// The answer to [`Fight`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fought {
    /// The scenario's name.
    pub scenario: Name,
    /// The seed.
    pub seed: u64,
    /// The team that won, if one did.
    pub winner: Option<Name>,
    /// On the battle's clock.
    pub duration_s: f64,
    /// Of the final state, as 16 hexadecimal digits.
    pub state_hash: String,
    /// How each unit did.
    pub units: Vec<Score>,
    /// The story.
    pub events: Vec<Entry>,
}

/// How one unit did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Its own name.
    pub name: Name,
    /// Its type.
    pub unit: Name,
    /// Its side.
    pub team: Name,
    /// Whether it ended as a wreck.
    pub destroyed: bool,
    /// What its hull has left, if it has one.
    pub hp_left: Option<f64>,
    /// How often it fired.
    pub shots: u32,
    /// How often its shells struck a living unit.
    pub hits: u32,
    /// How many of those got inside.
    pub penetrations: u32,
}

impl Fight {
    /// Plays it.
    pub fn answer(&self, pack: &Pack) -> Result<Fought, Error> {
        self.play(pack, |_| Ok(()))
    }

    /// Plays it, and keeps all that a replay needs. The recording holds the report.
    pub fn record(&self, pack: &Pack) -> Result<Recording<Fought>, Error> {
        self.record_while(pack, || Ok(()))
    }

    /// The same, unless `go_on` fails after a step.
    pub(crate) fn record_while(
        &self,
        pack: &Pack,
        go_on: impl Fn() -> Result<(), Fault>,
    ) -> Result<Recording<Fought>, Error> {
        let mut ticks = Vec::new();
        let fought = self.play(pack, |fight| go_on().map(|()| ticks.push(last_tick(fight))))?;
        fought.recorded(pack, ticks)
    }

    /// Plays it, unless `after_step` fails.
    pub(crate) fn play(
        &self,
        pack: &Pack,
        mut after_step: impl FnMut(&mantlet::Fight) -> Result<(), Fault>,
    ) -> Result<Fought, Error> {
        let scenario = pack.scenario(&self.scenario)?;
        let mut fight = scenario.start(self.seed)?;
        let mut narrator = Narrator::new(&fight.battle);
        while fight.battle.verdict().is_none() {
            fight.step(&[])?;
            narrator.follow(&fight.battle);
            after_step(&fight)?;
        }
        Ok(Fought::new(&scenario.name, &fight.battle, narrator.entries))
    }
}

impl Fought {
    pub(crate) fn new(scenario: &Name, battle: &Battle, events: Vec<Entry>) -> Self {
        Self {
            scenario: scenario.clone(),
            seed: battle.seed(),
            winner: story::winner(battle),
            duration_s: battle.time_s(),
            state_hash: hash_of(battle),
            units: scores(battle, &events),
            events,
        }
    }

    /// With the `ticks` that played it on `pack`.
    pub(crate) fn recorded(self, pack: &Pack, ticks: Vec<Tick>) -> Result<Recording<Self>, Error> {
        Ok(Recording {
            played_by: env!("CARGO_PKG_VERSION").into(),
            scenario: self.scenario.to_string(),
            seed: self.seed,
            sources: pack.sources(&self.scenario)?,
            ticks,
            report: self,
        })
    }
}

/// The step that `fight` has just taken, as a recording keeps it.
pub(crate) fn last_tick(fight: &mantlet::Fight) -> Tick {
    Tick { commands: fight.commands().to_vec(), hash: hash_of(&fight.battle) }
}

pub(crate) fn hash_of(battle: &Battle) -> String {
    format!("{:016x}", battle.state_hash())
}

fn scores(battle: &Battle, events: &[Entry]) -> Vec<Score> {
    let mut tallies = std::collections::BTreeMap::<&Name, [u32; 3]>::new();
    for entry in events {
        match &entry.fact {
            Fact::Fired { by, .. } => tallies.entry(by).or_default()[0] += 1,
            Fact::Person(act) => {
                if let Some((by, counts)) = act.score() {
                    let tally = tallies.entry(by).or_default().iter_mut().zip(counts);
                    tally.for_each(|(sum, counts)| *sum += u32::from(counts));
                }
            }
            Fact::Hit { by, wreck: false, account, .. } => {
                let [_, hits, penetrations] = tallies.entry(by).or_default();
                *hits += 1;
                *penetrations += u32::from(account.outcome == Outcome::Penetrated);
            }
            _ => {}
        }
    }
    let score = |Combatant { name, team, unit, .. }: Combatant| {
        let [shots, hits, penetrations] = tallies.get(name).copied().unwrap_or_default();
        Score {
            name: name.clone(),
            unit: unit.def().name.clone(),
            team: battle.def().teams[team.index()].clone(),
            destroyed: unit.is_destroyed(),
            hp_left: unit.def().anatomy.vital().map(|core| unit.health().hp(core)),
            shots,
            hits,
            penetrations,
        }
    };
    battle.combatants().map(score).collect()
}

impl fmt::Display for Fought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, seed {}\n", text::printable(&self.scenario), self.seed)?;
        for Entry { time_s, fact, text, .. } in
            self.events.iter().filter(|entry| entry.fact.is_told())
        {
            for (number, line) in text.lines().map(text::printable).enumerate() {
                if number == 0 && !fact.is_consequence() {
                    writeln!(f, "{time_s:6.1} s  {line}")?;
                } else {
                    writeln!(f, "{:12}{line}", "")?;
                }
            }
        }
        let fallen = self.events.iter().filter_map(|entry| match &entry.fact {
            Fact::Person(Act::Fell { unit, .. }) => Some(unit),
            _ => None,
        });
        let fallen: std::collections::BTreeSet<&Name> = fallen.collect();
        let row = |score: &Score| {
            let left = score.hp_left.map_or("whole".into(), |hp| format!("{} HP", whole_hp(hp)));
            let end = if fallen.contains(&score.name) { "down" } else { "destroyed" };
            let state = if score.destroyed { end.into() } else { left };
            let names = [&score.name, &score.team, &score.unit].map(Name::to_string);
            let counts =
                [score.shots, score.hits, score.penetrations].map(|count| count.to_string());
            [&names[..], &counts, &[state]].concat()
        };
        let header = ["unit", "team", "type", "shots", "hits", "penetrations", "at the end"];
        writeln!(f, "\n{}", text::columns(&header, self.units.iter().map(row)))?;
        let result = self
            .winner
            .as_ref()
            .map_or("A draw".into(), |team| format!("Team {} wins", text::printable(team)));
        writeln!(
            f,
            "{result} after {:.1} s. State hash {}.",
            self.duration_s,
            text::printable(&self.state_hash)
        )
    }
}
