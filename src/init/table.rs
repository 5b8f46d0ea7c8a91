//! A file or a sheet.

use twox_hash::XxHash3_64;

use super::answers::is_same_name;
use super::column::Column;
use crate::read::Preview;

/// Rows on which evidence is weighed. They hold 50 positives where one row in a thousand is.
const SAMPLED_ROWS: usize = 50_000;
/// A wide table has fewer rows sampled, down to this many.
const FEWEST_SAMPLED_ROWS: usize = 2000;
const SAMPLED_CELLS: usize = 2_000_000;

#[derive(Debug, Clone)]
pub struct Table {
    /// As the user named it.
    pub file: String,
    /// As the spec will name it.
    pub path: String,
    pub sheet: Option<String>,
    pub headerless: bool,
    pub rows: usize,
    /// False if the file has more than `rows`.
    pub complete: bool,
    pub sampled_rows: Vec<usize>,
    pub columns: Vec<Column>,
}

impl Table {
    pub fn new(preview: Preview, file: &str, path: &str) -> Self {
        let sampled_rows = spread_rows(preview.rows, preview.columns.len());
        let profiles = preview.columns.into_iter();
        Self {
            file: file.to_owned(),
            path: path.to_owned(),
            sheet: preview.sheet,
            headerless: preview.headerless,
            rows: preview.rows,
            complete: preview.complete,
            columns: profiles
                .map(|profile| Column::new(profile, &sampled_rows))
                .collect(),
            sampled_rows,
        }
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns
            .iter()
            .find(|column| is_same_name(&column.name, name))
    }

    /// Its name in a message.
    pub fn shown(&self) -> String {
        match &self.sheet {
            Some(sheet) => format!("{}, sheet \"{sheet}\"", self.file),
            None => self.file.clone(),
        }
    }
}

/// Rows from all over a table. A fixed stride would see only one of two models that take turns.
fn spread_rows(rows: usize, columns: usize) -> Vec<usize> {
    let wanted = (SAMPLED_CELLS / columns.max(1)).clamp(FEWEST_SAMPLED_ROWS, SAMPLED_ROWS);
    let one_in = rows.div_ceil(wanted).max(1) as u64;
    let is_drawn =
        |row: &usize| XxHash3_64::oneshot(&(*row as u64).to_le_bytes()).is_multiple_of(one_in);
    (0..rows).filter(is_drawn).collect()
}
