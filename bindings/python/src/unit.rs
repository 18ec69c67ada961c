//! One unit's state, for a program that owns motion and the world.

use std::cell::RefCell;

use mantlet::{
    Invalid, Name,
    armor::Tracer,
    arms::Stroke,
    check::{self, duration, number},
    damage::{Blaster, Harm, HealthEvent},
    hull::Probe,
    motion::Helm,
    stats::Stat,
    unit::{self, Thrust},
};
use mantlet_lab::{
    account::{Damage, LayerHit},
    story::Injury,
};
use mantlet_pack::Fault;
use mantlet_store::CharacterFile;
use pyo3::{prelude::*, types::PyType};
use serde_json::{Map, Value as Json, json};

use crate::{
    convert::{Data, Result, choice, data, index_of, vector},
    flight::Launch,
    frame::{Frame, root},
    names,
    pack::Pack,
};

thread_local! {
    /// Memory that shots reuse. No Python runs while it is borrowed.
    static WORK: RefCell<(Tracer, Blaster)> = RefCell::default();
}

/// A tank, an airship or a person, which takes hits, burns, is repaired, reloads and gives its stats.
///
/// You own motion and the world, and say where it stands with `frame=`; without that it is at the
/// origin. Its luck follows from `seed` and `id`. Calls that may hurt it return a list of events.
#[pyclass(module = "mantlet")]
#[derive(Clone)]
pub struct Unit {
    pub unit: unit::Unit,
    pub pack: Pack,
}

#[pymethods]
impl Unit {
    #[new]
    #[pyo3(signature = (name, *, seed = 1, id = 0, pack = None))]
    fn new(name: &str, seed: u64, id: u32, pack: Option<&Bound<PyAny>>) -> Result<Self> {
        let pack = Pack::of(pack)?;
        Ok(Self { unit: unit::Unit::new(pack.loaded.unit(name)?, seed, id)?, pack })
    }

    /// The name of its type.
    #[getter]
    fn name(&self) -> &str {
        &self.unit.def().name
    }

    /// Whether it is out of the fight.
    #[getter]
    fn destroyed(&self) -> bool {
        self.unit.is_destroyed()
    }

