//! A whole fight with its bots: stepping it, and going back in it.

use std::{ffi::c_char, mem::MaybeUninit, sync::Arc};

use mantlet::{DVec2, Fight, battle, check};

use crate::{
    boundary::{Buffer, NONE, Status, array, call, given, missing, narrow, utf8},
    command::Command,
    context::Context,
    event::Event,
    pack::UnitTypeId,
    unit::UnitId,
};

/// A fight under way, with its bots. Its units go by their numbers, which count from 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BattleId {
    pub bits: u64,
}

/// How a battle stands.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Verdict {
    /// It goes on.
    Undecided,
    /// Only one team has units left.
    Won,
    /// No team has.
    AllDestroyed,
    /// Several still have at the time limit.
    OutOfTime,
}

/// A battle as a whole.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BattleInfo {
    /// How many steps it has taken.
    pub tick: u64,
    /// The time that one step covers, in seconds.
    pub tick_s: f64,
    /// How long it has lasted, in seconds.
    pub time_s: f64,
    /// How it stands. It can be stepped on after a verdict, which then stays.
    pub verdict: Verdict,
    /// The team that has won, or `MANTLET_NONE`.
    pub winner: u32,
    /// How many teams it has.
    pub team_count: u32,
}

/// A unit that joins a battle, and where.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Deployment {
    /// What it is.
    pub unit_type: UnitTypeId,
    /// Its team's index.
    pub team: u32,
    /// On the ground plan, in meters.
    pub x: f64,
    /// On the ground plan, in meters.
    pub z: f64,
    /// If it flies, the height of its keel above the ground or obstacle there, in meters.
    pub altitude_m: f64,
    /// Radians to the right of +Z.
    pub heading: f64,
}

pub struct Arena {
    pub fight: Fight,
    /// The ids that its units have been lent out under, by their numbers.
    pub lent: Vec<UnitId>,
}

/// Starts the scenario of this name. The same packs, seed and commands give the same bits everywhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_create_battle(
    context: Option<&mut Context>,
    scenario: *const c_char,
    seed: u64,
    battle: Option<&mut MaybeUninit<BattleId>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for strings.
        let scenario = context.loaded.pack.scenario(unsafe { utf8("scenario", scenario) }?)?;
        let arena = Arena { fight: scenario.start(seed)?, lent: Vec::new() };
        given("battle", battle)?.write(BattleId { bits: context.battles.add(arena) });
        Ok(())
    })
}

/// Frees a battle with its units.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_destroy_battle(
    context: Option<&mut Context>,
    battle: BattleId,
) -> Status {
    call(context, |Context { battles, units, .. }| {
        battles.remove(battle.bits)?.lent.into_iter().try_for_each(|unit| units.remove(unit))
    })
}

/// Plays one tick with the bots' commands and then these. If one is bad, nothing happens at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_step(
    context: Option<&mut Context>,
    battle: BattleId,
    commands: *const Command,
    command_count: u32,
) -> Status {
    call(context, |Context { battles, work, .. }| {
        work.commands.clear();
        // SAFETY: the header's rule for arrays.
        for command in unsafe { array("commands", commands, command_count) }? {
            work.commands.push(command.checked()?);
        }
        battles.get_mut(battle.bits)?.fight.step(&work.commands)?;
        Ok(())
    })
}

/// Checks a command as a step would, so that a server can drop one bad command and keep the rest.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_battle_check(
    context: Option<&mut Context>,
    battle: BattleId,
    command: Option<&Command>,
) -> Status {
    call(context, |context| {
        let command = given("command", command)?.checked()?;
        Ok(context.battles.get(battle.bits)?.fight.battle.check(&command)?)
    })
}

/// What happened in the last step, in order, each cause before its effects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_events(
    context: Option<&mut Context>,
    battle: BattleId,
    events: *mut Event,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { battles, names, .. }| {
        // SAFETY: the header's rule for buffers.
        let events = unsafe { Buffer::new("events", events, capacity, count) }?;
        let happened = battles.get(battle.bits)?.fight.battle.events();
        events.fill(happened.iter().map(|event| Event::new(event, names)))
    })
}

/// A battle's clock and verdict.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_battle_info(
    context: Option<&mut Context>,
    battle: BattleId,
    info: Option<&mut MaybeUninit<BattleInfo>>,
) -> Status {
    call(context, |context| {
        let battle = &context.battles.get(battle.bits)?.fight.battle;
        let (verdict, winner) = match battle.verdict() {
            None => (Verdict::Undecided, NONE),
            Some(battle::Verdict::Won(team)) => (Verdict::Won, team.0.into()),
            Some(battle::Verdict::AllDestroyed) => (Verdict::AllDestroyed, NONE),
            Some(battle::Verdict::OutOfTime) => (Verdict::OutOfTime, NONE),
        };
        given("info", info)?.write(BattleInfo {
            tick: battle.tick(),
            tick_s: battle.def().tick_s,
            time_s: battle.time_s(),
            verdict,
            winner,
            team_count: battle.def().teams.len() as u32,
        });
        Ok(())
    })
}

