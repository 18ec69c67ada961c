//! A chart's sheet, its heading, and its way into a file.

use std::{error::Error, sync::Once};

use mantlet::UVec2;
use plotters::{prelude::*, style::register_font};

use super::{
    Chart, Format, Plot,
    look::{Area, Drawn, FAMILY, FINE, INK, MARGIN, MUTED, WIDTH, fitted, font},
};
use crate::picture;

/// A sheet this many pixels high is refused.
const TALLEST: i32 = 8000;

pub(super) fn render(chart: &Chart, format: Format) -> Result<Vec<u8>, Box<dyn Error>> {
    static FONT: Once = Once::new();
    FONT.call_once(|| {
        let font = register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular());
        assert!(font.is_ok(), "the built-in font is valid");
    });

    let height = heading_height(chart)
        + match &chart.plot {
            Plot::Lines(lines) => lines.height(),
            Plot::Bars(bars) => bars.height(),
            Plot::Polar(polar) => polar.height(),
        };
    if height > TALLEST {
        return Err("it has too many panels, series or bars for one picture".into());
    }
    let size = ((WIDTH * FINE) as u32, (height * FINE) as u32);
    match format {
        Format::Svg => {
            let mut svg = String::new();
            draw(chart, &SVGBackend::with_string(&mut svg, size).into_drawing_area())?;
            // The view box stays fine, and the size shown is the chart's own.
            let sized = |width, height| format!(r#"width="{width}" height="{height}""#);
            Ok(svg.replacen(&sized(WIDTH * FINE, height * FINE), &sized(WIDTH, height), 1).into())
        }
        Format::Png => {
            let mut pixels = vec![0; 3 * size.0 as usize * size.1 as usize];
            draw(chart, &BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area())?;
            let halved = halved(&pixels, size.0 as usize);
            Ok(picture::png(&halved, UVec2::from(size) / 2, false))
        }
    }
}

fn heading_height(chart: &Chart) -> i32 {
    if chart.subtitle.is_empty() { 52 } else { 72 }
}

fn draw<B: DrawingBackend>(chart: &Chart, sheet: &Area<B>) -> Drawn<B> {
    sheet.fill(&WHITE)?;
    for (text, size, color, y) in [(&chart.title, 19, INK, 18), (&chart.subtitle, 12, MUTED, 46)] {
        let text = fitted(text, size, WIDTH - 3 * MARGIN);
        sheet.draw_text(&text, &font(size, color), (MARGIN * FINE, y * FINE))?;
    }
    let (_, body) = sheet.split_vertically(heading_height(chart) * FINE);
    match &chart.plot {
        Plot::Lines(lines) => lines.draw(&body)?,
        Plot::Bars(bars) => bars.draw(&body)?,
        Plot::Polar(polar) => polar.draw(&body)?,
    }
    sheet.present()
}

/// Each RGB pixel as the mean of four, which smooths every edge.
fn halved(pixels: &[u8], width: usize) -> Vec<u8> {
    let rows = pixels.chunks_exact(2 * 3 * width).map(|pair| pair.split_at(3 * width));
    let blocks = rows.flat_map(|(upper, lower)| upper.chunks_exact(6).zip(lower.chunks_exact(6)));
    let mean = |four: [u8; 4]| (four.map(u16::from).iter().sum::<u16>() / 4) as u8;
    blocks.flat_map(|(a, b)| [0, 1, 2].map(|n| mean([a[n], a[n + 3], b[n], b[n + 3]]))).collect()
}
