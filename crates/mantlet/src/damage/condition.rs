//! Timed effects on a component: a fire, a repair under way, a tool's wear.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ComponentId;
use crate::{
    Name,
    invalid::{Invalid, ensure, not_negative, positive},
    stats::{Change, Modifier},
};

/// A type of timed effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConditionDef {
    /// Such as `fire`.
    pub name: Name,
    /// How long it lasts, in seconds. Starting it again renews this.
    pub duration_s: f64,
    /// The harm that it does, in HP a second.
    pub harm_per_s: f64,
    /// What each stack adds to that.
    pub harm_per_s_per_stack: f64,
    /// The type of that harm.
    pub damage_type: Name,
    /// How many stacks it can reach; each start adds one. At least 1.
    pub max_stacks: u32,
    /// How it spreads to its component's neighbors, as a fire does.
    pub spread: Option<Contagion>,
    /// The share of its component's full HP that it gives back when it ends. If above 0, it is a
    /// repair, and runs at the pace of [`Stat::Repair`](crate::stats::Stat::Repair).
    pub restores: f64,
    /// The HP that it gives back when it ends, unless its component is broken. That is a repair too.
    pub mends_hp: f64,
    /// The condition on its component that it ends when it ends. That is a repair too.
    pub cures: Option<Name>,
    /// What it does to the unit's stats while it lasts. On several components it counts once.
    pub modifiers: Vec<Modifier>,
    /// What all the unit's harm of each damage type is multiplied by while it lasts.
    pub harm_taken: Vec<(Name, f64)>,
}

/// How a condition spreads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contagion {
    /// The time between two tries, in seconds; at least 0.1.
    pub period_s: f64,
    /// The chance of each try, for each neighbor that does not have it yet.
    pub chance: f64,
}

/// A timed effect that is under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// Its type. It is saved with the unit, so a game can apply conditions that no pack has.
    pub def: Arc<ConditionDef>,
    /// What it is on.
    pub component: ComponentId,
    /// In seconds.
    pub left_s: f64,
    /// Since it started or last tried to spread, in seconds.
    pub smoldered_s: f64,
    /// From 1 up.
    pub stacks: u32,
    /// The HP that it has taken so far.
    pub hp_taken: f64,
    /// Whether its time stands still, as it does while a tool is in use.
    pub held: bool,
    /// The index of the station whose job it is.
    pub worker: Option<u32>,
}

impl ConditionDef {
    /// A condition that does nothing yet.
    pub fn new(name: &str, duration_s: f64) -> Self {
        Self {
            name: name.into(),
            duration_s,
            harm_per_s: 0.0,
            harm_per_s_per_stack: 0.0,
            damage_type: name.into(),
            max_stacks: 1,
            spread: None,
            restores: 0.0,
            mends_hp: 0.0,
            cures: None,
            modifiers: Vec::new(),
            harm_taken: Vec::new(),
        }
    }

    /// Whether it restores, mends or cures.
    pub(crate) fn is_repair(&self) -> bool {
        self.restores > 0.0 || self.mends_hp > 0.0 || self.cures.is_some()
    }

    /// What it multiplies harm of this type by.
    pub(crate) fn harm_factor(&self, damage_type: &Name) -> f64 {
        self.harm_taken.iter().filter(|(name, _)| name == damage_type).map(|it| it.1).product()
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let is_finite = |modifier: &Modifier| match modifier.change {
            Change::Add(value) | Change::Percent(value) | Change::Factor(value) => {
                value.is_finite()
            }
        };
        ensure!(
            self.spread.is_none_or(|it| it.period_s >= 0.1),
            "condition `{}` cannot try to spread more than ten times a second",
            self.name
        );
        ensure!(
            positive([self.max_stacks.into()])
                && not_negative([self.duration_s, self.mends_hp])
                && self.harm_taken.iter().all(|&(_, factor)| not_negative([factor]))
                && not_negative([self.harm_per_s, self.harm_per_s_per_stack, self.restores])
                && self.modifiers.iter().all(is_finite),
            "condition `{}` needs stacks above 0, and no negative duration, harm or repair",
            self.name
        );
        Ok(())
    }
}

impl Condition {
    /// How fast its time runs, where repairs run at `repair_pace`.
    pub(super) fn pace(&self, repair_pace: f64) -> f64 {
        match self.held {
            true => 0.0,
            false if self.def.is_repair() => repair_pace,
            false => 1.0,
        }
    }

    /// The harm that it does now, in HP a second, before the component's multiplier.
    pub fn harm_per_s(&self) -> f64 {
        self.def.harm_per_s + self.def.harm_per_s_per_stack * f64::from(self.stacks)
    }
}
