//! How near are our results to what people have measured?

use std::fmt;

use mantlet::{
    arms::{Bite, FACES, Stratum, Strike, Stroke, Wielder, pierce},
    drag,
    quantity::tidy,
};
use mantlet_pack::{Fault, Folder, Pack};
use serde::Serialize;

use super::{Loose, Loosed, slant};
use crate::{Error, text};

/// Most figures are known second-hand, so a result within this share agrees with one.
const TOLERANCE: f64 = 0.25;

/// Whether a figure shaped the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// A constant was set to meet it, so agreement shows nothing.
    Fitted,
    /// No constant was.
    Checked,
}

/// One published figure beside ours.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// What was measured.
    pub what: &'static str,
    /// Of the figure and of ours.
    pub unit: &'static str,
    /// The least that was published.
    pub low: f64,
    /// The most; none if the figure is only a lower limit.
    pub high: Option<f64>,
    /// What the packs give.
    pub ours: f64,
    /// The share by which that lies outside the figure.
    pub miss: f64,
    /// Whether the figure shaped the model.
    pub basis: Basis,
    /// Who published it.
    pub source: &'static str,
}

/// Every published figure beside ours.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct History {
    /// In the order of the manual.
    pub rows: Vec<Comparison>,
}

/// The packs, with the specimens on top.
struct Bench(Pack);

impl Bench {
    /// The least energy with which `bite` gets through an armor, in joules.
    fn through(&self, bite: Bite, armor: &str, degrees: f64) -> Result<f64, Error> {
        let (armor, rules, cosine) =
            (self.0.armor(armor)?, self.0.arms()?, slant(degrees.to_radians())?);
        let costs = armor.sheets.iter().map(|sheet| sheet.worn(cosine).entry_j(&bite, &rules));
        Ok(costs.sum::<Result<f64, _>>().map_err(Fault::from)?)
    }

    /// A blow on the sweet spot, by someone whose strength and skill are both `rating`.
    fn blow(&self, weapon: &str, stroke: Stroke, rating: f64) -> Result<Strike, Error> {
        let (wielder, middle) =
            (Wielder { strength: rating, skill: rating }, f64::from(FACES + 1) / 2.0);
        Ok(self.0.weapon(weapon)?.blow(stroke, wielder, middle, &*self.0.arms()?).strike)
    }

    /// The speed of a weapon's tip in an average cut, in m/s.
    fn tip_speed(&self, weapon: &str) -> Result<f64, Error> {
        let (weapon, rules) = (self.0.weapon(weapon)?, self.0.arms()?);
        let beyond_the_tip = f64::MAX.sqrt();
        Ok(weapon.blow(Stroke::Cut, Wielder::default(), beyond_the_tip, &rules).strike.speed_m_s)
    }

    fn shot(&self, bow: &str, arrow: &str) -> Result<Loosed, Error> {
        Loose { bow: bow.into(), arrow: Some(arrow.into()), ..Loose::default() }
            .answer(&self.0, None)
    }

    /// What a hunting arrow loses in a meter of air in m/s, and its depth in flesh in centimeters.
    fn hunt(&self, speed: f64) -> Result<(f64, f64), Error> {
        let (arrow, rules) = (self.0.arrow("broadhead")?, self.0.arms()?);
        let slowed = drag::coast(speed, arrow.drag(self.0.rules()?.air.density_kg_m3), 1.0);
        let flesh: [Stratum; 1] = [rules.impact.backing.living()];
        let piercing = pierce(arrow.strike(speed), &flesh, &rules).map_err(Fault::from)?;
        Ok((speed - slowed, piercing.depth_mm / 10.0))
    }
}

