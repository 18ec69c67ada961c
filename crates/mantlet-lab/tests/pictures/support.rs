//! Hulls written as OBJ text, and shells to try on them.

use std::{fmt::Write, fs};

use mantlet::{DVec3, hull::Aim};
use mantlet_lab::{shoot::Range, subject::Subject, target::Target};
use mantlet_pack::Pack;
use tempfile::TempDir;

/// Two shells that get through 100 mm at any range.
const SHELLS: &str = r#"
format = 1

[shell.solid]
extends = "75mm-shot"
damage = 200
penetration = { "0 m" = "100 mm" }

[shell.jet]
extends = "solid"
kind = "heat"
"#;

/// A folder with a model, and the built-in packs with the test shells.
pub struct Yard {
    pub pack: Pack,
    pub target: Target,
    _folder: TempDir,
}

impl Yard {
    pub fn new(file: &str, model: &Quads) -> Self {
        let folder = TempDir::new().unwrap();
        let (shells, path) = (folder.path().join("shells.toml"), folder.path().join(file));
        fs::write(&shells, SHELLS).unwrap();
        fs::write(&path, &model.0).unwrap();
        let pack = mantlet_store::load_pack(&[shells]).unwrap();
        Self { pack, target: Target::named(path.to_str().unwrap()), _folder: folder }
    }

    pub fn subject(&self, shell: &str) -> Subject {
        Subject::new(&self.pack, &[], &self.target, shell).unwrap()
    }
}

pub fn range(pack: &Pack, target: &Target, shell: &str, aim: Aim, seed: Option<u64>) -> Range {
    Range::new(&Subject::new(pack, &[], target, shell).unwrap(), aim, seed).unwrap()
}

/// An OBJ file. An object's name gives its thickness.
#[derive(Default)]
pub struct Quads(String);

impl Quads {
    pub fn object(mut self, name: &str) -> Self {
        writeln!(self.0, "o {name}").unwrap();
        self
    }

    pub fn quad(mut self, corners: [DVec3; 4]) -> Self {
        corners.iter().for_each(|DVec3 { x, y, z }| writeln!(self.0, "v {x} {y} {z}").unwrap());
        self.0 += "f -4 -3 -2 -1\n";
        self
    }

    /// A parallelogram that reaches `u` and `v` to each side of `center`.
    pub fn plate(self, center: DVec3, u: DVec3, v: DVec3) -> Self {
        self.quad([center - u - v, center + u - v, center + u + v, center - u + v])
    }

    /// The face toward `out` of a box about the origin that reaches `half` to each side.
    pub fn face(self, half: DVec3, out: DVec3) -> Self {
        let [u, v] = [DVec3::new(out.y, out.z, out.x), DVec3::new(out.z, out.x, out.y)];
        self.plate(out * half, u * half, v * half)
    }

    pub fn cuboid(self, half: DVec3) -> Self {
        DVec3::AXES.into_iter().fold(self, |quads, out| quads.face(half, out).face(half, -out))
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
