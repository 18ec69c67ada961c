//! A loosed arrow as text: each step with its numbers, and a row for each range.

use std::fmt;

use mantlet::{armor::Outcome, arms::Law, quantity::tidy};

use super::{AtRange, Loosed, Step, Stuck, layer_steps, steps_table};
use crate::text;

impl Loosed {
    pub(super) fn steps(&self) -> Vec<Step> {
        let (it, draw) = (&self.arrival, &self.butt.draw);
        let mut steps = Vec::new();
        let mut add = |name, working| steps.push(Step { name, working });
        let [stored, share] = [draw.stored_j, 100.0 * draw.share].map(tidy);
        add(
            "draw",
            match draw.share {
                1.0 => format!("full: {stored} J stored"),
                _ => format!("too heavy: {share}% drawn and shaking, {stored} J stored"),
            },
        );
        let [arrow, limbs, speed, energy] =
            [self.butt.arrow.mass_kg, draw.virtual_kg, self.launch_speed_m_s, self.launch_energy_j]
                .map(tidy);
        add("launch", format!("√(2 × {stored}/({arrow} + {limbs} kg)) = {speed} m/s, {energy} J"));
        let [time, drop, drift] = [it.time_s, it.drop_m, it.drift_m.abs()].map(tidy);
        let drift =
            if it.drift_m == 0.0 { String::new() } else { format!(" and drifts {drift} m") };
        let short = if self.in_reach {
            String::new()
        } else {
            format!("; it falls short, at {} m", tidy(it.range_m))
        };
        add("flight", format!("{time} s; it drops {drop} m{drift}{short}"));
        let [speed, energy, momentum] = [it.speed_m_s, it.energy_j, it.momentum_kg_m_s].map(tidy);
        add("arrival", format!("{speed} m/s, {energy} J, {momentum} kg·m/s"));
        add("attack rating", format!("{:.0}%", it.attack_rating));
        if let Some([left, up]) = self.stray_m.map(|stray| stray.map(tidy)) {
            add("strays", format!("{left} m left, {up} m up"));
        }
        if let Some(stuck) = &self.impact {
            steps.extend(layer_steps(&stuck.layers, &self.worn, Law::Measured));
            steps.push(Step { name: "result", working: stuck.verdict.clone() });
        }
        steps
    }
}

impl Stuck {
    pub(super) fn in_words(&self) -> String {
        let [depth, wound, bruise] = [self.depth_mm, self.wound_hp, self.bruise_hp].map(tidy);
        match self.outcome {
            Outcome::Penetrated => format!("through, {depth} mm deep; {wound} HP of wound"),
            Outcome::Stopped => format!("stopped; {bruise} HP of bruise"),
            Outcome::Ricochet => "glances off".into(),
            Outcome::Miss => "a miss".into(),
        }
    }
}

impl fmt::Display for Loosed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bow, arrow, .. } = self;
        let against = self.against.as_ref().map_or(String::new(), |it| format!(", against {it}"));
        let headline = format!("{arrow} from {bow}, {} m{against}", tidy(self.arrival.range_m));
        writeln!(f, "{}", text::printable(&headline))?;
        f.write_str(&steps_table(&self.steps))?;
        if self.against.is_some() {
            return Ok(());
        }
        writeln!(f, "It carries {:.0} m.", self.max_range_m)?;
        let row = |AtRange { arrival: it, .. }: &AtRange| {
            vec![
                format!("{:.0}", it.range_m),
                format!("{:.1}", it.speed_m_s),
                format!("{:.1}", it.energy_j),
                format!("{:.2}", it.drop_m),
                format!("{:.0}%", it.attack_rating),
            ]
        };
        let header = ["m", "m/s", "J", "drop m", "attack rating"];
        f.write_str(&text::columns(&header, self.by_range.iter().map(row)))
    }
}
