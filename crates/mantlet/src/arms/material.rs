//! What resists a blade or an arrow.

use std::sync::Arc;

use super::{ArmsRules, Form, Stratum};
use crate::{
    Invalid, Name,
    hull::{Resistance, Substance},
};

impl Substance {
    /// The constants for a real strike of this form. A blunt one needs none.
    pub(super) fn resistance(&self, form: Form) -> Result<Option<Resistance>, Invalid> {
        match form {
            Form::Point => {
                self.point.map(Some).ok_or_else(|| self.lacks("a real point", "`point`"))
            }
            Form::Edge => self.edge.map(Some).ok_or_else(|| self.lacks("a real edge", "`edge`")),
            Form::Blunt => Ok(None),
        }
    }

    /// Its hardness and cut limit, for a rated blow.
    pub(super) fn ratings(&self) -> Result<(f64, f64), Invalid> {
        let both = self.hardness.zip(self.cut_limit).filter(|_| self.toughness.is_some());
        both.ok_or_else(|| self.lacks("a rated blow", "`hardness`, `cut_limit` and `toughness`"))
    }

    /// Checks that any real point or edge can strike it.
    pub(crate) fn check_real_laws(&self) -> Result<(), Invalid> {
        self.resistance(Form::Point).and(self.resistance(Form::Edge)).map(drop)
    }

    /// Checks that any weapon can strike it.
    pub fn check_every_law(&self) -> Result<(), Invalid> {
        self.check_real_laws()?;
        self.ratings().map(drop)
    }

    fn lacks(&self, strike: &str, keys: &str) -> Invalid {
        let name = &self.name;
        Invalid::new(format!(
            "material `{name}` has no constants for {strike}; give it {keys}, or let it extend a material that has them"
        ))
    }
}

/// One thickness of one material.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// What it is made of.
    pub material: Arc<Substance>,
    /// Along its normal, in millimeters.
    pub thickness_mm: f64,
}

impl Sheet {
    /// As a worn layer that is met at an angle of this cosine.
    pub fn worn(&self, cosine: f64) -> Stratum<'_> {
        Stratum { material: &self.material, thickness_mm: self.thickness_mm, cosine, living: false }
    }

    /// As a layer of a body.
    pub fn living(&self) -> Stratum<'_> {
        Stratum::living(&self.material, self.thickness_mm)
    }
}

/// Something worn or carried against blows.
#[derive(Clone, Debug, PartialEq)]
pub struct ArmorDef {
    /// Its name.
    pub name: Name,
    /// From the outside in.
    pub sheets: Vec<Sheet>,
    /// In kilograms.
    pub mass_kg: f64,
    /// What moves with it when it is struck alone, in kilograms.
    pub wearer_kg: f64,
    /// The regions of a body that it covers. The rest are its gaps.
    pub covers: Vec<Name>,
}

impl ArmorDef {
    /// Its layers on the test stand, at an angle of this cosine, and the backing behind them.
    pub fn on_stand<'a>(&'a self, cosine: f64, rules: &'a ArmsRules) -> Vec<Stratum<'a>> {
        self.sheets
            .iter()
            .map(|sheet| sheet.worn(cosine))
            .chain([rules.impact.backing.living()])
            .collect()
    }
}
