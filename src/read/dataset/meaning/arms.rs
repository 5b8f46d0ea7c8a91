//! The arms of a test: the control group, and one treatment or several offers.

use super::classes;
use super::groups::{self, LetterCase};
use super::spelling::class_key;
use crate::dataset::{Categories, Status};
use crate::diagnostic::{Result, quoted_list, suggestion};
use crate::read::columns::value::is_blank;
use crate::read::dataset::traced::{Trace, TracedColumn};
use crate::spec::{Model, Treatment, limits};

pub struct Arms {
    pub treated: Vec<bool>,
    /// Only where the spec names the control group alone.
    pub names: Option<Categories>,
}

/// A row in no arm is left out of `status`.
pub fn read(
    column: TracedColumn,
    treatment: &Treatment,
    models: &[Model],
    status: &mut [Status],
) -> Result<Arms> {
    let (arms, names) = match (&treatment.control, &treatment.treated) {
        (Some(control), None) => {
            let trace = column.trace.clone();
            let names = groups::groups(column, limits::GROUPS, LetterCase::Ignored)?;
            let offers = models.iter().filter_map(|model| model.offer.as_ref());
            let has_control = names.names.iter().any(|arm| is_control(arm, control));
            for named in offers.chain((!has_control).then_some(control)) {
                check_occurs(named, &names, &trace)?;
            }
            (against_control(&names, control, &trace)?, Some(names))
        }
        _ => (classes::arms(column, treatment)?, None),
    };
    for (status, &arm) in status.iter_mut().zip(&arms) {
        if status.is_class() && !arm.is_class() {
            *status = Status::BlankTreatment;
        }
    }
    Ok(Arms {
        treated: arms.iter().map(|&arm| arm == Status::Positive).collect(),
        names,
    })
}

/// The arm of those who were chosen for `offer`, and then held back. They are that offer's own control group.
pub fn own_control(control: &str, offer: &str) -> String {
    format!("{control} ({offer})")
}

/// Whether `arm` is the shared control group, or an offer's own.
pub fn is_control(arm: &str, control: &str) -> bool {
    let is_named = |name: &str| class_key(name) == class_key(control);
    let mut before_brackets = arm.match_indices(" (").map(|(at, _)| &arm[..at]);
    is_named(arm) || (arm.ends_with(')') && before_brackets.any(is_named))
}

fn check_occurs(named: &str, arms: &Categories, trace: &Trace) -> Result<()> {
    if arms
        .names
        .iter()
        .any(|name| class_key(name) == class_key(named))
    {
        return Ok(());
    }
    let observation = format!("\"{named}\" never occurs in column \"{}\"", trace.name());
    Err(trace.fault(
        observation,
        &suggestion(
            named,
            arms.names
                .iter()
                .map(String::as_str)
                .filter(|name| !is_blank(name)),
        ),
    ))
}

/// Every offer is `Positive`, and the control group `Negative`.
fn against_control(arms: &Categories, control: &str, trace: &Trace) -> Result<Vec<Status>> {
    let of_name = |name: &String| {
        if is_control(name, control) {
            Status::Negative
        } else if is_blank(name) {
            Status::BlankTreatment
        } else {
            Status::Positive
        }
    };
    let by_code: Vec<Status> = arms.names.iter().map(of_name).collect();
    if !by_code.contains(&Status::Positive) {
        let held = quoted_list(arms.names.iter().map(String::as_str));
        let observation = format!("column \"{}\" holds no offer, only {held}", trace.name());
        return Err(trace.fault(observation, "include the treated rows in the data"));
    }
    Ok(arms
        .codes
        .iter()
        .map(|&code| by_code[usize::from(code)])
        .collect())
}
