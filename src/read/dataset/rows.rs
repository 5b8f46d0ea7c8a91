//! Gives each loaded column its meaning, and checks its values.

use super::counts::{self, Share};
use super::faults::Faults;
use super::plan::Role;
use super::source::Fields;
use super::traced::Field;
use super::{classes, groups, join};
use crate::dataset::{Categories, Scores, Status, Table};
use crate::diagnostic::Result;
use crate::spec::{Model, Source, Spec, limits};

/// A source's rows, before they are split into samples.
pub struct Rows {
    pub table: Table,
    pub samples: Option<Categories>,
    pub positive: Option<String>,
    pub outcomes_seen: Vec<String>,
}

impl Rows {
    pub fn build(spec: &Spec, source: &Source, share: Share) -> Result<Self> {
        let Share {
            mut fields,
            models,
            joined,
            lines,
        } = share;
        let mut faults = Faults::default();
        let outcome = fields.remove(&Role::Outcome).zip(spec.outcome_of(source));
        let (mut status, positive, outcomes_seen) = match outcome
            .and_then(|(field, outcome)| faults.keep(classes::outcomes(field, outcome)))
        {
            Some(classes) => (classes.status, Some(classes.positive), classes.seen),
            None => (vec![Status::Negative; lines], None, Vec::new()),
        };
        join::mark(&joined, &mut status, !source.unlabelled);

        let mut repeats = None;
        if let Some(rows) = fields.remove(&Role::CountedRows) {
            let Some(expansion) = faults.keep(counts::expand(
                rows,
                fields.remove(&Role::CountedPositives),
                &status,
            )) else {
                return Err(faults.into_error());
            };
            let lines = std::sync::Arc::new(expansion.lines);
            fields
                .values_mut()
                .for_each(|field| *field = field.gather(&lines));
            (status, repeats) = (expansion.status, Some(expansion.repeats));
        }

        let mut builder = Builder { fields, faults };
        let samples = builder.groups(Role::Sample, limits::SAMPLES);
        let treatment = spec.treatment.as_ref();
        let treated = treatment.and_then(|rule| {
            builder.take(Role::Treatment, |field| {
                Ok(treated(&classes::arms(field, rule)?, &mut status))
            })
        });
        let weight = builder.take(Role::Weight, |field| weights(field, &mut status));
        let table = Table {
            sample: String::new(),
            labelled: !source.unlabelled,
            models: models
                .into_iter()
                .map(|index| builder.model(index, &spec.models_of(source)[index]))
                .collect(),
            repeats,
            weight,
            amount: builder.take(Role::Amount, |field| amounts(field, &status)),
            treated,
            id: builder.take(Role::Id, |field| Ok(field.column.into_keys())),
            cluster: builder.take(Role::Cluster, |field| Ok(field.column.into_keys())),
            period: builder.take(Role::Period, groups::periods),
            fold: builder.groups(Role::Fold, limits::GROUPS),
            segments: builder.segments(spec.segments.len(), status.len()),
            status,
        };
        builder.faults.finish().map(|()| Self {
            table,
            samples,
            positive,
            outcomes_seen,
        })
    }
}

struct Builder<'a> {
    fields: Fields<'a>,
    faults: Faults,
}

impl<'a> Builder<'a> {
    /// None if the source lacks the column, or if it has a fault, which is kept.
    fn take<T>(&mut self, role: Role, read: impl FnOnce(Field<'a>) -> Result<T>) -> Option<T> {
        self.faults.keep(read(self.fields.remove(&role)?))
    }

    fn groups(&mut self, role: Role, limit: usize) -> Option<Categories> {
        // Rating scales tell Aa from AA.
        self.take(role, |field| {
            groups::groups(field, limit, matches!(role, Role::Grade(_)))
        })
    }

    fn model(&mut self, index: usize, model: &Model) -> Scores {
        Scores {
            model: model.clone(),
            values: self
                .take(Role::Score(index), |field| scores(field, model))
                .unwrap_or_default(),
            grade: self.groups(Role::Grade(index), limits::GROUPS),
        }
    }

    /// An unlabelled source may lack some segments, which are then blank, or all.
    fn segments(&mut self, count: usize, rows: usize) -> Vec<Categories> {
        let segments: Vec<_> = (0..count)
            .map(|index| self.groups(Role::Segment(index), limits::GROUPS))
            .collect();
        if segments.iter().all(Option::is_none) {
            return Vec::new();
        }
        let blank = || Categories {
            names: vec![String::new()],
            codes: vec![0; rows],
        };
        segments
            .into_iter()
            .map(|segment| segment.unwrap_or_else(blank))
            .collect()
    }
}

fn is_used(status: Status) -> bool {
    matches!(status, Status::Negative | Status::Positive)
}

fn scores(field: Field, model: &Model) -> Result<Vec<f64>> {
    let values = field.column.into_numbers();
    if model.is_probability() {
        let outside = values
            .iter()
            .enumerate()
            .filter(|(_, value)| **value < 0.0 || **value > 1.0)
            .map(|(row, _)| row);
        let remedy = "scale the scores to lie from 0 to 1, or remove `probability` from the model";
        field
            .trace
            .refuse(outside, "is not a probability", remedy)?;
    }
    Ok(values)
}

fn treated(arms: &[Status], status: &mut [Status]) -> Vec<bool> {
    for (status, _) in status
        .iter_mut()
        .zip(arms)
        .filter(|(status, arm)| is_used(**status) && !is_used(**arm))
    {
        *status = Status::BlankTreatment;
    }
    arms.iter().map(|&arm| arm == Status::Positive).collect()
}

/// Sums of larger values, and of their squares, could overflow.
const VALID: std::ops::Range<f64> = 0.0..1e100;

fn weights(field: Field, status: &mut [Status]) -> Result<Vec<f64>> {
    let mut values = field.column.into_numbers();
    let flawed =
        (0..values.len()).filter(|&row| !VALID.contains(&values[row]) && is_used(status[row]));
    field.trace.refuse(
        flawed,
        "is not a weight",
        "give each row a weight above 0, or 0 to leave it out",
    )?;
    for (value, status) in values.iter_mut().zip(status) {
        if !is_used(*status) {
            *value = 0.0;
        } else if *value == 0.0 {
            *status = Status::ZeroWeight;
        }
    }
    Ok(values)
}

fn amounts(field: Field, status: &[Status]) -> Result<Vec<f64>> {
    let mut values = field.column.into_numbers();
    for (value, _) in values
        .iter_mut()
        .zip(status)
        .filter(|(_, status)| **status != Status::Positive)
    {
        *value = 0.0;
    }
    let flawed = (0..values.len()).filter(|&row| !VALID.contains(&values[row]));
    field.trace.refuse(
        flawed,
        "is not what a positive row can be worth",
        "give each positive row an amount of 0 or more",
    )?;
    Ok(values)
}
