//! The shell's law: millimeters against millimeters, layer after layer.

use super::{ArmorRules, Exit, Hit, Outcome, Passage, Shot, Wear, kind::Angles, shell::Constants};
use crate::{
    hull::{Layer, Layers, Rebound, Role},
    mesh::Ray,
};

/// Thicknesses this close are equal, in millimeters: 100 mm must get through 100 mm head-on.
const THICKNESS_SLACK_MM: f64 = 1e-9;

/// How a straight stretch through a hull ends.
enum Leg {
    Cleared,
    Stopped,
    Bounced(Rebound),
}

/// A shell among the layers.
pub(super) struct Penetrator<'a> {
    shot: &'a Shot<'a>,
    angles: Angles,
    /// The current straight stretch, and the distance from the muzzle to its origin in meters.
    ray: Ray,
    flown_m: f64,
    /// Its penetration at the muzzle, at the range of the first hit, and now.
    muzzle_mm: f64,
    at_range_mm: f64,
    left_mm: f64,
    bounces: u8,
    /// The distance from the muzzle to the far face of the last layer that it got through.
    pierced_at_m: Option<f64>,
    /// Whether it has bounced off the outside, and has got through no armor since.
    glanced_off: bool,
}

impl<'a> Penetrator<'a> {
    /// The shell of `shot` at its first layer, which is `distance_m` along its ray.
    #[inline(always)]
    pub fn arriving(
        shot: &'a Shot<'a>,
        distance_m: f64,
        rules: &ArmorRules,
        constants: &mut Constants,
    ) -> Self {
        let (shell, law, luck) = (shot.shell, &rules.de_marre, shot.luck.penetration);
        constants.update(shell, law);
        let (muzzle_mm, range_m) = (constants.muzzle_mm, shot.flown_m + distance_m);
        let at_range_mm =
            luck * shell.faded_mm(law, muzzle_mm, range_m, shot.speed_m_s, shot.drag * distance_m);
        Self {
            shot,
            angles: constants.angles,
            ray: shot.ray,
            flown_m: shot.flown_m,
            muzzle_mm: luck * muzzle_mm,
            at_range_mm,
            left_mm: at_range_mm * shot.wear.share,
            bounces: shot.wear.bounces,
            pierced_at_m: None,
            glanced_off: false,
        }
    }

    /// Goes through the `layers` of a straight stretch. If it bounces off one and has more to go,
    /// that way is returned. If not, `passage` is complete.
    #[inline(always)]
    pub fn go(
        &mut self,
        layers: Layers,
        rules: &ArmorRules,
        passage: &mut Passage,
    ) -> Option<Rebound> {
        match self.meet_all(layers, passage) {
            Leg::Bounced(rebound) if self.bounces <= rules.bounces => return Some(rebound),
            Leg::Cleared => passage.exit = passage.hits.last().and_then(|last| self.exit(last)),
            Leg::Bounced(_) | Leg::Stopped => {}
        }
        if self.shot.shell.kind.charge.is_some() && passage.outcome != Outcome::Penetrated {
            // Its burst harms the tracks and the gun, and one shot must not harm them twice.
            passage.hits.iter_mut().for_each(|hit| hit.damage = 0.0);
        }
        None
    }

    #[inline(always)]
    fn meet_all(&mut self, layers: Layers, passage: &mut Passage) -> Leg {
        for layer in layers {
            // Whichever way it faces, the first armor that a shell outside meets is the way in.
            let layer = &Layer {
                entering: layer.entering || self.glanced_off && layer.role == Role::Armor,
                ..layer
            };
            let hit = self.meet(layer);
            passage.hits.push(hit);
            let passed_a_screen = hit.result == Outcome::Penetrated && hit.role != Role::Armor;
            if passage.outcome != Outcome::Penetrated && !passed_a_screen {
                passage.outcome = hit.result;
            }
            let is_outside = self.glanced_off
                || hit.result == Outcome::Ricochet && (layer.entering || layer.role != Role::Armor);
            self.glanced_off = is_outside && passage.outcome != Outcome::Penetrated;
            match hit.result {
                Outcome::Stopped => return Leg::Stopped,
                Outcome::Ricochet => return Leg::Bounced(self.bounce(layer)),
                _ if self.shot.shell.payload.contact_fuse => return Leg::Stopped,
                Outcome::Penetrated | Outcome::Miss => {}
            }
        }
        Leg::Cleared
    }

