//! Morals: whose law someone follows, and whether they hold others to it.
//!
//! No answer here is left to chance. The same morals in the same situation choose the same.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Invalid, Name};

/// A place on the grid of [`Autonomy`] and [`Judgment`]. Its center holds three kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Morals {
    /// Off the center. Neutral on both axes acts as [`Center::TrueNeutral`].
    Grid(Autonomy, Judgment),
    /// Neutral on both axes.
    Center(Center),
}

/// Whose law someone follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Autonomy {
    /// Their own. An order must make sense to them.
    Autonomous,
    /// Others', short of what their own code forbids.
    Neutral,
    /// Others'.
    Allonomous,
}

/// Whether someone holds others to their code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Judgment {
    /// Never.
    NonJudgmental,
    /// For a grave offense.
    Neutral,
    /// For any offense.
    Judgmental,
}

/// The three ways to be neutral on both axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Center {
    /// Takes no side.
    TrueNeutral,
    /// Takes the side that looks best now.
    Variable,
    /// Does not care which side.
    Amoral,
}

/// An order, as the one who gets it sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directive {
    /// They see the reason for it.
    pub understood: bool,
    /// Their own code forbids it.
    pub against_code: bool,
    /// It comes from the side that looks worse now.
    pub from_the_weaker: bool,
}

/// How badly someone was seen to break a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Offense {
    /// Such as cheating, or striking first.
    Minor,
    /// Such as striking the helpless.
    Grave,
}

/// One of the two parties to a [`Conflict`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// One.
    #[default]
    First,
    /// The other.
    Second,
}

/// A conflict between two sides, as an onlooker sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conflict {
    /// The side that has the right to order them, and tells them to join it.
    pub ordered_by: Option<Side>,
    /// They see the reason for that order.
    pub order_understood: bool,
    /// The side that they saw break their code.
    pub offender: Option<(Side, Offense)>,
    /// The side that looks best now, unless they look even.
    pub stronger: Option<Side>,
    /// The side that is closer at hand.
    pub nearest: Side,
}

/// A choice, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Decision<T> {
    /// What they do.
    pub choice: T,
    /// A phrase to follow their name, such as `takes no side`.
    pub reason: &'static str,
}

impl Side {
    /// Its enemy.
    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

impl Autonomy {
    /// The rows of the grid.
    pub const ALL: [Self; 3] = [Self::Autonomous, Self::Neutral, Self::Allonomous];

    /// Its name in packs and JSON.
    pub fn name(self) -> &'static str {
        ["autonomous", "neutral", "allonomous"][self as usize]
    }
}

impl Judgment {
    /// The columns of the grid.
    pub const ALL: [Self; 3] = [Self::NonJudgmental, Self::Neutral, Self::Judgmental];

    /// Its name in packs and JSON.
    pub fn name(self) -> &'static str {
        ["non-judgmental", "neutral", "judgmental"][self as usize]
    }
}

impl Center {
    /// All three.
    pub const ALL: [Self; 3] = [Self::TrueNeutral, Self::Variable, Self::Amoral];

    /// Its name in packs and JSON.
    pub fn name(self) -> &'static str {
        ["true-neutral", "variable", "amoral"][self as usize]
    }
}

impl Morals {
    /// The eight places around the center, and the three in it.
    pub fn all() -> impl Iterator<Item = Self> {
        let grid = Autonomy::ALL
            .into_iter()
            .flat_map(|row| Judgment::ALL.map(|column| Self::Grid(row, column)));
        grid.filter(|morals| morals.center().is_none()).chain(Center::ALL.map(Self::Center))
    }

    /// Its row and column.
    pub fn axes(self) -> (Autonomy, Judgment) {
        match self {
            Self::Grid(autonomy, judgment) => (autonomy, judgment),
            Self::Center(_) => (Autonomy::Neutral, Judgment::Neutral),
        }
    }

    /// Its kind, if it is in the center.
    pub fn center(self) -> Option<Center> {
        match self {
            Self::Center(center) => Some(center),
            Self::Grid(Autonomy::Neutral, Judgment::Neutral) => Some(Center::TrueNeutral),
            Self::Grid(..) => None,
        }
    }

