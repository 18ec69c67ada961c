//! Wavefront OBJ.
//!
//! Read here and not by `tobj`, which drops `usemtl` names when the `.mtl` file is missing, does
//! not tell groups from objects, and gives no line with an error.

use std::{borrow::Cow, collections::HashMap};

use foldhash::fast::RandomState;
use glam::DVec3;

use super::{
    Host, Label, MAX_TRIANGLES, Model, ModelError,
    builder::Builder,
    polygon::{MAX_CORNERS, key, triangulate},
    text::{after, lines, point},
};

pub(super) fn read(bytes: &[u8], host: &Host<'_>) -> Result<Model, ModelError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut reader =
        Reader { model: Builder::new(triangle_count(&text), host)?, ..Reader::default() };
    statements(&text).try_for_each(|(line, statement)| reader.statement(&statement, line))?;
    reader.model.finish()
}

/// Each statement with the number of its last line. A backslash joins a line to the next.
fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut start = String::new();
    lines(text).filter(|(_, text)| !text.starts_with('#')).filter_map(move |(line, text)| {
        if let Some(more) = text.strip_suffix('\\') {
            start.extend([more, " "]);
            return None;
        }
        Some((
            line,
            if start.is_empty() { text.into() } else { (std::mem::take(&mut start) + text).into() },
        ))
    })
}

/// Names may hold a `#`; numbers end at one.
fn numbers(text: &str) -> &str {
    &text[..text.bytes().position(|byte| byte == b'#').unwrap_or(text.len())]
}

/// It stops counting just past the limit.
fn triangle_count(text: &str) -> u64 {
    let mut count = 0;
    for (_, statement) in statements(text) {
        if let Some(face) = after("f", &statement) {
            count +=
                numbers(face).split_ascii_whitespace().take(MAX_CORNERS).skip(2).count() as u64;
        }
        if count > MAX_TRIANGLES {
            break;
        }
    }
    count
}

#[derive(Default)]
struct Reader {
    model: Builder,
    /// Of the face that is being read.
    corners: Vec<DVec3>,
    vertices: Vec<DVec3>,
    /// The last `o`, of which groups are children.
    object: Option<usize>,
    material: Option<u32>,
    materials: HashMap<String, u32>,
    /// The first corner of each polygon, by its corners in a fixed order.
    first_corners: HashMap<Vec<[u64; 3]>, DVec3, RandomState>,
}

impl Reader {
    fn statement(&mut self, statement: &str, line: usize) -> Result<(), ModelError> {
        if let Some(rest) = after("v", statement) {
            self.vertices.push(point(numbers(rest), line)?);
        } else if let Some(rest) = after("f", statement) {
            self.read_corners(numbers(rest))
                .map_err(|problem| ModelError::Line { line, problem })?;
            if let [a, b, c] = self.corners[..] {
                return self.model.push([a, b, c], self.material);
            }
            self.start_as_before();
            for triangle in triangulate(&self.corners) {
                self.model.push(triangle, self.material)?;
            }
        } else if let Some(name) = after("o", statement) {
            self.object = Some(self.model.begin_named(name.trim_end(), None));
        } else if let Some(name) = after("g", statement) {
            self.model.begin_named(name.trim_end(), self.object);
        } else if let Some(name) = after("usemtl", statement).map(str::trim_end) {
            self.material = Some(*self.materials.entry(name.to_owned()).or_insert_with(|| {
                self.model.materials.push(Label::named(name));
                self.model.materials.len() as u32 - 1
            }));
        }
        Ok(())
    }

    /// Starts a repeated polygon at the corner that its twin started at. A double-sided export
    /// then gives the same triangles twice, and they can be told to be one face.
    fn start_as_before(&mut self) {
        let corners = &mut self.corners[..];
        let mut sorted: Vec<_> = corners.iter().copied().map(key).collect();
        sorted.sort_unstable();
        let first = *self.first_corners.entry(sorted).or_insert(corners[0]);
        corners.rotate_left(corners.iter().position(|&corner| corner == first).unwrap_or(0));
    }

    fn read_corners(&mut self, face: &str) -> Result<(), String> {
        self.corners.clear();
        for corner in face.split_ascii_whitespace().take(MAX_CORNERS + 1) {
            self.corners.push(self.vertex(corner)?);
        }
        match self.corners.len() {
            ..3 => Err("a face needs at least three corners".into()),
            3..=MAX_CORNERS => Ok(()),
            _ => Err(format!("a face has over {MAX_CORNERS} corners; export it triangulated")),
        }
    }

    /// The vertex of a corner `v/vt/vn`. A negative `v` counts back from the last one read.
    fn vertex(&self, corner: &str) -> Result<DVec3, String> {
        let count = self.vertices.len();
        let end = corner.bytes().position(|byte| byte == b'/').unwrap_or(corner.len());
        let place = match corner[..end].parse::<isize>().ok() {
            Some(v @ 1..) => Some(v as usize - 1),
            Some(v) => count.checked_add_signed(v),
            None => None,
        };
        place.and_then(|place| self.vertices.get(place).copied()).ok_or_else(|| {
            format!("the corner `{corner:.40}` is none of the {count} vertices above this face")
        })
    }
}
