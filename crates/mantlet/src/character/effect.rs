//! What an ability, a talent or a special trait does, as it is written.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Name;

/// One change to a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// What it changes:
    ///
    /// | Target | Example | Amount |
    /// |---|---|---|
    /// | an attribute, a group or a skill | `strength`, `primal-powers` | whole |
    /// | skills with all these tags | `spoken-social-skills` | whole |
    /// | checks with all these names, terms or tags | `lift-checks` | whole |
    /// | learning, or that of a method, a skill or tags | `weapon-learning` | percentage |
    /// | a [combat value](super::Combat) | `blow-energy` | percentage; whole for `damage-dice` |
    pub target: Name,
    /// By how much.
    pub amount: Amount,
}

/// How much an [`Effect`] changes its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Amount {
    /// Adds a whole number.
    Points(i32),
    /// Adds this share, 0.25 for +25 %, to the other percentages.
    #[serde(rename = "share")]
    Percent(f64),
    /// Adds the character's value of this attribute or skill.
    Plus(Name),
    /// Subtracts it.
    Minus(Name),
}

impl Amount {
    /// The attribute or skill that it follows.
    pub fn follows(&self) -> Option<&Name> {
        match self {
            Self::Plus(name) | Self::Minus(name) => Some(name),
            Self::Points(_) | Self::Percent(_) => None,
        }
    }

    /// As a number, if what it follows has the value `followed`.
    pub(super) fn number(&self, followed: f64) -> f64 {
        match self {
            Self::Points(points) => f64::from(*points),
            Self::Percent(share) => *share,
            Self::Plus(_) => followed,
            Self::Minus(_) => -followed,
        }
    }
}

/// As a pack spells it: `+2`, `-25%`, `+instinct`.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points:+}"),
            // Rounded, so that 0.07 is 7 % again.
            Self::Percent(share) => write!(f, "{:+}%", libm::round(share * 1e11) / 1e9),
            Self::Plus(name) => write!(f, "+{name}"),
            Self::Minus(name) => write!(f, "-{name}"),
        }
    }
}

/// Such as `lift checks +2`.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.target.replace('-', " "), self.amount)
    }
}
