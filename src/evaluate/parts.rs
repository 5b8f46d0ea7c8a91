//! Divides a ranking by a segment, period or fold column.

use super::scope::Scope;
use crate::dataset::Categories;
use crate::ranking::Ranking;
use crate::results::GroupKind;

/// A column that divides the rows.
#[derive(Clone, Copy)]
pub struct Divider<'a> {
    pub kind: GroupKind,
    pub by: &'a str,
    /// Whether a figure of its groups needs every scored row.
    pub counts_scores: bool,
    column: &'a Categories,
}

/// The rows of one group.
pub struct Part<'a> {
    pub name: &'a str,
    /// Those that are measured: with an outcome and, in a trial, treated.
    pub ranking: Ranking,
    /// All that have a score, where those may be more and a figure needs them.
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

/// Without outcomes, only the groups whose scores are looked at have anything to show.
pub fn dividers<'a>(scope: &Scope<'a>) -> Vec<Divider<'a>> {
    let settings = scope.settings;
    let spec = settings.spec;
    let table = scope.table;
    let divider = |kind| {
        move |(by, column): (&'a String, &'a Categories)| {
            let counts_scores = match kind {
                GroupKind::Period => true,
                GroupKind::Segment => spec.decision.is_some() || settings.drift_is_checked_by(by),
                GroupKind::Fold => false,
            };
            Divider {
                kind,
                by,
                counts_scores,
                column,
            }
        }
    };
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
    let all = segments.chain(period).chain(fold);
    all.filter(|divider| table.labelled || divider.counts_scores)
        .collect()
}

/// The groups that have rows.
pub fn parts<'a>(scope: &Scope, divider: Divider<'a>) -> Vec<Part<'a>> {
    let column = divider.column;
    let ranked = scope.ranked;
    let named = ranked.ranking.split_by(column, scope.weighing).into_iter();
    let mut parts: Vec<Part> = named
        .map(|(name, ranking)| Part {
            name,
            ranking,
            population: None,
            unscored: None,
        })
        .collect();
    if divider.counts_scores && ranked.has_wider_population() {
        let weighing = ranked.population_weighing(scope.weighing);
        let populations = ranked.population().split_by(column, &weighing);
        for (part, (_, population)) in parts.iter_mut().zip(populations) {
            part.population = Some(population);
        }
    }
    if divider.kind == GroupKind::Period {
        for (part, &unscored) in parts.iter_mut().zip(&ranked.unscored_by_period) {
            part.unscored = Some(unscored);
        }
    }
    parts.retain(Part::has_rows);
    parts
}

/// The measured rows of the groups in `members` as one part of this `name`, and those of all other groups.
pub fn pooled<'a>(
    scope: &Scope,
    divider: Divider,
    members: &[&str],
    name: &'a str,
) -> Option<(Part<'a>, Ranking)> {
    let column = divider.column;
    let side: Vec<u16> = column
        .names
        .iter()
        .map(|group| u16::from(members.contains(&group.as_str())))
        .collect();
    let mut sides = scope.ranked.ranking.split(2, scope.weighing, |row| {
        Some(side[usize::from(column.codes[row])])
    });
    let part = Part {
        name,
        ranking: sides.pop()?,
        population: None,
        unscored: None,
    };
    Some((part, sides.pop()?))
}
