//! Sources whose lines each stand for many rows.

use std::sync::Arc;

use super::join::Joined;
use super::needs::Purpose;
use super::traced::{SourceColumns, Trace, TracedColumn, TracedLabels};
use crate::dataset::Status;
use crate::diagnostic::{Result, quoted_list};
use crate::read::columns::value::{composed, trimmed};
use crate::read::limits;
use crate::spec::Model;

/// Lines of a source, and the models that they count for.
pub struct ModelLines<'a> {
    pub columns: SourceColumns<'a>,
    /// Indices into the source's models.
    pub models: Vec<usize>,
    pub joined: Vec<Joined>,
    pub line_count: usize,
}

impl ModelLines<'_> {
    /// The given lines, without the columns of other models.
    fn of_model(&self, model: usize, lines: Vec<u32>) -> Self {
        let lines = Arc::new(lines);
        let mut columns = SourceColumns::new();
        for (&purpose, column) in &self.columns {
            let is_for_another = matches!(purpose, Purpose::Score(other) | Purpose::Grade(other) | Purpose::Predicted(other) if other != model);
            if !is_for_another {
                columns.insert(purpose, column.gather(&lines));
            }
        }
        Self {
            columns,
            models: vec![model],
            joined: self
                .joined
                .iter()
                .map(|joined| joined.gather(&lines))
                .collect(),
            line_count: lines.len(),
        }
    }
}

/// Each model's lines if a column says which model a line counts for, else all lines for all models.
pub fn by_model<'a>(
    columns: SourceColumns<'a>,
    models: &[Model],
    joined: Vec<Joined>,
    line_count: usize,
) -> Result<Vec<ModelLines<'a>>> {
    let mut all = ModelLines {
        columns,
        models: (0..models.len()).collect(),
        joined,
        line_count,
    };
    let Some(column) = all.columns.remove(&Purpose::ModelName) else {
        return Ok(vec![all]);
    };
    let TracedLabels {
        labels,
        texts,
        trace,
    } = column.into_labels()?;
    let model_of_code: Vec<Option<usize>> =
        texts.iter().map(|text| model_named(text, models)).collect();
    let unknown = labels.rows_where(|code| model_of_code[code].is_none());
    let names = quoted_list(models.iter().map(Model::name));
    let remedy = format!("list it under `models`, which has {names}");
    trace.refuse(unknown, "is not the name of a model", &remedy)?;

    let mut by_model = Vec::new();
    for (index, model) in models.iter().enumerate() {
        let lines = labels.rows_where(|code| model_of_code[code] == Some(index));
        let lines: Vec<u32> = lines.map(|line| line as u32).collect();
        if lines.is_empty() {
            let observation = format!("no line is for the model \"{}\"", model.name());
            return Err(trace.fault(observation, "remove it from `models`, or add its lines"));
        }
        by_model.push(all.of_model(index, lines));
    }
    Ok(by_model)
}

fn model_named(text: &str, models: &[Model]) -> Option<usize> {
    models
        .iter()
        .position(|model| composed(trimmed(model.name())) == trimmed(text))
}

/// Rows that repeat: for each, its line, how often it repeats and its class.
#[derive(Default)]
pub struct Expansion {
    pub lines: Vec<u32>,
    pub repeats: Vec<u64>,
    pub status: Vec<Status>,
}

impl Expansion {
    /// For each line, how many of its rows have a status that is `counted`.
    pub fn rows_by_line(&self, line_count: usize, counted: fn(Status) -> bool) -> Vec<u64> {
        let mut rows = vec![0; line_count];
        for (row, &line) in self.lines.iter().enumerate() {
            if counted(self.status[row]) {
                rows[line as usize] += self.repeats[row];
            }
        }
        rows
    }

    /// A count of 0 makes no row.
    fn add(&mut self, line: usize, repeats: u64, status: Status) {
        if repeats > 0 {
            self.lines.push(line as u32);
            self.repeats.push(repeats);
            self.status.push(status);
        }
    }
}

/// Makes a row of each line, or a positive and a negative one if `positives` are counted.
pub fn expand(columns: &mut SourceColumns, status: &[Status]) -> Result<Expansion> {
    let mut take = |purpose| columns.remove(&purpose).map(CountColumn::new).transpose();
    let positives = take(Purpose::CountedPositives)?;
    let rows = match (take(Purpose::CountedNegatives)?, &positives) {
        (Some(negatives), Some(positives)) => negatives.plus(positives),
        _ => take(Purpose::CountedRows)?.expect("a valid spec counts rows or negatives"),
    };
    rows.check_total()?;
    if let Some(positives) = &positives {
        positives.check_within(&rows)?;
    }
    let mut expansion = Expansion::default();
    for (line, (&count, &status)) in rows.counts.iter().zip(status).enumerate() {
        // A line that is left out has no positives.
        let positive_count = match &positives {
            Some(positives) if status == Status::Negative => positives.counts[line],
            _ => 0,
        };
        expansion.add(line, positive_count, Status::Positive);
        expansion.add(line, count - positive_count, status);
    }
    Ok(expansion)
}

struct CountColumn<'a> {
    counts: Vec<u64>,
    trace: Trace<'a>,
}

impl<'a> CountColumn<'a> {
    fn new(TracedColumn { column, trace }: TracedColumn<'a>) -> Result<Self> {
        let values = column.into_numbers();
        let is_count = |value: f64| value >= 0.0 && value.fract() == 0.0;
        let flawed = (0..values.len()).filter(|&line| !is_count(values[line]));
        let remedy = "write a whole number, 0 or more; for sampling weights, use `weight`";
        trace.refuse(flawed, "is not a count", remedy)?;
        let counts = values.into_iter().map(|value| value as u64).collect();
        Ok(Self { counts, trace })
    }

    fn plus(mut self, other: &Self) -> Self {
        for (count, more) in self.counts.iter_mut().zip(&other.counts) {
            *count = count.saturating_add(*more);
        }
        self
    }

    fn check_total(&self) -> Result<()> {
        let total = self.counts.iter().copied().fold(0, u64::saturating_add);
        if (1..=limits::COUNTED_ROWS).contains(&total) {
            return Ok(());
        }
        let observation = format!(
            "the counts in column \"{}\" add up to {total}",
            self.trace.name()
        );
        let remedy = format!("the limits are 1 and {}", limits::COUNTED_ROWS);
        Err(self.trace.fault(observation, &remedy))
    }

    fn check_within(&self, rows: &Self) -> Result<()> {
        let too_many = (0..self.counts.len()).filter(|&line| self.counts[line] > rows.counts[line]);
        let flaw = format!("is more than the line's count in \"{}\"", rows.trace.name());
        let remedy = "under `counts`, `rows` names the count of all rows, and `positives` that of the positive ones; for goods and bads, write `negatives` in place of `rows`";
        self.trace.refuse(too_many, &flaw, remedy)
    }
}
