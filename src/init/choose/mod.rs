//! Weighs the evidence about one table, to make a plan or else a question.
//!
//! | in this order | finds |
//! |---|---|
//! | `dividers` | samples, arms and folds that their labels give away |
//! | `attributes` | the id, the weight and the period |
//! | `counts` | a table of counts, which needs no more |
//! | `outputs` | what a model wrote: class probabilities and predicted classes |
//! | `outcome`, `positive` | what happened |
//! | `confidences` | the predicted class that each confidence belongs to |
//! | `classifier` | a probability for each of several classes, which needs no more |
//! | `scores`, `models` | the numbers that could be scores, and those that are |
//! | `pooling` | stacked models, and other rows that may not belong together |

mod attributes;
mod classifier;
mod confidences;
mod counts;
mod dividers;
mod models;
mod outcome;
mod outputs;
mod plan;
mod pooling;
mod positive;
mod scores;

use super::answers::{Answers, Role};
use super::column::Column;
use super::question::Question;
use super::table::Table;
use outputs::Outputs;
pub use plan::{Plan, Samples};

pub fn choose(table: &Table, answers: &Answers) -> Result<Plan, Question> {
    plan(table, answers).map_err(|question| question.about(&table.shown()))
}

/// The samples of a table whose other columns are known already.
pub fn samples(table: &Table, answers: &Answers) -> Option<Samples> {
    dividers::take_samples(&mut columns_in_play(table, answers), answers)
}

/// The id of a table whose other columns are known already.
pub fn id(table: &Table, answers: &Answers) -> Option<String> {
    let mut plan = Plan::default();
    attributes::take(&mut columns_in_play(table, answers), answers, &mut plan);
    plan.id
}

fn plan(table: &Table, answers: &Answers) -> Result<Plan, Question> {
    let mut plan = Plan::default();
    let mut free = columns_in_play(table, answers);
    let arms = dividers::take(&mut free, answers, &mut plan);
    // Deciles of 1,006 and 1,007 rows under the heading "mailed" look like two arms.
    let with_arms: Vec<&Column> = free.iter().copied().chain(arms).collect();
    if let Some(counted) = counts::table_of_counts(table, &with_arms, answers)? {
        return Ok(counted);
    }
    attributes::take(&mut free, answers, &mut plan);

    let outputs = Outputs::among(&free, answers);
    let outcome = outcome::choose(&free, &outputs, answers)?;
    if answers.positives.is_empty()
        && arms.is_none()
        && let Some(model) = classifier::choose(outcome, &outputs)
    {
        attributes::keep_weight_if_plain(table, &free, &mut plan);
        return Ok(plan.of_classes(&outcome.name, model));
    }
    let target = positive::choose(outcome, &outputs, answers)?;
    plan.outcome = Some(target.as_outcome(&mut plan.doubts));

    let unfolded = confidences::unfold(&free, &outputs, &target, answers)?;
    let mut scores = scores::candidates(&outputs, &unfolded, &target, answers);
    scores.extend(scores::flags(&free, &scores, &outputs, &target, answers));
    let chosen = models::choose(&scores, arms.is_some(), answers, &mut plan.doubts)?;
    confidences::refuse_bare(&chosen, &outputs, answers)?;
    scores::refuse_possible_error(&chosen, &scores, &target, answers)?;
    confidences::refuse_sureness(&chosen, &free, &outputs, &target, answers)?;
    plan.models = chosen.iter().map(|score| score.as_model()).collect();
    for score in chosen.iter().filter(|score| score.column.is_flag()) {
        plan.doubts.push(format!(
            "\"{}\" holds only two values; a probability would show how well the model ranks.",
            score.column.name
        ));
    }
    plan.amount = attributes::amount(&outputs.numbers, &target);

    free.retain(|column| {
        let is_score = chosen.iter().any(|score| score.owns(column));
        !is_score && !column.is(outcome) && !column.is_among(&outputs.predictions)
    });
    let score = chosen[0].column;
    plan.counts = counts::frequencies(&free, score, outcome);
    if plan.counts.is_some() {
        plan.amount = None;
        return Ok(plan);
    }
    attributes::keep_weight_if_plain(table, &free, &mut plan);
    if let Some(arms) = arms {
        plan.treatment = Some(dividers::treatment(arms, score, answers)?);
        if !arms.is_flag() {
            dividers::assign_offers(arms, &mut plan);
        }
    }
    pooling::review(table, &free, score, &target, answers, &mut plan)?;
    Ok(plan)
}

fn columns_in_play<'a>(table: &'a Table, answers: &Answers) -> Vec<&'a Column> {
    let columns = table.columns.iter();
    columns
        .filter(|column| !table.is_bookkeeping(column))
        .filter(|column| answers.role_of(&column.name) != Some(Role::Ignored))
        .collect()
}
