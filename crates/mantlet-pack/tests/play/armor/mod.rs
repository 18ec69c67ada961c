//! Armor in depth, through the built-in kinds of shell.

mod batch;
mod blast;
mod faults;
mod insides;
mod kinds;
mod layers;

use std::sync::Arc;

use mantlet::{
    DVec3, Frame, Rules,
    armor::{Luck, Passage, Penetration, ShellDef, Shot, Tracer},
    damage::{Blaster, HealthEvent},
    dice::{Dice, Purpose},
    hull::{Aim, Pose},
    mesh::Ray,
    unit::{Unit, UnitDef},
};

use crate::support::pack;

/// A target and a shell of 100 mm and 400 HP, whose blast, if it has one, reaches 3 m.
struct Range {
    def: Arc<UnitDef>,
    shell: ShellDef,
    rules: Arc<Rules>,
    luck: Luck,
    aim: Aim,
}

/// What one shot did to a whole target.
#[derive(Debug)]
struct Shelled {
    passage: Passage,
    /// Each loss of HP, in order.
    losses: Vec<(String, f64)>,
}

impl Range {
    /// A tank of these `keys`, which other tables may follow, and a shell of `kind` that gets through `mm`.
    fn new(keys: &str, kind: &str, mm: f64) -> Self {
        let pack = pack(&format!(
            "[shell.test]\nextends = 'slug'\nkind = '{kind}'\ncaliber = '100 mm'\ndamage = 400\n[tank.target]\n{keys}"
        ));
        let (def, shell) =
            (pack.unit("target").unwrap(), ShellDef::clone(&pack.shell("test").unwrap()));
        let mut range = Self {
            def,
            shell,
            rules: pack.rules().unwrap(),
            luck: Luck::NOMINAL,
            aim: Aim::default(),
        };
        range.set_penetration(mm);
        range
    }

    /// As [`new`](Self::new), for a hull of these `shapes`.
    fn of(shapes: &[String], kind: &str, mm: f64) -> Self {
        Self::new(&format!("shapes = [{}]", shapes.join(", ")), kind, mm)
    }

    fn set_penetration(&mut self, mm: f64) {
        self.shell.penetration = Penetration::Table(vec![(0.0, mm)]);
    }

    /// Rolls for fragments and components from now on, with no spread of penetration or damage.
    fn set_seed(&mut self, seed: u64) {
        let rolled = Luck::roll(&self.rules.armor, Dice::new(seed, 0, Purpose::Spread).roll());
        self.luck = Luck { seed: rolled.seed, ..Luck::NOMINAL };
    }

    fn shoot(&self, from: impl Into<DVec3>, at: impl Into<DVec3>) -> Shelled {
        let (def, rules) = (&self.def, &self.rules);
        let ray = Ray::between(from.into(), at.into());
        let shot = Shot { luck: self.luck, ..Shot::new(&self.shell, ray, rules.air.density_kg_m3) };
        let pose = Pose::new(&def.hull, Frame::IDENTITY, &[self.aim]);
        let passage = Tracer::default().shoot(&def.hull, &pose, &shot, &rules.armor).clone();

        let (mut unit, mut events) = (Unit::new(Arc::clone(def), 0, 0).unwrap(), Vec::new());
        unit.take_shot(&passage, &self.shell.damage_type, &mut events);
        let (mut blaster, target) = (Blaster::default(), (&def.hull, &def.anatomy));
        if let Some(blast) =
            blaster.ending(&self.shell, &passage, target, &pose, &rules.armor.layers)
        {
            unit.take_blast(
                blaster.reach(&blast, target, &pose, &rules.armor.layers).unwrap(),
                &mut events,
            );
        }
        let loss = |event| match event {
            HealthEvent::Damaged { component, hp, .. } => {
                Some((def.anatomy.component(component).name.to_string(), hp))
            }
            _ => None,
        };
        Shelled { passage, losses: events.into_iter().filter_map(loss).collect() }
    }

    /// From 100 m at the origin, `degrees` to the left of +Z.
    fn shoot_at_angle(&self, degrees: f64) -> Shelled {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        self.shoot([100.0 * sin, 0.0, 100.0 * cos], DVec3::ZERO)
    }
}

impl Shelled {
    fn lost(&self, component: &str) -> f64 {
        self.losses.iter().filter(|loss| loss.0 == component).map(|loss| loss.1).sum()
    }

    fn crosses(&self, component: &str) -> bool {
        self.passage.crossed.iter().any(|it| it.component == component)
    }

    fn effective_mm(&self) -> Vec<f64> {
        self.passage.hits.iter().map(|hit| (1e6 * hit.effective_mm).round() / 1e6).collect()
    }
}

/// A wide sheet across the line of fire at `z` meters, with `more` keys, each after a comma.
fn sheet(z: f64, mm: f64, more: &str) -> String {
    format!(
        "{{ at = ['0 m', '0 m', '{z} m'], plate.size = ['20 m', '20 m'], thickness = '{mm} mm' {more} }}"
    )
}

/// A wide solid slab from `front` back to `back`, in millimeters along z.
fn slab(front: f64, back: f64, more: &str) -> String {
    let (z, depth) = ((front + back) / 2.0, front - back);
    format!(
        "{{ at = ['0 m', '0 m', '{z} mm'], box.size = ['20 m', '20 m', '{depth} mm'], solid = true {more} }}"
    )
}

/// Lines from 50 m at the body and turret of a built-in tank, from all around and from above.
fn lines(count: u32) -> impl Iterator<Item = (DVec3, DVec3)> {
    let mut roll = Dice::new(7, 0, Purpose::Scatter).roll();
    (0..count).map(move |_| {
        let way = roll.in_disk().normalize();
        let at =
            DVec3::new(roll.between(-1.2, 1.2), roll.between(0.3, 2.3), roll.between(-2.5, 2.5));
        (at + DVec3::new(50.0 * way.x, roll.between(0.0, 15.0), 50.0 * way.y), at)
    })
}
