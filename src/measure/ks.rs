//! The Kolmogorov-Smirnov statistic: the largest gap between gain and false-positive rate over all cut-offs.

use serde::Serialize;

use super::cutoffs::Cutoff;
use super::interval::Estimate;
use crate::ranking::{Cut, Mass, Ranking};

/// KS, and where it is reached.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Ks {
    /// The largest absolute gap; None without both classes.
    pub value: Option<f64>,
    /// The best score at which the gap is that large; None if there is no gap.
    pub cutoff: Option<f64>,
    /// What that cut-off selects.
    pub at: Option<Cutoff>,
}

/// The shallowest cut with the largest gap, and the gap.
fn widest(ranking: &Ranking) -> (Cut, f64) {
    // A later gap must be wider by more than rounding.
    const ROUNDING: f64 = 1e-14;
    let total = ranking.total();
    let pairs = total.positives.weight * total.negatives.weight;
    let mut widest = Cut::default();
    let mut most = 0.0;
    for &cut in ranking.corners() {
        let above = ranking.above(cut);
        let gap = (above.positives.weight * total.negatives.weight
            - above.negatives.weight * total.positives.weight)
            .abs();
        if gap > most + pairs * ROUNDING {
            widest = cut;
            most = gap;
        }
    }
    (widest, most / pairs)
}

pub fn ks(ranking: &Ranking) -> Ks {
    if !ranking.has_both_classes() {
        return Ks::default();
    }
    let (cut, gap) = widest(ranking);
    let at = Cutoff::at(ranking, cut);
    Ks {
        value: Some(gap),
        cutoff: at.map(|at| at.cutoff),
        at,
    }
}

/// KS with the interval of a gap between two shares. The widest of many gaps errs on the high side.
pub fn estimate(ranking: &Ranking, z: f64) -> Estimate {
    let found = ks(ranking);
    let Some(gap) = found.value else {
        return Estimate::default();
    };
    let total = ranking.total();
    let spread = |share: f64, class: Mass| share * (1.0 - share) / class.effective();
    let variance = found.at.map(|at| {
        spread(at.gain, total.positives) + spread(at.false_positive_rate, total.negatives)
    });
    Estimate::normal(gap, variance, z)
}
#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn the_gap_is_that_of_scipy_and_of_scikit_learns_weighted_curve() {
        close(ks(&ten_rows()).value, 0.6);
        close(ks(&ten_weighted_rows()).value, 0.7222222222222222);
    }

    #[test]
    fn of_equal_gaps_the_first_gives_the_cut_off() {
        assert_eq!(ks(&ten_rows()).cutoff, Some(0.7));
    }

    #[test]
    fn there_is_no_gap_inside_a_tie() {
        let found = ks(&counted(&[(0.5, 20, 5)]));
        assert_eq!((found.value, found.cutoff), (Some(0.0), None));
    }
}
