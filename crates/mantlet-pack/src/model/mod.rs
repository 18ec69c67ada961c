//! Reads glTF, GLB, OBJ and STL files into named objects and world-space triangles.
//!
//! A [`Model`] is what the file says and no more, in the file's own coordinates and unit.

mod builder;
mod gltf;
mod obj;
pub(crate) mod polygon;
mod stl;
mod text;

use std::{ops::Range, sync::Arc};

use glam::DVec3;
use mantlet::mesh::Bounds;

/// The most triangles that a model may have, with every instance of a mesh counted.
pub const MAX_TRIANGLES: u64 = 4_000_000;

/// Fetches a file by its path relative to the model, or says why it cannot.
pub type Sibling<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// As [`Sibling`], without a copy.
type SharedSibling<'a> = dyn FnMut(&str) -> Result<Arc<[u8]>, String> + 'a;

/// What a reader may ask of its caller.
pub(crate) struct Host<'a> {
    pub sibling: &'a mut SharedSibling<'a>,
    /// Hears how many triangles the file has before any is made, and may refuse them.
    pub admit: &'a dyn Fn(u64) -> Result<(), ModelError>,
}

/// The geometry of a model file. It has at least one triangle.
///
/// ```
/// use mantlet_pack::model::Model;
///
/// let obj = "o plate\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n";
/// let model = Model::read("plate.obj", obj.as_bytes(), &mut |_| Err("no such file".into()))?;
/// assert_eq!((model.triangle_count(), model.area()), (2, 2.0));
/// # Ok::<(), mantlet_pack::model::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    objects: Vec<Object>,
    materials: Vec<Label>,
    triangles: Vec<Triangle>,
    degenerate: usize,
}

/// What a file says of a node, mesh or material, besides its geometry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// The name as the file spells it; empty if it has none.
    pub name: String,
    /// The custom property `thickness_mm`, in mm.
    pub thickness_mm: Option<f64>,
}

/// A glTF node, an OBJ object or group, or an STL solid. Objects of one name are never merged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// Its own name and properties. [`Model::labels`] gives the inherited ones too.
    pub label: Label,
    /// The name and properties of its glTF mesh.
    pub mesh: Label,
    /// Its parent's place in [`Model::objects`], which is always before its own.
    pub parent: Option<usize>,
    /// Where its own origin lies, in the file's coordinates.
    pub origin: DVec3,
    /// Its stretch of [`Model::triangles`]; empty for a bone or a group of other objects.
    pub triangles: Range<usize>,
}

/// A triangle that has an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// Its corners in the file's coordinates, wound as the author saw them (mirroring undone).
    pub corners: [DVec3; 3],
    /// Its number in the file, from 0. Dropped triangles keep theirs, so numbers may have gaps.
    pub number: u32,
    /// Its material's place in [`Model::materials`].
    pub material: Option<u32>,
}

/// Why a model file cannot be read. The message leaves the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// The file's name ends in none of the known extensions.
    #[error("not a known kind of model; export it as .glb, .gltf, .obj or .stl")]
    UnknownFormat,
    /// The file breaks its format's rules.
    #[error("{0}")]
    Malformed(String),
    /// A line of a text format breaks its rules.
    #[error("line {line}: {problem}")]
    Line {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The geometry is stored by the named glTF extension.
    #[error(
        "the geometry is compressed with {0}; export it again without compression (in Blender, \
         clear Data > Compression), or unpack it with `gltf-transform copy IN.glb OUT.glb`"
    )]
    Compressed(String),
    /// A buffer is at this URL.
    #[error(
        "the geometry is at {0}, and URLs are never fetched; put that file beside the model and \
         give its name as the `uri`, or export a .glb"
    )]
    Url(String),
    /// A file that the model refers to could not be fetched.
    #[error("the geometry is in `{file}`, which cannot be read: {reason}")]
    Sibling {
        /// Its path, relative to the model.
        file: String,
        /// Why not.
        reason: String,
    },
    /// The file has at least this many triangles, which is above [`MAX_TRIANGLES`].
    #[error(
        "the model has {0} triangles or more, and the limit is {MAX_TRIANGLES}; export only the \
         unit, or simplify it (in Blender, with the Decimate modifier)"
    )]
    TooManyTriangles(u64),
    /// The file has only points, lines or degenerate faces.
    #[error("the model has no triangles; export meshes, not curves, lines or points")]
    Empty,
}

impl Model {
    /// Reads `bytes` in the format that the extension of `file_name` names, in any letter case.
    ///
    /// `sibling` is asked for a `.gltf`'s buffers, never for a texture, `.mtl` file or URL. The
    /// paths come from the model, so it must keep them inside the folder that it may read.
    pub fn read(file_name: &str, bytes: &[u8], sibling: &mut Sibling) -> Result<Self, ModelError> {
        let sibling = &mut |path: &str| sibling(path).map(Arc::from);
        Self::read_from(file_name, bytes, Host { sibling, admit: &|_| Ok(()) })
    }

    pub(crate) fn read_from(
        file_name: &str,
        bytes: &[u8],
        host: Host<'_>,
    ) -> Result<Self, ModelError> {
        match extension(file_name).as_str() {
            "glb" | "gltf" => gltf::read(bytes, host),
            "obj" => obj::read(bytes, &host),
            "stl" => stl::read(bytes, &host),
            _ => Err(ModelError::UnknownFormat),
        }
    }

    /// Whether `file_name` ends in an extension that [`Model::read`] knows.
    pub fn is_model_file(file_name: &str) -> bool {
        matches!(extension(file_name).as_str(), "glb" | "gltf" | "obj" | "stl")
    }

    /// The objects, parents before children.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The materials.
    pub fn materials(&self) -> &[Label] {
        &self.materials
    }

    /// The triangles that have an area, in file order (for glTF, depth first through the scene).
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The labels that apply to `object`, nearest first: its own, its mesh's, its ancestors'.
    pub fn labels<'a>(&'a self, object: &'a Object) -> impl Iterator<Item = &'a Label> {
        let parent = |child: &Object| child.parent.map(|parent| &self.objects[parent]);
        let ancestors = std::iter::successors(parent(object), move |child| parent(child));
        [&object.label, &object.mesh].into_iter().chain(ancestors.map(|ancestor| &ancestor.label))
    }

    /// How many triangles the file has, degenerate ones included.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len() + self.degenerate
    }

    /// How many triangles were dropped for having no area.
    pub fn degenerate_count(&self) -> usize {
        self.degenerate
    }

    /// The area of all triangles, in the file's unit squared.
    pub fn area(&self) -> f64 {
        self.triangles.iter().map(|triangle| polygon::area_vector(triangle.corners).length()).sum()
    }

    /// The box around all triangles.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.triangles.iter().flat_map(|triangle| triangle.corners))
    }
}

fn extension(file_name: &str) -> String {
    file_name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase())
}