impl History {
    /// Measures each figure anew, with the constants of `pack`.
    #[rustfmt::skip]
    pub fn new(pack: &Pack) -> Result<Self, Error> {
        use Basis::{Checked, Fitted};
        use Stroke::{Cut, Stab, Thrust};

        let bench = Bench(pack.with(Folder::from_text("specimens.toml", include_str!("specimens.toml")))?);
        let (bodkin, edge) = (bench.0.arrow("bodkin")?, bench.0.weapon("longsword")?.bite(Cut));
        let arrow = |armor, degrees| bench.through(bodkin.head, armor, degrees);
        let blade = |armor| bench.through(edge, armor, 0.0);
        let joules = |weapon, stroke, rating| bench.blow(weapon, stroke, rating).map(|it| it.energy_j());
        let (recurve, slow, fast) = (bench.shot("target-recurve", "broadhead")?, bench.hunt(45.0)?, bench.hunt(67.0)?);
        let launch = |bow, arrow| bench.shot(bow, arrow).map(|it| it.launch_speed_m_s);
        let mild = arrow("specimen-1-mm", 0.0)?;
        let recurve_bow = bench.0.bow("target-recurve")?;
        let halberd = bench.0.weapon("halberd")?.bite(Cut);

        let (williams, horsfall, karger, quoted) = ("Williams", "Horsfall", "Karger", "as quoted");
        let at = |figure: f64| (figure, Some(figure));
        let rows = [
            ("Arrow through 1 mm of mild steel", "J", at(55.0), mild, Fitted, williams),
            ("Arrow through 2 mm", "J", at(175.0), arrow("specimen-2-mm", 0.0)?, Fitted, williams),
            ("Arrow through 1 mm at 60°", "J", at(110.0), arrow("specimen-1-mm", 60.0)?, Fitted, williams),
            ("Arrow through 2 mm at 60°", "J", at(350.0), arrow("specimen-2-mm", 60.0)?, Fitted, williams),
            ("Iron against mild steel", "×", at(0.5), arrow("specimen-iron", 0.0)? / mild, Fitted, williams),
            ("Good steel against mild", "×", at(1.1), arrow("specimen-steel", 0.0)? / mild, Fitted, williams),
            ("Hardened steel against mild", "×", at(1.5), arrow("specimen-hardened", 0.0)? / mild, Fitted, williams),
            ("Arrow through buff leather", "J", at(30.0), arrow("buff-coat", 0.0)?, Fitted, williams),
            ("Arrow through mail", "J", at(80.0), arrow("specimen-mail", 0.0)?, Fitted, williams),
            ("Arrow through mail and padding", "J", at(100.0), arrow("hauberk", 0.0)?, Fitted, williams),
            ("Blade through 16 layers of linen", "J", at(80.0), blade("gambeson")?, Fitted, williams),
            ("Blade through 26 layers", "J", at(200.0), blade("jack")?, Fitted, williams),
            ("Blade through 5 mm of hardened leather", "J", at(90.0), blade("cuir-bouilli")?, Fitted, williams),
            ("Halberd through mail", "J", (200.0, None), bench.through(halberd, "specimen-mail", 0.0)?, Fitted, williams),
            ("A blow of an arming sword", "J", (60.0, Some(130.0)), joules("arming-sword", Cut, 0.0)?, Fitted, williams),
            ("A blow of a longsword", "J", (60.0, Some(130.0)), joules("longsword", Cut, 0.0)?, Checked, williams),
            ("A blow of a hand axe", "J", (60.0, Some(130.0)), joules("hand-axe", Cut, 0.0)?, Checked, williams),
            ("A blow of a Dane axe", "J", (60.0, Some(130.0)), joules("dane-axe", Cut, 0.0)?, Checked, williams),
            ("Underarm stab, mean", "J", at(26.0), joules("specimen-knife", Thrust, 0.0)?, Fitted, horsfall),
            ("Overarm stab, mean", "J", at(46.0), joules("specimen-knife", Stab, 0.0)?, Fitted, horsfall),
            ("Underarm stab, most (strength and skill 10)", "J", at(63.0), joules("specimen-knife", Thrust, 10.0)?, Checked, horsfall),
            ("Overarm stab, most (strength and skill 10)", "J", at(115.0), joules("specimen-knife", Stab, 10.0)?, Checked, horsfall),
            ("Tip of a 1 kg, 65 cm rod", "m/s", (17.0, Some(24.0)), bench.tip_speed("cudgel")?, Fitted, "Int J Legal Med"),
            ("Swing speed falls as inertia to the power", "", at(0.27), -bench.0.arms()?.swing.exponent, Fitted, "Cross and Bower"),
            ("Longsword cut, at the sweet spot", "m/s", at(20.0), bench.blow("longsword", Cut, 0.0)?.speed_m_s, Fitted, "SwordSTEM"),
            ("A recurve stores, of force × stroke", "×", at(0.59), recurve_bow.kind.stores, Fitted, "Twente archery club"),
            ("35 lbf recurve at 28 in, stored", "J", at(43.0), recurve.stored_energy_j, Checked, "ide-teknik"),
            ("35 lbf recurve, virtual mass", "g", at(7.0), 1000.0 * recurve.butt.draw.virtual_kg, Fitted, "ide-teknik"),
            ("150 lbf longbow, 57.8 g", "m/s", at(62.0), launch("war-bow", "specimen-light")?, Fitted, quoted),
            ("150 lbf longbow, 96 g, carries", "m", at(250.0), bench.shot("war-bow", "specimen-heavy")?.max_range_m, Checked, quoted),
            ("84.6 lbf compound, 29.5 g", "m/s", at(93.4), launch("specimen-compound", "specimen-hunting")?, Fitted, "archerynerd"),
            ("976 lbf crossbow, 96 g", "m/s", at(47.9), launch("arbalest", "bolt")?, Fitted, quoted),
            ("30 g arrow at 45 m/s loses in a meter", "m/s", at(0.10), slow.0, Checked, karger),
            ("30 g arrow at 67 m/s loses in a meter", "m/s", at(0.18), fast.0, Checked, karger),
            ("30 g arrow at 45 m/s into soft tissue", "cm", (17.0, Some(60.0)), slow.1, Fitted, karger),
            ("30 g arrow at 67 m/s into soft tissue", "cm", (17.0, Some(60.0)), fast.1, Fitted, karger),
            ("An arrow's drag coefficient", "", (1.56, Some(2.05)), bodkin.drag_coefficient, Fitted, "MDPI Proceedings"),
        ];
        let compare = |(what, unit, (low, high), ours, basis, source): (_, _, (f64, Option<f64>), f64, _, _)| {
            let nearest = ours.clamp(low, high.unwrap_or(f64::INFINITY));
            Comparison { what, unit, low, high, ours, miss: ours / nearest - 1.0, basis, source }
        };
        Ok(Self { rows: rows.map(compare).into() })
    }
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_far = |it: &Comparison| it.miss.abs() > TOLERANCE;
        let row = |it: &Comparison| {
            let figure = match it.high {
                None => format!("over {}", it.low),
                Some(high) if high == it.low => it.low.to_string(),
                Some(high) => format!("{}–{high}", it.low),
            };
            let miss = match (100.0 * it.miss).round() {
                0.0 => "0%".into(),
                percent => format!("{percent:+}%{}", if is_far(it) { " !" } else { "" }),
            };
            let basis = if it.basis == Basis::Fitted { "fitted" } else { "checked" };
            let figure = format!("{figure} {}", it.unit);
            vec![it.what.into(), figure, tidy(it.ours), miss, basis.into(), it.source.into()]
        };
        let header = ["what", "published", "ours", "miss", "basis", "source"];
        f.write_str(&text::columns(&header, self.rows.iter().map(row)))?;
        let checked = || self.rows.iter().filter(|it| it.basis == Basis::Checked);
        let (all, near) = (checked().count(), checked().filter(|it| !is_far(it)).count());
        writeln!(
            f,
            "{near} of the {all} figures that were only checked are within {}%.",
            100.0 * TOLERANCE
        )
    }
}
