//! Reads the results of an earlier report, and sets them beside this one's.

use std::collections::BTreeSet;
use std::io::BufReader;

use serde::Deserialize;

use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Result};
use crate::measure::auc::Auc;
use crate::measure::auc_groups;
use crate::measure::distributions::z_for;
use crate::measure::significance::bonferroni;
use crate::read::Locations;
use crate::results::{Code, EarlierCheck, EarlierFigures, FEW, FORMAT, Previous, Results, Verdict};
use crate::spec::SpecFile;

/// Two AUCs that differ by less are of the same rows.
const SAME_AREA: f64 = 1e-12;

/// The fields of results.json that are used. Every release has them.
#[derive(Deserialize)]
pub struct Earlier {
    format: u32,
    spec: Cover,
    evaluations: Vec<Evaluation>,
    focus: Vec<usize>,
    stability: Vec<Stability>,
    checks: Vec<EarlierCheck>,
    findings: Vec<Finding>,
}

#[derive(Deserialize)]
struct Cover {
    title: Option<String>,
    document: Dated,
    reference: Option<String>,
}

#[derive(Deserialize)]
struct Dated {
    date: Option<String>,
}

#[derive(Deserialize)]
struct Evaluation {
    model: String,
    sample: String,
    rows: u64,
    positives: u64,
    negatives: u64,
    base_rate: Option<f64>,
    auc: Figure,
    gini: Option<f64>,
    ks: Figure,
    calibration: Option<Calibration>,
}

#[derive(Deserialize)]
struct Figure {
    value: Option<f64>,
    variance: Option<f64>,
}

#[derive(Deserialize)]
struct Calibration {
    observed_expected: Figure,
}

#[derive(Deserialize)]
struct Stability {
    model: String,
    sample: String,
    psi: Option<f64>,
}

#[derive(Deserialize)]
struct Finding {
    code: Code,
    sample: String,
}

/// None if the spec names no earlier report.
pub fn read(file: &SpecFile, locations: &Locations) -> Result<Option<(Earlier, Input)>> {
    let Some(path) = &file.spec.previous else {
        return Ok(None);
    };
    let fault = |cause: String| {
        Diagnostic::new(format!(
            "\"{path}\" cannot be read as a report's results: {cause}"
        ))
        .at(file.place("previous"))
        .remedy("name the folder of the earlier report, or the whole results.json in it")
    };
    let Some([results]) = locations.get(path).map(|location| location.files()) else {
        return Err(fault("it is not one file".to_owned()).into());
    };
    let input = results.hashed().map_err(|error| fault(error.to_string()))?;
    let opened = results.open().map_err(|error| fault(error.to_string()))?;
    let earlier: Earlier = serde_json::from_reader(BufReader::new(opened))
        .map_err(|error| fault(error.to_string()))?;
    if earlier.format != FORMAT {
        return Err(fault(format!(
            "it has format {}, and this release reads format {FORMAT}",
            earlier.format
        ))
        .into());
    }
    Ok(Some((earlier, input)))
}

impl Earlier {
    pub fn beside(mut self, results: &Results) -> Previous {
        let in_focus = self
            .focus
            .iter()
            .filter_map(|&index| self.evaluations.get(index));
        let past = past_sample(
            &self.spec.reference,
            in_focus.clone().map(|found| &found.sample),
        );
        let past_now = past_sample(
            &results.spec.reference,
            results.focused().map(|found| &found.sample),
        );
        let figures = in_focus
            .map(|earlier| self.figures(earlier, results))
            .collect();
        let findings = kinds(
            self.findings
                .iter()
                .map(|finding| (finding.code, &finding.sample)),
            past,
        );
        let findings_now = kinds(
            results
                .findings
                .iter()
                .map(|finding| (finding.code, &finding.sample)),
            past_now,
        );
        self.checks.retain(|check| check.group.is_none());
        Previous {
            title: self.spec.title,
            date: self.spec.document.date,
            figures,
            checks: self.checks,
            findings,
            findings_now,
        }
    }

    fn figures(&self, earlier: &Evaluation, results: &Results) -> EarlierFigures {
        // Two reports of one model each are of the same model, whatever its column was called.
        let are_lone = self.focus.len() == 1 && results.focus.len() == 1;
        let is_same =
            |&index: &usize| are_lone || results.evaluations[index].model == earlier.model;
        let now = results.focus.iter().copied().find(is_same);
        let current = now.map(|index| &results.evaluations[index]);
        let confidence = results.spec.confidence.0;
        let area = Auc {
            value: earlier.auc.value,
            variance: earlier.auc.variance,
            ..Auc::default()
        };
        let change =
            current.and_then(|current| auc_groups::change(area, current.auc, z_for(confidence)));
        let judged = earlier.positives.min(earlier.negatives) >= FEW
            && current.is_some_and(|current| current.judged);
        let p = change
            .as_ref()
            .and_then(|change| change.p)
            .filter(|_| judged);
        let auc_change = change.map(|change| change.estimate).unwrap_or_default();
        let shift = self
            .stability
            .iter()
            .find(|line| line.model == earlier.model && line.sample == earlier.sample);
        EarlierFigures {
            model: earlier.model.clone(),
            sample: earlier.sample.clone(),
            rows: earlier.rows,
            base_rate: earlier.base_rate,
            auc: earlier.auc.value,
            gini: earlier.gini,
            ks: earlier.ks.value,
            observed_expected: earlier
                .calibration
                .as_ref()
                .and_then(|found| found.observed_expected.value),
            psi: shift.and_then(|line| line.psi),
            now,
            is_same_data: current.is_some_and(|current| {
                current.rows == earlier.rows
                    && area
                        .value
                        .zip(current.auc.value)
                        .is_some_and(|(a, b)| (a - b).abs() < SAME_AREA)
            }),
            auc_change,
            judged,
            verdict: Verdict::of(
                auc_change.value,
                p.map(|p| bonferroni(p, self.focus.len())),
                confidence,
            ),
        }
    }
}

/// The reference, unless the report is about it. Its findings would recur every year, whatever has been mended.
fn past_sample<'a>(
    reference: &'a Option<String>,
    mut in_focus: impl Iterator<Item = &'a String>,
) -> Option<&'a String> {
    reference
        .as_ref()
        .filter(|&reference| in_focus.all(|sample| sample != reference))
}

/// Each code once, but for the findings on the `past` sample.
fn kinds<'a>(
    findings: impl Iterator<Item = (Code, &'a String)>,
    past: Option<&String>,
) -> Vec<Code> {
    let current = findings.filter(|&(_, sample)| Some(sample) != past);
    let codes: BTreeSet<Code> = current.map(|(code, _)| code).collect();
    codes.into_iter().collect()
}
