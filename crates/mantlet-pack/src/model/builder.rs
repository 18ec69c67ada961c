//! What the readers share: collecting checked triangles, and reading lines of text.

use glam::DVec3;

use super::{Label, MAX_TRIANGLES, Model, ModelError, Object, Triangle, polygon};

/// No coordinate is larger, so that products of them stay finite.
const MAX_COORDINATE: f64 = 1e12;

/// A [`Model`] that is being read.
#[derive(Default)]
pub(super) struct Builder {
    objects: Vec<Object>,
    pub materials: Vec<Label>,
    triangles: Vec<Triangle>,
    degenerate: usize,
}

impl Builder {
    /// Starts the object that the next triangles belong to, and returns its place.
    pub fn begin(&mut self, object: Object) -> usize {
        let start = self.triangles.len();
        self.objects.push(Object { triangles: start..start, ..object });
        self.objects.len() - 1
    }

    /// As [`Builder::begin`], for the formats in which an object has only a name.
    pub fn begin_named(&mut self, name: &str, parent: Option<usize>) -> usize {
        self.begin(Object { label: Label::named(name), parent, ..Object::default() })
    }

    /// Adds a triangle to the current object, or counts it as degenerate.
    pub fn push(&mut self, corners: [DVec3; 3], material: Option<u32>) -> Result<(), ModelError> {
        let number = self.triangles.len() + self.degenerate;
        check_count(number as u64 + 1)?;
        let in_range = |corner: &DVec3| corner.abs().cmple(DVec3::splat(MAX_COORDINATE)).all();
        if !corners.iter().all(in_range) {
            return Err(ModelError::Malformed(format!(
                "triangle {number} has a coordinate that is no number or beyond \
                 {MAX_COORDINATE:e}; export the model again"
            )));
        }
        if polygon::is_degenerate(corners) {
            self.degenerate += 1;
            return Ok(());
        }
        if self.objects.is_empty() {
            self.begin(Object::default());
        }
        self.triangles.push(Triangle { corners, number: number as u32, material });
        self.objects.last_mut().expect("an object has begun").triangles.end += 1;
        Ok(())
    }

    pub fn finish(self) -> Result<Model, ModelError> {
        let Self { objects, materials, triangles, degenerate } = self;
        if triangles.is_empty() {
            return Err(ModelError::Empty);
        }
        Ok(Model { objects, materials, triangles, degenerate })
    }
}

impl Label {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), thickness_mm: None }
    }
}

/// Refuses a count of triangles above the limit.
pub(super) fn check_count(triangles: u64) -> Result<(), ModelError> {
    if triangles > MAX_TRIANGLES { Err(ModelError::TooManyTriangles(triangles)) } else { Ok(()) }
}

/// The lines of `text`, trimmed and numbered from 1, whichever way they end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
}

/// A line's first word in lower case, and the rest of it.
pub(super) fn keyword(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

/// The point that the first three words of `text` give. A weight or a color may follow them.
pub(super) fn point(text: &str, line: usize) -> Result<DVec3, ModelError> {
    let mut words = text.split_whitespace();
    let mut number = || words.next()?.parse().ok().filter(|number: &f64| number.is_finite());
    match [number(), number(), number()] {
        [Some(x), Some(y), Some(z)] => Ok(DVec3::new(x, y, z)),
        _ => Err(ModelError::Line {
            line,
            problem: format!("a vertex is three numbers such as `1.5 0 -2`, not `{text:.80}`"),
        }),
    }
}
