//! What happened in a tick: lines for the story, and flashes for the map.

use mantlet::{
    DVec3, Name,
    armor::{Hit, Outcome},
    battle::{Battle, Combatant, Event, Landing},
    hull::Joint,
    motion::Body,
};
use serde::Serialize;

use super::{Reel, short, short_deg, short_point};
use crate::{
    line::fine,
    story::{Act, Entry, Fact},
};

/// One line of the story.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// The step in which it happened, from 1.
    pub tick: u64,
    /// A sentence, and a line for each detail.
    pub text: String,
    /// What kind of news it is.
    pub tone: Tone,
    /// The id of the unit that was hit or destroyed.
    pub unit: Option<u32>,
    /// Where that was.
    pub at_m: Option<[f64; 3]>,
    /// If a shell hit, the same shot as `shoot` takes it.
    pub shot: Option<Shot>,
}

/// A kind of news.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// A hit got in, or bruised through armor.
    Penetrated,
    /// Armor, a shield or a blade held.
    Stopped,
    /// A hit bounced.
    Ricochet,
    /// A unit is out of the fight.
    Destroyed,
    /// The verdict.
    Ended,
    /// It follows from the line before.
    Consequence,
    /// Anything else.
    Plain,
}

/// A hit in the frame of its target's hull, so that it can be fired again.
#[derive(Clone, Debug, Serialize)]
pub struct Shot {
    /// The target's type.
    pub target: Name,
    /// The shell.
    pub shell: Name,
    /// As far back along the shell's line as it had flown.
    pub from_m: [f64; 3],
    /// Where it struck.
    pub at_m: [f64; 3],
    /// The target's turret, to its right.
    pub turret_deg: f64,
    /// The target's gun, up.
    pub elevation_deg: f64,
    /// What the shell had left at the first layer, after its luck, its flight and earlier hits.
    pub penetration_mm: f64,
    /// How it ended.
    pub outcome: Outcome,
}

/// Something to be seen for a moment.
#[derive(Clone, Debug, Serialize)]
pub struct Flash {
    /// The step in which it happened, from 1.
    pub tick: u64,
    /// `fired`, `struck`, `landed` or `burst`.
    pub kind: &'static str,
    /// The id of the unit whose shell it is.
    pub by: u32,
    /// Where.
    pub at_m: [f64; 3],
    /// How far a burst reaches.
    pub radius_m: f64,
}

/// Adds the step that `battle` has just taken from the bodies `before`, and that `entries` tell.
pub(super) fn tell(battle: &Battle, before: &[Body], entries: &[Entry], reel: &mut Reel) {
    let (tick, events, mut strikes) = (battle.tick(), battle.events(), Vec::new());
    for (index, event) in events.iter().enumerate() {
        let (kind, by, point, radius_m) = match (event, events.get(index + 1)) {
            (Event::Fired { by, ray, .. }, _) => ("fired", by, ray.origin, 0.0),
            (Event::Landed { on: Landing::OffMap, .. }, _) => continue,
            (Event::Landed { by, point, .. }, _) => ("landed", by, *point, 0.0),
            (Event::Burst { by, point, radius_m, .. }, _) => ("burst", by, *point, *radius_m),
            (
                Event::Struck { by, unit, shell, outcome, flight_s, .. },
                Some(Event::Hit { hit, .. }),
            ) => {
                // Shells start with a tick, so the flight says when in this one it arrived.
                let early_s = (-flight_s).rem_euclid(battle.def().tick_s);
                let share = 1.0 - early_s / battle.def().tick_s;
                let then = before[unit.index()];
                let shot =
                    |target| Shot::new(target, &then, (share, early_s), shell, hit, *outcome);
                strikes.push((hit.point, battle.combatant(*unit).map(shot)));
                ("struck", by, hit.point, 0.0)
            }
            _ => continue,
        };
        let (at_m, radius_m) = (short_point(point), short(radius_m));
        reel.flashes.push(Flash { tick, kind, by: by.0, at_m, radius_m });
    }

    let mut strikes = strikes.into_iter();
    for Entry { fact, text, .. } in entries.iter().filter(|entry| entry.fact.is_told()) {
        let (tone, name) = tone_of(fact);
        let unit = name.and_then(|name| battle.combatants().find(|it| it.name == name));
        let (point, shot) =
            matches!(fact, Fact::Hit { .. }).then(|| strikes.next()).flatten().unzip();
        let at_m = point.or(unit.map(|it| it.body.position())).map(short_point);
        let (unit, shot) = (unit.map(|it| it.id.0), shot.flatten());
        reel.lines.push(Line { tick, text: text.clone(), tone, unit, at_m, shot });
    }
}

/// With the unit that it befell, if it has a place on the map.
fn tone_of(fact: &Fact) -> (Tone, Option<&Name>) {
    let of = |outcome: Outcome| match outcome {
        Outcome::Penetrated => Tone::Penetrated,
        Outcome::Ricochet => Tone::Ricochet,
        Outcome::Stopped | Outcome::Miss => Tone::Stopped,
    };
    match fact {
        Fact::Hit { unit, wreck: false, account, .. } => (of(account.outcome), Some(unit)),
        Fact::Person(Act::Attack { unit, wounds, .. } | Act::Arrow { unit, wounds, .. }) => {
            let got_in = wounds.iter().find(|it| it.hurts()).map(|_| Tone::Penetrated);
            let held = wounds.first().map(|it| match it.outcome {
                Outcome::Ricochet => Tone::Ricochet,
                _ => Tone::Stopped,
            });
            got_in.or(held).map_or((Tone::Plain, None), |tone| (tone, Some(unit)))
        }
        Fact::Destroyed { unit, .. } | Fact::Person(Act::Fell { unit, .. }) => {
            (Tone::Destroyed, Some(unit))
        }
        Fact::Ended { .. } => (Tone::Ended, None),
        _ if fact.is_consequence() => (Tone::Consequence, None),
        _ => (Tone::Plain, None),
    }
}

impl Shot {
    /// The `hit` came a `share` of the way through the step, `early_s` before its end.
    fn new(
        target: Combatant,
        before: &Body,
        (share, early_s): (f64, f64),
        shell: &Name,
        hit: &Hit,
        outcome: Outcome,
    ) -> Self {
        let (def, guns) = (target.unit.def(), target.unit.guns());
        let root = def.root(&before.frame_toward(target.body, share));
        // `shoot` turns all guns alike, so the one that was hit decides.
        let gun = match def.hull.part(hit.spot).joint() {
            Joint::Yaw(gun) | Joint::Pitch(gun) => gun,
            Joint::Fixed => 0,
        };
        let aim = guns.get(gun).map(|gun| gun.aim_before(early_s)).unwrap_or_default();
        let local = |point: DVec3| fine(root.local_point(point)).to_array();
        Self {
            target: def.name.clone(),
            shell: shell.clone(),
            from_m: local(hit.point - hit.direction * hit.distance_m),
            at_m: local(hit.point),
            turret_deg: short_deg(aim.yaw),
            elevation_deg: short_deg(aim.pitch),
            penetration_mm: short(hit.penetration_mm),
            outcome,
        }
    }
}
