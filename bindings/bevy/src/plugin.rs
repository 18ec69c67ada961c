//! The plugin, and the order of a tick.

use bevy::{
    asset::{AssetEventSystems, AssetPath},
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};
use mantlet_pack::Pack;

use crate::{
    ActiveFight, ActivePack, BattleEvent, Blasted, Fired, GiveOrder, HealthChanged, MantletError,
    PackFile, PackPaths, Roster, Struck, battle, pack, pose, unit,
};

/// Adds Mantlet to an app. It goes after `DefaultPlugins` or `MinimalPlugins`.
#[derive(Clone, Debug)]
pub struct MantletPlugin {
    packs: PackPaths,
    schedule: InternedScheduleLabel,
    eases: bool,
}

/// The phases of a tick, in order. They run once there is an [`ActivePack`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MantletSystems {
    /// Units are built and spawned, and hulls are posed.
    Prepare,
    /// Empty, for the game: it aims, fires, strikes and gives orders here.
    Act,
    /// Units and the fight advance, and what happened is told. Put a run condition on it to pause.
    Step,
    /// Empty, for the game: it reads this tick's messages and stats here.
    React,
}

impl Default for MantletPlugin {
    /// With the built-in packs alone, in `FixedUpdate`.
    fn default() -> Self {
        Self { packs: default(), schedule: FixedUpdate.intern(), eases: true }
    }
}

impl MantletPlugin {
    /// Adds a TOML file on top of the packs so far. This needs Bevy's `AssetPlugin`.
    pub fn with_pack(mut self, path: impl Into<AssetPath<'static>>) -> Self {
        self.packs.push(path.into());
        self
    }

    /// Ticks in another schedule, such as a rollback library's. Each run is one fixed timestep.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Leaves transforms as the last tick set them. Otherwise each frame eases them between ticks.
    pub fn without_easing(self) -> Self {
        Self { eases: false, ..self }
    }

    fn add_packs(&self, app: &mut App) {
        if self.packs.is_empty() && !app.world().contains_resource::<ActivePack>() {
            let pack = ActivePack::new(Pack::built_in());
            app.insert_resource(pack.expect("the built-in packs have rules"));
        }
        if app.is_plugin_added::<AssetPlugin>() {
            app.insert_resource(self.packs.clone())
                .init_asset::<PackFile>()
                .init_asset_loader::<pack::PackFileLoader>()
                .add_systems(PostUpdate, pack::rebuild_pack.after(AssetEventSystems));
        } else {
            assert!(
                self.packs.is_empty(),
                "to load packs, add `AssetPlugin` before `MantletPlugin`"
            );
        }
    }
}

impl Plugin for MantletPlugin {
    fn build(&self, app: &mut App) {
        use MantletSystems::{Act, Prepare, React, Step};

        self.add_packs(app);
        let prepare_units = (unit::build_units, unit::fit_hulls, unit::follow_transforms);
        let prepare_fight = (
            battle::reload_fight,
            battle::muster,
            battle::match_timestep,
            battle::mirror::<true>.run_if(resource_exists::<ActiveFight>),
        );
        // Observers of this step's events see units where the step has left them.
        let step_fight =
            (battle::step_fight, battle::mirror::<false>.run_if(resource_exists::<ActiveFight>))
                .chain_ignore_deferred();
        let ease = (pose::update_easing, battle::ease_units, pose::ease_parts);

        app.add_message::<GiveOrder>()
            .add_message::<Fired>()
            .add_message::<Struck>()
            .add_message::<Blasted>()
            .add_message::<HealthChanged>()
            .add_message::<BattleEvent>()
            .add_message::<MantletError>()
            .init_resource::<Roster>()
            .insert_resource(pose::Easing { is_on: self.eases, share: 1.0 })
            .configure_sets(
                self.schedule,
                (Prepare, Act, Step, React).chain().run_if(resource_exists::<ActivePack>),
            )
            .add_systems(
                self.schedule,
                (
                    (prepare_fight.chain(), prepare_units.chain()).chain().in_set(Prepare),
                    // The game may have deployed a unit, or begun another fight, since `Prepare`.
                    (unit::advance_units, battle::muster, step_fight).chain().in_set(Step),
                ),
            )
            .add_systems(
                RunFixedMainLoop,
                ease.chain().in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );

        #[cfg(feature = "gizmos")]
        if app.is_plugin_added::<bevy::gizmos::GizmoPlugin>() {
            crate::gizmos::add_to(app);
        }
    }
}
