//! How much of a sample's shift in scores each segment column explains.

use super::rank::{self, RankedModel};
use super::reference::Reference;
use super::scope::Scope;
use crate::dataset::Table;
use crate::measure::mix::{self, Segment};
use crate::ranking::Ranking;
use crate::results::Mix;

/// For each segment column that both samples have.
pub fn all(scope: &Scope, reference: &Reference, psi: f64) -> Vec<Mix> {
    let of_column = |(column, by): (usize, &String)| {
        let before = parts(reference.table, reference.model, column)?;
        let after = parts(scope.table, scope.ranked, column)?;
        let segment = |(name, part): &(&String, Ranking)| {
            let same = before
                .iter()
                .find(|(other, _)| other.to_lowercase() == name.to_lowercase());
            Segment {
                before: same.map(|(_, part)| reference.baseline.weights(part)),
                after: reference.baseline.weights(part),
            }
        };
        let segments: Vec<Segment> = after.iter().map(segment).collect();
        let size = |model: &RankedModel| model.population().total().all().effective();
        let left = mix::psi_at_same_mix(&segments, size(reference.model), size(scope.ranked))?;
        Some(Mix {
            by: by.clone(),
            psi_at_same_mix: left,
            explained: mix::explained(psi, left),
        })
    };
    scope
        .settings
        .spec
        .segments
        .iter()
        .enumerate()
        .filter_map(of_column)
        .collect()
}

/// The segments that have scores. None where the column is missing or blank throughout.
fn parts<'a>(
    table: &'a Table,
    model: &RankedModel,
    column: usize,
) -> Option<Vec<(&'a String, Ranking)>> {
    let column = table.segments.get(column)?;
    let weighing = model.population_weighing(&rank::weighing(table));
    let mut parts = model.population().split_by(column, &weighing);
    parts.retain(|(_, part)| !part.is_empty());
    parts
        .iter()
        .any(|(name, _)| !name.is_empty())
        .then_some(parts)
}
