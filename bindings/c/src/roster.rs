//! What there is to draw in a battle: its units, what each team has seen, shells and the ground.

use std::mem::MaybeUninit;

use mantlet::{battle::TeamId, frame::plan, person};

use crate::{
    battle::{Arena, BattleId},
    boundary::{Buffer, Status, call, given, missing, narrow},
    context::{Context, Name},
    geometry::{Frame, Vec3},
    pack::UnitTypeId,
    unit::UnitId,
};

/// What a person is doing. A vehicle is always ready.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Phase {
    /// On guard, and free to strike.
    Ready,
    /// A stroke is on its way.
    Striking,
    /// Coming back on guard.
    Recovering,
    /// Off balance.
    Stumbling,
    /// On the ground.
    Down,
}

/// A unit in a battle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Combatant {
    /// For reading its HP, guns, stats and pose. It lasts as long as the battle, which alone changes it.
    pub unit: UnitId,
    /// The frame of its hull, which is where you draw its model.
    pub root: Frame,
    /// In m/s.
    pub velocity: Vec3,
    /// Its own name, such as "red-medium-2".
    pub name: Name,
    /// Its team's index.
    pub team: u32,
    /// What it is doing.
    pub phase: Phase,
    /// Whether it is out of the fight.
    pub is_destroyed: bool,
}

/// What a team knows of an enemy.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Contact {
    /// What it is.
    pub unit_type: UnitTypeId,
    /// The frame of its hull when it was last seen.
    pub root: Frame,
    /// Its velocity then, in m/s.
    pub velocity: Vec3,
    /// When that was, in seconds on the battle's clock.
    pub seen_s: f64,
    /// Its number.
    pub unit: u32,
    /// Whether the team sees it now.
    pub is_in_sight: bool,
}

/// A shell, an arrow or a mine in the air.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Projectile {
    /// In the world, in meters.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// The number of the unit that fired it.
    pub by: u32,
    /// Whether it waits for an enemy.
    pub is_mine: bool,
}

/// Every unit of a battle, wrecks too, in the order of their numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_combatants(
    context: Option<&mut Context>,
    battle: BattleId,
    combatants: *mut Combatant,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { battles, units, names, .. }| {
        // SAFETY: the header's rule for buffers.
        let combatants = unsafe { Buffer::new("combatants", combatants, capacity, count) }?;
        let Arena { fight, lent } = battles.get_mut(battle.bits)?;
        lent.extend(fight.battle.combatants().skip(lent.len()).map(|it| units.lend(battle, it.id)));
        combatants.fill(fight.battle.combatants().map(|it| Combatant {
            unit: lent[it.id.index()],
            root: it.root().into(),
            velocity: it.body.velocity.into(),
            name: names.of(it.name),
            team: it.team.0.into(),
            phase: match it.stance.map(|stance| stance.phase) {
                None | Some(person::Phase::Ready) => Phase::Ready,
                Some(person::Phase::Striking { .. }) => Phase::Striking,
                Some(person::Phase::Recovering) => Phase::Recovering,
                Some(person::Phase::Stumbling) => Phase::Stumbling,
                Some(person::Phase::Down) => Phase::Down,
            },
            is_destroyed: it.unit.is_destroyed(),
        }))
    })
}

/// The living enemies that a team has ever seen. A server can send it these and give nothing away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_contacts(
    context: Option<&mut Context>,
    battle: BattleId,
    team: u32,
    contacts: *mut Contact,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { battles, types, .. }| {
        // SAFETY: the header's rule for buffers.
        let contacts = unsafe { Buffer::new("contacts", contacts, capacity, count) }?;
        let view = battles.get(battle.bits)?.fight.battle.view(TeamId(narrow("team", team)?));
        let view = view.ok_or_else(|| missing("team", team))?;
        contacts.fill(view.known().iter().filter_map(|&id| view.contact(id)).map(|it| Contact {
            unit_type: UnitTypeId { bits: types.id_of(it.def) },
            root: it.def.root(&it.body.frame).into(),
            velocity: it.body.velocity.into(),
            seen_s: it.seen_s,
            unit: it.id.0,
            is_in_sight: it.is_in_sight(),
        }))
    })
}

/// All that is in the air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_projectiles(
    context: Option<&mut Context>,
    battle: BattleId,
    projectiles: *mut Projectile,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for buffers.
        let projectiles = unsafe { Buffer::new("projectiles", projectiles, capacity, count) }?;
        let shells = context.battles.get(battle.bits)?.fight.battle.shells();
        projectiles.fill(shells.iter().map(|shell| Projectile {
            position: shell.flight().position.into(),
            velocity: shell.flight().velocity.into(),
            by: shell.by().0,
            is_mine: shell.is_mine(),
        }))
    })
}

/// The height of the terrain above or below a point, in meters.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_battle_ground(
    context: Option<&mut Context>,
    battle: BattleId,
    point: Vec3,
    height_m: Option<&mut MaybeUninit<f64>>,
) -> Status {
    call(context, |context| {
        let terrain = context.battles.get(battle.bits)?.fight.battle.def().world.terrain();
        given("height_m", height_m)?.write(terrain.height(plan(point.checked("a point")?)));
        Ok(())
    })
}
