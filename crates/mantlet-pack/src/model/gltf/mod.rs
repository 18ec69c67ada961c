//! glTF 2 and GLB.
//!
//! The `gltf` crate gives the JSON types and splits a GLB. Its validation and its readers are not
//! used: they refuse files over extensions that only affect looks, and read positions as f32 only.

mod accessor;
mod document;
mod primitive;
mod scene;

use glam::DMat4;
use gltf::json;

use self::{
    accessor::Data,
    document::{Buffers, Document, entry, label},
    primitive::Primitive,
    scene::{Instances, Tree},
};
use super::{
    Label, Model, ModelError, Object, Sibling,
    builder::{Builder, check_count},
};

pub(super) fn read(bytes: &[u8], sibling: &mut Sibling) -> Result<Model, ModelError> {
    let (document, chunk) = Document::parse(bytes)?;
    let tree = Tree::new(&document)?;
    check_count(claimed_triangles(&document, &tree)?)?;
    let buffers = Buffers::load(&document, chunk.as_deref(), sibling);
    let data = Data { document: &document, buffers };

    let mut model = Builder::default();
    for material in &document.materials {
        model.materials.push(label(&material.name, &material.extras)?);
    }
    let meshes = document.meshes.iter().map(|mesh| label(&mesh.name, &mesh.extras));
    let meshes: Vec<Label> = meshes.collect::<Result<_, _>>()?;
    let skins: Vec<_> = document.skins.iter().map(|skin| tree.joints(&data, skin)).collect();

    for &(index, parent) in &tree.shown {
        let (node, world) = (&document.nodes[index], tree.world[index]);
        let mesh = node.mesh.map(|mesh| entry(&meshes, mesh, "mesh")).transpose()?;
        model.begin(Object {
            label: label(&node.name, &node.extras)?,
            mesh: mesh.cloned().unwrap_or_default(),
            parent,
            origin: world.w_axis.truncate(),
            ..Object::default()
        });
        let joints = match node.skin {
            Some(skin) => entry(&skins, skin, "skin")?.as_deref().map_err(Clone::clone)?,
            None => &[],
        };
        add_mesh(&mut model, &data, node, world, joints)?;
    }
    model.finish()
}

/// The scene's triangles, from the JSON alone. Whatever has none counts as one, which bounds the
/// work as well as the memory.
fn claimed_triangles(document: &Document, tree: &Tree) -> Result<u64, ModelError> {
    let per_mesh = document.meshes.iter().map(|mesh| {
        mesh.primitives.iter().try_fold(0_u64, |sum, primitive| {
            Ok(sum.saturating_add(primitive::triangle_count(document, primitive)?.max(1)))
        })
    });
    let per_mesh: Vec<u64> = per_mesh.collect::<Result<_, ModelError>>()?;
    tree.shown.iter().try_fold(0_u64, |sum, &(index, _)| {
        let node = &document.nodes[index];
        let Some(mesh) = node.mesh else { return Ok(sum) };
        let instances = Instances::of(node).count(document)?;
        Ok(sum.saturating_add(instances.saturating_mul(*entry(&per_mesh, mesh, "mesh")?.max(&1))))
    })
}

fn add_mesh(
    model: &mut Builder,
    data: &Data,
    node: &json::Node,
    world: DMat4,
    joints: &[DMat4],
) -> Result<(), ModelError> {
    let Some(mesh) = node.mesh else { return Ok(()) };
    let mesh = entry(&data.document.meshes, mesh, "mesh")?;
    let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
    let instances = Instances::of(node);
    for instance in 0..instances.count(data.document)? {
        let world = world * instances.transform(data, instance)?;
        for source in &mesh.primitives {
            let Some(primitive) = Primitive::open(data, source, morph_weights)? else { continue };
            // A material that is not there only affects looks.
            let material = source.material.map(|material| material.value());
            let material = material.filter(|&place| place < model.materials.len());
            for n in 0..primitive.triangles {
                let corners = primitive.triangle(n, world, joints)?;
                model.push(corners, material.map(|place| place as u32))?;
            }
        }
    }
    Ok(())
}
