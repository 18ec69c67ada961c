//! A picture of one shot: its path and fragments in a glass hull from two sides, and its account.

mod insides;
mod scene;
mod trace;

use std::f64::consts::FRAC_PI_2;

pub use insides::Touch;
use mantlet::{
    DVec2, UVec2,
    armor::{Outcome, Passage},
    frame::{heading_of, plan},
    hull::Pose,
    unit::UnitDef,
    view::Camera,
};
use scene::Scene;
pub(super) use trace::trace;
pub use trace::{Room, Trace};

use crate::{
    account::losses,
    picture::{Align, BACKGROUND, Color, FAINT, Font, INK, Picture, RULE, Size, heat},
    shoot::{Fired, Line},
    subject::corners,
    xray,
};

/// The room for the title and for each line of the account, in pixels of the default size.
const HEADER: f64 = 92.0;
const LINE: f64 = 26.0;

/// The account has at most this many lines of layers.
const MOST_LAYERS: usize = 7;

pub(super) fn draw(
    unit: &UnitDef,
    pose: &Pose,
    line: Line,
    passage: &Passage,
    fired: &Fired,
    size: Size,
) -> Picture {
    let (mut picture, scale, pixels) = (Picture::new(size), size.scale(), size.pixels().as_dvec2());
    let Fired { target, shell, account, .. } = fired;
    let end = if fired.destroyed { format!("  ·  {target} is destroyed") } else { String::new() };
    let damage =
        if account.damage.is_empty() { "No damage".into() } else { losses(&account.damage) };
    picture.heading(
        format!("{shell} {}", account.headline(target)).trim_end_matches('.'),
        &(damage + &end),
        0.0,
    );

    let listed = account.hits.len().min(MOST_LAYERS);
    let top = pixels.y - (listed as f64 * LINE + 28.0) * scale;
    picture.stroke(
        [32.0 * scale, pixels.x - 32.0 * scale].map(|x| DVec2::new(x, top.floor() + 0.5)),
        1.0,
        RULE,
        1.0,
    );
    let font = Font::plain(17.0 * scale, INK);
    for (index, hit) in account.hits[..listed].iter().enumerate() {
        let place = DVec2::new(42.0 * scale, top + (index as f64 * LINE + 26.0) * scale);
        let more = account.hits.len() - listed;
        let more = if index + 1 == listed && more > 0 {
            format!("; {more} more layers follow")
        } else {
            String::new()
        };
        badge(&mut picture, place, index, hit.result);
        let words = font.fit(&format!("{hit}{more}"), pixels.x - 94.0 * scale);
        picture.text(&words, place + DVec2::X * 20.0 * scale, Align::Left, font);
    }

    // Both views look across the line of fire, which runs from left to right.
    let bounds = unit.hull.bounds();
    let yaw = heading_of(plan(line.at - line.from)) + FRAC_PI_2;
    let panel = DVec2::new(pixels.x / 2.0, top - HEADER * scale).as_uvec2().max(UVec2::ONE);
    let scene = Scene::new(unit, line, fired);
    for (index, (caption, pitch)) in (0..).zip([("From the side", 0.2), ("From above", FRAC_PI_2)])
    {
        let camera =
            Camera::orbiting(bounds.center(), yaw, pitch, 6.0 * bounds.size().length(), panel);
        let camera = camera.framing(corners(unit, pose).chain(scene.points())).zoomed(0.88);
        let corner = UVec2::new(index * panel.x, (HEADER * scale) as u32);
        xray::draw(&mut picture, corner, camera, &unit.hull, pose);
        let camera = Camera { center_px: camera.center_px + corner.as_dvec2(), ..camera };
        insides::draw(&mut picture, camera, &unit.hull, pose, passage, &account.damage);
        scene.draw(&mut picture, camera);
        let foot = DVec2::new((f64::from(index) + 0.5) * pixels.x / 2.0, top - 14.0 * scale);
        picture.text(caption, foot, Align::Center, Font::plain(15.0 * scale, FAINT));
    }
    if !passage.fragments.is_empty() || !passage.crossed.is_empty() {
        key(&mut picture, DVec2::new(pixels.x / 2.0, top - 14.0 * scale));
    }
    picture
}

/// What the colors inside the hull mean, between the two captions.
fn key(picture: &mut Picture, middle: DVec2) {
    let scale = picture.size().scale();
    let keys = [
        (-160.0, "fragments", insides::fragment_color()),
        (-42.0, "damaged", insides::DAMAGED),
        (70.0, "only crossed", insides::CROSSED),
    ];
    for (x, words, color) in keys {
        let at = |offset: f64| middle + DVec2::X * (x + offset) * scale;
        picture.stroke([at(0.0), at(14.0)], 2.0 * scale, color, 1.0);
        picture.text(words, at(21.0), Align::Left, Font::plain(15.0 * scale, color));
    }
}

/// A layer's number, in the color of its result.
fn badge(picture: &mut Picture, center: DVec2, index: usize, result: Outcome) {
    let scale = picture.size().scale();
    picture.dot(center, 21.0 * scale, color_of(result));
    picture.text(
        &(index + 1).to_string(),
        center,
        Align::Center,
        Font::bold(15.0 * scale, BACKGROUND),
    );
}

fn color_of(result: Outcome) -> Color {
    match result {
        Outcome::Penetrated => heat(1.0),
        Outcome::Stopped => heat(0.0).mix(INK, 0.45),
        Outcome::Ricochet | Outcome::Miss => INK,
    }
}
