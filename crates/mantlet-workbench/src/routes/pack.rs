//! What the packs define, and what is wrong with them.

use axum::{
    Json,
    extract::{
        State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    response::Response,
    routing::get,
};
use serde_json::{Value, json};

use super::Router;
use crate::bench::{Bench, Shared};

pub fn routes() -> Router {
    Router::new()
        .route("/pack", get(async |State(bench): Shared| Json(state(&bench))))
        .route("/pack/watch", get(watch))
}

fn state(bench: &Bench) -> Value {
    let (shelf, edition) = (&bench.shelf, bench.shelf.edition());
    json!({
        "version": edition.version,
        "path": shelf.pack_path().to_string_lossy(),
        "folder": shelf.folder().to_string_lossy(),
        "exists": shelf.pack_path().exists(),
        "errors": edition.errors,
        "definitions": edition.desk.pack().and_then(|pack| pack.list(None)).unwrap_or_default(),
    })
}

/// Sends the state now, and after each change.
async fn watch(State(bench): Shared, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(1024).on_upgrade(async move |mut socket: WebSocket| {
        let mut editions = bench.shelf.subscribe();
        while socket.send(Message::text(state(&bench).to_string())).await.is_ok() {
            tokio::select! {
                _ = editions.changed() => {}
                message = socket.recv() => if !matches!(message, Some(Ok(_))) { return },
            }
        }
    })
}
