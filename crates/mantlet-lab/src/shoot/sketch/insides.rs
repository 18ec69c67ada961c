//! The components inside a hull, and the fragments that fly among them.

use mantlet::{
    DVec2, DVec3, Frame, Name,
    armor::Passage,
    hull::{Hull, Pose},
    mesh::Bounds,
    view::Camera,
};
use serde::Serialize;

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

/// What a shot does to a component's volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Touch {
    /// It passes by.
    None,
    /// The shell or a fragment crosses it.
    Crossed,
    /// It is crossed, and the component loses HP.
    Damaged,
}

/// A volume of a posed hull.
pub(super) struct Placed<'a> {
    pub component: &'a Name,
    pub touch: Touch,
    bounds: Bounds,
    frame: Frame,
}

impl Placed<'_> {
    pub fn center(&self) -> DVec3 {
        self.frame.point(self.bounds.center())
    }

    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> {
        edges(self.bounds).map(|edge| edge.map(|end| self.frame.point(end)))
    }
}

pub(super) fn volumes<'a>(
    hull: &'a Hull,
    pose: &'a Pose,
    passage: &'a Passage,
    damage: &'a [Damage],
) -> impl Iterator<Item = Placed<'a>> {
    (0..).zip(hull.parts().iter().zip(&pose.parts)).flat_map(move |(part, (shape, &frame))| {
        (0..).zip(shape.volumes()).map(move |(index, volume)| {
            let is_crossed = passage.crossed.iter().any(|it| (it.part, it.volume) == (part, index));
            let touch = match damage.iter().any(|it| it.component == volume.component) {
                _ if !is_crossed => Touch::None,
                false => Touch::Crossed,
                true => Touch::Damaged,
            };
            Placed { component: &volume.component, touch, bounds: volume.bounds(), frame }
        })
    })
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
    for volume in volumes(hull, pose, passage, damage) {
        let (width, color, opacity) = match volume.touch {
            Touch::None => (1.0, FAINT, 0.22),
            Touch::Crossed => (1.4, CROSSED, 0.85),
            Touch::Damaged => (1.8, DAMAGED, 1.0),
        };
        volume.edges().for_each(|edge| line(edge, width, color, opacity));
        if volume.touch != Touch::None && labels.iter().all(|(name, ..)| *volume.component != *name)
        {
            let middle = camera.project(volume.center());
            labels.extend(middle.map(|middle| (volume.component.as_str(), middle, color)));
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
