//! Text and smooth lines. Places are in pixels from the top left, and may lie outside the picture.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, Glyph, ScaleFont, point};
use mantlet::{DVec2, UVec2};

use super::{Color, FAINT, INK, Picture};
use crate::text;

/// The typeface of charts, regular and bold. Plotters would put each letter on a whole pixel.
static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is valid"))
});

/// Which part of a line of text its place gives.
#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

/// How text looks.
#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub size_px: f64,
    pub color: Color,
    pub bold: bool,
}

impl Font {
    pub fn plain(size_px: f64, color: Color) -> Self {
        Self { size_px, color, bold: false }
    }

    pub fn bold(size_px: f64, color: Color) -> Self {
        Self { size_px, color, bold: true }
    }

    pub fn width(self, words: &str) -> f64 {
        self.lay_out(words, DVec2::ZERO, |_| {})
    }

    /// `words`, or as much of them as fits in `width_px` with an ellipsis.
    pub fn fit(self, words: &str, width_px: f64) -> String {
        if self.width(words) <= width_px {
            return words.into();
        }
        let ends: Vec<usize> = words.char_indices().map(|(at, _)| at).collect();
        let cut = |end: usize| format!("{}…", &words[..end]);
        let fitting = ends.partition_point(|&end| self.width(&cut(end)) <= width_px);
        fitting.checked_sub(1).map_or(String::new(), |last| cut(ends[last]))
    }

    fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.bold)]
    }

    /// Gives each letter of a line that starts at `start` on its baseline, and then the line's width.
    fn lay_out(self, words: &str, start: DVec2, mut take: impl FnMut(Glyph)) -> f64 {
        let face = self.face().as_scaled(self.size_px as f32);
        let (mut width, mut previous) = (0.0, None);
        for letter in text::printable(words).chars().map(|letter| face.glyph_id(letter)) {
            width += previous.replace(letter).map_or(0.0, |previous| face.kern(previous, letter));
            take(letter.with_scale_and_position(
                face.scale(),
                point(start.x as f32 + width, start.y as f32),
            ));
            width += face.h_advance(letter);
        }
        width.into()
    }
}

impl Picture {
    /// Writes a line whose middle is at the height of `place`.
    pub(crate) fn text(&mut self, words: &str, place: DVec2, align: Align, font: Font) {
        let left = place.x - font.width(words) * f64::from(align as u8) / 2.0;
        let start = DVec2::new(left, place.y + 0.3 * font.size_px).round();
        font.lay_out(words, start, |letter| {
            let Some(outline) = font.face().outline_glyph(letter) else { return };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                let at = DVec2::new(corner.x.into(), corner.y.into()) + UVec2::new(x, y).as_dvec2();
                self.fill(at, at + 1.0, |_, old| old.mix(font.color, cover.into()));
            });
        });
    }

    /// Writes a title and the line under it at the top left, leaving `spare_px` free at the right.
    pub(crate) fn heading(&mut self, title: &str, subtitle: &str, spare_px: f64) {
        let scale = self.size.scale();
        let width = f64::from(self.size.0.x) - 64.0 * scale - spare_px;
        for (words, y, font) in [
            (title, 38.0, Font::bold(30.0 * scale, INK)),
            (subtitle, 68.0, Font::plain(17.0 * scale, FAINT)),
        ] {
            self.text(&font.fit(words, width), DVec2::new(32.0, y) * scale, Align::Left, font);
        }
    }

    /// Gives each pixel of a rectangle the color that `paint` makes of its place and its old color.
    pub(crate) fn fill(
        &mut self,
        least: DVec2,
        most: DVec2,
        paint: impl Fn(UVec2, Color) -> Color,
    ) {
        let [least, most] = [least, most].map(|corner| corner.round().as_uvec2().min(self.size.0));
        for y in least.y..most.y {
            let row = self.rows_mut(y, 1);
            for x in least.x..most.x {
                row[x as usize] = paint(UVec2::new(x, y), Color(row[x as usize])).0;
            }
        }
    }

    /// A line with round ends. `opacity` is from 0 to 1.
    pub(crate) fn stroke(
        &mut self,
        [from, to]: [DVec2; 2],
        width_px: f64,
        color: Color,
        opacity: f64,
    ) {
        let (along, reach) = (to - from, width_px / 2.0 + 0.5);
        let (least, most) = (from.min(to) - reach, from.max(to) + reach);
        for y in least.y as u32..(most.y.ceil() as u32).min(self.size.0.y) {
            // Only the stretch of the row that the line can reach.
            let y = f64::from(y);
            let [a, b] =
                [-reach, reach + 1.0].map(|side| from.x + along.x * (y + side - from.y) / along.y);
            let (left, right) = if along.y.abs() < 1.0 {
                (least.x, most.x)
            } else {
                (a.min(b) - reach, a.max(b) + reach)
            };
            self.fill(
                DVec2::new(left.max(least.x), y),
                DVec2::new(right.min(most.x), y + 1.0),
                |pixel, old| {
                    let offset = pixel.as_dvec2() + 0.5 - from;
                    let share = offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
                    let distance = offset.distance(along * share.clamp(0.0, 1.0));
                    old.mix(color, opacity * (reach - distance).min(1.0))
                },
            );
        }
    }

    /// A disk.
    pub(crate) fn dot(&mut self, center: DVec2, diameter_px: f64, color: Color) {
        self.stroke([center; 2], diameter_px, color, 1.0);
    }
}
