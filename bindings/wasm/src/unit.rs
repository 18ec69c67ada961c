//! One unit, which the game moves.

use std::{rc::Rc, sync::Arc};

use mantlet::{
    Name,
    armor::Tracer,
    check,
    damage::{Blaster, ComponentId, HealthEvent},
    stats, unit,
    weapon::Gun,
};
use mantlet_pack::{Fault, Pack};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    event::Change,
    pose::Pose,
    shot::{Passage, Shot},
    value::{Frame, Number, Result, Stat, list, read, read_frame},
};

/// One tank, airship or person, with its HP, conditions, guns and stats.
#[wasm_bindgen]
pub struct Unit {
    pack: Rc<Pack>,
    unit: unit::Unit,
    tracer: Tracer,
    blaster: Blaster,
}

/// Something in a unit that has HP.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Component {
    /// Such as "engine".
    name: Name,
    /// What it has left.
    hp: f64,
    /// What it has when whole.
    full_hp: f64,
    /// What is under way on it, such as "fire".
    conditions: Vec<Name>,
}

/// A shot that a unit took.
#[derive(Serialize, Tsify)]
pub struct Taken {
    /// What it met.
    passage: Passage,
    /// What that did, in order.
    changes: Vec<Change>,
}

impl Unit {
    pub fn new(pack: &Rc<Pack>, unit: unit::Unit) -> Self {
        Self { pack: Rc::clone(pack), unit, tracer: Tracer::default(), blaster: Blaster::default() }
    }

    fn changes(&self, events: &[HealthEvent]) -> Vec<Change> {
        events.iter().map(|event| Change::new(event, self.unit.def())).collect()
    }

    fn component(&self, name: &str) -> Result<ComponentId> {
        let anatomy = &self.unit.def().anatomy;
        let known = anatomy.components.iter().map(|it| it.name.as_str());
        Ok(anatomy.find(name).ok_or_else(|| Fault::unknown("component", name, known))?)
    }

    fn gun(&self, gun: Number) -> Result<usize> {
        Ok(check::gun(&self.unit, read("gun", gun)?)?)
    }

    fn stat_of(&self, stat: Stat, gun: Option<Number>) -> Result<(stats::Stat, usize)> {
        let gun = gun.map_or(Ok(0), |gun| read("gun", gun))?;
        Ok((check::stat(&self.unit, read("stat", stat)?, gun)?, gun))
    }
}

#[wasm_bindgen]
impl Unit {
    /// Whether it is out of the fight.
    #[wasm_bindgen(getter, js_name = isDestroyed)]
    pub fn is_destroyed(&self) -> bool {
        self.unit.is_destroyed()
    }

    /// Every component, in the order of their indices.
    pub fn components(&self) -> Result<Vec<Ts<Component>>> {
        let (anatomy, health) = (&self.unit.def().anatomy, self.unit.health());
        list(anatomy.ids().map(|id| {
            let conditions = health.conditions().iter().filter(|it| it.component == id);
            Component {
                name: anatomy.component(id).name.clone(),
                hp: health.hp(id),
                full_hp: anatomy.component(id).hp,
                conditions: conditions.map(|it| it.def.name.clone()).collect(),
            }
        }))
    }

    /// A stat as it is now. Where each gun has its own, it is that of `gun`, or of the first.
    pub fn stat(&self, stat: Stat, gun: Option<Number>) -> Result<f64> {
        let (stat, gun) = self.stat_of(stat, gun)?;
        Ok(self.unit.gun_stat(stat, gun))
    }

    /// Says why a stat has its value, for a player to read.
    pub fn explain(&self, stat: Stat, gun: Option<Number>) -> Result<String> {
        let (stat, gun) = self.stat_of(stat, gun)?;
        Ok(self.unit.explain_gun(stat, gun).to_string())
    }

    /// Sets a pose of its type to the hull at `root`, with its guns as they point now.
    pub fn place(&self, pose: &mut Pose, root: Ts<Frame>) -> Result {
        pose.check_for(&self.unit)?;
        pose.pose = self.unit.pose(read_frame("root", root)?);
        Ok(())
    }

