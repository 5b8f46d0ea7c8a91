//! Reads the data in full as the draft describes it, and settles from that what each score means.

use super::draft::ChosenModel;
use super::evidence::association::Association;
use super::yaml;
use crate::dataset::{Dataset, Scores, Status, Table};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::read::{self, Locations};
use crate::spec::{Direction, Spec, SpecFile};

/// Rows of each class that are enough to tell a direction.
const ROWS_PER_CLASS: u64 = 50_000;
/// A score is called reversed on weaker evidence than the report asks for, as its user is told to check it.
const ONE_SIDED_95_PERCENT: f64 = 1.645;
/// An AUC this low counts as reversed even where the rows are too few to prove it.
const PLAINLY_REVERSED_AUC: f64 = 0.3;

/// Drops a period, fold or amount that cannot be read, since the report can do without. Any other fault comes with
/// the draft, so that its remedy can be applied.
pub fn read(spec: &mut Spec, locations: &Locations, doubts: &mut Vec<String>) -> Result<Dataset> {
    let mut outcome = read_draft(spec, locations);
    let extras: [fn(&mut Spec) -> Option<String>; 3] = [
        |spec| spec.period.take(),
        |spec| spec.amount.take(),
        |spec| spec.fold.take(),
    ];
    for take in extras {
        if outcome.is_err()
            && let Some(column) = take(spec)
        {
            doubts.push(format!(
                "\"{column}\" is not used, as the data could not be read with it."
            ));
            outcome = read_draft(spec, locations);
        }
    }
    outcome.map_err(|Error { mut diagnostics }| {
        let draft = yaml::keys(spec, false);
        let remedy = format!(
            "correct the data and try again, or save this draft and add to it:\n{}",
            draft.trim_end()
        );
        diagnostics.push(
            Diagnostic::new("no spec was written, as the data cannot be read as it is")
                .remedy(remedy),
        );
        Error { diagnostics }
    })
}

fn read_draft(spec: &Spec, locations: &Locations) -> Result<Dataset> {
    // Whether a score is a probability is still open, so its range must not be refused.
    let mut lenient = spec.clone();
    lenient
        .models
        .iter_mut()
        .for_each(|model| model.probability = None);
    for source in &mut lenient.sources {
        source
            .models
            .iter_mut()
            .for_each(|model| model.probability = None);
    }
    let draft = SpecFile::parse("the draft", &yaml::keys(&lenient, false))?;
    read::read(&draft, locations, &|_| {})
}

/// Sets each model's direction, and takes `probability` back where the values rule it out.
pub fn settle(spec: &mut Spec, dataset: &Dataset, doubts: &mut Vec<String>) -> Vec<ChosenModel> {
    let chosen: Vec<ChosenModel> = spec
        .model_names()
        .into_iter()
        .map(|name| judge(name, spec, dataset))
        .collect();
    let own_models = spec
        .sources
        .iter_mut()
        .flat_map(|source| &mut source.models);
    for model in own_models.chain(&mut spec.models) {
        if let Some(chosen) = chosen.iter().find(|chosen| chosen.name == model.name()) {
            model.higher_means = chosen.reversed.then_some(Direction::LessLikely);
            model.probability = chosen.probability.then_some(true);
        }
    }
    for model in chosen.iter().filter(|model| model.reversed) {
        doubts.push(format!(
            "Positives score lower on \"{}\"; check that this is meant.",
            model.name
        ));
    }
    chosen
}

fn judge(name: &str, spec: &Spec, dataset: &Dataset) -> ChosenModel {
    let mut columns = Vec::new();
    for table in &dataset.tables {
        let own = table
            .models
            .iter()
            .filter(|scores| scores.model.name() == name);
        columns.extend(own.map(|scores| (table, scores)));
    }
    let model = spec.model(name).expect("the name is a model's");
    let association = association(&columns);
    // An uplift may fall where the outcome rises, and a confidence has no other way round.
    let may_be_turned = spec.treatment.is_none() && model.predicted.is_none();
    let reversed = may_be_turned
        && (association.z() < -ONE_SIDED_95_PERCENT || association.auc < PLAINLY_REVERSED_AUC);
    let mut values = columns.iter().flat_map(|(_, scores)| &scores.values);
    let is_share = values.all(|value| value.is_nan() || (0.0..=1.0).contains(value));
    let auc = if reversed {
        1.0 - association.auc
    } else {
        association.auc
    };
    ChosenModel {
        name: name.to_owned(),
        predicted: model.predicted.clone(),
        element: model.element,
        reversed,
        probability: model.is_probability() && is_share && !reversed,
        auc: association.error.is_finite().then_some(auc),
    }
}

/// Of evenly spaced rows of each class, from all samples together.
fn association(columns: &[(&Table, &Scores)]) -> Association {
    let mut scores = Vec::new();
    let mut marks = Vec::new();
    for class in [Status::Positive, Status::Negative] {
        let lines = || {
            columns
                .iter()
                .flat_map(|(table, scores)| lines_of(class, table, scores))
        };
        let step = lines().map(|(_, repeats)| repeats).sum::<u64>() / ROWS_PER_CLASS + 1;
        let mut passed: u64 = 0;
        for (score, repeats) in lines() {
            let taken = (passed + repeats).div_ceil(step) - passed.div_ceil(step);
            scores.extend(std::iter::repeat_n(score, taken as usize));
            passed += repeats;
        }
        marks.resize(scores.len(), Some(class == Status::Positive));
    }
    Association::of(&scores, &marks)
}

/// Each score of the class, with the number of rows that it stands for.
fn lines_of<'a>(
    class: Status,
    table: &'a Table,
    scores: &'a Scores,
) -> impl Iterator<Item = (f64, u64)> + 'a {
    let rows =
        (0..table.status.len()).filter(move |&row| table.labelled && table.status[row] == class);
    rows.map(|row| {
        (
            scores.values[row],
            table.repeats.as_ref().map_or(1, |repeats| repeats[row]),
        )
    })
}
