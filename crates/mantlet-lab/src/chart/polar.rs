//! Closed curves around a compass, whose north is a unit's front.

use mantlet::quantity::tidy;
use plotters::{
    coord::{ranged1d::Ranged, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    Axis, Series,
    look::{
        Area, Drawn, FINE, GRID, INK, Legend, MARGIN, MUTED, Pen, WIDTH, fitted, font, is_drawable,
        span,
    },
};

/// Of the rim, and the room around it for the bearings, in pixels.
const RADIUS: i32 = 250;
const ROOM: i32 = 44;

/// A polar chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Polar {
    /// What the distance from the center measures.
    pub radius: Axis,
    /// Their points are degrees from the front toward the right, and radii. Solid ones are filled.
    pub series: Vec<Series>,
    /// Such a point to mark, and a few words on it.
    pub mark: Option<(f64, f64, String)>,
}

impl Polar {
    pub(super) fn height(&self) -> i32 {
        self.legend().height() + 2 * (RADIUS + ROOM)
    }

    pub(super) fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let legend = self.legend();
        legend.draw(area)?;
        let radii = self.series.iter().flat_map(|it| &it.points).map(|&(_, radius)| radius.abs());
        let farthest = span(radii.chain([0.0]), 0.0).end;
        let step =
            RangedCoordf64::from(0.0..farthest).key_points(7).get(1).copied().unwrap_or(farthest);
        let rings: Vec<f64> =
            (1..=(farthest / step).ceil() as u32).map(|ring| f64::from(ring) * step).collect();
        let rim = step * rings.len() as f64;
        let place = |degrees: f64, radius: f64| {
            let (sin, cos) = libm::sincos(degrees.to_radians());
            let reach = radius / rim * f64::from(RADIUS * FINE);
            (
                WIDTH / 2 * FINE + (reach * sin) as i32,
                (legend.height() + ROOM + RADIUS) * FINE - (reach * cos) as i32,
            )
        };
        let centered = |size, color| font(size, color).pos(Pos::new(HPos::Center, VPos::Center));
        let thin = GRID.stroke_width(FINE as u32);

        for &ring in &rings {
            area.draw(&PathElement::new(
                (0..=120).map(|step| place(f64::from(3 * step), ring)).collect::<Vec<_>>(),
                thin,
            ))?;
        }
        for degrees in (-150..=180).step_by(30) {
            area.draw(&PathElement::new([place(0.0, 0.0), place(degrees.into(), rim)], thin))?;
            let (label, color) = match degrees {
                0 => ("Front".into(), INK),
                90 => ("Right".into(), INK),
                180 => ("Back".into(), INK),
                -90 => ("Left".into(), INK),
                _ => (format!("{}°", i32::abs(degrees)), MUTED),
            };
            area.draw_text(&label, &centered(12, color), place(degrees.into(), 1.09 * rim))?;
        }

        for (series, pen) in self.pens() {
            let points = series.points.iter().chain(series.points.first());
            let points =
                points.filter(|&&(degrees, radius)| is_drawable(degrees) && is_drawable(radius));
            let mut path: Vec<_> =
                points.map(|&(degrees, radius)| place(degrees, radius)).collect();
            path.dedup();
            if !series.dashed {
                area.draw(&Polygon::new(path.clone(), pen.color.mix(0.2)))?;
            }
            pen.draw(area, path)?;
        }
        for &ring in &rings {
            area.draw_text(
                &format!("{} {}", tidy(ring), self.radius.unit),
                &centered(11, MUTED),
                place(172.0, ring),
            )?;
        }

        let Some((degrees, radius, words)) = &self.mark else { return Ok(()) };
        let (x, y) = place(*degrees, radius.clamp(0.0, rim));
        area.draw(&PathElement::new(
            [place(0.0, 0.0), place(*degrees, rim)],
            INK.stroke_width(FINE as u32),
        ))?;
        area.draw(&Circle::new((x, y), 5 * FINE, INK.filled()))?;
        let corner = (MARGIN * FINE, (legend.height() + 10) * FINE);
        area.draw(&Circle::new((corner.0 + 11 * FINE, corner.1), 5 * FINE, INK.filled()))?;
        let style = font(12, INK).pos(Pos::new(HPos::Left, VPos::Center));
        area.draw_text(
            &fitted(words, 12, WIDTH / 3),
            &style,
            (corner.0 + 28 * FINE, corner.1 + 2 * FINE),
        )
    }

    fn pens(&self) -> impl Iterator<Item = (&Series, Pen)> {
        self.series
            .iter()
            .enumerate()
            .map(|(index, series)| (series, Pen::number(index, series.dashed)))
    }

    fn legend(&self) -> Legend {
        Legend::new(self.pens().map(|(series, pen)| (&*series.name, pen)), MARGIN)
    }
}
