//! A shell in the air: its launch, its path, and where to aim it.

use mantlet::{
    armor::Luck,
    check, unit,
    weapon::{self, Flight, Mark},
};
use numpy::{IntoPyArray, PyArray2, ndarray::Array2};
use pyo3::prelude::*;

use crate::{
    convert::{Result, vector},
    pack::Pack,
};

/// A shell as it leaves a gun, from `origin` in meters along `direction`.
///
/// One that you make is nominal. Those that `Unit.fire` gives have their scatter and luck.
#[pyclass(frozen, module = "mantlet")]
pub struct Launch {
    pub launch: unit::Launch,
    pub air: weapon::Air,
}

#[pymethods]
impl Launch {
    #[new]
    #[pyo3(signature = (shell, origin, direction, *, pack = None))]
    fn new(
        shell: &str,
        origin: [f64; 3],
        direction: [f64; 3],
        pack: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let pack = Pack::of(pack)?.loaded;
        let (shell, ray) = (pack.shell(shell)?, check::ray(origin.into(), direction.into())?);
        Ok(Self {
            launch: unit::Launch { shell, ray, luck: Luck::NOMINAL },
            air: pack.rules()?.air,
        })
    }

    /// The shell's name.
    #[getter]
    fn shell(&self) -> &str {
        &self.launch.shell.name
    }

    /// Where it starts, in meters.
    #[getter]
    fn origin(&self) -> (f64, f64, f64) {
        self.launch.ray.origin.into()
    }

    /// A unit vector.
    #[getter]
    fn direction(&self) -> (f64, f64, f64) {
        self.launch.ray.direction.into()
    }

    /// Its flight under gravity and drag for at least `time_s`, in rows of time, x, y and z.
    fn path<'py>(&self, py: Python<'py>, time_s: f64) -> Result<Bound<'py, PyArray2<f64>>> {
        let Self { launch: unit::Launch { shell, ray, .. }, air } = self;
        let steps = (check::duration(time_s)? / air.substep_s).ceil();
        let drag = shell.drag(air.density_kg_m3);
        let start = Flight::new(ray.origin, ray.direction * shell.speed_m_s);
        let flights = std::iter::successors(Some(start), |now| Some(now.next(drag, air)));
        let row = |(step, Flight { position: at, .. })| {
            [f64::from(step) * air.substep_s, at.x, at.y, at.z]
        };
        let rows: Vec<_> = py.detach(|| (0..=steps as u32).zip(flights).map(row).collect());
        Ok(Array2::from(rows).into_pyarray(py))
    }

    fn __repr__(&self) -> String {
        format!(
            "<Launch of {} from {:?} along {:?}>",
            self.shell(),
            self.origin(),
            self.direction()
        )
    }
}

/// Where a gun at `origin` must point for its shell to meet `target`, and the seconds that the shell flies.
///
/// Points are in meters and velocities in m/s. It gives None for a target that is out of reach.
#[pyfunction]
#[pyo3(signature = (shell, origin, target, *, velocity = [0.0; 3], target_velocity = [0.0; 3], pack = None))]
pub fn lead(
    shell: &str,
    origin: [f64; 3],
    target: [f64; 3],
    velocity: [f64; 3],
    target_velocity: [f64; 3],
    pack: Option<&Bound<PyAny>>,
) -> Result<Option<(Xyz, f64)>> {
    let pack = Pack::of(pack)?.loaded;
    let gun = Mark { point: vector("origin", origin)?, velocity: vector("velocity", velocity)? };
    let velocity = vector("target_velocity", target_velocity)?;
    let target = Mark { point: vector("target", target)?, velocity };
    let lead = weapon::lead(&*pack.shell(shell)?, &pack.rules()?.air, gun, target);
    Ok(lead.map(|it| (it.aim_point.into(), it.time_s)))
}

type Xyz = (f64, f64, f64);
