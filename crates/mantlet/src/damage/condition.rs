//! Timed effects on a component: a fire, a repair under way.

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
    /// The share of its component's full HP that it gives back when it ends. If above 0, it is a
    /// repair, and runs at the pace of [`Stat::Repair`](crate::stats::Stat::Repair).
    pub restores: f64,
    /// What it does to the unit's stats while it lasts.
    pub modifiers: Vec<Modifier>,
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
    /// From 1 up.
    pub stacks: u32,
    /// The HP that it has taken so far.
    pub hp_taken: f64,
}

impl ConditionDef {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let is_finite = |modifier: &Modifier| match modifier.change {
            Change::Add(value) | Change::Percent(value) | Change::Factor(value) => {
                value.is_finite()
            }
        };
        ensure!(
            positive([self.duration_s, self.max_stacks.into()])
                && not_negative([self.harm_per_s, self.harm_per_s_per_stack, self.restores])
                && self.modifiers.iter().all(is_finite),
            "condition `{}` needs a duration and stacks above 0, and no negative harm or repair",
            self.name
        );
        Ok(())
    }
}

impl Condition {
    /// The harm that it does now, in HP a second, before the component's multiplier.
    pub fn harm_per_s(&self) -> f64 {
        self.def.harm_per_s + self.def.harm_per_s_per_stack * f64::from(self.stacks)
    }
}
