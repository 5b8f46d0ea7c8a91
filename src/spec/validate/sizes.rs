//! Lists that are longer than their limits.

use super::review::Review;
use crate::spec::limits;
use crate::spec::questions::Bins;
use crate::spec::top_level::Spec;

pub fn validate(spec: &Spec, review: &mut Review) {
    let models = spec.model_names().len().max(spec.models.len());
    let lift_targets = spec.lift_targets.as_ref().map_or(0, Vec::len);
    let mut at_most = |limit: usize, key: &str, count: usize| {
        if count > limit {
            let observation = format!("`{key}` has {count} entries, past the limit of {limit}");
            review.fault(key, &observation, "list fewer, or make several reports");
        }
    };
    at_most(limits::SAMPLES, "sources", spec.sources.len());
    at_most(limits::MODELS, "models", models);
    if let Bins::Edges(edges) = &spec.bins {
        at_most(limits::BINS, "bins", edges.len() + 1);
    }
    at_most(limits::QUESTIONS, "depths", spec.depths.len());
    at_most(limits::QUESTIONS, "lift_targets", lift_targets);
    at_most(limits::QUESTIONS, "cutoffs", spec.cutoffs.len());
    at_most(limits::QUESTIONS, "segments", spec.segments.len());
    at_most(limits::QUESTIONS, "features", spec.features.len());
    at_most(limits::QUESTIONS, "checks", spec.checks.len());
}
