//! Many shots at one posed unit.

use std::sync::Arc;

use mantlet::{
    DVec3, Frame, Name,
    armor::{Luck, Passage, Shot, Tracer},
    dice::{Dice, Purpose},
    hull::{Aim, Pose},
    mesh::Ray,
    unit::UnitDef,
};
use mantlet_lab::target;
use mantlet_pack::{Fault, measure::Angle};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    batch::{self, Columns, Vectors},
    convert::Result,
    pack::Pack,
};

/// A unit or a model file, built and posed at the origin.
#[pyclass(frozen, module = "mantlet._native")]
pub struct Posed {
    def: Arc<UnitDef>,
    pose: Pose,
    pack: Pack,
}

batch::columns!(Hits {
    plate: u32,
    triangle: u32,
    distance_m: f64,
    angle_deg: f64,
    thickness_mm: f64,
    effective_mm: f64,
    penetration_mm: f64,
    result: u8,
    damage_hp: f64
} outcome: u8);

#[pymethods]
impl Posed {
    #[new]
    fn new(
        py: Python,
        name: String,
        options: &str,
        aim: [String; 2],
        pack: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let (options, pack) = (serde_json::from_str(options)?, Pack::of(pack)?);
        let def = py.detach(|| target::Target { name, options }.unit(&pack.loaded))?;
        let [yaw, pitch] = aim.map(|text| text.parse::<Angle>().map_err(Fault::from));
        let aims = vec![Aim { yaw: yaw?.0, pitch: pitch?.0 }; def.hull.swivels().len()];
        Ok(Self { pose: Pose::new(&def.hull, Frame::IDENTITY, &aims), def, pack })
    }

    /// The part, piece and zone of every plate, part after part.
    #[getter]
    fn plates(&self) -> Vec<(&str, &str, &str)> {
        let parts = self.def.hull.parts().iter();
        let plates = parts.flat_map(|part| part.plates().iter().map(move |it| (part.name(), it)));
        plates.map(|(part, it)| [part, &it.piece, &it.zone].map(Name::as_str).into()).collect()
    }

    fn shoot<'py>(
        &self,
        py: Python<'py>,
        shell: &str,
        origins: Vectors,
        directions: Vectors,
        seed: Option<u64>,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyDict>> {
        let (shell, rules) = (self.pack.loaded.shell(shell)?, self.pack.loaded.rules()?);
        let nominal = Shot::new(&shell, Ray::new(DVec3::ZERO, DVec3::Z), rules.air.density_kg_m3);
        // The rolls that `shoot --shots` makes for the rows of a sheet.
        let dice = seed.map(|seed| Dice::new(seed, 0, Purpose::Spread));
        let luck = |row: usize| match &dice {
            Some(dice) => Luck::roll(&rules.armor, dice.roll_number(row as u64 + 1)),
            None => Luck::NOMINAL,
        };
        let counts = self.def.hull.parts().iter().map(|part| part.plates().len() as u32);
        let first_plates: Vec<u32> =
            counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect();

        let trace = |first: usize, rays: &[Ray], tracer: &mut Tracer, out: &mut Hits| {
            let shots =
                (first..).zip(rays).map(|(row, &ray)| Shot { ray, luck: luck(row), ..nominal });
            let take = |_, passage: &Passage| out.push(passage, &first_plates);
            tracer.shoot_armor_batch(&self.def.hull, &self.pose, shots, &rules.armor, take);
        };
        batch::run(py, [&origins, &directions], threads, trace)?.into_arrays(py)
    }
}

impl Hits {
    fn push(&mut self, passage: &Passage, first_plates: &[u32]) {
        for hit in &passage.hits {
            self.plate.push(first_plates[hit.spot.part as usize] + hit.spot.plate);
            self.triangle.push(hit.spot.triangle);
            self.distance_m.push(hit.distance_m);
            self.angle_deg.push(hit.angle().to_degrees());
            self.thickness_mm.push(hit.thickness_mm);
            self.effective_mm.push(hit.effective_mm);
            self.penetration_mm.push(hit.penetration_mm);
            self.result.push(hit.result as u8);
            self.damage_hp.push(hit.damage);
        }
        self.outcome.push(passage.outcome as u8);
        self.offsets.push(self.plate.len() as i64);
    }
}
