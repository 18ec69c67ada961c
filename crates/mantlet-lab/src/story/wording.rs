//! Each event as a sentence.

use std::fmt;

use super::{Fact, airship};
use crate::account::losses;

impl Fact {
    /// Whether the printed story has a line for it. A shot is told when it lands.
    pub(crate) fn is_told(&self) -> bool {
        match self {
            Self::Fired { .. }
            | Self::ConditionEnded { hp: 0.0, .. }
            | Self::ToolOver { hp: 0.0, .. } => false,
            Self::Person(act) => act.is_told(),
            Self::Blasted { damage, .. } => !damage.is_empty(),
            _ => true,
        }
    }

    /// Whether it follows from the event before it.
    pub(crate) fn is_consequence(&self) -> bool {
        if let Self::Person(act) = self {
            return act.is_consequence();
        }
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
            Self::Hit { by, unit, shell, on_contact: true, account, .. }
                if !account.damage.is_empty() =>
            {
                write!(f, "{by} hits {unit} with {shell}: {}.", losses(&account.damage))
            }
            Self::Hit { by, unit, account, .. } => {
                write!(f, "{by}'s shell {}", account.headline(unit))?;
                account.details().try_for_each(|line| write!(f, "\n{line}"))
            }
            Self::Missed { by, on: Some(on), .. } => write!(f, "{by} misses, and hits the {on}."),
            Self::Missed { by, on: None, .. } => write!(f, "{by} misses."),
            Self::Blasted { unit, shell, distance_m: ..0.5, damage, .. } => {
                write!(f, "The {shell} bursts on {unit}: {}.", losses(damage))
            }
            Self::Blasted { unit, shell, distance_m, damage, .. } => {
                write!(f, "The {shell} bursts {distance_m:.0} m from {unit}: {}.", losses(damage))
            }
            Self::ToolUsed { unit, tool } => write!(f, "{unit} uses {tool}."),
            Self::ToolOver { unit, tool, hp } => {
                write!(f, "{unit}: the {tool} is over, and cost {hp:.0} HP.")
            }
            Self::Flying { unit, now, at_first, why } => {
                write!(f, "{unit} ")?;
                airship::compare(f, now, at_first)?;
                why.iter().try_for_each(|line| write!(f, "\n{line}"))
            }
            Self::Repaired { unit, component, hp_left, job: Some(job) } => {
                write!(f, "{unit}: an engineer's {job} brings its {component} to {hp_left:.0} HP.")
            }
            Self::ConditionEnded { unit, component, condition, hp, job: Some(job) } => {
                write!(
                    f,
                    "{unit}: an engineer's {job} ends the {condition} on its {component}, which took {hp:.0} HP."
                )
            }
            Self::Collided { unit, with, ground, jolt_m_s, damage } => {
                let other =
                    with.as_deref().unwrap_or(if *ground { "the ground" } else { "an obstacle" });
                let jolt = 3.6 * jolt_m_s;
                write!(
                    f,
                    "{unit} collides with {other}, a jolt of {jolt:.0} km/h.\n{}",
                    losses(damage)
                )
            }
            Self::Broke { unit, component } => write!(f, "{unit} loses its {component}."),
            Self::Repaired { unit, component, hp_left, .. } => {
                write!(f, "{unit} has its {component} back at {hp_left:.0} HP.")
            }
            Self::ConditionStarted { unit, component, condition } => {
                write!(f, "{unit}: {condition} starts on its {component}.")
            }
            Self::ConditionEnded { unit, component, condition, hp, .. } => {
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
            Self::Person(act) => act.fmt(f),
            Self::Other(_) => Ok(()),
        }
    }
}
