//! Keeps other web sites out, and the page from running anything but its own files.

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use mantlet_pack::Fault;

use crate::reply::Refusal;

/// With Trusted Types and no policy, no string can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub async fn own_page_only(request: Request, next: Next) -> Response {
    let mut response = match is_own(request.headers()) {
        true => next.run(request).await,
        false => {
            let fault = Fault::new("the workbench answers only its own page and local programs");
            let fault = fault.fix("open the address that `mantlet serve` printed");
            Refusal::new(StatusCode::FORBIDDEN, fault).into_response()
        }
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A site that points its own name at this machine fails on `Host`, and any other on `Origin`, which
/// browsers send with all that can change something. Any port will do, as a tunnel changes it.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get("host").and_then(|it| it.to_str().ok()) else { return false };
    let is_loopback = host.parse::<Authority>().is_ok_and(|authority| {
        ["127.0.0.1", "localhost", "[::1]"]
            .iter()
            .any(|it| authority.host().eq_ignore_ascii_case(it))
    });
    is_loopback
        && headers.get_all("origin").iter().all(|origin| *origin == format!("http://{host}"))
}
