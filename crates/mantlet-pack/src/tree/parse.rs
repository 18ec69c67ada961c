//! From text to a tree.

use std::{ops::Range, sync::Arc};

use serde_json::Number;
use toml::de::{DeTable, DeValue};

use super::{Finding, Node, Place, Value};
use crate::{Fault, error::MOST_ERRORS};

/// The tree of as much of `text` as can be read, and its syntax errors.
pub(crate) fn parse(file: usize, text: &str) -> (Node, Vec<Finding>) {
    let (table, errors) = DeTable::parse_recoverable(text);
    let start = place(file, 0..0);
    let findings = errors.iter().take(MOST_ERRORS).map(|error| {
        let span = error.span().unwrap_or(0..0);
        let fault = Fault { fix: likely_fix(text, span.start), ..Fault::new(error.message()) };
        (place(file, span), fault)
    });
    (node(DeValue::Table(table.into_inner()), start, start), findings.collect())
}

/// The tree of one value that is in no file, or what is wrong with it.
pub(crate) fn parse_value(text: &str) -> Result<Node, String> {
    let value = DeValue::parse(text).map_err(|error| error.message().to_owned())?;
    let nowhere = place(0, 0..0);
    Ok(node(value.into_inner(), nowhere, nowhere))
}

fn place(file: usize, span: Range<usize>) -> Place {
    Place { file, start: span.start, end: span.end }
}

fn node(value: DeValue<'_>, key: Place, at: Place) -> Node {
    let here = |span| place(at.file, span);
    // What is no finite number stays text, which the check then refuses by name.
    let number = |number: Option<Number>, typed: &str| {
        number.map_or_else(|| Value::Text(typed.into()), Value::Number)
    };
    let value = match value {
        DeValue::String(text) => Value::Text(text.into()),
        DeValue::Integer(n) => {
            number(i64::from_str_radix(n.as_str(), n.radix()).ok().map(Number::from), n.as_str())
        }
        DeValue::Float(n) => number(n.as_str().parse().ok().and_then(Number::from_f64), n.as_str()),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Datetime(date) => Value::Text(date.to_string().into()),
        DeValue::Array(items) => {
            let items = items.into_iter().map(|item| (here(item.span()), item.into_inner()));
            Value::List(items.map(|(at, item)| node(item, at, at)).collect())
        }
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, value)| {
                let (key_at, at) = (here(key.span()), here(value.span()));
                (key.into_inner().into(), node(value.into_inner(), key_at, at))
            });
            Value::Table(Arc::new(entries.collect()))
        }
    };
    Node::new(value, key, at)
}

/// The fix for the slips that are common in a pack, judged by the line that holds `offset`.
fn likely_fix(text: &str, offset: usize) -> Option<String> {
    let start =
        text[..text.floor_char_boundary(offset)].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next()?.split('#').next()?.trim();
    if line.contains(['“', '”', '„', '‘', '’']) {
        return Some("use straight quotes (\"), not curly ones".into());
    }
    if line.contains('\u{a0}') {
        return Some("this line holds a no-break space; type a plain space in its place".into());
    }
    if line.starts_with("```") {
        return Some("remove this line, which is Markdown and not TOML".into());
    }
    if line.contains('\\') {
        return Some("write `/` between folders, not `\\`".into());
    }
    let Some((key, value)) = line.split_once('=') else {
        let spaced_header = line.starts_with('[') && line.contains(' ');
        return spaced_header.then(|| {
            format!("write a hyphen for each space in a name: {}", line.replace(' ', "-"))
        });
    };
    let (key, value) = (key.trim(), value.trim());
    if value.contains(',') && value.replace(',', ".").parse::<f64>().is_ok() {
        return Some("a plain number has a decimal point and no commas".into());
    }
    let unquoted = !value.is_empty()
        && !value.contains(['"', '\'', '[', '{'])
        && value.parse::<toml::Value>().is_err();
    unquoted.then(|| format!("put it in quotes: {key} = \"{value}\""))
}
