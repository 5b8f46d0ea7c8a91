//! Reach: the deepest cut-off whose lift is at least a target.

use serde::Serialize;

use super::cutoffs::Cutoff;
use super::significance::HANDFUL;
use crate::ranking::{Cut, Ranking};

/// How many rows can be selected at a lift. All but the target is None if no cut-off has that lift.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Reach {
    pub target: f64,
    /// Whether the base rate leaves room for such a lift.
    pub possible: bool,
    pub rows: Option<f64>,
    pub share: Option<f64>,
    pub positives: Option<f64>,
    pub lift: Option<f64>,
    pub cutoff: Option<f64>,
    pub cutoff_shown: Option<f64>,
    /// Whether it rests on too few of the sample's positives to be likely to recur.
    pub few: bool,
}

pub fn reach(ranking: &Ranking, target: f64) -> Reach {
    // A lift of exactly the target must pass, whatever the rounding.
    const ROUNDING: f64 = 1e-13;
    let least_rate = target * ranking.total().rate() * (1.0 - ROUNDING);
    let passes = |cut: Cut| {
        let above = ranking.above(cut);
        above.positives.weight >= least_rate * above.all().weight
    };
    let corners = ranking.corners();
    let last = corners.iter().rposition(|&cut| passes(cut)).unwrap_or(0);
    let mut cut = corners[last];
    // Among the negatives that follow a corner, lift falls steadily.
    if corners
        .get(last + 1)
        .is_some_and(|next| next.positives == cut.positives)
    {
        let negatives =
            &ranking.negatives.keys[cut.negatives as usize..corners[last + 1].negatives as usize];
        cut.negatives += negatives.partition_point(|&key| passes(ranking.cut_through(key))) as u32;
    }
    let at = Cutoff::at(ranking, cut);
    let positives = ranking.total().positives;
    let found = at.map_or(0.0, |at| at.true_positives);
    Reach {
        target,
        possible: least_rate <= 1.0,
        few: found * positives.count < HANDFUL * positives.weight,
        rows: at.map(|at| at.true_positives + at.false_positives),
        share: at.map(|at| at.share),
        positives: at.map(|at| at.true_positives),
        lift: at.and_then(|at| at.lift),
        cutoff: at.map(|at| at.cutoff),
        cutoff_shown: at.map(|at| at.cutoff_shown),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn it_is_the_deepest_cut_off_with_the_lift() {
        // By hand, the lifts of the nine cut-offs: 2, 2, 1.5, 1.6, 1.33, 1.43, 1.25, 1.11 and 1.
        let cutoffs = [1.2, 1.5, 1.6, 2.0, 2.5].map(|target| reach(&ten_rows(), target).cutoff);
        assert_eq!(cutoffs, [Some(0.4), Some(0.7), Some(0.7), Some(0.9), None]);
    }
}
