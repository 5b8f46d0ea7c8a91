//! How the grades of the same ids changed, from the reference to another sample.

use serde::Serialize;

/// One cell of a migration matrix.
#[derive(Debug, Clone, Serialize)]
pub struct Migration {
    pub model: String,
    pub sample: String,
    pub from: String,
    pub to: String,
    pub rows: u64,
    /// Of those that had the grade `from`.
    pub share: Option<f64>,
}

/// One matrix as a whole.
#[derive(Debug, Clone, Serialize)]
pub struct GradeMoves {
    pub model: String,
    pub reference: String,
    pub sample: String,
    /// From the least likely to be positive to the most.
    pub grades: Vec<String>,
    /// The index in `migrations` of its first cell. The others follow, row by row.
    pub first_cell: usize,
    /// The ids that each sample has once, with a grade.
    pub rows: u64,
    /// Those of them in each grade of the reference.
    pub rows_from: Vec<u64>,
    /// The other rows of each sample.
    pub only_in_reference: u64,
    pub only_in_sample: u64,
    /// The shares of all of them that kept their grade, moved to a later one, and moved to an earlier one.
    pub same: f64,
    pub riskier: f64,
    pub safer: f64,
}

/// A grade of a sample that has no outcomes.
#[derive(Debug, Clone, Serialize)]
pub struct GradeShare {
    pub grade: String,
    pub rows: u64,
    pub share: f64,
}
