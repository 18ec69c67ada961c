//! The arithmetic behind each figure of a ship's handling.

use mantlet::{
    motion::{Airframe, Helm},
    stats::Stat,
    unit::Unit,
    weapon::Air,
};
use serde::Serialize;

use super::Handling;
use crate::text::filled;

/// Why one figure of [`Handling`] is what it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reason {
    /// Its field, such as `top_speed_m_s`.
    pub figure: &'static str,
    /// Its formula, with this ship's numbers.
    pub working: String,
    /// The stats that go into it, each with what damage, tools and crew do to it.
    pub stats: Vec<String>,
}

/// All follow from dv/dt = a − ½·C·v·|v|, whose terminal speed is √(2a/C).
pub(super) fn of(unit: &Unit, airframe: &Airframe, air: &Air, it: &Handling) -> Vec<Reason> {
    let helm = |throttle, rudder| Helm { throttle, rudder, lift: 1.0 };
    let [ahead, astern, turning] = [helm(1.0, 0.0), helm(-1.0, 0.0), helm(0.0, 1.0)]
        .map(|helm| airframe.accelerations(helm, air));
    let (drag, tons, top) = (airframe.drag(), airframe.mass_kg() / 1e3, it.top_speed_m_s);
    let reason = |figure, stats: &[Stat], template: &str, values: &[f64]| Reason {
        figure,
        working: filled(template, values),
        stats: stats.iter().map(|&stat| unit.explain(stat).to_string()).collect(),
    };

    let veers = airframe.terminal(helm(1.0, 0.0), air).turn.to_degrees().abs();
    let slip = if veers > 1e-6 {
        filled(", less its sideslip: uneven engines turn it at #°/s", &[veers])
    } else {
        String::new()
    };
    let climb = if airframe.floats() {
        let values = [ahead.up * tons, tons, drag.vertical];
        let stats = [Stat::Climb, Stat::VerticalDrag];
        reason("top_climb_m_s", &stats, "√(2 × # kN / # t / # per m)", &values)
    } else {
        let template = "without its balloon it falls at √(2 × # m/s² / # per m)";
        reason("top_climb_m_s", &[Stat::VerticalDrag], template, &[-ahead.up, drag.vertical])
    };
    let along = [Stat::Thrust, Stat::LongitudinalDrag];
    vec![
        reason(
            "top_speed_m_s",
            &along,
            &format!("√(2 × # kN / # t / # per m){slip}"),
            &[ahead.ahead * tons, tons, drag.longitudinal],
        ),
        reason("time_to_90_s", &along, "atanh(0.9) × # m/s / # m/s²", &[top, ahead.ahead]),
        reason(
            "stopping_distance_m",
            &along,
            "ln(1 + # per m × (# m/s)² / (2 × # m/s² astern)) / # per m",
            &[drag.longitudinal, top, -astern.ahead, drag.longitudinal],
        ),
        climb,
        reason(
            "top_turn_deg_s",
            &[Stat::Thrust, Stat::AngularDrag],
            "√(2 × # rad/s² / # per rad)",
            &[turning.turn.abs(), drag.angular],
        ),
        reason(
            "turning_circle_m",
            &[Stat::Thrust, Stat::LongitudinalDrag, Stat::LateralDrag, Stat::AngularDrag],
            "2 × its speed / its turn rate, once a turn at full throttle is steady",
            &[],
        ),
    ]
}
