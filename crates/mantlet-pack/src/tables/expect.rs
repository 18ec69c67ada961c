//! `[expect.NAME]`

use std::f64::consts::FRAC_PI_2;

use mantlet::Name;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Word, displaces, refers_to},
    kind::Table,
    measure::{Angle, Length, Ratio, share, within},
};

const WINS: &[&str] = &["wins"];
const PENETRATES: &[&str] = &["penetrates"];

/// Something that must stay true of the game's balance. `mantlet check` tests it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Expectation {
    /// A win rate, in which a draw is shared.
    #[schemars(transform = displaces(PENETRATES))]
    pub wins: Option<Wins>,
    /// The chance that a hit on what is visible of a unit gets through, spread included.
    #[schemars(transform = displaces(WINS))]
    pub penetrates: Option<Penetrates>,
    /// The least that this may be.
    #[schemars(transform = share)]
    pub at_least: Option<Ratio>,
    /// The most that it may be.
    #[schemars(transform = share)]
    pub at_most: Option<Ratio>,
    /// The most fights that are played. A clear case takes fewer.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub runs: u32,
}

/// Who is to win.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Wins {
    /// The fight. With `unit`, it may be left out for the first duel of that kind of unit.
    #[schemars(transform = refers_to("scenario"))]
    pub scenario: Option<Word>,
    /// Whose win rate it is. Without it, the first team's.
    pub team: Option<Word>,
    /// In place of a team: this unit's, on each side in turn.
    #[schemars(transform = refers_to("unit"))]
    pub unit: Option<Word>,
    /// The unit that it fights.
    #[schemars(transform = refers_to("unit"))]
    pub against: Option<Word>,
}

/// A shell against one side of a unit.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Penetrates {
    /// What is fired.
    #[schemars(transform = refers_to("shell"))]
    pub shell: Word,
    /// What is hit.
    #[schemars(transform = refers_to("unit"))]
    pub unit: Word,
    /// From the muzzle to the unit's middle.
    #[schemars(transform = within(0.01, 100_000.0))]
    pub range: Length,
    /// Where the muzzle is, from the unit's front toward its right.
    #[serde(default)]
    pub yaw: Angle,
    /// How far it is above the unit's middle.
    #[serde(default)]
    #[schemars(transform = within(-FRAC_PI_2, FRAC_PI_2))]
    pub pitch: Angle,
    /// Counts only the hits that first meet this zone, such as "front".
    pub zone: Option<Word>,
}

impl Table for Expectation {
    const KEY: &'static str = "expect";
    type Def = Self;

    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        if self.wins.is_none() && self.penetrates.is_none() {
            faults.push(Fault::new("nothing is measured").fix("add `wins` or `penetrates`"));
        }
        match (self.at_least, self.at_most) {
            (None, None) => {
                faults.push(Fault::new("nothing is expected").fix("add `at_least` or `at_most`"));
            }
            (Some(least), Some(most)) if least > most => {
                faults.push(Fault::new("`at_least` is above `at_most`").at("at_least"));
            }
            _ => {}
        }
        match &self.wins {
            None
            | Some(Wins { scenario: Some(_), unit: None, against: None, .. })
            | Some(Wins { team: None, unit: Some(_), against: Some(_), .. }) => {}
            Some(_) => faults.push(
                Fault::new("this does not say who is to win")
                    .fix("give `scenario` and `team`, or `unit` and `against`")
                    .at("wins"),
            ),
        }
        faults
    }

    fn build(&self, context: &Context<'_>) -> Result<Self, Failure> {
        if let Some(Wins { scenario: Some(scenario), team: Some(team), .. }) = &self.wins {
            let teams = &context.get::<mantlet::Scenario>("scenario", scenario)?.battle.teams;
            if !teams.contains(team) {
                let fault = Fault::unknown("team", team, teams.iter().map(Name::as_str));
                return Err(fault.under(&["wins", "team"]).into());
            }
        }
        Ok(self.clone())
    }
}
