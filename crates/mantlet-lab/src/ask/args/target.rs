//! The arguments of every question that looks at armor.

use mantlet::{Invalid, hull::Aim};
use mantlet_pack::{
    ModelOptions, Pack,
    measure::{Angle, Length, Thickness},
};

use crate::{Error, ask::Desk, target::Target};

#[derive(clap::Args)]
pub struct TargetArgs {
    /// A unit's name, or a .glb, .gltf, .obj or .stl file
    target: String,
    /// The shell; `mantlet list shells` names them
    #[arg(long = "with", value_name = "SHELL")]
    pub shell: String,
    /// Turn the target's turret to its right, such as 30deg
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true)]
    turret: Option<Angle>,
    /// Raise the target's gun, such as 10deg
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true)]
    elevation: Option<Angle>,

    /// The base thickness, such as 40mm; front and turret are doubled
    #[arg(long, value_name = "THICKNESS", help_heading = MODEL_FILE)]
    armor: Option<Thickness>,
    /// Scale it to this length, such as 6.5m
    #[arg(long, value_name = "LENGTH", help_heading = MODEL_FILE)]
    length: Option<Length>,
    /// How long one unit of the file is, such as mm, in or 2.5cm
    #[arg(long, value_name = "LENGTH", value_parser = file_unit, conflicts_with = "length", help_heading = MODEL_FILE)]
    unit: Option<Length>,
    /// Scale it by this factor
    #[arg(long, value_name = "FACTOR", conflicts_with_all = ["length", "unit"], help_heading = MODEL_FILE)]
    scale: Option<f64>,
    /// The way that it faces in the file, such as -x
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, help_heading = MODEL_FILE)]
    forward: Option<String>,
    /// The way that is up in the file, such as +z
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, help_heading = MODEL_FILE)]
    up: Option<String>,
    /// Count only its outer skin, as a model made for looks needs
    #[arg(long, help_heading = MODEL_FILE)]
    skin: bool,
    /// Take its closed shapes as armor all through, measured from entry to exit
    #[arg(long, conflicts_with_all = ["skin", "armor"], help_heading = MODEL_FILE)]
    solid: bool,
}

const MODEL_FILE: &str = "When the target is a model file";

impl TargetArgs {
    pub fn target(&self, desk: &Desk, pack: &Pack) -> Result<Target, Error> {
        let Self { armor, length, unit, scale, skin, solid, .. } = *self;
        let options = ModelOptions {
            armor,
            length,
            unit,
            scale,
            forward: self.forward.clone(),
            up: self.up.clone(),
            skin,
            solid,
        };
        let target = Target { name: self.target.clone(), options };
        desk.reach_target(pack, &target).map(|()| target)
    }

    pub fn aim(&self) -> Aim {
        Aim { yaw: self.turret.unwrap_or_default().0, pitch: self.elevation.unwrap_or_default().0 }
    }
}

/// A length, or the bare name of a unit for one of it.
fn file_unit(text: &str) -> Result<Length, Invalid> {
    if text.starts_with(char::is_alphabetic) { format!("1 {text}").parse() } else { text.parse() }
}
