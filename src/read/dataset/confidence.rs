//! A confidence in the predicted class, turned into the probability of the positive one.

use super::meaning::spelling::{class_key, evident_positive, spellings};
use super::traced::{Trace, TracedColumn, TracedLabels};
use crate::diagnostic::{Result, quoted_list};
use crate::read::columns::value::{is_blank, trimmed};

const PERCENT: f64 = 100.0;
/// In floating point, 1 - 0.8 falls short of a cut-off of 0.2. Rounding to 15 decimals mends that.
const DECIMALS_KEPT: f64 = 1e15;

/// `positive` is the outcome's positive label, if it has one. A blank in either column gives a blank.
pub fn probabilities(
    confidence: TracedColumn,
    predicted: TracedColumn,
    positive: Option<&str>,
) -> Result<Vec<f64>> {
    let confidences = confidence.column.into_numbers();
    let certainty = certainty(&confidences, &confidence.trace)?;
    let predictions = predicts_positive(&predicted.into_labels()?, positive)?;
    let rows = confidences.into_iter().zip(predictions);
    Ok(rows
        .map(|(confidence, is_positive)| match is_positive {
            Some(is_positive) => probability_of_positive(confidence / certainty, is_positive),
            None => f64::NAN,
        })
        .collect())
}

pub fn probability_of_positive(confidence: f64, predicts_positive: bool) -> f64 {
    let probability = if predicts_positive {
        confidence
    } else {
        1.0 - confidence
    };
    (probability * DECIMALS_KEPT).round() / DECIMALS_KEPT
}

/// The confidence of a model that is sure: 1, or 100 in a column of percentages.
fn certainty(confidences: &[f64], trace: &Trace) -> Result<f64> {
    let are_percentages = !confidences.iter().any(|&value| value <= 1.0);
    let certainty = if are_percentages { PERCENT } else { 1.0 };
    let outside = (0..confidences.len())
        .filter(|&row| confidences[row] < 0.0 || confidences[row] > certainty);
    let remedy =
        "name the probability of the predicted class, or remove `predicted` from the model";
    trace.refuse(outside, "is not a confidence", remedy)?;
    Ok(certainty)
}

fn predicts_positive(column: &TracedLabels, positive: Option<&str>) -> Result<Vec<Option<bool>>> {
    let is_filled = |text: &&str| !is_blank(trimmed(text));
    let texts = || column.texts.iter().map(String::as_str);
    let seen = spellings(texts().filter(is_filled));
    let keys: Vec<String> = seen.keys().cloned().collect();
    let refuse = |problem: &str, remedy: &str| {
        let name = column.trace.name();
        let listed = quoted_list(seen.values().copied());
        let observation = format!("column \"{name}\" holds {listed}, {problem}");
        column.trace.fault(observation, remedy)
    };
    if keys.len() > 2 {
        return Err(refuse(
            "and a confidence tells the other class's probability only where there are two",
            "export the probability of the positive class, and name that column",
        ));
    }
    let Some(positive_key) = positive_key(&keys, positive) else {
        return Err(refuse(
            "and it is not clear which is the positive outcome",
            "write the predicted classes as the outcome's labels, and give the outcome's `positive`",
        ));
    };
    let by_code: Vec<Option<bool>> = texts()
        .map(|text| is_filled(&text).then(|| class_key(text) == positive_key))
        .collect();
    Ok(column.labels.decode(&by_code))
}

/// The predicted label that means yes: that of an evident pair, or the second of a pair such as `LABEL_0` and `LABEL_1`.
pub fn evident_prediction(labels: &[String]) -> Option<String> {
    if let Some(evident) = evident_positive(labels) {
        return Some(evident.to_owned());
    }
    let is_second = |label: &&String| {
        let stem = label.strip_suffix('1');
        let stem = stem.filter(|stem| !stem.ends_with(|c: char| c.is_ascii_digit()));
        stem.is_some_and(|stem| labels.contains(&format!("{stem}0")))
    };
    labels.iter().find(is_second).cloned()
}

/// The predicted label that stands for the positive outcome. A model may predict 1 for an outcome of yes.
fn positive_key(predicted: &[String], positive: Option<&str>) -> Option<String> {
    let evident = evident_prediction(predicted);
    let Some(positive) = positive.map(class_key) else {
        return evident;
    };
    if predicted.contains(&positive) {
        return Some(positive);
    }
    let means_yes = evident_positive(std::slice::from_ref(&positive)) == Some(&positive);
    if means_yes && evident.is_some() {
        return evident;
    }
    // A model of a rare outcome may never predict it.
    (predicted.len() < 2).then_some(positive)
}
