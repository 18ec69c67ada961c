//! Fights that are watched or played, a stretch at a time.

use std::sync::{Arc, Mutex};

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::post,
};
use mantlet_lab::{
    ask::Request,
    watch::{Player, Watch},
};
use mantlet_pack::{Fault, key::Setting};
use mantlet_store::Recording;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Router, recordings};
use crate::{
    bench::{Bench, Shared},
    kept::lock,
    reply::{Body, Refusal},
};

pub fn routes() -> Router {
    Router::new()
        .route("/battles", post(open))
        .route("/battles/{id}/play", post(play))
        .route("/battles/{id}/save", post(save))
}

fn battle(bench: &Bench, id: u64) -> Result<Arc<Mutex<Watch>>, Refusal> {
    bench.battles.get(id).ok_or_else(|| {
        let fault = Fault::new(format!("battle {id} is not open")).fix("open it again");
        Refusal::new(StatusCode::NOT_FOUND, fault)
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    scenario: Option<String>,
    seed: Option<u64>,
    #[serde(default)]
    set: Vec<String>,
    /// A file in the pack's folder.
    recording: Option<String>,
}

impl Source {
    /// With the request that gives the same fight.
    fn open(
        self,
        bench: &Bench,
        pack: Arc<mantlet_pack::Pack>,
    ) -> Result<(Watch, Request), Refusal> {
        match self {
            Self { scenario: Some(scenario), seed, set, recording: None } => {
                let settings: Result<Vec<Setting>, _> = set.iter().map(|it| it.parse()).collect();
                let pack = if set.is_empty() { pack } else { pack.set(&settings?)?.into() };
                let seed = seed.unwrap_or(1);
                let fields = json!({ "scenario": scenario, "seed": seed, "set": set });
                Ok((Watch::new(pack, &scenario, seed)?, Request::new("fight", &fields)?))
            }
            Self { recording: Some(name), scenario: None, seed: None, set } if set.is_empty() => {
                let path = recordings::path(bench, &name)?;
                let fields = json!({ "file": path.to_string_lossy() });
                Ok((Watch::of(Recording::read(&path)?)?, Request::new("replay", &fields)?))
            }
            _ => {
                Err(Fault::new("give a `scenario` with its `seed` and `set`, or a `recording`")
                    .into())
            }
        }
    }
}

async fn open(State(bench): Shared, Body(source): Body<Source>) -> Result<Response, Refusal> {
    let opened = bench.work(move |bench| {
        let desk = bench.desk();
        let (pack, is_recording) = (desk.pack()?, source.recording.is_some());
        let (watch, request) = source.open(bench, Arc::clone(&pack))?;
        let other_packs = is_recording && !watch.is_on(&pack);
        let (stage, command) = (watch.stage(), request.command(&desk)?);
        let id = bench.battles.add(Mutex::new(watch));
        let reply =
            json!({ "id": id, "command": command, "other_packs": other_packs, "stage": stage });
        Ok(Json(reply).into_response())
    });
    opened.await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stretch {
    /// An earlier tick to go back to first.
    from: Option<u64>,
    ticks: u64,
    player: Option<Player>,
}

async fn play(
    State(bench): Shared,
    Path(id): Path<u64>,
    Body(Stretch { from, ticks, player }): Body<Stretch>,
) -> Result<Response, Refusal> {
    let played = bench.work(move |bench| {
        let watch = battle(bench, id)?;
        let mut watch = lock(&watch);
        from.into_iter().try_for_each(|tick| watch.rewind(tick))?;
        Ok(Json(watch.play(ticks, player.as_ref())?).into_response())
    });
    played.await
}

async fn save(State(bench): Shared, Path(id): Path<u64>) -> Result<Json<Value>, Refusal> {
    let saved = bench.work(move |bench| {
        let recording = lock(&*battle(bench, id)?).recording()?;
        let stem = format!("{}-{}", recording.scenario, recording.seed);
        recordings::keep(bench, &stem, &recording.to_bytes()?)
    });
    saved.await
}
