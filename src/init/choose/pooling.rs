//! Whether the rows belong together. A column that is still unexplained may hold models, samples or arms.

use std::cmp::Reverse;

use super::dividers::names_a_sample;
use super::plan::Plan;
use super::positive::Target;
use crate::init::answers::Answers;
use crate::init::column::Column;
use crate::init::evidence::copies::divide_alike;
use crate::init::evidence::groups::{
    effect_on, follows_from, gap_in_ranking, have_equal_outcomes, is_blind_to, is_in_blocks,
    is_setting, repeat_ids, repeat_outcomes, times_repeated,
};
use crate::init::names::Words;
use crate::init::question::{Question, Subject};
use crate::init::table::Table;
use crate::spec::Model;

/// Training, validation and test rows, or a control group and two treatments.
const MOST_GROUPS: usize = 3;
/// With fewer rows in a group, a score is blind to anything.
const FEWEST_ROWS_IN_GROUP: usize = 20;
/// Among more unexplained columns than this, most are inputs, and one of them looks like anything by chance.
const MOST_UNEXPLAINED: usize = 3;
/// Standard errors between two groups' AUCs that mean a model has seen one of them, however many columns are tried.
const OVERFIT: f64 = 4.5;
/// The shares of rows that models are trained on.
const TRAINING_SHARES: std::ops::RangeInclusive<f64> = 0.58..=0.92;

/// What the rest of the table makes likely.
#[derive(Clone, Copy)]
struct Setting {
    is_narrow: bool,
    has_uplift: bool,
    lacks_samples: bool,
    lacks_arms: bool,
}

pub fn review(
    table: &Table,
    unexplained: &[&Column],
    score: &Column,
    target: &Target,
    answers: &Answers,
    plan: &mut Plan,
) -> Result<(), Question> {
    let mut dividers = unexplained.to_vec();
    dividers.retain(|column| {
        // A tuned setting, such as a penalty of 0.01 or 0.1, names a model too.
        (column.is_labels() || is_setting(column, target.column))
            && answers.role_of(&column.name).is_none()
            && !divide_alike(column, target.column)
    });
    let stacked = match &plan.model_by {
        Some(name) => table.column(name),
        None => dividers
            .iter()
            .copied()
            .filter(|groups| holds_models(groups, target, table))
            // A grid of settings has a column for each, and often one in words for their combinations.
            .min_by_key(|groups| (Reverse(groups.classes.len()), !groups.numbers.is_empty())),
    };
    if let Some(groups) = stacked {
        stack(groups, table, plan)?;
        dividers.retain(|column| !follows_from(column, groups));
    }
    if plan.id.is_none() && stacked.is_none() {
        plan.doubts.extend(doubt_of_repeats(table, target));
    }
    let is_like_uplift =
        |column: &&Column| column.is_signed() && column.low >= -1.0 && column.high <= 1.0;
    let is_narrow = unexplained.len() <= MOST_UNEXPLAINED;
    let setting = Setting {
        is_narrow,
        has_uplift: is_like_uplift(&score) || (is_narrow && unexplained.iter().any(is_like_uplift)),
        lacks_samples: plan.samples.is_none(),
        lacks_arms: plan.treatment.is_none(),
    };
    for groups in dividers.into_iter().filter(|groups| !groups.is_segment()) {
        if let Some(reason) = reason_to_ask(groups, score, target, setting) {
            return Err(Question::of_role(groups, reason));
        }
    }
    Ok(())
}

/// Repeated cross-validation and large grids of settings give each row several times, with no one column to part them.
fn doubt_of_repeats(table: &Table, target: &Target) -> Option<String> {
    let mut ids = table.columns.iter().filter(|id| id.classes.is_empty());
    ids.find_map(|id| {
        let times = times_repeated(id, target.column)?;
        Some(format!(
            "Each \"{}\" comes {times} times with the same outcome, and all are taken together; if they are several models or repeats, keep the rows of one.",
            id.name
        ))
    })
}

fn is_named_for_models(groups: &Column) -> bool {
    let names_models = groups.words.has(
        "model modell modelo modèle algorithm classifier learner estimator method wflow モデル*",
    );
    names_models && !groups.words.is_sample()
}

/// The same ids may also come back month after month, but then their outcomes change.
fn holds_models(groups: &Column, target: &Target, table: &Table) -> bool {
    if is_named_for_models(groups)
        && groups
            .classes
            .iter()
            .any(|label| Words::of(label).is_model_output())
    {
        return true;
    }
    have_equal_outcomes(groups, target.column)
        && (is_named_for_models(groups)
            || repeat_outcomes(groups, target.column)
            || repeated_id(groups, table).is_some())
}

fn repeated_id<'a>(groups: &Column, table: &'a Table) -> Option<&'a Column> {
    table
        .columns
        .iter()
        .find(|id| id.classes.is_empty() && repeat_ids(groups, id))
}

/// Makes a model of each group.
fn stack(groups: &Column, table: &Table, plan: &mut Plan) -> Result<(), Question> {
    let [score] = &plan.models[..] else {
        let observation = format!(
            "\"{}\" names the model of each row, and there are several scores",
            groups.name
        );
        return Err(Question::new(
            Subject::Dead("name one score with --model COLUMN"),
            observation,
        ));
    };
    if groups.classes.is_empty() {
        let observation = format!(
            "\"{}\" does not hold the names of a few models",
            groups.name
        );
        return Err(Question::new(
            Subject::Dead("name another column with --model-by"),
            observation,
        ));
    }
    let named = |name: &String| Model {
        name: Some(name.clone()),
        ..score.clone()
    };
    plan.models = groups.classes.iter().map(named).collect();
    plan.model_by = Some(groups.name.clone());
    plan.id = repeated_id(groups, table).map(|id| id.name.clone());
    Ok(())
}

fn reason_to_ask(
    groups: &Column,
    score: &Column,
    target: &Target,
    setting: Setting,
) -> Option<&'static str> {
    if groups
        .class_rows
        .iter()
        .any(|&rows| rows < FEWEST_ROWS_IN_GROUP)
    {
        return None;
    }
    if have_equal_outcomes(groups, target.column) {
        return Some("makes groups with the same outcomes, as if each held one model's rows");
    }
    if is_named_for_models(groups) && is_in_blocks(groups) {
        return Some("may name the model of each row");
    }
    if groups.classes.len() > MOST_GROUPS {
        return None;
    }
    let Setting {
        is_narrow,
        has_uplift,
        lacks_samples,
        lacks_arms,
    } = setting;
    if lacks_samples && groups.classes.iter().any(|label| names_a_sample(label)) {
        return Some("may hold samples or arms");
    }
    if !is_blind_to(score, groups) {
        return None;
    }

    if is_in_blocks(groups) {
        Some("divides the file into blocks, as samples or arms would")
    } else if lacks_samples && gap_in_ranking(score, &target.marks, groups) > OVERFIT {
        Some("makes groups that the score ranks very differently, as training and test rows are")
    } else if lacks_arms
        && (has_uplift || (is_narrow && effect_on(&target.marks, groups).is_real()))
    {
        Some("may be the arms of a test")
    } else if is_narrow && lacks_samples && TRAINING_SHARES.contains(&largest_share(groups)) {
        Some("divides the rows at random, as samples or arms would")
    } else {
        None
    }
}

fn largest_share(groups: &Column) -> f64 {
    let largest = groups.class_rows.iter().max().copied().unwrap_or(0);
    largest as f64 / groups.class_rows.iter().sum::<usize>() as f64
}
