//! A short table of counts keeps its own lines as bins, since cutting them into tenths would only blur them.

use std::borrow::Cow;

use crate::dataset::Dataset;
use crate::measure::steps::MOST_STEPS;
use crate::spec::{Bins, SpecFile};

/// The spec, with an edge at each score where every outcome comes from such a table and it has no `bins`.
pub fn as_bins<'a>(file: &'a SpecFile, data: &Dataset) -> Cow<'a, SpecFile> {
    let mut sources = file.spec.sources.iter();
    if !sources.all(|source| source.unlabelled || source.counts_positives()) || file.gives("bins") {
        return Cow::Borrowed(file);
    }
    let mut edges = Vec::new();
    let labelled = data.tables.iter().filter(|table| table.labelled);
    for scores in labelled.flat_map(|table| &table.models) {
        let lines = distinct(scores.values.clone());
        if lines.len() > MOST_STEPS {
            return Cow::Borrowed(file);
        }
        edges.extend(lines);
    }
    let mut file = file.clone();
    file.spec.bins = Bins::Edges(distinct(edges));
    Cow::Owned(file)
}

fn distinct(mut scores: Vec<f64>) -> Vec<f64> {
    scores.retain(|score| !score.is_nan());
    scores.sort_by(f64::total_cmp);
    scores.dedup();
    scores
}
