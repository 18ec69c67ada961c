//! A whole fight, with its bots.

use std::rc::Rc;

use mantlet::{
    DVec2, DVec3, Fight, Name,
    battle::{self, Command, Order, TeamId, UnitId},
    check,
};
use mantlet_pack::Pack;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    event::{BattleEvent, Verdict},
    pose::Pose,
    unit::Unit,
    value::{Frame, Number, Result, list, read},
};

/// A fight under way, with its bots.
#[wasm_bindgen]
pub struct Battle {
    pack: Rc<Pack>,
    fight: Fight,
}

/// A unit in a battle.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Combatant {
    /// Its own name, such as "red-medium-2".
    name: Name,
    /// Such as "medium".
    unit_type: Name,
    team: TeamId,
    /// The frame of its hull, which is where you draw its model.
    root: Frame,
    /// In m/s.
    velocity: DVec3,
    is_destroyed: bool,
}

/// A unit that joins a battle, and where.
#[derive(Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Deployment {
    /// Its own name, which no other unit of the battle may have.
    name: Name,
    /// Such as "medium".
    unit_type: Name,
    team: TeamId,
    place: DVec2,
    /// If it flies, the height of its keel above the ground or obstacle there. Without it, 0.
    #[tsify(optional)]
    altitude_m: Option<f64>,
    /// Radians to the right of +Z. Without it, 0.
    #[tsify(optional)]
    heading: Option<f64>,
}

/// A shell, an arrow or a mine in the air.
#[derive(Serialize, Tsify)]
pub struct Projectile {
    /// Who fired it.
    by: UnitId,
    position: DVec3,
    /// In m/s.
    velocity: DVec3,
}

impl Battle {
    pub fn new(pack: &Rc<Pack>, fight: Fight) -> Self {
        Self { pack: Rc::clone(pack), fight }
    }

    fn combatant(&self, unit: Number) -> Result<battle::Combatant<'_>> {
        let unit = read("unit", unit)?;
        let found = self.fight.battle.combatant(UnitId(unit));
        found.ok_or_else(|| JsError::new(&format!("there is no unit {unit}")))
    }
}

#[wasm_bindgen]
impl Battle {
    /// Plays one tick with the bots' commands and then these, and gives what happened, each cause
    /// before its effects. If a command is bad, nothing happens at all.
    pub fn step(
        &mut self,
        #[wasm_bindgen(unchecked_optional_param_type = "Command[]")] commands: Option<JsValue>,
    ) -> Result<Vec<Ts<BattleEvent>>> {
        let commands: Vec<Command> = commands.map_or(Ok(Vec::new()), |it| read("commands", it))?;
        for command in &commands {
            if let Order::Aim { mark: Some(mark), .. } = command.order {
                check::mark(mark)?;
            }
        }
        self.fight.step(&commands)?;
        let battle = &self.fight.battle;
        list(battle.events().iter().map(|event| BattleEvent::new(event, battle)))
    }

    /// How many steps it has taken.
    #[wasm_bindgen(getter)]
    pub fn tick(&self) -> f64 {
        self.fight.battle.tick() as f64
    }

    /// The time that one step covers, in seconds.
    #[wasm_bindgen(getter, js_name = tickS)]
    pub fn tick_s(&self) -> f64 {
        self.fight.battle.def().tick_s
    }

    /// How it ended, once it has.
    #[wasm_bindgen(getter)]
    pub fn verdict(&self) -> Result<Option<Ts<Verdict>>> {
        Ok(self.fight.battle.verdict().map(|it| Verdict::from(it).into_ts()).transpose()?)
    }

    /// A hash of every bit of its state. Peers that differ in it have diverged.
    pub fn hash(&self) -> u64 {
        self.fight.battle.state_hash()
    }

    /// Every unit, wrecks too, in the order of their numbers.
    pub fn combatants(&self) -> Result<Vec<Ts<Combatant>>> {
        list(self.fight.battle.combatants().map(|it| Combatant {
            name: it.name.clone(),
            unit_type: it.unit.def().name.clone(),
            team: it.team,
            root: it.root().into(),
            velocity: it.body.velocity,
            is_destroyed: it.unit.is_destroyed(),
        }))
    }

    /// All that is in the air.
    pub fn projectiles(&self) -> Result<Vec<Ts<Projectile>>> {
        list(self.fight.battle.shells().iter().map(|shell| {
            let flight = shell.flight();
            Projectile { by: shell.by(), position: flight.position, velocity: flight.velocity }
        }))
    }

    /// Sets a pose of its type to one unit as it stands now.
    pub fn place(&self, pose: &mut Pose, unit: Number) -> Result {
        let combatant = self.combatant(unit)?;
        pose.check_for(combatant.unit)?;
        pose.pose = combatant.pose();
        Ok(())
    }

    /// A copy of one unit as it is now, to read its HP and stats from.
    pub fn unit(&self, unit: Number) -> Result<Unit> {
        Ok(Unit::new(&self.pack, self.combatant(unit)?.unit.clone()))
    }

    /// Brings in one more unit without a bot, such as a player's next life, and gives its number.
    pub fn deploy(&mut self, deployment: Ts<Deployment>) -> Result<u32> {
        let Deployment { name, unit_type, team, place, altitude_m, heading } =
            read("deployment", deployment)?;
        let (battle, def) = (&mut self.fight.battle, self.pack.unit(&unit_type)?);
        let (altitude_m, heading) = (altitude_m.unwrap_or(0.0), heading.unwrap_or(0.0));
        let deployment = check::deployment(battle, name, def, team, place, altitude_m, heading)?;
        Ok(battle.deploy(&deployment)?.0)
    }

    /// Gives a unit to the bot of this name, or with none, to a player.
    #[wasm_bindgen(js_name = setBot)]
    pub fn set_bot(&mut self, unit: Number, bot: Option<String>) -> Result {
        let unit = self.combatant(unit)?.id;
        match bot {
            Some(bot) => {
                self.fight.bots.take_over(&self.fight.battle, unit, self.pack.bot(&bot)?)?
            }
            None => self.fight.bots.release(unit),
        }
        Ok(())
    }

    /// A complete copy with its bots: a snapshot to roll back to.
    #[wasm_bindgen(js_name = clone)]
    pub fn snapshot(&self) -> Self {
        Self::new(&self.pack, self.fight.clone())
    }

    /// Its state and its bots', as bytes that are the same on every platform.
    pub fn save(&self) -> Vec<u8> {
        self.fight.save()
    }

    /// Goes to the state that a battle of the same scenario was saved in. It must have a unit of
    /// each type that was deployed in that one.
    pub fn load(&mut self, bytes: &[u8]) -> Result {
        Ok(self.fight.load(bytes)?)
    }
}
