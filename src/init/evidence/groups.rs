//! How a column of a few values divides the rows: into blocks, into repeats of the same rows, or at random.

use super::association::Association;
use crate::init::column::Column;

/// Outcomes that are sorted, within one or two samples, change no more often than this.
const MOST_CHANGES_IF_SORTED: usize = 3;
/// Groups that were drawn at random differ in their scores by less than this Gini, though a model overfits one.
const MOST_GINI_IF_RANDOM: f64 = 0.12;
/// Fewer rows have the same outcomes by chance, or as the lines of a table of counts.
const FEWEST_ROWS_OF_A_SETTING: usize = 20;

/// Whether each group's rows stand together.
pub fn is_in_blocks(groups: &Column) -> bool {
    changes(&groups.every_class) < groups.classes.len()
}

/// Whether the score says next to nothing about a row's group, as with samples and arms but not with inputs.
pub fn is_blind_to(score: &Column, groups: &Column) -> bool {
    groups.class_codes().all(|group| {
        let association = Association::of(&score.numbers, &groups.marks(group));
        !association.is_real() || association.strength() < MOST_GINI_IF_RANDOM
    })
}

/// How the outcome goes with the first group.
pub fn effect_on(outcomes: &[Option<bool>], groups: &Column) -> Association {
    let as_number = |outcome: &Option<bool>| outcome.map_or(f64::NAN, f64::from);
    let numbers: Vec<f64> = outcomes.iter().map(as_number).collect();
    Association::of(&numbers, &groups.marks(0))
}

/// By how many standard errors the score's AUC differs between the first group and the others.
pub fn gap_in_ranking(score: &Column, outcomes: &[Option<bool>], groups: &Column) -> f64 {
    let [first, others] = on_each_side(score, outcomes, groups);
    (first.auc - others.auc).abs() / first.error.hypot(others.error)
}

/// How the score goes with the outcome in the first group, and in the others.
pub fn on_each_side(
    score: &Column,
    outcomes: &[Option<bool>],
    groups: &Column,
) -> [Association; 2] {
    [true, false].map(|side| {
        let rows = outcomes.iter().zip(groups.marks(0));
        let within: Vec<Option<bool>> = rows
            .map(|(outcome, mark)| outcome.filter(|_| mark == Some(side)))
            .collect();
        Association::of(&score.numbers, &within)
    })
}

/// Whether it is like a setting that a search tried: each of its values has many rows, with the same outcomes.
pub fn is_setting(column: &Column, outcome: &Column) -> bool {
    column.classes.len() >= 2
        && column.class_rows[0] >= FEWEST_ROWS_OF_A_SETTING
        && have_equal_outcomes(column, outcome)
}

/// Whether all groups have equally many rows of each outcome.
pub fn have_equal_outcomes(groups: &Column, outcome: &Column) -> bool {
    are_equally_large(groups) && are_equal(&sorted(by_group(groups, &outcome.every_class)))
}

/// Whether all groups have the same outcomes in the same order.
pub fn repeat_outcomes(groups: &Column, outcome: &Column) -> bool {
    let outcomes = by_group(groups, &outcome.every_class);
    outcomes
        .iter()
        .all(|other| are_same_rows(&outcomes[0], other))
}

/// Whether every group holds the same ids, each once.
pub fn repeat_ids(groups: &Column, id: &Column) -> bool {
    if id.keys.is_empty() || id.unique || !are_equally_large(groups) {
        return false;
    }
    let ids = sorted(by_group(groups, &id.keys));
    are_equal(&ids) && ids[0].windows(2).all(|pair| pair[0] != pair[1])
}

/// How often every id comes, if that is equally often, more than once, and always with the same outcome.
pub fn times_repeated(id: &Column, outcome: &Column) -> Option<usize> {
    if id.unique {
        return None;
    }
    let mut rows: Vec<_> = id.keys.iter().zip(&outcome.every_class).collect();
    rows.sort_unstable();
    let mut runs = rows.chunk_by(|a, b| a.0 == b.0);
    let times = runs.clone().next()?.len();
    (times > 1 && runs.all(|run| run.len() == times && are_equal(run))).then_some(times)
}

/// Whether `column` has one value in each group.
pub fn follows_from(column: &Column, groups: &Column) -> bool {
    let values = by_group(groups, &column.every_class);
    values.iter().all(|values| are_equal(values))
}

/// Whether two lists of outcomes agree, in an order that is not just sorted.
pub fn are_same_rows(a: &[Option<u8>], b: &[Option<u8>]) -> bool {
    a == b && changes(a) > MOST_CHANGES_IF_SORTED
}

fn are_equally_large(groups: &Column) -> bool {
    are_equal(&groups.class_rows)
}

fn changes(classes: &[Option<u8>]) -> usize {
    classes.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

fn by_group<T: Copy>(groups: &Column, values: &[T]) -> Vec<Vec<T>> {
    let mut by_group = vec![Vec::new(); groups.classes.len()];
    for (group, &value) in groups.every_class.iter().zip(values) {
        if let Some(group) = group {
            by_group[usize::from(*group)].push(value);
        }
    }
    by_group
}

fn sorted<T: Ord>(mut lists: Vec<Vec<T>>) -> Vec<Vec<T>> {
    lists.iter_mut().for_each(|list| list.sort_unstable());
    lists
}

fn are_equal<T: PartialEq>(items: &[T]) -> bool {
    items.windows(2).all(|pair| pair[0] == pair[1])
}
