//! Where to point a gun so that its shell meets a moving target.

use glam::DVec3;

use super::{Air, Flight, Mark};
use crate::armor::ShellDef;

/// A miss this small is a hit, in meters.
const CLOSE_ENOUGH_M: f64 = 0.02;
const MOST_TRIES: u32 = 12;
/// Longer flights are not followed, in seconds.
const LONGEST_FLIGHT_S: f64 = 60.0;

/// A firing solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// The point that the bore must look at, in the world.
    pub aim_point: DVec3,
    /// How long the shell flies, in seconds.
    pub time_s: f64,
}

/// Solves for a `shell` fired from a moving `gun` at a moving `target`, on the low arc, by flying it
/// just as a battle would and correcting the miss. There is none if the target is out of reach.
pub fn lead(shell: &ShellDef, air: &Air, gun: Mark, target: Mark) -> Option<Lead> {
    let drag = shell.drag(air.density_kg_m3);
    let line = (target.point - gun.point).try_normalize()?;

    // The first guess is a flat flight, to first order in the share of its speed that drag takes.
    // A tank's shell then seldom needs a second.
    let range_m = gun.point.distance(target.point);
    let (vacuum_s, loss) = (range_m / shell.speed_m_s, (0.5 * drag * range_m).min(1.0));
    let drop = 0.5 * air.gravity_m_s2 * vacuum_s * vacuum_s * (1.0 + 2.0 / 3.0 * loss);
    let mut aim_point =
        target.after(vacuum_s * (1.0 + 0.5 * loss)) - gun.velocity * vacuum_s + DVec3::Y * drop;

    for _ in 0..MOST_TRIES {
        let direction = (aim_point - gun.point).try_normalize()?;
        let launch = Flight::new(gun.point, gun.velocity + direction * shell.speed_m_s);
        let (time_s, miss) = pass(launch, drag, air, target, line)?;
        aim_point -= miss;
        if miss.length() < CLOSE_ENOUGH_M {
            return Some(Lead { aim_point, time_s });
        }
    }
    None
}

/// When the flight draws level with `target` along `line`, and by how much it misses then.
fn pass(mut now: Flight, drag: f64, air: &Air, target: Mark, line: DVec3) -> Option<(f64, DVec3)> {
    let (mut time_s, mut miss) = (0.0, now.position - target.point);
    // A shell that has fallen this far short is out of reach.
    let hopeless_m2 = 9.0 * miss.length_squared().max(1.0);
    while time_s < LONGEST_FLIGHT_S && miss.length_squared() <= hopeless_m2 {
        now = now.next(drag, air);
        let next_miss = now.position - target.after(time_s + air.substep_s);
        let (behind, ahead) = (-miss.dot(line), next_miss.dot(line));
        if ahead >= 0.0 {
            let share = behind / (behind + ahead);
            return Some((time_s + share * air.substep_s, miss.lerp(next_miss, share)));
        }
        (time_s, miss) = (time_s + air.substep_s, next_miss);
    }
    None
}
