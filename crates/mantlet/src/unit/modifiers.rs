//! Everything that changes a unit's stats, listed once for both the values and their reasons.

use std::fmt::Arguments;

use super::{Holder, Unit};
use crate::{
    damage::{ComponentId, Effect},
    motion::{Airframe, AirshipDef, Drive, Gear, Motion, TrackedDef},
    stats::{Change, Explanation, Stat, Tally, Term},
};

impl Unit {
    /// A stat as it is now. Where each gun has its own, it is the first gun's.
    pub fn stat(&self, stat: Stat) -> f64 {
        self.stats[0][stat as usize]
    }

    /// A stat of the gun of this index, as it is now; 0 if there is no such gun.
    pub fn gun_stat(&self, stat: Stat, gun: usize) -> f64 {
        self.stats.get(gun).map_or(0.0, |stats| stats[stat as usize])
    }

    /// Why a stat has its value.
    pub fn explain(&self, stat: Stat) -> Explanation {
        self.explain_gun(stat, 0)
    }

    /// Why a stat of the gun of this index has its value.
    pub fn explain_gun(&self, stat: Stat, gun: usize) -> Explanation {
        let mut terms = Vec::new();
        self.for_each_modifier(gun, |changed, change, reason| {
            if changed == stat && !change.is_neutral() {
                terms.push(Term { change, reason: reason.to_string() });
            }
        });
        let (base, value) = (self.def.base(stat, gun), self.gun_stat(stat, gun));
        Explanation { label: stat.to_string(), value, base, terms, display: stat.display() }
    }

    /// What moves it, as it is now.
    pub(crate) fn gear(&self) -> Gear {
        match &self.def.motion {
            Motion::Tracked(listed) => Gear::Tracked(self.drive_of(listed)),
            Motion::Airship(listed) => Gear::Airship(self.airframe_of(listed)),
        }
    }

    pub(crate) fn drive_of(&self, listed: &TrackedDef) -> Drive {
        Drive {
            def: TrackedDef {
                top_speed_m_s: self.stat(Stat::TopSpeed),
                acceleration_m_s2: self.stat(Stat::Acceleration),
                turn_rate: self.stat(Stat::TurnRate),
                ..*listed
            },
            half_size: self.def.half_size(),
            mass_kg: self.def.mass_kg,
        }
    }

    pub(crate) fn airframe_of(&self, listed: &AirshipDef) -> Airframe {
        // Nothing on a wreck works.
        let works = f64::from(u8::from(!self.is_destroyed()));
        let health = |id| works * self.state.health.share(&self.def.anatomy, id);
        Airframe::new(listed, self.def.mass_kg, |stat| self.stat(stat), health)
    }

    /// Its running gear as it is now, to [drive](Drive::advance) it with, if it is a tank.
    pub fn drive(&self) -> Option<Drive> {
        if let Gear::Tracked(drive) = self.gear() { Some(drive) } else { None }
    }

    /// Its airframe as it is now, to [fly](Airframe::advance) it or get its
    /// [forces](Airframe::forces), if it is an airship.
    pub fn airframe(&self) -> Option<Airframe> {
        if let Gear::Airship(airframe) = self.gear() { Some(airframe) } else { None }
    }

    pub(super) fn refresh_stats(&mut self) {
        self.is_at_rest = false;
        for gun in 0..self.stats.len() {
            let mut tallies = [Tally::EMPTY; Stat::ALL.len()];
            self.for_each_modifier(gun, |stat, change, _| tallies[stat as usize].push(change));
            for ((stat, tally), value) in
                Stat::ALL.into_iter().zip(tallies).zip(&mut self.stats[gun])
            {
                let base = self.def.base(stat, gun);
                *value =
                    stat.clamp(tally.apply(base).max(base * self.def.motion.least_share(stat)));
            }
        }
    }

    /// Visits every modifier on the unit and on one of its guns, with its reason.
    fn for_each_modifier(&self, gun: usize, mut visit: impl FnMut(Stat, Change, Arguments)) {
        let (anatomy, health) = (&self.def.anatomy, &self.state.health);
        let applies = |only: Option<usize>| only.is_none_or(|only| only == gun);

        for condition in health.conditions_in_force() {
            for modifier in &condition.modifiers {
                visit(modifier.stat, modifier.change, format_args!("{}", condition.name));
            }
        }
        for (station, Holder { skill, .. }) in self.def.stations.iter().zip(&self.state.crew) {
            for duty in station.duties.iter().filter(|duty| applies(duty.gun)) {
                let change = Change::Percent(duty.per_skill * skill);
                visit(duty.stat, change, format_args!("{} of skill {skill}", station.name));
            }
        }

        self.def.motion.for_each_loss(|id| health.share(anatomy, id), &mut visit);

        let mut visit_loss = |id: ComponentId, effect: Effect| {
            let share = health.share(anatomy, id);
            if share < 1.0 && applies(effect.gun) {
                let (name, percent) = (&anatomy.component(id).name, (100.0 * share + 0.5) as u8);
                let change = Change::Factor(effect.factor(share));
                visit(effect.stat, change, format_args!("{name} at {percent}%"));
            }
        };
        for station in &self.def.stations {
            if let Some(holder) = station.holder {
                station.duties.iter().for_each(|duty| visit_loss(holder, duty.wound()));
            }
        }
        for id in anatomy.ids() {
            anatomy.component(id).effects.iter().for_each(|&effect| visit_loss(id, effect));
        }
    }
}
