//! The events of a fight as they stand in JSON and in recordings.

use mantlet::Name;
use serde::{Deserialize, Serialize};

use super::{Act, Airworthiness};
use crate::account::{Account, Damage};

/// One event of a fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The step in which it happened, from 1.
    pub tick: u64,
    /// The end of that step.
    pub time_s: f64,
    /// What happened, as data.
    #[serde(flatten)]
    pub fact: Fact,
    /// The same in words: a sentence, and a line for each detail.
    pub text: String,
}

/// What happened. Units go by their own names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Fact {
    /// `by` brought `unit` into its team's sight.
    Spotted { by: Name, unit: Name, distance_m: f64 },
    /// `by` fired a `shell`.
    Fired { by: Name, shell: Name, from_m: [f64; 3] },
    /// The `shell` of `by` reached `unit`, which may be a `wreck` already.
    Hit {
        by: Name,
        unit: Name,
        shell: Name,
        wreck: bool,
        /// Whether it ends at the first thing that it meets.
        on_contact: bool,
        #[serde(flatten)]
        account: Account,
    },
    /// A shell of `by` struck no unit, and ended `on` the `ground`, an obstacle, or nothing.
    Missed { by: Name, on: Option<Name>, point_m: [f64; 3] },
    /// The burst of a `shell` of `by` reached `unit`.
    Blasted { by: Name, unit: Name, shell: Name, distance_m: f64, damage: Vec<Damage> },
    /// `unit` switched a `tool` on.
    ToolUsed { unit: Name, tool: Name },
    /// Its effect is over, and it has cost `hp` in all.
    ToolOver { unit: Name, tool: Name, hp: f64 },
    /// An airship flies better or worse than when it was last told of, for the reasons `why`.
    Flying { unit: Name, now: Airworthiness, at_first: Airworthiness, why: Vec<String> },
    /// `unit` ran into another, or with none, into the `ground` or an obstacle.
    Collided { unit: Name, with: Option<Name>, ground: bool, jolt_m_s: f64, damage: Vec<Damage> },
    /// A `component` of `unit` has no HP left.
    Broke { unit: Name, component: Name },
    /// A `component` of `unit` got HP back, perhaps by an engineer's `job`.
    Repaired { unit: Name, component: Name, hp_left: f64, job: Option<Name> },
    /// A `condition` started on a `component` of `unit`.
    ConditionStarted { unit: Name, component: Name, condition: Name },
    /// That is over, having taken `hp` in all, perhaps by an engineer's `job`.
    ConditionEnded { unit: Name, component: Name, condition: Name, hp: f64, job: Option<Name> },
    /// A `stat` of `unit` has a new `value`, in SI units and radians, for the reason `why`.
    Stat { unit: Name, stat: Name, value: f64, why: String },
    /// `unit` is out of the fight, by the loss of its `cause`.
    Destroyed { unit: Name, cause: Name, exploded: bool },
    /// The fight is over, with a `winner` or without.
    Ended { winner: Option<Name>, out_of_time: bool },
    /// Something that a person did, or that a blade or an arrow did.
    #[serde(untagged)]
    Person(Act),
    /// An event in a recording that this version does not make, kept as it is.
    #[serde(untagged)]
    Other(serde_json::Map<String, serde_json::Value>),
}

impl Fact {
    /// Without its reasons, whose wording may change between versions.
    pub(crate) fn without_words(mut self) -> Self {
        match &mut self {
            Self::Flying { why, .. } => why.clear(),
            Self::Stat { why, .. } | Self::Person(Act::Decided { reason: why, .. }) => why.clear(),
            _ => {}
        }
        self
    }
}
