//! The keys of an airship that say how it flies.

use mantlet::{
    damage::ComponentId,
    drag::drag_for,
    motion::{AirshipDef, Drag, EngineDef},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Fault,
    field::displaces,
    measure::{
        Acceleration, Force, Mass, Ratio, Speed, TurnAcceleration, TurnRate, not_negative,
        positive, share,
    },
};

const ACCELERATION: &[&str] = &["acceleration"];
const THRUST: &[&str] = &["thrust"];
const LONGITUDINAL: &[&str] = &["drag.longitudinal"];
const VERTICAL: &[&str] = &["drag.vertical"];
const ANGULAR: &[&str] = &["drag.angular"];

#[derive(Deserialize, JsonSchema)]
pub struct Flight {
    /// Laden.
    #[schemars(transform = positive)]
    pub mass: Mass,
    /// Of all engines at full throttle.
    #[schemars(transform = positive, transform = displaces(ACCELERATION))]
    thrust: Option<Force>,
    /// From rest, in place of `thrust`.
    #[schemars(transform = positive, transform = displaces(THRUST))]
    acceleration: Option<Acceleration>,
    /// An engine's thrust astern, as a share of its thrust ahead.
    #[schemars(transform = share)]
    reverse: Ratio,
    /// The force of a full climb or descent.
    #[schemars(transform = not_negative)]
    lift: Force,
    /// From full rudder at zero throttle. This fixes its yaw inertia.
    #[schemars(transform = positive)]
    turn_acceleration: TurnAcceleration,
    /// The C in dv/dt = a − ½·C·v², on each axis.
    drag: DragTable,
    /// In place of `drag.longitudinal`, which is then 2a/v².
    #[schemars(transform = positive, transform = displaces(LONGITUDINAL))]
    top_speed: Option<Speed>,
    /// In place of `drag.vertical`.
    #[schemars(transform = positive, transform = displaces(VERTICAL))]
    top_climb: Option<Speed>,
    /// In place of `drag.angular`.
    #[schemars(transform = positive, transform = displaces(ANGULAR))]
    top_turn: Option<TurnRate>,
    /// The share of its closing speed with which it rebounds.
    #[schemars(transform = share)]
    restitution: Ratio,
    /// The coefficient of friction of its keel on the ground.
    #[schemars(transform = not_negative)]
    friction: f64,
}

#[derive(Deserialize, JsonSchema)]
struct DragTable {
    /// Along the keel, per meter.
    #[schemars(transform = not_negative)]
    longitudinal: Option<f64>,
    /// Against sideslip, per meter.
    #[schemars(transform = not_negative)]
    lateral: f64,
    /// Per meter.
    #[schemars(transform = not_negative)]
    vertical: Option<f64>,
    /// In yaw, per degree.
    #[schemars(transform = not_negative)]
    angular: Option<f64>,
    /// No tool or damage takes a drag below this share of itself.
    #[schemars(transform = share)]
    least: Ratio,
}

impl Flight {
    pub fn faults(&self) -> Vec<Fault> {
        Vec::from_iter(self.thrust_n().and_then(|thrust_n| self.drag(thrust_n)).err())
    }

    pub fn build(
        &self,
        engines: Vec<EngineDef>,
        balloon: ComponentId,
    ) -> Result<AirshipDef, Fault> {
        let thrust_n = self.thrust_n()?;
        Ok(AirshipDef {
            thrust_n,
            reverse_share: self.reverse.0,
            lift_n: self.lift.0,
            turn_acceleration: self.turn_acceleration.0,
            drag: self.drag(thrust_n)?,
            least_drag: self.drag.least.0,
            engines,
            balloon,
            restitution: self.restitution.0,
            friction: self.friction,
        })
    }

    fn thrust_n(&self) -> Result<f64, Fault> {
        let derived = self.acceleration.map(|it| it.0 * self.mass.0);
        either(("thrust", self.thrust.map(|it| it.0)), ("acceleration", derived))
    }

    fn drag(&self, thrust_n: f64) -> Result<Drag, Fault> {
        let (table, mass) = (&self.drag, self.mass.0);
        Ok(Drag {
            longitudinal: either(
                ("drag.longitudinal", table.longitudinal),
                ("top_speed", self.top_speed.map(|top| drag_for(thrust_n / mass, top.0))),
            )?,
            lateral: table.lateral,
            vertical: either(
                ("drag.vertical", table.vertical),
                ("top_climb", self.top_climb.map(|top| drag_for(self.lift.0 / mass, top.0))),
            )?,
            angular: either(
                ("drag.angular", table.angular.map(|per_degree| per_degree / 1f64.to_radians())),
                ("top_turn", self.top_turn.map(|top| drag_for(self.turn_acceleration.0, top.0))),
            )?,
        })
    }
}

/// The value of whichever of two keys is there.
fn either(
    (key, given): (&str, Option<f64>),
    (other, derived): (&str, Option<f64>),
) -> Result<f64, Fault> {
    match (given, derived) {
        (Some(value), None) | (None, Some(value)) => Ok(value),
        (None, None) => Err(Fault::new(format!("this airship lacks `{key}`"))
            .fix(format!("give that or `{other}`"))),
        (Some(_), Some(_)) => Err(Fault::new(format!("`{key}` and `{other}` both set one thing"))
            .fix(format!("remove one, or if it is inherited, add `without = [\"{other}\"]`"))
            .under(&key.split('.').collect::<Vec<_>>())),
    }
}
