//! What a fighter is doing.

use serde::{Deserialize, Serialize};

use crate::{arms::Stroke, dice::Dice};

/// A way to meet an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Defense {
    /// With the legs. It is what is left to someone who cannot do the one that they chose.
    Dodge,
    /// With a shield, which takes the blow.
    Block,
    /// With the weapon, which wears both.
    Parry,
}

impl Defense {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Dodge, Self::Block, Self::Parry];
}

/// Where in an exchange a fighter is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// On guard, and free to strike.
    Ready,
    /// A stroke is on its way.
    Striking {
        /// The number of the unit that it is for.
        target: u32,
        /// Which.
        stroke: Stroke,
        /// Whether it goes for an opening.
        counter: bool,
    },
    /// Coming back on guard.
    Recovering,
    /// Off balance: no step, no stroke and no defense.
    Stumbling,
    /// The same on the ground, where an honorable enemy does not strike.
    Down,
}

impl Phase {
    /// Whether someone in it has lost their footing.
    pub fn is_helpless(self) -> bool {
        matches!(self, Self::Stumbling | Self::Down)
    }
}

/// One person's state in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    /// What they are doing.
    pub phase: Phase,
    /// When that ends, in seconds on the battle's clock. While they wait, when the lull does.
    pub until_s: f64,
    /// How they meet the next attack.
    pub defense: Defense,
    /// Whether they hold back, and watch for an opening.
    pub waiting: bool,
    /// The exchanges that they have waited since their last stroke.
    pub waited: u32,
    /// Their attacks in a row that have failed.
    pub failures: u32,
    /// Whether they came as an onlooker, and so may take a side.
    pub is_onlooker: bool,
    /// Whether they have said where they stand.
    pub has_decided: bool,
    pub(crate) dice: Dice,
}

impl Stance {
    pub(crate) fn new(dice: Dice, is_onlooker: bool) -> Self {
        Self {
            phase: Phase::Ready,
            until_s: 0.0,
            defense: Defense::Parry,
            waiting: false,
            waited: 0,
            failures: 0,
            is_onlooker,
            has_decided: false,
            dice,
        }
    }

    /// Whether they have lost their footing.
    pub fn is_helpless(&self) -> bool {
        self.phase.is_helpless()
    }

    pub(crate) fn enter(&mut self, phase: Phase, until_s: f64) {
        (self.phase, self.until_s, self.waiting) = (phase, until_s, false);
    }
}
