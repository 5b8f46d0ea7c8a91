//! What `init` tells its caller.

/// What [`init`](crate::init()) chose.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// The outcome's column.
    pub outcome: String,
    /// The outcome that the models predict, if it has a label.
    pub positive: Option<String>,
    /// The score columns.
    pub models: Vec<ChosenModel>,
    /// The samples' names.
    pub samples: Vec<String>,
    /// The column that identifies a row.
    pub id: Option<String>,
    /// The column of sampling weights.
    pub weight: Option<String>,
    /// Guesses that the user should check, each as a sentence.
    pub doubts: Vec<String>,
}

/// A score column that [`init`](crate::init()) chose.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ChosenModel {
    /// The model's name in the spec.
    pub name: String,
    /// True if a higher score means that the positive outcome is less likely.
    pub reversed: bool,
    /// True if the score is taken for a probability.
    pub probability: bool,
    /// A rough AUC in that direction: unweighted, over all samples, and from a part of a large file.
    pub auc: Option<f64>,
}
