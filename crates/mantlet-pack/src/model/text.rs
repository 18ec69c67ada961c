//! What the readers of text formats share.

use glam::DVec3;

use super::ModelError;

/// The lines of `text`, trimmed and numbered from 1, whichever way they end.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = (usize, &str)> {
    let next = move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = Some(text).filter(|text| !text.is_empty())?.split_at(end);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line.trim())
    };
    (1..).zip(std::iter::from_fn(next))
}

/// What follows `keyword`, if that is the line's first word in any letter case.
pub(super) fn after<'t>(keyword: &str, line: &'t str) -> Option<&'t str> {
    let (word, rest) = line.split_at_checked(keyword.len())?;
    let is_it =
        word.eq_ignore_ascii_case(keyword) && rest.chars().next().is_none_or(char::is_whitespace);
    is_it.then(|| rest.trim_start())
}

/// The point that the first three words of `text` give. A weight or a color may follow them.
pub(super) fn point(text: &str, line: usize) -> Result<DVec3, ModelError> {
    let mut words = text.split_ascii_whitespace();
    let mut number = || words.next()?.parse().ok().filter(|number: &f64| number.is_finite());
    match [number(), number(), number()] {
        [Some(x), Some(y), Some(z)] => Ok(DVec3::new(x, y, z)),
        _ => Err(ModelError::Line {
            line,
            problem: format!("a vertex is three numbers such as `1.5 0 -2`, not `{text:.80}`"),
        }),
    }
}
