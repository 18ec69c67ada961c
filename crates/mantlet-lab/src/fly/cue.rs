//! The events of a flight's timeline, as people type them.

use std::{fmt, str::FromStr};

use mantlet::{
    Name,
    quantity::{self, Dimension, tidy},
};
use mantlet_pack::Fault;

use crate::text::tidy_percent;

/// Something that happens at a time: `20s: engines=30% over 15s`.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    /// From the start.
    pub time_s: f64,
    /// What happens.
    pub action: Action,
}

/// Something that is done to a ship, typed as `KEY=VALUE`.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// `throttle=0.5`
    Throttle(f64),
    /// `rudder=-1`
    Rudder(f64),
    /// `lift=1`
    Lift(f64),
    /// `tool=kerosene`, or `tool=none`.
    Tool(Option<Name>),
    /// `stamina=on`, or `stamina=off`.
    Stamina(bool),
    /// `push=480kNs at 15m`: a level blow to the right, that far ahead of the center of mass.
    Push {
        /// Negative to the left.
        impulse_n_s: f64,
        /// Negative astern.
        ahead_m: f64,
    },
    /// `engines=30%`, or `balloon=0% over 10s`.
    Hp {
        /// A component, or a group of them.
        component: Name,
        /// Of its full HP.
        share: f64,
        /// The time in which it gets there, in a straight line.
        over_s: f64,
    },
}

impl FromStr for Cue {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let (time, action) = text.split_once(':').ok_or_else(|| {
            Fault::new("an event is a time, a colon and a change")
                .fix("write it as `20s: engines=30% over 15s`")
        })?;
        Ok(Self { time_s: within(time, Dimension::Duration, 0.0, 1e9)?, action: action.parse()? })
    }
}

impl FromStr for Action {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let (key, value) = text.split_once('=').ok_or_else(|| {
            Fault::new(format!("`{}` has no value", text.trim()))
                .fix("write it as `engines=50%` or `rudder=1`")
        })?;
        let (key, value) = (Name::new(key), value.trim());
        let lever = || {
            let not_a_number =
                |_| Fault::new(format!("the {key} is a number from -1 to 1, not `{value}`"));
            check_lever(&key, value.parse().map_err(not_a_number)?)
        };
        Ok(match (key.as_str(), Name::new(value)) {
            ("throttle", _) => Self::Throttle(lever()?),
            ("rudder", _) => Self::Rudder(lever()?),
            ("lift", _) => Self::Lift(lever()?),
            ("tool", tool) => Self::Tool((tool != "none").then_some(tool)),
            ("stamina", word) if word == "on" || word == "off" => Self::Stamina(word == "on"),
            ("stamina", _) => return Err(Fault::new("stamina is `on` or `off`")),
            ("push", _) => {
                let (impulse, ahead) = split_at_word(value, " at ", "0 m");
                Self::Push {
                    impulse_n_s: within(impulse, Dimension::Impulse, -1e12, 1e12)?,
                    ahead_m: within(ahead, Dimension::Length, -1e4, 1e4)?,
                }
            }
            _ => {
                let (share, over) = split_at_word(value, " over ", "0 s");
                Self::Hp {
                    share: within(share, Dimension::Ratio, 0.0, 1.0)?,
                    over_s: within(over, Dimension::Duration, 0.0, 1e9)?,
                    component: key,
                }
            }
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Throttle(lever) => write!(f, "throttle {lever}"),
            Self::Rudder(lever) => write!(f, "rudder {lever}"),
            Self::Lift(lever) => write!(f, "lift {lever}"),
            Self::Tool(tool) => f.write_str(tool.as_deref().unwrap_or("no tool")),
            Self::Stamina(on) => f.write_str(if *on { "stamina" } else { "no stamina" }),
            Self::Push { impulse_n_s, ahead_m } => {
                write!(f, "push of {} kN·s at {} m", tidy(impulse_n_s / 1e3), tidy(*ahead_m))
            }
            Self::Hp { component, share, over_s: 0.0 } => {
                write!(f, "{component} at {}", tidy_percent(*share))
            }
            Self::Hp { component, share, over_s } => {
                write!(f, "{component} to {} over {} s", tidy_percent(*share), tidy(*over_s))
            }
        }
    }
}

pub(super) fn check_lever(name: &str, lever: f64) -> Result<f64, Fault> {
    let fault = || Fault::new(format!("the {name} is from -1 to 1, not {lever}"));
    (lever.abs() <= 1.0).then_some(lever).ok_or_else(fault)
}

/// What stands before and after `word`, in any letter case, or all of `text` and the `default`.
fn split_at_word<'a>(text: &'a str, word: &str, default: &'a str) -> (&'a str, &'a str) {
    let found = text.to_ascii_lowercase().find(word);
    found.map_or((text, default), |at| (&text[..at], &text[at + word.len()..]))
}

fn within(text: &str, dimension: Dimension, least: f64, most: f64) -> Result<f64, Fault> {
    let value =
        quantity::parse(text.trim(), dimension).map_err(|error| Fault::new(error.to_string()))?;
    let [low, high] = [least, most].map(|end| quantity::show(end, dimension));
    let fault = || Fault::new(format!("`{}` is not between {low} and {high}", text.trim()));
    (least..=most).contains(&value).then_some(value).ok_or_else(fault)
}
