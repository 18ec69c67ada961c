//! The frames of an orbit, and what is under a pixel of one. Each takes the fields of `map`.

use std::{sync::Arc, time::Instant};

use axum::{
    Json,
    extract::{Query, State},
    routing::{MethodRouter, post},
};
use mantlet::UVec2;
use mantlet_lab::{
    Error,
    ask::{Desk, Request, Viewing},
    map::Look,
    picture::Size,
    shoot::{Line, Range},
    subject::Subject,
};
use mantlet_pack::Fault;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Router, models::Drafted};
use crate::{
    bench::{Bench, Shared},
    reply::{Body, Refusal},
};

/// The time to spend on a draft, in seconds. The rest of a thirtieth is for showing it.
const DRAFT_S: f64 = 0.022;
/// The least share of its width and height at which a draft is drawn.
const LEAST_SCALE: f64 = 0.35;

pub fn routes() -> Router {
    Router::new()
        .route("/armor/frame", post(frame))
        .route("/armor/pixel", of_pixel(pixel))
        .route("/armor/surface", of_pixel(surface))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Frame {
    map: Value,
    /// The `next_scale` of the last draft.
    scale: Option<f64>,
    /// A shot to trace over the picture.
    shot: Option<Line>,
    /// What that shot has left at its first layer.
    penetration_mm: Option<f64>,
    /// Draws the hull as glass, in place of the map.
    #[serde(default)]
    xray: bool,
}

/// A line of JSON, and then a PNG.
async fn frame(
    State(bench): Shared,
    Query(drafted): Query<Drafted>,
    Body(frame): Body<Frame>,
) -> Result<Vec<u8>, Refusal> {
    bench.work(move |bench| frame.draw(&drafted.desk(bench)?)).await
}

impl Frame {
    fn draw(self, desk: &Desk) -> Result<Vec<u8>, Refusal> {
        let request = Request::new("map", &self.map)?;
        let command = request.command(desk)?;
        let Viewing { subject, look, .. } = request.viewing(desk)?;
        let shot = self.shot.map(|Line { from, at }| Line::new(from, at)).transpose()?;
        let trace = shot.map(|line| look.trace(&subject, line, self.penetration_mm)).transpose()?;

        let (scale, start) = (self.scale.unwrap_or(1.0).clamp(LEAST_SCALE, 1.0), Instant::now());
        let size = (look.size.pixels().as_dvec2() * scale).ceil().as_uvec2();
        let look = Look { size: Size::new(size.x, size.y).map_err(Fault::new)?, ..look };
        let (png, report) = match self.xray {
            true => (look.xray(&subject)?.png(true), None),
            false => look.draw(&subject).map(|mapped| (mapped.picture.png(true), Some(mapped)))?,
        };
        let next_scale = next_scale(scale, start.elapsed().as_secs_f64());
        let head = json!({ "report": report, "command": command, "trace": trace, "next_scale": next_scale });
        Ok([format!("{head}\n").into_bytes(), png].concat())
    }
}

/// Time grows with the area. Small steps keep one slow frame from blurring the next ten.
fn next_scale(scale: f64, taken_s: f64) -> f64 {
    (scale * (DRAFT_S / taken_s).sqrt().clamp(0.75, 1.08)).clamp(LEAST_SCALE, 1.0)
}

/// What `map --pixel` tells, and the layers that the shell meets there, without drawing the map.
fn pixel(subject: &Subject, look: &Look, pixel: UVec2) -> Result<Value, Error> {
    let picked = look.pick(subject, pixel)?;
    let hits = Range::new(subject, look.aim, look.seed)?.fire(picked.line).account.hits;
    Ok(json!({ "pixel": picked, "hits": hits }))
}

fn surface(subject: &Subject, look: &Look, pixel: UVec2) -> Result<Value, Error> {
    Ok(json!({ "surface": look.surface(subject, pixel)? }))
}

/// The route that replies with what `tell` makes of a pixel.
fn of_pixel(tell: fn(&Subject, &Look, UVec2) -> Result<Value, Error>) -> MethodRouter<Arc<Bench>> {
    post(move |State(bench): Shared, Query(drafted): Query<Drafted>, Body(map): Body<Value>| {
        bench.work(move |bench| {
            let viewing = Request::new("map", &map)?.viewing(&drafted.desk(bench)?)?;
            let pixel = viewing.pixel.ok_or_else(|| {
                let fault = Fault::new("this needs the field `pixel`");
                fault.fix("give a column and a row, such as [640, 360]")
            })?;
            Ok(Json(tell(&viewing.subject, &viewing.look, pixel)?))
        })
    })
}
