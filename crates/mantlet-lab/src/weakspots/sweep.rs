//! Small views from many directions, and the ways in and the shot traps that show in them.

use std::collections::BTreeMap;

use mantlet::{
    DVec2, UVec2,
    armor::Outcome,
    hull::{Aim, Pose, Spot},
    mesh::Ray,
    view::{Camera, Cell, Reader, Reading, Surveyor, Tile, View},
};

use super::{Place, Proof, ShotTrap, WayIn};
use crate::{
    number::degrees,
    subject::{Subject, corners},
};

/// The rays along each side of a view. On a tank they are 1 to 3 cm apart.
const RAYS: u32 = 336;

/// Ways in are as thin as each other within this factor.
const AS_THIN: f64 = 1.005;

/// A muzzle up to this many degrees above a unit counts as level with it.
const LEVEL_DEG: f64 = 15.0;

/// Where the muzzle is, and how the unit stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub yaw: f64,
    pub pitch: f64,
    pub range_m: f64,
    pub aim: Aim,
}

/// A way through the armor: where the shell bounces, if it does, and where it goes in.
type Route = (Option<Place>, Place);

/// What shows from one stand.
#[derive(Default)]
pub(super) struct Glance {
    pub visible_m2: f64,
    /// Each bit of the visible area, times its chance to be penetrated.
    pub exposed_m2: f64,
    routes: BTreeMap<Route, Sighting>,
}

/// One route from one stand.
#[derive(Clone, Copy)]
struct Sighting {
    /// Of a shot trap, all that penetrates. Of a way in, where it is at its thinnest.
    area_m2: f64,
    needs_mm: f64,
    /// A line through that area, well clear of its edges if it can be.
    ray: Ray,
}

/// Pixels side by side that have the same route.
#[derive(Clone, Copy)]
struct Run {
    middle: UVec2,
    length: usize,
    area_m2: f64,
    needs_mm: f64,
}

impl Stand {
    /// Whether a gun on the ground could stand here. What it can reach matters most.
    fn is_level(&self) -> bool {
        is_level(degrees(self.pitch))
    }

    pub fn camera(&self, subject: &Subject) -> Camera {
        Camera::orbiting(subject.middle(), self.yaw, self.pitch, self.range_m, UVec2::splat(RAYS))
    }

    /// The shot along `ray`, as it is printed.
    pub fn proof(&self, subject: &Subject, ray: Ray) -> Proof {
        let line = subject.line(ray);
        let command = subject.shoot_command(line, self.aim, None);
        Proof {
            yaw_deg: degrees(self.yaw),
            pitch_deg: degrees(self.pitch),
            turret_deg: degrees(self.aim.yaw),
            line,
            command,
        }
    }

    pub fn glance(&self, subject: &Subject, surveyor: &mut Surveyor) -> Glance {
        let (hull, pose) = (&subject.unit.hull, subject.pose(self.aim));
        let camera = self.camera(subject).framing(corners(&subject.unit, &pose));
        let view = View::of_hull(camera, hull, &pose);
        let mut glance = Glance::default();
        let (mut by_plate, mut found) = (BTreeMap::new(), Vec::<(Route, Vec<Run>)>::new());
        for top in (0..RAYS).step_by(Tile::HEIGHT as usize) {
            let band = surveyor.band(&subject.trial(&pose), &view, top);
            // Each cell's place in `found`, and the width of its pixels in meters.
            let cells = band.cells.iter().map(|Cell { reading, .. }| {
                let place = spots(reading).map(|(bounce, way_in)| {
                    let plate = |spot: Spot| (spot.part, spot.plate);
                    *by_plate.entry((bounce.map(plate), plate(way_in))).or_insert_with(|| {
                        found.push((route(subject, (bounce, way_in)), Vec::new()));
                        found.len() - 1
                    })
                });
                (place, reading.distance_m / camera.focal_px)
            });
            let cells: Vec<_> = cells.collect();
            for row in 0..Tile::HEIGHT {
                band.runs(row).for_each(|(columns, cell)| {
                    let Reading { chance, needs_mm, .. } = band.cells[cell].reading;
                    let ((place, width_m), length) = (cells[cell], columns.len());
                    let area_m2 = length as f64 * width_m * width_m;
                    glance.visible_m2 += area_m2;
                    glance.exposed_m2 += area_m2 * chance;
                    if let Some(place) = place {
                        let middle =
                            UVec2::new(columns.start.midpoint(columns.end) as u32, top + row);
                        found[place].1.push(Run { middle, length, area_m2, needs_mm });
                    }
                });
            }
        }

        let mut by_route: BTreeMap<Route, Vec<Run>> = BTreeMap::new();
        for place in by_plate.into_values() {
            let (route, runs) = &mut found[place];
            by_route.entry(route.clone()).or_default().append(runs);
        }
        let mut reader = Reader::default();
        let sighting = |(route, runs): (Route, Vec<Run>)| {
            sight(subject, &pose, &camera, &route, runs, &mut reader).map(|it| (route, it))
        };
        Glance { routes: by_route.into_iter().filter_map(sighting).collect(), ..glance }
    }
}

