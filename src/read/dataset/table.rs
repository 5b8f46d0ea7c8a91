//! Choosing and combining the rows of tables.

use crate::dataset::{Categories, Feature, Scores, Status, Table};
use crate::read::columns::{NO_ROW, gather};

impl Table {
    pub(crate) fn take(&self, rows: &[u32]) -> Self {
        Self {
            sample: self.sample.clone(),
            labelled: self.labelled,
            unordered: self.unordered,
            own_rate: self.own_rate,
            status: gather(&self.status, rows, Status::Unmatched),
            models: self.models.iter().map(|scores| scores.take(rows)).collect(),
            repeats: take_optional(self.repeats.as_deref(), rows),
            weight: take_optional(self.weight.as_deref(), rows),
            amount: take_optional(self.amount.as_deref(), rows),
            amounts_are_means: self.amounts_are_means,
            treated: take_optional(self.treated.as_deref(), rows),
            arm: self.arm.as_ref().map(|arm| arm.take(rows)),
            all_arms: self.all_arms,
            copied: self.copied.iter().map(|texts| texts.gather(rows)).collect(),
            id: take_optional(self.id.as_deref(), rows),
            cluster: take_optional(self.cluster.as_deref(), rows),
            period: self.period.as_ref().map(|period| period.take(rows)),
            slot: take_optional(self.slot.as_deref(), rows),
            features: self
                .features
                .iter()
                .map(|feature| feature.take(rows))
                .collect(),
            exposure: take_optional(self.exposure.as_deref(), rows),
            class: take_optional(self.class.as_deref(), rows),
            fold: self.fold.as_ref().map(|fold| fold.take(rows)),
            segments: self
                .segments
                .iter()
                .map(|segment| segment.take(rows))
                .collect(),
        }
    }

    /// The names of each column of periods, folds, arms and segments.
    pub(super) fn group_names(&self) -> impl Iterator<Item = &[String]> {
        let columns = self
            .period
            .iter()
            .chain(&self.fold)
            .chain(&self.arm)
            .chain(&self.segments);
        columns.map(|groups| groups.names.as_slice())
    }

    /// Adds the rows of a table with the same columns and group names. This table's models get blanks in them.
    pub(super) fn append_unscored(&mut self, other: Self) {
        let mut padded: Vec<u32> = (0..self.status.len() as u32).collect();
        padded.resize(self.status.len() + other.status.len(), NO_ROW);
        for scores in &mut self.models {
            *scores = scores.take(&padded);
        }
        self.status.extend(other.status);
        for (texts, more) in self.copied.iter_mut().zip(&other.copied) {
            texts.append(more);
        }
        append_optional(&mut self.weight, other.weight);
        append_optional(&mut self.amount, other.amount);
        append_optional(&mut self.treated, other.treated);
        append_optional(&mut self.id, other.id);
        append_optional(&mut self.slot, other.slot);
        self.exposure = self
            .exposure
            .take()
            .zip(other.exposure)
            .map(|(own, more)| [own, more].concat());
        append_optional(&mut self.cluster, other.cluster);
        let own_groups = self
            .period
            .iter_mut()
            .chain(&mut self.fold)
            .chain(&mut self.arm)
            .chain(&mut self.segments);
        let other_groups = other
            .period
            .into_iter()
            .chain(other.fold)
            .chain(other.arm)
            .chain(other.segments);
        for (groups, more) in own_groups.zip(other_groups) {
            groups.codes.extend(more.codes);
        }
    }
}

fn take_optional<T: Copy + Default + Send + Sync>(
    values: Option<&[T]>,
    rows: &[u32],
) -> Option<Vec<T>> {
    values.map(|values| gather(values, rows, T::default()))
}

fn append_optional<T>(values: &mut Option<Vec<T>>, more: Option<Vec<T>>) {
    if let Some(values) = values
        && let Some(more) = more
    {
        values.extend(more);
    }
}

impl Scores {
    /// A row that is not there gets a blank.
    pub(crate) fn take(&self, rows: &[u32]) -> Self {
        Self {
            model: self.model.clone(),
            values: gather(&self.values, rows, f64::NAN),
            grade: self.grade.as_ref().map(|grade| grade.take(rows)),
            bands: self.bands.clone(),
        }
    }
}

impl Feature {
    fn take(&self, rows: &[u32]) -> Self {
        match self {
            Self::Numbers(values) => Self::Numbers(gather(values, rows, f64::NAN)),
            Self::Names(names) => Self::Names(names.take(rows)),
        }
    }
}

impl Categories {
    /// A row that is not there gets the blank name, which is added if need be.
    fn take(&self, rows: &[u32]) -> Self {
        let mut names = self.names.clone();
        let known_blank = names.iter().position(String::is_empty);
        let blank = known_blank.unwrap_or(names.len()) as u16;
        let codes = gather(&self.codes, rows, blank);
        if known_blank.is_none() && codes.contains(&blank) {
            names.push(String::new());
        }
        Self {
            names,
            codes,
            ..*self
        }
    }
}
