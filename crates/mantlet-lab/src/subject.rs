//! A unit and a shell, built once for any number of pictures, and the command that shoots at it.

use std::{path::PathBuf, sync::Arc};

use mantlet::{
    DVec3, Frame, Rules,
    armor::ShellDef,
    drag,
    hull::{Aim, Pose},
    mesh::Ray,
    unit::UnitDef,
    view::Trial,
};
use mantlet_pack::{Fault, ModelOptions, Pack};

use crate::{
    Error,
    shoot::{Line, Range},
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
        let command = command(target, &shell.name, pack, pack_paths)?;
        Ok(Self { unit, shell, rules: pack.rules()?, command })
    }

    /// Readies it for shots, as [`Shoot`](crate::shoot::Shoot) does.
    pub fn range(&self, aim: Aim, seed: Option<u64>) -> Result<Range, Error> {
        Range::new(self.unit.clone(), self.shell.clone(), self.rules.clone(), aim, seed)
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
        let [from, at] = [ray.origin, at].map(|point| (point * 1e5).round() / 1e5 + 0.0);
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

/// An angle in degrees, without the noise of its way through radians.
pub(crate) fn degrees(angle: f64) -> f64 {
    (angle.to_degrees() * 1e9).round() / 1e9 + 0.0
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

fn command(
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
    command_line(words, pack, pack_paths)
}

/// `mantlet`, the `words`, and the flags that load `pack`, quoted for a POSIX shell.
pub(crate) fn command_line(
    words: Vec<String>,
    pack: &Pack,
    pack_paths: &[PathBuf],
) -> Result<String, Fault> {
    quoted(&[words, pack_flags(pack, pack_paths)].concat())
}

/// The flags that load `pack`.
pub(crate) fn pack_flags(pack: &Pack, pack_paths: &[PathBuf]) -> Vec<String> {
    let mut words = Vec::new();
    pack_paths.iter().for_each(|path| flag(&mut words, "pack", path.display().to_string()));
    pack.settings().iter().for_each(|setting| flag(&mut words, "set", setting.to_string()));
    words
}

/// `mantlet` and the `words`, quoted for a POSIX shell.
pub(crate) fn quoted(words: &[String]) -> Result<String, Fault> {
    shlex::try_join(["mantlet"].into_iter().chain(words.iter().map(String::as_str)))
        .map_err(|_| Fault::new("a name holds a NUL character"))
}

pub(crate) fn flag(words: &mut Vec<String>, name: &str, value: String) {
    match value.starts_with('-') {
        true => words.push(format!("--{name}={value}")),
        false => words.extend([format!("--{name}"), value]),
    }
}
