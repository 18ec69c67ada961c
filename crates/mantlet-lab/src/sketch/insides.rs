//! The components inside a hull, and the fragments that fly among them.

use mantlet::{
    DVec2, DVec3,
    armor::Passage,
    hull::{Hull, Pose},
    mesh::Bounds,
    view::Camera,
};

use crate::{
    account::Damage,
    picture::{Align, BACKGROUND, Color, FAINT, Font, Picture, heat},
};

/// A component that lost HP, and one that was crossed but did not.
pub(super) const DAMAGED: Color = Color::hex(0xff7b9c);
pub(super) const CROSSED: Color = Color::hex(0x5fd3c0);

pub(super) fn fragment_color() -> Color {
    heat(0.75)
}

/// Draws each volume as its box, the fragments, and the names of what was crossed.
pub(super) fn draw(
    picture: &mut Picture,
    camera: Camera,
    hull: &Hull,
    pose: &Pose,
    passage: &Passage,
    damage: &[Damage],
) {
    let scale = picture.size().scale();
    let mut line = |ends: [DVec3; 2], width: f64, color: Color, opacity: f64| {
        if let [Some(from), Some(to)] = ends.map(|end| camera.project(end)) {
            picture.stroke([from, to], width * scale, color, opacity);
        }
    };
    let mut labels: Vec<(&str, DVec2, Color)> = Vec::new();
    for (part, (shape, frame)) in (0..).zip(hull.parts().iter().zip(&pose.parts)) {
        for (index, volume) in (0..).zip(shape.volumes()) {
            let is_crossed = passage.crossed.iter().any(|it| (it.part, it.volume) == (part, index));
            let is_damaged = damage.iter().any(|it| it.component == volume.component);
            let (width, color, opacity) = match (is_crossed, is_damaged) {
                (false, _) => (1.0, FAINT, 0.22),
                (true, false) => (1.4, CROSSED, 0.85),
                (true, true) => (1.8, DAMAGED, 1.0),
            };
            edges(volume.bounds())
                .for_each(|edge| line(edge.map(|end| frame.point(end)), width, color, opacity));
            if is_crossed && labels.iter().all(|(name, ..)| volume.component != *name) {
                let middle = camera.project(frame.point(volume.bounds().center()));
                labels.extend(middle.map(|middle| (volume.component.as_str(), middle, color)));
            }
        }
    }
    for fragment in &passage.fragments {
        line([fragment.from, fragment.to], 1.0, fragment_color(), 0.7);
    }
    for crossed in passage.crossed.iter().filter(|it| it.fragment.is_some()) {
        line([crossed.from; 2], 4.0, fragment_color(), 1.0);
    }
    write_names(picture, &labels);
}

/// Each name stands below its volume's middle, and below any name that is in its way.
fn write_names(picture: &mut Picture, labels: &[(&str, DVec2, Color)]) {
    let scale = picture.size().scale();
    let mut taken: Vec<(DVec2, DVec2)> = Vec::new();
    for &(name, middle, color) in labels {
        let font = Font::plain(14.0 * scale, color);
        let name = font.fit(name, 120.0 * scale);
        let half = DVec2::new(font.width(&name) / 2.0 + 4.0 * scale, 8.5 * scale);
        let mut center = middle + DVec2::Y * 18.0 * scale;
        while taken.iter().any(|&(other, reach)| (other - center).abs().cmplt(reach + half).all()) {
            center.y += 3.0 * scale;
        }
        picture.fill(center - half, center + half, |_, old| old.mix(BACKGROUND, 0.8));
        picture.text(&name, center, Align::Center, font);
        taken.push((center, half));
    }
}

fn edges(Bounds { min, max }: Bounds) -> impl Iterator<Item = [DVec3; 2]> {
    let corner = move |bits: u32| {
        min + (max - min) * DVec3::from_array([1, 2, 4].map(|axis| f64::from(bits & axis != 0)))
    };
    let from = move |bits: u32| {
        [1, 2, 4]
            .into_iter()
            .filter(move |axis| bits & axis == 0)
            .map(move |axis| [corner(bits), corner(bits | axis)])
    };
    (0..8).flat_map(from)
}
