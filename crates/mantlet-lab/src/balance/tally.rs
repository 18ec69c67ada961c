//! What many fights add up to. All of it is integers, so the order of adding does not matter.

use std::{cmp::Reverse, collections::BTreeMap};

use mantlet::Name;
use serde::{Deserialize, Serialize};

use super::{
    histogram::Histogram,
    statistics::{Rate, Z_95},
};

/// Hit points are counted in thousandths.
pub const PARTS_OF_HP: f64 = 1000.0;

/// The sums over any set of fights of one [`Contest`](super::Contest).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub(super) runs: u64,
    pub(super) out_of_time: u64,
    pub(super) all_destroyed: u64,
    pub(super) teams: Vec<Team>,
    pub(super) duration: Histogram,
    /// From a unit's first harm by a weapon to its end.
    pub(super) time_to_kill: Histogram,
    /// Of the fights that were won.
    pub(super) extremes: Option<Extremes>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub wins: u64,
    /// What it fired.
    pub weapons: Ledger,
    /// What else harmed it, such as fire.
    pub hazards: Ledger,
    /// Where it was hit.
    pub zones: Ledger,
    pub components: Ledger,
}

/// Counts by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger(pub BTreeMap<Name, Counts>);

/// What is counted of a weapon, a zone or a component. Each uses those that apply to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub shots: u64,
    pub hits: u64,
    pub penetrations: u64,
    pub bounces: u64,
    pub breaks: u64,
    pub kills: u64,
    /// In [`PARTS_OF_HP`].
    pub damage: u64,
}

/// Each is a measure and the run that had it. Of equals, the first run counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extremes {
    pub shortest: (u64, u64),
    pub longest: (Reverse<u64>, u64),
    pub closest: (u64, u64),
    pub most_one_sided: (Reverse<u64>, u64),
}

impl Tally {
    pub(super) fn new(teams: usize) -> Self {
        Self { teams: vec![Team::default(); teams], ..Self::default() }
    }

    /// Adds the fights of `other`.
    pub(super) fn merge(&mut self, other: &Self) {
        add(&mut self.runs, other.runs);
        add(&mut self.out_of_time, other.out_of_time);
        add(&mut self.all_destroyed, other.all_destroyed);
        for (own, other) in self.teams.iter_mut().zip(&other.teams) {
            add(&mut own.wins, other.wins);
            own.weapons.merge(&other.weapons);
            own.hazards.merge(&other.hazards);
            own.zones.merge(&other.zones);
            own.components.merge(&other.components);
        }
        self.duration.merge(&other.duration);
        self.time_to_kill.merge(&other.time_to_kill);
        other.extremes.into_iter().for_each(|extremes| self.add_extremes(extremes));
    }

    pub(super) fn add_extremes(&mut self, new: Extremes) {
        let old = self.extremes.unwrap_or(new);
        self.extremes = Some(Extremes {
            shortest: old.shortest.min(new.shortest),
            longest: old.longest.min(new.longest),
            closest: old.closest.min(new.closest),
            most_one_sided: old.most_one_sided.min(new.most_one_sided),
        });
    }

    /// Whether every fight has one result, as in any tally that was not edited by hand.
    pub(super) fn is_sound(&self) -> bool {
        let results =
            self.teams.iter().map(|it| it.wins).chain([self.out_of_time, self.all_destroyed]);
        results.map(u128::from).sum::<u128>() == self.runs.into()
    }

    pub(super) fn draws(&self) -> u64 {
        self.out_of_time + self.all_destroyed
    }

    pub(super) fn draw_rate(&self) -> Rate {
        Rate::new(self.draws() as f64, self.runs)
    }

    /// A team's wins, and its equal share of the draws.
    pub(super) fn points(&self, team: usize) -> f64 {
        self.teams[team].wins as f64 + self.draws() as f64 / self.teams.len() as f64
    }

    /// Those points as a share of the fights.
    pub(super) fn score(&self, team: usize) -> Rate {
        self.score_within(Z_95, team)
    }

    pub(super) fn score_within(&self, z: f64, team: usize) -> Rate {
        Rate::within(z, self.points(team), self.runs)
    }
}

impl Ledger {
    /// It allocates only for a name that is new.
    pub fn of(&mut self, name: &str) -> &mut Counts {
        if !self.0.contains_key(name) {
            self.0.insert(Name::new(name), Counts::default());
        }
        self.0.get_mut(name).expect("it was just put there")
    }

    fn merge(&mut self, other: &Self) {
        for (name, other) in &other.0 {
            let own = self.of(name);
            add(&mut own.shots, other.shots);
            add(&mut own.hits, other.hits);
            add(&mut own.penetrations, other.penetrations);
            add(&mut own.bounces, other.bounces);
            add(&mut own.breaks, other.breaks);
            add(&mut own.kills, other.kills);
            add(&mut own.damage, other.damage);
        }
    }
}

/// A sum that stops at the largest number is still the same in any order.
pub fn add(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}
