//! The columns of the query's result, on which the query and its spec agree.

use std::collections::HashSet;

use crate::spec::{Model, Outcome, Spec};

pub struct Layout<'a> {
    /// The first labelled source's. The others have the same labels.
    pub outcome: &'a Outcome,
    /// Each model once, as the first source that holds it describes it.
    pub models: Vec<&'a Model>,
    /// The columns that every model is grouped by, which keep their names.
    pub shared: Vec<&'a str>,
    /// The grade columns that are not among `shared`.
    pub grades: Vec<&'a str>,
    /// The names of the columns that the query adds.
    pub model: String,
    pub sample: Option<String>,
    pub label: String,
    pub score: String,
    /// One for each source, which is 0 in the lines of the others. So each stays a source, with its own keys.
    pub rows: Vec<String>,
}

impl<'a> Layout<'a> {
    /// `spec` must be free of obstacles.
    pub fn of(spec: &'a Spec) -> Self {
        let outcome = first_outcome(spec).expect("a labelled source of rows has an outcome");
        let models: Vec<&Model> = spec
            .model_names()
            .into_iter()
            .filter_map(|name| spec.model(name))
            .collect();

        // The user's columns take their names first, so that only the added ones are numbered.
        let mut names = ColumnNames::default();
        let shared = shared_columns(spec)
            .filter(|name| names.take(name))
            .collect();
        let grades = models
            .iter()
            .filter_map(|model| model.grade.as_deref())
            .filter(|name| names.take(name))
            .collect();
        let has_samples = spec.sources.iter().any(|source| source.split_by.is_some());
        Self {
            label: names.take_like(&outcome.column),
            model: names.take_like("model"),
            sample: has_samples.then(|| names.take_like("sample")),
            score: names.take_like("score"),
            rows: spec
                .sources
                .iter()
                .map(|_| names.take_like("rows"))
                .collect(),
            outcome,
            models,
            shared,
            grades,
        }
    }
}

pub fn first_outcome(spec: &Spec) -> Option<&Outcome> {
    let labelled = spec.sources.iter().find(|source| !source.unlabelled)?;
    spec.outcome_of(labelled)
}

fn shared_columns(spec: &Spec) -> impl Iterator<Item = &str> {
    let roles = [
        &spec.weight,
        &spec.amount,
        &spec.cluster,
        &spec.period,
        &spec.fold,
    ];
    let treatment = spec.treatment.as_ref().map(|treatment| &treatment.column);
    roles
        .into_iter()
        .flatten()
        .chain(treatment)
        .chain(&spec.segments)
        .map(String::as_str)
}

/// The names that the result's columns have taken. Case and outer spaces do not tell two apart.
#[derive(Default)]
struct ColumnNames(HashSet<String>);

impl ColumnNames {
    /// False if `name` was taken already.
    fn take(&mut self, name: &str) -> bool {
        self.0.insert(name.trim().to_lowercase())
    }

    /// Takes the first that is free of `wanted`, `wanted_2`, `wanted_3` and so on.
    fn take_like(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !self.take(&name) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }
}
