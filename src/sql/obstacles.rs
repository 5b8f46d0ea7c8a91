//! Why one query cannot count a spec's sources.

use super::layout::first_outcome;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::spec::{Model, Outcome, Source, Spec, SpecFile};

/// Fails with the first obstacle of each source.
pub fn check(file: &SpecFile) -> Result<()> {
    let mut faults = Vec::new();
    for (index, source) in file.spec.sources.iter().enumerate() {
        if let Some(obstacle) = obstacle(&file.spec, source) {
            let place = file.place(&format!("sources.{index}.{}", obstacle.key));
            faults.push(
                Diagnostic::new(obstacle.observation)
                    .at(place)
                    .remedy(obstacle.remedy),
            );
        }
    }
    if file
        .spec
        .decision
        .as_ref()
        .is_some_and(|decision| decision.per.is_some())
    {
        faults.push(
            Diagnostic::new("the query's counts keep no dates to take the top of")
                .at(file.place("decision.per"))
                .remedy("state the decision as a `cutoff` or a `depth`, or build from the rows"),
        );
    }
    if !file.spec.features.is_empty() {
        let fault = Diagnostic::new("the query counts scores, and keeps no inputs");
        faults.push(
            fault
                .at(file.place("features"))
                .remedy("remove `features`, or name such a column under `segments`"),
        );
    }
    if file.spec.offers().len() > 1 {
        let fault =
            Diagnostic::new("the query counts each score alone, which cannot tell the best offer");
        faults.push(fault.at(file.place("models")).remedy("build from the rows"));
    }
    if file.spec.classes().is_some() {
        let fault = Diagnostic::new(
            "the query counts each score alone, which cannot tell the likeliest class",
        );
        faults.push(
            fault
                .at(file.place("models"))
                .remedy("build from the rows, or report on one class against the rest"),
        );
    }
    Error::check(faults)
}

struct Obstacle {
    /// The source's key that is at fault.
    key: &'static str,
    observation: &'static str,
    remedy: &'static str,
}

fn obstacle(spec: &Spec, source: &Source) -> Option<Obstacle> {
    if source.counts.is_some() {
        Some(Obstacle {
            key: "counts",
            observation: "this source holds counts already",
            remedy: "name the spec of the rows",
        })
    } else if source.header == Some(false) {
        Some(Obstacle {
            key: "header",
            observation: "a table's columns go by name",
            remedy: "remove `header`, and name the columns",
        })
    } else if source.model_by.is_some() {
        Some(Obstacle {
            key: "model_by",
            observation: "the query reads each model from a column of its own",
            remedy: "give each model a column in a view, or a view and a source of its own",
        })
    } else if spec.models_of(source).iter().any(is_worked_out) {
        Some(Obstacle {
            key: "models",
            observation: "the query reads plain scores, with no `predicted` or `element`",
            remedy: "work out the probability of the positive outcome in a view, and name that column",
        })
    } else if !source.join.is_empty() {
        Some(Obstacle {
            key: "join",
            observation: "the query reads one table for each source",
            remedy: "join the tables in a view, and name the view",
        })
    } else if !source.unlabelled && !same_labels(spec.outcome_of(source), first_outcome(spec)) {
        Some(Obstacle {
            key: "outcome",
            observation: "the sources have different outcome labels",
            remedy: "give them the same labels in a view",
        })
    } else {
        None
    }
}

fn is_worked_out(model: &Model) -> bool {
    model.predicted.is_some() || model.element.is_some()
}

/// Whether both outcomes are there, and differ in nothing but their column.
fn same_labels(a: Option<&Outcome>, b: Option<&Outcome>) -> bool {
    a.zip(b).is_some_and(|(a, b)| {
        a.positive == b.positive
            && a.negative == b.negative
            && a.others == b.others
            && a.at_least == b.at_least
    })
}
