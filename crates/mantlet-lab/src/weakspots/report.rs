//! What a sweep found, as numbers, as text and as a chart.

use std::fmt;

use mantlet::{
    DVec3, Name,
    hull::{Part, Plate},
    quantity::tidy,
};
use serde::Serialize;

use crate::{
    chart::{Axis, Chart, Plot, Polar, Series},
    shoot::Line,
    text::{self, bearing},
};

/// The answer to [`Weakspots`](super::Weakspots).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weaknesses {
    /// The unit's name.
    pub target: Name,
    /// The shell's name.
    pub shell: Name,
    /// From the muzzle to the unit's middle.
    pub range_m: f64,
    /// What the shell gets through at that range.
    pub penetration_mm: f64,
    /// How many views were taken.
    pub directions: usize,
    /// The hull angle that exposes the least.
    pub best: Exposure,
    /// The thinnest way into each place, thinnest first, whether or not this shell gets through.
    pub ways_in: Vec<WayIn>,
    /// How many holes there are, listed or not.
    pub hole_count: usize,
    /// Widest first.
    pub holes: Vec<Hole>,
    /// How many shot traps there are, listed or not.
    pub shot_trap_count: usize,
    /// Those that a level gun reaches first, and then the largest.
    pub shot_traps: Vec<ShotTrap>,
    /// Every hull angle, from the left around the front to the back.
    pub angles: Vec<Exposure>,
}

/// What a level gun sees of a unit whose turret faces it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Exposure {
    /// Where the gun is, from the hull's front toward its right.
    pub yaw_deg: f64,
    /// Each bit of the silhouette, times its chance to be penetrated.
    pub exposed_m2: f64,
    /// The whole silhouette.
    pub visible_m2: f64,
}

/// A region of a hull.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    /// Such as `turret`.
    pub part: Name,
    /// The object or shape within the part.
    pub piece: Name,
    /// Such as `front`.
    pub zone: Name,
}

/// A shot that shows a finding.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Proof {
    /// Where the muzzle is, from the unit's front toward its right.
    pub yaw_deg: f64,
    /// How far above the unit's middle it is.
    pub pitch_deg: f64,
    /// How far the unit's turret is turned to its right.
    pub turret_deg: f64,
    /// The shot's line.
    #[serde(flatten)]
    pub line: Line,
    /// What fires it, quoted for a POSIX shell.
    pub command: String,
}

/// The thinnest way into one place, without a bounce.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WayIn {
    /// The armor that leads inside.
    #[serde(flatten)]
    pub place: Place,
    /// The penetration that it takes, with the screens before it.
    pub effective_mm: f64,
    /// How much of it is that thin, as seen from the muzzle.
    pub area_m2: f64,
    /// A shot along it.
    #[serde(flatten)]
    pub proof: Proof,
}

/// An opening in the armor's mesh.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hole {
    /// The armor at its rim.
    #[serde(flatten)]
    pub place: Place,
    /// A point in the opening.
    pub point_m: DVec3,
    /// The longest side of the box around its rim.
    pub width_m: f64,
    /// A shot through it.
    #[serde(flatten)]
    pub proof: Proof,
}

/// A plate that bounces the shell into another, which it penetrates.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShotTrap {
    /// Where it bounces.
    pub off: Place,
    /// Where it gets in.
    pub into: Place,
    /// The penetration that it needs before the bounce.
    pub effective_mm: f64,
    /// How large the trap is as seen from the muzzle.
    pub area_m2: f64,
    /// A shot into it.
    #[serde(flatten)]
    pub proof: Proof,
}

impl Place {
    pub(super) fn new(part: &Part, plate: &Plate) -> Self {
        Self { part: part.name().clone(), piece: plate.piece.clone(), zone: plate.zone.clone() }
    }
}

