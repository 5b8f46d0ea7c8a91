//! What the data leaves open.

use super::answers::{Answers, Role};
use super::column::Column;
use crate::diagnostic::{Diagnostic, Place, quoted_list};

/// Candidates whose values a message shows.
const CANDIDATES_SHOWN: usize = 8;
const ROLES: [(Role, &str, &str); 4] = [
    (Role::Samples, "samples", "such as training and test rows"),
    (Role::Arms, "arms", "a treated and a control group"),
    (Role::Models, "models", "each has rows of its own"),
    (Role::Ignored, "none of these", "take all rows together"),
];

/// Something that [`Init`](crate::Init) cannot tell from the data.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub(super) subject: Subject,
    /// What stands in the way, as a clause.
    observation: String,
    candidates: Vec<Candidate>,
    file: String,
}

/// A possible answer to a [`Question`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// A column, a value or a role.
    pub name: String,
    /// What helps to recognise it, such as a few of a column's values.
    pub detail: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    Outcome,
    Positive,
    Models,
    Treated,
    /// The role of this column.
    Role(String),
    /// No answer helps, and this is the remedy.
    Dead(&'static str),
}

impl Question {
    /// The file that it is about.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What stands in the way.
    pub fn observation(&self) -> &str {
        &self.observation
    }

    /// The question itself.
    pub fn prompt(&self) -> &'static str {
        match self.subject {
            Subject::Outcome => "Which column says what really happened?",
            Subject::Positive => "Which value do the models predict?",
            Subject::Models => "Which columns are scores?",
            Subject::Treated => "Which value marks the treated rows?",
            Subject::Role(_) => "What are its values?",
            Subject::Dead(remedy) => remedy,
        }
    }

    /// The possible answers, the likelier ones first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Whether more than one candidate may be picked.
    pub fn takes_several(&self) -> bool {
        self.subject == Subject::Models
    }

    pub(super) fn new(subject: Subject, observation: impl Into<String>) -> Self {
        Self {
            subject,
            observation: observation.into(),
            candidates: Vec::new(),
            file: String::new(),
        }
    }

    pub(super) fn of_role(column: &Column, reason: &str) -> Self {
        let observation = format!("\"{}\" ({}) {reason}", column.name, column.examples());
        let candidates = ROLES.iter().map(|&(_, name, detail)| Candidate {
            name: name.to_owned(),
            detail: detail.to_owned(),
        });
        Self {
            candidates: candidates.collect(),
            ..Self::new(Subject::Role(column.name.clone()), observation)
        }
    }

    /// The elements of a list are offered once, as their column.
    pub(super) fn among_columns<'a>(
        mut self,
        columns: impl IntoIterator<Item = &'a Column>,
    ) -> Self {
        self.candidates
            .extend(columns.into_iter().map(|column| Candidate {
                name: column.name.clone(),
                detail: column.examples(),
            }));
        self.candidates.dedup_by(|a, b| a.name == b.name);
        self
    }

    pub(super) fn among_classes(mut self, column: &Column) -> Self {
        let classes = column.classes.iter().zip(&column.class_rows);
        self.candidates
            .extend(classes.map(|(class, rows)| Candidate {
                name: class.clone(),
                detail: format!("{rows} rows"),
            }));
        self
    }

    pub(super) fn about(mut self, file: &str) -> Self {
        file.clone_into(&mut self.file);
        self
    }

    /// False if `picks` holds no candidate's index.
    pub(super) fn record(&self, picks: &[usize], answers: &mut Answers) -> bool {
        let mut names: Vec<String> = picks
            .iter()
            .filter_map(|&pick| self.candidates.get(pick))
            .map(|candidate| candidate.name.clone())
            .collect();
        let Some(first) = names.first().cloned() else {
            return false;
        };
        match &self.subject {
            Subject::Outcome => answers.outcomes.push(first),
            Subject::Positive => answers.positives.push(first),
            Subject::Treated => answers.treated.push(first),
            Subject::Models => answers.models.append(&mut names),
            Subject::Role(column) => {
                let picked = ROLES.iter().filter(|(_, name, _)| *name == first);
                answers
                    .roles
                    .extend(picked.map(|(role, ..)| (column.clone(), *role)));
            }
            Subject::Dead(_) => return false,
        }
        true
    }

    /// The error for when nobody answers.
    pub(super) fn unanswered(&self) -> Diagnostic {
        let mut observation = self.observation.clone();
        let mut remedy = self.remedy();
        if !self.candidates.is_empty() && !matches!(self.subject, Subject::Role(_)) {
            let names = self
                .candidates
                .iter()
                .map(|candidate| candidate.name.as_str());
            observation += &format!("; it may be {}", quoted_list(names));
            for candidate in self.candidates.iter().take(CANDIDATES_SHOWN) {
                remedy += &format!("\n  {}: {}", candidate.name, candidate.detail);
            }
        }
        Diagnostic::new(observation)
            .at(Place::file(&self.file))
            .remedy(remedy)
    }

    fn remedy(&self) -> String {
        let remedy = match &self.subject {
            Subject::Outcome if self.candidates.is_empty() => {
                "export the scores with what really happened, or name a file of outcomes as well; \
                 if the outcome is here after all, name it with --outcome COLUMN"
            }
            Subject::Outcome => {
                "if one of them says what really happened, name it with --outcome COLUMN"
            }
            Subject::Positive => "name the value that the models predict with --positive VALUE",
            Subject::Models => "name each score with --model COLUMN",
            Subject::Treated => "name the value of treated rows with --treated VALUE",
            Subject::Role(_) => {
                "name it with --split-by if it holds samples, --treatment if it holds a treated and a control \
                 group, --model-by if it names models, or else --ignore"
            }
            Subject::Dead(remedy) => remedy,
        };
        remedy.to_owned()
    }
}