/// Sums up a route's runs, and finds a line among them on which a shot confirms it.
fn sight(
    subject: &Subject,
    pose: &Pose,
    camera: &Camera,
    of: &Route,
    mut runs: Vec<Run>,
    reader: &mut Reader,
) -> Option<Sighting> {
    if of.0.is_none() {
        let thinnest_mm = runs.iter().map(|run| run.needs_mm).fold(f64::INFINITY, f64::min);
        runs.retain(|run| run.needs_mm <= thinnest_mm * AS_THIN);
    }
    let area_m2: f64 = runs.iter().map(|run| run.area_m2).sum();
    let center =
        runs.iter().map(|run| run.middle.as_dvec2() * run.area_m2).sum::<DVec2>() / area_m2;
    let awkwardness = |run: &Run| run.middle.as_dvec2().distance(center) - run.length as f64;
    let mut lines: Vec<_> = runs.iter().map(|run| (awkwardness(run), run.middle)).collect();
    let mut confirm = |&(_, middle): &(f64, UVec2)| {
        let ray = camera.ray(middle);
        let reading = reader.read(&subject.trial(pose), subject.line(ray).ray());
        let sighting = Sighting { area_m2, needs_mm: reading.needs_mm, ray };
        (route(subject, spots(&reading)?) == *of).then_some(sighting)
    };
    // The best line nearly always serves, which spares sorting thousands.
    confirm(lines.iter().min_by(|a, b| a.0.total_cmp(&b.0))?).or_else(|| {
        lines.sort_by(|a, b| a.0.total_cmp(&b.0));
        lines[1..].iter().find_map(confirm)
    })
}

/// A bounce counts only if the shell then gets in.
fn spots(reading: &Reading) -> Option<(Option<Spot>, Spot)> {
    let counts = reading.bounce.is_none() || reading.outcome == Outcome::Penetrated;
    reading.way_in.filter(|_| counts).map(|way_in| (reading.bounce, way_in))
}

fn route(subject: &Subject, (bounce, way_in): (Option<Spot>, Spot)) -> Route {
    let place =
        |spot: Spot| Place::new(subject.unit.hull.part(spot), subject.unit.hull.plate(spot));
    (bounce.map(place), place(way_in))
}

/// The ways in, thinnest first, and the shot traps. Beyond that, what a level gun reaches comes
/// first, and then what is largest. Each is told from its best stand.
pub(super) fn findings(
    subject: &Subject,
    stands: &[Stand],
    glances: &[Glance],
) -> (Vec<WayIn>, Vec<ShotTrap>) {
    let mut best: BTreeMap<&Route, (&Stand, &Sighting)> = BTreeMap::new();
    for (stand, glance) in stands.iter().zip(glances) {
        for (route, new) in &glance.routes {
            let (old_stand, old) = *best.entry(route).or_insert((stand, new));
            let is_plainer =
                (stand.is_level(), new.area_m2) > (old_stand.is_level(), old.area_m2 * AS_THIN);
            let is_better = match route.0 {
                Some(_) => is_plainer,
                None => {
                    new.needs_mm * AS_THIN < old.needs_mm
                        || is_plainer && new.needs_mm < old.needs_mm * AS_THIN
                }
            };
            if is_better {
                best.insert(route, (stand, new));
            }
        }
    }

    let (mut ways_in, mut traps) = (Vec::new(), Vec::new());
    for ((bounce, place), (stand, &Sighting { area_m2, needs_mm: effective_mm, ray })) in best {
        let (place, proof) = (place.clone(), stand.proof(subject, ray));
        match bounce.clone() {
            Some(off) => traps.push(ShotTrap { off, into: place, effective_mm, area_m2, proof }),
            None => ways_in.push(WayIn { place, effective_mm, area_m2, proof }),
        }
    }
    ways_in.sort_by(|a, b| b.area_m2.total_cmp(&a.area_m2));
    ways_in.sort_by_key(|it| (it.effective_mm.round() as u64, !is_level(it.proof.pitch_deg)));
    traps.sort_by(|a, b| b.area_m2.total_cmp(&a.area_m2));
    traps.sort_by_key(|it| !is_level(it.proof.pitch_deg));
    (ways_in, traps)
}

fn is_level(pitch_deg: f64) -> bool {
    (0.0..=LEVEL_DEG).contains(&pitch_deg)
}
