//! Charts as SVG or PNG bytes, with one look and no need of system fonts.

mod bars;
mod canvas;
mod lines;
mod look;
mod polar;

use std::{fmt, path::Path};

pub(crate) use bars::{Bar, BarSeries, Bars};
pub use lines::{Lines, Panel, Series};
pub(crate) use look::Hue;
use mantlet_pack::Fault;
pub(crate) use polar::Polar;

/// A titled picture of some numbers. Values that are not finite are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// A smaller line under the title; it may be empty.
    pub subtitle: String,
    /// The numbers.
    pub(crate) plot: Plot,
}

/// A way to show numbers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Plot {
    /// Curves, in stacked panels.
    Lines(Lines),
    /// Horizontal bars.
    Bars(Bars),
    /// Closed curves around a compass.
    Polar(Polar),
}

/// What an axis measures. It prints as `Speed (m/s)`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Axis {
    /// Such as `Speed`.
    pub quantity: String,
    /// Such as `m/s`; empty for a plain number.
    pub unit: String,
}

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Vectors, with text that stays text.
    Svg,
    /// Pixels, at twice the chart's size for sharp screens.
    Png,
}

impl Chart {
    /// A line chart.
    pub(crate) fn lines(title: impl Into<String>, lines: Lines) -> Self {
        Self { title: title.into(), subtitle: String::new(), plot: Plot::Lines(lines) }
    }

    /// A bar chart.
    pub(crate) fn bars(title: impl Into<String>, bars: Bars) -> Self {
        Self { title: title.into(), subtitle: String::new(), plot: Plot::Bars(bars) }
    }

    /// The same with a line under its title.
    pub(crate) fn with_subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    /// The bytes of its file.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, Fault> {
        canvas::render(self, format)
            .map_err(|error| Fault::new(format!("cannot draw the chart: {error}")))
    }

    pub(crate) fn svg(&self) -> Result<String, Fault> {
        Ok(String::from_utf8_lossy(&self.render(Format::Svg)?).into())
    }
}

impl Axis {
    /// An axis of `quantity` in `unit`.
    pub(crate) fn new(quantity: impl Into<String>, unit: impl Into<String>) -> Self {
        Self { quantity: quantity.into(), unit: unit.into() }
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.quantity)?;
        if self.unit.is_empty() { Ok(()) } else { write!(f, " ({})", self.unit) }
    }
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Result<Self, Fault> {
        match path.extension().map(|it| it.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg),
            Some(extension) if extension == "png" => Ok(Self::Png),
            _ => Err(Fault::new(format!("`{}` does not name a kind of chart", path.display()))
                .fix("end the name with .svg or .png")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn charts(name: &str, values: &[f64]) -> [Chart; 2] {
        let points = || (0..).map(f64::from).zip(values.iter().copied());
        let curve = Series::new(name, points()).with_band(points().map(|(x, y)| (x, y - 1.0, y)));
        let mut lines =
            Lines::new(Axis::new(name, name), vec![Panel::new(Axis::new(name, ""), vec![curve])]);
        lines.marks.push((1.0, name.into()));
        let bars = values
            .iter()
            .map(|&value| Bar { interval: Some((value - 1.0, value)), ..value.into() });
        let bars = Bars {
            axis: Axis::new(name, name),
            categories: vec![name.into(); values.len()],
            series: vec![BarSeries { name: name.into(), bars: bars.collect() }; 2],
        };
        [Chart::lines(name, lines), Chart::bars(name, bars).with_subtitle(name)]
    }

    #[test]
    fn users_text_stays_text() {
        for chart in charts("<script>&\u{0}\u{ffff}", &[1.0, 3.0, 2.0]) {
            let svg = String::from_utf8(chart.render(Format::Svg).unwrap()).unwrap();
            assert!(svg.contains("&lt;script&gt;&amp;"));
            assert!(!svg.contains("<script") && !svg.contains(['\0', '\u{ffff}']));
        }
    }

    #[test]
    fn any_numbers_can_be_drawn() {
        let odd: [&[f64]; 6] = [
            &[],
            &[0.0],
            &[f64::NAN, f64::INFINITY],
            &[1e300, -1e300],
            &[1e-300, 2e-300],
            &[1e17, 1e17 + 16.0],
        ];
        for chart in odd.into_iter().flat_map(|values| charts("a", values)) {
            assert!(chart.render(Format::Svg).unwrap().ends_with(b"</svg>\n"));
        }
        let [lines, _] = charts("a", &[1.0, 2.0]);
        assert!(lines.render(Format::Png).unwrap().starts_with(b"\x89PNG"));
    }
}
