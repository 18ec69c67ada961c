//! The sweet spot of a blade, and depth against an arrow's mass, as pictures.

use mantlet::{
    arms::{ArrowDef, Build, FACES, Ratings, Stroke},
    quantity::tidy,
};
use mantlet_pack::Fault;

use super::{Loosed, Swung};
use crate::chart::{Axis, Chart, Lines, Panel, Series};

const SAMPLES: u32 = 120;

fn across(from: f64, to: f64) -> impl Iterator<Item = f64> {
    (0..=SAMPLES).map(move |step| from + (to - from) * f64::from(step) / f64::from(SAMPLES))
}

impl Swung {
    /// The energy that a cut delivers along the blade, and the speed and mass that make it.
    pub fn chart(&self) -> Result<Chart, Fault> {
        if self.stroke != Stroke::Cut {
            let fault =
                Fault::new("a thrust always lands with the tip, so there is nothing to draw");
            return Err(fault.fix("chart a cut"));
        }
        let (wielder, rules) = (self.stand.wielder, &self.stand.rules);
        // Each sample is a place, and the mass and speed there.
        let (axis, marks, samples): (_, _, Vec<(f64, (f64, f64))>) = match &self.stand.weapon.build
        {
            Build::Measured(it) => {
                let sample = |place| (100.0 * place, it.cut_at(place, wielder, &rules.swing));
                let sweet = 100.0 * it.sweet_spot(&rules.swing);
                let marks = vec![(sweet, format!("sweet spot, {sweet:.0} cm"))];
                let places = across(it.length_m - it.blade_m, it.length_m);
                (Axis::new("From the butt", "cm"), marks, places.map(sample).collect())
            }
            Build::Rated(it) => {
                let rules = &rules.rated;
                let sample = |at| (at, (it.mass(at, wielder, rules), it.speed(at, wielder, rules)));
                let mark = |roll: u32| {
                    (Ratings::point(roll.into(), wielder, rules), format!("roll {roll}"))
                };
                let marks = vec![mark(1), mark(FACES)];
                let places = across(1.0, marks[1].0.max(10.0));
                (Axis::new("Impact point", "tenths"), marks, places.map(sample).collect())
            }
        };
        let panel = |quantity, unit, value: fn(f64, f64) -> f64| {
            let points = samples.iter().map(|&(place, (mass, speed))| (place, value(mass, speed)));
            Panel::new(Axis::new(quantity, unit), vec![Series::new("", points)])
        };
        let panels = vec![
            panel("Energy", "J", |mass, speed| 0.5 * mass * speed * speed),
            panel("Speed", "m/s", |_, speed| speed),
            panel("Effective mass", "kg", |mass, _| mass),
        ];
        let title = format!("What a cut of the {} delivers along its blade", self.weapon);
        let subtitle = format!("Strength {}, skill {}", self.strength, self.skill);
        Ok(Chart::lines(title, Lines { marks, ..Lines::new(axis, panels) }).with_subtitle(subtitle))
    }
}

impl Loosed {
    /// Depth, energy and momentum against the arrow's mass: from this bow, and at equal energy.
    pub fn chart(&self) -> Result<Chart, Fault> {
        let (butt, asked) = (&self.butt, &self.arrival);
        let own_kg = butt.arrow.mass_kg;
        // For each of the two cases: grams, then depth, energy and momentum.
        let mut cases = [Vec::new(), Vec::new()];
        for mass_kg in across(0.25 * own_kg, 2.5 * own_kg) {
            let arrow = ArrowDef { mass_kg, ..ArrowDef::clone(&butt.arrow) };
            let shot = butt.fly(&arrow, butt.draw.speed(mass_kg), asked.range_m);
            let speeds =
                [shot.map(|it| it.speed_m_s), Some((2.0 * asked.energy_j / mass_kg).sqrt())];
            for (case, speed) in cases.iter_mut().zip(speeds) {
                let Some(speed) = speed else { continue };
                let piercing = butt.pierce(&arrow, speed)?;
                case.push((
                    1000.0 * mass_kg,
                    [piercing.depth_mm, piercing.energy_j, mass_kg * speed],
                ));
            }
        }
        let panel = |index: usize, quantity, unit| {
            let points =
                |case: usize| cases[case].iter().map(move |(grams, it)| (*grams, it[index]));
            let equal = format!("all at {:.0} J", asked.energy_j);
            let series = vec![
                Series::new(format!("from the {}", self.bow), points(0)),
                Series::new(equal, points(1)).dashed(),
            ];
            Panel::new(Axis::new(quantity, unit), series)
        };
        let panels =
            vec![panel(0, "Depth", "mm"), panel(1, "Energy", "J"), panel(2, "Momentum", "kg·m/s")];
        let mut lines = Lines::new(Axis::new("Arrow mass", "g"), panels);
        lines.marks.push((1000.0 * own_kg, self.arrow.to_string()));
        let target = self.against.as_ref().unwrap_or(&butt.rules.impact.backing.material.name);
        let subtitle = format!("On arrival at {} m, into {target}", tidy(asked.range_m));
        Ok(Chart::lines("Depth against arrow mass", lines).with_subtitle(subtitle))
    }
}
