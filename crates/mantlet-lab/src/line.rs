//! The line of a shot, and a sheet of them.

use std::path::Path;

use mantlet::{
    DVec3,
    mesh::Ray,
    quantity::{Dimension, LARGEST},
};
use mantlet_pack::Fault;
use mantlet_store::Sheet;
use serde::{Deserialize, Serialize};

use crate::number::rounded;

/// The straight line of one shot, in the target's frame, in meters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The muzzle.
    pub from: DVec3,
    /// Any other point on the line.
    pub at: DVec3,
}

impl Line {
    /// A line, unless its two points are one, or one is out of all range.
    pub fn new(from: DVec3, at: DVec3) -> Result<Self, Fault> {
        if ![from, at].iter().all(|point| point.abs().cmple(DVec3::splat(LARGEST)).all()) {
            return Err(Fault::new(format!(
                "a shot's points are within {LARGEST:e} m of the unit"
            )));
        }
        if (at - from).try_normalize().is_none() {
            let fault =
                Fault::new("the shot has no direction, as it starts at the point that it aims at");
            return Err(fault.fix("move one of the two"));
        }
        Ok(Self { from, at })
    }

    /// From the muzzle on.
    pub fn ray(self) -> Ray {
        Ray::between(self.from, self.at)
    }

    /// The lines of a sheet with the columns `from_x,from_y,from_z,at_x,at_y,at_z`.
    pub(crate) fn read_all(path: &Path) -> Result<Vec<Self>, Fault> {
        const COLUMNS: [&str; 6] = ["from_x", "from_y", "from_z", "at_x", "at_y", "at_z"];
        let sheet = Sheet::read(path, &COLUMNS)?;
        let columns =
            COLUMNS.iter().map(|name| sheet.column(name)).collect::<Result<Vec<_>, _>>()?;
        if sheet.row_count() == 0 {
            let fault = Fault::new(format!("`{}` has no row below its header", sheet.name()));
            return Err(fault.fix("give each shot a row"));
        }
        let line = |row: usize| {
            let mut values = [0.0; COLUMNS.len()];
            for (value, &column) in values.iter_mut().zip(&columns) {
                *value = sheet.quantity(row, column, Dimension::Length, "m")?;
            }
            Self::new(DVec3::from_slice(&values[..3]), DVec3::from_slice(&values[3..]))
                .map_err(|fault| Fault { fix: fault.fix, ..sheet.fault(row, fault.problem) })
        };
        (0..sheet.row_count()).map(line).collect()
    }
}

/// A point as a command gives it: to a hundredth of a millimeter.
pub(crate) fn fine(point: DVec3) -> DVec3 {
    point.map(|meters| rounded(meters, 1e5))
}
