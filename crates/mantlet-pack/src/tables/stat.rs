//! A stat as the key of a map.

use std::borrow::Cow;

use mantlet::stats::{Change, Modifier, Stat};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::measure::Ratio;

#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub struct StatName(pub Stat);

impl JsonSchema for StatName {
    fn schema_name() -> Cow<'static, str> {
        "Stat".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "title": "stat", "type": "string", "enum": Stat::ALL.map(Stat::name) })
    }
}

/// A map of percentages, as modifiers.
pub fn percentages(map: &[(StatName, Ratio)]) -> impl Iterator<Item = Modifier> {
    map.iter()
        .map(|&(StatName(stat), Ratio(share))| Modifier { stat, change: Change::Percent(share) })
}
