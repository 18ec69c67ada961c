//! A whole fight, with its bots.

use std::time::Instant;

use mantlet::{
    Fight, Name,
    battle::{Command, Verdict},
    check,
    motion::Body,
};
use mantlet_lab::story::Narrator;
use pyo3::{prelude::*, types::PyType};
use serde_json::{Value as Json, json};

use crate::{
    convert::{Data, Result, data},
    orders::{combatant, command, team},
    pack::Pack,
    unit::Unit,
    wait::PATIENCE,
};

/// A scenario under way. Its bots command every unit that you do not `release`.
///
/// The same scenario, seed and orders give the same `state_hash` everywhere. A battle can be copied
/// and pickled, bots and all.
#[pyclass(module = "mantlet")]
#[derive(Clone)]
pub struct Battle {
    fight: Fight,
    narrator: Narrator,
    pack: Pack,
    scenario: String,
    /// Those that `deploy` brought in. A snapshot can be restored only where their types are known.
    latecomers: Vec<Latecomer>,
}

/// A unit's name, type, team and place.
type Latecomer = (String, String, String, [f64; 2]);

/// The pack, the scenario, the latecomers and a snapshot.
type Saved = (Pack, String, Vec<Latecomer>, Vec<u8>);

#[pymethods]
impl Battle {
    #[new]
    #[pyo3(signature = (scenario, *, seed = 1, pack = None))]
    fn new(py: Python, scenario: &str, seed: u64, pack: Option<&Bound<PyAny>>) -> Result<Self> {
        let pack = Pack::of(pack)?;
        py.detach(|| Self::start(pack, scenario, seed))
    }

    /// How many steps it has taken.
    #[getter]
    fn tick(&self) -> u64 {
        self.fight.battle.tick()
    }

    /// How long it has lasted, in seconds.
    #[getter]
    fn time_s(&self) -> f64 {
        self.fight.battle.time_s()
    }

    /// Whether it is won or drawn.
    #[getter]
    fn over(&self) -> bool {
        self.fight.battle.verdict().is_some()
    }

    /// The team that won, if one has.
    #[getter]
    fn winner(&self) -> Option<&str> {
        let Some(Verdict::Won(team)) = self.fight.battle.verdict() else { return None };
        Some(&self.fight.battle.def().teams[team.index()])
    }

    /// A hash of every bit of its state, as 16 hexadecimal digits.
    #[getter]
    fn state_hash(&self) -> String {
        format!("{:016x}", self.fight.battle.state_hash())
    }

