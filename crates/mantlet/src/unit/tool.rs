//! Things that a crew switches on and off: an airship's helm tools, its pilot's stamina.

use std::sync::Arc;

use super::Unit;
use crate::{
    Name,
    damage::{Anatomy, ComponentId, ConditionDef, HealthEvent, TIME_SLACK_S},
    invalid::{Invalid, ensure, positive},
    stats::Stat,
};

/// Something that changes a unit's stats while it is in use, at a price.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolDef {
    /// Its name, modifiers and wear. This is held while the tool is in use, and then lingers for
    /// its duration.
    pub condition: Arc<ConditionDef>,
    /// The components, or groups of them, that each suffer the wear.
    pub wears: Vec<Name>,
    /// Whether it works beside others. Of those that do not, one is in use at a time.
    pub combines: bool,
    /// What limits its use, if anything does.
    pub reserve: Option<Reserve>,
}

/// A store that use drains and rest refills, both at a steady rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reserve {
    /// From full to empty, in seconds. The tool then switches off.
    pub lasts_s: f64,
    /// From empty to full, in seconds.
    pub refills_s: f64,
}

impl ToolDef {
    /// Such as `kerosene`.
    pub fn name(&self) -> &Name {
        &self.condition.name
    }

    /// The components that it wears.
    pub fn worn<'a>(&'a self, anatomy: &'a Anatomy) -> impl Iterator<Item = ComponentId> + 'a {
        anatomy.ids().filter(|&id| self.wears.iter().any(|name| anatomy.component(id).is(name)))
    }

    pub(super) fn validate(&self, anatomy: &Anatomy) -> Result<(), Invalid> {
        let name = self.name();
        ensure!(!anatomy.components.is_empty(), "tool `{name}` needs a unit with a component");
        for worn in &self.wears {
            ensure!(
                anatomy.named(worn).next().is_some(),
                "it has no `{worn}` for `{name}` to wear"
            );
        }
        ensure!(
            self.reserve.is_none_or(|it| positive([it.lasts_s, it.refills_s])),
            "the reserve of `{name}` must last and refill for over 0 s"
        );
        self.condition.validate()
    }
}

impl Unit {
    /// Whether the tool of this index is switched on. One that only lingers is not.
    pub fn is_using(&self, tool: usize) -> bool {
        self.def.tools.get(tool).is_some_and(|tool| self.state.health.holds(tool.name()))
    }

    /// The share of a tool's reserve that is left; 1 if it needs none.
    pub fn reserve(&self, tool: usize) -> f64 {
        self.state.reserves.get(tool).copied().unwrap_or(0.0)
    }

    /// Switches the tool of this index on or off. With an empty reserve it stays off.
    pub fn use_tool(
        &mut self,
        tool: usize,
        on: bool,
        events: &mut Vec<HealthEvent>,
    ) -> Result<(), Invalid> {
        self.check_tool(tool)?;
        if on == self.is_using(tool) || on && self.reserve(tool) == 0.0 {
            return Ok(());
        }
        let (def, health) = (&self.def, &mut self.state.health);
        let (used, emit) = (&def.tools[tool], &mut |event| events.push(event));
        if on {
            let rivals = def.tools.iter().filter(|other| !other.combines && !used.combines);
            rivals.for_each(|rival| health.release(rival.name(), emit));
            // A tool that wears nothing still needs a component to be on.
            let host = used.wears.is_empty().then_some(ComponentId(0));
            for component in used.worn(&def.anatomy).chain(host) {
                health.hold(&used.condition, component, emit);
            }
        } else {
            health.release(used.name(), emit);
        }
        self.refresh_stats();
        Ok(())
    }

    /// The time until a condition ends or breaks a component, or a reserve runs out,
    /// in seconds; it may be infinite.
    /// Stop an [`advance`](Self::advance) there to be exact at any tick.
    pub fn next_change_s(&self) -> f64 {
        let tools = self.def.tools.iter().enumerate().filter(|&(tool, _)| self.is_using(tool));
        let draining =
            tools.filter_map(|(tool, def)| Some(def.reserve?.lasts_s * self.reserve(tool)));
        let repair_pace = self.stat(Stat::Repair);
        draining.fold(self.state.health.next_change_s(&self.def.anatomy, repair_pace), f64::min)
    }

    pub(crate) fn check_tool(&self, tool: usize) -> Result<(), Invalid> {
        ensure!(tool < self.def.tools.len(), "`{}` has no tool {tool}", self.def.name);
        Ok(())
    }

    pub(super) fn advance_reserves(&mut self, time_s: f64, emit: &mut dyn FnMut(HealthEvent)) {
        let health = &mut self.state.health;
        for (tool, left) in self.def.tools.iter().zip(&mut self.state.reserves) {
            let Some(Reserve { lasts_s, refills_s }) = tool.reserve else { continue };
            if !health.holds(tool.name()) {
                *left = (*left + time_s / refills_s).min(1.0);
            } else if *left * lasts_s - time_s < TIME_SLACK_S {
                *left = 0.0;
                health.release(tool.name(), emit);
            } else {
                *left -= time_s / lasts_s;
            }
        }
    }
}
