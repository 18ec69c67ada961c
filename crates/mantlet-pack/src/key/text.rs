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

/// Steps as a dotted key of TOML.
pub fn toml_path(steps: &[impl AsRef<str>]) -> String {
    let step = |step: &str| {
        let is_bare = step.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        if is_bare && !step.is_empty() { step.into() } else { toml_value(&step.into()) }
    };
    steps.iter().map(|it| step(it.as_ref())).collect::<Vec<String>>().join(".")
}

/// A value as TOML on one line.
pub fn toml_value(value: &Json) -> String {
    match value {
        Json::Array(items) => {
            format!("[{}]", items.iter().map(toml_value).collect::<Vec<_>>().join(", "))
        }
        Json::Object(entries) if !entries.is_empty() => {
            let entry = |(key, value)| format!("{} = {}", toml_path(&[key]), toml_value(value));
            format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        // JSON spells the rest as TOML does, but leaves one control character bare.
        _ => value.to_string().replace('\u{7f}', "\\u007f"),
    }
}
