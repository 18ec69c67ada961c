//! What happened in a step of a battle.

use mantlet::{
    arms::Knock,
    battle::{self, Deed},
    character::Counterstrike,
};

use crate::{
    boundary::NONE,
    command::Defense,
    context::{Name, Names},
    geometry::{Ray, Vec3},
    health::HealthEvent,
    shot::{Hit, Outcome},
    strike::{Stroke, Wound},
};

/// Something that happened. Its kind says what the other fields mean.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Event {
    /// What.
    pub kind: EventKind,
    /// The number of the unit that it happened to, or `MANTLET_NONE`.
    pub unit: u32,
    /// The number of the unit that did it, or `MANTLET_NONE`.
    pub by: u32,
    /// The shell, weapon or arrow, or no name.
    pub weapon: Name,
    /// More about it, in the field that its kind names.
    pub data: EventData,
}

/// A kind of event, with the field of its data that is set.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum EventKind {
    /// An enemy came into a team's sight: `distance_m`.
    Spotted,
    /// A gun fired: `fired`.
    Fired,
    /// A shell reached a unit: `outcome`. A hit for each layer follows, and then the damage.
    Struck,
    /// A shell met one layer: `hit`.
    Hit,
    /// A shell's flight ended elsewhere than in a unit: `landed`.
    Landed,
    /// A shell or a mine exploded: `burst`.
    Burst,
    /// An explosion reached a living unit: `distance_m`.
    Blasted,
    /// A unit ran into another, or the world, hard enough to be harmed: `collided`.
    Collided,
    /// Something happened to a component: `health`.
    Health,
    /// A stroke came to its end: `attacked`.
    Attacked,
    /// A blade or an arrow entered a part: `wound`. The damage follows.
    Wounded,
    /// A blow made someone stumble.
    Stumbled,
    /// A blow knocked someone down.
    Fell,
    /// A rebound hurt someone's hands: `rebound_j`.
    Strained,
    /// Someone watched a failed attack by an enemy: `watched`.
    Watched,
    /// Someone can wait no longer.
    LostPatience,
    /// An onlooker joined a team, or none: `decided`.
    Decided,
    /// The battle has its verdict.
    Ended,
}

/// The details of an event.
#[repr(C)]
#[derive(Clone, Copy)]
pub union EventData {
    /// From who saw it, or from the explosion, in meters.
    pub distance_m: f64,
    /// Of a gun that fired.
    pub fired: Fired,
    /// How the shell ended on the whole hull.
    pub outcome: Outcome,
    /// Of a layer that a shell met.
    pub hit: Hit,
    /// Of a shell that landed.
    pub landed: Landed,
    /// Of an explosion.
    pub burst: Burst,
    /// Of a collision.
    pub collided: Collided,
    /// Of a change to a component.
    pub health: HealthEvent,
    /// Of a stroke.
    pub attacked: Attacked,
    /// Of a blade or an arrow that entered.
    pub wound: Wound,
    /// What went into the hands, in joules.
    pub rebound_j: f64,
    /// Of a failed attack that was watched.
    pub watched: Watched,
    /// Of an onlooker's choice.
    pub decided: Decided,
}

/// A gun fired.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Fired {
    /// Its index.
    pub gun: u32,
    /// Where the shell starts, and which way.
    pub ray: Ray,
}

/// A shell's flight ended elsewhere than in a unit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Landed {
    /// In the world, in meters.
    pub point: Vec3,
    /// The obstacle that stopped it, or no name.
    pub obstacle: Name,
    /// Whether nothing stopped it: it left the map, or as a mine ran out of time.
    pub off_map: bool,
    /// Whether it had struck no unit on its way.
    pub missed: bool,
}

/// A shell or a mine exploded.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Burst {
    /// In the world, in meters.
    pub point: Vec3,
    /// How far it reaches, in meters.
    pub radius_m: f64,
}

/// A unit ran into something.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Collided {
    /// The change of speed, in m/s.
    pub jolt_m_s: f64,
    /// Whether it came down on the ground or a roof.
    pub ground: bool,
}

/// How a stroke ends.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Exchange {
    /// The target was out of reach.
    Short,
    /// The defense held.
    Defended,
    /// It landed.
    Landed,
    /// It landed on an opening.
    Opening,
}

/// A stroke came to its end.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Attacked {
    /// How.
    pub result: Exchange,
    /// Which stroke.
    pub stroke: Stroke,
    /// How the target met it, if they did.
    pub defense: Defense,
    /// Whether they did.
    pub was_met: bool,
    /// Whether it went for an opening.
    pub counter: bool,
    /// The total of the attacker's check.
    pub attack_total: f64,
    /// The total of the target's, if they met it.
    pub defense_total: f64,
}

/// Someone watched a failed attack.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Watched {
    /// Whether it left the enemy open.
    pub open: bool,
    /// Whether they took it for their moment.
    pub read: bool,
    /// Whether they then struck.
    pub seized: bool,
}

/// An onlooker made their choice.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Decided {
    /// The team that they joined, or `MANTLET_NONE`.
    pub team: u32,
    /// Why, in words that can follow their name.
    pub reason: Name,
}

