//! One unit's HP and conditions.

mod conditions;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Anatomy, ComponentId, Condition, ConditionDef, Fate, Harm, Trigger};
use crate::{Name, dice::Dice, invalid::not_negative};

/// A condition with less than this left is over, in seconds, so that rounding adds no tick.
pub(crate) const TIME_SLACK_S: f64 = 1e-9;

/// A new unit has room for so many conditions, so that its first fire allocates nothing.
const USUAL_CONDITIONS: usize = 4;

/// Something that happened to a unit's components.
#[derive(Clone, Debug, PartialEq)]
pub enum HealthEvent {
    /// A component took harm. What a condition takes is reported once, when it ends.
    Damaged {
        /// Which.
        component: ComponentId,
        /// The HP dealt, after the component's multiplier; it may be more than there was.
        hp: f64,
        /// The HP that remain.
        hp_left: f64,
    },
    /// A component has no HP left.
    Broke {
        /// Which.
        component: ComponentId,
    },
    /// A component got HP back.
    Repaired {
        /// Which.
        component: ComponentId,
        /// The HP that it has now.
        hp_left: f64,
    },
    /// A condition started, or gained a stack.
    ConditionStarted {
        /// What it is on.
        component: ComponentId,
        /// Its name.
        condition: Name,
    },
    /// A condition is over.
    ConditionEnded {
        /// What it was on.
        component: ComponentId,
        /// Its name.
        condition: Name,
        /// The HP that it took in all.
        hp_taken: f64,
    },
    /// The unit is out of the fight.
    Destroyed {
        /// The component whose loss did it.
        cause: ComponentId,
        /// Whether it blew up.
        exploded: bool,
    },
}

/// The state of a unit's components. Its methods take the [`Anatomy`] that it was made for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// Kept off the heap for all but the largest units, as every tick reads it.
    hp: SmallVec<[f64; 16]>,
    conditions: Vec<Condition>,
    destroyed: bool,
    dice: Dice,
}

type Sink<'a> = &'a mut dyn FnMut(HealthEvent);

impl Health {
    pub(crate) fn new(anatomy: &Anatomy, dice: Dice) -> Self {
        let hp = anatomy.components.iter().map(|component| component.hp).collect();
        Self { hp, conditions: Vec::with_capacity(USUAL_CONDITIONS), destroyed: false, dice }
    }

    /// The HP that a component has left.
    pub fn hp(&self, component: ComponentId) -> f64 {
        self.hp[component.index()]
    }

    /// The same as a share of its full HP.
    pub fn share(&self, anatomy: &Anatomy, component: ComponentId) -> f64 {
        self.hp(component) / anatomy.component(component).hp
    }

    /// The conditions under way, oldest first.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// The types of those, each once.
    pub fn conditions_in_force(&self) -> impl Iterator<Item = &ConditionDef> {
        let is_first = |&(index, it): &(usize, &Condition)| {
            self.conditions[..index].iter().all(|earlier| earlier.def.name != it.def.name)
        };
        self.conditions.iter().enumerate().filter(is_first).map(|(_, it)| &*it.def)
    }

    /// Whether the unit is out of the fight.
    pub fn is_destroyed(&self) -> bool {
        self.destroyed
    }

    /// As `clone_from`, keeping its memory.
    pub(crate) fn restore(&mut self, Self { hp, conditions, destroyed, dice }: &Self) {
        self.hp.clone_from(hp);
        self.conditions.clone_from(conditions);
        (self.destroyed, self.dice) = (*destroyed, *dice);
    }

    /// Takes one blow's harm, which may start conditions.
    pub(crate) fn take(&mut self, anatomy: &Anatomy, harm: &Harm, emit: Sink) {
        self.spread(anatomy, harm, emit, |health, component, hp, emit| {
            emit(HealthEvent::Damaged { component, hp, hp_left: health.hp(component) });
            let triggers = anatomy.component(component).when_hit.iter();
            let pulled =
                triggers.filter(|it| it.by.is_empty() || it.by.contains(&harm.damage_type));
            health.pull(pulled, component, emit);
        });
    }

    /// Sets a component's HP, with all that follows if that breaks it.
    pub(crate) fn set_hp(&mut self, anatomy: &Anatomy, id: ComponentId, hp: f64, emit: Sink) {
        let hp_left = hp.clamp(0.0, anatomy.component(id).hp);
        let before = std::mem::replace(&mut self.hp[id.index()], hp_left);
        if hp_left > before {
            emit(HealthEvent::Repaired { component: id, hp_left });
        } else if hp_left == 0.0 && before > 0.0 {
            self.break_down(anatomy, id, emit);
        }
    }

    /// Whether this could be the state of `anatomy`.
    pub(crate) fn fits(&self, anatomy: &Anatomy) -> bool {
        let condition_fits = |it: &Condition| {
            anatomy.has(it.component) && it.def.validate().is_ok() && not_negative([it.left_s])
        };
        self.hp.len() == anatomy.components.len()
            && anatomy.ids().all(|id| (0.0..=1.0).contains(&self.share(anatomy, id)))
            && self.conditions.iter().all(condition_fits)
    }

    /// Deals `harm` to its component and passes on what is left, calling `dealt` for each loss.
    fn spread(
        &mut self,
        anatomy: &Anatomy,
        harm: &Harm,
        emit: Sink,
        mut dealt: impl FnMut(&mut Self, ComponentId, f64, Sink),
    ) {
        let (mut next, mut amount) = (Some(harm.component), harm.amount);
        if amount > 0.0 {
            amount *= self
                .conditions_in_force()
                .map(|def| def.harm_factor(&harm.damage_type))
                .product::<f64>();
        }
        while let Some(id) = next.filter(|_| amount > 0.0) {
            let (def, had) = (anatomy.component(id), self.hp(id));
            next = def.passes_to;
            if had == 0.0 {
                continue;
            }
            let hp = amount * def.multiplier(&harm.damage_type);
            if hp == 0.0 {
                return;
            }
            self.hp[id.index()] = (had - hp).max(0.0);
            dealt(self, id, hp, emit);
            if hp >= had {
                self.break_down(anatomy, id, emit);
            }
            amount *= 1.0 - had / hp;
        }
    }

    fn break_down(&mut self, anatomy: &Anatomy, id: ComponentId, emit: Sink) {
        let def = anatomy.component(id);
        emit(HealthEvent::Broke { component: id });
        if !def.fate.is_fatal() {
            // What was being mended must now be rebuilt.
            let is_moot = |it: &&mut Condition| it.component == id && it.def.mends_hp > 0.0;
            self.conditions.iter_mut().filter(is_moot).for_each(|it| it.left_s = 0.0);
            self.pull(def.when_broken.iter(), id, emit);
        } else if !self.destroyed {
            self.destroyed = true;
            let exploded = def.fate == Fate::Explodes;
            if let Some(core) = anatomy.core.filter(|_| exploded) {
                self.hp[core.index()] = 0.0;
            }
            self.conditions.drain(..).for_each(|condition| emit(condition.ended()));
            emit(HealthEvent::Destroyed { cause: id, exploded });
        }
    }

    fn pull<'t>(
        &mut self,
        triggers: impl Iterator<Item = &'t Trigger>,
        owner: ComponentId,
        emit: Sink,
    ) {
        for trigger in triggers {
            if self.dice.roll().chance(trigger.chance) {
                self.start(&trigger.condition, trigger.on.unwrap_or(owner), emit);
            }
        }
    }
}
