//! Who is this character, what can they do, and how do they grow?

mod change;
mod check;
mod morals;
mod page;
mod profile;
mod rules;
mod save;
mod train;

pub use change::Changes;
pub use check::Check;
use mantlet::stats::{Change, Explanation, Term};
pub use morals::Conduct;
pub use profile::Profile;
pub use rules::Rules;
pub use save::{Edit, New};
pub use train::Train;

/// Such as `2, +3 Voice of the Dying Witch`; empty if nothing changes the value.
fn working(explanation: &Explanation) -> String {
    if explanation.terms.is_empty() {
        return String::new();
    }
    let terms = explanation.terms.iter().map(|term| format!(", {} {}", amount(term), term.reason));
    format!("{}{}", explanation.base, terms.collect::<String>())
}

fn amount(term: &Term) -> String {
    match term.change {
        Change::Add(amount) => format!("{amount:+}"),
        Change::Percent(share) => mantlet::character::Amount::Percent(share).to_string(),
        Change::Factor(factor) => format!("×{factor:.2}"),
    }
}
