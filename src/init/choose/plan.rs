//! What was chosen for one table.

use crate::spec::{Counts, Model, Outcome, Treatment};

#[derive(Debug, Clone, Default)]
pub struct Plan {
    /// None for a table that counts its positives.
    pub outcome: Option<Outcome>,
    pub models: Vec<Model>,
    pub counts: Option<Counts>,
    pub samples: Option<Samples>,
    pub model_by: Option<String>,
    pub treatment: Option<Treatment>,
    pub id: Option<String>,
    pub weight: Option<String>,
    pub amount: Option<String>,
    pub period: Option<String>,
    pub fold: Option<String>,
    /// What the user should check, each as a sentence.
    pub doubts: Vec<String>,
}

/// A column of samples. `reference` and `primary` are set where a build could not tell them from the names.
#[derive(Debug, Clone, Default)]
pub struct Samples {
    pub column: String,
    pub reference: Option<String>,
    pub primary: Option<String>,
}

impl Plan {
    /// For a model of several classes, whose report has no periods or folds.
    pub fn of_classes(mut self, outcome: &str, model: Model) -> Self {
        self.doubts.push("The classes' probabilities are one model. For one class against the rest, give `--positive`.".to_owned());
        Self {
            outcome: Some(Outcome {
                column: outcome.to_owned(),
                ..Outcome::default()
            }),
            models: vec![model],
            period: None,
            fold: None,
            ..self
        }
    }
}
