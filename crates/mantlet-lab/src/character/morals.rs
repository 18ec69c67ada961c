//! What would someone of these morals do?

use std::fmt;

use mantlet::character::{Conflict, Decision, Directive, Morals, Offense, Side};
use serde::Serialize;

use crate::text;

/// How one kind of morals answers the situations that come up most.
#[derive(Clone, Debug, Serialize)]
pub struct Conduct {
    /// Such as `autonomous/judgmental`.
    pub morals: String,
    /// Orders first, then conflicts between two others.
    pub answers: Vec<Answer>,
}

/// One situation, and what they do.
#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    /// What happens.
    pub situation: &'static str,
    /// What they do.
    pub choice: &'static str,
    /// Why.
    pub reason: &'static str,
}

impl Conduct {
    /// Asks them all.
    pub fn of(morals: Morals) -> Self {
        let explained = Directive { understood: true, ..Directive::default() };
        let orders = [
            ("An order, with its reason", explained),
            ("An order, with no reason given", Directive::default()),
            ("An order against their code", Directive { against_code: true, ..explained }),
            ("An order from the losing side", Directive { from_the_weaker: true, ..explained }),
        ];
        let orders = orders.map(|(situation, order)| {
            let Decision { choice, reason } = morals.follows(order);
            Answer { situation, choice: if choice { "follows it" } else { "refuses" }, reason }
        });

        let uneven =
            Conflict { stronger: Some(Side::First), nearest: Side::Second, ..Conflict::default() };
        let wronged = |offense| Conflict { offender: Some((Side::First, offense)), ..uneven };
        let ordered = |conflict| Conflict { ordered_by: Some(Side::First), ..conflict };
        let conflicts = [
            ("A fight, with the weaker side nearer", uneven),
            ("…and the stronger cheats", wronged(Offense::Minor)),
            ("…and the stronger is cruel", wronged(Offense::Grave)),
            ("…and the stronger orders them in", ordered(uneven)),
            ("…and is cruel, and orders them in", ordered(wronged(Offense::Grave))),
        ];
        let conflicts = conflicts.map(|(situation, conflict)| {
            let Decision { choice, reason } = morals.joins(&conflict);
            let choice = match choice {
                Some(Side::First) => "joins the stronger",
                Some(Side::Second) => "joins the weaker",
                None => "stays out",
            };
            Answer { situation, choice, reason }
        });
        Self { morals: morals.to_string(), answers: orders.into_iter().chain(conflicts).collect() }
    }
}

impl fmt::Display for Conduct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |answer: &Answer| {
            [answer.situation, answer.choice, answer.reason].map(String::from).to_vec()
        };
        write!(f, "{}\n{}", self.morals, text::columns(&[], self.answers.iter().map(row)))
    }
}
