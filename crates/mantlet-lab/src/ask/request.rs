//! A request in JSON, turned into the words of its command and parsed as that.

use std::path::PathBuf;

use clap::{ArgMatches, FromArgMatches};
use mantlet::UVec2;
use mantlet_pack::Fault;
use serde_json::Value as Json;

use super::{
    Answer, Desk, Field, Form, Question, Shape, Split,
    args::table,
    desk::Asking,
    form::{Line, PARSER},
};
use crate::{
    Error,
    balance::Job,
    command,
    map::{Look, Map},
    subject::Subject,
};

/// The questions that roll new dice each time. Their command needs the seed to give the same answer.
const LEFT_TO_CHANCE: [&str; 2] = ["roll", "character check"];
/// The fields that name a file to write.
const OUTPUTS: [&str; 4] = ["output", "chart", "html", "record"];
/// The most values in one request.
const MOST_VALUES: usize = 10_000;

/// A question with its fields, read and checked as far as that takes no pack.
pub struct Request {
    form: &'static Form,
    words: Words,
    line: Line,
    /// Each path that it names, and whether that is written to.
    paths: Vec<(PathBuf, bool)>,
}

/// A request for a map, for a viewer that wants more of it than the answer.
pub struct Viewing {
    /// The unit and the shell.
    pub subject: Subject,
    /// From where, and how it is drawn.
    pub look: Look,
    /// The pixel that it asks about.
    pub pixel: Option<UVec2>,
}

#[derive(Clone, Default)]
struct Words {
    arguments: Vec<String>,
    flags: Vec<String>,
}

impl Request {
    /// Reads the `fields`, an object or null, of the question of this [name](Form::named).
    ///
    /// A value is written as on the command line. A list stands for a repeated flag or for the
    /// parts of one value, as in `[0, 1.5, 100]`, and an object for `KEY=VALUE` pairs. A null is
    /// left out.
    pub fn new(name: &str, fields: &Json) -> Result<Self, Error> {
        let form = Form::named(name)?;
        let mut given = given(form, fields)?;
        let is_seeded = given.iter().any(|(field, _)| field.name == "seed");
        if LEFT_TO_CHANCE.contains(&form.name.as_str()) && !is_seeded {
            given.push((form.field("seed")?, vec![table::seed(None).to_string()]));
        }
        let words = Words::new(form, &given)?;
        let matches = PARSER.clone().try_get_matches_from(words.line(form, Vec::new()));
        let matches = matches.map_err(refusal)?;
        let line = Line::from_arg_matches(&matches).map_err(refusal)?;
        Ok(Self { form, words, line, paths: paths(form, &matches) })
    }

    /// The question that it asks.
    pub fn form(&self) -> &'static Form {
        self.form
    }

    /// Whether it plays many fights, and so is worth watching.
    pub fn is_long(&self) -> bool {
        self.line.question.is_long()
    }

    /// Whether it only asks what would come of a change.
    pub fn is_dry_run(&self) -> bool {
        self.words.flags.iter().any(|word| word == "--dry-run")
    }

    /// A job for it, on as many threads as it asks for.
    pub fn job(&self) -> Result<Job, Fault> {
        self.line.question.job()
    }

    /// The command that gives the same answer, quoted for a POSIX shell.
    pub fn command(&self, desk: &Desk) -> Result<String, Error> {
        let mut context = command::pack_flags(&*desk.pack()?, desk.pack_paths());
        let takes_library = self.form.field("library").is_ok_and(|field| {
            !self.words.flags.iter().any(|word| word.split('=').next() == Some(&flag_of(field)))
        });
        if let Some(library) = desk.library_path().filter(|_| takes_library) {
            command::flag(&mut context, "library", library.display().to_string());
        }
        Ok(command::quoted(&self.words.line(self.form, context))?)
    }

    /// Answers it, unless it names a file that is out of the desk's reach.
    pub fn answer(self, desk: &Desk, job: &Job) -> Result<Answer, Error> {
        self.check_reach(desk)?;
        self.line.question.answer_at(desk, self.line.overrides, job)
    }

    /// Builds what a request for a `map` looks at, and draws and writes nothing.
    pub fn viewing(self, desk: &Desk) -> Result<Viewing, Error> {
        let (job, Line { overrides, question }) = (&self.job()?, self.line);
        let Question::Map(args) = question else {
            return Err(Fault::new(format!("`{}` is no map", self.form.name)).into());
        };
        let at = Asking { desk, set: overrides.set, job };
        let pack = at.pack()?;
        let Map { target, shell, packs, look, pixel } = args.map(&at, &pack)?;
        Ok(Viewing { subject: Subject::new(&pack, &packs, &target, &shell)?, look, pixel })
    }

    /// Prepares `balance`, `matrix` or `sweep` to be played in parts.
    pub fn split(self, desk: &Desk) -> Result<Split, Error> {
        self.check_reach(desk)?;
        self.line.question.split_at(desk, self.line.overrides)
    }

    fn check_reach(&self, desk: &Desk) -> Result<(), Fault> {
        self.paths.iter().try_for_each(|(path, is_output)| match is_output {
            true => desk.reach_output(path),
            false => desk.reach(path),
        })
    }
}

