//! The figures that this release computes differently from 0.1, so that they are not taken for tampering.
//!
//! No old formula is kept, so an old value cannot be confirmed. A listed figure is shown with both values, and its
//! report is never called verified. List a figure as narrowly as its correction allows.

use serde_json::Value;

use crate::measure::auc;

/// One reason for which figures differ from those of 0.1.
struct Correction {
    /// Worded by the text `correction_REASON` in each language of templates/record.
    reason: &'static str,
    /// Places in the results, with `*` for any record of a list. Each covers all that lies under it.
    places: &'static [&'static str],
    can_differ: fn(&Case) -> bool,
}

/// What decides whether a correction can have moved a figure.
pub struct Case<'a> {
    /// As recomputed.
    pub results: &'a Value,
    /// The evaluation, check or other record that holds the figure. It is the report's only if no such is recomputed.
    pub record: &'a Value,
}

const CORRECTIONS: &[Correction] = &[
    Correction {
        reason: "scored_rows",
        places: &[
            "/stability/*/psi",
            "/stability/*/psi_critical",
            "/stability/*/psi_p",
            "/stability/*/bins",
            "/stability/*/reference_blank_share",
            "/stability/*/blank_share",
            "/stability/*/blank_p",
            "/stability/*/periods",
            "/evaluations/*/groups/*/psi",
            "/evaluations/*/groups/*/psi_critical",
        ],
        can_differ: leaves_rows_out,
    },
    Correction {
        reason: "hosmer_lemeshow",
        places: &[
            "/evaluations/*/calibration/hosmer_lemeshow_p",
            "/evaluations/*/calibration/p",
        ],
        can_differ: |_| true,
    },
    Correction {
        reason: "exact_level",
        places: &[
            "/evaluations/*/calibration/observed_expected/low",
            "/evaluations/*/calibration/observed_expected/high",
        ],
        can_differ: has_few_of_a_class,
    },
    Correction {
        reason: "skewed_area",
        places: &[
            "/evaluations/*/auc/low",
            "/evaluations/*/auc/high",
            "/evaluations/*/gini_low",
            "/evaluations/*/gini_high",
            "/evaluations/*/standing",
            "/evaluations/*/groups/*/auc/low",
            "/evaluations/*/groups/*/auc/high",
            "/evaluations/*/groups/*/gini/low",
            "/evaluations/*/groups/*/gini/high",
        ],
        can_differ: has_a_skewed_area,
    },
    Correction {
        reason: "weights",
        places: &[
            "/evaluations/*/auc/low",
            "/evaluations/*/auc/high",
            "/evaluations/*/gini_low",
            "/evaluations/*/gini_high",
            "/evaluations/*/standing",
            "/evaluations/*/groups/*/auc/low",
            "/evaluations/*/groups/*/auc/high",
            "/evaluations/*/groups/*/gini/low",
            "/evaluations/*/groups/*/gini/high",
            "/evaluations/*/auc/variance",
            "/evaluations/*/groups/*/auc/variance",
            "/evaluations/*/groups/*/rate/low",
            "/evaluations/*/groups/*/rate/high",
            "/evaluations/*/groupings/*/within/low",
            "/evaluations/*/groupings/*/within/high",
            "/evaluations/*/groupings/*/within/variance",
            "/evaluations/*/groupings/*/pooling_p",
            "/evaluations/*/groupings/*/weakest",
            "/evaluations/*/bins/*/rate_low",
            "/evaluations/*/bins/*/rate_high",
            "/evaluations/*/rank_break",
            "/evaluations/*/depths/*/gain_low",
            "/evaluations/*/depths/*/gain_high",
            "/evaluations/*/depths/*/lift_low",
            "/evaluations/*/depths/*/lift_high",
            "/evaluations/*/top_decile/gain_low",
            "/evaluations/*/top_decile/gain_high",
            "/evaluations/*/top_decile/lift_low",
            "/evaluations/*/top_decile/lift_high",
            "/evaluations/*/enrichment/*/gain_low",
            "/evaluations/*/enrichment/*/gain_high",
            "/evaluations/*/enrichment/*/lift_low",
            "/evaluations/*/enrichment/*/lift_high",
            "/evaluations/*/calibration/observed_expected/low",
            "/evaluations/*/calibration/observed_expected/high",
            "/evaluations/*/calibration/intercept_low",
            "/evaluations/*/calibration/intercept_high",
            "/evaluations/*/calibration/slope_low",
            "/evaluations/*/calibration/slope_high",
            "/evaluations/*/calibration/spiegelhalter_z",
            "/evaluations/*/calibration/spiegelhalter_p",
            "/evaluations/*/calibration/worst_bin",
            "/evaluations/*/grades/*/rate/low",
            "/evaluations/*/grades/*/rate/high",
            "/evaluations/*/grades/*/jeffreys_p",
            "/evaluations/*/grades/*/exact_p",
            "/evaluations/*/uplift/all/uplift/low",
            "/evaluations/*/uplift/all/uplift/high",
            "/evaluations/*/uplift/all/incremental/low",
            "/evaluations/*/uplift/all/incremental/high",
            "/evaluations/*/uplift/bins/*/uplift/low",
            "/evaluations/*/uplift/bins/*/uplift/high",
            "/evaluations/*/uplift/bins/*/incremental/low",
            "/evaluations/*/uplift/bins/*/incremental/high",
            "/evaluations/*/uplift/depths/*/uplift/low",
            "/evaluations/*/uplift/depths/*/uplift/high",
            "/evaluations/*/uplift/depths/*/incremental/low",
            "/evaluations/*/uplift/depths/*/incremental/high",
            "/comparisons/*/low",
            "/comparisons/*/high",
            "/comparisons/*/z",
            "/comparisons/*/p",
            "/comparisons/*/p_adjusted",
            "/comparisons/*/verdict",
            "/comparisons/*/depths/*/p_adjusted",
            "/comparisons/*/depths/*/verdict",
            "/stability/*/auc_change/low",
            "/stability/*/auc_change/high",
            "/stability/*/auc_z",
            "/stability/*/auc_p",
            "/stability/*/auc_p_adjusted",
            "/stability/*/verdict",
        ],
        can_differ: is_weighted,
    },
    Correction {
        reason: "advice",
        places: &[
            "/evaluations/*/profit/best_low",
            "/evaluations/*/profit/plateau_from",
            "/evaluations/*/profit/plateau_to",
            "/evaluations/*/profit/held_back_by_budget",
            "/evaluations/*/profit/what_if/*/advised_profit",
        ],
        can_differ: |_| true,
    },
    Correction {
        reason: "contacts",
        places: &["/evaluations/*/profit"],
        can_differ: lacks_outcomes,
    },
    Correction {
        reason: "latest_period",
        places: &["/checks"],
        can_differ: |case| !case.record["group"].is_null(),
    },
];

