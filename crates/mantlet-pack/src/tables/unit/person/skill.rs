//! A person's skills, and the stations through which they act.

use mantlet::{Name, character::Sheet, unit::StationDef};

use crate::Fault;

pub(super) fn skill_of(sheet: &Sheet, skill: &Name) -> Result<f64, Fault> {
    Ok(sheet.value(sheet.rulebook().skill_id(skill)?).into())
}

pub(super) fn station(name: &str, skill: f64) -> StationDef {
    StationDef { name: name.into(), skill, holder: None, duties: Vec::new(), jobs: Vec::new() }
}
