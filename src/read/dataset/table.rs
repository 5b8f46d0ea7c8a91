//! Choosing and combining the rows of tables.

use crate::dataset::{Categories, Scores, Status, Table};
use crate::read::columns::gather;

impl Table {
    pub(super) fn take(&self, rows: &[u32]) -> Self {
        fn take<T: Copy + Default + Send + Sync>(
            values: &Option<Vec<T>>,
            rows: &[u32],
        ) -> Option<Vec<T>> {
            values
                .as_ref()
                .map(|values| gather(values, rows, T::default()))
        }
        Self {
            sample: self.sample.clone(),
            labelled: self.labelled,
            status: gather(&self.status, rows, Status::Unmatched),
            models: self.models.iter().map(|scores| scores.take(rows)).collect(),
            repeats: take(&self.repeats, rows),
            weight: take(&self.weight, rows),
            amount: take(&self.amount, rows),
            treated: take(&self.treated, rows),
            id: take(&self.id, rows),
            cluster: take(&self.cluster, rows),
            period: self.period.as_ref().map(|period| period.take(rows)),
            fold: self.fold.as_ref().map(|fold| fold.take(rows)),
            segments: self
                .segments
                .iter()
                .map(|segment| segment.take(rows))
                .collect(),
        }
    }

    /// The names of each period, fold and segment column.
    pub(super) fn group_names(&self) -> impl Iterator<Item = &[String]> {
        self.period
            .iter()
            .chain(&self.fold)
            .chain(&self.segments)
            .map(|groups| groups.names.as_slice())
    }

    /// Adds rows of a table with the same columns and group names, leaving the scores as they are.
    pub(super) fn append_unscored(&mut self, other: Self) {
        fn append<T>(values: &mut Option<Vec<T>>, more: Option<Vec<T>>) {
            values
                .iter_mut()
                .zip(more)
                .for_each(|(values, more)| values.extend(more));
        }
        self.status.extend(other.status);
        append(&mut self.weight, other.weight);
        append(&mut self.amount, other.amount);
        append(&mut self.treated, other.treated);
        append(&mut self.id, other.id);
        append(&mut self.cluster, other.cluster);
        let groups = self
            .period
            .iter_mut()
            .chain(&mut self.fold)
            .chain(&mut self.segments);
        for (groups, more) in groups.zip(
            other
                .period
                .into_iter()
                .chain(other.fold)
                .chain(other.segments),
        ) {
            groups.codes.extend(more.codes);
        }
    }
}

impl Scores {
    /// A row that is not there gets a blank.
    pub(super) fn take(&self, rows: &[u32]) -> Self {
        let grade = self.grade.as_ref().map(|grade| grade.take(rows));
        Self {
            model: self.model.clone(),
            values: gather(&self.values, rows, f64::NAN),
            grade,
        }
    }
}

impl Categories {
    fn take(&self, rows: &[u32]) -> Self {
        let mut names = self.names.clone();
        let blank = names
            .iter()
            .position(String::is_empty)
            .unwrap_or(names.len()) as u16;
        let codes = gather(&self.codes, rows, blank);
        if usize::from(blank) == names.len() && codes.contains(&blank) {
            names.push(String::new());
        }
        Self { names, codes }
    }
}