/// The reason for which a report of `version` may have another value at `pointer`.
pub fn explain(version: &str, pointer: &str, case: &Case) -> Option<&'static str> {
    if !is_first_release(version) {
        return None;
    }
    let applies = |correction: &&Correction| {
        correction
            .places
            .iter()
            .any(|place| lies_in(pointer, place))
            && (correction.can_differ)(case)
    };
    Some(CORRECTIONS.iter().find(applies)?.reason)
}

pub fn is_first_release(version: &str) -> bool {
    version.starts_with("0.1.")
}

/// Whether `pointer` is `place` or under it.
pub fn lies_in(pointer: &str, place: &str) -> bool {
    let mut steps = pointer.split('/');
    place.split('/').all(|wanted| {
        steps
            .next()
            .is_some_and(|step| wanted == "*" || wanted == step)
    })
}

fn lacks_outcomes(case: &Case) -> bool {
    let mut evaluations = case.results["evaluations"].as_array().into_iter().flatten();
    evaluations.any(|evaluation| {
        evaluation["profit"]["extended"] == true || !evaluation["selective"].is_null()
    })
}

fn leaves_rows_out(case: &Case) -> bool {
    let mut tallies = case.results["reconciliation"]
        .as_array()
        .into_iter()
        .flatten();
    tallies.any(|tally| tally["used"] != tally["read"])
}

fn records<'a>(parent: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    parent[list].as_array().into_iter().flatten()
}

fn has_few_of_a_class(case: &Case) -> bool {
    case.record["judged"] == false
}

fn is_weighted(case: &Case) -> bool {
    records(case.results, "evaluations")
        .any(|evaluation| evaluation["weighted"] == true || !evaluation["true_rate"].is_null())
}

fn has_a_skewed_area(case: &Case) -> bool {
    let is_skewed = |record: &Value| {
        let positives = record["positives"].as_f64()?;
        let negatives = record["rows"].as_f64()? - positives;
        Some(auc::is_skewed(
            record["auc"]["value"].as_f64()?,
            positives.min(negatives),
        ))
    };
    records(case.results, "evaluations")
        .flat_map(|evaluation| records(evaluation, "groups").chain([evaluation]))
        .any(|record| is_skewed(record) == Some(true))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::verify::voice::Voice;

    #[test]
    fn every_reason_has_its_words() {
        for correction in CORRECTIONS {
            let text = format!("correction_{}", correction.reason);
            assert!(!Voice::english().fill(&text, json!({})).is_empty());
        }
    }
}
