//! The query: one GROUP BY for each source and model.
//!
//! It judges nothing. Values come back as text, so labels, blanks and faults are decided by the code that reads any file.

use super::Dialect;
use super::layout::Layout;
use crate::diagnostic::Diagnostic;
use crate::spec::{Model, Source, Spec};

pub struct Query<'a> {
    pub spec: &'a Spec,
    pub layout: &'a Layout<'a>,
    pub dialect: Dialect,
    pub round: Option<u8>,
}

/// Where a result column comes from.
enum Term<'a> {
    Column(&'a str),
    Rounded(&'a str, u8),
    Constant(&'a str),
    Null,
}

impl Query<'_> {
    /// Has no semicolon, so that it fits inside COPY. `tables` has one name for each source.
    pub fn text(&self, tables: &[Vec<String>]) -> Result<String, Diagnostic> {
        let mut selects = Vec::new();
        for (source, table) in self.spec.sources.iter().zip(tables) {
            for model in self.spec.models_of(source) {
                selects.push(self.select(source, model, table));
            }
        }
        let text = selects.join("UNION ALL\n");
        if !self.dialect.can_quote(&text) {
            let observation =
                "a name holds a NUL character or, for Spark, \"${\", which no quoting makes safe";
            return Err(Diagnostic::new(observation).remedy("rename it in the spec, or in a view"));
        }
        Ok(text)
    }

    fn terms<'t>(&'t self, source: &'t Source, model: &'t Model) -> Vec<(&'t str, Term<'t>)> {
        let layout = self.layout;
        let mut terms = vec![(layout.model.as_str(), Term::Constant(model.name()))];
        let sample = source
            .split_by
            .as_deref()
            .map_or(Term::Constant(source.sample_name()), Term::Column);
        terms.extend(layout.sample.as_deref().map(|name| (name, sample)));
        terms.push((
            &layout.label,
            Term::Column(
                &self
                    .spec
                    .outcome_of(source)
                    .unwrap_or(layout.outcome)
                    .column,
            ),
        ));
        terms.push((
            &layout.score,
            self.round.map_or(Term::Column(&model.column), |decimals| {
                Term::Rounded(&model.column, decimals)
            }),
        ));
        let named_grade = layout
            .models
            .iter()
            .find(|first| first.name() == model.name())
            .and_then(|first| first.grade.as_deref());
        for &grade in &layout.grades {
            let own = model
                .grade
                .as_deref()
                .filter(|_| named_grade.is_some_and(|named| named.eq_ignore_ascii_case(grade)));
            terms.push((grade, own.map_or(Term::Null, Term::Column)));
        }
        terms.extend(layout.shared.iter().map(|&name| (name, Term::Column(name))));
        terms
    }

    fn select(&self, source: &Source, model: &Model, table: &[String]) -> String {
        let dialect = self.dialect;
        let qualified = |name| format!("t.{}", dialect.identifier(name));
        let (mut selected, mut grouped) = (Vec::new(), Vec::new());
        for (name, term) in self.terms(source, model) {
            let (value, key) = match term {
                // Grouping by the column itself leaves the cast for the few lines of the result.
                Term::Column(column) => {
                    (dialect.as_text(&qualified(column)), Some(qualified(column)))
                }
                Term::Rounded(column, decimals) => {
                    let rounded = dialect.rounded(&qualified(column), decimals);
                    (rounded.clone(), Some(rounded))
                }
                Term::Constant(text) => (dialect.literal(text), None),
                Term::Null => (dialect.as_text("NULL"), None),
            };
            selected.push(format!("{value} AS {}", dialect.identifier(name)));
            grouped.extend(key.filter(|key| !grouped.contains(key)));
        }
        let table: Vec<String> = table.iter().map(|part| dialect.identifier(part)).collect();
        format!(
            "SELECT\n  {},\n  COUNT(*) AS {}\nFROM {} AS t\nGROUP BY\n  {}\n",
            selected.join(",\n  "),
            dialect.identifier(&self.layout.rows),
            table.join("."),
            grouped.join(",\n  "),
        )
    }
}
