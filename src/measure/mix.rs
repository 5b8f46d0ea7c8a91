//! The part of a shift in scores that comes from a change in the shares of segments.
//!
//! By direct standardisation: the reference's segments keep their scores, and take the shares that they have in the
//! sample. A segment that the reference lacks is all change of mix, and so keeps its own scores.

use super::psi::{self, Spread};
use super::ratio;

/// The weight that one segment has in each of the reference's bins.
pub struct Segment {
    pub before: Option<Vec<f64>>,
    pub after: Vec<f64>,
}

/// The PSI that is left at the sample's mix. Both samples have these effective sizes.
pub fn psi_at_same_mix(segments: &[Segment], reference_size: f64, size: f64) -> Option<f64> {
    let bins = segments.first()?.after.len();
    let total: f64 = segments.iter().flat_map(|segment| &segment.after).sum();
    let mut expected = vec![0.0; bins];
    let mut actual = vec![0.0; bins];
    for Segment { before, after } in segments {
        let shape = before.as_ref().unwrap_or(after);
        let scale = ratio(after.iter().sum(), shape.iter().sum()).unwrap_or_default();
        for bin in 0..bins {
            expected[bin] += shape[bin] * scale / total;
            actual[bin] += after[bin] / total;
        }
    }
    let expected = Spread {
        shares: expected,
        size: reference_size,
    };
    psi::index(
        &expected,
        &Spread {
            shares: actual,
            size,
        },
    )
}

/// From 0 to 1. A change of mix that works against the shift explains none of it.
pub fn explained(psi: f64, at_same_mix: f64) -> f64 {
    (1.0 - at_same_mix / psi).clamp(0.0, 1.0)
}
