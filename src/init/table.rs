//! A file or a sheet.

use twox_hash::XxHash3_64;

use super::answers::is_same_name;
use super::column::Column;
use crate::dataset::{LIST_HEADINGS, is_mailing_list};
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

    pub fn is_mailing_list(&self) -> bool {
        is_mailing_list(self.columns.iter().map(|column| &column.name))
    }

    /// Whether `select` worked this column out from the score, so that it is neither an outcome nor a model.
    pub fn is_bookkeeping(&self, column: &Column) -> bool {
        let [_score, worked_out @ .., _treated] = LIST_HEADINGS;
        worked_out.contains(&column.name.as_str()) && self.is_mailing_list()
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
