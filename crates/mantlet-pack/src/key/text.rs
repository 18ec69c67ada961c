//! Keys and values as TOML on one line.

use serde_json::Value as Json;

/// The steps of a dotted key. A step that holds a dot stands in double quotes.
pub fn split_path(typed: &str) -> Vec<String> {
    let (mut steps, mut quoted) = (vec![String::new()], false);
    for c in typed.chars() {
        match c {
            '"' => quoted = !quoted,
            '.' if !quoted => steps.push(String::new()),
            _ => steps.last_mut().into_iter().for_each(|step| step.push(c)),
        }
    }
    steps
}

/// Whether two keys differ only in letter case, spaces, hyphens and underscores.
pub(super) fn is_spelled_alike(a: &str, b: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = char> {
        key.chars()
            .filter(|&c| c != '-' && c != '_' && !c.is_whitespace())
            .flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// Steps as a dotted key of TOML.
pub fn toml_path(steps: &[impl AsRef<str>]) -> String {
    let mut line = String::new();
    push_each(&mut line, steps, ".", |line, step| push_key(line, step.as_ref()));
    line
}

/// A value as TOML on one line.
pub fn toml_value(value: &Json) -> String {
    let mut line = String::new();
    push_value(&mut line, value);
    line
}

fn push_value(line: &mut String, value: &Json) {
    match value {
        Json::Array(items) => {
            line.push('[');
            push_each(line, items, ", ", push_value);
            line.push(']');
        }
        Json::Object(entries) if !entries.is_empty() => {
            line.push_str("{ ");
            push_each(line, entries, ", ", |line, (key, value)| {
                push_key(line, key);
                line.push_str(" = ");
                push_value(line, value);
            });
            line.push_str(" }");
        }
        Json::String(text) => push_text(line, text),
        // JSON spells the rest as TOML does.
        _ => line.push_str(&value.to_string()),
    }
}

fn push_key(line: &mut String, key: &str) {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    if is_bare && !key.is_empty() { line.push_str(key) } else { push_text(line, key) }
}

fn push_text(line: &mut String, text: &str) {
    if text.contains(|c: char| c == '"' || c == '\\' || c.is_ascii_control()) {
        // JSON's escapes are TOML's, but it leaves one control character bare.
        line.push_str(&Json::from(text).to_string().replace('\u{7f}', "\\u007f"));
    } else {
        line.extend(["\"", text, "\""]);
    }
}

fn push_each<T>(
    line: &mut String,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    push: impl Fn(&mut String, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        line.push_str(if index == 0 { "" } else { separator });
        push(line, item);
    }
}
