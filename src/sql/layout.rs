//! The columns of the query's result, on which the query and its spec agree.

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::spec::{Model, Outcome, Source, Spec, SpecFile};

pub struct Layout<'a> {
    /// The first source's. The others have the same labels.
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
    pub rows: String,
}

impl<'a> Layout<'a> {
    pub fn of(file: &'a SpecFile) -> Result<Self> {
        let spec = &file.spec;
        Error::check(
            spec.sources
                .iter()
                .enumerate()
                .filter_map(|(index, source)| obstacle(file, index, source))
                .collect(),
        )?;
        let outcome = spec
            .outcome_of(&spec.sources[0])
            .expect("a labelled source of rows has an outcome");
        let all_models = || {
            spec.sources
                .iter()
                .flat_map(|source| spec.models_of(source))
        };
        let models: Vec<&Model> = spec
            .model_names()
            .into_iter()
            .filter_map(|name| all_models().find(|model| model.name() == name))
            .collect();

        let treatment = spec.treatment.as_ref().map(|treatment| &treatment.column);
        let roles = [
            &spec.weight,
            &spec.amount,
            &spec.cluster,
            &spec.period,
            &spec.fold,
        ];
        let mut taken: Vec<String> = Vec::new();
        let mut is_new = |name: &str| {
            let name = name.trim().to_lowercase();
            !taken.contains(&name) && {
                taken.push(name);
                true
            }
        };
        let shared = roles
            .into_iter()
            .flatten()
            .chain(treatment)
            .chain(&spec.segments)
            .map(String::as_str)
            .filter(|name| is_new(name))
            .collect();
        let grades = models
            .iter()
            .filter_map(|model| model.grade.as_deref())
            .filter(|name| is_new(name))
            .collect();
        let mut unused = |name: &str| {
            let mut names = (1..).map(|n| {
                if n == 1 {
                    name.to_owned()
                } else {
                    format!("{name}_{n}")
                }
            });
            names.find(|name| is_new(name)).unwrap_or_default()
        };
        let has_samples = spec.sources.len() > 1 || spec.sources[0].split_by.is_some();
        Ok(Self {
            label: unused(&outcome.column),
            model: unused("model"),
            sample: has_samples.then(|| unused("sample")),
            score: unused("score"),
            rows: unused("rows"),
            outcome,
            models,
            shared,
            grades,
        })
    }
}

/// Why one query cannot count this source with the others.
fn obstacle(file: &SpecFile, index: usize, source: &Source) -> Option<Diagnostic> {
    fn labels<'a>(spec: &'a Spec, source: &'a Source) -> Option<impl PartialEq + 'a> {
        spec.outcome_of(source).map(|outcome| {
            (
                &outcome.positive,
                &outcome.negative,
                outcome.others,
                outcome.at_least,
            )
        })
    }
    let (key, observation, remedy) = match source {
        Source {
            counts: Some(_), ..
        } => (
            "counts",
            "this source holds counts already",
            "name the spec of the rows",
        ),
        Source {
            header: Some(false),
            ..
        } => (
            "header",
            "a table's columns go by name",
            "remove `header`, and name the columns",
        ),
        Source {
            unlabelled: true, ..
        } => (
            "unlabelled",
            "a source without outcomes cannot be counted with the others",
            "remove it here; then count it by score, and add the result to counts.yaml as an unlabelled `counts` source",
        ),
        _ if !source.join.is_empty() => (
            "join",
            "the query reads one table for each source",
            "join the tables in a view, and name the view",
        ),
        _ if labels(&file.spec, source) != labels(&file.spec, &file.spec.sources[0]) => (
            "outcome",
            "the sources have different outcome labels",
            "give them the same labels in a view",
        ),
        _ => return None,
    };
    Some(
        Diagnostic::new(observation)
            .at(file.place(&format!("sources.{index}.{key}")))
            .remedy(remedy),
    )
}
