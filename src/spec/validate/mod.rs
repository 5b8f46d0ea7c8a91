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
