//! How well a person can strike and defend, as they are now.

use super::Unit;
use crate::{
    arms::{Blow, FACES, Stroke, Wielder},
    character::Combat,
    damage::ComponentId,
    dice::Roll,
    person::{Defense, Held, PersonDef},
    stats::Stat,
};

/// However weak and hurt someone is, a stroke takes no more than this many times the usual.
const SLOWEST: f64 = 5.0;

/// A unit that is a person.
#[derive(Clone, Copy, Debug)]
pub struct Fighter<'u> {
    /// Their health and stats.
    pub unit: &'u Unit,
    /// Their character and kit.
    pub def: &'u PersonDef,
}

impl Unit {
    /// This unit as a person, if it is one.
    pub fn fighter(&self) -> Option<Fighter<'_>> {
        Some(Fighter { unit: self, def: self.def.person.as_deref()? })
    }
}

impl<'u> Fighter<'u> {
    fn has(&self, component: ComponentId) -> bool {
        self.unit.health().hp(component) > 0.0
    }

    /// Whether they have a weapon, and the arms to hold it.
    pub fn is_armed(&self) -> bool {
        let PersonDef { weapon, weapon_arm, shield_arm, .. } = self.def;
        weapon.component.is_some_and(|id| self.has(id))
            && self.has(*weapon_arm)
            && (!weapon.def.is_two_handed() || self.has(*shield_arm))
    }

    /// What they strike with.
    pub fn held(&self) -> &'u Held {
        if self.is_armed() { &self.def.weapon } else { &self.def.fist }
    }

    /// What the unit's first station has gained or lost over their own skill.
    fn training(&self) -> f64 {
        self.unit.state.crew.first().map_or(0.0, |holder| holder.skill - self.def.weapon.skill)
    }

    /// Their strength, and their skill with what they hold.
    pub fn wielder(&self) -> Wielder {
        let skill = (self.held().skill + self.training()).clamp(-10.0, 10.0);
        Wielder { strength: self.def.strength, skill }
    }

    /// How far from their middle they can strike, in meters.
    pub fn reach_m(&self) -> f64 {
        self.held().def.reach_m(&self.def.arms) + self.def.rules.lunge_m
    }

    /// What multiplies the times of a stroke.
    pub(crate) fn slowness(&self, stroke: Stroke) -> f64 {
        let pace = self.held().def.pace(stroke, self.wielder(), &self.def.arms);
        let rate = self.unit.stat(Stat::SwingSpeed) * self.def.sheet.combat(Combat::AttackRate);
        (pace * rate).recip().min(SLOWEST)
    }

    /// Rolls a blow, with their abilities and their wounds.
    pub fn blow(&self, stroke: Stroke, roll: &mut Roll) -> Blow {
        let (face, speed) = (roll.die(FACES).into(), self.unit.stat(Stat::SwingSpeed));
        let blow = self.held().def.blow(stroke, self.wielder(), face, &self.def.arms);
        blow.boosted(speed * speed * self.def.sheet.roll_blow(roll))
    }

    /// What they add to the die to attack.
    pub(crate) fn attack_bonus(&self) -> f64 {
        let check = f64::from(self.def.sheet.bonus(self.held().check));
        check + self.training() + self.hurt(Stat::SwingSpeed)
    }

    /// What they add to the die for a defense, or none if they lack the means.
    pub(crate) fn defense_bonus(&self, defense: Defense) -> Option<f64> {
        let PersonDef { sheet, rules, shield, shield_arm, defenses, load_kg, .. } = self.def;
        let [dodge, block] = defenses.map(|check| f64::from(sheet.bonus(check)));
        let own = match defense {
            Defense::Dodge => {
                dodge + self.hurt(Stat::TopSpeed) - (load_kg / rules.kg_per_point).floor()
            }
            Defense::Block => {
                let kit = shield.as_ref()?;
                (self.has(kit.component) && self.has(*shield_arm)).then_some(block)?
            }
            Defense::Parry => self.is_armed().then(|| self.attack_bonus())?,
        };
        Some(own + rules.defense[defense as usize])
    }

    /// The whole points that the loss in a stat costs a check.
    fn hurt(&self, stat: Stat) -> f64 {
        let lost = 1.0 - (self.unit.stat(stat) / self.unit.def.base(stat, 0)).min(1.0);
        libm::round(lost * self.def.rules.crippled)
    }
}
