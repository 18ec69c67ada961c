//! How a unit's conditions start, run and end.

use std::sync::Arc;

use super::{Health, HealthEvent, Sink, TIME_SLACK_S};
use crate::{
    Name,
    damage::{Anatomy, ComponentId, Condition, ConditionDef, Harm},
};

impl Health {
    /// Starts a condition on a component, or renews it and adds a stack. A wreck gets none.
    pub(crate) fn start(
        &mut self,
        def: &Arc<ConditionDef>,
        component: ComponentId,
        emit: Sink,
    ) -> Option<&mut Condition> {
        if self.destroyed {
            return None;
        }
        emit(HealthEvent::ConditionStarted { component, condition: def.name.clone() });
        let index = self.find(&def.name, component).unwrap_or_else(|| {
            self.conditions.push(Condition {
                def: Arc::clone(def),
                component,
                left_s: 0.0,
                smoldered_s: 0.0,
                stacks: 0,
                hp_taken: 0.0,
                held: false,
                worker: None,
            });
            self.conditions.len() - 1
        });
        let condition = &mut self.conditions[index];
        condition.left_s = def.duration_s;
        condition.stacks = condition.stacks.saturating_add(1).min(def.max_stacks);
        Some(condition)
    }

    /// Starts a condition whose time stands still until it is [released](Self::release).
    pub(crate) fn hold(&mut self, def: &Arc<ConditionDef>, component: ComponentId, emit: Sink) {
        if let Some(condition) = self.start(def, component, emit) {
            condition.held = true;
        }
    }

    /// Starts a condition as the job of the station of index `worker`.
    pub(crate) fn assign(
        &mut self,
        def: &Arc<ConditionDef>,
        component: ComponentId,
        worker: u32,
        emit: Sink,
    ) {
        if let Some(condition) = self.start(def, component, emit) {
            condition.worker = Some(worker);
        }
    }

    pub(crate) fn holds(&self, name: &Name) -> bool {
        self.conditions.iter().any(|it| it.held && it.def.name == *name)
    }

    /// Lets the time of the conditions of this name run. Those that have none end at once.
    pub(crate) fn release(&mut self, name: &Name, emit: Sink) {
        self.conditions.retain_mut(|condition| {
            let is_named = condition.def.name == *name;
            condition.held &= !is_named;
            let ends = is_named && condition.is_over();
            if ends {
                emit(condition.ended());
            }
            !ends
        });
    }

    /// Ends a condition early, as an extinguisher does. A repair cut short restores nothing.
    pub(crate) fn cancel(&mut self, name: &Name, component: ComponentId, emit: Sink) {
        if let Some(index) = self.find(name, component) {
            emit(self.conditions.remove(index).ended());
        }
    }

    /// The time until a condition ends or breaks its component, in seconds; it may be infinite.
    pub(crate) fn next_change_s(&self, anatomy: &Anatomy, repair_pace: f64) -> f64 {
        let ends = self.conditions.iter().map(|it| it.left_s / it.pace(repair_pace));
        let worn = self.conditions.iter().map(|it| it.component).filter(|&id| self.hp(id) > 0.0);
        let breaks = worn.map(|id| {
            let on_it = self.conditions.iter().filter(|it| it.component == id);
            let multiplier = |it: &Condition| anatomy.component(id).multiplier(&it.def.damage_type);
            self.hp(id) / on_it.fold(0.0, |rate, it| rate + it.harm_per_s() * multiplier(it))
        });
        ends.chain(breaks).fold(f64::INFINITY, f64::min)
    }

    /// Runs the conditions for `time_s`, and repairs at `repair_pace` times their listed speed.
    pub(crate) fn advance(&mut self, anatomy: &Anatomy, time_s: f64, repair_pace: f64, emit: Sink) {
        // A condition that starts on the way waits for the next call.
        for index in 0..self.conditions.len() {
            let Some(condition) = self.conditions.get_mut(index) else { break };
            let pace = condition.pace(repair_pace);
            let active_s = time_s.min(condition.left_s / pace);
            condition.left_s -= time_s * pace;
            condition.smoldered_s += active_s;
            let harm = Harm {
                component: condition.component,
                damage_type: condition.def.damage_type.clone(),
                amount: condition.harm_per_s() * active_s,
            };
            self.spread(anatomy, &harm, emit, |health, _, hp, _| {
                if let Some(condition) = health.conditions.get_mut(index) {
                    condition.hp_taken += hp;
                }
            });
            self.kindle(anatomy, index, emit);
        }
        while let Some(index) = self.conditions.iter().position(Condition::is_over) {
            let condition = self.conditions.remove(index);
            emit(condition.ended());
            let (def, id) = (&condition.def, condition.component);
            let mended = if self.hp(id) > 0.0 { def.mends_hp } else { 0.0 };
            let hp = self.hp(id) + mended + def.restores * anatomy.component(id).hp;
            self.set_hp(anatomy, id, hp, emit);
            def.cures.iter().for_each(|ailment| self.cancel(ailment, id, emit));
        }
    }

    /// Lets the condition at `index` try its neighbors, if that is due.
    fn kindle(&mut self, anatomy: &Anatomy, index: usize, emit: Sink) {
        let Some(source) = self.conditions.get_mut(index) else { return };
        let Some(spread) = source.def.spread else { return };
        let tries = ((source.smoldered_s + TIME_SLACK_S) / spread.period_s).floor();
        if tries < 1.0 {
            return;
        }
        source.smoldered_s -= tries * spread.period_s;
        let (def, chance) = (Arc::clone(&source.def), 1.0 - libm::pow(1.0 - spread.chance, tries));
        for &neighbor in &anatomy.component(source.component).neighbors {
            if self.find(&def.name, neighbor).is_none() && self.dice.roll().chance(chance) {
                self.start(&def, neighbor, emit);
            }
        }
    }

    fn find(&self, name: &Name, component: ComponentId) -> Option<usize> {
        self.conditions.iter().position(|it| it.component == component && it.def.name == *name)
    }
}

impl Condition {
    fn is_over(&self) -> bool {
        !self.held && self.left_s < TIME_SLACK_S
    }

    pub(super) fn ended(&self) -> HealthEvent {
        let (component, hp_taken) = (self.component, self.hp_taken);
        HealthEvent::ConditionEnded { component, condition: self.def.name.clone(), hp_taken }
    }
}
