//! Collects the findings, and shares out the false alarms that a report may have.

use crate::results::{Code, Evaluation, Evidence, Finding, Group, Results, Severity};

/// A sound model raises a finding that rests on a test in at most this share of reports, however many models, samples,
/// grades and groups there are.
const FALSE_ALARMS: f64 = 0.1;
/// The kinds of test that share them. One that is made of both samples and periods counts twice.
const KINDS: f64 = 13.0;

pub struct Log<'a> {
    pub results: &'a Results,
    findings: Vec<Finding>,
}

/// The p-value that one test of a kind must pass.
#[derive(Debug, Clone, Copy)]
pub struct Level(f64);

impl Level {
    pub fn among(tests: usize) -> Self {
        Self(FALSE_ALARMS / KINDS / tests as f64)
    }

    pub fn is_passed(self, p: impl Into<Option<f64>>) -> bool {
        p.into().is_some_and(|p| p < self.0)
    }
}

impl<'a> Log<'a> {
    pub fn new(results: &'a Results) -> Self {
        Self {
            results,
            findings: Vec::new(),
        }
    }

    /// The level for a kind of which each evaluation holds so many `tests`.
    pub fn level(&self, tests: impl Fn(&Evaluation) -> usize) -> Level {
        Level::among(self.results.evaluations.iter().map(tests).sum())
    }

    pub fn warn(&mut self, code: Code, evidence: Evidence) {
        self.raise(code, Severity::Warning, evidence);
    }

    pub fn note(&mut self, code: Code, evidence: Evidence) {
        self.raise(code, Severity::Notice, evidence);
    }

    pub fn raise(&mut self, code: Code, severity: Severity, evidence: Evidence) {
        let (model, sample) = self.whose(evidence);
        let group = self.group(evidence);
        self.findings.push(Finding {
            code,
            model: model.cloned(),
            sample: sample.to_owned(),
            by: group.map(|group| group.by.clone()),
            group: group.map(|group| group.group.clone()),
            severity,
            evidence,
        });
    }

    /// The model, if it is about one, and the sample.
    fn whose(&self, evidence: Evidence) -> (Option<&'a String>, &'a str) {
        let results = self.results;
        match evidence {
            Evidence::Evaluation(evaluation)
            | Evidence::Recent(evaluation)
            | Evidence::Grade { evaluation, .. }
            | Evidence::Grouping { evaluation, .. }
            | Evidence::Group { evaluation, .. } => {
                let evaluation = &results.evaluations[evaluation];
                (Some(&evaluation.model), &evaluation.sample)
            }
            Evidence::Stability(index)
            | Evidence::Period {
                stability: index, ..
            } => {
                let line = &results.stability[index];
                (Some(&line.model), &line.sample)
            }
            Evidence::Tally(index) => {
                let tally = &results.reconciliation[index];
                (Some(&tally.model), &tally.sample)
            }
            Evidence::Reading(index) => (None, results.spec.sources[index].sample_name()),
            Evidence::Sample(index) => (None, &results.samples[index].name),
            Evidence::Overlap(index) => (None, &results.overlaps[index].sample),
        }
    }

    fn group(&self, evidence: Evidence) -> Option<&'a Group> {
        match evidence {
            Evidence::Group { evaluation, group } => {
                Some(&self.results.evaluations[evaluation].groups[group])
            }
            Evidence::Period { stability, period } => {
                Some(&self.results.stability[stability].periods[period])
            }
            Evidence::Recent(evaluation) => self.results.evaluations[evaluation].recent.as_ref(),
            _ => None,
        }
    }

    pub fn has_warned(&self, code: Code, model: &str, sample: &str) -> bool {
        let is_same = |finding: &&Finding| {
            finding.code == code
                && finding.model.as_deref() == Some(model)
                && finding.sample == sample
        };
        self.findings
            .iter()
            .filter(is_same)
            .any(|finding| finding.severity == Severity::Warning)
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        self.findings.sort_by_key(|finding| finding.code);
        self.findings
    }
}

pub fn warning_if(serious: bool) -> Severity {
    if serious {
        Severity::Warning
    } else {
        Severity::Notice
    }
}
