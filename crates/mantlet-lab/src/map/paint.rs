//! From readings to pixels: color, light, marks and outlines, a band of rows for each job.

use std::iter::Sum;

use mantlet::{
    DVec2, DVec3, UVec2,
    armor::Outcome,
    view::{Band, Camera, Cell, Surveyor, Tile, Trial, View},
};
use rayon::prelude::*;

use super::{
    Look, Panel, Shares,
    legend::{Mark, Palette},
};
use crate::picture::{BACKGROUND, Color, Picture};

/// Toward the lamp, in the camera's frame: from the upper left, behind the gunner.
const LAMP: DVec3 = DVec3::new(0.42, 0.62, -0.66);
/// The light on a face turned away from the lamp.
const SHADE: f64 = 0.62;

/// Faces that meet at less than this cosine, about 12°, get a line between them.
const CREASE: f64 = 0.978;
/// So do faces that are this many rays' widths apart in depth.
const STEP: f64 = 4.0;

/// How many rays ended each way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    penetrated: u64,
    stopped: u64,
    ricochet: u64,
    miss: u64,
}

impl Tally {
    fn add(&mut self, outcome: Outcome, rays: usize) {
        *match outcome {
            Outcome::Penetrated => &mut self.penetrated,
            Outcome::Stopped => &mut self.stopped,
            Outcome::Ricochet => &mut self.ricochet,
            Outcome::Miss => &mut self.miss,
        } += rays as u64;
    }

    pub fn shares(self) -> Shares {
        let counts = [self.penetrated, self.stopped, self.ricochet, self.miss];
        let all = counts.iter().sum::<u64>().max(1);
        let [penetrated_share, stopped_share, ricochet_share, miss_share] =
            counts.map(|count| count as f64 / all as f64);
        Shares { penetrated_share, stopped_share, ricochet_share, miss_share }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |a, b| Self {
            penetrated: a.penetrated + b.penetrated,
            stopped: a.stopped + b.stopped,
            ricochet: a.ricochet + b.ricochet,
            miss: a.miss + b.miss,
        })
    }
}

/// The patterns of the marks.
pub(super) struct Patterns {
    period: usize,
    /// Whether each place along a row is in a stripe or a dot. A row starts at an offset of its own.
    marked: Vec<bool>,
}

impl Patterns {
    /// For rows of `width`, with `scale` as in [`Size::scale`](crate::picture::Size::scale).
    pub fn new(width: usize, scale: f64, rays: u32) -> Self {
        let third = (2.4 * scale).round().max(2.0) as usize * rays as usize;
        let period = 3 * third;
        Self { period, marked: (0..width + period).map(|x| x % period < third).collect() }
    }

    /// Whether each pixel of row `y` is marked, if any is.
    pub fn row(&self, mark: Mark, y: usize) -> Option<&[bool]> {
        match mark {
            Mark::Plain => None,
            Mark::Stripes => Some(&self.marked[y % self.period..]),
            Mark::Dots => self.marked[y % self.period]
                .then(|| &self.marked[y / self.period % 2 * self.period / 2..]),
        }
    }

    /// The color of a mark on `color`.
    pub fn ink(color: Color) -> Color {
        color.lit(0.62)
    }
}

/// Paints one panel of `picture`.
pub(super) fn paint(
    picture: &mut Picture,
    panel: &Panel,
    trial: &Trial,
    palette: &Palette,
    look: &Look,
) -> Tally {
    let rays = if look.draft { 1 } else { 2 };
    let view = View::of_hull(panel.camera.finer(rays), trial.hull, trial.pose);
    let patterns = Patterns::new(view.camera().size.x as usize, look.size.scale(), rays);
    let painter = Painter {
        trial,
        view,
        palette,
        patterns,
        rays: rays as usize,
        left: panel.corner.x as usize,
    };

    // Bands overlap, as an outline depends on the row below.
    let (width, rows_a_job) = (look.size.pixels().x as usize, (Tile::HEIGHT - 1) / rays);
    let jobs = picture
        .rows_mut(panel.corner.y, panel.camera.size.y)
        .chunks_mut(rows_a_job as usize * width);
    let job = |surveyor: &mut Surveyor, (index, pixels): (usize, &mut [[u8; 3]])| {
        let top = index as u32 * rows_a_job * rays;
        painter.band(surveyor.band(trial, &painter.view, top), top, pixels.chunks_mut(width))
    };
    // Bridged, each thread takes the next band, and keeps one surveyor for all.
    jobs.enumerate().par_bridge().map_init(Surveyor::default, job).sum()
}

struct Painter<'a> {
    trial: &'a Trial<'a>,
    view: View,
    palette: &'a Palette,
    patterns: Patterns,
    /// Along each side of a pixel.
    rays: usize,
    /// The panel's first column.
    left: usize,
}

