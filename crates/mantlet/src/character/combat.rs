//! What a character brings to a fight beyond attributes and skills.

use super::Sheet;
use crate::{
    dice::Roll,
    stats::{Change, Tally},
};

/// A number that abilities and traits change, and that a fight reads.
///
/// All but [`DamageDice`](Self::DamageDice) are factors, and 1 for someone with no such effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Combat {
    /// How many damage dice each blow rolls.
    DamageDice,
    /// On the energy of a blow.
    BlowEnergy,
    /// On how often they can strike or loose.
    AttackRate,
    /// On the scatter of their arrows.
    ArrowSpread,
    /// On their pace on foot.
    MoveSpeed,
    /// On the harm that wounds do them.
    HarmTaken,
    /// On how fast they bleed.
    Bleeding,
}

impl Combat {
    /// Every combat value, in the order of declaration.
    pub const ALL: [Self; 7] = [
        Self::DamageDice,
        Self::BlowEnergy,
        Self::AttackRate,
        Self::ArrowSpread,
        Self::MoveSpeed,
        Self::HarmTaken,
        Self::Bleeding,
    ];

    /// Its name in packs and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::DamageDice => "damage-dice",
            Self::BlowEnergy => "blow-energy",
            Self::AttackRate => "attack-rate",
            Self::ArrowSpread => "arrow-spread",
            Self::MoveSpeed => "move-speed",
            Self::HarmTaken => "harm-taken",
            Self::Bleeding => "bleeding",
        }
    }

    /// Its value before any effect.
    pub fn base(self) -> f64 {
        if self == Self::DamageDice { 0.0 } else { 1.0 }
    }

    /// Whether more of it is worse.
    pub(super) fn is_a_burden(self) -> bool {
        matches!(self, Self::ArrowSpread | Self::HarmTaken | Self::Bleeding)
    }
}

impl Sheet {
    /// Rolls the damage dice, and gives the factor on one blow's energy:
    /// blow energy × (1 + pips × the rulebook's share for a pip).
    pub fn roll_blow(&self, roll: &mut Roll) -> f64 {
        let sides = self.rulebook().def().damage_die.sides;
        self.blow(
            (0..self.combat(Combat::DamageDice) as u32).map(|_| f64::from(roll.die(sides))).sum(),
        )
    }

    /// The mean of [`roll_blow`](Self::roll_blow).
    pub fn mean_blow(&self) -> f64 {
        let sides = self.rulebook().def().damage_die.sides;
        self.blow(self.combat(Combat::DamageDice) * (f64::from(sides) + 1.0) / 2.0)
    }

    /// The factor on a blow's energy when the damage dice show this many pips.
    pub fn blow(&self, pips: f64) -> f64 {
        let mut tally = Tally::EMPTY;
        tally.push(Change::Percent(pips * self.rulebook().def().damage_die.per_pip));
        tally.apply(self.combat(Combat::BlowEnergy))
    }
}
