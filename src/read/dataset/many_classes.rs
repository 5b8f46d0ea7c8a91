//! An outcome of several classes, each of which is then set against the rest.

use super::meaning::spelling::class_key;
use super::traced::TracedColumn;
use crate::dataset::{Status, Table};
use crate::diagnostic::{Result, quoted_list};
use crate::read::columns::value::is_blank;
use crate::spec::{Model, Others, Outcome};

/// Each row's class as an index into the `classes`. Every row that has one is `Negative` until the table is divided.
pub struct Labelled {
    pub status: Vec<Status>,
    pub class: Vec<u16>,
}

pub fn labelled(column: TracedColumn, classes: &[Model], outcome: &Outcome) -> Result<Labelled> {
    let column = column.into_labels()?;
    let keys: Vec<String> = classes
        .iter()
        .map(|class| class_key(class.name()))
        .collect();
    let mut status = Vec::new();
    let mut class = Vec::new();
    for text in &column.texts {
        let key = class_key(text);
        let found = keys.iter().position(|known| *known == key);
        class.push(found.unwrap_or_default() as u16);
        status.push(match found {
            Some(_) => Status::Negative,
            None if is_blank(&key) || is_blank(text) => Status::BlankOutcome,
            None => Status::OtherOutcome,
        });
    }
    if outcome.others != Some(Others::Exclude) {
        let strays = column
            .labels
            .rows_where(|code| status[code] == Status::OtherOutcome);
        let flaw = format!(
            "is none of the classes {}",
            quoted_list(classes.iter().map(Model::name))
        );
        let remedy = "correct it, give `classes` as a map from each value to its column, or add `others: exclude` under `outcome`";
        column.trace.refuse(strays, &flaw, remedy)?;
    }
    Ok(Labelled {
        status: column.labels.decode(&status),
        class: column.labels.decode(&class),
    })
}

/// A table for each class, in which that class is positive. A row that lacks any probability has none.
pub fn each_against_the_rest(mut table: Table) -> Vec<Table> {
    let mut classes = std::mem::take(&mut table.models);
    for row in 0..table.status.len() {
        if classes.iter().any(|scores| scores.values[row].is_nan()) {
            classes
                .iter_mut()
                .for_each(|scores| scores.values[row] = f64::NAN);
        }
    }
    let of_class = |(code, scores)| {
        let mut own = table.clone();
        own.models = vec![scores];
        for (status, &class) in own.status.iter_mut().zip(table.class.iter().flatten()) {
            if *status == Status::Negative && class == code {
                *status = Status::Positive;
            }
        }
        own
    };
    (0..).zip(classes).map(of_class).collect()
}
