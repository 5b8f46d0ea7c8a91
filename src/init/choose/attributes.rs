//! Columns that describe a row: its id, weight, period and amount.

use super::plan::Plan;
use super::positive::Target;
use crate::init::answers::Answers;
use crate::init::column::Column;
use crate::init::evidence::amounts::is_amount;
use crate::init::evidence::ranks::numbers_the_rows;
use crate::init::table::Table;

/// Among fewer rows, any column may lack repeats.
const FEWEST_ROWS_FOR_AN_ID: usize = 30;

/// Moves such columns from `free` to the plan. Other ids and dates leave it too, as they are no scores.
pub fn take(free: &mut Vec<&Column>, answers: &Answers, plan: &mut Plan) {
    let is_open = |column: &Column| {
        !answers.names_model(&column.name) && !answers.names_outcome(&column.name)
    };
    let mut take_all = |fits: fn(&Column) -> bool| -> Vec<&Column> {
        free.extract_if(.., |column| fits(column) && is_open(column))
            .collect()
    };
    plan.period = period(take_all(is_date));
    plan.weight = take_all(is_weight)
        .first()
        .map(|column| column.name.clone());
    // A mere count of the rows starts anew in each file, and would make them seem to share rows.
    let ids = take_all(is_id);
    let id = ids
        .iter()
        .find(|id| id.unique && id.words.is_id() && !id.words.has("index"));
    let id = id.or(ids.iter().find(|id| id.unique && id.numbers.is_empty()));
    plan.id = id.map(|column| column.name.clone());
}

fn is_id(column: &Column) -> bool {
    let words = &column.words;
    if !column.is_whole || words.is_score() || words.is_band() {
        return false;
    }
    let has_many_values = column.classes.is_empty();
    let is_unique_text =
        column.unique && column.numbers.is_empty() && column.keys.len() >= FEWEST_ROWS_FOR_AN_ID;
    (words.is_id() && (column.unique || has_many_values))
        || is_unique_text
        || (numbers_the_rows(column) && !column.is_flag())
}

fn is_weight(column: &Column) -> bool {
    column.words.is_weight() && column.low >= 0.0
}

/// A number such as 202401 is a date only under a name that says so.
fn is_date(column: &Column) -> bool {
    column.holds_dates && (column.numbers.is_empty() || column.words.is_period())
}

/// The one column of dates, or the one of them that is named as a period.
fn period(mut dates: Vec<&Column>) -> Option<String> {
    dates.retain(|column| {
        column.classes.len() != 1
            && !column
                .words
                .has("birth* dob born geburt* nacimiento naissance 生年*")
    });
    if dates.len() > 1 {
        dates.retain(|column| column.words.is_period());
    }
    match dates[..] {
        [only] => Some(only.name.clone()),
        _ => None,
    }
}

/// Among other measurements, a plain "weight" is one of them.
pub fn keep_weight_if_plain(table: &Table, unexplained: &[&Column], plan: &mut Plan) {
    let has_inputs = unexplained.iter().any(|column| column.is_measure());
    let is_for_sampling = |name: &String| {
        table
            .column(name)
            .is_some_and(|column| column.words.is_sampling_weight())
    };
    plan.weight = plan
        .weight
        .take()
        .filter(|name| !has_inputs || is_for_sampling(name));
    if let Some(name) = &plan.weight {
        plan.doubts.push(format!(
            "\"{name}\" is taken for sampling weights; remove `weight` if it is not."
        ));
    }
}

/// The one number that only positives have.
pub fn amount(numbers: &[&Column], target: &Target) -> Option<String> {
    let mut amounts = numbers
        .iter()
        .filter(|number| number.low >= 0.0 && is_amount(number, &target.marks));
    let amount = amounts.next()?;
    amounts.next().is_none().then(|| amount.name.clone())
}