impl Words {
    fn new(form: &Form, given: &[(&Field, Vec<String>)]) -> Result<Self, Fault> {
        let values_of = |field: &Field| given.iter().find(|it| it.0.id == field.id).map(|it| &it.1);
        let missing = form.fields.iter().find(|it| it.required && values_of(it).is_none());
        if let Some(Field { name, about, .. }) = missing {
            let fault = Fault::new(format!("`{}` needs the field `{name}`", form.name));
            return Err(fault.fix(format!("{name}: {about}")));
        }
        let arguments = form.fields.iter().filter(|it| it.positional).filter_map(values_of);
        let mut words = Self { arguments: arguments.flatten().cloned().collect(), flags: vec![] };
        for (field, values) in given.iter().filter(|(field, _)| !field.positional) {
            for value in values {
                match field.shape {
                    Shape::Switch => words.flags.push(flag_of(field)),
                    _ => command::flag(&mut words.flags, &flag_of(field)[2..], value.clone()),
                }
            }
        }
        Ok(words)
    }

    /// All that follows `mantlet`. The desk's flags come before these, so that a later `--set` wins.
    fn line(&self, form: &Form, context: Vec<String>) -> Vec<String> {
        let Self { arguments, flags } = self.clone();
        let name = form.name.split(' ').map(String::from).collect();
        // An argument that starts with a hyphen must not be taken for a flag.
        match arguments.iter().any(|word| word.starts_with('-')) {
            true => [name, context, flags, vec!["--".into()], arguments].concat(),
            false => [name, arguments, context, flags].concat(),
        }
    }
}

fn flag_of(field: &Field) -> String {
    format!("--{}", field.name.replace('_', "-"))
}

/// The fields that have values, with each value as it would be typed.
fn given(form: &'static Form, fields: &Json) -> Result<Vec<(&'static Field, Vec<String>)>, Fault> {
    if !(fields.is_object() || fields.is_null()) {
        let fault = Fault::new("a request is a JSON object");
        return Err(fault.fix(r#"write its fields by name, as in {"scenario": "tank-duel"}"#));
    }
    let mut given: Vec<(&Field, Vec<String>)> = Vec::new();
    for (name, value) in fields.as_object().into_iter().flatten() {
        let field = form.field(name)?;
        let values = values(field, value)?;
        if values.is_empty() {
            continue;
        }
        if given.iter().any(|(other, _)| other.id == field.id) {
            return Err(Fault::new(format!("the field `{}` is given twice", field.name)));
        }
        given.push((field, values));
    }
    if given.iter().map(|(_, values)| values.len()).sum::<usize>() > MOST_VALUES {
        return Err(Fault::new(format!("a request holds at most {MOST_VALUES} values")));
    }
    Ok(given)
}

fn values(field: &Field, value: &Json) -> Result<Vec<String>, Fault> {
    let Field { name, shape, .. } = field;
    let written = field.written.as_deref().unwrap_or_default();
    let unfit = || match shape {
        Shape::Switch => Fault::new(format!("`{name}` is true or false")),
        _ => Fault::new(format!("`{name}` takes {written}, not `{value}`")),
    };
    let scalar = |value: &Json| match value {
        Json::String(text) => Some(text.clone()),
        // Some languages write every number with a point.
        Json::Number(number) => Some(number.to_string().trim_end_matches(".0").into()),
        Json::Bool(on) => Some(on.to_string()),
        _ => None,
    };
    let between = |marks: &[&'static str]| marks.iter().copied().find(|it| written.contains(it));
    let one = |value: &Json| match value {
        Json::Array(parts) => {
            let parts: Option<Vec<_>> = parts.iter().map(scalar).collect();
            Some(parts?.join(between(&[",", "..", "x", ": "])?))
        }
        _ => scalar(value),
    };
    let pair = |(key, value)| Some(format!("{key}{}{}", between(&["=", ": "])?, one(value)?));
    let values = match (shape, value) {
        (_, Json::Null) | (Shape::Switch, Json::Bool(false)) => Some(Vec::new()),
        (Shape::Switch, Json::Bool(true)) => Some(vec![String::new()]),
        (Shape::Switch, _) | (_, Json::Bool(_)) => None,
        (Shape::Many, Json::Array(items)) => items.iter().map(one).collect(),
        (_, Json::Object(pairs)) => pairs.iter().map(pair).collect(),
        _ => one(value).map(|value| vec![value]),
    };
    values.filter(|values| *shape == Shape::Many || values.len() <= 1).ok_or_else(unfit)
}

fn paths(form: &Form, mut matches: &ArgMatches) -> Vec<(PathBuf, bool)> {
    while let Some((_, inner)) = matches.subcommand() {
        matches = inner;
    }
    let of = |field: &Field| {
        let is_output = OUTPUTS.contains(&field.id.as_str());
        let paths = matches.get_many::<PathBuf>(&field.id).into_iter().flatten();
        paths.map(move |path| (path.clone(), is_output))
    };
    form.fields.iter().filter(|field| field.is_path).flat_map(of).collect()
}

/// The parser's complaint, without its advice on how to use a terminal.
fn refusal(error: clap::Error) -> Error {
    let text = error.render().to_string();
    let complaint = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    Fault::new(complaint.split_whitespace().collect::<Vec<_>>().join(" ")).into()
}
