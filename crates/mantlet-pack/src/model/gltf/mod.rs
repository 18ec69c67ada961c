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
    primitive::{Placing, Primitive},
    scene::{Instances, Tree},
};
use super::{Host, Label, Model, ModelError, Object, builder::Builder};

pub(super) fn read(bytes: &[u8], host: Host<'_>) -> Result<Model, ModelError> {
    let (document, chunk) = Document::parse(bytes)?;
    let tree = Tree::new(&document)?;
    let mut model = Builder::new(claimed_triangles(&document, &tree)?, &host)?;
    let buffers = Buffers::load(&document, chunk.as_deref(), host)?;
    let data = Data { document: &document, buffers };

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
            primitive::check_deformers(primitive)?;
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
    let count = instances.count(data.document)?;
    let shown = mesh.primitives.iter().take_while(|_| count > 0);
    let primitives: Vec<_> =
        shown.map(|it| Primitive::open(data, it, morph_weights)).collect::<Result<_, _>>()?;
    for instance in 0..count {
        let world = Placing::new(world * instances.transform(data, instance)?);
        for primitive in primitives.iter().flatten() {
            // A material that is not there only affects looks.
            let material = primitive.material.filter(|&place| place < model.materials.len());
            for n in 0..primitive.triangles {
                let corners = primitive.triangle(n, &world, joints)?;
                model.push(corners, material.map(|place| place as u32))?;
            }
        }
    }
    Ok(())
}
