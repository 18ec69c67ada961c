//! A unit and a shell, built once for any number of pictures, and the command that shoots at it.

use std::{path::PathBuf, sync::Arc};

use mantlet::{
    DVec3, Frame, Rules,
    armor::{Luck, ShellDef},
    dice::{Dice, Purpose},
    drag,
    hull::{Aim, Pose},
    mesh::Ray,
    unit::UnitDef,
    view::Trial,
};
use mantlet_pack::{Fault, ModelOptions, Pack};

use crate::{
    Error,
    command::{self, flag},
    line::{Line, fine},
    number::degrees,
    target::Target,
};

/// The nearest and the farthest that a muzzle may be from a unit's middle, in meters.
const RANGES_M: (f64, f64) = (0.01, 100_000.0);

/// A unit that stands at the origin, and the shell that it is tried against.
#[derive(Clone, Debug)]
pub struct Subject {
    /// What is shot at.
    pub unit: Arc<UnitDef>,
    /// What is shot with.
    pub shell: Arc<ShellDef>,
    /// The rules of armor and air.
    pub rules: Arc<Rules>,
    /// `mantlet shoot` with the words that name all three, quoted for a POSIX shell.
    command: String,
}

impl Subject {
    /// Builds it. `pack_paths` are those that `pack` was loaded from, for the commands in reports.
    pub fn new(
        pack: &Pack,
        pack_paths: &[PathBuf],
        target: &Target,
        shell: &str,
    ) -> Result<Self, Error> {
        let (shell, unit) = (pack.shell(shell)?, target.unit(pack)?);
        let command = opening(target, &shell.name, pack, pack_paths)?;
        Ok(Self { unit, shell, rules: pack.rules()?, command })
    }

    pub(crate) fn pose(&self, aim: Aim) -> Pose {
        let hull = &self.unit.hull;
        Pose::new(hull, Frame::IDENTITY, &vec![aim; hull.swivels().len()])
    }

    pub(crate) fn trial<'a>(&'a self, pose: &'a Pose) -> Trial<'a> {
        Trial {
            hull: &self.unit.hull,
            pose,
            shell: &self.shell,
            rules: &self.rules,
            luck: None,
            anatomy: None,
        }
    }

    /// What the shell gets through after `range_m`, without spread.
    pub(crate) fn penetration_mm(&self, range_m: f64) -> f64 {
        let Self { shell, rules, .. } = self;
        let speed_m_s = drag::coast(shell.speed_m_s, shell.drag(rules.air.density_kg_m3), range_m);
        shell.penetration_mm(&rules.armor.de_marre, range_m, speed_m_s)
    }

    /// The point that views circle, and that their range is measured to.
    pub(crate) fn middle(&self) -> DVec3 {
        self.unit.hull.body_bounds().center()
    }

    /// The line along `ray` as a command gives it: to a hundredth of a millimeter, at a point beside the unit.
    pub(crate) fn line(&self, ray: Ray) -> Line {
        let at = ray.at(ray.origin.distance(self.middle()).max(1.0));
        let [from, at] = [ray.origin, at].map(fine);
        Line { from, at }
    }

    /// The command that fires along `line`.
    pub(crate) fn shoot_command(&self, line: Line, aim: Aim, seed: Option<u64>) -> String {
        let point = |DVec3 { x, y, z }| format!("{x},{y},{z}");
        let mut command =
            format!("{} --from {} --at {}", self.command, point(line.from), point(line.at));
        for (flag, angle) in [("turret", aim.yaw), ("elevation", aim.pitch)] {
            if angle != 0.0 {
                command += &format!(" --{flag} {}deg", degrees(angle));
            }
        }
        command.extend(seed.map(|seed| format!(" --seed {seed}")));
        command
    }
}

/// The luck that a seed gives a shot with so many `earlier` ones.
pub(crate) fn luck(rules: &Rules, seed: u64, earlier: u64) -> Luck {
    Luck::roll(&rules.armor, Dice::new(seed, 0, Purpose::Spread).roll_number(earlier + 1))
}

/// Every corner of a posed unit.
pub(crate) fn corners<'a>(unit: &'a UnitDef, pose: &'a Pose) -> impl Iterator<Item = DVec3> + 'a {
    let parts = unit.hull.parts().iter().zip(&pose.parts);
    parts.flat_map(|(part, frame)| part.mesh().vertices().iter().map(|&vertex| frame.point(vertex)))
}

pub(crate) fn check_range(range_m: f64) -> Result<(), Fault> {
    if (RANGES_M.0..=RANGES_M.1).contains(&range_m) {
        return Ok(());
    }
    Err(Fault::new(format!("a range of {range_m} m is not from 1 cm to 100 km"))
        .fix("write one such as 100m"))
}

/// `mantlet shoot` with all but its line.
fn opening(
    target: &Target,
    shell: &str,
    pack: &Pack,
    pack_paths: &[PathBuf],
) -> Result<String, Fault> {
    // A word that starts with a hyphen must not be taken for a flag.
    let here = if target.name.starts_with('-') { "./" } else { "" };
    let mut words = vec!["shoot".into(), format!("{here}{}", target.name)];
    let ModelOptions { armor, length, unit, scale, forward, up, skin, solid } =
        target.options.clone();
    let options = [
        ("with", Some(shell.into())),
        ("armor", armor.map(|it| format!("{}mm", it.0))),
        ("length", length.map(|it| format!("{}m", it.0))),
        ("unit", unit.map(|it| format!("{}m", it.0))),
        ("scale", scale.map(|it| it.to_string())),
        ("forward", forward),
        ("up", up),
    ];
    options
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .for_each(|(name, value)| flag(&mut words, name, value));
    words.extend(skin.then(|| "--skin".into()));
    words.extend(solid.then(|| "--solid".into()));
    command::on_pack(words, pack, pack_paths)
}
