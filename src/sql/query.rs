//! The query: one GROUP BY for each source and model.
//!
//! It judges nothing. Values come back as text, so labels, blanks and faults are decided by the code that reads any file.

use std::path::Path;

use super::dialect::Dialect;
use super::layout::Layout;
use super::rounding::Rounding;
use super::tables::{self, TableName};
use crate::diagnostic::Diagnostic;
use crate::read::StoredColumns;
use crate::spec::{Model, Source, Spec};

pub struct Query<'a> {
    pub spec: &'a Spec,
    pub layout: &'a Layout<'a>,
    pub dialect: Dialect,
    pub round: Option<u8>,
    /// The spec's folder.
    pub base: &'a Path,
}

/// A source of the spec, and its table.
struct Origin<'a> {
    index: usize,
    source: &'a Source,
    table: &'a TableName,
    /// If the source's file exists, it is taken to have the table's columns.
    stored: Option<StoredColumns>,
}

impl Origin<'_> {
    /// An unlabelled source may lack any column but its scores.
    fn lacks(&self, column: &str) -> bool {
        self.source.unlabelled
            && self
                .stored
                .as_ref()
                .is_some_and(|stored| !stored.has(column))
    }

    /// The column, and then the fields inside it. A dot leads to a field, unless quotes or the file say otherwise.
    fn steps(&self, name: &str) -> Vec<String> {
        let is_whole = !name.contains('.')
            || self
                .stored
                .as_ref()
                .is_some_and(|stored| stored.has_at_top(name));
        match tables::parse(name).as_deref() {
            Ok([path]) if !is_whole => path.parts.clone(),
            _ => vec![name.to_owned()],
        }
    }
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
        for (index, (source, table)) in self.spec.sources.iter().zip(tables).enumerate() {
            let models = self.spec.models_of(source);
            let stored = StoredColumns::of(source, self.base, &models[0].column);
            let origin = Origin {
                index,
                source,
                table,
                stored,
            };
            selects.extend(models.iter().map(|model| self.select(&origin, model)));
        }
        let text = selects.join("UNION ALL\n");
        if !self.dialect.can_quote(&text) {
            let observation =
                "a name holds a NUL character or, for Spark, \"${\", which no quoting makes safe";
            return Err(Diagnostic::new(observation).remedy("rename it in the spec, or in a view"));
        }
        Ok(text)
    }

    fn select(&self, origin: &Origin, model: &Model) -> String {
        let dialect = self.dialect;
        let mut selected = Vec::new();
        let mut grouped = Vec::new();
        for (name, term) in self.terms(origin, model) {
            selected.push(format!(
                "{} AS {}",
                self.value(origin, term),
                dialect.identifier(name)
            ));
            if let Some(key) = self.group_key(origin, term)
                && !grouped.contains(&key)
            {
                grouped.push(key);
            }
        }
        for (index, name) in self.layout.rows.iter().enumerate() {
            let count = if index == origin.index {
                "COUNT(*)"
            } else {
                "0"
            };
            selected.push(format!("{count} AS {}", dialect.identifier(name)));
        }
        let table: Vec<String> = origin
            .table
            .parts
            .iter()
            .map(|part| dialect.identifier(part))
            .collect();
        format!(
            "SELECT\n  {}\nFROM {} AS t\nGROUP BY\n  {}\n",
            selected.join(",\n  "),
            table.join("."),
            grouped.join(",\n  "),
        )
    }

    /// Each column of the result but the counts: its name, and where it comes from.
    fn terms<'t>(&'t self, origin: &'t Origin, model: &'t Model) -> Vec<(&'t str, Term<'t>)> {
        let source = origin.source;
        let layout = self.layout;
        let outcome = match self.spec.outcome_of(source) {
            Some(outcome) if !source.unlabelled => Term::Column(&outcome.column),
            _ => Term::Null,
        };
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
        terms.push((&layout.label, outcome));
        terms.push((&layout.score, score));
        for &name in &layout.grades {
            terms.push((name, self.grade(origin, model, name)));
        }
        for &name in &layout.shared {
            terms.push((name, self.shared(origin, name)));
        }
        terms
    }

    /// An unlabelled source gives only the columns that are of use without an outcome, and that it has.
    fn shared<'t>(&self, origin: &Origin, name: &'t str) -> Term<'t> {
        let spec = self.spec;
        let is_weight = spec.weight.as_deref() == Some(name);
        let mut groupings = spec.period.iter().chain(&spec.fold).chain(&spec.segments);
        let is_used =
            !origin.source.unlabelled || is_weight || groupings.any(|column| column == name);
        if is_used && !origin.lacks(name) {
            Term::Column(name)
        } else if is_weight {
            Term::Constant("1")
        } else {
            Term::Null
        }
    }

    /// What `model` puts in the result's grade column `name`: its grades if the column is its own, else nothing.
    fn grade<'t>(&self, origin: &Origin, model: &'t Model, name: &str) -> Term<'t> {
        let in_first_source = self.spec.model(model.name());
        let own_name = in_first_source.and_then(|first| first.grade.as_deref());
        let is_own = own_name.is_some_and(|own| own.eq_ignore_ascii_case(name));
        match &model.grade {
            Some(column) if is_own && !origin.lacks(column) => Term::Column(column),
            _ => Term::Null,
        }
    }

    fn value(&self, origin: &Origin, term: Term) -> String {
        let dialect = self.dialect;
        match term {
            Term::Column(column) => dialect.as_text(&self.qualified(origin, column)),
            Term::Rounded(column, rounding) => {
                dialect.rounded(&self.qualified(origin, column), rounding)
            }
            Term::Constant(text) => dialect.literal(text),
            Term::Null => dialect.as_text("NULL"),
        }
    }

    fn group_key(&self, origin: &Origin, term: Term) -> Option<String> {
        match term {
            // Grouping by the column itself leaves the cast for the few lines of the result.
            Term::Column(column) => Some(self.qualified(origin, column)),
            Term::Rounded(..) => Some(self.value(origin, term)),
            Term::Constant(_) | Term::Null => None,
        }
    }

    fn qualified(&self, origin: &Origin, column: &str) -> String {
        self.dialect.field_of_table("t", &origin.steps(column))
    }
}
