//! Where a blow or an arrow lands, and what it does to both sides.

use std::sync::Arc;

use glam::DVec3;

use super::{Battle, Deed, UnitId, melee::Bout};
use crate::{
    Invalid, Name,
    arms::{ArmsRules, Form, Impact, Knock, Strike, Stroke},
    damage::Harm,
    dice::Roll,
    frame::{ahead, heading_of, lift, plan},
    mesh::Ray,
    person::{Defense, Limb, PersonDef, Phase},
    unit::{Thrust, Wound},
    weapon::Flight,
};

/// A blade's ray starts this far from where it lands, in meters: outside any limb.
const APPROACH_M: f64 = 1.0;
/// A blow lands within this share of a limb's length and thickness, about its middle.
const SQUARELY: f64 = 0.8;

impl Battle {
    /// Lands a stroke on its target's body, or on the shield or weapon that `held`.
    pub(super) fn land_blow(
        &mut self,
        bout: Bout,
        held: Option<Defense>,
        on_opening: bool,
        roll: &mut Roll,
    ) -> Result<(), Invalid> {
        let Bout { by, unit, stroke, now_s } = bout;
        let Some(me) = self.units[by.index()].fighter() else { return Ok(()) };
        let (strike, weapon) = (me.blow(stroke, roll).strike, Arc::clone(&me.held().def));
        let (rules, arm) = (Arc::clone(&me.def.arms), me.def.weapon_arm);
        if held == Some(Defense::Parry) {
            return [by, unit].into_iter().try_for_each(|id| self.wear_weapon(id, &strike, &rules));
        }

        self.pose_at(unit, 1.0, 0.0, 0);
        let thrust = self.place_blow(bout, strike, held.is_some(), on_opening, roll);
        let wounds = self.wound([by, unit], (&weapon.name, false), &thrust, &rules, now_s)?;
        let Some(first) = wounds.first() else { return Ok(()) };
        let target = self.units[unit.index()].def();
        let impact =
            Impact::new(&weapon, &strike, &first.piercing, target.mass_kg, first.cosine, &rules);
        let limb = target.person.as_ref().and_then(|it| it.limbs.get(first.part as usize));
        let knock = Knock::of(impact.push_m_s * limb.map_or(1.0, |it| it.leverage), &rules.impact);
        self.knock(unit, knock, now_s);

        if impact.strain_hp > 0.0 {
            self.tell(Deed::Strained { unit: by, rebound_j: impact.rebound_j });
            let damage_type = rules.wound.damage_type(Form::Blunt).clone();
            self.hurt(by, &Harm { component: arm, damage_type, amount: impact.strain_hp })?;
        }
        self.wear_weapon(by, &strike, &rules)
    }

    /// Takes an arrow along `ray` through a unit that stands in the first of the work's poses.
    /// Gives how it flies on, if it does.
    pub(super) fn land_arrow(
        &mut self,
        [by, unit]: [UnitId; 2],
        archer: &PersonDef,
        ray: Ray,
        arrival: Flight,
        now_s: f64,
    ) -> Option<Flight> {
        let (arrow, carried) =
            (archer.arrow.as_ref()?, self.state.actors[unit.index()].body.velocity);
        let thrust =
            Thrust { strike: arrow.strike(arrival.velocity.distance(carried)), ray, part: None };
        self.witness(by, unit);
        // Units are checked when they are deployed, so no material lacks a law.
        let wounds =
            self.wound([by, unit], (&arrow.name, true), &thrust, &archer.arms, now_s).ok()?;
        let Some(last) = wounds.last() else { return Some(arrival) };
        let velocity = carried + ray.direction * last.piercing.exit?.speed_m_s;
        Some(Flight { position: last.point, velocity, ..arrival })
    }

