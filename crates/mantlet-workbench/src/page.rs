//! The page's files. A release holds them in the program, and a debug build reads them from disk.

use axum::{
    http::{StatusCode, Uri, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use mantlet_pack::Fault;
use rust_embed::Embed;

use crate::reply::Refusal;

#[derive(Embed)]
#[folder = "page"]
struct Page;

pub async fn file(uri: Uri) -> Result<Response, Refusal> {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let file =
        Some(path).filter(|path| !path.contains("..")).and_then(Page::get).ok_or_else(|| {
            Refusal::new(
                StatusCode::NOT_FOUND,
                Fault::new(format!("there is nothing at `/{path}`")),
            )
        })?;
    Ok(([(CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response())
}
