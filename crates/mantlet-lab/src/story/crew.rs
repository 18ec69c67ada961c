//! What a crew does: its tools and its repairs. To the engine both are conditions.

use mantlet::{Name, damage::HealthEvent, unit::UnitDef};

use super::Fact;

/// Whether `event` starts or ends one of the unit's tools.
pub(super) fn is_about_a_tool(def: &UnitDef, event: &HealthEvent) -> bool {
    let (HealthEvent::ConditionStarted { condition, .. }
    | HealthEvent::ConditionEnded { condition, .. }) = event
    else {
        return false;
    };
    def.tools.iter().any(|tool| tool.name() == condition)
}

/// The fact of such an event. A tool that wears three engines is told once, with their sum.
pub(super) fn tool_fact(unit: Name, event: &HealthEvent, earlier: &mut [Fact]) -> Option<Fact> {
    match (event.clone(), earlier.last_mut()) {
        (HealthEvent::ConditionStarted { condition: tool, .. }, last) => {
            Some(Fact::ToolUsed { unit, tool }).filter(|fact| last.is_none_or(|last| last != fact))
        }
        (
            HealthEvent::ConditionEnded { condition, hp_taken, .. },
            Some(Fact::ToolOver { unit: on, tool, hp }),
        ) if (&*on, &*tool) == (&unit, &condition) => {
            *hp += hp_taken;
            None
        }
        (HealthEvent::ConditionEnded { condition: tool, hp_taken: hp, .. }, _) => {
            Some(Fact::ToolOver { unit, tool, hp })
        }
        _ => None,
    }
}

/// Whether an engineer of the unit has a job of this name.
pub(super) fn is_job(def: &UnitDef, name: &Name) -> bool {
    def.stations.iter().flat_map(|station| &station.jobs).any(|job| job.name == *name)
}

/// The job whose end is the last of the `earlier` facts, if it was on this `component` of `unit`.
pub(super) fn job_just_done(
    def: &UnitDef,
    unit: &Name,
    component: &Name,
    earlier: &[Fact],
) -> Option<Name> {
    let Fact::ConditionEnded { unit: on, component: at, condition, .. } = earlier.last()? else {
        return None;
    };
    ((on, at) == (unit, component) && is_job(def, condition)).then(|| condition.clone())
}