const NO_DATA: EventData = EventData { distance_m: 0.0 };

/// An event's kind, who it happened to, who did it, with what, and its data.
type Fields<'e> = (
    EventKind,
    Option<battle::UnitId>,
    Option<battle::UnitId>,
    Option<&'e mantlet::Name>,
    EventData,
);

impl Event {
    pub(crate) fn new(event: &battle::Event, names: &mut Names) -> Self {
        let (kind, unit, by, weapon, data) = of_event(event, names);
        let [unit, by] = [unit, by].map(|id| id.map_or(NONE, |id| id.0));
        Self { kind, unit, by, weapon: weapon.map(|it| names.of(it)).unwrap_or_default(), data }
    }
}

fn of_event<'e>(event: &'e battle::Event, names: &mut Names) -> Fields<'e> {
    use battle::{Event as It, Landing};
    match *event {
        It::Spotted { by, unit, distance_m } => {
            (EventKind::Spotted, Some(unit), Some(by), None, EventData { distance_m })
        }
        It::Fired { by, gun, ref shell, ray } => {
            let fired = Fired { gun: gun.into(), ray: ray.into() };
            (EventKind::Fired, None, Some(by), Some(shell), EventData { fired })
        }
        It::Struck { by, unit, ref shell, outcome, .. } => {
            let outcome = outcome.into();
            (EventKind::Struck, Some(unit), Some(by), Some(shell), EventData { outcome })
        }
        It::Hit { by, unit, ref part, ref zone, ref hit } => {
            let hit = Hit::new(hit, [part, zone], names);
            (EventKind::Hit, Some(unit), Some(by), None, EventData { hit })
        }
        It::Landed { by, point, ref on, missed } => {
            let obstacle =
                if let Landing::Obstacle(it) = on { names.of(it) } else { Name::default() };
            let landed =
                Landed { point: point.into(), obstacle, off_map: *on == Landing::OffMap, missed };
            (EventKind::Landed, None, Some(by), None, EventData { landed })
        }
        It::Burst { by, ref shell, point, radius_m } => {
            let burst = Burst { point: point.into(), radius_m };
            (EventKind::Burst, None, Some(by), Some(shell), EventData { burst })
        }
        It::Blasted { by, unit, ref shell, distance_m } => {
            (EventKind::Blasted, Some(unit), Some(by), Some(shell), EventData { distance_m })
        }
        It::Collided { unit, with, ground, jolt_m_s } => {
            let collided = Collided { jolt_m_s, ground };
            (EventKind::Collided, Some(unit), with, None, EventData { collided })
        }
        It::Health { unit, ref event } => {
            let health = HealthEvent::new(event, names);
            (EventKind::Health, Some(unit), None, None, EventData { health })
        }
        It::Deed(ref deed) => of_deed(deed, names),
        It::Ended(_) => (EventKind::Ended, None, None, None, NO_DATA),
    }
}

fn of_deed<'e>(deed: &'e Deed, names: &mut Names) -> Fields<'e> {
    match *deed {
        Deed::Attacked { by, unit, ref weapon, stroke, counter, attack, defense, result } => {
            let attacked = Attacked {
                result: match result {
                    battle::Exchange::Short => Exchange::Short,
                    battle::Exchange::Defended => Exchange::Defended,
                    battle::Exchange::Landed => Exchange::Landed,
                    battle::Exchange::Opening => Exchange::Opening,
                },
                stroke: stroke.into(),
                defense: defense.map_or(Defense::Dodge, |(way, _)| way.into()),
                was_met: defense.is_some(),
                counter,
                attack_total: attack,
                defense_total: defense.map_or(0.0, |(_, total)| total),
            };
            (EventKind::Attacked, Some(unit), Some(by), Some(weapon), EventData { attacked })
        }
        Deed::Wounded { by, unit, ref weapon, ref wound, .. } => {
            let wound = Wound::new(wound, names);
            (EventKind::Wounded, Some(unit), Some(by), Some(weapon), EventData { wound })
        }
        Deed::Knocked { unit, knock } => {
            let kind = if knock == Knock::Falls { EventKind::Fell } else { EventKind::Stumbled };
            (kind, Some(unit), None, None, NO_DATA)
        }
        Deed::Strained { unit, rebound_j } => {
            (EventKind::Strained, Some(unit), None, None, EventData { rebound_j })
        }
        Deed::Watched { unit, enemy, open, answer } => {
            let (read, seized) = (answer != Counterstrike::Unread, answer == Counterstrike::Seized);
            let watched = Watched { open, read, seized };
            (EventKind::Watched, Some(unit), Some(enemy), None, EventData { watched })
        }
        Deed::LostPatience { unit } => (EventKind::LostPatience, Some(unit), None, None, NO_DATA),
        Deed::Decided { unit, team, reason } => {
            let decided =
                Decided { team: team.map_or(NONE, |it| it.0.into()), reason: names.of(reason) };
            (EventKind::Decided, Some(unit), None, None, EventData { decided })
        }
    }
}
