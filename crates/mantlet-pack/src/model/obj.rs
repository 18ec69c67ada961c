//! Wavefront OBJ.
//!
//! Read here and not by `tobj`, which drops `usemtl` names when the `.mtl` file is missing, does
//! not tell groups from objects, and gives no line with an error.

use std::collections::HashMap;

use glam::DVec3;

use super::{
    Label, Model, ModelError,
    builder::{Builder, keyword, lines, point},
    polygon::{MAX_CORNERS, key, triangulate},
};

pub(super) fn read(bytes: &[u8]) -> Result<Model, ModelError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut reader = Reader::default();
    let mut statement = String::new();
    for (line, text) in lines(&text).filter(|(_, text)| !text.starts_with('#')) {
        if let Some(start) = text.strip_suffix('\\') {
            statement.extend([start, " "]);
        } else {
            statement.push_str(text);
            reader.statement(&statement, line)?;
            statement.clear();
        }
    }
    reader.model.finish()
}

#[derive(Default)]
struct Reader {
    model: Builder,
    vertices: Vec<DVec3>,
    /// The last `o`, of which groups are children.
    object: Option<usize>,
    material: Option<u32>,
    materials: HashMap<String, u32>,
    /// The first corner of each polygon, by its corners in a fixed order.
    first_corners: HashMap<Vec<[u64; 3]>, DVec3>,
}

impl Reader {
    fn statement(&mut self, statement: &str, line: usize) -> Result<(), ModelError> {
        let (keyword, rest) = keyword(statement);
        // Names may hold a `#`; numbers end at one.
        let numbers = rest.split_once('#').map_or(rest, |(numbers, _)| numbers);
        match keyword.as_str() {
            "v" => self.vertices.push(point(numbers, line)?),
            "f" => {
                let mut corners =
                    self.corners(numbers).map_err(|problem| ModelError::Line { line, problem })?;
                self.start_as_before(&mut corners);
                for triangle in triangulate(&corners) {
                    self.model.push(triangle, self.material)?;
                }
            }
            "o" => self.object = Some(self.model.begin_named(rest, None)),
            "g" => _ = self.model.begin_named(rest, self.object),
            "usemtl" => {
                self.material = Some(*self.materials.entry(rest.to_owned()).or_insert_with(|| {
                    self.model.materials.push(Label::named(rest));
                    self.model.materials.len() as u32 - 1
                }));
            }
            _ => {}
        }
        Ok(())
    }

    /// Starts a repeated polygon at the corner that its twin started at. A double-sided export
    /// then gives the same triangles twice, and they can be told to be one face.
    fn start_as_before(&mut self, corners: &mut [DVec3]) {
        if corners.len() > 3 {
            let mut sorted: Vec<_> = corners.iter().copied().map(key).collect();
            sorted.sort_unstable();
            let first = *self.first_corners.entry(sorted).or_insert(corners[0]);
            corners.rotate_left(corners.iter().position(|&corner| corner == first).unwrap_or(0));
        }
    }

    fn corners(&self, face: &str) -> Result<Vec<DVec3>, String> {
        let corners = face.split_whitespace().map(|corner| self.vertex(corner));
        let corners = corners.take(MAX_CORNERS + 1).collect::<Result<Vec<_>, _>>()?;
        match corners.len() {
            ..3 => Err("a face needs at least three corners".into()),
            3..=MAX_CORNERS => Ok(corners),
            _ => Err(format!("a face has over {MAX_CORNERS} corners; export it triangulated")),
        }
    }

    /// The vertex of a corner `v/vt/vn`. A negative `v` counts back from the last one read.
    fn vertex(&self, corner: &str) -> Result<DVec3, String> {
        let count = self.vertices.len();
        let place = match corner.split('/').next().and_then(|v| v.parse::<isize>().ok()) {
            Some(v @ 1..) => Some(v as usize - 1),
            Some(v) => count.checked_add_signed(v),
            None => None,
        };
        place.and_then(|place| self.vertices.get(place).copied()).ok_or_else(|| {
            format!("the corner `{corner:.40}` is none of the {count} vertices above this face")
        })
    }
}
