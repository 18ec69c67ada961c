//! The colors of pictures. They can be told apart with any of the three kinds of color blindness.

use std::array;

use serde::{Serialize, Serializer};

/// Red, green and blue in sRGB. In JSON it is `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

pub(crate) const BACKGROUND: Color = Color::hex(0x14181f);
/// Text that matters, text that explains, and grid lines.
pub(crate) const INK: Color = Color::hex(0xeef1f6);
pub(crate) const FAINT: Color = Color::hex(0x9aa4b4);
pub(crate) const RULE: Color = Color::hex(0x343c4a);
/// A screen or a track with nothing behind it.
pub(crate) const SCREEN: Color = Color::hex(0x666b72);

/// From safe to vulnerable. It runs from blue to yellow and gets lighter all the way, so it reads in gray too.
const HEAT: [u32; 5] = [0x3f66b0, 0x8370c6, 0xcf76a6, 0xf89a66, 0xffd458];

/// Okabe and Ito's seven colors (2008), a gray, and two of Tol's.
const TINTS: [u32; 10] = [
    0xe69f00, 0x009e73, 0x56b4e9, 0xd55e00, 0x0072b2, 0x999933, 0xcc79a7, 0x8d939b, 0xf0e442,
    0xaa4499,
];

impl Color {
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// `share` of the way to `other`.
    #[inline]
    pub(crate) fn mix(self, other: Self, share: f64) -> Self {
        let weight = (share.clamp(0.0, 1.0) * 256.0) as u32;
        Self(array::from_fn(|at| {
            ((u32::from(self.0[at]) * (256 - weight) + u32::from(other.0[at]) * weight + 128) >> 8)
                as u8
        }))
    }

    /// In `light`, from 0 for shadow to 1 for full. Shadows are cool, not black.
    #[inline]
    pub(crate) fn lit(self, light: f64) -> Self {
        Self::hex(0x0c0a1c).mix(self, light)
    }
}

/// The scale's color at `level`, from 0 for safe to 1 for vulnerable.
pub(crate) fn heat(level: f64) -> Color {
    let along = level.clamp(0.0, 1.0) * (HEAT.len() - 1) as f64;
    let below = (along as usize).min(HEAT.len() - 2);
    Color::hex(HEAT[below]).mix(Color::hex(HEAT[below + 1]), along - below as f64)
}

/// The color of the nth category. When the colors run out, they come again, paler each time.
pub(crate) fn tint(index: usize) -> Color {
    let round = (index / TINTS.len()) as f64;
    Color::hex(TINTS[index % TINTS.len()]).mix(INK, (round + 0.12) / (round + 1.0))
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [red, green, blue] = self.0;
        serializer.collect_str(&format_args!("#{red:02x}{green:02x}{blue:02x}"))
    }
}
