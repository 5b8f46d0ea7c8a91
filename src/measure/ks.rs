//! The Kolmogorov-Smirnov statistic: the largest gap between gain and false-positive rate over all cut-offs.

use serde::Serialize;

use super::cutoffs::Cutoff;
use crate::ranking::{Cut, Ranking};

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
pub fn widest(ranking: &Ranking) -> (Cut, f64) {
    let total = ranking.total();
    let pairs = total.positives.weight * total.negatives.weight;
    let (mut widest, mut most) = (Cut::default(), 0.0);
    for &cut in ranking.corners() {
        let above = ranking.above(cut);
        let gap =
            (above.positives.weight * total.negatives.weight - above.negatives.weight * total.positives.weight).abs();
        if gap > most + pairs * 1e-14 {
            (widest, most) = (cut, gap);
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
    Ks { value: Some(gap), cutoff: at.map(|at| at.cutoff), at }
}
