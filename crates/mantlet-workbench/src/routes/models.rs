//! A dropped model file on its way to a tank in the pack. Until it is saved, it is only in memory.

use std::sync::{Arc, Mutex};

use axum::{
    Json,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::post,
};
use mantlet_lab::{
    ask::Desk,
    fitting::{Fitting, ModelFile},
};
use mantlet_pack::Fault;
use mantlet_store::Addition;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Router;
use crate::{
    bench::{Bench, Draft, Shared},
    kept::lock,
    reply::{Body, Refusal, Upload},
};

const MOST_MODEL_MIB: usize = 64;

pub fn routes() -> Router {
    Router::new()
        .route("/models", post(upload))
        .route("/models/{id}", post(fit))
        .route("/models/{id}/save", post(save))
}

/// The query by which a question is asked of a draft.
#[derive(Deserialize)]
pub struct Drafted {
    draft: Option<u64>,
}

impl Drafted {
    pub fn desk(&self, bench: &Bench) -> Result<Desk, Refusal> {
        let Some(id) = self.draft else { return Ok(bench.desk()) };
        let unfitted = || Fault::new(format!("model {id} is not a tank yet")).into();
        lock(&draft(bench, id)?.desk).clone().ok_or_else(unfitted)
    }
}

fn draft(bench: &Bench, id: u64) -> Result<Arc<Draft>, Refusal> {
    let gone = Fault::new("the server no longer has this model").fix("open its file again");
    bench.drafts.get(id).ok_or(Refusal::new(StatusCode::CONFLICT, gone))
}

#[derive(Deserialize)]
struct Named {
    /// Only its ending counts toward a path.
    file: String,
}

async fn upload(
    State(bench): Shared,
    Query(Named { file }): Query<Named>,
    Upload(bytes): Upload<MOST_MODEL_MIB>,
) -> Result<Json<Value>, Refusal> {
    let read = move |bench: &Bench| {
        let (model, glance) = ModelFile::read(&file, bytes.to_vec(), &*bench.desk().pack()?)?;
        let mut reply = json!(glance);
        let draft = Draft { model, desk: Mutex::default(), saved: Mutex::default() };
        reply["id"] = bench.drafts.add(draft).into();
        Ok(Json(reply))
    };
    bench.work(read).await
}

async fn fit(
    State(bench): Shared,
    Path(id): Path<u64>,
    Body(fitting): Body<Fitting>,
) -> Result<Json<Value>, Refusal> {
    let fit = move |bench: &Bench| {
        let (draft, desk) = (draft(bench, id)?, bench.desk());
        let is_own = lock(&draft.saved).contains_key(&*fitting.name()?);
        let fitted = fitting.fit(&draft.model, &*desk.pack()?, is_own)?;
        *lock(&draft.desk) = Some(desk.with_pack(Arc::clone(&fitted.pack)));
        Ok(Json(json!(fitted)))
    };
    bench.work(fit).await
}

async fn save(
    State(bench): Shared,
    Path(id): Path<u64>,
    Body(fitting): Body<Fitting>,
) -> Result<Json<Value>, Refusal> {
    let save = move |bench: &Bench| {
        let (draft, shelf, name) = (draft(bench, id)?, &bench.shelf, fitting.name()?);
        shelf.refresh();
        if !shelf.edition().errors.is_empty() {
            let fault = Fault::new("the pack has a mistake, so nothing is added to it");
            return Err(Refusal::new(StatusCode::CONFLICT, fault.fix("mend it, and save again")));
        }
        let (desk, mut saved) = (bench.desk(), lock(&draft.saved));
        let fitted = fitting.fit(&draft.model, &*desk.pack()?, saved.contains_key(&*name))?;
        let (model, own_file) =
            (shelf.folder().join(&fitted.model_file), shelf.folder().join(format!("{name}.toml")));
        let is_one_file = shelf.pack_path().is_file();
        let file = if is_one_file { shelf.pack_path().into() } else { own_file };
        [&file, &model].into_iter().try_for_each(|path| desk.reach(path))?;

        let conflict = |fault| Refusal::new(StatusCode::CONFLICT, fault);
        let mut addition = match saved.get(&*name) {
            Some(earlier) => earlier.clone(),
            None if is_one_file => Addition::to(&file)?,
            None => Addition::new_file(&file),
        };
        shelf.make_folder()?;
        addition.write(&fitted.toml, (&model, draft.model.bytes())).map_err(conflict)?;
        saved.insert(name.to_string(), addition);
        shelf.refresh();
        // Its commands must name the pack, which this save may have made.
        *lock(&draft.desk) = Some(bench.desk().with_pack(Arc::clone(&fitted.pack)));
        Ok(Json(json!({ "files": [file, model], "unit": name, "scenario": fitted.scenario })))
    };
    bench.work(save).await
}
