//! Makes a table of a source's columns, reading and checking each by what it is for.

use std::sync::Arc;

use super::confidence;
use super::counts::{self, ModelLines};
use super::faults::Faults;
use super::meaning::arms::{self, Arms};
use super::meaning::classes::{self, Classes};
use super::meaning::groups::{self, LetterCase};
use super::meaning::weights;
use super::needs::Purpose;
use super::traced::{SourceColumns, TracedColumn};
use super::{line_values, many_classes};
use crate::dataset::{Categories, Feature, Scores, Status, Table, Verbatim};
use crate::diagnostic::Result;
use crate::read::columns::{BLANK_KEY, Column};
use crate::read::file::ENCODING_REMEDY;
use crate::spec::{Model, Outcome, Source, Spec, limits};

/// A source's rows, before they are split into samples.
pub struct SourceRows {
    pub table: Table,
    pub samples: Option<Categories>,
    pub positive: Option<String>,
    pub outcomes_seen: Vec<String>,
    /// Those that `others: negative` took, the commonest first.
    pub other_outcomes: Vec<String>,
    pub blank_amounts: u64,
}

impl SourceRows {
    pub fn build(spec: &Spec, source: &Source, lines: ModelLines) -> Result<Self> {
        let labelled = !source.unlabelled;
        let mut unread = UnreadColumns {
            columns: lines.columns,
            faults: Faults::default(),
        };

        // Without an outcome column, rows are negative until a join or a count says otherwise.
        let many = spec
            .classes()
            .zip(spec.outcome_of(source))
            .and_then(|(classes, outcome)| {
                unread.take(Purpose::Outcome, |column| {
                    many_classes::labelled(column, classes, outcome)
                })
            });
        let mut classes = unread.outcomes(spec.outcome_of(source));
        let other_outcomes = classes
            .as_mut()
            .map(|classes| std::mem::take(&mut classes.others));
        let (mut status, positive, outcomes_seen) = match classes {
            Some(classes) => (classes.status, Some(classes.positive), classes.seen),
            None => (vec![Status::Negative; lines.line_count], None, Vec::new()),
        };
        let mut class = None;
        if let Some(many) = many {
            status = many.status;
            class = Some(many.class);
        }
        for joined in &lines.joined {
            joined.mark(&mut status, labelled);
        }
        let repeats = unread.expand_counts(spec, source, &mut status)?;

        // A blank treatment or a weight of 0 leaves a row out, so these come before the amounts.
        let samples = unread.groups(Purpose::Sample, limits::SAMPLES);
        let (treated, arm) = unread
            .arms(spec, source, &mut status)
            .map(|arms| (arms.treated, arms.names))
            .unzip();
        let weight = unread.take(Purpose::Weight, |column| {
            weights::weights(column, &mut status, samples.as_ref())
        });
        let models = spec.models_of(source);
        // An unlabelled source has no outcome to say which predicted class is the positive one.
        let general_positive = spec
            .outcome
            .as_ref()
            .and_then(|outcome| outcome.positive.as_deref());
        let has_labels = spec
            .outcome_of(source)
            .is_none_or(|outcome| outcome.at_least.is_none());
        let positive_label = positive
            .as_deref()
            .or(general_positive)
            .filter(|_| has_labels);
        let per = spec.decision.as_ref().and_then(|decision| decision.per);
        let dated = unread.take(Purpose::Period, |column| groups::periods(column, per));
        let (period, slot) = dated.map(|dated| (dated.periods, dated.slots)).unzip();
        let has_exposure =
            source.counts.is_none() && models.iter().any(|model| model.grade.is_some());
        let exposure = if has_exposure {
            unread.exposure(&status)
        } else {
            None
        };
        let amounts = unread.take(Purpose::Amount, |column| {
            weights::amounts(column, &status, samples.as_ref())
        });
        let (amount, blank_amounts) = amounts
            .map(|amounts| (amounts.values, amounts.blanks))
            .unzip();
        let table = Table {
            sample: String::new(),
            labelled,
            unordered: false,
            own_rate: None,
            amounts_are_means: false,
            models: lines
                .models
                .iter()
                .map(|&index| unread.scores(index, &models[index], positive_label))
                .collect(),
            repeats,
            weight,
            amount,
            treated,
            arm: arm.flatten(),
            all_arms: None,
            copied: (0..source.copied.len())
                .filter_map(|index| unread.copied(index))
                .collect(),
            id: unread.ids(source),
            cluster: unread.keys(Purpose::Cluster),
            period,
            slot: slot.flatten(),
            fold: unread.groups(Purpose::Fold, limits::GROUPS),
            segments: unread.segments(spec.segments.len(), status.len()),
            features: (0..spec.features.len())
                .filter_map(|index| unread.feature(index))
                .collect(),
            exposure,
            class,
            status,
        };
        unread.faults.finish()?;
        Ok(Self {
            table,
            samples,
            positive,
            outcomes_seen,
            other_outcomes: other_outcomes.unwrap_or_default(),
            blank_amounts: blank_amounts.unwrap_or_default(),
        })
    }
}

/// The columns that have yet to be given their meaning, and the faults of those that have.
struct UnreadColumns<'a> {
    columns: SourceColumns<'a>,
    faults: Faults,
}

