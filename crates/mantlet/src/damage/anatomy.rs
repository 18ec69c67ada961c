//! A unit's components, what guards them, and what their loss means.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ConditionDef;
use crate::{
    Name,
    hull::{Plate, Role},
    invalid::{Invalid, ensure, not_negative, positive},
    stats::Stat,
};

/// A component's position in [`Anatomy::components`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ComponentId(pub u16);

impl ComponentId {
    /// As an index.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Damage on its way to a component. All weapons, fires and collisions end in this.
#[derive(Clone, Debug, PartialEq)]
pub struct Harm {
    /// What it reaches.
    pub component: ComponentId,
    /// Such as `kinetic` or `fire`.
    pub damage_type: Name,
    /// In HP, before the component's multiplier.
    pub amount: f64,
}

/// What a unit is made of inside.
#[derive(Clone, Debug, Default)]
pub struct Anatomy {
    /// Everything that has HP.
    pub components: Vec<ComponentDef>,
    /// What every penetration and every collision damages, wherever it is: a tank's hull.
    pub core: Option<ComponentId>,
    /// What collisions damage, in place of the core: an airship's armor.
    pub bumper: Option<ComponentId>,
    /// What a penetration of each zone damages besides.
    pub guards: Vec<Guard>,
}

/// A zone of the hull, and a component behind it.
#[derive(Clone, Debug)]
pub struct Guard {
    /// Such as `back`.
    pub zone: Name,
    /// Such as the engine.
    pub component: ComponentId,
}

/// Something in a unit that has HP.
#[derive(Clone, Debug)]
pub struct ComponentDef {
    /// Such as `engine`.
    pub name: Name,
    /// What it and others of its kind are called together, such as `engines`.
    pub group: Option<Name>,
    /// Its HP when whole.
    pub hp: f64,
    /// The chance, from 0 to 1, that a shot which crosses it damages it.
    pub chance: f64,
    /// What harm of each damage type is multiplied by. A type that is not listed counts in full.
    pub multipliers: Vec<(Name, f64)>,
    /// The stats that suffer as its HP falls.
    pub effects: Vec<Effect>,
    /// What becomes of the unit when it has no HP left.
    pub fate: Fate,
    /// Where the harm goes that it cannot take. This is how armor with HP guards a hull.
    pub passes_to: Option<ComponentId>,
    /// Conditions that a hit on it may start, such as a fire.
    pub when_hit: Vec<Trigger>,
    /// Conditions that may start when it breaks, such as its repair.
    pub when_broken: Vec<Trigger>,
    /// The components that a fire on it may [spread](ConditionDef::spread) to.
    pub neighbors: Vec<ComponentId>,
    /// How soon engineers see to it, relative to the others. At 0 they never do.
    pub urgency: f64,
}

/// What the loss of a component does to its unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    /// It fights on, with the component's effects at their worst.
    #[default]
    Survives,
    /// It is destroyed.
    Destroyed,
    /// It blows up, and loses all HP of its core.
    Explodes,
}

impl Fate {
    /// Whether it ends the unit.
    pub fn is_fatal(self) -> bool {
        self != Self::Survives
    }
}

/// How a stat follows a component's HP:
///
/// ```text
/// factor = at_zero + (1 − at_zero)·(HP / max)^exponent
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// The stat.
    pub stat: Stat,
    /// The index of the one gun whose stat it is, or none for all guns and the unit itself.
    pub gun: Option<usize>,
    /// The factor with no HP left: 0 for an engine's speed, 2 for a reload that doubles.
    pub at_zero: f64,
    /// 1 for a straight line.
    pub exponent: f64,
}

/// A chance of a condition.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// What starts.
    pub condition: Arc<ConditionDef>,
    /// From 0 to 1.
    pub chance: f64,
    /// The component that gets it, if not the one that has the trigger.
    pub on: Option<ComponentId>,
    /// Only hits of these damage types pull it. With none, any does.
    pub by: Vec<Name>,
}