    #[inline(always)]
    fn meet(&mut self, layer: &Layer) -> Hit {
        let (shell, kind) = (self.shot.shell, &self.shot.shell.kind);
        let distance_m = self.flown_m + layer.distance_m;
        if let Some(pierced_at_m) = self.pierced_at_m.take() {
            self.left_mm *=
                (1.0 - kind.gap_loss_per_m * (distance_m - pierced_at_m).max(0.0)).max(0.0);
        }

        let (angles, caliber_mm) = (&self.angles, shell.caliber_mm);
        let felt_cosine = if layer.role == Role::Track { 1.0 } else { layer.cosine };
        let material = share(layer.steel_mm, layer.thickness_mm);
        let weight =
            if layer.role == Role::Armor { material } else { material * kind.screen_factor };
        let mut hit = Hit {
            spot: layer.spot,
            point: self.ray.at(layer.distance_m),
            distance_m,
            depth_m: layer.depth_m,
            direction: self.ray.direction,
            normal: layer.normal,
            cosine: layer.cosine,
            thickness_mm: layer.thickness_mm,
            effective_mm: kind.effective_mm(angles, caliber_mm, layer.thickness_mm, felt_cosine)
                * weight,
            penetration_mm: self.left_mm,
            power: layer.cosine * share(self.at_range_mm, self.muzzle_mm),
            role: layer.role,
            entering: layer.entering,
            result: Outcome::Stopped,
            damage: 0.0,
        };
        if kind.bounces(angles, caliber_mm, layer.thickness_mm, felt_cosine) {
            hit.result = Outcome::Ricochet;
        } else if self.left_mm + THICKNESS_SLACK_MM >= hit.effective_mm {
            self.left_mm = (self.left_mm - hit.effective_mm).max(0.0);
            self.pierced_at_m = Some(distance_m + layer.depth_m);
            hit.result = Outcome::Penetrated;
            hit.damage = self.damage_behind(layer);
        }
        hit
    }

    /// damage × (least + (1 − least) × penetration left / penetration at the muzzle)
    fn damage_behind(&self, layer: &Layer) -> f64 {
        let harms = match layer.role {
            Role::Armor => layer.entering,
            Role::Screen => false,
            Role::Fitting | Role::Track => true,
        };
        if !harms {
            return 0.0;
        }
        let (shell, least) = (self.shot.shell, self.shot.shell.kind.least_damage);
        let left = share(self.left_mm, self.muzzle_mm).min(1.0);
        shell.damage * self.shot.luck.damage * (least + (1.0 - least) * left)
    }

    #[inline(always)]
    fn bounce(&mut self, layer: &Layer) -> Rebound {
        let rebound = Rebound::new(self.ray, layer);
        self.ray = rebound.ray;
        self.flown_m += layer.distance_m;
        self.left_mm *= self.shot.shell.kind.keeps_after_bounce;
        self.bounces = self.bounces.saturating_add(1);
        rebound
    }

    fn exit(&self, last: &Hit) -> Option<Exit> {
        // Neither a jet that fades over a gap nor a charge that has gone off reaches another unit.
        let kind = &self.shot.shell.kind;
        let is_spent =
            self.pierced_at_m.is_some() && (kind.gap_loss_per_m > 0.0 || kind.charge.is_some());
        (!is_spent).then(|| Exit {
            ray: last.onward(),
            wear: Wear { share: share(self.left_mm, self.at_range_mm), bounces: self.bounces },
        })
    }
}

fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
