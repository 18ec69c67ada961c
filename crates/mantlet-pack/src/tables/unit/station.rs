//! The jobs of a unit's crew.

use mantlet::{
    damage::ComponentId,
    unit::{Duty, StationDef},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault, PackError,
    context::Context,
    field::{Entries, Word, refers_to},
    measure::{Ratio, not_negative, within},
    tables::stat::StatName,
};

#[derive(Clone, Deserialize, JsonSchema)]
pub struct Station {
    /// Its holder's skill, from -10 to 10. At 0, or without it, the stats are as listed.
    #[schemars(transform = within(-10.0, 10.0))]
    skill: Option<f64>,
    /// The percentage that each point of skill adds to a stat, such as `{ reload = "-2%" }`.
    #[serde(default)]
    per_skill: Entries<StatName, Ratio>,
    /// The component that is its holder's body, if the holder can be hurt.
    pub holder: Option<Word>,
    /// What each stat has become when the holder has no HP left.
    #[serde(default)]
    #[schemars(transform = not_negative)]
    unmanned: Entries<StatName, Ratio>,
    /// The repairs that its holder makes, one at a time: conditions that restore, mend or cure.
    #[serde(default)]
    #[schemars(transform = refers_to("condition"))]
    jobs: Vec<Word>,
}

impl Station {
    pub fn fault(&self) -> Option<Fault> {
        (self.holder.is_none() && !self.unmanned.is_empty()).then(|| {
            let fault = Fault::new("`unmanned` does nothing without a `holder`");
            fault.fix("name the holder's component").at("unmanned")
        })
    }

    pub fn build(
        &self,
        name: &Word,
        holder: Option<ComponentId>,
        context: &Context<'_>,
    ) -> Result<StationDef, PackError> {
        let duty = |stat, per_skill, unmanned| Duty { stat, gun: None, per_skill, unmanned };
        let skilled = self.per_skill.iter().map(|(stat, share)| duty(stat.0, share.0, 1.0));
        let manned = self.unmanned.iter().map(|(stat, share)| duty(stat.0, 0.0, share.0));
        Ok(StationDef {
            name: name.0.clone(),
            skill: self.skill.unwrap_or(0.0),
            holder,
            duties: skilled.chain(manned).collect(),
            jobs: context.all("condition", &self.jobs)?,
        })
    }
}
