//! Every crossing of many rays with a model file.

use std::path::PathBuf;

use mantlet::mesh::{self, Crossings, Ray, Scratch};
use mantlet_pack::Fault;
use pyo3::{prelude::*, types::PyDict};

use crate::{
    batch::{self, Columns, Vectors},
    convert::Result,
};

/// The triangles of a model file, prepared for rays.
#[pyclass(frozen, module = "mantlet._native")]
pub struct Mesh {
    mesh: mesh::Mesh,
    /// Each triangle's number in the file, if any without area were dropped.
    numbers: Option<Vec<u32>>,
    #[pyo3(get)]
    triangles: usize,
}

#[pymethods]
impl Mesh {
    #[new]
    fn new(py: Python, path: PathBuf) -> Result<Self> {
        py.detach(|| {
            let (name, assets) = mantlet_store::model_assets(&path)?;
            let model = mantlet_pack::read_model(&name, |path| assets.read(path))?;
            let vertices: Vec<_> = model.triangles().iter().flat_map(|it| it.corners).collect();
            let indices = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]);
            let mesh = mesh::Mesh::new(vertices, indices.collect())
                .map_err(|error| Fault::new(format!("`{name}`: {error}")))?;
            let numbers = || model.triangles().iter().map(|it| it.number).collect();
            let numbers = (model.degenerate_count() > 0).then(numbers);
            Ok(Self { mesh, numbers, triangles: model.triangle_count() })
        })
    }

    #[getter]
    fn bounds(&self) -> [[f64; 3]; 2] {
        [self.mesh.bounds().min.into(), self.mesh.bounds().max.into()]
    }

    fn crossings<'py>(
        &self,
        py: Python<'py>,
        origins: Vectors,
        directions: Vectors,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyDict>> {
        let trace =
            |_, rays: &[Ray], (scratch, found): &mut (Scratch, Crossings), out: &mut Found| {
                self.mesh.crossings_batch(rays, scratch, found);
                let (before, crossings) = (out.distance.len(), found.crossings.iter());
                out.offsets.extend(found.offsets[1..].iter().map(|end| (before + end) as i64));
                out.distance.extend(crossings.clone().map(|it| it.distance));
                out.cosine.extend(crossings.clone().map(|it| it.cosine));
                match &self.numbers {
                    None => out.triangle.extend(crossings.map(|it| it.triangle)),
                    Some(all) => out.triangle.extend(crossings.map(|it| all[it.triangle as usize])),
                }
            };
        let found = batch::run(py, [&origins, &directions], threads, trace)?;
        found.into_arrays(py)
    }
}

batch::columns!(Found { distance: f64, triangle: u32, cosine: f32 });
