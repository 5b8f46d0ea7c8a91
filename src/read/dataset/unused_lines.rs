//! The lines of a source of counts that stand for no rows: sums of other lines, and lines that count 0.

use std::sync::Arc;

use super::needs::Purpose;
use super::sum_lines::CountedLines;
use super::supply::FileSupply;
use super::traced::SourceColumns;
use crate::read::columns::Column;
use crate::read::file::Loaded;

/// The sums among the lines that `supply` was `loaded` from. Their other cells, such as "All", need not be numbers.
pub fn find_sums(supply: &FileSupply, loaded: &mut Loaded) -> Vec<usize> {
    let numbers = |purpose| {
        let slot = supply.purposes().position(|supplied| supplied == purpose)?;
        let Column::Numbers(mut numbers) = loaded.columns[slot].clone() else {
            return None;
        };
        // A doubt about the decimal mark is raised when the column is traced.
        let _ = numbers.settle(false);
        Some(numbers.values)
    };
    let positives = numbers(Purpose::CountedPositives);
    let of_both_classes = || {
        let pairs = numbers(Purpose::CountedNegatives)?
            .into_iter()
            .zip(positives.as_ref()?);
        Some(
            pairs
                .map(|(negatives, positives)| negatives + positives)
                .collect(),
        )
    };
    let Some(rows) = numbers(Purpose::CountedRows).or_else(of_both_classes) else {
        return Vec::new();
    };
    let Some(scores) = numbers(Purpose::Score(0)) else {
        return Vec::new();
    };
    let sums = CountedLines {
        rows: &rows,
        positives: positives.as_deref(),
        scores: &scores,
    }
    .sums();
    for column in &mut loaded.columns {
        if let Column::Numbers(numbers) = column {
            numbers.excuse(&sums);
        }
    }
    sums
}

/// Takes the unused lines out of the columns that `supply` gave. Gives the number of lines left, if it took any.
pub fn remove(supply: &FileSupply, columns: &mut SourceColumns, sums: &[usize]) -> Option<usize> {
    let numbers = |purpose| {
        columns
            .get(&purpose)
            .filter(|_| supply.has(purpose))
            .map(|traced| traced.column.numbers())
    };
    let rows = numbers(Purpose::CountedRows).or_else(|| numbers(Purpose::CountedNegatives))?;
    let positives = numbers(Purpose::CountedPositives);
    let counts_nothing =
        |line: usize| rows[line] == 0.0 && positives.is_none_or(|positives| positives[line] == 0.0);
    let kept: Vec<u32> = (0..rows.len())
        .filter(|&line| !counts_nothing(line) && sums.binary_search(&line).is_err())
        .map(|line| line as u32)
        .collect();
    // A table that counts nothing at all is refused later, by its counts.
    if kept.len() == rows.len() || kept.is_empty() {
        return None;
    }
    let kept = Arc::new(kept);
    for purpose in supply.purposes() {
        if let Some(column) = columns.get_mut(&purpose) {
            *column = column.gather(&kept);
        }
    }
    Some(kept.len())
}
