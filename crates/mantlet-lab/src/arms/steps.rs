//! A swing as text: each step with its numbers, or a row for each roll.

use std::fmt;

use mantlet::{
    armor::Outcome,
    arms::{ArmorDef, Build, Knock, Law, Measures, Ratings, Stroke},
    quantity::tidy,
};

use super::{Chances, Landed, Rolled, Step, Swung, layer_steps, steps_table};
use crate::text;

/// The `template` has a `#` for each value.
fn step<const N: usize>(name: &'static str, template: &str, values: [f64; N]) -> Step {
    Step { name, working: text::filled(template, &values) }
}

impl Swung {
    fn rated_steps(&self, it: &Ratings, blow: &Rolled, speed: f64) -> Vec<Step> {
        let (rules, wielder, point) =
            (&self.stand.rules.rated, self.stand.wielder, blow.impact_point);
        let Self { strength, skill, .. } = *self;
        let limit =
            |is_limited: bool, note: &str| if is_limited { note.to_owned() } else { String::new() };
        let (vigor, heft) = (it.vigor(wielder, rules), it.heft(wielder, rules));
        vec![
            step(
                "impact point",
                &format!("(# + #)/2 + #{} = #", limit(point == 1.0, ", at least 1,")),
                [blow.roll.into(), skill, rules.point_offset, point],
            ),
            step(
                "speed",
                &format!(
                    "(# + # − # + # + #{}) × (#/10 × #)/# = # m/s",
                    limit(vigor == 0.0, ", at least 0")
                ),
                [
                    strength,
                    skill,
                    it.weight * rules.vigor_per_weight,
                    it.shape * rules.vigor_per_shape,
                    rules.vigor,
                    point,
                    it.length,
                    rules.speed_divisor,
                    speed,
                ],
            ),
            step(
                "effective mass",
                &format!(
                    "(# + # + #{}) × (# − #)/# + # = # kg",
                    limit(heft == 0.0, ", at least 0")
                ),
                [
                    strength * rules.lever_per_wielder,
                    it.weight * rules.lever_per_weight,
                    skill * rules.lever_per_wielder,
                    it.balance,
                    it.grip,
                    it.overhang(point),
                    it.weight * rules.mass_per_weight,
                    blow.effective_mass_kg,
                ],
            ),
        ]
    }

    fn measured_steps(&self, it: &Measures, blow: &Rolled, speed: f64) -> Vec<Step> {
        let (rules, mass) = (&self.stand.rules.swing, blow.effective_mass_kg);
        if self.stroke != Stroke::Cut {
            return vec![
                step("speed", "# m/s", [speed]),
                step(
                    "effective mass",
                    "# kg + # kg of arm = # kg",
                    [it.mass_kg, mass - it.mass_kg, mass],
                ),
            ];
        }
        let place = blow.impact_point / 10.0 * it.length_m;
        let turn_rate = rules.turn_rate * it.pace(self.stroke, self.stand.wielder, rules);
        vec![
            step(
                "impact point",
                "# cm from the butt; the sweet spot is at # cm",
                [100.0 * place, 100.0 * it.sweet_spot(rules)],
            ),
            step("turn rate", "# rad/s, for an inertia of # kg·m²", [turn_rate, it.inertia(rules)]),
            step("speed", "# rad/s × # m = # m/s", [turn_rate, it.radius(place, rules), speed]),
            step(
                "effective mass",
                "#/(1 + (#/#)²) = # kg",
                [it.mass_kg, (place - it.balance_m).abs(), it.gyration_m, mass],
            ),
        ]
    }

    fn impact_steps(&self, armor: &ArmorDef, blow: &Rolled, it: &Landed) -> Vec<Step> {
        let (weapon, rules) = (&self.stand.weapon, &self.stand.rules);
        let (mass, target) = (blow.effective_mass_kg, armor.mass_kg + armor.wearer_kg);
        let (speed, energy) = (blow.speed_m_s, blow.energy_j);
        let kept = match rules.impact.loss {
            0.0 => String::new(),
            loss => format!(" × √{}", tidy(1.0 - loss)),
        };
        let mut steps = vec![
            step(
                "weapon after",
                &format!("(# − #)/# × #{kept} = # m/s, # J"),
                [
                    mass,
                    target,
                    mass + target,
                    speed,
                    it.weapon_speed_after_m_s,
                    it.weapon_energy_after_j,
                ],
            ),
            step(
                "target after",
                &format!("2 × #/# × #{kept} = # m/s, # J"),
                [mass, mass + target, speed, it.target_speed_m_s, it.target_energy_j],
            ),
        ];
        let outer = armor.sheets.first().map(|sheet| &sheet.material);
        let ratings = outer.and_then(|outer| outer.hardness.zip(outer.cut_limit));
        if let Some((hardness, limit)) = ratings.filter(|_| self.law == Law::Rated) {
            let factor = weapon.bite(self.stroke).cut_factor(hardness);
            let pressure = energy * factor;
            steps.extend([
                step(
                    "cut factor",
                    "#/# × # = #",
                    [weapon.hardness, hardness, weapon.sharpness, factor],
                ),
                step("cut pressure", "# × # = #", [energy, factor, pressure]),
                step("cut depth", "#/# = # mm", [pressure, limit, pressure / limit]),
            ]);
        }
        steps.extend(layer_steps(&it.layers, &self.worn, self.law));

        let breaks = |name, factor: f64, toughness: f64| {
            let template = format!("# J of the # J that it bears = #: {}", severity(factor));
            let scale = if self.law == Law::Rated { 1.0 } else { rules.rated.scale };
            step(name, &template, [energy, toughness / scale, factor])
        };
        steps.push(breaks("weapon break", it.weapon_break_factor, weapon.toughness));
        let is_met = |_: &_| it.layers[0].result != Outcome::Ricochet;
        let toughness = outer.and_then(|outer| outer.toughness).filter(is_met);
        steps.extend(toughness.map(|most| breaks("target break", it.layers[0].break_factor, most)));
        steps.push(step("harm", "# HP of wound, # HP of bruise", [it.wound_hp, it.bruise_hp]));
        steps.push(step("rebound", "# real J in the hands, # HP", [it.rebound_j, it.strain_hp]));
        steps
    }

