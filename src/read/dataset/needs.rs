//! The columns that a source needs, and what each is for.

use crate::read::columns::ColumnKind::{self, Dates, Keys, Labels, Numbers};
use crate::spec::{Source, Spec};

/// What a column is for. An index counts the source's models, the spec's segments or features, or the source's joins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Outcome,
    Score(usize),
    Grade(usize),
    Predicted(usize),
    Sample,
    CountedRows,
    CountedPositives,
    CountedNegatives,
    /// Names the one model that a line is for.
    ModelName,
    Id,
    Weight,
    Amount,
    Cluster,
    Treatment,
    Period,
    Fold,
    Segment(usize),
    Feature(usize),
    /// A column that a mailing list copies.
    Copied(usize),
    /// A join's key in the source.
    Key(usize),
    /// A join's key in the joined file.
    JoinedKey(usize),
}

#[derive(Debug, Clone)]
pub struct Need<'a> {
    pub purpose: Purpose,
    pub name: &'a str,
    pub kind: ColumnKind,
    /// Where the spec names it.
    pub key: String,
    pub optional: bool,
}

/// The needs of the source at `index`, in the order in which missing ones are reported.
pub fn of_source(spec: &Spec, index: usize) -> Vec<Need<'_>> {
    let source = &spec.sources[index];
    let mut list = NeedList {
        spec,
        source,
        source_key: format!("sources.{index}"),
        needs: Vec::new(),
    };
    list.add_outcome();
    list.add_models();
    list.add_samples_and_counts();
    list.add_join_keys();
    list.add_row_attributes();
    if !source.unlabelled {
        list.add_labelled_row_attributes();
    }
    list.needs
}

struct NeedList<'a> {
    spec: &'a Spec,
    source: &'a Source,
    source_key: String,
    needs: Vec<Need<'a>>,
}

impl<'a> NeedList<'a> {
    fn add(&mut self, purpose: Purpose, name: &'a str, kind: ColumnKind, key: &str) {
        let optional = self.may_lack(purpose);
        self.needs.push(Need {
            purpose,
            name,
            kind,
            key: key.to_owned(),
            optional,
        });
    }

    fn may_lack(&self, purpose: Purpose) -> bool {
        match purpose {
            // A line that counts many rows has no one id.
            Purpose::Id => self.source.counts.is_some(),
            Purpose::Grade(_)
            | Purpose::Weight
            | Purpose::Period
            | Purpose::Fold
            | Purpose::Segment(_) => self.source.unlabelled,
            _ => false,
        }
    }

    /// The full path of a key under the source.
    fn own_key(&self, key: &str) -> String {
        format!("{}.{key}", self.source_key)
    }

    fn add_outcome(&mut self) {
        let Some(outcome) = self.spec.outcome_of(self.source) else {
            return;
        };
        let kind = if outcome.at_least.is_some() {
            Numbers
        } else {
            Labels
        };
        let key = if self.source.outcome.is_some() {
            &self.own_key("outcome.column")
        } else {
            "outcome.column"
        };
        self.add(Purpose::Outcome, &outcome.column, kind, key);
    }

    fn add_models(&mut self) {
        let key = if self.source.models.is_empty() {
            "models"
        } else {
            &self.own_key("models")
        };
        for (index, model) in self.spec.models_of(self.source).iter().enumerate() {
            self.add(
                Purpose::Score(index),
                &model.column,
                model.element.map_or(Numbers, ColumnKind::Element),
                &format!("{key}.{index}.column"),
            );
            if let Some(predicted) = &model.predicted {
                let key = format!("{key}.{index}.predicted");
                self.add(Purpose::Predicted(index), predicted, Labels, &key);
            }
            if let Some(grade) = &model.grade {
                self.add(
                    Purpose::Grade(index),
                    grade,
                    Labels,
                    &format!("{key}.{index}.grade"),
                );
            }
        }
    }

    fn add_samples_and_counts(&mut self) {
        if let Some(split_by) = &self.source.split_by {
            self.add(Purpose::Sample, split_by, Labels, &self.own_key("split_by"));
        }
        if let Some(model_by) = &self.source.model_by {
            self.add(
                Purpose::ModelName,
                model_by,
                Labels,
                &self.own_key("model_by"),
            );
        }
        let Some(counts) = &self.source.counts else {
            return;
        };
        if let Some(rows) = &counts.rows {
            self.add(
                Purpose::CountedRows,
                rows,
                Numbers,
                &self.own_key("counts.rows"),
            );
        }
        if let Some(negatives) = &counts.negatives {
            let key = self.own_key("counts.negatives");
            self.add(Purpose::CountedNegatives, negatives, Numbers, &key);
        }
        if !self.source.unlabelled
            && let Some(positives) = &counts.positives
        {
            let key = self.own_key("counts.positives");
            self.add(Purpose::CountedPositives, positives, Numbers, &key);
        }
        if let Some(model) = &counts.model {
            self.add(
                Purpose::ModelName,
                model,
                Labels,
                &self.own_key("counts.model"),
            );
        }
    }

    fn add_join_keys(&mut self) {
        for (index, join) in self.source.join.iter().enumerate() {
            let key = self.own_key(&format!("join.{index}.on"));
            self.add(Purpose::Key(index), &join.on, Keys, &key);
            self.add(Purpose::JoinedKey(index), &join.on, Keys, &key);
        }
    }

    fn add_row_attributes(&mut self) {
        if let Some(id) = self.source.copied.first().or(self.spec.id.as_ref()) {
            self.add(Purpose::Id, id, Keys, "id");
        }
        for (index, name) in self.source.copied.iter().enumerate() {
            self.add(
                Purpose::Copied(index),
                name,
                ColumnKind::Verbatim,
                &self.own_key("path"),
            );
        }
        if let Some(weight) = &self.spec.weight {
            self.add(Purpose::Weight, weight, Numbers, "weight");
        }
        if let Some(period) = &self.spec.period {
            self.add(Purpose::Period, period, Dates, "period");
        }
        for (index, feature) in self.spec.features.iter().enumerate() {
            self.add(
                Purpose::Feature(index),
                feature,
                Numbers,
                &format!("features.{index}"),
            );
        }
        if let Some(fold) = &self.spec.fold {
            self.add(Purpose::Fold, fold, Labels, "fold");
        }
        for (index, segment) in self.spec.segments.iter().enumerate() {
            self.add(
                Purpose::Segment(index),
                segment,
                Labels,
                &format!("segments.{index}"),
            );
        }
    }

    /// These are of use only beside an outcome.
    fn add_labelled_row_attributes(&mut self) {
        if let Some(amount) = &self.spec.amount {
            self.add(Purpose::Amount, amount, Numbers, "amount");
        }
        if let Some(cluster) = &self.spec.cluster {
            self.add(Purpose::Cluster, cluster, Keys, "cluster");
        }
        if let Some(treatment) = &self.spec.treatment {
            self.add(
                Purpose::Treatment,
                &treatment.column,
                Labels,
                "treatment.column",
            );
        }
    }
}