    /// Plays one tick with these `mantlet.orders`, and returns its events.
    ///
    /// If an order is bad, nothing happens at all.
    #[pyo3(signature = (*orders))]
    fn step<'py>(&mut self, py: Python<'py>, orders: Vec<Bound<PyAny>>) -> Result<Data<'py>> {
        let commands = orders.iter().map(|order| command(&self.fight.battle, order));
        let commands = commands.collect::<Result<Vec<_>>>()?;
        py.detach(|| self.advance(&commands))?;
        self.news(py)
    }

    /// Plays on until it is over, or for at most `time_s`, and returns the events.
    #[pyo3(signature = (time_s = None))]
    fn play<'py>(&mut self, py: Python<'py>, time_s: Option<f64>) -> Result<Data<'py>> {
        let time_s = time_s.map_or(Ok(f64::INFINITY), |it| check::amount("time_s", it))?;
        let ticks = (time_s / self.fight.battle.def().tick_s).round() as u64;
        let last = self.tick().saturating_add(ticks);
        let is_due = |it: &Self| !it.over() && it.tick() < last;
        while is_due(self) {
            py.check_signals()?;
            py.detach(|| -> Result<()> {
                let start = Instant::now();
                while is_due(self) && start.elapsed() < PATIENCE {
                    self.advance(&[])?;
                }
                Ok(())
            })?;
        }
        self.news(py)
    }

    /// A row for every unit, wrecks too: its name, type and team, HP, and where it is and goes.
    fn units<'py>(&self, py: Python<'py>) -> Result<Data<'py>> {
        let battle = &self.fight.battle;
        let rows = battle.combatants().map(|it| {
            let (def, mut row) = (it.unit.def(), row(it.name, &it.unit.def().name, it.body));
            row["team"] = json!(battle.def().teams[it.team.index()]);
            row["hp_left"] = def.anatomy.vital().map(|core| it.unit.health().hp(core)).into();
            row["destroyed"] = it.unit.is_destroyed().into();
            row
        });
        data(py, rows.collect::<Json>())
    }

    /// A copy of one unit, with its components, stats and guns. Changing it does not change the battle.
    fn unit(&self, name: &str) -> Result<Unit> {
        let unit = combatant(&self.fight.battle, name)?.unit.clone();
        Ok(Unit { unit, pack: self.pack.clone() })
    }

    /// What a team knows of its living enemies: where each is if it is `in_sight`, or was at `seen_s`.
    fn contacts<'py>(&self, py: Python<'py>, team: &str) -> Result<Data<'py>> {
        let battle = &self.fight.battle;
        let view = battle.view(self::team(battle, team)?).expect("it was just found");
        let rows = view.known().iter().filter_map(|&id| {
            let it = view.contact(id)?;
            let mut row = row(battle.combatant(id)?.name, &it.def.name, it.body);
            (row["in_sight"], row["seen_s"]) = (it.is_in_sight().into(), it.seen_s.into());
            Some(row)
        });
        data(py, rows.collect::<Json>())
    }

    /// The shells in the air: `by`, `position_m` and `velocity_m_s`.
    fn shells<'py>(&self, py: Python<'py>) -> Result<Data<'py>> {
        let rows = self.fight.battle.shells().iter().map(|shell| {
            let (by, now) = (self.fight.battle.combatant(shell.by()), shell.flight());
            json!({"by": by.map(|it| it.name), "position_m": now.position, "velocity_m_s": now.velocity})
        });
        data(py, rows.collect::<Json>())
    }

    /// Takes a unit from its bot, so that only your orders move it.
    fn release(&mut self, unit: &str) -> Result<()> {
        self.fight.bots.release(combatant(&self.fight.battle, unit)?.id);
        Ok(())
    }

    /// Gives a unit to a bot; `mantlet.list("bots")` names them.
    fn hand_over(&mut self, unit: &str, bot: &str) -> Result<()> {
        let Fight { battle, bots, .. } = &mut self.fight;
        Ok(bots.take_over(battle, combatant(battle, unit)?.id, self.pack.loaded.bot(bot)?)?)
    }

    /// Brings in one more `unit`, called `name` and without a bot, at (x, z) on the ground plan in meters.
    #[pyo3(signature = (name, unit, team, place, *, heading_rad = 0.0, altitude_m = 0.0))]
    fn deploy(
        &mut self,
        name: String,
        unit: String,
        team: String,
        place: [f64; 2],
        heading_rad: f64,
        altitude_m: f64,
    ) -> Result<()> {
        let battle = &mut self.fight.battle;
        let (def, side) = (self.pack.loaded.unit(&unit)?, self::team(battle, &team)?);
        let (own, at) = (Name::new(&name), place.into());
        let deployment = check::deployment(battle, own, def, side, at, altitude_m, heading_rad)?;
        battle.deploy(&deployment)?;
        self.narrator = Narrator::new(battle);
        self.latecomers.retain(|(earlier, ..)| Name::new(earlier) != deployment.name);
        self.latecomers.push((name, unit, team, place));
        Ok(())
    }

    /// Its state and its bots', as bytes that are the same on every platform and in every binding.
    fn snapshot(&self) -> Vec<u8> {
        self.fight.save()
    }

    /// Goes to the state that `snapshot` gave for a battle of this scenario.
    ///
    /// It must have a unit of each type that was deployed in that one.
    fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        self.fight.load(snapshot)?;
        self.narrator = Narrator::new(&self.fight.battle);
        Ok(())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Saved)> {
        let (pack, scenario) = (self.pack.clone(), self.scenario.clone());
        let saved = (pack, scenario, self.latecomers.clone(), self.snapshot());
        Ok((py.get_type::<Self>().getattr("_load")?, saved))
    }

    #[classmethod]
    fn _load(
        _class: &Bound<PyType>,
        pack: &Pack,
        scenario: &str,
        latecomers: Vec<Latecomer>,
        snapshot: &[u8],
    ) -> Result<Self> {
        let mut battle = Self::start(pack.clone(), scenario, 0)?;
        for (name, unit, team, place) in latecomers {
            battle.deploy(name, unit, team, place, 0.0, 0.0)?;
        }
        battle.restore(snapshot).map(|()| battle)
    }

    fn __repr__(&self) -> String {
        let end = match self.winner() {
            Some(team) => format!(", won by {team}"),
            None => if self.over() { ", drawn" } else { "" }.into(),
        };
        let seed = self.fight.battle.seed();
        format!("<Battle {}, seed {seed}, at {:.1} s{end}>", self.scenario, self.time_s())
    }
}

impl Battle {
    fn start(pack: Pack, scenario: &str, seed: u64) -> Result<Self> {
        let fight = pack.loaded.scenario(scenario)?.start(seed)?;
        let narrator = Narrator::new(&fight.battle);
        Ok(Self { fight, narrator, pack, scenario: scenario.into(), latecomers: Vec::new() })
    }

    fn advance(&mut self, commands: &[Command]) -> Result<()> {
        self.fight.step(commands)?;
        self.narrator.follow(&self.fight.battle);
        Ok(())
    }

    /// The events that have not been told yet.
    fn news<'py>(&mut self, py: Python<'py>) -> Result<Data<'py>> {
        let news = serde_json::to_value(&self.narrator.entries)?;
        self.narrator.entries.clear();
        data(py, news)
    }
}

/// What anyone who sees a unit knows of it. The position is that of the middle of its underside.
fn row(name: &Name, unit: &Name, body: &Body) -> Json {
    json!({
        "name": name,
        "unit": unit,
        "position_m": body.position(),
        "velocity_m_s": body.velocity,
        "heading_rad": body.heading,
    })
}
