//! What does this shell do to this unit, along this line?

use std::{fmt, path::Path, sync::Arc};

use mantlet::{
    DVec3, Frame, Name, Rules,
    armor::{Luck, ShellDef, Shot, Tracer},
    damage::{Blaster, HealthEvent},
    dice::{Dice, Purpose},
    hull::{Aim, Pose},
    mesh::Ray,
    quantity::{Dimension, LARGEST},
    unit::{Unit, UnitDef},
    view::Camera,
};
use mantlet_pack::{Fault, Pack};
use mantlet_store::Sheet;
use serde::{Deserialize, Serialize};

use crate::{
    Error,
    account::{Account, Damage, LayerHit},
    aftermath::Aftermath,
    picture::{Picture, Size},
    sketch::{self, Trace},
    story::stats_of,
    target::Target,
    text,
};

/// Asks for shots at a unit that stands at the origin, each at a whole one.
#[derive(Clone, Debug)]
pub struct Shoot {
    /// What is shot at.
    pub target: Target,
    /// The shell's name.
    pub shell: String,
    /// Where the target's guns point.
    pub aim: Aim,
    /// With a seed, penetration and damage get their random spread, and what is crossed inside is
    /// rolled for. Without, they are nominal, and only what is certain is damaged.
    pub seed: Option<u64>,
}

/// The straight line of one shot, in the target's frame, in meters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The muzzle.
    pub from: DVec3,
    /// Any other point on the line.
    pub at: DVec3,
}

/// The answer to [`Shoot`] for one line.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fired {
    /// The unit's name.
    pub target: Name,
    /// The shell's name.
    pub shell: Name,
    /// What it met and what it took.
    #[serde(flatten)]
    pub account: Account,
    /// Its fragments, the components that it crosses, and its blast.
    #[serde(flatten)]
    pub aftermath: Aftermath,
    /// The way that the shell flies on from its last hit, unless it is spent.
    pub flies_on: Option<DVec3>,
    /// Whether that ends the unit.
    pub destroyed: bool,
    /// Each stat that the damage changes, with its reason.
    pub effects: Vec<String>,
}

/// A target and a shell, ready for any number of shots.
#[derive(Clone)]
pub struct Range {
    whole: Unit,
    pose: Pose,
    shell: Arc<ShellDef>,
    rules: Arc<Rules>,
    dice: Option<Dice>,
    penetration_mm: Option<f64>,
    tracer: Tracer,
    blaster: Blaster,
}

impl Shoot {
    /// Builds the target.
    pub fn range(&self, pack: &Pack) -> Result<Range, Error> {
        let (shell, def) = (pack.shell(&self.shell)?, self.target.unit(pack)?);
        Range::new(def, shell, pack.rules()?, self.aim, self.seed)
    }
}

impl Line {
    /// A line, unless its two points are one, or one is out of all range.
    pub fn new(from: DVec3, at: DVec3) -> Result<Self, Fault> {
        if ![from, at].iter().all(|point| point.abs().cmple(DVec3::splat(LARGEST)).all()) {
            return Err(Fault::new(format!(
                "a shot's points are within {LARGEST:e} m of the unit"
            )));
        }
        if (at - from).try_normalize().is_none() {
            let fault =
                Fault::new("the shot has no direction, as it starts at the point that it aims at");
            return Err(fault.fix("move one of the two"));
        }
        Ok(Self { from, at })
    }

    /// From the muzzle on.
    pub fn ray(self) -> Ray {
        Ray::between(self.from, self.at)
    }

    /// The lines of a sheet with the columns `from_x,from_y,from_z,at_x,at_y,at_z`.
    pub fn read_all(path: &Path) -> Result<Vec<Self>, Fault> {
        const COLUMNS: [&str; 6] = ["from_x", "from_y", "from_z", "at_x", "at_y", "at_z"];
        let sheet = Sheet::read(path, &COLUMNS)?;
        let columns =
            COLUMNS.iter().map(|name| sheet.column(name)).collect::<Result<Vec<_>, _>>()?;
        let line = |row: usize| {
            let mut values = [0.0; COLUMNS.len()];
            for (value, &column) in values.iter_mut().zip(&columns) {
                *value = sheet.quantity(row, column, Dimension::Length, "m")?;
            }
            Self::new(DVec3::from_slice(&values[..3]), DVec3::from_slice(&values[3..]))
                .map_err(|fault| Fault { fix: fault.fix, ..sheet.fault(row, fault.problem) })
        };
        (0..sheet.row_count()).map(line).collect()
    }
}

