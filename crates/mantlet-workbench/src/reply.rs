//! The one shape of a request's body, and of every error.

use axum::{
    Json,
    body::{Bytes, to_bytes},
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use mantlet_lab::Error;
use mantlet_pack::Fault;
use serde::de::DeserializeOwned;

const MOST_JSON_MIB: usize = 1;

/// Why a request was not met. Its body is `{"errors": [...]}`, as from `mantlet check --json`.
#[derive(Clone, Debug)]
pub struct Refusal {
    status: StatusCode,
    pub error: Error,
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl Into<Error>) -> Self {
        Self { status, error: error.into() }
    }
}

/// A mistake in the input.
impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.error)).into_response()
    }
}

/// A body of bytes, up to a limit.
pub struct Upload<const MOST_MIB: usize>(pub Bytes);

impl<S: Send + Sync, const MOST_MIB: usize> FromRequest<S> for Upload<MOST_MIB> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        // Reading also fails if the client has gone, but then no one hears the reason.
        to_bytes(request.into_body(), MOST_MIB << 20).await.map(Self).map_err(|_| {
            let fault = Fault::new(format!("this is over the workbench's limit of {MOST_MIB} MiB"));
            let fault = fault.fix("send a smaller one, or use the command line");
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, fault)
        })
    }
}

/// A body of JSON, whatever type it is sent as. An empty one is `{}`.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let Upload(bytes) = Upload::<MOST_JSON_MIB>::from_request(request, state).await?;
        let json = if bytes.is_empty() { b"{}" } else { &bytes[..] };
        let unread = |error| Fault::new(format!("cannot read the request's JSON: {error}")).into();
        serde_json::from_slice(json).map(Self).map_err(unread)
    }
}
