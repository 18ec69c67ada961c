//! Ground from a grayscale PNG.

use std::io::Cursor;

use glam::DVec2;
use mantlet::world::Terrain;
use png::{BitDepth, Decoder, DecodingError, Transformations};

use crate::Fault;

/// A small file can unpack to a great many pixels. These make 128 MiB of heights.
const MOST_PIXELS_A_SIDE: u32 = 4097;

/// Ground of `size` meters on which black is at 0 and white at `height_m`. The picture is the view from above,
/// with +X to the right and +Z down. `admit` hears how many pixels it has, and may refuse them.
pub fn terrain(
    png: &[u8],
    size: DVec2,
    height_m: f64,
    admit: impl Fn(u64) -> Result<(), Fault>,
) -> Result<Terrain, Fault> {
    let unreadable = |error: DecodingError| {
        Fault::new(format!("this is no readable PNG: {error}"))
            .fix("export it as an 8-bit or 16-bit grayscale PNG")
    };
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    if width.max(height) > MOST_PIXELS_A_SIDE {
        let problem = format!(
            "the heightmap is {width} × {height} pixels, and the limit is {MOST_PIXELS_A_SIDE} a side"
        );
        return Err(Fault::new(problem).fix("scale it down"));
    }
    admit(u64::from(width * height))?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;

    let (sample_bytes, white) =
        if frame.bit_depth == BitDepth::Sixteen { (2, 65535.0) } else { (1, 255.0) };
    let channels = frame.color_type.samples();
    let colors = if channels >= 3 { 3 } else { 1 };
    let heights = bytes[..frame.buffer_size()].chunks_exact(channels * sample_bytes).map(|pixel| {
        let gray = &pixel[..sample_bytes];
        if pixel.chunks(sample_bytes).take(colors).any(|color| color != gray) {
            return Err(Fault::new("the heightmap is in color")
                .fix("convert it to grayscale, with white for high ground"));
        }
        Ok(gray.iter().fold(0.0, |level, &byte| 256.0 * level + f64::from(byte)) / white * height_m)
    });
    Ok(Terrain::new(size, frame.width as usize, heights.collect::<Result<_, _>>()?)?)
}
