//! Drive a tank against bots and an airship. Mantlet runs the whole fight, from
//! `assets/skirmish.toml`; this game only gives orders and draws.

mod control;
mod hud;
mod scenery;

use bevy::prelude::*;
use bevy_mantlet::{mantlet::battle::Combatant, prelude::*};

/// The scenario deploys the player's tank first, with no bot.
const PLAYER: UnitId = UnitId(0);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MantletPlugin::default().with_pack("skirmish.toml")))
        .add_plugins((games::looks, scenery::plugin, control::plugin, hud::plugin))
        .add_systems(PreUpdate, start.after(bevy::input::InputSystems))
        .run()
}

/// Starts the fight once the pack has loaded, and again with the next seed on R.
fn start(
    pack: If<Res<ActivePack>>,
    fight: Option<Res<ActiveFight>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut commands: Commands,
) {
    if fight.is_none() && pack.is_changed() || keys.just_pressed(KeyCode::KeyR) {
        let seed = fight.map_or(1, |fight| fight.battle.seed() + 1);
        match ActiveFight::start(&pack, "skirmish", seed) {
            Ok(fight) => commands.insert_resource(fight),
            Err(error) => error!("{error}"),
        }
    }
}

fn player(fight: &ActiveFight) -> Combatant<'_> {
    fight.battle.combatant(PLAYER).expect("a scenario has at least one unit")
}