    pub(super) fn steps(&self, blow: &Rolled) -> Vec<Step> {
        let plain = self.stand.blow(blow.roll).strike;
        let mut steps = match &self.stand.weapon.build {
            Build::Rated(ratings) => self.rated_steps(ratings, blow, plain.speed_m_s),
            Build::Measured(measures) => self.measured_steps(measures, blow, plain.speed_m_s),
        };
        let (mass, speed) = (plain.mass_kg, plain.speed_m_s);
        steps.push(step("energy", "# × #²/2 = # J", [mass, speed, plain.energy_j()]));
        if self.boost != 1.0 {
            let values = [self.boost, blow.energy_j, blow.speed_m_s];
            steps.push(step("abilities", "× # = # J, at # m/s", values));
        }
        if let Some((armor, landed)) = self.stand.armor.as_ref().zip(blow.impact.as_ref()) {
            steps.extend(self.impact_steps(armor, blow, landed));
            steps.push(Step { name: "result", working: landed.verdict.clone() });
        }
        steps
    }
}

fn severity(break_factor: f64) -> &'static str {
    match break_factor {
        ..=1.0 => "holds",
        ..=2.0 => "cracks",
        ..=4.0 => "breaks",
        _ => "shatters",
    }
}

impl Landed {
    pub(super) fn in_words(&self) -> String {
        let mut words = vec![match self.outcome {
            Outcome::Ricochet => "glances off".into(),
            Outcome::Penetrated => format!("a wound {} mm deep", self.wound_depth_mm.ceil()),
            _ if self.cuts => "cuts, but not through".into(),
            _ => "no cut".to_owned(),
        }];
        for (who, factor) in
            [("armor", self.target_break_factor), ("weapon", self.weapon_break_factor)]
        {
            words.extend((factor > 1.0).then(|| format!("the {who} {}", severity(factor))));
        }
        words.extend(match self.knock {
            Knock::Stands => None,
            Knock::Stumbles => Some("the target stumbles".into()),
            Knock::Falls => Some("the target falls".into()),
        });
        words.join("; ")
    }
}

impl fmt::Display for Swung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { weapon, stroke, strength, skill, .. } = self;
        let roll = self.blow.as_ref().map_or(String::new(), |it| format!(", roll {}", it.roll));
        let against = self.against.as_ref().map_or(String::new(), |it| format!(", against {it}"));
        let stroke = stroke.name();
        let headline =
            format!("{weapon}, {stroke}: strength {strength}, skill {skill}{roll}{against}");
        writeln!(f, "{}", text::printable(&headline))?;
        if self.blow.is_some() {
            return f.write_str(&steps_table(&self.steps));
        }

        let header = ["roll", "point", "m/s", "kg", "J", "depth mm", "result"];
        let row = |it: &Rolled| {
            let numbers =
                [it.roll.into(), it.impact_point, it.speed_m_s, it.effective_mass_kg, it.energy_j];
            let landed =
                it.impact.iter().flat_map(|it| [tidy(it.cut_depth_mm), it.verdict.clone()]);
            numbers.map(tidy).into_iter().chain(landed).collect()
        };
        let columns = if self.against.is_some() { header.len() } else { header.len() - 2 };
        f.write_str(&text::columns(&header[..columns], self.rolls.iter().map(row)))?;
        if self.boost != 1.0 {
            writeln!(f, "Abilities multiply the energy by {} on average.", tidy(self.boost))?;
        }
        self.chances.iter().try_for_each(|chances| writeln!(f, "{chances}"))
    }
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cut, penetrate, break_target, break_weapon, stumble, knock_down } = *self;
        let [cut, through, armor, weapon, stumble, fall] =
            [cut, penetrate, break_target, break_weapon, stumble, knock_down]
                .map(text::tidy_percent);
        write!(
            f,
            "Chance to cut {cut}, to get through {through}, to break the armor {armor}, \
             to break the weapon {weapon}, to stagger {stumble}, to knock down {fall}."
        )
    }
}