    /// Whether they follow an order. For an order to join a fight, see [`joins`](Self::joins).
    pub fn follows(self, order: Directive) -> Decision<bool> {
        let (choice, reason) = match (self.center(), self.axes().0) {
            (Some(Center::Amoral), _) => (true, "does not care what is asked"),
            (Some(Center::Variable), _) if order.from_the_weaker => {
                (false, "will not serve the losing side")
            }
            (Some(Center::Variable), _) => (true, "goes along while it pays"),
            (_, Autonomy::Allonomous) => (true, "leaves the judging to whoever gives the order"),
            _ if order.against_code => (false, "will not break their own code"),
            (_, Autonomy::Autonomous) if order.understood => (true, "sees the reason for it"),
            (_, Autonomy::Autonomous) => (false, "wants a reason first"),
            (_, Autonomy::Neutral) => (true, "has nothing against it"),
        };
        Decision { choice, reason }
    }

    /// Whether they turn on someone whom they saw break their code.
    pub fn turns_on(self, offense: Offense) -> Decision<bool> {
        let (choice, reason) = match (self.center(), self.axes().1, offense) {
            (Some(_), ..) => (false, "is not moved by right and wrong"),
            (_, Judgment::NonJudgmental, _) => (false, "holds no one else to their code"),
            (_, Judgment::Neutral, Offense::Minor) => (false, "lets a small wrong pass"),
            (_, Judgment::Neutral, Offense::Grave) => (true, "cannot overlook so grave a wrong"),
            (_, Judgment::Judgmental, _) => (true, "lets no wrong pass"),
        };
        Decision { choice, reason }
    }

    /// The side that they join, if any. An order that they follow outranks their own judgment.
    pub fn joins(self, conflict: &Conflict) -> Decision<Option<Side>> {
        let Conflict { ordered_by, order_understood: understood, offender, stronger, nearest } =
            *conflict;
        let (choice, reason) = match self.center() {
            Some(Center::TrueNeutral) => (None, "takes no side"),
            Some(Center::Variable) if stronger.is_none() => (None, "waits to see who is winning"),
            Some(Center::Variable) => (stronger, "takes the side that looks best now"),
            Some(Center::Amoral) => (ordered_by.or(Some(nearest)), "does not care which side"),
            None => {
                let answer = ordered_by.map(|side| {
                    let against_code = offender.is_some_and(|(offender, _)| offender == side);
                    self.follows(Directive {
                        understood,
                        against_code,
                        from_the_weaker: stronger == Some(side.other()),
                    })
                });
                match (answer, offender.map(|(side, offense)| (side, self.turns_on(offense)))) {
                    (Some(answer), _) if answer.choice => (ordered_by, answer.reason),
                    (_, Some((side, verdict))) if verdict.choice => {
                        (Some(side.other()), verdict.reason)
                    }
                    (Some(refusal), _) | (_, Some((_, refusal))) => (None, refusal.reason),
                    (None, None) => (None, "has no cause to join"),
                }
            }
        };
        Decision { choice, reason }
    }
}

impl Default for Morals {
    fn default() -> Self {
        Self::Center(Center::TrueNeutral)
    }
}

/// Such as `autonomous/judgmental` or `variable`.
impl fmt::Display for Morals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.center(), self.axes()) {
            (Some(center), _) => f.pad(center.name()),
            (None, (autonomy, judgment)) => {
                f.pad(&format!("{}/{}", autonomy.name(), judgment.name()))
            }
        }
    }
}

/// Takes the two axes in either order, with any separator, and the spellings `autonymous`,
/// `allonymous` and `judgemental`.
impl FromStr for Morals {
    type Err = Invalid;

    fn from_str(typed: &str) -> Result<Self, Invalid> {
        let letters = |text: &str| {
            let text = text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            text.replace("nymous", "nomous").replace("judgemental", "judgmental")
        };
        let wanted = letters(typed);
        let is_meant = |morals: &Self| {
            let (row, column) = (morals.axes().0.name(), morals.axes().1.name());
            // True Neutral comes first in the center, so it is what neutral/neutral means.
            [morals.to_string(), [row, column].concat(), [column, row].concat()]
                .iter()
                .any(|name| letters(name) == wanted)
        };
        Self::all().find(is_meant).ok_or_else(|| {
            let known: Vec<Name> = Self::all().map(|morals| morals.to_string().into()).collect();
            Invalid::unknown("morals", typed, &known)
        })
    }
}
