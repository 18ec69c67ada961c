//! Where a unit stands.

use mantlet::{DQuat, check, frame};
use mantlet_pack::Fault;
use pyo3::prelude::*;

use crate::convert::{Result, vector};

/// Where a hull stands in the world, in meters, and how it is turned.
///
/// Give it a heading, in radians to the right of +Z, or a rotation, as a quaternion (x, y, z, w).
#[pyclass(frozen, module = "mantlet")]
pub struct Frame {
    pub frame: mantlet::Frame,
    /// What it was made from, for pickling to the bit.
    turn: (Option<f64>, Option<[f64; 4]>),
}

#[pymethods]
impl Frame {
    #[new]
    #[pyo3(signature = (origin = [0.0; 3], heading_rad = None, rotation = None))]
    fn new(origin: [f64; 3], heading_rad: Option<f64>, rotation: Option<[f64; 4]>) -> Result<Self> {
        let origin = vector("origin", origin)?;
        let frame = match (heading_rad, rotation.map(DQuat::from_array)) {
            (None, None) => mantlet::Frame::at(origin),
            (Some(heading), None) => {
                mantlet::Frame::facing(origin, check::number("heading_rad", heading)?)
            }
            (None, Some(turn)) => check::frame(origin, turn)?,
            (Some(_), Some(_)) => Err(Fault::new("give `heading_rad` or `rotation`, not both"))?,
        };
        Ok(Self { frame, turn: (heading_rad, rotation) })
    }

    /// Where the hull's own origin lies, in meters.
    #[getter]
    fn origin(&self) -> (f64, f64, f64) {
        self.frame.origin.into()
    }

    /// The way that it faces, in radians to the right of +Z.
    #[getter]
    fn heading_rad(&self) -> f64 {
        frame::heading_of(frame::plan(self.frame.forward()))
    }

    fn __repr__(&self) -> String {
        format!("<Frame at {:?}, heading {:.3} rad>", self.origin(), self.heading_rad() + 0.0)
    }

    fn __getnewargs__(&self) -> ([f64; 3], Option<f64>, Option<[f64; 4]>) {
        (self.frame.origin.into(), self.turn.0, self.turn.1)
    }
}

/// The frame that a `frame=` argument means.
pub fn root(frame: Option<&Frame>) -> mantlet::Frame {
    frame.map_or(mantlet::Frame::IDENTITY, |it| it.frame)
}
