//! Curves over one shared axis, in stacked panels.

use std::ops::Range;

use plotters::prelude::*;
use serde::Serialize;

use super::{
    Axis,
    look::{
        Area, Drawn, FINE, Grid, Legend, MARGIN, MUTED, Pen, WIDTH, X_LABELS, fitted, font,
        is_drawable, mesh, span, tick, width_of,
    },
};

/// The room for the numbers and the label left of a panel, in pixels.
const Y_LABELS: i32 = 66;
const GAP: i32 = 16;

/// A line chart.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lines {
    /// The axis that all panels share.
    pub x: Axis,
    /// From top to bottom. A series has the same color wherever its name comes again.
    pub panels: Vec<Panel>,
    /// Places on that axis to mark with a rule and a few words.
    pub marks: Vec<(f64, String)>,
}

/// Curves of one quantity.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panel {
    /// That quantity.
    pub y: Axis,
    /// The curves.
    pub series: Vec<Series>,
}

/// One curve.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Series {
    /// What the legend calls it; empty for no entry.
    pub name: String,
    /// Its x and y, joined in this order.
    pub points: Vec<(f64, f64)>,
    /// The x, low y and high y of a shaded band around it; it may be empty.
    pub band: Vec<(f64, f64, f64)>,
    /// Whether it is dashed, as suits a limit or a reference.
    pub dashed: bool,
}

impl Series {
    /// A solid curve without a band.
    pub(crate) fn new(
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let points = points.into_iter().collect();
        Self { name: name.into(), points, band: Vec::new(), dashed: false }
    }

    /// The same with a band of x, low y and high y.
    pub(crate) fn with_band(self, band: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        Self { band: band.into_iter().collect(), ..self }
    }

    /// The same in dashes.
    pub(crate) fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// Its band's outline: along the low side, and back along the high.
    fn outline(&self) -> impl Iterator<Item = (f64, f64)> {
        let high = self.band.iter().rev().map(|&(x, _, high)| (x, high));
        self.band.iter().map(|&(x, low, _)| (x, low)).chain(high)
    }
}

impl Panel {
    /// A panel of `series`.
    pub(crate) fn new(y: Axis, series: Vec<Series>) -> Self {
        Self { y, series }
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.series.iter().flat_map(|it| it.points.iter().copied().chain(it.outline()))
    }
}

impl Lines {
    /// A chart without marks.
    pub(crate) fn new(x: Axis, panels: Vec<Panel>) -> Self {
        Self { x, panels, marks: Vec::new() }
    }

    pub(super) fn height(&self) -> i32 {
        let legends = (0..self.panels.len()).map(|panel| self.legend(panel).height());
        legends.map(|legend| legend + self.panel_height() + GAP).sum::<i32>() + X_LABELS
    }

