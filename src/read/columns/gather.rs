//! Picking rows out of a column.

use crate::read::parallel;

/// In a list of rows to gather, a row that is not there.
pub const NO_ROW: u32 = u32::MAX;

/// The values at `rows`, with `missing` for each [`NO_ROW`].
pub fn gather<T: Copy + Send + Sync>(values: &[T], rows: &[u32], missing: T) -> Vec<T> {
    parallel::map(rows, |&row| {
        values.get(row as usize).copied().unwrap_or(missing)
    })
}
