//! A flight as a chart.

use super::{Flight, Flown, Fly, Sample};
use crate::chart::{Axis, Chart, Lines, Panel, Series};

type Reading = fn(&Sample) -> f64;

impl Fly {
    /// The chart of its answer: speed, and whatever else changes. One ship also shows its forces.
    pub fn chart(&self, flown: &Flown) -> Chart {
        let (first, is_alone) = (&flown.flight, flown.compared.is_empty());
        let each = |quantity: &str, unit: &str, reading: Reading| {
            let name = |flight: &Flight| {
                if is_alone { String::new() } else { flight.ship.to_string() }
            };
            let series = flown.flights().map(|flight| curve(&name(flight), flight, reading));
            Panel::new(Axis::new(quantity, unit), series.collect())
        };
        let mut panels = vec![each("Speed", "m/s", |it| it.speeds.speed_m_s)];
        if is_alone {
            panels[0].series[0].name = "speed".into();
            panels[0]
                .series
                .push(curve("terminal speed", first, |it| it.terminal_speed_m_s).dashed());
            let forces = vec![
                curve("thrust", first, |it| it.thrust_n / 1e3),
                curve("drag", first, |it| it.drag_n / 1e3),
                curve("net force", first, |it| (it.thrust_n - it.drag_n) / 1e3),
            ];
            panels.push(Panel::new(Axis::new("Force", "kN"), forces));
        }
        let others = [
            (0.0, each("Climb", "m/s", |it| it.speeds.climb_m_s)),
            (0.0, each("Turn rate", "°/s", |it| it.speeds.turn_deg_s)),
            (100.0, each("Engine HP", "%", |it| 100.0 * it.engines_share)),
            (100.0, each("Balloon HP", "%", |it| 100.0 * it.balloon_share)),
        ];
        let leaves =
            |rest: f64, it: &Series| it.points.iter().any(|&(_, y)| (y - rest).abs() > 1e-9);
        let moving = others
            .into_iter()
            .filter(|(rest, panel)| panel.series.iter().any(|it| leaves(*rest, it)));
        panels.extend(moving.map(|(_, panel)| panel));

        let marks = flown.timeline.iter().map(|it| (it.time_s, it.what.clone())).collect();
        let title = if is_alone {
            format!("{} from rest", first.ship)
        } else {
            "Airships from rest".into()
        };
        let mut letters = title.chars();
        let title: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Chart::lines(title, Lines { x: Axis::new("Time", "s"), panels, marks })
            .with_subtitle(self.conditions())
    }

    /// Such as `throttle 1, engines at 50%, kerosene`.
    fn conditions(&self) -> String {
        let levers = [("rudder", self.helm.rudder), ("lift", self.helm.lift)]
            .into_iter()
            .filter(|it| it.1 != 0.0);
        let levers = [("throttle", self.helm.throttle)].into_iter().chain(levers);
        let wind =
            self.wind_m_s.map(|wind| format!("wind {} m/s", crate::text::triple(wind, ", ")));
        let words = levers.map(|(name, lever)| format!("{name} {lever}"));
        words
            .chain(self.setup.iter().map(ToString::to_string))
            .chain(wind)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

fn curve(name: &str, flight: &Flight, reading: Reading) -> Series {
    Series::new(
        name,
        [&flight.start].into_iter().chain(&flight.samples).map(|it| (it.time_s, reading(it))),
    )
}
