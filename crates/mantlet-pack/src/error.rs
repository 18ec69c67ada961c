//! Errors as data, and as a compiler would print them.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

/// Past this many errors, the rest are not looked for.
pub(crate) const MOST_ERRORS: usize = 200;
/// The most bytes of a line that an error carries.
const MOST_SHOWN: usize = 2000;

/// Everything that is wrong, in the order of files and lines.
#[derive(Clone, PartialEq, Eq, Default, Serialize)]
pub struct PackError {
    /// One for each mistake.
    pub errors: Vec<Diagnostic>,
}

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub fix: Option<String>,
    /// Where it is, if it is in a file.
    #[serde(flatten)]
    pub location: Option<Location>,
}

/// A place in a pack file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    /// The file, as its user knows it.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The line, or the part around the place if it is very long.
    pub text: String,
    /// The bytes of `text` that are at fault.
    #[serde(skip)]
    marked: Range<usize>,
}

impl Location {
    /// The line of `source` on which `span`, in bytes, starts.
    pub(crate) fn new(file: String, source: &str, span: Range<usize>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let shown_from =
            line_start.max(source.floor_char_boundary(start.saturating_sub(MOST_SHOWN / 2)));
        let text = source[shown_from..].lines().next().unwrap_or_default();
        let text = &text[..text.floor_char_boundary(MOST_SHOWN)];
        let within = |offset: usize| text.floor_char_boundary(offset - shown_from);
        Self {
            file,
            line: source[..line_start].matches('\n').count() + 1,
            column: source[line_start..start].chars().count() + 1,
            text: text.into(),
            marked: within(start)..within(span.end.max(start)),
        }
    }
}

impl Diagnostic {
    fn group(&self) -> Group<'_> {
        let snippet = self.location.as_ref().map(|at| {
            let mark = AnnotationKind::Primary.span(at.marked.clone());
            Snippet::source(&at.text).path(&at.file).line_start(at.line).annotation(mark)
        });
        // A help line is printed as it is, so a name in it must not carry terminal codes.
        let help =
            self.fix.as_ref().map(|fix| Level::HELP.message(fix.replace(char::is_control, " ")));
        Group::with_title(Level::ERROR.primary_title(&self.message))
            .elements(snippet)
            .elements(help)
    }
}

impl PackError {
    /// The errors with their lines of source, for a terminal.
    pub fn render(&self, color: bool) -> String {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let mut blocks: Vec<String> =
            self.errors.iter().map(|error| renderer.render(&[error.group()])).collect();
        match self.errors.len() {
            0 | 1 => {}
            MOST_ERRORS => blocks.push(format!("stopped after {MOST_ERRORS} errors")),
            count => blocks.push(format!("{count} errors")),
        }
        blocks.join("\n\n")
    }

    pub(crate) fn is_full(&self) -> bool {
        self.errors.len() >= MOST_ERRORS
    }

    /// Adds errors, less those that are already here: an inherited mistake is told once.
    pub(crate) fn add(&mut self, errors: impl IntoIterator<Item = Diagnostic>) {
        let mut errors = errors.into_iter();
        while !self.is_full()
            && let Some(error) = errors.next()
        {
            if !self.errors.contains(&error) {
                self.errors.push(error);
            }
        }
    }

    pub(crate) fn into_result(mut self) -> Result<(), Self> {
        self.errors.sort_by_cached_key(|error| {
            error.location.as_ref().map(|at| (at.file.clone(), at.line, at.column))
        });
        if self.errors.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// As `Display`, so that `unwrap` and a failing `main` print the snippets.
impl fmt::Debug for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for PackError {}
