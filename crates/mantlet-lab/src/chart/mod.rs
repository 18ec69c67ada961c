//! Charts as SVG or PNG bytes, with one look and no need of system fonts.
//!
//! ```
//! use mantlet_lab::chart::{Axis, Chart, Format, Lines, Panel, Series};
//!
//! let fall = Series::new("stone", (0..=30).map(|t| (f64::from(t), 9.81 * f64::from(t))));
//! let panels = vec![Panel::new(Axis::new("Speed", "m/s"), vec![fall])];
//! let chart = Chart::lines("Free fall", Lines::new(Axis::new("Time", "s"), panels));
//! assert!(chart.render(Format::of("fall.svg".as_ref())?)?.starts_with(b"<svg"));
//! # Ok::<(), mantlet_pack::Fault>(())
//! ```

mod bars;
mod canvas;
mod lines;
mod look;
mod polar;

use std::{fmt, path::Path};

pub use bars::{Bar, BarSeries, Bars};
pub use lines::{Lines, Panel, Series};
use mantlet_pack::Fault;
pub use polar::Polar;

/// A titled picture of some numbers. Values that are not finite are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// A smaller line under the title; it may be empty.
    pub subtitle: String,
    /// The numbers.
    pub plot: Plot,
}

/// A way to show numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum Plot {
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
    pub fn lines(title: impl Into<String>, lines: Lines) -> Self {
        Self { title: title.into(), subtitle: String::new(), plot: Plot::Lines(lines) }
    }

    /// A bar chart.
    pub fn bars(title: impl Into<String>, bars: Bars) -> Self {
        Self { title: title.into(), subtitle: String::new(), plot: Plot::Bars(bars) }
    }

    /// The same with a line under its title.
    pub fn with_subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    /// The bytes of its file.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, Fault> {
        canvas::render(self, format)
            .map_err(|error| Fault::new(format!("cannot draw the chart: {error}")))
    }
}

impl Axis {
    /// An axis of `quantity` in `unit`.
    pub fn new(quantity: impl Into<String>, unit: impl Into<String>) -> Self {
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
        let bars = values.iter().map(|&value| Bar { value, interval: Some((value - 1.0, value)) });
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
