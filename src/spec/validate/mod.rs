//! Faults in a well-formed spec that show without the data.

mod checks;
mod classes;
mod data;
mod decision;
mod identifiers;
mod offers;
mod presentation;
mod questions;
mod review;
mod score_layout;
mod sizes;

use super::text::SpecText;
use super::top_level::Spec;
use crate::diagnostic::Diagnostic;
use review::Review;

pub(super) fn faults(spec: &Spec, text: &SpecText) -> Vec<Diagnostic> {
    let mut review = Review::new(text);
    sizes::validate(spec, &mut review);
    // The rest compares entries with each other, which is quick only within the limits.
    if review.faults.is_empty() {
        data::validate(spec, &mut review);
        classes::validate(spec, &mut review);
        identifiers::validate(spec, &mut review);
        questions::validate(spec, &mut review);
        offers::validate(spec, &mut review);
        decision::validate(spec, &mut review);
        checks::validate(spec, &mut review);
        presentation::validate(spec, &mut review);
    }
    review.faults
}

/// What has a meaning, but hardly the one that its author had in mind.
pub(super) fn likely_slips(spec: &Spec, text: &SpecText) -> Vec<Diagnostic> {
    let mut review = Review::new(text);
    checks::ambiguous_limits(spec, &mut review);
    presentation::unquoted_accent(spec, &text.yaml, &mut review);
    review.faults
}

#[cfg(test)]
mod tests {
    use crate::spec::SpecFile;

    const SPEC: &str = "sources: [a.csv]\noutcome: y\nmodels: [{column: p, probability: true}]\nprotected: [sex]\ndecision: {cutoff: 0.5}\n";

    #[test]
    fn a_likely_slip_is_refused_except_in_a_stored_report() {
        for (slip, remedy) in [
            (
                "checks: [{measure: observed_expected, red: 0.8}]",
                "to fail below 0.8, write 0.2;",
            ),
            (
                "checks: [{measure: observed_expected, amber: 0.9, side: below}]",
                "to fail below 0.9, write 0.1;",
            ),
            (
                "checks: [{measure: share_ratio, red: 0.2}]",
                "to fail below 0.8, write 0.8;",
            ),
            ("accent: #0b5cad", "in quotes: \"#0b5cad\""),
        ] {
            let yaml = format!("{SPEC}{slip}");
            let error = SpecFile::parse("spec", &yaml).unwrap_err().to_string();
            assert!(error.contains(remedy), "{error}");
            assert!(SpecFile::of_report("spec", &yaml).is_ok());
        }
    }

    #[test]
    fn a_limit_with_one_likely_meaning_is_taken() {
        for check in [
            "observed_expected, red: 0.5",
            "observed_expected, red: 1.25",
            "observed_expected, red: 0.8, side: above",
            "share_ratio, red: 0.5",
            "share_ratio, red: 5",
        ] {
            let yaml = format!("{SPEC}checks: [{{measure: {check}}}]");
            assert!(SpecFile::parse("spec", &yaml).is_ok(), "{check}");
        }
    }
}
