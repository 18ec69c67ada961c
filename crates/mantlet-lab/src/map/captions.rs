//! The words around a map: its title, its legend and its scale bar.

use mantlet::{DVec2, quantity::tidy};

use super::{
    Legend, Look, Mapped, Mode, Panel,
    layout::{CAPTION, FOOTER},
    legend::Mark,
    paint::Patterns,
};
use crate::{
    number::{decade, degrees},
    picture::{Align, Color, FAINT, Font, INK, Picture, RULE, SCREEN, heat},
    text::{bearing, whole_percent},
};

pub(super) fn write(mapped: &mut Mapped, look: &Look, panels: &[Panel]) {
    let (scale, size) = (look.size.scale(), look.size.pixels().as_dvec2());
    let title = format!("{} against {}", mapped.shell, mapped.target);
    let subtitle = subtitle(mapped, look);
    let Mapped { picture, shares, legend, views, .. } = mapped;
    picture.heading(&title, &subtitle, 230.0 * scale);
    let right = size.x - 32.0 * scale;
    picture.text(
        &whole_percent(shares.penetrated_share),
        DVec2::new(right, 38.0 * scale),
        Align::Right,
        Font::bold(30.0 * scale, heat(1.0)),
    );
    picture.text(
        "of the area is penetrated",
        DVec2::new(right, 68.0 * scale),
        Align::Right,
        Font::plain(17.0 * scale, FAINT),
    );

    for (panel, view) in panels.iter().zip(&*views).filter(|_| look.sheet) {
        let foot = panel.corner.as_dvec2() + panel.camera.size.as_dvec2() * DVec2::new(0.5, 1.0);
        let caption = format!(
            "{}  ·  {}",
            bearing(view.yaw_deg),
            whole_percent(view.shares.penetrated_share)
        );
        picture.text(
            &caption,
            foot + DVec2::Y * CAPTION / 3.0 * scale,
            Align::Center,
            Font::plain(16.0 * scale, INK),
        );
    }

    if look.sheet {
        compass(picture, panels, look);
    }

    let mut footer = Footer { picture, scale, top: size.y - FOOTER * scale };
    footer.line([32.0, 6.0], [right / scale, 6.0], 1.0 / scale, RULE);
    footer.text(legend.title, [32.0, 26.0], Align::Left, INK);
    if legend.mode == Mode::Zone {
        footer.zones(legend, right / scale - 170.0);
    } else {
        footer.scale(legend);
        footer.marks(520.0);
    }
    footer.ruler(right / scale, panels[0].camera.focal_px / look.range_m / scale);
}

/// In the middle of a sheet: a hull from above, and a line of fire from each view.
fn compass(picture: &mut Picture, panels: &[Panel], look: &Look) {
    let middles = panels.iter().map(|panel| (panel.corner + panel.camera.size / 2).as_dvec2());
    let scale = look.size.scale();
    let center = middles.sum::<DVec2>() / panels.len() as f64 + DVec2::Y * CAPTION / 2.0 * scale;
    let place = |yaw: f64, point: (f64, f64)| {
        let (sin, cos) = libm::sincos(yaw - look.yaw);
        center + DVec2::new(cos, sin).rotate(point.into()) * scale
    };
    let hull =
        [(0.0, -26.0), (13.0, -14.0), (13.0, 22.0), (-13.0, 22.0), (-13.0, -14.0), (0.0, -26.0)];
    for side in hull.windows(2) {
        picture.stroke([side[0], side[1]].map(|point| place(0.0, point)), 2.0 * scale, FAINT, 1.0);
    }
    for panel in panels {
        for tail in [(0.0, -62.0), (-4.0, -47.0), (4.0, -47.0)] {
            picture.stroke(
                [tail, (0.0, -40.0)].map(|point| place(panel.yaw, point)),
                1.5 * scale,
                RULE.mix(FAINT, 0.4),
                1.0,
            );
        }
    }
}

