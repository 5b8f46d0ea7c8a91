//! Colours, and whether text in one can be read on another.

use std::fmt;

/// As `0xrrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u32);

/// WCAG asks a contrast of 4.5 of body text.
const LEGIBLE: f64 = 4.6;
/// A colour is moved in fiftieths: one step more than is needed does not show.
const MIXING_STEPS: u32 = 50;

impl Colour {
    pub const BLACK: Self = Self(0x000000);
    pub const WHITE: Self = Self(0xffffff);

    /// Reads `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        if digits.len() != 6 {
            return None;
        }
        u32::from_str_radix(digits, 16).ok().map(Self)
    }

    /// Red, green and blue.
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// This colour, moved towards `limit` just far enough to be read on `surface`.
    pub fn legible_on(self, surface: Self, limit: Self) -> Self {
        (0..=MIXING_STEPS)
            .map(|steps| self.moved_towards(limit, steps))
            .find(|mixed| mixed.contrast(surface) >= LEGIBLE)
            .unwrap_or(limit)
    }

    fn moved_towards(self, other: Self, steps: u32) -> Self {
        let mut mixed = 0;
        for (from, to) in self.channels().into_iter().zip(other.channels()) {
            let weighted = u32::from(from) * (MIXING_STEPS - steps) + u32::from(to) * steps;
            mixed = (mixed << u8::BITS) | (weighted / MIXING_STEPS);
        }
        Self(mixed)
    }

    /// The contrast ratio, as WCAG 2 defines it.
    fn contrast(self, other: Self) -> f64 {
        const FLARE: f64 = 0.05;
        let own = self.luminance() + FLARE;
        let other = other.luminance() + FLARE;
        own.max(other) / own.min(other)
    }

    /// The relative luminance, as WCAG 2 defines it.
    fn luminance(self) -> f64 {
        let [red, green, blue] = self.channels().map(linear_light);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

/// Undoes the transfer curve of sRGB.
fn linear_light(channel: u8) -> f64 {
    let share = f64::from(channel) / 255.0;
    if share <= 0.04045 {
        share / 12.92
    } else {
        libm::pow((share + 0.055) / 1.055, 2.4)
    }
}

/// As `#rrggbb`.
impl serde::Serialize for Colour {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_is_that_of_wcag() {
        assert!((Colour::BLACK.contrast(Colour::WHITE) - 21.0).abs() < 1e-9);
        assert!((Colour(0x767676).contrast(Colour::WHITE) - 4.54).abs() < 0.005);
    }

    #[test]
    fn a_colour_changes_only_where_it_cannot_be_read() {
        let yellow = Colour(0xffe600);
        assert_eq!(yellow.legible_on(Colour::BLACK, Colour::WHITE), yellow);
        let darkened = yellow.legible_on(Colour::WHITE, Colour::BLACK);
        assert!((4.6..5.0).contains(&darkened.contrast(Colour::WHITE)));
    }
}