    fn wound(
        &mut self,
        [by, unit]: [UnitId; 2],
        (weapon, is_arrow): (&Name, bool),
        thrust: &Thrust,
        rules: &ArmsRules,
        now_s: f64,
    ) -> Result<Vec<Wound>, Invalid> {
        let (pose, probe) = (&self.work.poses[0], &mut self.work.tracer.probe);
        let wounds = self.units[unit.index()].trace_strike(thrust, pose, rules, probe)?;
        for wound in &wounds {
            if self.units[unit.index()].has_fallen() {
                break;
            }
            let (weapon, told) = (weapon.clone(), Box::new(wound.clone()));
            self.tell(Deed::Wounded { by, unit, weapon, is_arrow, wound: told });
            self.units[unit.index()].take_wound(wound, &mut self.work.health_events)?;
            self.report_health(unit);
        }
        let way = -plan(thrust.ray.direction).normalize_or_zero();
        self.state.actors[unit.index()].struck = Some((now_s, way));
        Ok(wounds)
    }

    /// The line of a blow. The target stands in the first of the work's poses.
    fn place_blow(
        &self,
        Bout { by, unit, stroke, .. }: Bout,
        strike: Strike,
        on_shield: bool,
        on_opening: bool,
        roll: &mut Roll,
    ) -> Thrust {
        let [(mine, from), (def, to)] = [by, unit]
            .map(|id| (self.units[id.index()].def(), &self.state.actors[id.index()].body));
        let (root, bearing) = (def.root(&to.frame), heading_of(to.place() - from.place()));
        let through = |point: DVec3, direction: DVec3, part| Thrust {
            strike,
            ray: Ray { origin: point - direction * APPROACH_M, direction },
            part,
        };
        let Some(person) = &def.person else {
            let hand = mine.root(&from.frame).point(mine.hull.body_bounds().center());
            let ray = Ray::between(hand, root.point(def.hull.body_bounds().center()));
            return Thrust { strike, ray, part: None };
        };
        if let Some(shield) = def.hull.parts().last().filter(|_| on_shield) {
            return through(root.point(shield.mesh().bounds().center()), -root.forward(), None);
        }

        let index = if on_opening { person.opening } else { pick_limb(person, roll) };
        let limb = &person.limbs[index];
        let mut stray = || if on_opening { 0.0 } else { 0.5 * roll.between(-SQUARELY, SQUARELY) };
        let (along, aside) = (0.5 + stray(), stray() * limb.thickness_mm / 1000.0);
        let arc = if stroke == Stroke::Cut { person.rules.cut_arc } else { 0.0 };
        let way = ahead(bearing + roll.between(-arc, arc));
        let point =
            root.point(limb.axis[0].lerp(limb.axis[1], along)) + lift(way.perp() * aside, 0.0);
        through(point, lift(way, 0.0), Some(index as u32))
    }

    fn knock(&mut self, unit: UnitId, knock: Knock, now_s: f64) {
        let Some((them, stance)) = self.fencer(unit).filter(|(_, it)| it.phase != Phase::Down)
        else {
            return;
        };
        match knock {
            Knock::Stands => return,
            Knock::Stumbles => stance.enter(Phase::Stumbling, now_s + them.def.rules.stumble_s),
            Knock::Falls => stance.enter(Phase::Down, now_s + them.def.rules.fall_s),
        }
        self.tell(Deed::Knocked { unit, knock });
    }

    fn wear_weapon(
        &mut self,
        id: UnitId,
        strike: &Strike,
        rules: &ArmsRules,
    ) -> Result<(), Invalid> {
        let unit = &self.units[id.index()];
        let wear = unit.fighter().map(|it| it.held()).and_then(|held| {
            Some(unit.wear(held.component?, strike.break_factor(held.def.toughness, rules), rules))
        });
        wear.map_or(Ok(()), |harm| self.hurt(id, &harm))
    }
}

fn pick_limb(person: &PersonDef, roll: &mut Roll) -> usize {
    let mut left = roll.unit() * person.limbs.iter().map(|limb| limb.exposure).sum::<f64>();
    let is_reached = |limb: &Limb| {
        left -= limb.exposure;
        left < 0.0
    };
    person.limbs.iter().position(is_reached).unwrap_or(0)
}
