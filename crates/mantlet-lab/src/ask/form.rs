//! The questions and their fields, as read from the command line's own definition.

use std::{any::TypeId, path::PathBuf, sync::LazyLock};

use clap::{Arg, ArgAction, Command, CommandFactory};
use mantlet::Name;
use mantlet_pack::Fault;
use serde::Serialize;

use super::{Overrides, Question};

/// The command line without what only a terminal needs.
#[derive(clap::Parser)]
#[command(name = "mantlet", no_binary_name = true, disable_help_subcommand = true)]
pub(super) struct Line {
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(subcommand)]
    pub question: Question,
}

/// Built, so that each question lists the flags that it inherits.
pub(super) static PARSER: LazyLock<Command> = LazyLock::new(|| {
    let mut parser = Line::command();
    parser.build();
    parser
});

/// What a question takes.
#[derive(Clone, Debug, Serialize)]
pub struct Form {
    /// Its command, such as `map` or `character check`.
    pub name: String,
    /// What it does.
    pub about: String,
    /// Its arguments in their order, and then its flags.
    pub fields: Vec<Field>,
}

/// One field of a request.
#[derive(Clone, Debug, Serialize)]
pub struct Field {
    /// The flag or the argument, with underscores for hyphens.
    pub name: String,
    /// Another name for it, such as `shell` for `with`.
    pub alias: Option<String>,
    /// What it means.
    pub about: String,
    /// What it takes.
    pub shape: Shape,
    /// How a value is written, such as `ANGLE` or `X,Y,Z`.
    pub written: Option<String>,
    /// Its value if it is left out, as it would be typed.
    pub default: Option<String>,
    /// Whether it must be given.
    pub required: bool,
    /// Whether the command line takes it by its place, without a flag.
    pub positional: bool,
    /// The parser's name for it.
    #[serde(skip)]
    pub(super) id: String,
    /// Whether it names a file or a folder.
    #[serde(skip)]
    pub(super) is_path: bool,
}

/// How many values a [`Field`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// `true` or `false`.
    Switch,
    /// One.
    One,
    /// One, or a list.
    Many,
}

/// Every question.
pub fn forms() -> &'static [Form] {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
        let named = |question: &Command| match question.has_subcommands() {
            true => (question.get_subcommands())
                .map(|it| Form::new(format!("{} {}", question.get_name(), it.get_name()), it))
                .collect(),
            false => vec![Form::new(question.get_name().into(), question)],
        };
        PARSER.get_subcommands().flat_map(named).collect()
    });
    &FORMS
}

impl Form {
    /// The question of this name. Its two words may be joined by a space, `-`, `_`, `.` or `/`.
    pub fn named(name: &str) -> Result<&'static Self, Fault> {
        let plain = |name: &str| Name::new(&name.replace(['_', '.', '/'], " "));
        let (wanted, names) = (plain(name), forms().iter().map(|form| form.name.as_str()));
        let found = forms().iter().find(|form| plain(&form.name) == wanted);
        found.ok_or_else(|| Fault::unknown("question", name, names))
    }

    /// The field of this name or alias. A last underscore, as in Python's `from_`, is ignored.
    pub fn field(&self, name: &str) -> Result<&Field, Fault> {
        let wanted = name.trim_end_matches('_').replace('-', "_").to_lowercase();
        let by_alias = || self.fields.iter().find(|it| it.alias.as_ref() == Some(&wanted));
        self.fields.iter().find(|it| it.name == wanted).or_else(by_alias).ok_or_else(|| {
            let names = self.fields.iter().flat_map(|it| [Some(&it.name), it.alias.as_ref()]);
            Fault::unknown("field", name, names.flatten().map(String::as_str))
        })
    }

    fn new(name: String, command: &Command) -> Self {
        let is_field = |arg: &&Arg| !arg.is_hide_set() && arg.get_id() != "help";
        let mut fields: Vec<_> = command.get_arguments().filter(is_field).map(Field::new).collect();
        fields.sort_by_key(|field| !field.positional);
        let about = command.get_long_about().or(command.get_about());
        Self { name, about: about.map(ToString::to_string).unwrap_or_default(), fields }
    }
}

impl Field {
    fn new(arg: &Arg) -> Self {
        let id = arg.get_id().to_string();
        let name = arg.get_long().unwrap_or(&id).replace('-', "_");
        let shape = match arg.get_action() {
            ArgAction::SetTrue => Shape::Switch,
            ArgAction::Append => Shape::Many,
            _ => Shape::One,
        };
        let has_value = shape != Shape::Switch;
        let written = arg.get_value_names().and_then(<[_]>::first).filter(|_| has_value);
        let default = arg.get_default_values().first().filter(|_| has_value);
        Self {
            alias: (id != name).then(|| id.clone()),
            about: arg.get_help().map(ToString::to_string).unwrap_or_default(),
            shape,
            written: written.map(ToString::to_string),
            default: default.map(|it| it.to_string_lossy().into()),
            required: arg.is_required_set(),
            positional: arg.is_positional(),
            is_path: arg.get_value_parser().type_id() == TypeId::of::<PathBuf>(),
            name,
            id,
        }
    }
}