impl Anatomy {
    /// The component of this name.
    pub fn find(&self, name: &str) -> Option<ComponentId> {
        let name = Name::new(name);
        self.ids().find(|&id| self.component(id).name == name)
    }

    /// The components of this name or group.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = ComponentId> + 'a {
        self.ids().filter(move |&id| self.component(id).is(name))
    }

    /// The component whose HP are the unit's own: its core, or else the first that it cannot lose.
    pub fn vital(&self) -> Option<ComponentId> {
        self.core.or_else(|| self.ids().find(|&id| self.component(id).fate.is_fatal()))
    }

    /// The components that are harmed by what gets through `plate`.
    pub(crate) fn behind<'a>(&'a self, plate: &'a Plate) -> impl Iterator<Item = ComponentId> + 'a {
        let guards = self.guards.iter().filter(|guard| guard.zone == plate.zone);
        let core = self.core.filter(|_| plate.role == Role::Armor);
        core.into_iter().chain(guards.map(|guard| guard.component))
    }

    /// The ids of all components, in order.
    pub fn ids(&self) -> impl Iterator<Item = ComponentId> + use<> {
        (0..self.components.len() as u16).map(ComponentId)
    }

    /// One component.
    pub fn component(&self, id: ComponentId) -> &ComponentDef {
        &self.components[id.index()]
    }

    pub(crate) fn has(&self, id: ComponentId) -> bool {
        id.index() < self.components.len()
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        ensure!(self.components.len() <= u16::MAX.into(), "it has too many components");
        let mut guarded =
            self.guards.iter().map(|guard| guard.component).chain(self.core).chain(self.bumper);
        ensure!(guarded.all(|id| self.has(id)), "a zone guards a component that it lacks");
        for component in &self.components {
            let ComponentDef { name, hp, multipliers, effects, .. } = component;
            ensure!(positive([*hp]), "component `{name}` needs HP above 0");
            ensure!(
                multipliers.iter().all(|&(_, factor)| not_negative([factor]))
                    && effects.iter().all(|effect| not_negative([effect.at_zero, effect.exponent])),
                "component `{name}` has a negative multiplier or effect"
            );
            let triggers = component.when_hit.iter().chain(&component.when_broken);
            let mut named = triggers
                .clone()
                .filter_map(|it| it.on)
                .chain(component.passes_to)
                .chain(component.neighbors.iter().copied());
            ensure!(named.all(|id| self.has(id)), "`{name}` refers to a component that is missing");
            triggers.into_iter().try_for_each(|trigger| trigger.condition.validate())?;
        }
        for start in self.ids() {
            let next = |&id: &ComponentId| self.component(id).passes_to;
            let ends =
                std::iter::successors(Some(start), next).nth(self.components.len()).is_none();
            ensure!(ends, "`{}` passes harm on in a circle", self.component(start).name);
        }
        Ok(())
    }
}

impl ComponentDef {
    /// A component that takes all harm in full, and whose loss does nothing yet.
    pub fn new(name: &str, hp: f64) -> Self {
        Self {
            name: name.into(),
            group: None,
            urgency: 0.0,
            hp,
            chance: 1.0,
            neighbors: Vec::new(),
            multipliers: Vec::new(),
            effects: Vec::new(),
            fate: Fate::Survives,
            passes_to: None,
            when_hit: Vec::new(),
            when_broken: Vec::new(),
        }
    }

    /// Whether `name` is its own or its group's.
    pub fn is(&self, name: &str) -> bool {
        self.name == name || self.group.as_deref() == Some(name)
    }

    /// What harm of this type is multiplied by.
    pub fn multiplier(&self, damage_type: &Name) -> f64 {
        let listed = self.multipliers.iter().find(|(name, _)| name == damage_type);
        listed.map_or(1.0, |&(_, factor)| factor)
    }
}

impl Effect {
    /// The factor on the stat when `share` of the HP is left.
    pub(crate) fn factor(&self, share: f64) -> f64 {
        let curve = if self.exponent == 1.0 { share } else { libm::pow(share, self.exponent) };
        self.at_zero * (1.0 - curve) + curve
    }
}