impl<'a> UnreadColumns<'a> {
    /// None if the source lacks the column, or if it has a fault, which is kept.
    fn take<T>(
        &mut self,
        purpose: Purpose,
        read: impl FnOnce(TracedColumn<'a>) -> Result<T>,
    ) -> Option<T> {
        let column = self.columns.remove(&purpose)?;
        self.faults.keep(read(column))
    }

    fn outcomes(&mut self, outcome: Option<&Outcome>) -> Option<Classes> {
        let outcome = outcome?;
        self.take(Purpose::Outcome, |column| {
            classes::outcomes(column, outcome)
        })
    }

    /// If lines are counts, turns them into rows in `status` and in every column, and gives each row's repeats.
    ///
    /// Without sound counts there are no rows to check further, so it then fails with the faults so far.
    fn expand_counts(
        &mut self,
        spec: &Spec,
        source: &Source,
        status: &mut Vec<Status>,
    ) -> Result<Option<Vec<u64>>> {
        let Some(counts) = &source.counts else {
            return Ok(None);
        };
        let Some(expansion) = self.faults.keep(counts::expand(&mut self.columns, status)) else {
            return Err(std::mem::take(&mut self.faults).into_error());
        };
        let shared_out =
            line_values::share_out(&mut self.columns, counts, &expansion, status.len());
        self.faults.keep(shared_out);
        for (index, model) in spec.models_of(source).iter().enumerate() {
            if !source.unlabelled
                && let Some(scores) = self.columns.get(&Purpose::Score(index))
            {
                self.faults.keep(line_values::check_rounding(
                    scores, model, counts, &expansion,
                ));
            }
        }
        let lines = Arc::new(expansion.lines);
        for column in self.columns.values_mut() {
            *column = column.gather(&lines);
        }
        *status = expansion.status;
        Ok(Some(expansion.repeats))
    }

    /// A row in no arm is left out.
    fn arms(&mut self, spec: &Spec, source: &Source, status: &mut [Status]) -> Option<Arms> {
        let treatment = spec.treatment.as_ref()?;
        self.take(Purpose::Treatment, |column| {
            arms::read(column, treatment, spec.models_of(source), status)
        })
    }

    /// A mailing list must name everyone in it.
    fn ids(&mut self, source: &Source) -> Option<Vec<u64>> {
        self.take(Purpose::Id, |TracedColumn { column, trace }| {
            let ids = column.into_keys();
            if !source.copied.is_empty() {
                let blank = (0..ids.len()).filter(|&row| ids[row] == BLANK_KEY);
                trace.refuse(blank, "is no id", "give each row of the list an id")?;
            }
            Ok(ids)
        })
    }

    fn copied(&mut self, index: usize) -> Option<Verbatim> {
        self.take(Purpose::Copied(index), |TracedColumn { column, trace }| {
            let texts = column.into_verbatim();
            let is_garbled = |text: &[u8]| {
                !str::from_utf8(text).is_ok_and(|text| !text.contains(char::REPLACEMENT_CHARACTER))
            };
            if !texts.bytes().is_ascii() {
                let garbled = texts.iter().position(is_garbled);
                trace.refuse(
                    garbled,
                    "is not text in the file's encoding",
                    ENCODING_REMEDY,
                )?;
            }
            Ok(texts)
        })
    }

    /// None where only positives have an amount, which is then a loss or a sale.
    fn exposure(&self, status: &[Status]) -> Option<Vec<f64>> {
        let amounts = self.columns.get(&Purpose::Amount)?.column.numbers();
        let mut rows = amounts.iter().zip(status);
        let is_of_all = rows.any(|(&amount, &status)| status == Status::Negative && amount > 0.0);
        // An account in credit owes nothing, and neither does a blank.
        is_of_all.then(|| amounts.iter().map(|amount| amount.max(0.0)).collect())
    }

    fn feature(&mut self, index: usize) -> Option<Feature> {
        self.take(Purpose::Feature(index), |traced| match traced.column {
            Column::Numbers(numbers) => Ok(Feature::Numbers(numbers.values)),
            _ => groups::input_values(traced).map(Feature::Names),
        })
    }

    fn keys(&mut self, purpose: Purpose) -> Option<Vec<u64>> {
        self.take(purpose, |traced| Ok(traced.column.into_keys()))
    }

    fn groups(&mut self, purpose: Purpose, limit: usize) -> Option<Categories> {
        self.take(purpose, |column| {
            groups::groups(column, limit, LetterCase::Ignored)
        })
    }

    fn scores(&mut self, index: usize, model: &Model, positive: Option<&str>) -> Scores {
        let predicted = self.columns.remove(&Purpose::Predicted(index));
        let values = self.take(Purpose::Score(index), |column| match predicted {
            Some(predicted) => confidence::probabilities(column, predicted, positive),
            None => checked_scores(column, model),
        });
        // Rating scales tell Aa from AA.
        let grade = self.take(Purpose::Grade(index), |column| {
            groups::groups(column, limits::GROUPS, LetterCase::Matters)
        });
        Scores {
            model: model.clone(),
            values: values.unwrap_or_default(),
            grade,
            bands: Vec::new(),
        }
    }

    /// An unlabelled source may lack some segments, which are then blank, or all.
    fn segments(&mut self, count: usize, rows: usize) -> Vec<Categories> {
        let segments: Vec<_> = (0..count)
            .map(|index| self.groups(Purpose::Segment(index), limits::GROUPS))
            .collect();
        if segments.iter().all(Option::is_none) {
            return Vec::new();
        }
        let blank = || Categories {
            names: vec![String::new()],
            codes: vec![0; rows],
            ..Categories::default()
        };
        segments
            .into_iter()
            .map(|segment| segment.unwrap_or_else(blank))
            .collect()
    }
}

fn checked_scores(TracedColumn { column, trace }: TracedColumn, model: &Model) -> Result<Vec<f64>> {
    let values = column.into_numbers();
    if model.is_probability() {
        // A blank is NaN, which is neither below nor above.
        let outside = (0..values.len()).filter(|&row| values[row] < 0.0 || values[row] > 1.0);
        let remedy = "scale the scores to lie from 0 to 1, or remove `probability` from the model";
        trace.refuse(outside, "is not a probability", remedy)?;
    }
    Ok(values)
}