    /// Follows a shot through it in a pose, which may be a past one, and takes the damage.
    #[wasm_bindgen(js_name = takeShot)]
    pub fn take_shot(&mut self, pose: &Pose, shot: Ts<Shot>) -> Result<Ts<Taken>> {
        pose.check_for(&self.unit)?;
        let (shot, rules): (Shot, _) = (read("shot", shot)?, self.pack.rules()?);
        let (shell, def) = (self.pack.shell(&shot.shell)?, Arc::clone(self.unit.def()));
        let (shot, mut events) = (shot.checked(&shell, &rules)?, Vec::new());
        let passage = self.tracer.shoot(&def.hull, &pose.pose, &shot, &rules.armor);
        self.unit.take_shell(
            (&shell, passage),
            &pose.pose,
            &rules.armor,
            &mut self.blaster,
            &mut events,
        );
        let passage = Passage::new(&shot, passage, &def.hull);
        Ok(Taken { passage, changes: self.changes(&events) }.into_ts()?)
    }

    /// Sets a component's HP, within its range.
    #[wasm_bindgen(js_name = setHp)]
    pub fn set_hp(&mut self, component: &str, hp: Number) -> Result<Vec<Ts<Change>>> {
        let mut events = Vec::new();
        self.unit.set_hp(self.component(component)?, read("hp", hp)?, &mut events)?;
        list(self.changes(&events))
    }

    /// Lets fires burn, engineers work and tools wear for so many seconds.
    pub fn advance(&mut self, seconds: Number) -> Result<Vec<Ts<Change>>> {
        let mut events = Vec::new();
        self.unit.advance(check::duration(read("seconds", seconds)?)?, &mut events);
        list(self.changes(&events))
    }

    /// Has a gun follow a mark from now on, or with none, hold still on its hull.
    pub fn aim(
        &mut self,
        gun: Number,
        #[wasm_bindgen(unchecked_optional_param_type = "Mark")] mark: Option<JsValue>,
    ) -> Result {
        let mark = mark.map(|mark| read("mark", mark)).transpose()?;
        Ok(self.unit.aim(self.gun(gun)?, mark.map(check::mark).transpose()?)?)
    }

    /// Has a gun load its shell of this index from now on. A change takes a whole reload.
    #[wasm_bindgen(js_name = loadShell)]
    pub fn load_shell(&mut self, gun: Number, shell: Number) -> Result {
        Ok(self.unit.load_shell(self.gun(gun)?, read("shell", shell)?)?)
    }

    /// For each gun, the share of a reload that is left to do.
    #[wasm_bindgen(js_name = reloadsLeft)]
    pub fn reloads_left(&self) -> Vec<f64> {
        self.unit.guns().iter().map(Gun::reload_left).collect()
    }

    /// Turns, reloads and steadies the guns for so many seconds, at the end of which the hull is at
    /// `root`. Its `speed` in m/s and its rate of `turn` in rad/s widen the aim circles.
    #[wasm_bindgen(js_name = workGuns)]
    pub fn work_guns(
        &mut self,
        root: Ts<Frame>,
        speed: Number,
        turn: Number,
        seconds: Number,
    ) -> Result {
        let (speed, turn) = (
            check::number("a speed", read("speed", speed)?)?,
            check::number("a turn rate", read("turn", turn)?)?,
        );
        self.unit.work_guns(
            &read_frame("root", root)?,
            speed,
            turn,
            check::duration(read("seconds", seconds)?)?,
        );
        Ok(())
    }

    /// Fires a gun, and gives its shot, or one for each pellet, or none if it cannot fire.
    pub fn fire(&mut self, gun: Number, root: Ts<Frame>) -> Result<Vec<Ts<Shot>>> {
        let (rules, mut shots) = (self.pack.rules()?, Vec::new());
        self.unit.fire_all(self.gun(gun)?, &read_frame("root", root)?, &rules.armor, |launch| {
            shots.push(Shot::from(launch.shot(&rules.air)));
        });
        list(shots)
    }

    /// Its state, as bytes that are the same on every platform.
    pub fn save(&self) -> Vec<u8> {
        self.unit.save()
    }

    /// Goes to the state that a unit of its type was saved in.
    pub fn load(&mut self, bytes: &[u8]) -> Result {
        self.unit = unit::Unit::load(Arc::clone(self.unit.def()), bytes)?;
        Ok(())
    }
}
