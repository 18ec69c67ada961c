//! The number in a quantity.

/// What may stand between groups of three digits, other than a point or a comma.
const GROUP_MARKS: [char; 7] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '_', '\'', '’'];

pub(super) enum Unreadable {
    NoNumber,
    /// Such as `1,500`.
    Ambiguous,
}

/// Splits `text` after the last digit of its leading number.
pub(super) fn split(text: &str) -> (&str, &str) {
    let in_number =
        |c: char| c.is_ascii_digit() || "+-−.,eE".contains(c) || GROUP_MARKS.contains(&c);
    let run = text.find(|c| !in_number(c)).unwrap_or(text.len());
    let end = text[..run].rfind(|c: char| c.is_ascii_digit()).map_or(0, |last| last + 1);
    (&text[..end], text[end..].strip_prefix('.').unwrap_or(&text[end..]).trim())
}

/// Reads a number with either decimal mark and any thousands separator.
pub(super) fn read(typed: &str) -> Result<f64, Unreadable> {
    let typed = typed.replace('−', "-");
    let (mantissa, exponent) = typed.split_once(['e', 'E']).unwrap_or((&typed, "0"));
    let (sign, mantissa) = mantissa.split_at(usize::from(mantissa.starts_with(['+', '-'])));

    // The last point or comma is the decimal mark, unless it is one of several.
    let decimal_mark =
        mantissa.rfind(['.', ',']).filter(|&at| !mantissa[..at].contains(&mantissa[at..=at]));
    let (whole, fraction) =
        decimal_mark.map_or((mantissa, ""), |at| (&mantissa[..at], &mantissa[at + 1..]));
    let groups: Vec<&str> =
        whole.split(|c| c == '.' || c == ',' || GROUP_MARKS.contains(&c)).collect();
    let leads_thousands = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');

    if groups.len() > 1 && !(leads_thousands && groups[1..].iter().all(|group| group.len() == 3)) {
        return Err(Unreadable::NoNumber);
    }
    if groups.len() == 1 && leads_thousands && fraction.len() == 3 && mantissa.contains(',') {
        return Err(Unreadable::Ambiguous);
    }
    format!("{sign}{}.{fraction}e{exponent}", groups.concat())
        .parse()
        .map_err(|_| Unreadable::NoNumber)
}

/// A number for people to read: four significant digits or all of its whole part, and no trailing zeros.
///
/// ```
/// use mantlet::quantity::tidy;
///
/// assert_eq!([tidy(115.470), tidy(48.0), tidy(0.012345), tidy(123456.7)], ["115.5", "48", "0.01235", "123457"]);
/// ```
pub fn tidy(value: f64) -> String {
    if !value.is_finite() {
        return value.to_string();
    }
    // Anything smaller is rounding error.
    if value.abs() < 1e-9 {
        return "0".into();
    }
    let decimals = (3.0 - libm::log10(value.abs()).floor()).max(0.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}
