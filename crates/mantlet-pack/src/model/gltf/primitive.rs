//! The triangles of one glTF primitive in its default pose.

use glam::{DMat4, DVec3};
use gltf::json::{
    self, Index,
    mesh::{Mode, Semantic},
    validation::Checked::Valid,
};

use super::{
    accessor::{Accessor, Data},
    document::{Document, entry, malformed},
};
use crate::model::ModelError;

const DRACO: &str = "KHR_draco_mesh_compression";

/// Each of these is applied to every corner of every triangle.
const MOST_MORPH_TARGETS: usize = 256;
const MOST_JOINTS_PER_VERTEX: u32 = 64;

/// Refuses a primitive that too many morph targets or joints move.
pub(super) fn check_deformers(primitive: &json::mesh::Primitive) -> Result<(), ModelError> {
    let problem = if primitive.targets.as_ref().is_some_and(|all| all.len() > MOST_MORPH_TARGETS) {
        format!("a mesh has over {MOST_MORPH_TARGETS} morph targets; export it without shape keys")
    } else if attribute(primitive, Semantic::Joints(MOST_JOINTS_PER_VERTEX / 4)).is_some() {
        format!("over {MOST_JOINTS_PER_VERTEX} joints hold a vertex; export it without skinning")
    } else {
        return Ok(());
    };
    Err(ModelError::Malformed(problem))
}

/// How many triangles `primitive` has, from the JSON alone. Points and lines have none.
pub(super) fn triangle_count(
    document: &Document,
    primitive: &json::mesh::Primitive,
) -> Result<u64, ModelError> {
    let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok(0) };
    let corners = entry(&document.accessors, primitive.indices.unwrap_or(positions), "accessor")?;
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => corners.count.0 / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.count.0.saturating_sub(2),
        _ => 0,
    })
}

fn attribute(primitive: &json::mesh::Primitive, name: Semantic) -> Option<Index<json::Accessor>> {
    primitive.attributes.get(&Valid(name)).copied()
}

/// A transform to the world.
pub(super) struct Placing {
    transform: DMat4,
    mirrors: bool,
}

impl Placing {
    pub fn new(transform: DMat4) -> Self {
        Self { transform, mirrors: transform.determinant() < 0.0 }
    }
}

/// A primitive's arrays.
pub(super) struct Primitive<'a> {
    pub triangles: u64,
    pub material: Option<usize>,
    mode: Mode,
    indices: Option<Accessor<'a, 1>>,
    positions: Accessor<'a, 3>,
    /// The displacements of each morph target that is in use, with its weight.
    morphs: Vec<(Accessor<'a, 3>, f64)>,
    /// Joints and their weights, four at a time.
    influences: Vec<(Accessor<'a, 4>, Accessor<'a, 4>)>,
}

impl<'a> Primitive<'a> {
    /// Opens the arrays of `primitive`, unless it has no triangles.
    pub fn open(
        data: &'a Data,
        primitive: &json::mesh::Primitive,
        morph_weights: &[f32],
    ) -> Result<Option<Self>, ModelError> {
        let triangles = triangle_count(data.document, primitive)?;
        let (1.., Valid(mode), Some(positions)) =
            (triangles, primitive.mode, attribute(primitive, Semantic::Positions))
        else {
            return Ok(None);
        };
        // Not every file marks Draco as required, and some that use it carry a fallback.
        if primitive.extensions.as_ref().is_some_and(|known| known.others.contains_key(DRACO))
            && entry(&data.document.accessors, positions, "accessor")?.buffer_view.is_none()
        {
            return Err(ModelError::Compressed(DRACO.into()));
        }

        let morphs = (primitive.targets.iter().flatten().zip(morph_weights))
            .filter_map(|(target, &weight)| target.positions.zip((weight != 0.0).then_some(weight)))
            .map(|(moves, weight)| Ok((data.accessor(moves)?, f64::from(weight))));
        let influences = (0..)
            .map_while(|set| {
                attribute(primitive, Semantic::Joints(set))
                    .zip(attribute(primitive, Semantic::Weights(set)))
            })
            .map(|(joints, weights)| Ok((data.accessor(joints)?, data.accessor(weights)?)));
        Ok(Some(Self {
            triangles,
            material: primitive.material.map(|material| material.value()),
            mode,
            indices: primitive.indices.map(|index| data.accessor(index)).transpose()?,
            positions: data.accessor(positions)?,
            morphs: morphs.collect::<Result<_, ModelError>>()?,
            influences: influences.collect::<Result<_, ModelError>>()?,
        }))
    }

    /// The corners of triangle `n` in the world. `joints` is empty for a mesh without a skin.
    pub fn triangle(
        &self,
        n: u64,
        world: &Placing,
        joints: &[DMat4],
    ) -> Result<[DVec3; 3], ModelError> {
        let places = match self.mode {
            Mode::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
            Mode::TriangleFan => [n + 1, n + 2, 0],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        };
        let mut corners = [DVec3::ZERO; 3];
        let mut mirrored = false;
        for (corner, place) in corners.iter_mut().zip(places) {
            let vertex = match &self.indices {
                Some(indices) => indices.get(place)?[0] as u64,
                None => place,
            };
            let skinned = if joints.is_empty() { None } else { self.skinning(vertex, joints)? };
            let placing = skinned.as_ref().unwrap_or(world);
            *corner = placing.transform.transform_point3(self.position(vertex)?);
            mirrored = placing.mirrors;
        }
        if mirrored {
            corners.swap(1, 2);
        }
        Ok(corners)
    }

    fn position(&self, vertex: u64) -> Result<DVec3, ModelError> {
        let mut position = DVec3::from(self.positions.get(vertex)?);
        for (moves, weight) in &self.morphs {
            position += DVec3::from(moves.get(vertex)?) * *weight;
        }
        Ok(position)
    }

    /// The weighted mean of the joints that hold `vertex`. It replaces the node's transform.
    fn skinning(&self, vertex: u64, joints: &[DMat4]) -> Result<Option<Placing>, ModelError> {
        let (mut sum, mut total) = (DMat4::ZERO, 0.0);
        for (holders, weights) in &self.influences {
            for (joint, weight) in holders.get(vertex)?.into_iter().zip(weights.get(vertex)?) {
                if weight != 0.0 {
                    let missing = || malformed(format!("a skin has no joint {joint}"));
                    sum += *joints.get(joint as usize).ok_or_else(missing)? * weight;
                    total += weight;
                }
            }
        }
        Ok((total != 0.0).then(|| Placing::new(sum / total)))
    }
}
