//! Which model finds most at each depth, and which reaches furthest at each lift.

use crate::results::{Answers, DepthLeader, Evaluation, Lead, Results, Verdict};

/// Lifts that differ by less than this are equal but for rounding.
const SAME_LIFT: f64 = 1e-9;

pub fn answers(results: &Results) -> Answers {
    let depths = 0..results.spec.depths.len();
    let targets = 0..results.spec.lift_targets.as_ref().map_or(0, Vec::len);
    Answers {
        depths: depths
            .filter_map(|depth| depth_leader(results, depth))
            .collect(),
        reach: targets
            .map(|target| {
                best_first(results, |found| found.reach.get(target)?.share)
                    .first()
                    .copied()
            })
            .collect(),
    }
}

/// The evaluations in focus that have the figure, highest first. Of equals, the earlier model goes first.
fn best_first(results: &Results, figure: impl Fn(&Evaluation) -> Option<f64>) -> Vec<usize> {
    let mut figures: Vec<(usize, f64)> = results
        .focus
        .iter()
        .filter_map(|&index| Some((index, figure(&results.evaluations[index])?)))
        .collect();
    figures.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    figures.into_iter().map(|(index, _)| index).collect()
}

fn depth_leader(results: &Results, depth: usize) -> Option<DepthLeader> {
    let order = best_first(results, |found| Some(found.depths.get(depth)?.lift));
    let first = *order.first()?;
    let second = order.get(1).copied();
    let lead = second.map_or(Lead::Untested, |second| {
        lead(
            results,
            &results.evaluations[first],
            &results.evaluations[second],
            depth,
        )
    });
    Some(DepthLeader {
        first,
        second,
        lead,
    })
}

fn lead(results: &Results, first: &Evaluation, second: &Evaluation, depth: usize) -> Lead {
    let ahead = &first.depths[depth];
    let behind = &second.depths[depth];
    if (ahead.lift - behind.lift).abs() < SAME_LIFT {
        return Lead::Level;
    }
    let Some(pair) = results
        .comparison(first, second)
        .map(|index| &results.comparisons[index])
    else {
        return Lead::Untested;
    };
    // The paired test shares ties, so it says nothing of selections that kept them together.
    if !pair.judged || ahead.is_moved() || behind.is_moved() {
        return Lead::Untested;
    }
    match pair.as_seen_by(&first.model, pair.depths[depth].verdict) {
        Verdict::Better => Lead::Clear,
        Verdict::Unclear => Lead::Unclear,
        Verdict::Worse => Lead::Reversed,
    }
}
