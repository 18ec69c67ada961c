//! Quantities as people type and read them: `75 mm`, `3in`, `150 lbf`, `30°`.
//!
//! ```
//! use mantlet::quantity::{self, Dimension};
//!
//! assert_eq!(quantity::parse("54 km/h", Dimension::Speed), Ok(15.0));
//! assert_eq!(quantity::parse("3in", Dimension::Thickness), Ok(76.2));
//! assert_eq!(quantity::show(0.65, Dimension::Ratio), "65%");
//! ```

mod number;
#[cfg(test)]
mod tests;
mod units;

pub use number::tidy;
pub use units::Dimension;

use crate::Invalid;
use units::Unit;

/// The largest magnitude that is read. Products of a few such values stay finite.
pub const LARGEST: f64 = 1e15;

/// Reads a number and its unit, and gives the value in the engine's unit for that [`Dimension`].
///
/// The result is finite. Letter case is free, and so are decimal commas and thousands separators,
/// wherever they leave only one reading.
pub fn parse(text: &str, dimension: Dimension) -> Result<f64, Invalid> {
    let text = text.trim();
    let noun = dimension.noun();
    let refuse = |problem, fix| Err(Invalid::with_fix(problem, fix));

    let (value, symbol) = read(text, || {
        Invalid::with_fix(
            format!("`{text}` is not {noun}"),
            format!("write a number and its unit, such as \"{}\"", dimension.example()),
        )
    })?;
    if symbol.is_empty() {
        return refuse(format!("`{text}` needs a unit"), with_a_unit(value, dimension));
    }

    let scaled = match dimension.units_spelled(symbol)[..] {
        [unit] => scale(value, unit, dimension),
        [first, second, ..] => {
            let fix = format!("write `{}` or `{}`", first.symbol(), second.symbol());
            return refuse(format!("`{symbol}` could be two units"), fix);
        }
        [] => {
            let problem = match Dimension::measured_in(symbol) {
                Some(other) => format!("`{text}` is {}, but {noun} is needed", other.noun()),
                None => format!("`{symbol}` in `{text}` is not a known unit"),
            };
            return refuse(
                problem,
                format!("{noun} is written in {}", dimension.symbols().join(", ")),
            );
        }
    };
    if scaled.abs() > LARGEST || (scaled != 0.0 && scaled.abs() < 1.0 / LARGEST) {
        let fix = format!("write a value nearer to \"{}\"", dimension.example());
        return refuse(format!("`{text}` is out of range"), fix);
    }
    Ok(scaled)
}

/// The number with which `text` starts, read as [`parse`] does, and what follows it, such as a unit.
pub fn split(text: &str) -> Result<(f64, &str), Invalid> {
    read(text.trim(), || {
        Invalid::with_fix(format!("`{text}` is not a number"), "write one such as 12.5")
    })
}

fn read(text: &str, no_number: impl Fn() -> Invalid) -> Result<(f64, &str), Invalid> {
    let (digits, symbol) = number::split(text);
    match number::read(digits) {
        Ok(value) => Ok((value, symbol)),
        Err(number::Unreadable::NoNumber) => Err(no_number()),
        Err(number::Unreadable::Ambiguous) => {
            // With three decimals, the second would be as unclear in a sheet as what was typed.
            let decimal = digits.replace(',', ".");
            let decimal = decimal.strip_suffix('0').map_or(format!("{decimal}0"), String::from);
            let [whole, decimal] =
                [digits.replace(',', ""), decimal].map(|it| format!("{it} {symbol}"));
            Err(Invalid::with_fix(
                format!("the comma in `{text}` could mark thousands or decimals"),
                format!("write \"{}\" or \"{}\"", whole.trim_end(), decimal.trim_end()),
            ))
        }
    }
}

/// A value in the engine's unit, as tidy text in the dimension's usual unit. [`parse`] reads it.
pub fn show(value: f64, dimension: Dimension) -> String {
    let unit = dimension.usual_unit();
    join(&tidy(value * dimension.engine_unit() / unit.size), unit.symbol())
}

/// A number and its unit, with a space between them unless the unit is a sign such as `%`.
pub fn join(number: &str, symbol: &str) -> String {
    let space = if matches!(symbol, "%" | "°" | "°/s" | "°/s2") { "" } else { " " };
    format!("{number}{space}{symbol}")
}

/// The fix for a bare number.
fn with_a_unit(value: f64, dimension: Dimension) -> String {
    if dimension == Dimension::Ratio {
        let percent = if value.abs() <= 1.0 { value * 100.0 } else { value };
        return format!("write it as a percentage, such as \"{}%\"", tidy(percent));
    }
    let typed = join(&value.to_string(), dimension.usual_unit().symbol());
    format!("write \"{typed}\", or use another of {}", dimension.symbols().join(", "))
}

/// Converts to the engine's unit, so that `0.07 m` is the very same thickness as `70 mm`.
fn scale(value: f64, unit: &Unit, dimension: Dimension) -> f64 {
    if unit.size == dimension.engine_unit() {
        return value;
    }
    let scaled = value * (unit.size / dimension.engine_unit());
    // A product that misses a short decimal by its rounding error alone is that decimal.
    let short: f64 = format!("{scaled:.11e}").parse().unwrap_or(scaled);
    if (short - scaled).abs() <= 2.0 * f64::EPSILON * scaled.abs() { short } else { scaled }
}
