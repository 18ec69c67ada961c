//! The tree of a glTF's nodes: which are shown, and where each stands.

use glam::{DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::{self, Index};

use super::{
    accessor::Data,
    document::{Document, entry, malformed},
};
use crate::model::ModelError;

/// The most nodes within each other. Each is named by all those around it.
const DEEPEST: usize = 256;

/// The nodes of a document, placed.
pub(super) struct Tree {
    /// The nodes of the default scene, depth first, each with its parent's place in this list.
    pub shown: Vec<(usize, Option<usize>)>,
    /// Each node's transform to the world, shown or not.
    pub world: Vec<DMat4>,
}

impl Tree {
    pub fn new(document: &Document) -> Result<Self, ModelError> {
        let nodes = &document.nodes;
        let mut is_child = vec![false; nodes.len()];
        for &child in nodes.iter().flat_map(|node| node.children.iter().flatten()) {
            entry(nodes, child, "node")?;
            is_child[child.value()] = true;
        }
        let roots = (0..nodes.len()).filter(|&node| !is_child[node]);
        let all = walk(nodes, roots.map(|node| Index::new(node as u32)).collect())?;
        if all.len() < nodes.len() {
            return Err(malformed("a node is its own ancestor"));
        }

        let (mut world, mut depths) = (vec![DMat4::IDENTITY; nodes.len()], vec![0; nodes.len()]);
        for &(node, parent) in &all {
            depths[node] = 1 + parent.map_or(0, |parent| depths[all[parent].0]);
            if depths[node] > DEEPEST {
                let problem = format!("its nodes are over {DEEPEST} deep; flatten the hierarchy");
                return Err(ModelError::Malformed(problem));
            }
            let above = parent.map_or(DMat4::IDENTITY, |parent| world[all[parent].0]);
            world[node] = above * local(&nodes[node]);
        }

        let shown = if document.scenes.is_empty() {
            all
        } else {
            let scene = entry(&document.scenes, document.scene.unwrap_or(Index::new(0)), "scene")?;
            walk(nodes, scene.nodes.clone())?
        };
        Ok(Self { shown, world })
    }

    /// For each joint of `skin`, the transform from the mesh to the world in the default pose.
    pub fn joints(&self, data: &Data, skin: &json::Skin) -> Result<Vec<DMat4>, ModelError> {
        let unbind = skin.inverse_bind_matrices.map(|index| data.accessor(index)).transpose()?;
        let joint = |(place, &node)| {
            let world = *entry(&self.world, node, "node")?;
            Ok(match &unbind {
                Some(unbind) => world * DMat4::from_cols_array(&unbind.get(place)?),
                None => world,
            })
        };
        (0..).zip(&skin.joints).map(joint).collect()
    }
}

fn walk(
    nodes: &[json::Node],
    roots: Vec<Index<json::Node>>,
) -> Result<Vec<(usize, Option<usize>)>, ModelError> {
    let mut seen = vec![false; nodes.len()];
    let mut order = Vec::new();
    let mut stack: Vec<_> = roots.into_iter().rev().map(|root| (root, None)).collect();
    while let Some((index, parent)) = stack.pop() {
        let children = entry(nodes, index, "node")?.children.iter().flatten();
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(malformed(format!("node {index} has two parents or is its own ancestor")));
        }
        stack.extend(children.rev().map(|&child| (child, Some(order.len()))));
        order.push((index.value(), parent));
    }
    Ok(order)
}

fn local(node: &json::Node) -> DMat4 {
    match node.matrix {
        Some(matrix) => Mat4::from_cols_array(&matrix).as_dmat4(),
        None => transform(
            node.scale.map(|scale| Vec3::from(scale).as_dvec3()),
            node.rotation.map(|rotation| Quat::from_array(rotation.0).as_dquat()),
            node.translation.map(|translation| Vec3::from(translation).as_dvec3()),
        ),
    }
}

fn transform(scale: Option<DVec3>, rotation: Option<DQuat>, offset: Option<DVec3>) -> DMat4 {
    DMat4::from_scale_rotation_translation(
        scale.unwrap_or(DVec3::ONE),
        rotation.filter(|q| q.length() > 0.0).map_or(DQuat::IDENTITY, DQuat::normalize),
        offset.unwrap_or(DVec3::ZERO),
    )
}

/// The accessors of a node's `EXT_mesh_gpu_instancing`: scales, rotations and translations.
pub(super) struct Instances([Option<Index<json::Accessor>>; 3]);

impl Instances {
    pub fn of(node: &json::Node) -> Self {
        Self(["SCALE", "ROTATION", "TRANSLATION"].map(|attribute| {
            let extension = node.extensions.as_ref()?.others.get("EXT_mesh_gpu_instancing")?;
            Some(Index::new(extension["attributes"][attribute].as_u64()?.try_into().ok()?))
        }))
    }

    /// How often the node shows its mesh: once, without the extension.
    pub fn count(&self, document: &Document) -> Result<u64, ModelError> {
        match self.0.into_iter().flatten().next() {
            Some(index) => Ok(entry(&document.accessors, index, "accessor")?.count.0),
            None => Ok(1),
        }
    }

    /// The transform of one instance within its node.
    pub fn transform(&self, data: &Data, instance: u64) -> Result<DMat4, ModelError> {
        let [scale, rotation, offset] = self.0;
        let vector = |index| data.accessor(index)?.get(instance).map(DVec3::from);
        let quaternion = |index| data.accessor(index)?.get(instance).map(DQuat::from_array);
        Ok(transform(
            scale.map(vector).transpose()?,
            rotation.map(quaternion).transpose()?,
            offset.map(vector).transpose()?,
        ))
    }
}
