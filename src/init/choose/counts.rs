//! Tables whose lines are counts, such as an agency's decile table.

use super::plan::Plan;
use crate::init::answers::Answers;
use crate::init::column::Column;
use crate::init::evidence::counts::{
    is_count, is_even, is_grouped_by, is_rate, is_running_total, is_sum, is_within,
};
use crate::init::evidence::ranks::numbers_the_rows;
use crate::init::names::OutcomeName;
use crate::init::question::{Question, Subject};
use crate::init::table::Table;
use crate::read::are_bands;
use crate::spec::Counts;

/// From terciles to percentiles.
const LINES: std::ops::RangeInclusive<usize> = 3..=101;
/// Each triple of numbers is tried, and no table of counts has more of them than this.
const MOST_NUMBERS: usize = 24;
const ROWS: &str = "n count rows total mailed customers accounts cases records contacts size obs freq frequency anzahl 件数*";
const POSITIVES: &str = "responses responders response events bads bad positives defaults churners buyers orders conversions";
const NEGATIVES: &str = "non not no goods good negatives nonevents nonresponders";

struct Pair<'a> {
    rows: &'a Column,
    positives: &'a Column,
    /// The column that is `positives` over `rows`.
    rate: Option<&'a Column>,
}

/// None unless each line has a number of rows and a number of positives.
pub fn table_of_counts(
    table: &Table,
    free: &[&Column],
    answers: &Answers,
) -> Result<Option<Plan>, Question> {
    let numbers: Vec<&Column> = free
        .iter()
        .copied()
        .filter(|column| column.low <= column.high)
        .collect();
    let is_row_outcome =
        |column: &&Column| column.is_flag() && (column.numbers.is_empty() || column.high <= 1.0);
    if !LINES.contains(&table.rows)
        || numbers.len() > MOST_NUMBERS
        || free.iter().any(is_row_outcome)
    {
        return Ok(None);
    }
    let mut counts = numbers.clone();
    counts.retain(|column| is_count(column) && !is_line_number(column) && !column.words.is_score());
    counts.retain(|column| !numbers.iter().any(|other| is_running_total(column, other)));
    let mut bands = free.to_vec();
    bands.retain(|column| are_bands(&column.classes));
    let pairs = pairs(&counts, &numbers);
    if pairs.is_empty() {
        return goods_and_bads(&counts, &numbers, &bands, answers);
    }
    let pair = choose_pair(&pairs, answers)?;
    let mut scores = numbers.clone();
    scores.retain(|column| {
        !column.is(pair.rows) && pairs.iter().all(|pair| !column.is(pair.positives))
    });
    scores.retain(|column| {
        column.low < column.high && !pair.rate.is_some_and(|rate| rate.is(column))
    });
    scores.extend(bands);
    Ok(Some(Plan {
        models: vec![choose_score(&scores, answers)?.as_model()],
        counts: Some(counts_in(pair.rows, Some(pair.positives))),
        doubts: Vec::from_iter(unused_amount(&scores)),
        ..Plan::default()
    }))
}

/// Nothing in the numbers says whether a line's amount is its total.
fn unused_amount(others: &[&Column]) -> Option<String> {
    let name = &others.iter().find(|column| column.words.is_amount())?.name;
    Some(format!(
        "\"{name}\" is not used. To price a campaign by it, make it the `amount`, and add `amount: total` or `amount: each` to `counts`."
    ))
}

fn is_line_number(column: &Column) -> bool {
    numbers_the_rows(column) && column.low <= 1.0
}

/// Being the larger in every line is not enough, as goods outnumber bads without being all rows.
fn pairs<'a>(counts: &[&'a Column], numbers: &[&'a Column]) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    for &rows in counts.iter().filter(|rows| !rows.words.has(NEGATIVES)) {
        for &positives in counts
            .iter()
            .filter(|part| is_within(part, rows) && part.low < part.high)
        {
            let rate = numbers
                .iter()
                .copied()
                .find(|rate| is_rate(rate, positives, rows));
            let is_total = counts.iter().any(|rest| is_sum(rows, positives, rest));
            let is_named = rows.words.has(ROWS) && positives.words.has(POSITIVES);
            // Where bads are rare, their odds pass for their rate.
            let is_a_part = counts.iter().any(|total| is_sum(total, rows, positives));
            if !is_a_part && (rate.is_some() || is_total || is_even(rows) || is_named) {
                pairs.push(Pair {
                    rows,
                    positives,
                    rate,
                });
            }
        }
    }
    pairs
}

