//! From what a shot met to what it harms.

use super::{Anatomy, ComponentId, Harm};
use crate::{
    Name,
    armor::{Luck, Passage},
    dice::Purpose,
    hull::{Hull, Plate, Role},
};

/// What one shot may do to a component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Risk {
    /// Which.
    pub component: ComponentId,
    /// In HP, before the component's multiplier.
    pub amount: f64,
    /// From 0 to 1.
    pub chance: f64,
}

impl Risk {
    /// Whether it comes true. A shot has one roll for each component, however often it crosses it.
    /// A nominal shot has none, and does only what is certain.
    pub fn befalls(&self, luck: &Luck) -> bool {
        let roll = || luck.roll_for(Purpose::Component, self.component.0.into());
        self.chance >= 1.0 || roll().is_some_and(|mut roll| roll.chance(self.chance))
    }
}

impl Anatomy {
    /// All that a shot may do: first to what the zones guard, and then to the volumes.
    ///
    /// A volume takes the sum of the shell and the fragments that cross it, up to the shell's damage.
    pub fn risks<'a>(&'a self, hull: &'a Hull, passage: &'a Passage) -> impl Iterator<Item = Risk> {
        let harmful = || passage.hits.iter().filter(|hit| hit.damage > 0.0);
        let guarded = harmful().flat_map(|hit| self.risks_behind(hull.plate(hit.spot), hit.damage));
        let inside = self.ids().take_while(|_| !passage.crossed.is_empty()).filter_map(move |id| {
            let def = self.component(id);
            let crossings = passage.crossed.iter().filter(|it| it.component == def.name);
            let sum: f64 = crossings.map(|it| it.damage).sum();
            let most = harmful().filter(|hit| hit.role == Role::Armor).map(|hit| hit.damage);
            let amount = sum.min(most.fold(0.0, f64::max));
            (amount > 0.0).then_some(Risk { component: id, amount, chance: def.chance })
        });
        guarded.chain(inside)
    }

    /// The risks of an `amount` that gets through `plate`. What is behind armor is harmed for
    /// certain, and what is itself struck, such as a gun, by its own chance.
    pub(super) fn risks_behind<'a>(
        &'a self,
        plate: &'a Plate,
        amount: f64,
    ) -> impl Iterator<Item = Risk> {
        self.behind(plate).map(move |component| {
            let chance =
                if plate.role == Role::Armor { 1.0 } else { self.component(component).chance };
            Risk { component, amount, chance }
        })
    }

    /// Replaces `harms` with those of one shot. A component gets one at most: its worst risk that
    /// comes true.
    pub fn harms(&self, hull: &Hull, passage: &Passage, damage_type: &Name, harms: &mut Vec<Harm>) {
        harms.clear();
        for Risk { component, amount, .. } in
            self.risks(hull, passage).filter(|it| it.befalls(&passage.luck))
        {
            match harms.iter_mut().find(|harm| harm.component == component) {
                Some(harm) => harm.amount = harm.amount.max(amount),
                None => harms.push(Harm { component, damage_type: damage_type.clone(), amount }),
            }
        }
    }
}