impl Weaknesses {
    /// The exposed area against the hull's angle.
    pub fn chart(&self) -> Chart {
        let Self { target, shell, range_m, penetration_mm, best, angles, .. } = self;
        let curve = |name, area: fn(&Exposure) -> f64| {
            Series::new(name, angles.iter().map(|it| (it.yaw_deg, area(it))))
        };
        let polar = Polar {
            radius: Axis::new("Area", "m²"),
            series: vec![
                curve("Silhouette", |it| it.visible_m2).dashed(),
                curve("Exposed: area × chance to penetrate", |it| it.exposed_m2),
            ],
            mark: Some((
                best.yaw_deg,
                best.exposed_m2,
                format!("Best: {}, {:.2} m²", bearing(best.yaw_deg), best.exposed_m2),
            )),
        };
        Chart {
            title: format!("What {target} exposes to {shell}, by the enemy's bearing"),
            subtitle: format!(
                "{penetration_mm:.0} mm of penetration at {} m. The turret faces the enemy.",
                tidy(*range_m)
            ),
            plot: Plot::Polar(polar),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { piece, zone, .. } = self;
        if piece == zone { write!(f, "{piece}") } else { write!(f, "{piece} ({zone})") }
    }
}

impl Proof {
    fn direction(&self) -> String {
        let (around, up) =
            (bearing(self.yaw_deg.round()), if self.pitch_deg > 0.0 { "above" } else { "below" });
        match self.pitch_deg.abs() {
            0.0 => around,
            90.0 => up.into(),
            pitch => format!("{around}, {pitch}° {up}"),
        }
    }
}

impl fmt::Display for Weaknesses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, shell, range_m, penetration_mm, directions, best, .. } = self;
        let headline = format!(
            "{target} against {shell}, with {penetration_mm:.0} mm at {} m, from {directions} directions.",
            tidy(*range_m)
        );
        writeln!(f, "{}", text::printable(&headline))?;
        let facing = if best.yaw_deg == 0.0 {
            "straight ahead".into()
        } else {
            format!("at {}", bearing(best.yaw_deg))
        };
        writeln!(
            f,
            "It stands best with the enemy {facing}: {:.2} of {:.2} m² are exposed.",
            best.exposed_m2, best.visible_m2
        )?;

        let way_in =
            |it: &WayIn| format!("{:.0} mm: {}, {}", it.effective_mm, it.place, area(it.area_m2));
        section(
            f,
            "Thinnest ways in",
            self.ways_in.len(),
            self.ways_in.iter().map(|it| (way_in(it), &it.proof)),
        )?;
        let hole = |it: &Hole| {
            format!(
                "{:.1} cm across: in {} at {}, open",
                100.0 * it.width_m,
                it.place,
                text::triple(it.point_m, ",")
            )
        };
        section(
            f,
            "Holes in the mesh",
            self.hole_count,
            self.holes.iter().map(|it| (hole(it), &it.proof)),
        )?;
        let trap = |it: &ShotTrap| {
            format!(
                "Off {} into {}: needs {:.0} mm, {}",
                it.off,
                it.into,
                it.effective_mm,
                area(it.area_m2)
            )
        };
        section(
            f,
            "Shot traps",
            self.shot_trap_count,
            self.shot_traps.iter().map(|it| (trap(it), &it.proof)),
        )
    }
}

fn section<'a>(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    count: usize,
    mut findings: impl ExactSizeIterator<Item = (String, &'a Proof)>,
) -> fmt::Result {
    match findings.len() {
        _ if count == 0 => writeln!(f, "\n{title}: none")?,
        listed if listed < count => writeln!(f, "\n{title}: {listed} of {count}")?,
        _ => writeln!(f, "\n{title}")?,
    }
    findings.try_for_each(|(finding, proof)| {
        writeln!(
            f,
            "  {} from {}\n    {}",
            text::printable(&finding),
            proof.direction(),
            text::printable(&proof.command)
        )
    })
}

fn area(m2: f64) -> String {
    if m2 < 0.1 { format!("{:.0} cm²", m2 * 1e4) } else { format!("{m2:.2} m²") }
}
