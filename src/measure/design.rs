//! What a row of each class weighs, where weights may depend on the outcome, on the score, or on both.

use crate::ranking::{Class, Key, Mass, PerClass, Ranking, Selection};

/// The most rows that are set beside one of the other class, which bounds the work for each group.
const MOST_PAIRS: f64 = 64.0;

/// How the rows of a ranking were weighted.
#[derive(Debug, Clone, Copy)]
pub struct Design {
    /// What a row of each class weighs against one of the other class with the same score.
    pub ratios: PerClass<f64>,
}

impl Design {
    /// Weights that do not depend on the outcome.
    pub const EVEN: Self = Self {
        ratios: PerClass {
            positives: 1.0,
            negatives: 1.0,
        },
    };

    /// A ratio stands in for rows that were too rare to be drawn. So it is read where its class is rarest: in the
    /// worst-scored quarter of the positives, and in the best-scored quarter of the negatives.
    pub fn of(whole: &Ranking) -> Self {
        if !whole.has_both_classes() {
            return Self::EVEN;
        }
        let positives = whole.total().positives.count;
        Self {
            ratios: PerClass {
                positives: weight_ratio(&whole.positives, &whole.negatives, |nth| positives - nth),
                negatives: weight_ratio(&whole.negatives, &whole.positives, |nth| nth + 1.0),
            },
        }
    }

    /// The same for rows that have no scores, and so are all each other's neighbours.
    pub fn of_unranked(rows: Selection) -> Self {
        let mean_weight = |class: Mass| class.weight / class.count;
        let ratio = mean_weight(rows.positives) / mean_weight(rows.negatives);
        if !ratio.is_normal() {
            return Self::EVEN;
        }
        Self {
            ratios: PerClass {
                positives: ratio,
                negatives: 1.0 / ratio,
            },
        }
    }

    /// The weight of one effective row of each class among `rows`.
    ///
    /// Each class has one row added, which weighs what the other class suggests. So a class whose heavy rows are rare
    /// or absent here is not taken to have none.
    pub fn row_weights(self, rows: Selection) -> PerClass<f64> {
        let positive = row_weight(rows.negatives).map(|weight| weight * self.ratios.positives);
        let negative = row_weight(rows.positives).map(|weight| weight * self.ratios.negatives);
        PerClass {
            positives: with_one_more(rows.positives, positive),
            negatives: with_one_more(rows.negatives, negative),
        }
    }

    /// The number of unweighted rows that would say as much as `rows` about a rate near `rate`.
    pub fn effective_size(self, rows: Selection, rate: f64) -> f64 {
        let weights = self.row_weights(rows);
        rows.all().weight / ((1.0 - rate) * weights.positives + rate * weights.negatives)
    }
}

/// The weight of one of Kish's effective rows.
fn row_weight(rows: Mass) -> Option<f64> {
    (rows.count > 0.0 && rows.weight > 0.0 && rows.square > 0.0).then(|| rows.square / rows.weight)
}

fn with_one_more(rows: Mass, added: Option<f64>) -> f64 {
    match (row_weight(rows), added) {
        (Some(_), Some(added)) => (rows.square + added * added) / (rows.weight + added),
        (own, added) => own.or(added).unwrap_or(1.0),
    }
}

/// What a quarter of `class` weighs against its neighbours in `other`. `row` gives the quarter's nth row, from 0.
fn weight_ratio(class: &Class, other: &Class, row: impl Fn(f64) -> f64) -> f64 {
    if !class.is_weighted() {
        return class.factor / other.factor;
    }
    let quarter = (class.total().count / 4.0).ceil();
    let pairs = quarter.min(MOST_PAIRS);
    let mut own = 0.0;
    let mut neighbours = 0.0;
    for pair in 0..pairs as u32 {
        let key = key_of_row(class, row((f64::from(pair) * quarter / pairs).floor()));
        own += mean_weight_at(class, key);
        neighbours += mean_weight_at(other, key);
    }
    let ratio = own / neighbours;
    if ratio.is_normal() { ratio } else { 1.0 }
}

/// The score of the class's `row`th best row, from 1.
fn key_of_row(class: &Class, row: f64) -> Key {
    if class.total().count == f64::from(class.len()) {
        return class.keys[row as usize - 1];
    }
    // With counts, an entry stands for many rows.
    let falls_short = |&key: &Key| class.first(class.through(key)).count < row;
    let entry = class.keys.partition_point(falls_short);
    class.keys[entry.min(class.keys.len() - 1)]
}

/// The mean weight of the class's rows at `key`, or else at its next score.
fn mean_weight_at(class: &Class, key: Key) -> f64 {
    let entry = class.through(key.just_better()).min(class.len() - 1);
    let nearest = class.keys[entry as usize];
    let above = class.first(class.through(nearest.just_better()));
    let tie = class.first(class.through(nearest)) - above;
    tie.weight / tie.count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn a_class_that_is_absent_weighs_what_the_design_gives_it() {
        // A fifth of the negatives was kept, and at the worst score a tenth of that again.
        let rows = weighted(&[(0.5, 1, 1.0, 20), (0.5, 0, 5.0, 20), (0.1, 0, 50.0, 20)]);
        let worst = rows
            .total()
            .without(rows.above(rows.cuts().next().unwrap()));
        let weights = Design::of(&rows).row_weights(worst);
        close(weights.positives, 10.0);
        close(weights.negatives, 50.0);
    }
}
