//! What does this shell do to this unit, along this line?

mod aftermath;
mod sketch;

use std::{fmt, sync::Arc};

pub use aftermath::{
    Aftermath, BlastBreach, BlastReach, ComponentRisk, CrossedVolume, FragmentPath,
};
use mantlet::{
    DVec3, Name, Rules,
    armor::{Luck, ShellDef, Shot, Tracer},
    damage::{Blaster, HealthEvent},
    hull::{Aim, Pose},
    quantity::LARGEST,
    unit::Unit,
    view::Camera,
};
use mantlet_pack::Fault;
use serde::Serialize;
pub use sketch::{Room, Touch, Trace};

pub use crate::line::Line;
use crate::{
    Error,
    account::{Account, Damage, LayerHit},
    picture::{Picture, Size},
    story::stats_of,
    subject::{Subject, luck},
    text,
};

/// What one shot does.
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
    seed: Option<u64>,
    /// How many shots came before the next.
    fired: u64,
    penetration_mm: Option<f64>,
    tracer: Tracer,
    blaster: Blaster,
}

impl Range {
    /// Readies `subject` with its guns at `aim`. Each shot is at a whole unit.
    ///
    /// With a `seed`, penetration and damage get their random spread, and what is crossed inside is
    /// rolled for. Without, they are nominal, and only what is certain is damaged.
    pub fn new(subject: &Subject, aim: Aim, seed: Option<u64>) -> Result<Self, Error> {
        Ok(Self {
            whole: Unit::new(Arc::clone(&subject.unit), 0, 0)?,
            pose: subject.pose(aim),
            shell: Arc::clone(&subject.shell),
            rules: Arc::clone(&subject.rules),
            seed,
            fired: 0,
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

    /// A copy whose next shot has the luck of one with so many before it.
    pub(crate) fn after(&self, fired: u64) -> Self {
        Self { fired, ..self.clone() }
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
        let luck = self.seed.map_or(Luck::NOMINAL, |seed| luck(rules, seed, self.fired));
        self.fired += 1;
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
