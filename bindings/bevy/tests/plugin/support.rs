//! An app whose clock the test winds.

use std::fmt::Debug;

use bevy::{ecs::system::RunSystemOnce, prelude::*, time::TimeUpdateStrategy};
use bevy_mantlet::prelude::*;

/// Each update is one tick.
pub fn app() -> App {
    with_plugin(App::new(), MantletPlugin::default())
}

pub fn with_plugin(mut app: App, plugin: impl Plugin) -> App {
    app.add_plugins((MinimalPlugins, plugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    record::<MantletError>(&mut app);
    record::<Struck>(&mut app);
    record::<HealthChanged>(&mut app);
    // The first update only starts the clock.
    app.update();
    app
}

#[derive(Resource)]
struct Record<M>(Vec<M>);

pub fn record<M: Message + Clone>(app: &mut App) {
    let keep = |mut messages: MessageReader<M>, mut record: ResMut<Record<M>>| {
        record.0.extend(messages.read().cloned());
    };
    app.insert_resource(Record::<M>(Vec::new())).add_systems(Last, keep);
}

/// The messages since the last call.
pub fn take<M: Message>(app: &mut App) -> Vec<M> {
    std::mem::take(&mut app.world_mut().resource_mut::<Record<M>>().0)
}

pub fn tick(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.update());
}

pub fn pack(app: &App) -> ActivePack {
    app.world().resource::<ActivePack>().clone()
}

pub fn get<C: Component + Clone>(app: &App, entity: Entity) -> C {
    app.world().get::<C>(entity).unwrap().clone()
}

pub fn start(app: &mut App, scenario: &str, seed: u64) {
    app.insert_resource(ActiveFight::start(&pack(app), scenario, seed).unwrap());
}

pub fn fight(app: &App) -> &ActiveFight {
    app.world().resource()
}

/// Makes one call as a system would.
pub fn with_combat<T: 'static>(
    app: &mut App,
    mut call: impl FnMut(&mut Combat) -> T + Send + Sync + 'static,
) -> T {
    let system = move |mut combat: Combat| (call(&mut combat),);
    let (result,): (T,) = app.world_mut().run_system_once(system).unwrap();
    result
}

#[track_caller]
pub fn assert_says(errors: &[impl ToString + Debug], words: &[&str]) {
    assert_eq!(errors.len(), words.len(), "{errors:?}");
    for (error, words) in errors.iter().zip(words) {
        assert!(error.to_string().contains(words), "{error:?} does not say {words:?}");
    }
}
