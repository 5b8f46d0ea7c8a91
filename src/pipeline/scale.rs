//! Refuses a report whose results would not fit in memory, before any is computed.
//!
//! Models, samples, bins and groups each have a limit, but the results grow with their product.

use crate::dataset::{Categories, Dataset, Scores, Table};
use crate::diagnostic::Diagnostic;
use crate::spec::{Bins, Spec, SpecFile, limits};

pub fn check(file: &SpecFile, data: &Dataset) -> Result<(), Diagnostic> {
    let spec = &file.spec;
    let tables = || data.tables.iter();
    let lines: usize = tables().map(|table| lines(spec, table)).sum();
    let pairs: usize = tables().map(|table| pairs(table) * spec.depths.len()).sum();
    let observation = if lines > limits::RESULT_LINES {
        format!(
            "over all models and samples, the report has {lines} bins, groups, depths, cut-offs and checks, past the limit of {}",
            limits::RESULT_LINES
        )
    } else if pairs > limits::PAIRED_DEPTHS {
        format!(
            "over all samples and depths, the report has {pairs} comparisons of two models, past the limit of {}",
            limits::PAIRED_DEPTHS
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(observation)
        .at(file.place("models"))
        .remedy("ask for fewer, or make several reports with some of the models in each"))
}

fn lines(spec: &Spec, table: &Table) -> usize {
    let lift_targets = spec.lift_targets.as_ref().map_or(0, Vec::len);
    let questions = spec.depths.len() + lift_targets + spec.cutoffs.len() + spec.checks.len();
    let columns = table
        .segments
        .iter()
        .chain(&table.period)
        .chain(&table.fold);
    let groups: usize = columns.map(groups_in).sum();
    let of_model = |scores: &Scores| {
        let grades = scores.grade.as_ref().map_or(0, groups_in);
        questions + groups + grades + bins(&spec.bins, table, scores)
    };
    table.models.iter().map(of_model).sum()
}

fn pairs(table: &Table) -> usize {
    let models = table.models.len();
    models * models.saturating_sub(1) / 2
}

/// The names are those of the whole source, of which one sample may have few.
fn groups_in(column: &Categories) -> usize {
    let mut is_seen = vec![false; column.names.len()];
    let mut seen = 0;
    for &code in &column.codes {
        seen += usize::from(!std::mem::replace(&mut is_seen[usize::from(code)], true));
        if seen == is_seen.len() {
            break;
        }
    }
    seen
}

fn bins(bins: &Bins, table: &Table, scores: &Scores) -> usize {
    let count = match bins {
        Bins::Count(count) => f64::from(*count),
        Bins::Edges(edges) => (edges.len() + 1) as f64,
        Bins::Rows(rows) => table.row_count() as f64 / *rows as f64,
        Bins::Width(width) => {
            let values = || scores.values.iter().copied();
            (values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)) / width
        }
    };
    (count.ceil() as usize).min(limits::BINS)
}
