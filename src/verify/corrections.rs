//! The figures that this release computes differently from 0.1, so that they are not taken for tampering.
//!
//! No old formula is kept, so an old value cannot be confirmed. A listed figure is shown with both values, and its
//! report is never called verified. List a figure as narrowly as its correction allows.

use super::case::{self, Case};

/// One reason for which figures differ from those of 0.1.
struct Correction {
    /// Worded by the text `correction_REASON` in each language of templates/record.
    reason: &'static str,
    /// Places in the results, with `*` for any record of a list. Each covers all that lies under it.
    places: &'static [&'static str],
    can_differ: fn(&Case) -> bool,
}

const PSI: &[&str] = &[
    "/stability/*/psi",
    "/stability/*/psi_critical",
    "/stability/*/psi_p",
    "/stability/*/bins",
    "/stability/*/periods/*/psi",
    "/stability/*/periods/*/psi_critical",
    "/evaluations/*/groups/*/psi",
    "/evaluations/*/groups/*/psi_critical",
];
const INTERVALS_OF_AREAS: &[&str] = &[
    "/evaluations/*/auc/low",
    "/evaluations/*/auc/high",
    "/evaluations/*/gini_low",
    "/evaluations/*/gini_high",
    "/evaluations/*/standing",
    "/evaluations/*/groups/*/auc/low",
    "/evaluations/*/groups/*/auc/high",
    "/evaluations/*/groups/*/gini/low",
    "/evaluations/*/groups/*/gini/high",
];
const RESULT_OF_A_CHECK: &[&str] = &["/checks/*/value", "/checks/*/status", "/checks/*/reason"];
/// Where rows are read differently, any figure can move.
const EVERY_FIGURE: &[&str] = &[
    "/sources",
    "/samples",
    "/reconciliation",
    "/evaluations",
    "/comparisons",
    "/stability",
    "/overlaps",
    "/checks",
];

/// The first that applies gives the reason.
const CORRECTIONS: &[Correction] = &[
    Correction {
        reason: "no_outcomes",
        places: EVERY_FIGURE,
        can_differ: case::is_of_unlabelled_sample,
    },
    Correction {
        reason: "no_outcomes",
        places: &["/evaluations/*/groups"],
        can_differ: case::is_period_without_outcomes,
    },
    Correction {
        reason: "psi",
        places: PSI,
        can_differ: |_| true,
    },
    Correction {
        reason: "psi",
        places: RESULT_OF_A_CHECK,
        can_differ: case::is_psi_check,
    },
    Correction {
        reason: "blank_shares",
        places: &[
            "/stability/*/reference_blank_share",
            "/stability/*/blank_share",
            "/stability/*/blank_p",
        ],
        can_differ: case::leaves_rows_out,
    },
    Correction {
        reason: "grey_checks",
        places: RESULT_OF_A_CHECK,
        can_differ: case::is_newly_grey,
    },
    Correction {
        reason: "stages",
        places: &["/samples/*/training"],
        can_differ: |_| true,
    },
    Correction {
        reason: "weakest",
        places: &["/evaluations/*/groupings/*/weakest"],
        can_differ: |_| true,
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
        can_differ: case::has_few_of_a_class,
    },
    Correction {
        reason: "exact_level",
        places: &["/checks/*/status", "/checks/*/reason"],
        can_differ: case::is_red_on_few_rows,
    },
    Correction {
        reason: "skewed_area",
        places: INTERVALS_OF_AREAS,
        can_differ: case::has_a_skewed_area,
    },
    Correction {
        reason: "weights",
        places: INTERVALS_OF_AREAS,
        can_differ: case::is_weighted,
    },
    Correction {
        reason: "weights",
        places: &[
            "/evaluations/*/auc/variance",
            "/evaluations/*/groups/*/auc/variance",
            "/evaluations/*/groups/*/rate/low",
            "/evaluations/*/groups/*/rate/high",
            "/evaluations/*/groupings/*/within/low",
            "/evaluations/*/groupings/*/within/high",
            "/evaluations/*/groupings/*/within/variance",
            "/evaluations/*/groupings/*/pooling_p",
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
            "/comparisons/*/depths/*/gain_difference/low",
            "/comparisons/*/depths/*/gain_difference/high",
            "/comparisons/*/depths/*/p",
            "/comparisons/*/depths/*/p_adjusted",
            "/comparisons/*/depths/*/verdict",
            "/stability/*/auc_change/low",
            "/stability/*/auc_change/high",
            "/stability/*/auc_z",
            "/stability/*/auc_p",
            "/stability/*/auc_p_adjusted",
            "/stability/*/verdict",
        ],
        can_differ: case::is_weighted,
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
        can_differ: case::lacks_outcomes,
    },
    Correction {
        reason: "list",
        places: &["/evaluations/*/profit"],
        can_differ: case::prices_a_list,
    },
    Correction {
        reason: "latest_period",
        places: &["/checks"],
        can_differ: case::is_check_of_a_period,
    },
    Correction {
        reason: "periods",
        places: &[
            "/evaluations/*/groups",
            "/evaluations/*/groupings",
            "/stability/*/periods",
        ],
        can_differ: case::has_other_periods,
    },
    Correction {
        reason: "float32",
        places: EVERY_FIGURE,
        can_differ: case::reads_float32,
    },
    Correction {
        reason: "thousands",
        places: EVERY_FIGURE,
        can_differ: case::reads_thousands,
    },
    Correction {
        reason: "dropped_rows",
        places: EVERY_FIGURE,
        can_differ: case::drops_more_rows,
    },
    Correction {
        reason: "merged_cells",
        places: EVERY_FIGURE,
        can_differ: case::reads_ods,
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
