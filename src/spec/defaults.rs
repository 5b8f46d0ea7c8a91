//! The defaults that follow from other parts of the spec.

use std::collections::HashSet;

use super::data::{Model, Outcome, Source};
use super::presentation::Format;
use super::top_level::Spec;

impl Spec {
    /// Spells out names, and lets a source's own outcome and models inherit what they leave unsaid.
    pub(super) fn fill_defaults(&mut self) {
        name_samples(&mut self.sources);
        for source in &mut self.sources {
            source.fill_defaults(self.outcome.as_ref(), &self.models);
        }
        for model in &mut self.models {
            model.fill_defaults();
        }
        self.add_checked_depths();
        self.add_implied_segments();
        self.previous = self.previous.as_deref().map(results_file);
        self.set_formats(self.formats.clone());
    }

    /// Keeps each format once and in a fixed order, so that how they were listed leaves no trace in a report.
    pub fn set_formats(&mut self, formats: Vec<Format>) {
        self.formats = formats;
        self.formats.sort();
        self.formats.dedup();
    }

    /// A column that is protected, or that a check goes by, is a segment too.
    fn add_implied_segments(&mut self) {
        let protected = self.protected.iter().map(|protected| &protected.column);
        let checked = self
            .checks
            .iter()
            .filter_map(|check| check.by.as_ref())
            .filter(|&by| Some(by) != self.period.as_ref());
        for column in protected.chain(checked) {
            if !self.segments.contains(column) {
                self.segments.push(column.clone());
            }
        }
    }

    /// A depth that a check judges is reported too, and each depth only once.
    fn add_checked_depths(&mut self) {
        let checked = self.checks.iter().filter_map(|check| check.depth);
        self.depths.extend(checked);
        let mut seen = HashSet::new();
        self.depths.retain(|depth| seen.insert(depth.0.to_bits()));
    }
}

/// The results.json of a report that is named by its folder, its page or that file.
fn results_file(report: &str) -> String {
    let name = report.rsplit(['/', '\\']).next().unwrap_or_default();
    if name.ends_with(".json") {
        report.to_owned()
    } else if name.ends_with(".html") || name.is_empty() {
        format!("{}results.json", &report[..report.len() - name.len()])
    } else {
        format!("{report}/results.json")
    }
}

/// Names a sample after its file, or after its sheet where that would give several the same name.
fn name_samples(sources: &mut [Source]) {
    let names: Vec<String> = sources
        .iter()
        .map(|source| source.sample_name().to_owned())
        .collect();
    for (source, name) in sources.iter_mut().zip(&names) {
        if source.name.is_some() || source.split_by.is_some() {
            continue;
        }
        let is_shared = names.iter().filter(|other| *other == name).count() > 1;
        source.name = match &source.sheet {
            Some(sheet) if is_shared => Some(sheet.clone()),
            _ => Some(name.clone()),
        };
    }
}

impl Source {
    fn fill_defaults(&mut self, general_outcome: Option<&Outcome>, general_models: &[Model]) {
        self.header.get_or_insert(true);
        for model in &mut self.models {
            let general = general_models
                .iter()
                .find(|general| general.name() == model.name());
            if let Some(general) = general {
                model.inherit(general);
            }
            model.fill_defaults();
        }
        if let Some(outcome) = &mut self.outcome
            && let Some(general) = general_outcome
        {
            outcome.inherit(general);
        }
    }
}

impl Outcome {
    /// `positive: 0` must not turn into 1 because one file names the column differently.
    fn inherit(&mut self, general: &Self) {
        if self.defines_positive() {
            return;
        }
        self.positive.clone_from(&general.positive);
        self.negative = self.negative.take().or(general.negative.clone());
        self.others = self.others.or(general.others);
        self.at_least = general.at_least;
    }
}

impl Model {
    fn inherit(&mut self, general: &Self) {
        self.higher_means = self.higher_means.or(general.higher_means);
        self.probability = self.probability.or(general.probability);
        self.offer = self.offer.take().or(general.offer.clone());
    }

    fn fill_defaults(&mut self) {
        self.name = Some(self.name().to_owned());
        self.higher_means = Some(self.direction());
        self.probability = Some(self.is_probability());
        self.list_classes();
    }
}
