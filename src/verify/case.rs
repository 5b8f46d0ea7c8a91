//! The conditions under which a correction can have moved a figure.
//!
//! Each asks something of the recomputed results, so that no report can bring one about by its own claims alone.

use serde_json::Value;

use super::compare::figures::Mismatch;
use crate::measure::auc;

/// Relative. A float32 is within 6e-8 of the decimal that it prints as, and tests and differences magnify that.
const FLOAT32_EFFECT: f64 = 1e-4;
/// The reasons for a grey check that 0.1 did not know.
const NEW_REASONS: [&str; 4] = [
    "selective_outcomes",
    "few_scores",
    "few_rows",
    "shared_rate",
];

/// A figure that differs, and the results around it.
pub struct Case<'a> {
    pub mismatch: &'a Mismatch<'a>,
    pub reported: &'a Value,
    pub recomputed: &'a Value,
}

fn records<'a>(parent: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    parent[list].as_array().into_iter().flatten()
}

/// The rows that the figure's model left out, on any sample.
fn tallies<'a>(case: &Case<'a>) -> impl Iterator<Item = &'a Value> + use<'a> {
    let model = &case.mismatch.record()["model"];
    records(case.recomputed, "reconciliation").filter(move |tally| tally["model"] == *model)
}

pub fn leaves_rows_out(case: &Case) -> bool {
    tallies(case).any(|tally| tally["used"] != tally["read"]) || has_unlabelled_sample(case)
}

pub fn is_psi_check(case: &Case) -> bool {
    case.mismatch.record()["measure"] == "psi"
}

pub fn is_check_of_a_period(case: &Case) -> bool {
    !case.mismatch.record()["group"].is_null()
}

pub fn is_newly_grey(case: &Case) -> bool {
    let reason = &case.mismatch.record()["reason"];
    NEW_REASONS.iter().any(|new| reason == new)
}

pub fn is_period_without_outcomes(case: &Case) -> bool {
    let group = case.mismatch.recomputed;
    group["role"] == "period" && group["rows"] == 0
}

fn has_unlabelled_sample(case: &Case) -> bool {
    records(case.recomputed, "samples").any(|sample| sample["labelled"] == false)
}

pub fn is_of_unlabelled_sample(case: &Case) -> bool {
    let record = case.mismatch.record();
    records(case.recomputed, "samples").any(|sample| {
        sample["labelled"] == false
            && ["name", "sample", "reference"]
                .iter()
                .any(|field| record[field] == sample["name"])
    })
}

pub fn has_few_of_a_class(case: &Case) -> bool {
    case.mismatch.record()["judged"] == false
}

/// A check of observed over expected that few positives no longer keep from being red.
pub fn is_red_on_few_rows(case: &Case) -> bool {
    let check = case.mismatch.record();
    let has_few = |evaluation: &Value| {
        evaluation["model"] == check["model"]
            && evaluation["sample"] == check["sample"]
            && evaluation["judged"] == false
    };
    check["measure"] == "observed_expected"
        && check["status"] == "red"
        && records(case.recomputed, "evaluations").any(has_few)
}

pub fn is_weighted(case: &Case) -> bool {
    records(case.recomputed, "evaluations")
        .any(|evaluation| evaluation["weighted"] == true || !evaluation["true_rate"].is_null())
}

pub fn has_a_skewed_area(case: &Case) -> bool {
    let is_skewed = |record: &Value| {
        let positives = record["positives"].as_f64()?;
        let negatives = record["rows"].as_f64()? - positives;
        Some(auc::is_skewed(
            record["auc"]["value"].as_f64()?,
            positives.min(negatives),
        ))
    };
    let evaluation = case.mismatch.record();
    records(evaluation, "groups")
        .chain([evaluation])
        .any(|record| is_skewed(record) == Some(true))
}

pub fn lacks_outcomes(case: &Case) -> bool {
    let evaluation = case.mismatch.record();
    let has_none_at_the_top = evaluation["profit"].is_null() && leaves_rows_out(case);
    evaluation["profit"]["extended"] == true
        || !evaluation["selective"].is_null()
        || has_none_at_the_top
}

pub fn prices_a_list(case: &Case) -> bool {
    case.mismatch.record()["list"]["role"] == "population"
}

fn reads(case: &Case, ending: &str) -> bool {
    let mut paths = records(case.recomputed, "inputs").filter_map(|input| input["path"].as_str());
    paths.any(|path| path.to_lowercase().ends_with(ending))
}

/// Whether the figure is as near as a float32 is to its decimal, or the scores are such. A cut-off can then move rows.
pub fn reads_float32(case: &Case) -> bool {
    let values = case
        .mismatch
        .reported
        .as_f64()
        .zip(case.mismatch.recomputed.as_f64());
    let is_near =
        values.is_some_and(|(a, b)| (a - b).abs() <= FLOAT32_EFFECT * b.abs().max(FLOAT32_EFFECT));
    reads(case, ".parquet") && (is_near || has_float32_scores(case))
}

fn has_float32_scores(case: &Case) -> bool {
    let edges = |results| {
        let bins =
            records(results, "evaluations").flat_map(|evaluation| records(evaluation, "bins"));
        bins.map(|bin| bin["max_score"].as_f64().unwrap_or_default())
    };
    let mut pairs = edges(case.reported).zip(edges(case.recomputed));
    pairs.any(|(reported, recomputed)| {
        reported != recomputed && reported == f64::from(recomputed as f32)
    })
}

/// Whether the data has decimal commas, and its amounts, weights or counts add up to more than in the report.
pub fn reads_thousands(case: &Case) -> bool {
    records(case.recomputed, "sources").any(|source| source["decimal_comma"] == true)
        && ["total_amount", "weighted_rows"]
            .iter()
            .any(|field| has_grown(case, "evaluations", field))
}

pub fn reads_ods(case: &Case) -> bool {
    reads(case, ".ods")
}

/// Whether the figure is of periods, and these have other names or another order than in the report.
pub fn has_other_periods(case: &Case) -> bool {
    let periods = |results| {
        let groups =
            records(results, "evaluations").flat_map(|evaluation| records(evaluation, "groups"));
        let unlabelled = records(results, "stability").flat_map(|line| records(line, "periods"));
        groups
            .chain(unlabelled)
            .filter(|group| group["role"] == "period")
            .map(|group| &group["group"])
    };
    case.mismatch.innermost_record()["role"] == "period"
        && !periods(case.reported).eq(periods(case.recomputed))
}

/// Whether more rows are taken for totals or blanks than in the report.
pub fn drops_more_rows(case: &Case) -> bool {
    let counts = [
        ("sources", "totals_rows"),
        ("sources", "blank_sample"),
        ("reconciliation", "blank_outcome"),
        ("reconciliation", "blank_score"),
    ];
    counts
        .iter()
        .any(|(list, field)| has_grown(case, list, field))
}

/// Whether `field` adds up to more over the records of `list` than in the report.
fn has_grown(case: &Case, list: &str, field: &str) -> bool {
    let total = |results| -> f64 {
        records(results, list)
            .filter_map(|record| record[field].as_f64())
            .sum()
    };
    total(case.recomputed) > total(case.reported)
}