/// How a cell looks.
struct Face {
    plain: Wide,
    marked: Wide,
    outline: Wide,
    mark: Mark,
    /// Its front triangle's plane: the normal toward the muzzle, and the muzzle's height above it.
    normal: DVec3,
    height_m: f64,
}

/// A color with ten bits for each channel, so that a pixel's four rays add up in one go.
type Wide = u32;

fn widen(Color([red, green, blue]): Color) -> Wide {
    u32::from(red) | u32::from(green) << 10 | u32::from(blue) << 20
}

/// The mean of the four colors in `sum`.
fn narrow(sum: Wide) -> [u8; 3] {
    [(sum >> 2) as u8, (sum >> 12) as u8, (sum >> 22) as u8]
}

impl Painter<'_> {
    fn band<'p>(
        &self,
        band: &Band,
        top: u32,
        rows: impl Iterator<Item = &'p mut [[u8; 3]]>,
    ) -> Tally {
        let mut tally = Tally::default();
        if band.cells.is_empty() {
            return tally;
        }
        let faces: Vec<Face> = band.cells.iter().map(|cell| self.face(cell)).collect();
        let mut lines = [(); 2].map(|()| vec![0; band.columns.end]);
        for (index, pixels) in rows.enumerate() {
            for (ray, line) in lines[..self.rays].iter_mut().enumerate() {
                self.line(band, &faces, top, (index * self.rays + ray) as u32, line, &mut tally);
            }
            let [upper, lower] = lines.each_ref().map(|line| &line[band.columns.clone()]);
            let pixels = pixels[self.left + band.columns.start / self.rays..].iter_mut();
            if self.rays == 1 {
                pixels.zip(upper).for_each(|(pixel, &color)| *pixel = narrow(4 * color));
            } else {
                let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
                pixels
                    .zip(pairs)
                    .for_each(|(pixel, ([a, b], [c, d]))| *pixel = narrow(a + b + c + d));
            }
        }
        tally
    }

    /// Colors one row of rays.
    fn line(
        &self,
        band: &Band,
        faces: &[Face],
        top: u32,
        row: u32,
        line: &mut [Wide],
        tally: &mut Tally,
    ) {
        line[band.columns.clone()].fill(widen(BACKGROUND));
        for (columns, cell) in band.runs(row) {
            let face = &faces[cell];
            tally.add(band.cells[cell].reading.outcome, columns.len());
            match self.patterns.row(face.mark, (top + row) as usize) {
                None => line[columns.clone()].fill(face.plain),
                Some(marked) => {
                    let rays = line[columns.clone()].iter_mut().zip(&marked[columns.clone()]);
                    rays.for_each(|(color, &marked)| {
                        *color = if marked { face.marked } else { face.plain }
                    });
                }
            }

            let parts_from = |other: usize, x: usize| {
                let ray = UVec2::new(x as u32, top + row);
                band.cells.get(other).is_some_and(|it| it.front != band.cells[cell].front)
                    && face.parts_from(&faces[other], self.view.camera(), ray)
            };
            let right = band.row(row).get(columns.end);
            if right.is_some_and(|&right| parts_from(right as usize, columns.end)) {
                line[columns.end - 1] = face.outline;
            }
            for (under, other) in band.runs_within(row + 1, columns) {
                if parts_from(other, under.start) {
                    line[under].fill(face.outline);
                }
            }
        }
    }

    fn face(&self, Cell { reading, front }: &Cell) -> Face {
        let (part, height_m) = (front.part as usize, f64::from(front.height_m));
        let at_rest = self.trial.hull.parts()[part].mesh().normal(front.triangle);
        let normal = self.trial.pose.parts[part].basis * at_rest * height_m.signum();
        let toward_lamp = self.view.camera().frame.local_vector(normal).dot(LAMP);
        let light = SHADE + (1.0 - SHADE) * (0.3 + 0.85 * toward_lamp).clamp(0.0, 1.0);
        let (color, mark) = self.palette.color(self.trial.hull, reading);
        let color = color.lit(light);
        // A draft's lines are twice as wide.
        let outline = color.lit(if self.rays == 1 { 0.6 } else { 0.15 });
        Face {
            plain: widen(color),
            marked: widen(Patterns::ink(color)),
            outline: widen(outline),
            mark,
            normal,
            height_m: height_m.abs(),
        }
    }
}

impl Face {
    /// Whether there is a crease or a step between two faces that are neighbors at `ray`.
    fn parts_from(&self, other: &Self, camera: &Camera, ray: UVec2) -> bool {
        self.normal.dot(other.normal) < CREASE || {
            let way = camera.toward(ray.as_dvec2() + DVec2::splat(0.5));
            let depth_m = -self.height_m / self.normal.dot(way);
            let gap_m = other.height_m + depth_m * other.normal.dot(way);
            gap_m.abs() > STEP * depth_m / camera.focal_px
        }
    }
}
