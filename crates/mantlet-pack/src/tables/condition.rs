//! `[condition.NAME]`

use mantlet::damage::{ConditionDef, Contagion};
use schemars::JsonSchema;
use serde::Deserialize;

use super::stat::{StatName, percentages};
use crate::{
    context::Context,
    fault::Failure,
    field::{Entries, Word, refers_to},
    kind::Table,
    measure::{Duration, HpRate, Ratio, not_negative, positive, share, within},
};

/// A timed effect on a component, such as a fire or a repair.
#[derive(Deserialize, JsonSchema)]
pub struct Condition {
    /// How long it lasts. Starting it again renews this and adds a stack.
    #[schemars(transform = positive)]
    duration: Duration,
    /// The harm that it does.
    #[schemars(transform = not_negative)]
    harm: HpRate,
    /// What each stack adds to that.
    #[schemars(transform = not_negative)]
    harm_per_stack: HpRate,
    /// The type of that harm.
    #[schemars(transform = refers_to("damage_type"))]
    damage_type: Word,
    /// How many stacks it can reach.
    #[schemars(range(min = 1, max = 1_000_000))]
    max_stacks: u32,
    /// How it spreads to its component's `neighbors`, as a fire does.
    spreads: Option<Spreads>,
    /// The share of its component's full HP that it gives back when it ends. Above 0%, it is a repair.
    #[schemars(transform = share)]
    restores: Ratio,
    /// The HP that it gives back when it ends, unless its component is broken.
    #[serde(default)]
    #[schemars(transform = not_negative)]
    mends: f64,
    /// The condition on its component that it ends when it ends.
    #[schemars(transform = refers_to("condition"))]
    cures: Option<Word>,
    /// The percentage that it adds to each stat while it lasts, such as `{ view-range = "-30%" }`.
    #[serde(default)]
    modifiers: Entries<StatName, Ratio>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct Spreads {
    /// The time between two tries.
    #[schemars(transform = within(0.1, 3600.0))]
    every: Duration,
    /// The chance of each try, for each neighbor that does not have it yet.
    #[schemars(transform = share)]
    chance: Ratio,
}

impl Table for Condition {
    const KEY: &'static str = "condition";
    type Def = ConditionDef;

    fn build(&self, context: &Context<'_>) -> Result<ConditionDef, Failure> {
        Ok(ConditionDef {
            name: context.name(),
            duration_s: self.duration.0,
            harm_per_s: self.harm.0,
            harm_per_s_per_stack: self.harm_per_stack.0,
            damage_type: self.damage_type.0.clone(),
            max_stacks: self.max_stacks,
            spread: self.spreads.map(|it| Contagion { period_s: it.every.0, chance: it.chance.0 }),
            restores: self.restores.0,
            mends_hp: self.mends,
            cures: self.cures.clone().map(|it| it.0),
            modifiers: percentages(&self.modifiers).collect(),
            harm_taken: Vec::new(),
        })
    }
}
