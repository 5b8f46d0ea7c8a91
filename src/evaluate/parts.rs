//! Divides a ranking by a segment, period or fold column.

use super::scope::Scope;
use crate::dataset::Categories;
use crate::ranking::{Ranking, Weighing};
use crate::results::GroupKind;

/// A column that divides the rows.
#[derive(Clone, Copy)]
pub struct Divider<'a> {
    pub kind: GroupKind,
    pub by: &'a str,
    column: &'a Categories,
}

/// The rows of one group.
pub struct Part<'a> {
    pub name: &'a str,
    /// Those that are measured: with an outcome and, in a trial, treated.
    pub ranking: Ranking,
    /// All that have a score, for a period in which those may be more.
    population: Option<Ranking>,
    /// For a period: the rows with no score.
    pub unscored: Option<u64>,
}

impl Part<'_> {
    pub fn population(&self) -> &Ranking {
        self.population.as_ref().unwrap_or(&self.ranking)
    }

    fn has_rows(&self) -> bool {
        !self.population().is_empty() || self.unscored.is_some_and(|rows| rows > 0)
    }
}

/// Without outcomes, only periods have anything to show.
pub fn dividers<'a>(scope: &Scope<'a>) -> Vec<Divider<'a>> {
    let spec = scope.settings.spec;
    let table = scope.table;
    let divider =
        |kind| move |(by, column): (&'a String, &'a Categories)| Divider { kind, by, column };
    let segments = spec
        .segments
        .iter()
        .zip(&table.segments)
        .map(divider(GroupKind::Segment));
    let period = spec
        .period
        .iter()
        .zip(&table.period)
        .map(divider(GroupKind::Period));
    let fold = spec
        .fold
        .iter()
        .zip(&table.fold)
        .map(divider(GroupKind::Fold));
    if table.labelled {
        segments.chain(period).chain(fold).collect()
    } else {
        period.collect()
    }
}

/// The groups that have rows.
pub fn parts<'a>(scope: &Scope, divider: Divider<'a>) -> Vec<Part<'a>> {
    let column = divider.column;
    let split = |ranking: &Ranking, weighing: &Weighing| {
        ranking.split(column.names.len(), weighing, |row| Some(column.codes[row]))
    };
    let ranked = scope.ranked;
    let rankings = split(&ranked.ranking, scope.weighing);
    let named = column.names.iter().zip(rankings);
    let mut parts: Vec<Part> = named
        .map(|(name, ranking)| Part {
            name,
            ranking,
            population: None,
            unscored: None,
        })
        .collect();
    if divider.kind == GroupKind::Period {
        let populations = match (&ranked.scored, &ranked.trial) {
            (Some(scored), _) => split(&scored.ranking, &scored.weighing(scope.weighing)),
            (None, Some(trial)) => split(&trial.both_arms, scope.weighing),
            (None, None) => Vec::new(),
        };
        for (part, population) in parts.iter_mut().zip(populations) {
            part.population = Some(population);
        }
        for (part, &unscored) in parts.iter_mut().zip(&ranked.unscored_by_period) {
            part.unscored = Some(unscored);
        }
    }
    parts.retain(Part::has_rows);
    parts
}
