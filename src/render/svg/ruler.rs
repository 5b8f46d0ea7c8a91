//! An axis laid along pixels.

use super::ticks::{self, Span, Ticks};
use crate::report::chart::{Axis, Scale};

#[derive(Debug, Clone)]
pub struct Ruler {
    pub ticks: Ticks,
    /// Where the low and the high end stand.
    pub pixels: (f64, f64),
    logarithmic: bool,
}

impl Ruler {
    /// An axis that holds `values`, with a tick at most about every `spacing` pixels.
    pub fn new(axis: &Axis, values: &[f64], pixels: (f64, f64), spacing: f64) -> Self {
        let logarithmic = axis.scale == Scale::LogPercent;
        let span = Span::new(axis.from, axis.to, values, |value| {
            !logarithmic || value > 1e-300
        });
        let most = ((pixels.1 - pixels.0).abs() / spacing) as usize + 1;
        let ticks = match &axis.scale {
            Scale::Percent => ticks::linear(span, most, true),
            Scale::Number => ticks::linear(span, most, false),
            Scale::LogPercent => ticks::logarithmic(span, most),
            Scale::Names(names) => Ticks {
                from: -0.5,
                to: names.len().max(1) as f64 - 0.5,
                labelled: names
                    .iter()
                    .enumerate()
                    .map(|(index, name)| (index as f64, name.clone()))
                    .collect(),
            },
        };
        Self {
            ticks,
            pixels,
            logarithmic,
        }
    }

    /// The pixel of a value, which may lie past an end. NaN if the scale has no place for it.
    pub fn place(&self, value: f64) -> f64 {
        let scaled = |value: f64| match self.logarithmic {
            true if value > 0.0 => libm::log10(value),
            true => f64::NAN,
            false => value,
        };
        let share = (scaled(value) - scaled(self.ticks.from))
            / (scaled(self.ticks.to) - scaled(self.ticks.from));
        self.pixels.0 + share.clamp(-1e6, 1e6) * (self.pixels.1 - self.pixels.0)
    }

    /// The pixel of a value, or of the end that it lies past.
    pub fn place_within(&self, value: f64) -> f64 {
        self.place(value.clamp(self.ticks.from, self.ticks.to))
    }

    /// True if zero lies between the ends, and so deserves a line.
    pub fn crosses_zero(&self) -> bool {
        self.ticks.from < 0.0 && self.ticks.to > 0.0
    }
}
