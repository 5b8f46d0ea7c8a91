//! The defaults that follow from other parts of the spec.

use std::collections::HashSet;

use super::{Model, Source, Spec};

impl Spec {
    /// Spells out names, and lets a source's own outcome and models inherit what they leave unsaid.
    pub(super) fn fill_defaults(&mut self) {
        // Sheets of one workbook would all be named after the file.
        let stems: Vec<String> = self
            .sources
            .iter()
            .map(|source| source.sample_name().to_owned())
            .collect();
        for (source, stem) in self.sources.iter_mut().zip(&stems) {
            let shared = stems.iter().filter(|other| *other == stem).count() > 1;
            if source.name.is_none() && source.split_by.is_none() {
                source.name = Some(
                    source
                        .sheet
                        .clone()
                        .filter(|_| shared)
                        .unwrap_or_else(|| stem.clone()),
                );
            }
            source.header.get_or_insert(true);
        }
        for Source { models, .. } in &mut self.sources {
            for model in models {
                let general = self
                    .models
                    .iter()
                    .find(|general| general.name() == model.name());
                model.higher_means = model
                    .higher_means
                    .or(general.and_then(|general| general.higher_means));
                model.probability = model
                    .probability
                    .or(general.and_then(|general| general.probability));
                model.fill_defaults();
            }
        }
        self.models.iter_mut().for_each(Model::fill_defaults);
        // `positive: 0` must not turn into 1 because one file names the column differently.
        for outcome in self
            .sources
            .iter_mut()
            .filter_map(|source| source.outcome.as_mut())
        {
            if let (Some(general), None, None) =
                (&self.outcome, &outcome.positive, outcome.at_least)
            {
                outcome.positive.clone_from(&general.positive);
                outcome.negative = outcome.negative.take().or(general.negative.clone());
                outcome.others = outcome.others.or(general.others);
                outcome.at_least = general.at_least;
            }
        }
        self.depths
            .extend(self.checks.iter().filter_map(|check| check.depth));
        let mut seen = HashSet::new();
        self.depths.retain(|depth| seen.insert(depth.0.to_bits()));
        self.formats.sort();
        self.formats.dedup();
    }
}

impl Model {
    fn fill_defaults(&mut self) {
        self.name = Some(self.name().to_owned());
        self.higher_means = Some(self.direction());
        self.probability = Some(self.is_probability());
    }
}
