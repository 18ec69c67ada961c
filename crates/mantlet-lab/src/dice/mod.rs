//! How do these dice fall, and how could they?

mod chart;
mod odds;
mod roll;

use mantlet::{character::Sheet, dice::Expression};
use mantlet_pack::Fault;
pub use odds::Odds;
pub use roll::Roll;

/// The expression, and the values of the names that it may use.
fn parse<'a>(text: &str, sheet: Option<&'a Sheet>) -> Result<(Expression, &'a [i32]), Fault> {
    match sheet {
        Some(sheet) => {
            Ok((Expression::parse(text, sheet.rulebook().value_names())?, sheet.values()))
        }
        None => text.parse().map(|expression| (expression, &[][..])).map_err(
            |invalid: mantlet::Invalid| {
                let is_a_name = matches!(invalid.remedy, Some(mantlet::Remedy::Choose { .. }));
                let fault = Fault::from(invalid);
                if is_a_name {
                    fault.fix("write dice such as `3d6`; attributes and skills need --character")
                } else {
                    fault
                }
            },
        ),
    }
}
