//! Sources whose lines each stand for many rows.

use std::sync::Arc;

use super::join::Joined;
use super::plan::Role;
use super::source::Fields;
use super::traced::Field;
use crate::dataset::Status;
use crate::diagnostic::{Result, quoted_list};
use crate::read::columns::value as cell;
use crate::read::limits;
use crate::spec::Model;

/// Lines of a source, and the models that they count for.
pub struct Share<'a> {
    pub fields: Fields<'a>,
    /// Indices into the source's models.
    pub models: Vec<usize>,
    pub joined: Vec<Joined>,
    pub lines: usize,
}

/// One share for each model if a column says which model a line counts for, else one for all.
pub fn by_model<'a>(
    mut fields: Fields<'a>,
    models: &[Model],
    joined: Vec<Joined>,
    lines: usize,
) -> Result<Vec<Share<'a>>> {
    let Some(field) = fields.remove(&Role::CountedModel) else {
        return Ok(vec![Share {
            fields,
            models: (0..models.len()).collect(),
            joined,
            lines,
        }]);
    };
    let (labels, texts, trace) = field.into_labels()?;
    let model_of = |text: &String| {
        models
            .iter()
            .position(|model| cell::composed(cell::trimmed(model.name())) == cell::trimmed(text))
    };
    let by_code: Vec<Option<usize>> = texts.iter().map(model_of).collect();
    let remedy = format!(
        "list it under `models`, which has {}",
        quoted_list(models.iter().map(Model::name))
    );
    trace.refuse(
        labels.rows_where(|code| by_code[code].is_none()),
        "is not the name of a model",
        &remedy,
    )?;
    let share = |(index, model): (usize, &Model)| {
        let rows: Arc<Vec<u32>> = Arc::new(
            labels
                .rows_where(|code| by_code[code] == Some(index))
                .map(|row| row as u32)
                .collect(),
        );
        if rows.is_empty() {
            let fault = trace.fault(format!("no line counts for the model \"{}\"", model.name()));
            return Err(fault
                .remedy("remove it from `models`, or count again with it")
                .into());
        }
        let own = fields.iter().filter(
            |(role, _)| !matches!(role, Role::Score(other) | Role::Grade(other) if *other != index),
        );
        Ok(Share {
            fields: own
                .map(|(role, field)| (*role, field.gather(&rows)))
                .collect(),
            models: vec![index],
            joined: joined.iter().map(|joined| joined.gather(&rows)).collect(),
            lines: rows.len(),
        })
    };
    models.iter().enumerate().map(share).collect()
}

/// Rows that repeat: for each, its line, how often it repeats and its class.
#[derive(Default)]
pub struct Expansion {
    pub lines: Vec<u32>,
    pub repeats: Vec<u64>,
    pub status: Vec<Status>,
}

/// Makes a row of each line, or a positive and a negative one if `positives` are counted. Counts of 0 make none.
pub fn expand(rows: Field, positives: Option<Field>, status: &[Status]) -> Result<Expansion> {
    let trace = rows.trace.clone();
    let rows = whole_numbers(rows)?;
    let total = rows
        .iter()
        .fold(0u64, |total, &count| total.saturating_add(count));
    if !(1..=limits::COUNTED_ROWS).contains(&total) {
        let observation = format!(
            "the counts in column \"{}\" add up to {total}",
            trace.name()
        );
        return Err(trace
            .fault(observation)
            .remedy(format!("the limits are 1 and {}", limits::COUNTED_ROWS))
            .into());
    }
    let positives = positives.map(|field| -> Result<_> {
        let own_trace = field.trace.clone();
        let positives = whole_numbers(field)?;
        let flaw = format!("is more than the line's count in \"{}\"", trace.name());
        let remedy = "under `counts`, `rows` names the count of all rows, and `positives` that of the positive ones";
        own_trace.refuse((0..rows.len()).filter(|&line| positives[line] > rows[line]), &flaw, remedy)?;
        Ok(positives)
    });
    let positives = positives.transpose()?;
    let mut expansion = Expansion::default();
    for (line, (&count, &status)) in rows.iter().zip(status).enumerate() {
        let positives = positives
            .as_ref()
            .filter(|_| status == Status::Negative)
            .map_or(0, |positives| positives[line]);
        for (repeats, status) in [(positives, Status::Positive), (count - positives, status)] {
            if repeats > 0 {
                expansion.lines.push(line as u32);
                expansion.repeats.push(repeats);
                expansion.status.push(status);
            }
        }
    }
    Ok(expansion)
}

fn whole_numbers(field: Field) -> Result<Vec<u64>> {
    let values = field.column.into_numbers();
    let flawed =
        (0..values.len()).filter(|&line| !(values[line] >= 0.0 && values[line].fract() == 0.0));
    field.trace.refuse(
        flawed,
        "is not a count",
        "write a whole number, 0 or more; for sampling weights, use `weight`",
    )?;
    Ok(values.into_iter().map(|value| value as u64).collect())
}