    pub(super) fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let x = span(self.panels.iter().flat_map(Panel::points).map(|(x, _)| x), 0.0);
        let mut rest = area.clone();
        for index in 0..self.panels.len() {
            let legend = self.legend(index);
            legend.draw(&rest)?;
            let labels = if index + 1 == self.panels.len() { X_LABELS } else { 0 };
            let (_, below) = rest.split_vertically(legend.height() * FINE);
            let (own, below) = below.split_vertically((self.panel_height() + labels + GAP) * FINE);
            self.draw_panel(&own, index, &x, labels)?;
            rest = below;
        }
        Ok(())
    }

    fn panel_height(&self) -> i32 {
        match self.panels.len() {
            0 | 1 => 360,
            2 => 210,
            _ => 160,
        }
    }

    fn pen(&self, series: &Series) -> Pen {
        let mut earlier: Vec<&str> = Vec::new();
        let all = self.panels.iter().flat_map(|panel| &panel.series);
        for other in all.take_while(|other| other.name != series.name) {
            if !earlier.contains(&&*other.name) {
                earlier.push(&other.name);
            }
        }
        Pen::number(earlier.len(), series.dashed)
    }

    /// A panel has none if it would repeat the one above.
    fn legend(&self, panel: usize) -> Legend {
        let entries = |at: usize| self.panels[at].series.iter().map(|it| (&*it.name, self.pen(it)));
        let repeats = panel > 0 && entries(panel).eq(entries(panel - 1));
        Legend::new(entries(panel).filter(|_| !repeats), MARGIN + Y_LABELS)
    }

    fn draw_panel<B: DrawingBackend>(
        &self,
        area: &Area<B>,
        index: usize,
        x: &Range<f64>,
        x_labels: i32,
    ) -> Drawn<B> {
        let panel = &self.panels[index];
        let y = span(panel.points().map(|(_, y)| y), 0.08);
        let mut grid = ChartBuilder::on(area)
            .margin_left(MARGIN * FINE)
            .margin_right((MARGIN + 8) * FINE)
            .margin_top(4 * FINE)
            .margin_bottom((GAP - 4) * FINE)
            .y_label_area_size(Y_LABELS * FINE)
            .x_label_area_size(x_labels * FINE)
            .build_cartesian_2d(x.clone(), y.clone())?;
        mesh(&mut grid)
            .x_labels(13)
            .y_labels(self.panel_height() as usize / 26)
            .x_label_formatter(&|value| tick(value, x))
            .y_label_formatter(&|value| tick(value, &y))
            .x_desc(fitted(&self.x.to_string(), 12, WIDTH / 2))
            .y_desc(fitted(&panel.y.to_string(), 12, self.panel_height() + GAP))
            .draw()?;

        self.draw_marks(area, &grid, index == 0)?;
        for series in panel.series.iter().filter(|series| !series.band.is_empty()) {
            let shade = self.pen(series).color.mix(0.18);
            area.draw(&Polygon::new(pixels(area, &grid, series.outline()), shade))?;
        }
        panel.series.iter().try_for_each(|series| {
            let (pen, path) =
                (self.pen(series), pixels(area, &grid, series.points.iter().copied()));
            match path[..] {
                [only] => area.draw(&Circle::new(only, 3 * FINE, pen.color.filled())),
                _ => pen.draw(area, path),
            }
        })
    }

    fn draw_marks<B: DrawingBackend>(&self, area: &Area<B>, on: &Grid<B>, named: bool) -> Drawn<B> {
        let (x, y) = (on.x_range(), on.y_range());
        let within = self.marks.iter().filter(|(at, _)| (x.start..=x.end).contains(at));
        for (row, (at, words)) in (0..).zip(within) {
            let rule = pixels(area, on, [(*at, y.start), (*at, y.end)].into_iter());
            let (left, bottom) = rule[0];
            area.draw(&PathElement::new(rule, MUTED.mix(0.6).stroke_width(FINE as u32)))?;
            if named {
                let words = fitted(words, 11, WIDTH / 3);
                let width = (width_of(&words, 11) * 11 / 10 + 5) * FINE;
                let fits = left + width < (WIDTH - MARGIN) * FINE;
                let left = if fits { left + 5 * FINE } else { left - width };
                let place = (left, bottom - (17 + 15 * (row % 4)) * FINE);
                area.draw_text(&words, &font(11, MUTED), place)?;
            }
        }
        Ok(())
    }
}

/// Where `points` are in the area, without those that are too close together to show.
fn pixels<B: DrawingBackend>(
    area: &Area<B>,
    grid: &Grid<B>,
    points: impl Iterator<Item = (f64, f64)>,
) -> Vec<(i32, i32)> {
    let (left, top) = area.get_base_pixel();
    let drawable = points.filter(|&(x, y)| is_drawable(x) && is_drawable(y));
    let mut path: Vec<_> =
        drawable.map(|it| grid.backend_coord(&it)).map(|(x, y)| (x - left, y - top)).collect();
    path.dedup_by(|next, kept| (next.0 - kept.0).abs().max((next.1 - kept.1).abs()) < 2 * FINE);
    path
}
