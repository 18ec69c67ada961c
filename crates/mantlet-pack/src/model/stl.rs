//! STL, binary and ASCII.
//!
//! Read here and not by `stl_io`, which stops after the first solid and drops its name.

use glam::{DVec3, Vec3};

use super::{
    Host, Model, ModelError,
    builder::Builder,
    text::{after, lines, point},
};

/// Bytes before the first facet: a comment of 80, then the count.
const HEADER: usize = 84;
/// Bytes of a facet: a normal, three corners, and two spare.
const FACET: usize = 50;

pub(super) fn read(bytes: &[u8], host: &Host<'_>) -> Result<Model, ModelError> {
    // Binary files may begin with `solid` too, but the top byte of their count is zero.
    let (header, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEADER)]);
    if header.contains('\0') { binary(bytes, host) } else { ascii(bytes, host) }
}

fn binary(bytes: &[u8], host: &Host<'_>) -> Result<Model, ModelError> {
    let cut_short = || ModelError::Malformed("the file is cut short; export it again".into());
    let (header, facets) = bytes.split_at_checked(HEADER).ok_or_else(cut_short)?;
    let count = u32::from_le_bytes(*header.last_chunk().ok_or_else(cut_short)?);
    let mut model = Builder::new(count.into(), host)?;
    let facets = facets.as_chunks::<FACET>().0.get(..count as usize).ok_or_else(cut_short)?;

    for facet in facets {
        let number = |place: usize| f32::from_le_bytes(facet.as_chunks().0[place]);
        let corner = |x| Vec3::from([x, x + 1, x + 2].map(number)).as_dvec3();
        model.push([3, 6, 9].map(corner), None)?;
    }
    model.finish()
}

fn ascii(bytes: &[u8], host: &Host<'_>) -> Result<Model, ModelError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let vertices = lines(&text).filter(|(_, text)| after("vertex", text).is_some()).count();
    let mut model = Builder::new(vertices as u64 / 3, host)?;
    let mut corners: Vec<DVec3> = Vec::new();
    let mut open_solid = None;
    for (line, text) in lines(&text) {
        let is = |keyword| after(keyword, text).is_some();
        if let Some(rest) = after("vertex", text) {
            corners.push(point(rest, line)?);
            continue;
        }
        if !corners.is_empty() && (is("endloop") || is("endfacet") || is("endsolid")) {
            let triangle = corners[..].try_into().map_err(|_| ModelError::Line {
                line,
                problem: format!("a facet has three vertices, not {}", corners.len()),
            })?;
            model.push(triangle, None)?;
            corners.clear();
        }
        if let Some(name) = after("solid", text) {
            model.begin_named(name, None);
            open_solid = Some(line);
        } else if is("endsolid") {
            open_solid = None;
        }
    }
    match open_solid {
        Some(line) => Err(ModelError::Line {
            line,
            problem: "this `solid` has no `endsolid`, so the file is cut short".into(),
        }),
        None => model.finish(),
    }
}
