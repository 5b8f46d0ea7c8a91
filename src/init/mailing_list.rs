//! A list that `select` wrote, beside the file of those who responded. Its columns are known, so nothing is weighed.

use super::choose::Plan;
use super::table::Table;
use crate::dataset::LIST_HEADINGS;
use crate::spec::{Outcome, Treatment};

/// None for any other table.
pub fn plan(table: &Table, outcome: Outcome) -> Option<Plan> {
    if !table.is_mailing_list() {
        return None;
    }
    let [score, .., treated] = LIST_HEADINGS;
    let treatment = table.column(treated).map(|arms| Treatment {
        column: arms.name.clone(),
        treated: None,
        control: None,
    });
    Some(Plan {
        outcome: Some(outcome),
        models: vec![table.column(score)?.as_model()],
        treatment,
        ..Plan::default()
    })
}
