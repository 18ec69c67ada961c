//! What the readers share: collecting checked triangles.

use glam::DVec3;

use super::{Host, Label, MAX_TRIANGLES, Model, ModelError, Object, Triangle, polygon};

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
    /// For a file that has at most this many `triangles`, unless those are too many.
    pub fn new(triangles: u64, host: &Host<'_>) -> Result<Self, ModelError> {
        if triangles > MAX_TRIANGLES {
            return Err(ModelError::TooManyTriangles(triangles));
        }
        (host.admit)(triangles)?;
        Ok(Self { triangles: Vec::with_capacity(triangles as usize), ..Self::default() })
    }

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
