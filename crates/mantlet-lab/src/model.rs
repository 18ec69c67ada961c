//! What is in a model file?

use std::{fmt, path::PathBuf};

use mantlet::{DVec3, mesh::Bounds, quantity::tidy};
use mantlet_pack::model::{self, Label, Model};
use serde::Serialize;

use crate::{Error, text};

/// The text lists this many objects and materials; the JSON has all.
const MOST_ROWS: usize = 100;

/// Asks what a pack needs to know of a model file: its size, objects and materials.
#[derive(Clone, Debug)]
pub struct Inspect {
    /// A glTF, GLB, OBJ or STL file.
    pub file: PathBuf,
}

/// The answer to [`Inspect`]. Lengths are the file's own, taken as meters.
#[derive(Clone, Debug, Serialize)]
pub struct Contents {
    /// How many the file has, those without area included.
    pub triangles: usize,
    /// How many have no area, and are dropped.
    pub degenerate_triangles: usize,
    /// Of all triangles.
    pub area_m2: f64,
    /// The low corner of the box around them.
    pub min_m: DVec3,
    /// The high corner.
    pub max_m: DVec3,
    /// The box's sides.
    pub size_m: DVec3,
    /// Those that have triangles, and their ancestors; parents first.
    pub objects: Vec<Object>,
    /// Those that triangles use.
    pub materials: Vec<Material>,
}

/// A glTF node, an OBJ object or group, or an STL solid.
#[derive(Clone, Debug, Serialize)]
pub struct Object {
    /// As the file spells it.
    pub name: String,
    /// How many ancestors it has.
    pub depth: usize,
    /// Its own, without its children's.
    pub triangles: usize,
    /// The middle of the box around its own triangles.
    pub center_m: Option<DVec3>,
    /// That box's sides.
    pub size_m: Option<DVec3>,
    /// Its custom property of this name, or its mesh's or nearest ancestor's.
    pub thickness_mm: Option<f64>,
}

/// A material.
#[derive(Clone, Debug, Serialize)]
pub struct Material {
    /// As the file spells it.
    pub name: String,
    /// How many have it.
    pub triangles: usize,
    /// Its custom property of this name.
    pub thickness_mm: Option<f64>,
}

impl Inspect {
    /// Reads the file.
    pub fn answer(&self) -> Result<Contents, Error> {
        let (name, assets) = mantlet_store::model_assets(&self.file)?;
        let model = mantlet_pack::read_model(&name, |path| assets.read(path))?;
        let bounds = model.bounds();
        Ok(Contents {
            triangles: model.triangle_count(),
            degenerate_triangles: model.degenerate_count(),
            area_m2: model.area(),
            min_m: bounds.min,
            max_m: bounds.max,
            size_m: bounds.size(),
            objects: objects(&model),
            materials: materials(&model),
        })
    }
}

fn objects(model: &Model) -> Vec<Object> {
    let mut listed: Vec<Object> = Vec::new();
    for model::Object { label, mesh, parent, triangles, .. } in model.objects() {
        let parent = parent.map(|parent| &listed[parent]);
        let corners =
            model.triangles()[triangles.clone()].iter().flat_map(|triangle| triangle.corners);
        let bounds = Some(Bounds::of(corners)).filter(|bounds| !bounds.is_empty());
        listed.push(Object {
            name: if label.name.is_empty() { &mesh.name } else { &label.name }.clone(),
            depth: parent.map_or(0, |parent| parent.depth + 1),
            triangles: triangles.len(),
            center_m: bounds.map(Bounds::center),
            size_m: bounds.map(Bounds::size),
            thickness_mm: label
                .thickness_mm
                .or(mesh.thickness_mm)
                .or(parent.and_then(|parent| parent.thickness_mm)),
        });
    }
    let mut matters: Vec<bool> = listed.iter().map(|object| object.triangles > 0).collect();
    for (index, object) in model.objects().iter().enumerate().rev() {
        if let Some(parent) = object.parent {
            matters[parent] |= matters[index];
        }
    }
    listed
        .into_iter()
        .zip(matters)
        .filter_map(|(object, matters)| matters.then_some(object))
        .collect()
}

fn materials(model: &Model) -> Vec<Material> {
    let unused = |label: &Label| Material {
        name: label.name.clone(),
        triangles: 0,
        thickness_mm: label.thickness_mm,
    };
    let mut materials: Vec<Material> = model.materials().iter().map(unused).collect();
    for material in model.triangles().iter().filter_map(|triangle| triangle.material) {
        materials[material as usize].triangles += 1;
    }
    materials.retain(|material| material.triangles > 0);
    materials
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DEEPEST_INDENT: usize = 12;
        write!(f, "{}", text::counted(self.triangles, "triangle"))?;
        if self.degenerate_triangles > 0 {
            write!(f, " ({} without area)", self.degenerate_triangles)?;
        }
        writeln!(f, ", {} m²", tidy(self.area_m2))?;
        let [min, max] = [self.min_m, self.max_m].map(|corner| text::triple(corner, ", "));
        writeln!(
            f,
            "{} m along x, y and z, from ({min}) to ({max})",
            text::triple(self.size_m, " × ")
        )?;

        let name = |name: &str| if name.is_empty() { "(no name)" } else { name }.to_owned();
        let thickness = |mm: Option<f64>| mm.map_or(String::new(), |mm| format!("{} mm", tidy(mm)));
        let objects = self.objects.iter().map(|object| {
            vec![
                "  ".repeat(object.depth.min(DEEPEST_INDENT)) + &name(&object.name),
                object.size_m.map_or(String::new(), |_| object.triangles.to_string()),
                object.size_m.map_or(String::new(), |size| text::triple(size, " × ")),
                object.center_m.map_or(String::new(), |center| text::triple(center, ", ")),
                thickness(object.thickness_mm),
            ]
        });
        section(f, &["object", "triangles", "size", "center", ""], objects)?;
        let materials = self.materials.iter();
        let materials = materials
            .map(|it| vec![name(&it.name), it.triangles.to_string(), thickness(it.thickness_mm)]);
        section(f, &["material", "triangles", ""], materials)
    }
}

fn section(
    f: &mut fmt::Formatter<'_>,
    header: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<String>>,
) -> fmt::Result {
    let count = rows.len();
    if count > 0 {
        write!(f, "\n{}", text::columns(header, rows.take(MOST_ROWS)))?;
    }
    if count > MOST_ROWS {
        writeln!(f, "  and {} more; the JSON lists all", count - MOST_ROWS)?;
    }
    Ok(())
}
