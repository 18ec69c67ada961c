//! Whom a bot fights, and where it looks for them.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Turn, line_of_fire::has_cover};
use crate::{
    battle::{Contact, UnitId},
    dice::{Dice, Roll},
    unit::UnitDef,
};

/// How often it thinks again about its target, in seconds.
const REVIEW_S: f64 = 1.0;
/// It weighs this many known enemies in one review, in turn. That bounds the cost in a crowd.
const WEIGHED: usize = 16;
/// An enemy counts as this many times as far if it is out of sight, or behind cover.
const OUT_OF_SIGHT: f64 = 4.0;
const BEHIND_COVER: f64 = 2.5;
/// A place is searched once it is this near, in meters or in seconds at top speed.
const SEARCHED_M: f64 = 25.0;
const SEARCHED_S: f64 = 1.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tactics {
    dice: Dice,
    target: Option<UnitId>,
    next_review_s: f64,
    /// It has been to where enemies were seen up to this time, and found nobody.
    searched_s: f64,
    /// Where it looks for the enemy while it knows of none.
    patrol: Option<DVec2>,
}

impl Tactics {
    /// The places that it has in mind.
    pub fn places(&self) -> impl Iterator<Item = DVec2> {
        self.patrol.into_iter()
    }

    pub fn new(dice: Dice) -> Self {
        Self { dice, target: None, next_review_s: 0.0, searched_s: -1.0, patrol: None }
    }

    /// A roll for a choice that is left to chance.
    pub fn roll(&mut self) -> Roll {
        self.dice.roll()
    }

    /// The nearest enemy, preferring those that it can shoot at.
    pub fn choose_target<'a>(&mut self, turn: &mut Turn<'a>) -> Option<Contact<'a>> {
        let (view, searched_s) = (turn.view, self.searched_s);
        let lead = |id: UnitId| view.contact(id).filter(|contact| contact.seen_s > searched_s);
        let present = self.target.and_then(lead);
        let is_due = match self.target {
            Some(_) => present.is_none() || turn.now_s >= self.next_review_s,
            None => turn.may_engage,
        };
        if !is_due || view.known().is_empty() {
            return present;
        }
        self.next_review_s = turn.now_s + REVIEW_S;

        let known = view.known();
        let (earlier, later) = known.split_at(self.dice.roll().below(known.len() as u32) as usize);
        let others =
            later.iter().chain(earlier).take(WEIGHED).filter(|&&id| Some(id) != self.target);
        let mut best: Option<(f64, Contact)> = None;
        for contact in present.into_iter().chain(others.filter_map(|&id| lead(id))) {
            let mut cost = turn.me.body.place().distance(contact.body.place());
            cost *= if Some(contact.id) == self.target { 1.0 - turn.def.loyalty } else { 1.0 };
            let could_win = |cost: f64| best.is_none_or(|(least, _)| cost < least);
            if !contact.is_in_sight() {
                cost *= OUT_OF_SIGHT;
            } else if known.len() > 1 && could_win(cost) && is_behind_cover(turn, &contact) {
                cost *= BEHIND_COVER;
            }
            if could_win(cost) {
                best = Some((cost, contact));
            }
        }
        let chosen = best.map(|(_, contact)| contact);
        self.target = chosen.map(|contact| contact.id);
        chosen
    }

    /// Where to go with no enemy in sight, at `speed` m/s: to where one was `lost`; toward an
    /// unseen gun that has hit it; or else to the middle of the map, then here and there.
    pub fn search(&mut self, turn: &Turn, lost: Option<Contact>, speed: f64) -> DVec2 {
        let (here, world) = (turn.me.body.place(), &turn.view.def().world);
        let is_reached = |place: DVec2| here.distance(place) < SEARCHED_M.max(SEARCHED_S * speed);
        if let Some(lost) = lost {
            if is_reached(lost.body.place()) {
                self.searched_s = lost.seen_s;
            }
            return lost.body.place();
        }
        if let Some(way) = turn.alarm() {
            let far = world.terrain().confine(here + way * turn.def.range_m, SEARCHED_M);
            return *self.patrol.insert(far);
        }
        let mut roll = self.dice.roll();
        let half_size = world.terrain().half_size();
        let mut patrol = self.patrol.unwrap_or_else(|| 0.15 * half_size * roll.in_disk());
        // Now and then it gives a place up, as something that is not on the map may be in the way.
        let crossing_twice_s = 4.0 * half_size.length() / speed;
        if is_reached(patrol) || roll.chance(turn.span_s / crossing_twice_s) {
            patrol = 0.8 * half_size * roll.in_disk();
        }
        *self.patrol.insert(patrol)
    }

    /// There is no way to where it was searching, so it will search elsewhere.
    pub fn give_up(&mut self, turn: &Turn, lost: Option<Contact>) {
        self.searched_s = lost.map_or(self.searched_s, |lost| lost.seen_s);
        let half_size = turn.view.def().world.terrain().half_size();
        self.patrol = Some(0.8 * half_size * self.dice.roll().in_disk());
    }
}

fn is_behind_cover(turn: &mut Turn, contact: &Contact) -> bool {
    let turret = |def: &UnitDef| DVec3::Y * 0.8 * def.height_m();
    let from = turn.me.body.frame.point(turret(turn.me.unit.def()));
    let to = contact.body.frame.point(turret(contact.def));
    has_cover(turn, from, to)
}
