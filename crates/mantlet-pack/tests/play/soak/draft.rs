//! Random packs. The schema says what each key takes, so a new key is covered as soon as it exists.

use std::sync::LazyLock;

use mantlet::{
    dice::{Dice, Purpose, Roll},
    quantity::{self, Dimension, LARGEST},
};
use mantlet_pack::{
    Pack,
    key::{toml_path, toml_value},
    schema::{is_shared, pack_schema},
};
use serde_json::{Value as Json, json};

static BUILT_IN: LazyLock<Pack> = LazyLock::new(Pack::built_in);
static SCHEMA: LazyLock<Json> = LazyLock::new(pack_schema);

/// Keys that would only make a fight long, or that name a file or another definition's keys.
const LEFT_ALONE: [&str; 8] =
    ["time_limit", "substep", "teams", "model", "heightmap", "scenery", "extends", "without"];

/// A pack whose scenario is `soak`.
#[derive(Clone)]
pub struct Draft {
    /// Lines of TOML, each with whether it is a change that can be left out.
    pub lines: Vec<(String, bool)>,
}

impl Draft {
    /// The pack of this number. Some of its changes may be refused.
    pub fn random(number: u64) -> Self {
        let mut roll = Dice::new(number, 0, Purpose::Creation).roll();
        let (rate, wildness) = (*pick(&mut roll, &[0.02, 0.05, 0.15]), roll.unit());
        let mut writer = Writer { roll, rate, wildness, named: Vec::new(), lines: Vec::new() };
        writer.lines.push(("format = 1".into(), false));
        writer.scenario();
        let kinds = SCHEMA["$defs"].as_object().unwrap().keys();
        kinds.filter(|kind| is_shared(kind)).for_each(|kind| writer.name(kind, kind));
        // The list grows as definitions name others.
        let mut next = 0;
        while let Some((kind, name)) = writer.named.get(next).cloned() {
            writer.definition(kind, &name);
            next += 1;
        }
        Self { lines: writer.lines }
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|(line, _)| format!("{line}\n")).collect()
    }

    /// Leaves out the changes on the lines, counted from 1, that are `unwanted`. Returns how many.
    pub fn leave_out(&mut self, mut unwanted: impl FnMut(usize) -> bool) -> usize {
        let (before, mut numbers) = (self.lines.len(), 1..);
        self.lines.retain(|line| !(numbers.next().is_some_and(&mut unwanted) && line.1));
        before - self.lines.len()
    }
}

struct Writer {
    roll: Roll,
    /// The share of values that change, and the share of those that go far.
    rate: f64,
    wildness: f64,
    /// The kind and name of each definition that the scenario leads to.
    named: Vec<(&'static str, String)>,
    lines: Vec<(String, bool)>,
}

impl Writer {
    /// Two or three small teams, near enough to come to blows within seconds.
    fn scenario(&mut self) {
        let sides = [
            (["tank"; 2], 120),
            (["airship"; 2], 300),
            (["person"; 2], 8),
            (["unit"; 2], 60),
            (["tank", "airship"], 150),
        ];
        let (kinds, distance_m) = *pick(&mut self.roll, &sides);
        let is_watched = self.roll.chance(0.1);
        let mut teams = json!({});
        for (team, kind) in [("red", kinds[0]), ("blue", kinds[1]), ("crowd", "person")] {
            if team != "crowd" || is_watched {
                let units: Vec<_> = (0..=self.roll.below(2)).map(|_| self.any(kind)).collect();
                teams[team] = json!({ "units": units });
            }
        }
        let mut scenario = json!({
            "map": self.any("map"), "bot": self.any("bot"), "teams": teams, "time_limit": "15 s",
            "distance": format!("{distance_m} m"), "altitude": *pick(&mut self.roll, &["0 m", "40 m"]), "ticks_per_second": 15,
            "spacing": format!("{} m", distance_m / 4), "scatter": format!("{} m", distance_m / 4),
        });
        if is_watched {
            scenario["onlookers"] = json!({ "team": "crowd" });
        }
        // It is written whole, and then once more with its changes.
        self.lines.push((format!("scenario.base = {}", toml_value(&scenario)), false));
        self.lines.push(("[scenario.soak]".into(), false));
        self.lines.push(("extends = \"base\"".into(), false));
        self.change(&mut Vec::new(), &scenario, &SCHEMA["$defs"]["scenario"]);
    }

    fn definition(&mut self, kind: &str, name: &str) {
        if is_shared(kind) {
            self.lines.push((format!("[{kind}]"), false));
        } else {
            self.lines.push((format!("[{}]", toml_path(&[kind, name])), false));
            self.lines.push((format!("extends = {}", json!(name)), false));
        }
        let table = BUILT_IN.resolved(kind, name).unwrap();
        self.change(&mut Vec::new(), &table, &SCHEMA["$defs"][kind]);
    }

    /// Writes a line for each key under `path` that changes, and for a few that were not there.
    fn change(&mut self, path: &mut Vec<String>, table: &Json, schema: &Json) {
        let fixed = schema["properties"].as_object().into_iter().flatten().map(|(key, _)| key);
        let absent = fixed.filter(|key| table.get(key).is_none());
        for key in table.as_object().unwrap().keys().chain(absent) {
            if LEFT_ALONE.contains(&key.as_str()) {
                continue;
            }
            let (old, schema) = (&table[key], inner(schema, key));
            path.push(key.clone());
            if old.is_object() && schema["type"] == "object" && schema["x-replaced-whole"] != true {
                self.change(path, old, &schema);
            } else if !old.is_null() || self.roll.chance(0.3 * self.rate) {
                let new = self.vary(old, &schema);
                if new != *old && !new.is_null() {
                    self.lines.push((format!("{} = {}", toml_path(path), toml_value(&new)), true));
                }
            }
            path.pop();
        }
    }

