//! Pixels in memory, what is drawn on them, and their PNG.

mod color;
mod draw;

use std::{fmt, str::FromStr};

pub use color::Color;
pub(crate) use color::{BACKGROUND, FAINT, INK, RULE, SCREEN, heat, tint};
pub(crate) use draw::{Align, Font};
use mantlet::UVec2;

/// A picture's width and height in pixels, written as `1920x1080`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(UVec2);

impl Size {
    /// The most pixels along either side.
    pub const MAX: u32 = 8192;

    /// A size, if both sides are from 1 to [`MAX`](Self::MAX).
    pub fn new(width: u32, height: u32) -> Result<Self, String> {
        if [width, height].iter().all(|side| (1..=Self::MAX).contains(side)) {
            return Ok(Self(UVec2::new(width, height)));
        }
        Err(format!("each side of a picture is from 1 to {} pixels", Self::MAX))
    }

    /// Its width and height.
    pub fn pixels(self) -> UVec2 {
        self.0
    }

    /// The factor on text and margins, which are laid out for the default size.
    pub(crate) fn scale(self) -> f64 {
        (self.0.as_dvec2() / Self::default().0.as_dvec2()).min_element()
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(UVec2::new(1280, 720))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // What is too large for a number is too large for a picture.
        let side = |text: &str| {
            text.trim().parse::<u128>().ok().map(|it| it.try_into().unwrap_or(u32::MAX))
        };
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| side(width).zip(side(height)));
        let (width, height) =
            sides.ok_or("write a width and a height in pixels, such as 1920x1080")?;
        Self::new(width, height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0.x, self.0.y)
    }
}

/// Rows of pixels from the top down, each as red, green and blue in sRGB.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// An empty background.
    pub(crate) fn new(size: Size) -> Self {
        let row = vec![BACKGROUND.0; size.0.x as usize];
        Self { size, pixels: row.repeat(size.0.y as usize) }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its pixels, row by row.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// The pixels of `count` rows from `top` on.
    pub(crate) fn rows_mut(&mut self, top: u32, count: u32) -> &mut [[u8; 3]] {
        let width = self.size.0.x as usize;
        &mut self.pixels[top as usize * width..][..count as usize * width]
    }

    /// It as a PNG file. A `quick` one takes a fraction of the time, and is larger.
    pub fn png(&self, quick: bool) -> Vec<u8> {
        png(self.pixels.as_flattened(), self.size.0, quick)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({})", self.size)
    }
}

/// The PNG file of rows of red, green and blue.
pub(crate) fn png(pixels: &[u8], size: UVec2, quick: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(if quick {
        png::Compression::Fastest
    } else {
        png::Compression::Balanced
    });
    encoder.set_filter(png::Filter::Up);
    let written = encoder.write_header().and_then(|mut png| png.write_image_data(pixels));
    written.expect("a picture has as many pixels as its size says");
    bytes
}
