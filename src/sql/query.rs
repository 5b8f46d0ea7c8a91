//! The query: one GROUP BY for each source and model.
//!
//! It judges nothing. Values come back as text, so labels, blanks and faults are decided by the code that reads any file.

use super::dialect::Dialect;
use super::layout::Layout;
use super::rounding::Rounding;
use super::tables::TableName;
use crate::diagnostic::Diagnostic;
use crate::spec::{Model, Source, Spec};

pub struct Query<'a> {
    pub spec: &'a Spec,
    pub layout: &'a Layout<'a>,
    pub dialect: Dialect,
    pub round: Option<u8>,
}

/// Where a result column comes from.
#[derive(Clone, Copy)]
enum Term<'a> {
    Column(&'a str),
    Rounded(&'a str, Rounding),
    Constant(&'a str),
    Null,
}

impl Query<'_> {
    /// Has no semicolon, so that it fits inside COPY. `tables` has one name for each source.
    pub fn text(&self, tables: &[TableName]) -> Result<String, Diagnostic> {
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

    fn select(&self, source: &Source, model: &Model, table: &TableName) -> String {
        let dialect = self.dialect;
        let mut selected = Vec::new();
        let mut grouped = Vec::new();
        for (name, term) in self.terms(source, model) {
            selected.push(format!(
                "{} AS {}",
                self.value(term),
                dialect.identifier(name)
            ));
            if let Some(key) = self.group_key(term)
                && !grouped.contains(&key)
            {
                grouped.push(key);
            }
        }
        let table: Vec<String> = table
            .parts
            .iter()
            .map(|part| dialect.identifier(part))
            .collect();
        format!(
            "SELECT\n  {},\n  COUNT(*) AS {}\nFROM {} AS t\nGROUP BY\n  {}\n",
            selected.join(",\n  "),
            dialect.identifier(&self.layout.rows),
            table.join("."),
            grouped.join(",\n  "),
        )
    }

    /// Each column of the result but the count: its name, and where it comes from.
    fn terms<'t>(&'t self, source: &'t Source, model: &'t Model) -> Vec<(&'t str, Term<'t>)> {
        let layout = self.layout;
        let outcome = self.spec.outcome_of(source).unwrap_or(layout.outcome);
        let sample = match &source.split_by {
            Some(column) => Term::Column(column),
            None => Term::Constant(source.sample_name()),
        };
        let score = match self.round {
            Some(decimals) => Term::Rounded(&model.column, Rounding::of(model, decimals)),
            None => Term::Column(&model.column),
        };
        let mut terms = vec![(layout.model.as_str(), Term::Constant(model.name()))];
        if let Some(name) = &layout.sample {
            terms.push((name, sample));
        }
        terms.push((&layout.label, Term::Column(&outcome.column)));
        terms.push((&layout.score, score));
        for &name in &layout.grades {
            terms.push((name, self.grade(model, name)));
        }
        for &name in &layout.shared {
            terms.push((name, Term::Column(name)));
        }
        terms
    }

    /// What `model` puts in the result's grade column `name`: its grades if the column is its own, else nothing.
    fn grade<'t>(&self, model: &'t Model, name: &str) -> Term<'t> {
        let in_first_source = self.spec.model(model.name());
        let own_name = in_first_source.and_then(|first| first.grade.as_deref());
        let is_own = own_name.is_some_and(|own| own.eq_ignore_ascii_case(name));
        match &model.grade {
            Some(column) if is_own => Term::Column(column),
            _ => Term::Null,
        }
    }

    fn value(&self, term: Term) -> String {
        let dialect = self.dialect;
        match term {
            Term::Column(column) => dialect.as_text(&self.qualified(column)),
            Term::Rounded(column, rounding) => dialect.rounded(&self.qualified(column), rounding),
            Term::Constant(text) => dialect.literal(text),
            Term::Null => dialect.as_text("NULL"),
        }
    }

    fn group_key(&self, term: Term) -> Option<String> {
        match term {
            // Grouping by the column itself leaves the cast for the few lines of the result.
            Term::Column(column) => Some(self.qualified(column)),
            Term::Rounded(..) => Some(self.value(term)),
            Term::Constant(_) | Term::Null => None,
        }
    }

    fn qualified(&self, column: &str) -> String {
        format!("t.{}", self.dialect.identifier(column))
    }
}
