//! Columns that say the same. A probability, its mirror, its logit, its points and its decile are one model.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::sums::are_complements;
use crate::init::column::Column;

/// Fewer rows are in the same order by chance too often.
const FEWEST_ROWS: usize = 12;

/// `numbers` in groups that put the rows in the same order or its reverse. Each starts with its finest column.
pub fn families<'a>(numbers: &[&'a Column]) -> Vec<Vec<&'a Column>> {
    let mut finest_first = numbers.to_vec();
    finest_first.sort_by_cached_key(|number| Reverse(different_values(number)));
    let mut families: Vec<Vec<&Column>> = Vec::new();
    while let Some(&finest) = finest_first.first() {
        let order = ascending_rows(finest);
        let (family, rest) = finest_first.into_iter().partition(|other| {
            other.is(finest) || are_complements(finest, other) || follows(other, finest, &order)
        });
        families.push(family);
        finest_first = rest;
    }
    families.sort_by_key(|family| numbers.iter().position(|number| number.is_among(family)));
    families
}

pub fn different_values(number: &Column) -> usize {
    number
        .values()
        .map(f64::to_bits)
        .collect::<BTreeSet<_>>()
        .len()
}

fn ascending_rows(number: &Column) -> Vec<usize> {
    let mut rows: Vec<usize> = (0..number.numbers.len()).collect();
    rows.retain(|&row| !number.numbers[row].is_nan());
    rows.sort_by(|&a, &b| number.numbers[a].total_cmp(&number.numbers[b]));
    rows
}

/// Whether `other` never turns back as `leader` rises. Rows that `leader` ties may be in any order.
fn follows(other: &Column, leader: &Column, order: &[usize]) -> bool {
    let never_falls = |sign: f64| {
        let mut reached = f64::NEG_INFINITY;
        order
            .chunk_by(|&a, &b| leader.numbers[a] == leader.numbers[b])
            .all(|tied| {
                let values = || tied.iter().map(|&row| sign * other.numbers[row]);
                let holds = !values().any(|value| value < reached);
                reached = values().fold(reached, f64::max);
                holds
            })
    };
    let shared_rows = || {
        order
            .iter()
            .filter(|&&row| !other.numbers[row].is_nan())
            .count()
    };
    other.low < other.high
        && (never_falls(1.0) || never_falls(-1.0))
        && shared_rows() >= FEWEST_ROWS
}

/// Whether two columns hold the same classes, perhaps under other labels.
pub fn divide_alike(a: &Column, b: &Column) -> bool {
    let mut pairs = BTreeSet::new();
    let mut rows = a
        .class_of_row
        .iter()
        .zip(&b.class_of_row)
        .filter_map(|(a, b)| a.zip(*b));
    let is_one_to_one = rows.all(|pair| {
        pairs.insert(pair);
        pairs.len() <= a.classes.len()
    });
    is_one_to_one && a.classes.len() == b.classes.len() && pairs.len() == a.classes.len()
}
