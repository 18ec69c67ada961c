//! The colors, type and axes that all charts share.

use std::ops::Range;

use mantlet::Name;
use plotters::{
    chart::MeshStyle,
    coord::{Shift, types::RangedCoordf64},
    element::DashedPathElement,
    prelude::*,
};

/// Plotters draws on whole pixels, so a chart is drawn this many times too large and then shrunk.
pub const FINE: i32 = 4;
/// Sizes are in the pixels of the finished chart.
pub const WIDTH: i32 = 860;
pub const MARGIN: i32 = 20;
/// The room for the numbers and the label under an axis.
pub const X_LABELS: i32 = 46;
pub const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

pub const INK: RGBColor = RGBColor(0x22, 0x27, 0x2e);
pub const MUTED: RGBColor = RGBColor(0x60, 0x69, 0x75);
pub const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);

/// Okabe and Ito's colors, which people with any common color blindness tell apart, without yellow.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x33, 0x33, 0x33),
];

pub type Area<B> = DrawingArea<B, Shift>;
pub type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
pub type Grid<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// The color of a bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hue(pub(super) RGBColor);

impl Hue {
    pub const FIRST: Self = Self(PALETTE[0]);
    pub const NEUTRAL: Self = Self(RGBColor(0xb4, 0xba, 0xc2));

    /// One for each team, as on the workbench's map. `red` and `blue` get those colors, and no other does.
    pub fn of_teams(teams: &[Name]) -> Vec<Self> {
        let named = [("red", RGBColor(0xd0, 0x2f, 0x2f)), ("blue", PALETTE[0])];
        let own = |team: &Name| named.iter().find(|it| *team == it.0).map(|it| it.1);
        let is_free = |color: &RGBColor| teams.iter().all(|team| own(team) != Some(*color));
        let mut free = [4, 0, 2, 3, 5, 1].map(|at| PALETTE[at]).into_iter().filter(is_free).cycle();
        teams.iter().filter_map(|team| own(team).or_else(|| free.next())).map(Self).collect()
    }
}

/// How a series is told from the others.
#[derive(Clone, Copy, PartialEq)]
pub struct Pen {
    pub color: RGBColor,
    /// The length of a dash, or none for a solid line.
    pub dash: Option<i32>,
}

impl Pen {
    /// The pen of the series at `index`. When the colors run out, they come again in dashes.
    pub fn number(index: usize, dashed: bool) -> Self {
        let dash = if dashed { Some(3) } else { (index >= PALETTE.len()).then_some(9) };
        Self { color: PALETTE[index % PALETTE.len()], dash }
    }

    /// Draws a line through `points` of the area.
    pub fn draw<B: DrawingBackend>(self, area: &Area<B>, points: Vec<(i32, i32)>) -> Drawn<B> {
        let style = self.color.stroke_width(2 * FINE as u32);
        match self.dash {
            Some(dash) => area.draw(&DashedPathElement::new(points, dash * FINE, 3 * FINE, style)),
            None => area.draw(&PathElement::new(points, style)),
        }
    }
}

/// The lines and the labels of a grid, to which its axes are yet to be added.
pub fn mesh<'a, 'b, B: DrawingBackend>(
    grid: &'b mut Grid<'a, B>,
) -> MeshStyle<'a, 'b, RangedCoordf64, RangedCoordf64, B> {
    let mut mesh = grid.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(GRID.stroke_width(FINE as u32))
        .axis_style(TRANSPARENT)
        .set_all_tick_mark_size(4 * FINE)
        .label_style(font(11, MUTED))
        .axis_desc_style(font(12, INK));
    mesh
}

pub fn font(size: i32, color: RGBColor) -> TextStyle<'static> {
    // Plotters takes the height of a line, which is 1.24 em.
    (FAMILY, 1.24 * f64::from(size * FINE)).into_font().color(&color)
}

pub fn width_of(text: &str, size: i32) -> i32 {
    font(size, INK).font.box_size(text).map_or(0, |(width, _)| width as i32 / FINE)
}

/// Users' text without what XML forbids, cut to `room` pixels at a type `size`.
pub fn fitted(text: &str, size: i32, room: i32) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let mut text: String =
        text.chars().take(room as usize).map(|c| if is_forbidden(c) { ' ' } else { c }).collect();
    if width_of(&text, size) > room {
        while width_of(&text, size) > room - size && text.pop().is_some() {}
        text.push('…');
    }
    text
}

/// The stretch from the least to the greatest of `values`, widened by `padding` of its length.
/// It starts or ends at zero if that wastes less than half of it.
pub fn span(values: impl Iterator<Item = f64>, padding: f64) -> Range<f64> {
    let values = values.filter(|value| is_drawable(*value));
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(a, b), it| (a.min(it), b.max(it)));
    if low > high || low.abs().max(high.abs()) < 1e-100 {
        return 0.0..1.0;
    }
    let is_flat = high - low <= 1e-9 * high.abs();
    let low = if low > 0.0 && (is_flat || low < 0.5 * high && padding > 0.0) { 0.0 } else { low };
    let high =
        if high < 0.0 && (is_flat || high > 0.5 * low && padding > 0.0) { 0.0 } else { high };
    let padded = |end: f64, way: f64| if end == 0.0 { end } else { end + way * (high - low) };
    padded(low, -padding)..padded(high, padding)
}

/// Whether an axis can hold `value`.
pub fn is_drawable(value: f64) -> bool {
    value.abs() < 1e100
}

/// A number on an axis, without the noise of rounding.
pub fn tick(value: &f64, span: &Range<f64>) -> String {
    let length = span.end - span.start;
    if !(1e-4..1e7).contains(&length) && value.abs() > 1e-9 * length {
        return format!("{value:.2e}").replace('-', "−");
    }
    let decimals = (2.0 - libm::log10(length).floor()).clamp(1.0, 8.0) as usize;
    let text = format!("{value:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        text => text.replace('-', "−"),
    }
}

/// Names and their pens, flowed into rows.
pub struct Legend(Vec<((i32, i32), String, Pen)>);

impl Legend {
    const ROW: i32 = 20;
    const SWATCH: i32 = 22;

    /// One that starts `left` pixels from the edge.
    pub fn new<'a>(entries: impl Iterator<Item = (&'a str, Pen)>, left: i32) -> Self {
        let (mut x, mut y) = (left, 0);
        let placed = entries.filter(|(name, _)| !name.is_empty()).map(|(name, pen)| {
            let name = fitted(name, 12, WIDTH / 2);
            let width = Self::SWATCH + 6 + width_of(&name, 12) * 11 / 10;
            if x + width > WIDTH - MARGIN {
                (x, y) = (left, y + Self::ROW);
            }
            let place = (x, y);
            x += width + 16;
            (place, name, pen)
        });
        Self(placed.collect())
    }

    pub fn height(&self) -> i32 {
        self.0.last().map_or(0, |((_, y), ..)| y + Self::ROW)
    }

    pub fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        self.0.iter().try_for_each(|((x, y), name, pen)| {
            let middle = (y + 8) * FINE;
            pen.draw(area, vec![(x * FINE, middle), ((x + Self::SWATCH) * FINE, middle)])?;
            area.draw_text(name, &font(12, INK), ((x + Self::SWATCH + 6) * FINE, (y + 3) * FINE))
        })
    }
}
