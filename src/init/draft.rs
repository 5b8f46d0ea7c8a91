//! What `init` tells its caller.

/// What [`init`](crate::init()) chose.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// The outcome's column, or the one that counts the positives. Empty for a list of responders.
    pub outcome: String,
    /// The outcome that the models predict, if it has a label.
    pub positive: Option<String>,
    /// The score columns.
    pub models: Vec<ChosenModel>,
    /// True if `models` are the classes of one model, each with its probability.
    pub has_classes: bool,
    /// The samples' names.
    pub samples: Vec<String>,
    /// The column that identifies a row.
    pub id: Option<String>,
    /// The column of sampling weights.
    pub weight: Option<String>,
    /// The column that says how many rows a line stands for.
    pub counts: Option<String>,
    /// The column that counts a line's negatives.
    pub negatives: Option<String>,
    /// The column that tells treated rows from the control group.
    pub treatment: Option<String>,
    /// The column that says what a positive is worth.
    pub amount: Option<String>,
    /// The column of dates.
    pub period: Option<String>,
    /// The column of cross-validation folds.
    pub fold: Option<String>,
    /// Guesses that the user should check, each as a sentence.
    pub doubts: Vec<String>,
}

/// A score column that [`init`](crate::init()) chose.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ChosenModel {
    /// The model's name in the spec.
    pub name: String,
    /// The column of predicted classes, if the model's column is the confidence in them.
    pub predicted: Option<String>,
    /// The element that is the score, counted from 1, if the model's column holds lists.
    pub element: Option<u16>,
    /// True if a higher score means that the positive outcome is less likely.
    pub reversed: bool,
    /// True if the score is taken for a probability.
    pub probability: bool,
    /// A rough AUC in that direction: unweighted, over all samples, and from a part of a large file.
    pub auc: Option<f64>,
}