impl Range {
    pub(crate) fn new(
        def: Arc<UnitDef>,
        shell: Arc<ShellDef>,
        rules: Arc<Rules>,
        aim: Aim,
        seed: Option<u64>,
    ) -> Result<Self, Error> {
        Ok(Self {
            pose: Pose::new(&def.hull, Frame::IDENTITY, &vec![aim; def.hull.swivels().len()]),
            whole: Unit::new(def, 0, 0)?,
            shell,
            rules,
            dice: seed.map(|seed| Dice::new(seed, 0, Purpose::Spread)),
            penetration_mm: None,
            tracer: Tracer::default(),
            blaster: Blaster::default(),
        })
    }

    /// Gives each shell this penetration at its first layer, in place of what range and luck leave it.
    pub fn with_penetration(self, penetration_mm: Option<f64>) -> Result<Self, Fault> {
        if penetration_mm.is_some_and(|mm| !(0.0..=LARGEST).contains(&mm)) {
            return Err(Fault::new(format!("a penetration is from 0 to {LARGEST:e} mm")));
        }
        Ok(Self { penetration_mm, ..self })
    }

    /// Fires the next shot, and gives it as `camera` sees it.
    pub(crate) fn trace(&mut self, line: Line, camera: Camera) -> Trace {
        let fired = self.fire(line);
        sketch::trace((self.whole.def(), &self.pose), line, (self.tracer.last(), &fired), camera)
    }

    /// A picture of the last shot, which [`fire`](Self::fire) gave for `line`.
    pub fn draw(&self, line: Line, fired: &Fired, size: Size) -> Picture {
        sketch::draw(self.whole.def(), &self.pose, line, self.tracer.last(), fired, size)
    }

    /// Fires the next shot.
    pub fn fire(&mut self, line: Line) -> Fired {
        let (def, rules, shell) = (self.whole.def(), &*self.rules, &*self.shell);
        let luck =
            self.dice.as_mut().map_or(Luck::NOMINAL, |dice| Luck::roll(&rules.armor, dice.roll()));
        let mut shot = Shot { luck, ..Shot::new(shell, line.ray(), rules.air.density_kg_m3) };
        if let Some(wanted_mm) = self.penetration_mm
            && let Some(first) =
                self.tracer.shoot_armor(&def.hull, &self.pose, &shot, &rules.armor).hits.first()
            && first.penetration_mm > 0.0
        {
            shot.luck.penetration *= wanted_mm / first.penetration_mm;
        }
        let passage = self.tracer.shoot(&def.hull, &self.pose, &shot, &rules.armor);
        let (target, layers) = ((&def.hull, &def.anatomy), &rules.armor.layers);
        let burst =
            self.blaster.ending(shell, passage, target, &self.pose, layers).and_then(|blast| {
                Some((blast, self.blaster.reach(&blast, target, &self.pose, layers)?))
            });

        let hits = passage.hits.iter().map(|hit| LayerHit::new(def, hit)).collect();
        let mut fired = Fired {
            target: def.name.clone(),
            shell: shell.name.clone(),
            account: Account { outcome: passage.outcome, hits, damage: Vec::new() },
            aftermath: Aftermath::new(def, passage, &shell.damage_type, burst),
            flies_on: passage.exit.map(|exit| exit.ray.direction),
            destroyed: false,
            effects: Vec::new(),
        };
        if burst.is_some() || passage.hits.iter().any(|hit| hit.damage > 0.0) {
            let (mut unit, mut events) = (self.whole.clone(), Vec::new());
            unit.take_shot(passage, &shell.damage_type, &mut events);
            burst.inspect(|(_, shock)| unit.take_blast(shock, &mut events));
            fired.account.damage =
                events.iter().filter_map(|event| Damage::new(def, event)).collect();
            fired.destroyed = unit.is_destroyed();
            fired.effects = effects(&self.whole, unit, &events);
        }
        fired
    }
}

/// The stats in which `hurt` differs from `whole`, leaving out the fires that luck may start.
fn effects(whole: &Unit, mut hurt: Unit, events: &[HealthEvent]) -> Vec<String> {
    for event in events {
        if let HealthEvent::ConditionStarted { component, condition } = event {
            hurt.cancel_condition(condition, *component, &mut Vec::new()).ok();
        }
    }
    let is_changed = |&(stat, gun): &_| {
        !hurt.is_destroyed() && hurt.gun_stat(stat, gun) != whole.gun_stat(stat, gun)
    };
    stats_of(whole)
        .filter(is_changed)
        .map(|(stat, gun)| hurt.explain_gun(stat, gun).to_string())
        .collect()
}

impl fmt::Display for Fired {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, shell, account, .. } = self;
        let headline = format!("{shell} {}", account.headline(target));
        writeln!(f, "{}", text::printable(&headline))?;
        let end = self.destroyed.then(|| format!("{target} is destroyed."));
        let hits = account.hits.iter().map(LayerHit::to_string);
        let details = hits.chain(self.aftermath.details()).chain(account.damage_line());
        let mut lines = details.chain(self.effects.iter().cloned()).chain(end);
        lines.try_for_each(|line| writeln!(f, "  {}", text::printable(&line)))
    }
}
