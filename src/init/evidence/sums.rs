//! Columns that sum to 1, or to 100, are one model's probabilities of the classes.

use crate::init::column::Column;

/// What rounding to two decimals may take from each term.
const ROUNDING: f64 = 0.00501;

pub fn are_complements(a: &Column, b: &Column) -> bool {
    sum_to_one(&[a, b])
}

/// Every set of two or more among `numbers`. One of three or more must have no other share between its columns.
pub fn class_probabilities<'a>(numbers: &[&'a Column]) -> Vec<Vec<&'a Column>> {
    let mut rest: Vec<&Column> = numbers.to_vec();
    rest.retain(|number| number.certainty().is_some() && number.low < number.high);
    let mut sets = Vec::new();
    while let Some(&first) = rest.first() {
        let partner = rest[1..].iter().find(|other| are_complements(first, other));
        let set = match partner {
            Some(partner) => vec![first, partner],
            None => run_from_first(&rest).unwrap_or_else(|| vec![first]),
        };
        rest.retain(|number| !number.is_among(&set));
        if set.len() > 1 {
            sets.push(set);
        }
    }
    sets
}

fn run_from_first<'a>(numbers: &[&'a Column]) -> Option<Vec<&'a Column>> {
    let mut run = numbers.to_vec();
    if numbers[0].is_share() {
        run.retain(|number| number.is_share());
    }
    // A rare last class may lie within the rounding, so the longest run is tried first.
    let length = (3..=run.len())
        .rev()
        .find(|&length| sum_to_one(&run[..length]))?;
    run.truncate(length);
    Some(run)
}

fn sum_to_one(terms: &[&Column]) -> bool {
    let certainty = terms
        .iter()
        .filter_map(|term| term.certainty())
        .fold(0.0, f64::max);
    let tolerance = certainty * ROUNDING * terms.len() as f64;
    let rows = 0..terms[0].numbers.len();
    let mut sums = rows
        .map(|row| terms.iter().map(|term| term.numbers[row]).sum::<f64>())
        .filter(|sum| !sum.is_nan())
        .peekable();
    certainty > 0.0 && sums.peek().is_some() && sums.all(|sum| (sum - certainty).abs() <= tolerance)
}

/// Whether each class of `labels` goes with one of the probabilities being the greatest.
pub fn is_likeliest_class(labels: &Column, probabilities: &[&Column]) -> bool {
    let is_greatest_throughout = |class: u8, probability: &Column| {
        let rows = 0..labels.class_of_row.len();
        rows.filter(|&row| labels.class_of_row[row] == Some(class))
            .all(|row| {
                !probabilities
                    .iter()
                    .any(|other| other.numbers[row] > probability.numbers[row])
            })
    };
    labels.class_codes().all(|class| {
        probabilities
            .iter()
            .any(|probability| is_greatest_throughout(class, probability))
    })
}