    /// `old`, with a few of the values in it changed. In place of a null it makes up all of one.
    fn vary(&mut self, old: &Json, schema: &Json) -> Json {
        let forms = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
        if let Some(forms) = forms {
            let fits = |form: &&Json| {
                (form["type"] == "object", form["type"] == "array")
                    == (old.is_object(), old.is_array())
            };
            let forms: Vec<&Json> = forms.iter().filter(|it| old.is_null() || fits(it)).collect();
            let form = *pick(&mut self.roll, &forms);
            return self.vary(old, &within(schema, form));
        }
        match (old, schema["type"].as_str()) {
            (Json::Array(items), _) => {
                items.iter().map(|it| self.vary(it, &inner(schema, "0"))).collect()
            }
            (Json::Object(table), _) => {
                table.iter().map(|(key, it)| (key, self.vary(it, &inner(schema, key)))).collect()
            }
            (_, Some("array")) => (0..schema["minItems"].as_u64().unwrap_or(1))
                .map(|_| self.vary(old, &inner(schema, "0")))
                .filter(|it| !it.is_null())
                .collect(),
            (_, Some("object")) => {
                let fixed = schema["properties"].as_object().into_iter().flatten();
                let mut keys: Vec<String> = fixed.map(|(key, _)| key.clone()).collect();
                keys.extend(self.vary(old, &schema["propertyNames"]).as_str().map(Into::into));
                let entries = keys.iter().map(|key| (key, self.vary(old, &inner(schema, key))));
                entries.filter(|(_, value)| !value.is_null()).collect()
            }
            _ => {
                let changes = old.is_null() || self.roll.chance(self.rate);
                let new =
                    changes.then(|| self.scalar(old, schema)).flatten().unwrap_or(old.clone());
                if let Some((kind, name)) = schema["x-refers-to"].as_str().zip(new.as_str()) {
                    self.name(kind, name);
                }
                new
            }
        }
    }

    /// Another value for `old`, unless it is free text.
    fn scalar(&mut self, old: &Json, schema: &Json) -> Option<Json> {
        if let Ok(dimension) = serde_json::from_value::<Dimension>(schema["x-dimension"].clone()) {
            let usual = quantity::parse(old.as_str().unwrap_or(dimension.example()), dimension);
            // `quantity::show` would round the smallest to 0.
            let symbol = dimension.symbols()[0];
            let unit = quantity::parse(&format!("1 {symbol}"), dimension).unwrap();
            return Some(format!("{:e} {symbol}", self.number(usual.ok()?, schema) / unit).into());
        }
        if let Some(words) = schema["enum"].as_array() {
            return Some(pick(&mut self.roll, words).clone());
        }
        match schema["type"].as_str()? {
            "number" => Some(self.number(old.as_f64().unwrap_or(1.0), schema).into()),
            "integer" => Some((self.number(old.as_f64().unwrap_or(3.0), schema) as i64).into()),
            "boolean" => Some(self.roll.chance(0.5).into()),
            _ => schema["x-refers-to"].as_str().map(|kind| self.any(kind).into()),
        }
    }

    /// A number near `usual`, far from it, or at an end of what the key takes.
    fn number(&mut self, usual: f64, schema: &Json) -> f64 {
        let roll = &mut self.roll;
        let number = match (roll.chance(self.wildness), roll.chance(0.5)) {
            (false, _) => usual * roll.between(0.3, 3.0),
            (true, false) => usual * libm::exp10(roll.between(-6.0, 6.0)),
            (true, true) => *pick(roll, &[0.0, 1.0 / LARGEST, LARGEST, -LARGEST, -usual]),
        };
        let above = schema["exclusiveMinimum"].as_f64().map(|it| it + 1.0 / LARGEST);
        let least = above.or(schema["minimum"].as_f64()).unwrap_or(-LARGEST);
        number.clamp(least, schema["maximum"].as_f64().unwrap_or(LARGEST))
    }

    /// The name of any built-in definition of a kind or family.
    fn any(&mut self, kind: &str) -> String {
        let name = pick(&mut self.roll, &BUILT_IN.list(Some(kind)).unwrap()).name.to_string();
        self.name(kind, &name);
        name
    }

    /// Notes that the scenario leads to a definition.
    fn name(&mut self, kind: &str, name: &str) {
        let all = BUILT_IN.list(Some(kind)).unwrap();
        let found = all.iter().find(|it| *it.name == *name).map(|it| (it.kind, name.into()));
        self.named.extend(found.filter(|it| !self.named.contains(it)));
    }
}

/// The schema of a key of a table, or of an item of a list.
fn inner(schema: &Json, key: &str) -> Json {
    let choices = [&schema["properties"][key], &schema["items"], &schema["additionalProperties"]];
    within(schema, choices.into_iter().find(|it| it.is_object()).unwrap_or(&json!({})))
}

/// `schema`, with the range and the kind of name that the one around it declares for its items.
fn within(outer: &Json, schema: &Json) -> Json {
    let mut schema = schema.clone();
    for word in ["minimum", "exclusiveMinimum", "maximum", "x-refers-to"] {
        if let Some(value) = outer.get(word) {
            schema[word] = value.clone();
        }
    }
    schema
}

fn pick<'a, T>(roll: &mut Roll, items: &'a [T]) -> &'a T {
    &items[roll.below(items.len() as u32) as usize]
}
