//! A hull on its way from a model or shapes to the engine.

use glam::DVec3;
use mantlet::{
    Invalid, Name,
    mesh::{Bounds, Mesh},
};

use super::Region;
use crate::{Fault, measure::Length, model::polygon::area_vector};

/// Triangles in the hull's frame, in meters, with what their source says of them.
pub(super) struct Draft {
    pub facets: Vec<Facet>,
    /// The objects or shapes, in the order of [`Names`].
    pub pieces: Vec<Piece>,
    pub materials: Vec<Armor>,
    pub names: Names,
}

/// The names in a model or a list of shapes.
#[derive(Default)]
pub(super) struct Names {
    /// Parents come before their children.
    pub objects: Vec<ObjectNames>,
    pub materials: Vec<Name>,
}

pub(super) struct ObjectNames {
    pub own: Name,
    pub mesh: Option<Name>,
    pub parent: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub corners: [DVec3; 3],
    /// Once welded, a number for each corner, which equal corners share.
    pub vertices: [u32; 3],
    pub number: u32,
    pub piece: usize,
    pub material: Option<u32>,
    /// A place in the rules' parts.
    pub part: usize,
    /// Once welded, the center of the connected surface that it is on, if any region asks for that.
    pub island: DVec3,
    /// Once welded, its normal as the source wound it. That tells a cavity from a solid within another.
    pub drawn: DVec3,
}

/// An object or a shape.
pub(super) struct Piece {
    /// Empty if it has none.
    pub name: Name,
    /// With all that it inherits.
    pub armor: Armor,
    /// Whether it only counts where it is the outside of its part.
    pub skin: bool,
}

/// What one source says of a triangle's armor.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Armor {
    pub thickness: Option<Stated>,
    pub material: Option<Name>,
    pub zone: Option<Name>,
    pub spaced: Option<bool>,
    pub solid: Option<bool>,
}

/// A thickness as its source states it.
#[derive(Clone, PartialEq)]
pub(super) enum Stated {
    Mm(f64),
    /// This name could mean two. That is an error only if nothing else gives one.
    Unclear(Name),
}

impl Armor {
    /// This, and `weaker` where this is silent.
    pub fn or(self, weaker: &Self) -> Self {
        Self {
            thickness: self.thickness.or_else(|| weaker.thickness.clone()),
            material: self.material.or_else(|| weaker.material.clone()),
            zone: self.zone.or_else(|| weaker.zone.clone()),
            spaced: self.spaced.or(weaker.spaced),
            solid: self.solid.or(weaker.solid),
        }
    }
}

impl Facet {
    pub fn center(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / 3.0
    }

    pub fn lies_in(&self, region: &Region) -> bool {
        region.bounds().contains(if region.whole { self.island } else { self.center() })
    }

    /// Its normal, with its area as length.
    pub fn area_vector(&self) -> DVec3 {
        area_vector(self.corners)
    }

    pub fn flip(&mut self) {
        self.corners.swap(1, 2);
        self.vertices.swap(1, 2);
    }
}

pub(super) fn bounds<'a>(facets: impl IntoIterator<Item = &'a Facet>) -> Bounds {
    Bounds::of(facets.into_iter().flat_map(|facet| facet.corners))
}

pub(super) fn mesh<'a>(facets: impl IntoIterator<Item = &'a Facet>) -> Result<Mesh, Invalid> {
    let vertices: Vec<DVec3> = facets.into_iter().flat_map(|facet| facet.corners).collect();
    let triangles = (0..vertices.len() as u32 / 3).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    Mesh::new(vertices, triangles)
}

/// Adds `item` to the end of `list`, and gives its place.
pub(super) fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

/// The fault of a selection that holds none of `facets`.
pub(super) fn selects_nothing(what: &str, facets: &[Facet]) -> Fault {
    let Bounds { min, max } = bounds(facets);
    let [x, y, z] = [0, 1, 2].map(|axis| format!("{} to {}", Length(min[axis]), Length(max[axis])));
    Fault::new(format!("this {what} selects no triangle"))
        .fix(format!("widen or remove it; the hull spans x {x}, y {y} and z {z}"))
}
