//! The classes of `mantlet.orders` as the engine's commands.

use mantlet::{
    Name,
    arms::Stroke,
    battle::{Battle, Combatant, Command, Move, Order, TeamId},
    motion::{Helm, Steering},
    person::Defense,
};
use mantlet_pack::Fault;
use pyo3::{exceptions::PyTypeError, prelude::*};

use crate::{
    convert::{Result, choice, index_of},
    names,
};

/// The unit of this name.
pub fn combatant<'b>(battle: &'b Battle, typed: &str) -> Result<Combatant<'b>, Fault> {
    let name = Name::new(typed);
    let known = || battle.combatants().map(|it| it.name.as_str());
    let found = battle.combatants().find(|it| *it.name == name);
    found.ok_or_else(|| Fault::unknown("unit", typed, known()))
}

/// The team of this name.
pub fn team(battle: &Battle, typed: &str) -> Result<TeamId, Fault> {
    Ok(TeamId(index_of("team", typed, battle.def().teams.iter().map(|it| it.as_str()))? as u8))
}

pub fn command(battle: &Battle, given: &Bound<PyAny>) -> Result<Command> {
    let no_order = || PyTypeError::new_err(format!("{given:?} is not one of mantlet.orders"));
    let kind = given.get_type().name()?;
    let text = |name| given.getattr(name)?.extract::<String>();
    let lever = |name| given.getattr(name)?.extract::<f64>();
    let gun = || given.getattr("gun")?.extract::<u8>();

    let who =
        combatant(battle, &given.getattr("unit").map_err(|_| no_order())?.extract::<String>()?)?;
    let def = who.unit.def();
    let order = match kind.to_str()? {
        "Drive" => Order::Drive(Steering { throttle: lever("throttle")?, steer: lever("steer")? }),
        "Fly" => {
            let (throttle, rudder, lift) = (lever("throttle")?, lever("rudder")?, lever("lift")?);
            Order::Fly(Helm { throttle, rudder, lift })
        }
        "Use" => {
            let tool = names::tool(def, &text("tool")?)? as u8;
            Order::Use { tool, on: given.getattr("on")?.is_truthy()? }
        }
        "Post" => {
            let component: Option<String> = given.getattr("component")?.extract()?;
            let component = component.map(|it| names::component(def, &it)).transpose()?;
            Order::Post { station: names::station(def, &text("station")?)? as u8, component }
        }
        "Aim" => {
            let (point, velocity) = (given.getattr("point")?, given.getattr("velocity")?);
            Order::Aim { gun: gun()?, mark: names::mark(point.extract()?, velocity.extract()?)? }
        }
        "Load" => {
            let shell = names::shell(who.unit, gun()?.into(), &text("shell")?)?;
            Order::Load { gun: gun()?, shell: shell as u8 }
        }
        "Fire" => Order::Fire { gun: gun()? },
        "Attack" => Order::Move(Move::Attack {
            target: combatant(battle, &text("target")?)?.id,
            stroke: choice("stroke", &text("stroke")?, &Stroke::ALL)?,
        }),
        "Guard" => {
            let all = [Defense::Dodge, Defense::Block, Defense::Parry];
            Order::Move(Move::Guard(choice("defense", &text("defense")?, &all)?))
        }
        "Wait" => Order::Move(Move::Wait),
        "Decide" => Order::Move(Move::Decide),
        "Join" => Order::Move(Move::Join(team(battle, &text("team")?)?)),
        _ => return Err(no_order().into()),
    };
    Ok(Command { unit: who.id, order })
}
