//! An axis laid along pixels.
//!
//! Plotters' ranges do not serve here: they give whole units, put a NaN at the start of the axis,
//! overflow far past an end, and take logarithms in a way that may differ between systems.

use super::ticks::{self, Ticks};
use crate::report::chart::{Axis, Scale};

/// A value counts as at most this many lengths of the axis away, so that its pixel is finite.
const FARTHEST: f64 = 1e6;

#[derive(Debug, Clone)]
pub struct Ruler {
    pub ticks: Ticks,
    /// The pixel of the low end.
    pub start: f64,
    /// The pixel of the high end.
    pub end: f64,
    logarithmic: bool,
}

impl Ruler {
    /// An axis that holds `values`, with a tick at most about every `spacing` pixels.
    pub fn new(axis: &Axis, values: &[f64], start: f64, end: f64, spacing: f64) -> Self {
        let most_ticks = ((end - start).abs() / spacing) as usize + 1;
        Self {
            ticks: ticks::choose(axis, values, most_ticks),
            start,
            end,
            logarithmic: axis.scale == Scale::LogPercent,
        }
    }

    /// The pixel of a value, which may lie past an end. NaN if the scale has no place for it.
    pub fn place(&self, value: f64) -> f64 {
        let from = self.scaled(self.ticks.from);
        let to = self.scaled(self.ticks.to);
        let share = (self.scaled(value) - from) / (to - from);
        self.start + share.clamp(-FARTHEST, FARTHEST) * (self.end - self.start)
    }

    /// The pixel of a value, or of the end that it lies past.
    pub fn place_within(&self, value: f64) -> f64 {
        self.place(value.clamp(self.ticks.from, self.ticks.to))
    }

    /// The distance from one name to the next.
    pub fn slot_width(&self) -> f64 {
        (self.place(1.0) - self.place(0.0)).abs()
    }

    /// The pixel of zero, if it lies between the ends and so deserves a line.
    pub fn inner_zero(&self) -> Option<f64> {
        if self.ticks.from < 0.0 && self.ticks.to > 0.0 {
            Some(self.place(0.0))
        } else {
            None
        }
    }

    fn scaled(&self, value: f64) -> f64 {
        if !self.logarithmic {
            value
        } else if value > 0.0 {
            libm::log10(value)
        } else {
            f64::NAN
        }
    }
}