fn choose_pair<'p, 'a>(pairs: &'p [Pair<'a>], answers: &Answers) -> Result<&'p Pair<'a>, Question> {
    let only = |passes: &dyn Fn(&Pair) -> bool| {
        let mut passing = pairs.iter().filter(|pair| passes(pair));
        passing.next().filter(|_| passing.next().is_none())
    };
    let may_be_positive = |pair: &Pair| !pair.positives.words.has(NEGATIVES);
    let is_named = |pair: &Pair| {
        pair.positives.words.has(POSITIVES) || pair.positives.words.as_outcome() != OutcomeName::No
    };
    let answered = pairs
        .iter()
        .find(|pair| answers.names_outcome(&pair.positives.name));
    let chosen = answered
        .or_else(|| only(&|pair| may_be_positive(pair) && pair.rate.is_some()))
        .or_else(|| only(&|pair| may_be_positive(pair) && is_named(pair)))
        .or_else(|| only(&may_be_positive));
    chosen.ok_or_else(|| {
        let observation =
            "the lines are counts, and it is not clear which column counts the positives";
        Question::new(Subject::Outcome, observation)
            .among_columns(pairs.iter().map(|pair| pair.positives))
    })
}

fn choose_score<'a>(scores: &[&'a Column], answers: &Answers) -> Result<&'a Column, Question> {
    let find =
        |passes: &dyn Fn(&Column) -> bool| scores.iter().copied().find(|column| passes(column));
    let chosen = find(&|column| answers.names_model(&column.name))
        .or_else(|| find(&|column| are_bands(&column.classes)))
        .or_else(|| find(&is_line_number))
        .or_else(|| find(&|column| column.words.is_score() || column.words.is_band()));
    chosen.ok_or_else(|| {
        let observation =
            "the lines are counts, and no column is clearly their score or their decile's number";
        Question::new(Subject::Models, observation).among_columns(scores.iter().copied())
    })
}

/// None unless the names say which column counts the positives, and which the negatives.
fn goods_and_bads(
    counts: &[&Column],
    numbers: &[&Column],
    bands: &[&Column],
    answers: &Answers,
) -> Result<Option<Plan>, Question> {
    let negatives = counts.iter().find(|column| column.words.has(NEGATIVES));
    let is_positive =
        |column: &&&Column| column.words.has(POSITIVES) && !column.words.has(NEGATIVES);
    let Some((positives, negatives)) = counts.iter().find(is_positive).zip(negatives) else {
        return Ok(None);
    };
    let (positives, negatives) = if answers.names_outcome(&negatives.name) {
        (negatives, positives)
    } else {
        (positives, negatives)
    };
    let doubt = format!(
        "\"{0}\" are taken for the positives, which the report looks for; for \"{1}\", give `--outcome {1}`.",
        positives.name, negatives.name
    );
    let mut scores = [numbers, bands].concat();
    scores.retain(|column| !column.is_among(&[positives, negatives]));
    Ok(Some(Plan {
        models: vec![choose_score(&scores, answers)?.as_model()],
        counts: Some(Counts {
            positives: Some(positives.name.clone()),
            negatives: Some(negatives.name.clone()),
            ..Counts::default()
        }),
        doubts: Vec::from_iter(answers.outcomes.is_empty().then_some(doubt)),
        ..Plan::default()
    }))
}

/// The column that says how many rows have a line's score and outcome.
pub fn frequencies(unexplained: &[&Column], score: &Column, outcome: &Column) -> Option<Counts> {
    let mut counts = unexplained
        .iter()
        .filter(|column| is_count(column) && column.is_measure());
    let rows = counts.next().filter(|_| counts.next().is_none())?;
    let is_named = rows.words.has_only("n count freq frequency rows");
    (is_named || is_grouped_by(score, outcome)).then(|| counts_in(rows, None))
}

fn counts_in(rows: &Column, positives: Option<&Column>) -> Counts {
    Counts {
        rows: Some(rows.name.clone()),
        positives: positives.map(|column| column.name.clone()),
        ..Counts::default()
    }
}
