//! Follows each id's grade from the reference to the other samples.

use std::collections::BTreeMap;

use crate::dataset::{Categories, Scores, Table};
use crate::measure::{identity, ratio};
use crate::results::{GradeMoves, Migration};

/// A matrix of more grades could not be read.
const MOST_GRADES: usize = 30;

/// The ids of one model and sample, counted by their two grades.
pub struct Followed {
    model: String,
    sample: String,
    counts: BTreeMap<(String, String), u64>,
    reference_rows: u64,
    sample_rows: u64,
}

/// It must be called while the tables still hold their ids and grades.
pub fn follow(tables: &[Table], reference: &str) -> Vec<Followed> {
    let columns = tables
        .iter()
        .flat_map(|table| table.models.iter().map(move |scores| (table, scores)));
    let (references, others): (Vec<_>, Vec<_>) =
        columns.partition(|(table, _)| table.sample == reference);
    let followed = |&(table, scores): &(&Table, &Scores)| {
        let model = scores.model.name();
        let (earlier, earlier_scores) = references
            .iter()
            .find(|(_, other)| other.model.name() == model)?;
        let from = earlier_scores.grade.as_ref()?;
        let to = scores.grade.as_ref()?;
        let pairs = identity::same_rows(earlier.id.as_ref()?, table.id.as_ref()?);
        Some(Followed {
            model: model.to_owned(),
            sample: table.sample.clone(),
            counts: counts(&pairs, from, to),
            reference_rows: earlier.row_count(),
            sample_rows: table.row_count(),
        })
    };
    others
        .iter()
        .filter_map(followed)
        .filter(|found| !found.counts.is_empty())
        .collect()
}

fn counts(
    pairs: &[(u32, u32)],
    from: &Categories,
    to: &Categories,
) -> BTreeMap<(String, String), u64> {
    let mut by_code = vec![vec![0; to.names.len()]; from.names.len()];
    for &(before, after) in pairs {
        by_code[usize::from(from.codes[before as usize])][usize::from(to.codes[after as usize])] +=
            1;
    }
    let mut counts = BTreeMap::new();
    for (old, row) in from.names.iter().zip(by_code) {
        for (new, rows) in to.names.iter().zip(row) {
            if rows > 0 && !old.is_empty() && !new.is_empty() {
                counts.insert((old.clone(), new.clone()), rows);
            }
        }
    }
    counts
}

/// The cells of all matrices, and each as a whole. `order` gives a model's grades on a sample, the safest first.
pub fn matrices<'a>(
    all: &[Followed],
    reference: &str,
    order: impl Fn(&str, &str) -> Vec<&'a String>,
) -> (Vec<Migration>, Vec<GradeMoves>) {
    let mut cells = Vec::new();
    let mut wholes = Vec::new();
    for followed in all {
        let grades = merged(
            order(&followed.model, reference),
            &order(&followed.model, &followed.sample),
        );
        if grades.len() <= MOST_GRADES {
            wholes.extend(matrix(followed, reference, grades, &mut cells));
        }
    }
    (cells, wholes)
}

/// A grade that only the sample has goes after the one that it follows there.
fn merged<'a>(mut grades: Vec<&'a String>, of_sample: &[&'a String]) -> Vec<String> {
    let mut next = 0;
    for &grade in of_sample {
        match grades.iter().position(|known| *known == grade) {
            Some(place) => next = place,
            None => grades.insert(next, grade),
        }
        next += 1;
    }
    grades
        .into_iter()
        .filter(|grade| !grade.is_empty())
        .cloned()
        .collect()
}

fn matrix(
    followed: &Followed,
    reference: &str,
    grades: Vec<String>,
    cells: &mut Vec<Migration>,
) -> Option<GradeMoves> {
    let count = |from: &String, to: &String| {
        followed
            .counts
            .get(&(from.clone(), to.clone()))
            .copied()
            .unwrap_or_default()
    };
    let rows_from: Vec<u64> = grades
        .iter()
        .map(|from| grades.iter().map(|to| count(from, to)).sum())
        .collect();
    let rows: u64 = rows_from.iter().sum();
    if rows == 0 {
        return None;
    }
    let first_cell = cells.len();
    let mut same = 0;
    let mut riskier = 0;
    for (row, from) in grades.iter().enumerate() {
        same += count(from, from);
        riskier += grades[row + 1..]
            .iter()
            .map(|to| count(from, to))
            .sum::<u64>();
        cells.extend(grades.iter().map(|to| Migration {
            model: followed.model.clone(),
            sample: followed.sample.clone(),
            from: from.clone(),
            to: to.clone(),
            rows: count(from, to),
            share: ratio(count(from, to) as f64, rows_from[row] as f64),
        }));
    }
    let share = |part: u64| part as f64 / rows as f64;
    Some(GradeMoves {
        model: followed.model.clone(),
        reference: reference.to_owned(),
        sample: followed.sample.clone(),
        grades,
        first_cell,
        rows,
        rows_from,
        only_in_reference: followed.reference_rows - rows,
        only_in_sample: followed.sample_rows - rows,
        same: share(same),
        riskier: share(riskier),
        safer: share(rows - same - riskier),
    })
}
