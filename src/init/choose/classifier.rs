//! One model with a probability for each of three or more classes.

use std::collections::BTreeMap;

use super::outputs::Outputs;
use crate::init::column::Column;
use crate::init::evidence::association::Association;
use crate::init::names::Words;
use crate::read::class_key;
use crate::spec::{Classes, Model};

/// None unless there is one such set of columns, and each class has a column of its own in it.
pub fn choose(outcome: &Column, outputs: &Outputs) -> Option<Model> {
    let sets: Vec<_> = outputs.of_many_classes().collect();
    let [columns] = sets[..] else { return None };
    if columns.len() != outcome.classes.len() {
        return None;
    }
    // Neighbouring classes of a scale may rank each other well, so names that leave no doubt come first.
    let owners =
        one_each(outcome, |class| named_after(outcome.label(class), columns)).or_else(|| {
            one_each(outcome, |class| {
                best_ranking(&outcome.marks(class), columns)
            })
        })?;
    let is_named_alike = owners.iter().all(|(label, column)| label == column);
    let classes = if is_named_alike {
        Classes::Named(columns.iter().map(|column| column.name.clone()).collect())
    } else {
        Classes::Mapped(owners)
    };
    Some(Model::of_classes(classes))
}

/// The column of each label, if no two labels get the same.
fn one_each<'a>(
    outcome: &Column,
    column_of: impl Fn(u8) -> Option<&'a Column>,
) -> Option<BTreeMap<String, String>> {
    let mut owners = BTreeMap::new();
    for class in outcome.class_codes() {
        let column = &column_of(class)?.name;
        if owners.values().any(|taken| taken == column) {
            return None;
        }
        owners.insert(outcome.label(class).to_owned(), column.clone());
    }
    Some(owners)
}

fn named_after<'a>(label: &str, columns: &[&'a Column]) -> Option<&'a Column> {
    let is_named = |column: &&Column| {
        // Columns may be numbered from 0 where the classes are from 1, so a number within a name proves nothing.
        let is_mentioned =
            label.parse::<f64>().is_err() && column.words.mentions(&Words::of(label));
        class_key(&column.name) == class_key(label) || is_mentioned
    };
    let named: Vec<&Column> = columns.iter().copied().filter(is_named).collect();
    (named.len() == 1).then(|| named[0])
}

fn best_ranking<'a>(marks: &[Option<bool>], columns: &[&'a Column]) -> Option<&'a Column> {
    let area = |column: &Column| Association::of(&column.numbers, marks).auc;
    columns
        .iter()
        .copied()
        .max_by(|a, b| area(a).total_cmp(&area(b)))
}