/// Brings in one more unit without a bot, such as a player's next life, and gives its number. No
/// other unit of the battle may have its `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_deploy(
    context: Option<&mut Context>,
    battle: BattleId,
    name: *const c_char,
    deployment: Option<&Deployment>,
    unit: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |Context { battles, types, .. }| {
        // SAFETY: the header's rule for strings.
        let (name, unit) = (unsafe { utf8("name", name) }?.into(), given("unit", unit)?);
        let &Deployment { unit_type, team, x, z, altitude_m, heading } =
            given("deployment", deployment)?;
        let battle = &mut battles.get_mut(battle.bits)?.fight.battle;
        let def = Arc::clone(types.get(unit_type.bits)?);
        let (team, place) = (battle::TeamId(narrow("team", team)?), DVec2::new(x, z));
        let deployment = check::deployment(battle, name, def, team, place, altitude_m, heading)?;
        unit.write(battle.deploy(&deployment)?.0);
        Ok(())
    })
}

/// Takes a unit from its bot, for a player.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_battle_remove_bot(
    context: Option<&mut Context>,
    battle: BattleId,
    unit: u32,
) -> Status {
    call(context, |context| {
        let fight = &mut context.battles.get_mut(battle.bits)?.fight;
        fight.battle.combatant(battle::UnitId(unit)).ok_or_else(|| missing("unit", unit))?;
        fight.bots.release(battle::UnitId(unit));
        Ok(())
    })
}

/// Gives a unit to the bot of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_set_bot(
    context: Option<&mut Context>,
    battle: BattleId,
    unit: u32,
    bot: *const c_char,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for strings.
        let bot = context.loaded.pack.bot(unsafe { utf8("bot", bot) }?)?;
        let fight = &mut context.battles.get_mut(battle.bits)?.fight;
        Ok(fight.bots.take_over(&fight.battle, battle::UnitId(unit), bot)?)
    })
}

/// A hash of every bit of a battle's state. Peers that differ in it have diverged.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_battle_hash(
    context: Option<&mut Context>,
    battle: BattleId,
    hash: Option<&mut MaybeUninit<u64>>,
) -> Status {
    call(context, |context| {
        given("hash", hash)?.write(context.battles.get(battle.bits)?.fight.battle.state_hash());
        Ok(())
    })
}

/// Makes a complete copy of a battle and its bots: a snapshot to roll back to, or to play on.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_battle_clone(
    context: Option<&mut Context>,
    battle: BattleId,
    copy: Option<&mut MaybeUninit<BattleId>>,
) -> Status {
    call(context, |Context { battles, .. }| {
        let arena = Arena { fight: battles.get(battle.bits)?.fight.clone(), lent: Vec::new() };
        given("copy", copy)?.write(BattleId { bits: battles.add(arena) });
        Ok(())
    })
}

/// Makes a battle the same as `source`, to renew a snapshot or to roll back to one.
#[unsafe(no_mangle)]
pub extern "C" fn mantlet_battle_copy_from(
    context: Option<&mut Context>,
    battle: BattleId,
    source: BattleId,
) -> Status {
    call(context, |context| {
        if let Some([battle, source]) = context.battles.get_two([battle.bits, source.bits])? {
            battle.fight.clone_from(&source.fight);
        }
        Ok(())
    })
}

/// The state of a battle and its bots, as bytes that are the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_save(
    context: Option<&mut Context>,
    battle: BattleId,
    bytes: *mut u8,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for buffers.
        let bytes = unsafe { Buffer::new("bytes", bytes, capacity, count) }?;
        bytes.copy(&context.battles.get(battle.bits)?.fight.save())
    })
}

/// Puts a battle in the state that one of the same scenario was saved in. It must have a unit of each
/// type that was deployed in that one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mantlet_battle_load(
    context: Option<&mut Context>,
    battle: BattleId,
    bytes: *const u8,
    byte_count: u32,
) -> Status {
    call(context, |context| {
        // SAFETY: the header's rule for arrays.
        let bytes = unsafe { array("bytes", bytes, byte_count) }?;
        Ok(context.battles.get_mut(battle.bits)?.fight.load(bytes)?)
    })
}
