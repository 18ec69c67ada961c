//! What happened. Each is written as a message and also triggered, for observers.

use std::sync::Arc;

use bevy::prelude::*;
use mantlet::{
    Name,
    armor::{Hit, Outcome},
    battle,
    damage::HealthEvent,
    mesh::Ray,
    sketch::Segment,
    unit::UnitDef,
};

/// A gun fired a shell, or one of its pellets.
#[derive(Message, EntityEvent, Clone, Debug)]
pub struct Fired {
    /// Whose.
    pub entity: Entity,
    /// The gun's index.
    pub gun: usize,
    /// The shell's name.
    pub shell: Name,
    /// Where the shell starts, and which way.
    pub ray: Ray,
}

/// A shell reached a unit. The damage follows as [`HealthChanged`].
#[derive(Message, EntityEvent, Clone, Debug)]
pub struct Struck {
    /// Who was struck.
    pub entity: Entity,
    /// Its type, whose hull names the part and the plate of each hit's spot.
    pub def: Arc<UnitDef>,
    /// Who fired.
    pub by: Option<Entity>,
    /// The shell's name.
    pub shell: Name,
    /// How it ended.
    pub outcome: Outcome,
    /// The layers that it met, in order, with every number that decided the result; at least one.
    pub hits: Vec<Hit>,
    /// Its path, for drawing. In a battle that is only its last few meters, without fragments.
    pub path: Vec<Segment>,
}

/// An explosion reached a living unit. The damage follows, if it does any.
#[derive(Message, EntityEvent, Clone, Debug)]
pub struct Blasted {
    /// Who was reached.
    pub entity: Entity,
    /// Who fired.
    pub by: Option<Entity>,
    /// From the explosion to the nearest point of the unit, in meters.
    pub distance_m: f64,
}

/// Something happened to a unit's components.
#[derive(Message, EntityEvent, Clone, Debug)]
pub struct HealthChanged {
    /// Whose.
    pub entity: Entity,
    /// What.
    pub event: HealthEvent,
}

/// Each event of a battle as the engine tells it: sightings, landings, blows and the verdict too.
/// The [`Roster`](crate::Roster) has the entity of each id.
#[derive(Message, Event, Clone, Debug, Deref)]
pub struct BattleEvent(pub battle::Event);

/// Tells both readers and observers. Through commands, so that the caller can itself be a reader.
pub(crate) fn announce<'a, E>(commands: &mut Commands, event: E)
where
    E: Message + Event<Trigger<'a>: Default> + Clone,
{
    commands.write_message(event.clone());
    commands.trigger(event);
}
