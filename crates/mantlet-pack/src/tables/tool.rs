//! `[tool.NAME]`

use std::sync::Arc;

use mantlet::{
    damage::ConditionDef,
    stats::{Change, Modifier},
    unit::{Reserve, ToolDef},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::stat::{StatName, percentages};
use crate::{
    Fault,
    context::Context,
    fault::Failure,
    field::{Entries, Word, keys_refer_to, names, refers_to},
    kind::Table,
    measure::{Duration, HpRate, Ratio, not_negative, positive, within},
};

/// Something that a crew switches on and off, such as a helm tool or a pilot's stamina.
#[derive(Deserialize, JsonSchema)]
pub struct Tool {
    /// The percentage that it adds to each stat, such as `{ thrust = "+150%" }`.
    #[serde(default)]
    modifiers: Entries<StatName, Ratio>,
    /// The stats that it takes to zero, whatever else adds to them.
    #[serde(default)]
    disables: Vec<StatName>,
    /// The percentage that it adds to all harm of each type, such as `{ impact = "-30%" }`.
    #[serde(default)]
    #[schemars(transform = within(-1.0, 1000.0), transform = keys_refer_to("damage_type"))]
    harm_taken: Entries<Word, Ratio>,
    /// What it costs each component that it wears.
    #[schemars(transform = not_negative)]
    wear: HpRate,
    /// Those components, by name, or `engines` or `guns` for all of them.
    #[serde(default)]
    wears: Vec<Word>,
    /// The type of that harm.
    #[schemars(transform = refers_to("damage_type"))]
    damage_type: Word,
    /// How long its effects and wear go on after it is switched off.
    #[schemars(transform = not_negative)]
    lingers: Duration,
    /// Whether it works beside others. Of those that do not, one is in use at a time.
    combines: bool,
    /// A store that limits its use.
    reserve: Option<ReserveTable>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct ReserveTable {
    /// From full to empty, in use.
    #[schemars(transform = positive)]
    lasts: Duration,
    /// From empty to full, at rest.
    #[schemars(transform = positive)]
    refills: Duration,
}

impl Table for Tool {
    const KEY: &'static str = "tool";
    type Def = ToolDef;

    fn faults(&self) -> Vec<Fault> {
        let fault = Fault::new("this wears nothing")
            .fix("add `wears = [\"engines\"]`, or another component");
        Vec::from_iter((self.wear.0 > 0.0 && self.wears.is_empty()).then(|| fault.at("wear")))
    }

    fn build(&self, context: &Context<'_>) -> Result<ToolDef, Failure> {
        let disabled = |&StatName(stat): &_| Modifier { stat, change: Change::Factor(0.0) };
        let condition = ConditionDef {
            harm_per_s: self.wear.0,
            damage_type: self.damage_type.0.clone(),
            modifiers: percentages(&self.modifiers)
                .chain(self.disables.iter().map(disabled))
                .collect(),
            harm_taken: self.harm_taken.by_name(|more| 1.0 + more.0),
            ..ConditionDef::new(&context.name(), self.lingers.0)
        };
        Ok(ToolDef {
            condition: Arc::new(condition),
            wears: names(&self.wears),
            combines: self.combines,
            reserve: self
                .reserve
                .map(|it| Reserve { lasts_s: it.lasts.0, refills_s: it.refills.0 }),
        })
    }
}
