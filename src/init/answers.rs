//! What the user has said, beforehand or when asked.

/// What a column of a few values stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Samples, such as training and test rows.
    Samples,
    /// The treated and the control group.
    Arms,
    /// The model that a row's score comes from.
    Models,
    /// Nothing that the report needs. Any column may be ignored.
    Ignored,
}

/// Files may name their outcomes differently, so each kind of answer is a list.
#[derive(Debug, Clone, Default)]
pub struct Answers {
    pub outcomes: Vec<String>,
    pub positives: Vec<String>,
    pub models: Vec<String>,
    pub treated: Vec<String>,
    pub roles: Vec<(String, Role)>,
}

impl Answers {
    pub fn role_of(&self, column: &str) -> Option<Role> {
        let mut roles = self.roles.iter();
        roles
            .find(|(name, _)| is_same_name(name, column))
            .map(|(_, role)| *role)
    }

    pub fn names_outcome(&self, column: &str) -> bool {
        self.outcomes.iter().any(|name| is_same_name(name, column))
    }

    pub fn names_model(&self, column: &str) -> bool {
        self.models.iter().any(|name| is_same_name(name, column))
    }

    /// Every column that an answer names.
    pub fn columns(&self) -> impl Iterator<Item = &String> {
        let with_roles = self.roles.iter().map(|(name, _)| name);
        self.outcomes.iter().chain(&self.models).chain(with_roles)
    }
}

/// As in a spec, case and outer spaces do not matter.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}
