//! Horizontal bars, which leave room for long names.

use mantlet::quantity::tidy;
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    Axis,
    look::{
        Area, Drawn, FINE, Grid, Hue, INK, Legend, MARGIN, Pen, WIDTH, X_LABELS, fitted, font,
        is_drawable, mesh, span, tick, width_of,
    },
};

/// The height of a bar, and of the gap between two categories, in pixels.
const BAR: i32 = 18;
const GAP: i32 = 10;

/// A bar chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Bars {
    /// What the bars measure.
    pub axis: Axis,
    /// From top to bottom.
    pub categories: Vec<String>,
    /// Each has a bar in every category.
    pub series: Vec<BarSeries>,
}

/// A bar in each category. The legend shows the color of the first.
#[derive(Clone, Debug, PartialEq)]
pub struct BarSeries {
    /// What the legend calls it; empty for no entry.
    pub name: String,
    /// In the order of the categories.
    pub bars: Vec<Bar>,
}

/// One bar, from zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    /// Its length, which is also written beside it.
    pub value: f64,
    /// The two ends of a whisker.
    pub interval: Option<(f64, f64)>,
    /// Its color.
    pub hue: Hue,
}

impl From<f64> for Bar {
    fn from(value: f64) -> Self {
        Self { value, interval: None, hue: Hue::FIRST }
    }
}

impl Bar {
    /// A share and the ends of its interval, in percent.
    pub fn of_share(share: f64, low: f64, high: f64) -> Self {
        let value = (1000.0 * share).round_ties_even() / 10.0;
        Self { interval: Some((100.0 * low, 100.0 * high)), ..value.into() }
    }

    fn ends(&self) -> [f64; 2] {
        let drawable = self.interval.filter(|&(low, high)| is_drawable(low) && is_drawable(high));
        drawable.map_or([self.value; 2], Into::into)
    }
}

impl Bars {
    /// One bar for each name, without a legend.
    pub fn named(axis: Axis, bars: impl IntoIterator<Item = (String, Bar)>) -> Self {
        let (categories, bars) = bars.into_iter().unzip();
        Self { axis, categories, series: vec![BarSeries { name: String::new(), bars }] }
    }

    pub(super) fn height(&self) -> i32 {
        self.legend().height() + self.rows_height() + X_LABELS + GAP
    }

    pub(super) fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let legend = self.legend();
        legend.draw(area)?;
        let (_, area) = area.split_vertically(legend.height() * FINE);

        let bars = self.series.iter().flat_map(|series| &series.bars);
        let ends = bars.flat_map(|bar| bar.ends().into_iter().chain([bar.value, 0.0]));
        let x = span(ends, 0.12);
        // The y axis counts pixels down from the top.
        let mut grid = ChartBuilder::on(&area)
            .margin_left(self.left() * FINE)
            .margin_right((MARGIN + 8) * FINE)
            .margin_bottom(GAP * FINE)
            .x_label_area_size(X_LABELS * FINE)
            .build_cartesian_2d(x.clone(), -f64::from(self.rows_height())..0.0)?;
        mesh(&mut grid)
            .disable_y_mesh()
            .x_label_formatter(&|value| tick(value, &x))
            .x_desc(fitted(&self.axis.to_string(), 12, WIDTH / 2))
            .draw()?;

        for (row, name) in self.names().enumerate() {
            let top = row as i32 * self.row_height();
            let style = font(12, INK).pos(Pos::new(HPos::Right, VPos::Center));
            let place = ((self.left() - 8) * FINE, (top + self.row_height() / 2) * FINE);
            area.draw_text(&name, &style, place)?;
            for (index, series) in self.series.iter().enumerate() {
                if let Some(bar) = series.bars.get(row).filter(|bar| is_drawable(bar.value)) {
                    let top = top + GAP / 2 + index as i32 * BAR;
                    draw_bar(&area, &grid, bar, top * FINE)?;
                }
            }
        }
        Ok(())
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.categories.iter().map(|name| fitted(name, 12, WIDTH / 3))
    }

    /// Where the bars' room starts, in pixels.
    fn left(&self) -> i32 {
        MARGIN + self.names().map(|name| width_of(&name, 12) * 11 / 10).max().unwrap_or(0) + 8
    }

    fn row_height(&self) -> i32 {
        self.series.len().min(1000) as i32 * BAR + GAP
    }

    fn rows_height(&self) -> i32 {
        self.categories.len().clamp(1, 1000) as i32 * self.row_height()
    }

    fn legend(&self) -> Legend {
        let pen = |bar: &Bar| Pen { color: bar.hue.0, dash: None };
        let entries = self.series.iter().filter_map(|it| Some((&*it.name, pen(it.bars.first()?))));
        Legend::new(entries, self.left())
    }
}

fn draw_bar<B: DrawingBackend>(area: &Area<B>, grid: &Grid<B>, bar: &Bar, top: i32) -> Drawn<B> {
    let x = |value: f64| grid.backend_coord(&(value, 0.0)).0 - area.get_base_pixel().0;
    let (middle, bottom) = (top + BAR * FINE / 2, top + (BAR - 1) * FINE);
    area.draw(&Rectangle::new([(x(0.0), top + FINE), (x(bar.value), bottom)], bar.hue.0.filled()))?;

    let [low, high] = bar.ends().map(x);
    if low != high {
        let (up, down) = (middle - 4 * FINE, middle + 4 * FINE);
        let strokes =
            [[(low, middle), (high, middle)], [(low, up), (low, down)], [(high, up), (high, down)]];
        for stroke in strokes {
            area.draw(&PathElement::new(stroke, INK.stroke_width(FINE as u32)))?;
        }
    }
    let (side, end) = if bar.value < 0.0 {
        (HPos::Right, low.min(x(bar.value)) - 5 * FINE)
    } else {
        (HPos::Left, high.max(x(bar.value)) + 5 * FINE)
    };
    let style = font(11, INK).pos(Pos::new(side, VPos::Center));
    area.draw_text(&tidy(bar.value).replace('-', "−"), &style, (end, middle))
}
