//! Average precision: the sum over cut-offs of precision times the step in gain, as scikit-learn defines it.

use crate::ranking::Ranking;

pub fn average_precision(ranking: &Ranking) -> Option<f64> {
    let sum: f64 = (ranking.steps())
        .map(|(above, step)| {
            let found = above.positives.weight + step.positives.weight;
            step.positives.weight * found / (above.all().weight + step.all().weight)
        })
        .sum();
    ranking
        .has_both_classes()
        .then(|| sum / ranking.total().positives.weight)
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
