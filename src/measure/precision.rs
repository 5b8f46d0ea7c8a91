//! Average precision: the sum over cut-offs of precision times the step in gain, as scikit-learn defines it.

use crate::ranking::{Ranking, Step};

pub fn average_precision(ranking: &Ranking) -> Option<f64> {
    if !ranking.has_both_classes() {
        return None;
    }
    let mut sum = 0.0;
    for Step { above, own } in ranking.steps() {
        let found = above.positives.weight + own.positives.weight;
        sum += own.positives.weight * found / (above.all().weight + own.all().weight);
    }
    Some(sum / ranking.total().positives.weight)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn it_is_that_of_scikit_learn() {
        close(average_precision(&ten_rows()), 0.8528571428571428);
        close(average_precision(&ten_weighted_rows()), 0.892877492877493);
    }
}