    /// The HP that each component has left.
    #[getter]
    fn hp<'py>(&self, py: Python<'py>) -> Result<Data<'py>> {
        let (anatomy, health) = (&self.unit.def().anatomy, self.unit.health());
        let hp = |id| (anatomy.component(id).name.to_string(), health.hp(id).into());
        data(py, anatomy.ids().map(hp).collect::<Map<_, _>>().into())
    }

    /// The fires, wounds and repairs under way: `condition`, `component`, `left_s` and `stacks`.
    #[getter]
    fn conditions<'py>(&self, py: Python<'py>) -> Result<Data<'py>> {
        let all = self.unit.health().conditions().iter().map(|it| {
            let component = &self.unit.def().anatomy.component(it.component).name;
            json!({"condition": it.def.name, "component": component, "left_s": it.left_s, "stacks": it.stacks})
        });
        data(py, all.collect::<Json>())
    }

    /// Each gun's `name`, `shell`, `loaded`, `works`, `yaw_rad`, `pitch_rad` and `aim_circle_rad`.
    #[getter]
    fn guns<'py>(&self, py: Python<'py>) -> Result<Data<'py>> {
        let guns = self.unit.guns().iter().zip(&self.unit.def().mounts).enumerate();
        let all = guns.map(|(index, (gun, mount))| {
            json!({
                "name": mount.gun.name,
                "shell": mount.gun.shells[gun.shell()].name,
                "loaded": gun.is_loaded(),
                "works": self.unit.gun_works(index),
                "yaw_rad": gun.aim().yaw,
                "pitch_rad": gun.aim().pitch,
                "aim_circle_rad": self.unit.aim_circle(index),
            })
        });
        data(py, all.collect::<Json>())
    }

    /// A stat as it is now, such as "top-speed" or "reload", in SI units and radians.
    #[pyo3(signature = (name, gun = 0))]
    fn stat(&self, name: &str, gun: usize) -> Result<f64> {
        Ok(self.unit.gun_stat(self.stat_of(name, gun)?, gun))
    }

    /// Why a stat has its value, in words.
    #[pyo3(signature = (name, gun = 0))]
    fn explain(&self, name: &str, gun: usize) -> Result<String> {
        Ok(self.unit.explain_gun(self.stat_of(name, gun)?, gun).to_string())
    }

    /// Lets fires burn, engineers work and tools wear. Guns have `work_guns`.
    fn advance<'py>(&mut self, py: Python<'py>, time_s: f64) -> Result<Data<'py>> {
        let (time_s, mut events) = (duration(time_s)?, Vec::new());
        self.unit.advance(time_s, &mut events);
        data(py, self.tell(&events))
    }

    /// Has a gun follow a point of the world that moves at `velocity`, or with None, hold still.
    #[pyo3(signature = (point, *, velocity = [0.0; 3], gun = 0))]
    fn aim(&mut self, point: Option<[f64; 3]>, velocity: [f64; 3], gun: usize) -> Result<()> {
        Ok(self.unit.aim(gun, names::mark(point, velocity)?)?)
    }

    /// Has a gun load this shell from now on. A change takes a whole reload.
    #[pyo3(signature = (shell, *, gun = 0))]
    fn load_shell(&mut self, shell: &str, gun: usize) -> Result<()> {
        Ok(self.unit.load_shell(gun, names::shell(&self.unit, gun, shell)?)?)
    }

    /// Turns, reloads and steadies the guns. The hull's own motion widens their aim circles.
    #[pyo3(signature = (time_s, *, frame = None, speed_m_s = 0.0, turn_rad_s = 0.0))]
    fn work_guns(
        &mut self,
        time_s: f64,
        frame: Option<&Frame>,
        speed_m_s: f64,
        turn_rad_s: f64,
    ) -> Result<()> {
        let (speed, turn) = (number("speed_m_s", speed_m_s)?, number("turn_rad_s", turn_rad_s)?);
        self.unit.work_guns(&root(frame), speed, turn, duration(time_s)?);
        Ok(())
    }

    /// Fires a gun, and returns what leaves it: a shell, its pellets, or nothing if it is not ready.
    #[pyo3(signature = (*, frame = None, gun = 0))]
    fn fire(&mut self, frame: Option<&Frame>, gun: usize) -> Result<Vec<Launch>> {
        let gun = check::gun(&self.unit, gun)?;
        let (rules, mut all) = (self.pack.loaded.rules()?, Vec::new());
        let take = |launch| all.push(Launch { launch, air: rules.air });
        self.unit.fire_all(gun, &root(frame), &rules.armor, take);
        Ok(all)
    }

    /// Takes a shell that flies straight, and its burst. Returns `outcome`, `hits` and `events`.
    #[pyo3(signature = (launch, *, frame = None))]
    fn take_shot<'py>(
        &mut self,
        py: Python<'py>,
        launch: &Launch,
        frame: Option<&Frame>,
    ) -> Result<Data<'py>> {
        let (def, rules) = (self.unit.def().clone(), self.pack.loaded.rules()?);
        let (shot, pose) = (launch.launch.shot(&rules.air), self.unit.pose(root(frame)));
        let mut events = Vec::new();
        let mut taken = WORK.with_borrow_mut(|(tracer, blaster)| {
            let passage = tracer.shoot(&def.hull, &pose, &shot, &rules.armor);
            self.unit.take_shell((shot.shell, passage), &pose, &rules.armor, blaster, &mut events);
            let hits: Vec<_> = passage.hits.iter().map(|hit| LayerHit::new(&def, hit)).collect();
            json!({"outcome": passage.outcome, "hits": hits})
        });
        taken["events"] = self.tell(&events);
        data(py, taken)
    }

    /// Takes a blow from outside its hull along a line. Returns `wounds` and `events`.
    ///
    /// The place that strikes is `along_m` from the weapon's butt, and moves at `speed_m_s`.
    #[pyo3(signature = (weapon, origin, direction, *, along_m, speed_m_s, stroke = "cut", frame = None))]
    #[expect(clippy::too_many_arguments, reason = "Python names them")]
    fn take_blow<'py>(
        &mut self,
        py: Python<'py>,
        weapon: &str,
        origin: [f64; 3],
        direction: [f64; 3],
        along_m: f64,
        speed_m_s: f64,
        stroke: &str,
        frame: Option<&Frame>,
    ) -> Result<Data<'py>> {
        let (along_m, speed_m_s) =
            (check::amount("along_m", along_m)?, check::amount("speed_m_s", speed_m_s)?);
        let (weapon, rules) = (self.pack.loaded.weapon(weapon)?, self.pack.loaded.arms()?);
        let stroke = choice("stroke", stroke, &Stroke::ALL)?;
        let strike = weapon.strike_at(stroke, along_m, speed_m_s, &rules);
        let thrust =
            Thrust { strike, ray: check::ray(origin.into(), direction.into())?, part: None };
        let (pose, mut events) = (self.unit.pose(root(frame)), Vec::new());
        let wounds = self.unit.trace_strike(&thrust, &pose, &rules, &mut Probe::default())?;
        let mut injuries = Vec::new();
        for wound in &wounds {
            let earlier = events.len();
            self.unit.take_wound(wound, &mut events)?;
            let damage = events[earlier..].iter().filter_map(|it| Damage::new(self.unit.def(), it));
            injuries.push(Injury { damage: damage.collect(), ..Injury::new(wound) });
        }
        data(py, json!({"wounds": injuries, "events": self.tell(&events)}))
    }

    /// Takes harm from anything else, before the component's multiplier for that type of damage.
    fn take_harm<'py>(
        &mut self,
        py: Python<'py>,
        component: &str,
        hp: f64,
        damage_type: &str,
    ) -> Result<Data<'py>> {
        self.pack.loaded.check_one("damage_type", damage_type)?;
        let component = names::component(self.unit.def(), component)?;
        let harm = Harm { component, damage_type: Name::new(damage_type), amount: hp };
        self.change(py, |unit, events| unit.take_harm(&harm, events))
    }

    /// Sets a component's HP, within its range.
    fn set_hp<'py>(&mut self, py: Python<'py>, component: &str, hp: f64) -> Result<Data<'py>> {
        let component = names::component(self.unit.def(), component)?;
        self.change(py, |unit, events| unit.set_hp(component, hp, events))
    }

    /// Starts a condition, such as "fire", on a component. With `on=False` it ends it.
    #[pyo3(signature = (condition, component, *, on = true))]
    fn set_condition<'py>(
        &mut self,
        py: Python<'py>,
        condition: &str,
        component: &str,
        on: bool,
    ) -> Result<Data<'py>> {
        let condition = self.pack.loaded.condition(condition)?;
        let component = names::component(self.unit.def(), component)?;
        self.change(py, |unit, events| match on {
            true => unit.start_condition(&condition, component, events),
            false => unit.cancel_condition(&condition.name, component, events),
        })
    }

    /// Switches a tool, such as "kerosene", on or off.
    #[pyo3(signature = (tool, *, on = true))]
    fn use_tool<'py>(&mut self, py: Python<'py>, tool: &str, on: bool) -> Result<Data<'py>> {
        let tool = names::tool(self.unit.def(), tool)?;
        self.change(py, |unit, events| unit.use_tool(tool, on, events))
    }

    /// Puts a character, by name or file, at a station such as "gunner".
    fn assign(&mut self, station: &str, character: &str) -> Result<()> {
        let holder = CharacterFile::open(&self.pack.loaded, character)?;
        Ok(self.unit.assign(station, holder.sheet())?)
    }

    /// What acts on an airship, for your own physics: `force_n`, `torque_n_m`, `mass_kg` and `yaw_inertia_kg_m2`.
    ///
    /// Vectors are in the world. The force includes the weight, and the levers are from -1 to 1.
    #[pyo3(signature = (*, throttle = 0.0, rudder = 0.0, lift = 0.0, frame = None, velocity = [0.0; 3], spin = [0.0; 3]))]
    #[expect(clippy::too_many_arguments, reason = "Python names them")]
    fn forces<'py>(
        &self,
        py: Python<'py>,
        throttle: f64,
        rudder: f64,
        lift: f64,
        frame: Option<&Frame>,
        velocity: [f64; 3],
        spin: [f64; 3],
    ) -> Result<Data<'py>> {
        let no_ship = || Fault::new(format!("`{}` is no airship", self.name()));
        let ship = self.unit.airframe().ok_or_else(no_ship)?;
        let helm = check::helm(Helm { throttle, rudder, lift })?;
        let (velocity, spin) = (vector("velocity", velocity)?, vector("spin", spin)?);
        let forces =
            ship.forces(&root(frame), velocity, spin, helm, &self.pack.loaded.rules()?.air);
        let all = json!({
            "force_n": forces.force(),
            "torque_n_m": forces.torque,
            "mass_kg": ship.mass_kg(),
            "yaw_inertia_kg_m2": ship.yaw_inertia_kg_m2(),
        });
        data(py, all)
    }

    /// Its state, as bytes that are the same on every platform and in every binding.
    fn snapshot(&self) -> Vec<u8> {
        self.unit.save()
    }

    /// Goes to the state that `snapshot` gave for a unit of this type.
    fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        self.unit = unit::Unit::load(self.unit.def().clone(), snapshot)?;
        Ok(())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Saved)> {
        let saved = (self.pack.clone(), self.name().into(), self.snapshot());
        Ok((py.get_type::<Self>().getattr("_load")?, saved))
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, pack: &Pack, name: &str, snapshot: &[u8]) -> Result<Self> {
        Ok(Self { unit: unit::Unit::load(pack.loaded.unit(name)?, snapshot)?, pack: pack.clone() })
    }

    fn __repr__(&self) -> String {
        let hp = self.unit.def().anatomy.vital().map(|core| self.unit.health().hp(core));
        let hp = hp.map_or(String::new(), |hp| format!(", {hp:.0} HP"));
        format!("<Unit {}{}>", self.name(), if self.destroyed() { ", destroyed" } else { &hp })
    }
}

type Saved = (Pack, String, Vec<u8>);

impl Unit {
    fn stat_of(&self, typed: &str, gun: usize) -> Result<Stat> {
        let index = index_of("stat", &typed.replace('_', "-"), Stat::ALL.map(Stat::name))?;
        Ok(check::stat(&self.unit, Stat::ALL[index], gun)?)
    }

    fn change<'py>(
        &mut self,
        py: Python<'py>,
        change: impl FnOnce(&mut unit::Unit, &mut Vec<HealthEvent>) -> Result<(), Invalid>,
    ) -> Result<Data<'py>> {
        let mut events = Vec::new();
        change(&mut self.unit, &mut events)?;
        data(py, self.tell(&events))
    }

    fn tell(&self, events: &[HealthEvent]) -> Json {
        events.iter().map(|event| names::health_event(self.unit.def(), event)).collect()
    }
}
