//! Whether a model's grades follow its score.

use crate::results::Evaluation;

/// Overrides cost the grades far less than this share of their Gini.
const MOST_LOST: f64 = 0.5;
/// In standard errors. Grades that are bands of the score lose nothing, so this takes no share of the false alarms.
const CLEAR_LOSS: f64 = 2.0;

pub fn has_grades_off_score(evaluation: &Evaluation) -> bool {
    let power = evaluation.grade_power.filter(|_| evaluation.judged);
    power.is_some_and(|power| {
        let lost = power.gini_of_bands - power.gini;
        lost > MOST_LOST * power.gini_of_bands && lost > CLEAR_LOSS * power.error
    })
}