fn subtitle(mapped: &Mapped, look: &Look) -> String {
    let from = if look.sheet { "all sides".into() } else { bearing(degrees(look.yaw)) };
    let angle = |angle: f64, [more, less]: [&str; 2]| {
        (angle != 0.0).then(|| {
            format!("{}° {}", tidy(degrees(angle.abs())), if angle > 0.0 { more } else { less })
        })
    };
    let parts = [
        Some(format!("From {from}")),
        angle(look.pitch, ["above", "below"]),
        angle(look.aim.yaw, ["right", "left"]).map(|turn| format!("turret {turn}")),
        Some(format!("{:.0} mm of penetration at {} m", mapped.penetration_mm, tidy(look.range_m))),
        look.seed.map(|seed| format!("seed {seed}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

/// The strip at the bottom. Places in it are in pixels of the default size, from its top left.
struct Footer<'a> {
    picture: &'a mut Picture,
    scale: f64,
    top: f64,
}

impl Footer<'_> {
    fn scale(&mut self, legend: &Legend) {
        const LEFT: f64 = 32.0;
        const WIDTH: f64 = 420.0;
        let steps = legend.keys.len() - 1;
        let x = |step: usize| LEFT + WIDTH * step as f64 / steps as f64;
        for (step, pair) in legend.keys.windows(2).enumerate() {
            let (least, most) = (self.place([x(step), 42.0]), self.place([x(step + 1), 58.0]));
            let share = |x: u32| (f64::from(x) - least.x) / (most.x - least.x);
            self.picture
                .fill(least, most, |pixel, _| pair[0].color.mix(pair[1].color, share(pixel.x)));
        }
        for (step, key) in legend.keys.iter().enumerate() {
            let align = if step == 0 { Align::Left } else { Align::Center };
            let more = if step == steps && matches!(legend.mode, Mode::Thickness | Mode::Nominal) {
                "≥ "
            } else {
                ""
            };
            self.line([x(step), 59.0], [x(step), 63.0], 1.0, FAINT);
            self.text(&format!("{more}{}", key.label), [x(step), 75.0], align, FAINT);
        }
        if let Some(x) = legend.shell_at.map(|at| LEFT + WIDTH * at) {
            self.line([x, 37.0], [x, 58.0], 2.5, INK);
            self.text("this shell", [x.max(LEFT + 210.0), 26.0], Align::Center, FAINT);
        }
    }

    fn marks(&mut self, mut x: f64) {
        let marks = [
            ("bounces", heat(0.0), Mark::Stripes),
            ("behind a screen or track", heat(1.0), Mark::Dots),
            ("screen or track only", SCREEN, Mark::Plain),
        ];
        for (label, color, mark) in marks {
            x = self.swatch(label, [x, 50.0], color, mark);
        }
    }

    /// As many as fit in two rows that end at `right`.
    fn zones(&mut self, legend: &Legend, right: f64) {
        let (mut x, mut y) = (32.0, 52.0);
        for (index, key) in legend.keys.iter().enumerate() {
            let label = self.font(FAINT).fit(&key.label, 150.0 * self.scale);
            if x > right - 180.0 && y > 52.0 {
                return self.text(
                    &format!("and {} more", legend.keys.len() - index),
                    [x, y],
                    Align::Left,
                    FAINT,
                );
            } else if x > right - 180.0 {
                (x, y) = (32.0, 78.0);
            }
            x = self.swatch(&label, [x, y], key.color, Mark::Plain);
        }
    }

    /// Gives the place for the next one.
    fn swatch(&mut self, label: &str, [x, y]: [f64; 2], color: Color, mark: Mark) -> f64 {
        let (least, most) = (self.place([x, y - 10.0]), self.place([x + 26.0, y + 10.0]));
        let patterns = Patterns::new(most.x as usize + 1, self.scale, 1);
        self.picture.fill(least, most, |pixel, _| {
            let is_marked =
                patterns.row(mark, pixel.y as usize).is_some_and(|row| row[pixel.x as usize]);
            if is_marked { Patterns::ink(color) } else { color }
        });
        self.text(label, [x + 34.0, y], Align::Left, FAINT);
        x + 58.0 + self.font(FAINT).width(label) / self.scale
    }

    /// A bar of a round length, true at the unit's middle.
    fn ruler(&mut self, right: f64, pixels_a_meter: f64) {
        let most_m = 150.0 / pixels_a_meter;
        let decade = decade(most_m);
        let length_m = [5.0, 2.0]
            .into_iter()
            .map(|digit| digit * decade)
            .find(|&it| it <= most_m)
            .unwrap_or(decade);
        let left = right - length_m * pixels_a_meter;
        for [from, to] in [
            [[left, 56.0], [right, 56.0]],
            [[left, 50.0], [left, 56.0]],
            [[right, 50.0], [right, 56.0]],
        ] {
            self.line(from, to, 1.5, FAINT);
        }
        self.text(
            &format!("{} m", tidy(length_m)),
            [(left + right) / 2.0, 75.0],
            Align::Center,
            FAINT,
        );
    }

    fn line(&mut self, from: [f64; 2], to: [f64; 2], width: f64, color: Color) {
        let ends = [from, to].map(|end| self.place(end).floor() + 0.5);
        self.picture.stroke(ends, width * self.scale, color, 1.0);
    }

    fn text(&mut self, words: &str, at: [f64; 2], align: Align, color: Color) {
        self.picture.text(words, self.place(at), align, self.font(color));
    }

    fn font(&self, color: Color) -> Font {
        Font::plain(15.0 * self.scale, color)
    }

    fn place(&self, [x, y]: [f64; 2]) -> DVec2 {
        DVec2::new(x * self.scale, self.top + y * self.scale)
    }
}
