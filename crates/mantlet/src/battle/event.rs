//! What happened in a tick.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Deed, TeamId, UnitId};
use crate::{
    Name,
    armor::{Hit, Outcome},
    damage::HealthEvent,
    mesh::Ray,
};

/// Something that happened. A step returns these in order, each cause before its effects.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// An enemy came into a team's sight.
    Spotted {
        /// Who saw it.
        by: UnitId,
        /// Who was seen.
        unit: UnitId,
        /// How far apart they are, in meters.
        distance_m: f64,
    },
    /// A gun fired.
    Fired {
        /// Whose.
        by: UnitId,
        /// Its index.
        gun: u8,
        /// The shell's name.
        shell: Name,
        /// Where the shell starts, and which way.
        ray: Ray,
    },
    /// A shell reached a unit. A [`Hit`](Self::Hit) for each layer follows, and then the damage.
    Struck {
        /// Who fired it.
        by: UnitId,
        /// Who was struck.
        unit: UnitId,
        /// The shell's name.
        shell: Name,
        /// How it ended.
        outcome: Outcome,
        /// How long it flew, in seconds.
        flight_s: f64,
    },
    /// A shell met one layer of a unit.
    Hit {
        /// Who fired it.
        by: UnitId,
        /// Who was hit.
        unit: UnitId,
        /// Such as `turret`.
        part: Name,
        /// Such as `front`.
        zone: Name,
        /// Every number that decided the result.
        hit: Hit,
    },
    /// A shell's flight ended elsewhere than in a unit.
    Landed {
        /// Who fired it.
        by: UnitId,
        /// Where, in the world.
        point: DVec3,
        /// In what.
        on: Landing,
        /// Whether it had struck no unit on its way.
        missed: bool,
    },
    /// A shell or a mine exploded. A [`Blasted`](Self::Blasted) for each unit in reach follows.
    Burst {
        /// Who fired it.
        by: UnitId,
        /// The shell's name.
        shell: Name,
        /// Where, in the world.
        point: DVec3,
        /// How far it reaches, in meters.
        radius_m: f64,
    },
    /// An explosion reached a living unit. The damage follows, if it does any.
    Blasted {
        /// Who fired it.
        by: UnitId,
        /// Who was reached.
        unit: UnitId,
        /// The shell's name.
        shell: Name,
        /// From the explosion to the nearest point of the unit, in meters.
        distance_m: f64,
    },
    /// A unit ran into something hard enough to be harmed.
    Collided {
        /// Who.
        unit: UnitId,
        /// The other unit, or none for the world.
        with: Option<UnitId>,
        /// Whether it came down on the ground or a roof.
        ground: bool,
        /// The jolt, as a change of speed in m/s.
        jolt_m_s: f64,
    },
    /// Something happened to a unit's components.
    Health {
        /// Whose.
        unit: UnitId,
        /// What.
        event: HealthEvent,
    },
    /// A person did something, or a blade or an arrow did.
    Deed(Deed),
    /// The battle is decided.
    Ended(Verdict),
}

/// What ended a shell's flight.
#[derive(Clone, Debug, PartialEq)]
pub enum Landing {
    /// The terrain.
    Ground,
    /// The obstacle of this name.
    Obstacle(Name),
    /// Nothing: it left the map, or as a mine ran out of time.
    OffMap,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Only this team has units left.
    Won(TeamId),
    /// No team has.
    AllDestroyed,
    /// Several still have at the time limit.
    OutOfTime,
}
