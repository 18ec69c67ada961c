//! How a type of airship flies when it is whole.

use std::fmt::Arguments;

use glam::DVec3;

use crate::{
    damage::{Anatomy, ComponentId},
    invalid::{Invalid, ensure, not_negative, positive},
    stats::{Change, Stat},
};

/// How a type of airship flies when it is whole. It turns about the vertical through its hull's
/// [foot](crate::hull::Hull::foot), which is taken to pass through its center of mass.
#[derive(Clone, Debug, PartialEq)]
pub struct AirshipDef {
    /// Of all engines at full throttle, in newtons.
    pub thrust_n: f64,
    /// An engine's thrust astern, as a share of its thrust ahead.
    pub reverse_share: f64,
    /// The force of a full climb or descent, in newtons, beyond what bears its weight.
    pub lift_n: f64,
    /// From full rudder at zero throttle, in rad/s². This fixes its yaw inertia.
    pub turn_acceleration: f64,
    /// On each axis.
    pub drag: Drag,
    /// No modifier takes a drag below this share of the listed one. Suggested: 0.05.
    pub least_drag: f64,
    /// At least one must be off the center line.
    pub engines: Vec<EngineDef>,
    /// The component whose HP scales its lift, and without which it sinks.
    pub balloon: ComponentId,
    /// The share of its closing speed with which it rebounds. Suggested: 0.45.
    pub restitution: f64,
    /// The coefficient of friction of its keel on the ground. Suggested: 0.5.
    pub friction: f64,
}

/// The C of the [law of motion](crate::drag) on each axis: drag per unit of mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drag {
    /// Along the keel, in 1/m.
    pub longitudinal: f64,
    /// Against sideslip, in 1/m.
    pub lateral: f64,
    /// In 1/m.
    pub vertical: f64,
    /// In yaw, in 1/rad.
    pub angular: f64,
}

/// One engine. It pushes along the keel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EngineDef {
    /// The component whose HP scales its thrust.
    pub component: ComponentId,
    /// Its part of the thrust. The shares of a ship's engines need not add up to 1.
    pub share: f64,
    /// From the center of mass, in meters: +X to the left, +Y up, +Z forward.
    pub offset: DVec3,
}

impl AirshipDef {
    /// About the vertical, in kg·m²: the torque of full right rudder over the turn acceleration.
    pub(crate) fn yaw_inertia(&self) -> f64 {
        let lever = |it: &EngineDef| it.offset.x.max(-it.offset.x * self.reverse_share);
        let moment: f64 = self.engines.iter().map(|it| it.share * lever(it)).sum();
        self.thrust_n * moment / self.power(|_| 1.0) / self.turn_acceleration
    }

    /// The sum of the engines' shares, each times the share of HP that `health` gives it.
    pub(super) fn power(&self, health: impl Fn(ComponentId) -> f64) -> f64 {
        self.engines.iter().map(|engine| engine.share * health(engine.component)).sum()
    }

    pub(in crate::motion) fn base(&self, stat: Stat) -> Option<f64> {
        Some(match stat {
            Stat::Thrust => self.thrust_n,
            Stat::Climb | Stat::Descent => self.lift_n,
            Stat::LongitudinalDrag => self.drag.longitudinal,
            Stat::LateralDrag => self.drag.lateral,
            Stat::VerticalDrag => self.drag.vertical,
            Stat::AngularDrag => self.drag.angular,
            _ => return None,
        })
    }

    /// Visits what the HP of its engines and its balloon do to their output.
    pub(in crate::motion) fn for_each_loss(
        &self,
        health: impl Fn(ComponentId) -> f64,
        mut visit: impl FnMut(Stat, Change, Arguments),
    ) {
        let (engines, balloon) = (self.power(&health) / self.power(|_| 1.0), health(self.balloon));
        let losses = [
            (Stat::Thrust, "engines", engines),
            (Stat::Climb, "balloon", balloon),
            (Stat::Descent, "balloon", balloon),
        ];
        for (stat, name, share) in losses {
            visit(stat, Change::Factor(share), format_args!("{name} at {:.0}%", 100.0 * share));
        }
    }

    pub(in crate::motion) fn validate(&self, anatomy: &Anatomy) -> Result<(), Invalid> {
        let Drag { longitudinal, lateral, vertical, angular } = self.drag;
        ensure!(
            positive([self.thrust_n, self.turn_acceleration]),
            "it needs a thrust and a turn acceleration above 0"
        );
        ensure!(
            not_negative([longitudinal, lateral, vertical, angular, self.least_drag])
                && not_negative([self.lift_n, self.reverse_share, self.friction])
                && (0.0..=1.0).contains(&self.restitution),
            "its lift, drags and friction cannot be negative, nor its restitution above 1"
        );
        let is_sound = |it: &EngineDef| {
            anatomy.has(it.component) && positive([it.share]) && it.offset.is_finite()
        };
        ensure!(
            anatomy.has(self.balloon) && self.engines.iter().all(is_sound),
            "its balloon and each engine need a component, and each engine a share above 0"
        );
        ensure!(positive([self.yaw_inertia()]), "it needs an engine off its center line to turn");
        Ok(())
    }
}
