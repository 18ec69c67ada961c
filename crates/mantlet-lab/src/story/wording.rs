//! Each event as a sentence.

use std::fmt;

use super::Fact;
use crate::account::losses;

impl Fact {
    /// Whether the printed story has a line for it. A shot is told when it lands.
    pub(crate) fn is_told(&self) -> bool {
        !matches!(self, Self::Fired { .. } | Self::ConditionEnded { hp: 0.0, .. })
    }

    /// Whether it follows from the event before it.
    pub(crate) fn is_consequence(&self) -> bool {
        matches!(self, Self::Broke { .. } | Self::ConditionStarted { .. } | Self::Stat { .. })
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spotted { by, unit, distance_m } => {
                write!(f, "{by} spots {unit} at {distance_m:.0} m.")
            }
            Self::Fired { by, shell, .. } => write!(f, "{by} fires {shell}."),
            Self::Hit { by, unit, wreck: true, .. } => {
                write!(f, "{by}'s shell hits the wreck of {unit}.")
            }
            Self::Hit { by, unit, account, .. } => {
                write!(f, "{by}'s shell {}", account.headline(unit))?;
                account.details().try_for_each(|line| write!(f, "\n{line}"))
            }
            Self::Missed { by, on: Some(on), .. } => write!(f, "{by} misses, and hits the {on}."),
            Self::Missed { by, on: None, .. } => write!(f, "{by} misses."),
            Self::Collided { unit, with, jolt_m_s, damage } => {
                let other = with.as_deref().unwrap_or("an obstacle");
                let jolt = 3.6 * jolt_m_s;
                write!(
                    f,
                    "{unit} collides with {other}, a jolt of {jolt:.0} km/h.\n{}",
                    losses(damage)
                )
            }
            Self::Broke { unit, component } => write!(f, "{unit} loses its {component}."),
            Self::Repaired { unit, component, hp_left } => {
                write!(f, "{unit} has its {component} back at {hp_left:.0} HP.")
            }
            Self::ConditionStarted { unit, component, condition } => {
                write!(f, "{unit}: {condition} starts on its {component}.")
            }
            Self::ConditionEnded { unit, component, condition, hp } => {
                write!(f, "{unit}: the {condition} on its {component} is over")?;
                if *hp > 0.0 { write!(f, ", and took {hp:.0} HP.") } else { write!(f, ".") }
            }
            Self::Stat { unit, why, .. } => write!(f, "{unit}: {why}"),
            Self::Destroyed { unit, cause, exploded: true } => {
                write!(f, "{unit} is destroyed: its {cause} explodes.")
            }
            Self::Destroyed { unit, cause, .. } => {
                write!(f, "{unit} is destroyed: its {cause} is gone.")
            }
            Self::Ended { winner: Some(winner), .. } => write!(f, "{winner} wins."),
            Self::Ended { out_of_time: true, .. } => write!(f, "Time is up: a draw."),
            Self::Ended { .. } => write!(f, "Nobody is left: a draw."),
            Self::Other(_) => Ok(()),
        }
    }
}
