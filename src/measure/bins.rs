//! The decile table: the ranking cut into bins, best first.

use serde::Serialize;

use super::arithmetic::multiple;
use super::design::Design;
use super::interval::{rate_at, variance_at, wilson_with_variance};
use crate::ranking::{Cut, Edge, Key, Ranking};
use crate::spec::{Bins, Ties, limits};

/// One line of the decile table.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Bin {
    /// Its rows.
    pub rows: f64,
    /// The positives among them; a fraction where a tie is shared.
    pub positives: f64,
    /// Their share of positives.
    pub rate: f64,
    /// The lower end of the rate's interval.
    pub rate_low: f64,
    /// The upper end.
    pub rate_high: f64,
    /// The rate over the base rate.
    pub lift: f64,
    /// The lift as marketers write it, with 100 for the average.
    pub index: f64,
    /// The rows of this bin and all better ones.
    pub cumulative_rows: f64,
    /// Their share of all rows.
    pub cumulative_share: f64,
    /// Their share of positives.
    pub cumulative_rate: f64,
    /// Their share of all positives.
    pub cumulative_gain: f64,
    /// Their rate over the base rate.
    pub cumulative_lift: f64,
    /// The lowest score in the bin.
    pub min_score: f64,
    /// The highest.
    pub max_score: f64,
    /// Whether an edge of the bin falls among rows with the same score.
    pub shares_tie: bool,
}

/// The spec's bins would be more than the limit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TooManyBins(pub f64);

/// The start, and the lower edge of each bin. No bin is empty.
pub fn edges(ranking: &Ranking, bins: &Bins, ties: Ties) -> Result<Vec<Edge>, TooManyBins> {
    let mut edges = inner_edges(ranking, bins)?;
    edges.extend([Edge::start(), ranking.end().into()]);
    let settled = edges.into_iter().map(|edge| edge.settle(ties));
    Ok(Edge::in_order(settled.collect()))
}

fn inner_edges(ranking: &Ranking, bins: &Bins) -> Result<Vec<Edge>, TooManyBins> {
    let total = ranking.total().all();
    let at_score = |score| Edge::from(ranking.cut_through(Key::of(score, ranking.direction)));
    Ok(match *bins {
        Bins::Count(count) => {
            let count = u64::from(count).min(total.count as u64);
            (1..count)
                .map(|bin| ranking.edge_at_ratio(bin, count.into()))
                .collect()
        }
        Bins::Rows(rows) => {
            let count = within_limit((total.weight / rows as f64).ceil())?;
            (1..count)
                .map(|bin| ranking.edge_at(bin as f64 * rows as f64))
                .collect()
        }
        Bins::Width(width) => {
            let scores = score_range(ranking, Cut::default(), ranking.end());
            let first = (scores.lowest / width).floor();
            let count = within_limit(((scores.highest / width).ceil() - first).max(1.0))?;
            (0..=count)
                .map(|step| at_score(multiple(first + step as f64, width)))
                .collect()
        }
        Bins::Edges(ref scores) => scores.iter().map(|&score| at_score(score)).collect(),
    })
}

fn within_limit(count: f64) -> Result<u64, TooManyBins> {
    if count <= limits::BINS as f64 {
        Ok(count as u64)
    } else {
        Err(TooManyBins(count))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct ScoreRange {
    pub lowest: f64,
    pub highest: f64,
}

/// The scores between two cuts.
pub fn score_range(ranking: &Ranking, from: Cut, to: Cut) -> ScoreRange {
    let score = |key: Option<Key>| key.map_or(0.0, |key| ranking.score(key));
    let best = score(ranking.key_below(from));
    let worst = score(ranking.key_above(to));
    ScoreRange {
        lowest: best.min(worst),
        highest: best.max(worst),
    }
}

/// The table for `edges`. Where they are ranks and not given scores, each interval allows for their being estimated.
pub fn table(ranking: &Ranking, edges: &[Edge], bins: &Bins, z: f64) -> Vec<Bin> {
    let by_rank = matches!(bins, Bins::Count(_) | Bins::Rows(_));
    let bounds: Vec<BinEnd> = edges
        .iter()
        .map(|&edge| BinEnd {
            edge,
            rate: by_rank.then(|| rate_at(ranking, edge)),
        })
        .collect();
    let design = Design::of(ranking);
    bounds
        .windows(2)
        .map(|pair| bin(ranking, design, pair[0], pair[1], z))
        .collect()
}

/// One end of a bin.
#[derive(Debug, Clone, Copy)]
struct BinEnd {
    edge: Edge,
    /// The rate of the rows that another sample would move across it; None for a given score, which does not move.
    rate: Option<f64>,
}

fn bin(ranking: &Ranking, design: Design, upper: BinEnd, lower: BinEnd, z: f64) -> Bin {
    let total = ranking.total();
    let through = ranking.select(lower.edge);
    let own = through.without(ranking.select(upper.edge));
    let rate = own.rate().clamp(0.0, 1.0);
    let at_upper = upper.rate.unwrap_or(rate);
    let at_lower = lower.rate.unwrap_or(rate);
    let variance = variance_at(
        ranking,
        [upper.edge, lower.edge],
        |outcome, [above, within]| {
            ((outcome - at_lower) * within - (outcome - at_upper) * above) / own.all().weight
        },
    );
    let interval = wilson_with_variance(own, design.row_weights(own), variance, z);
    let scores = score_range(ranking, upper.edge.before, lower.edge.after);
    let in_tie = |bound: BinEnd| ranking.tie_at(bound.edge).count > 1.0;
    Bin {
        rows: own.all().weight,
        positives: own.positives.weight,
        rate,
        rate_low: interval.low,
        rate_high: interval.high,
        lift: rate / total.rate(),
        index: 100.0 * rate / total.rate(),
        cumulative_rows: through.all().weight,
        cumulative_share: through.all().weight / total.all().weight,
        cumulative_rate: through.rate(),
        cumulative_gain: through.positives.weight / total.positives.weight,
        cumulative_lift: through.rate() / total.rate(),
        min_score: scores.lowest,
        max_score: scores.highest,
        shares_tie: in_tie(upper) || in_tie(lower),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    fn sizes(ranking: &Ranking, bins: Bins, ties: Ties) -> Vec<(f64, f64)> {
        let edges = edges(ranking, &bins, ties).unwrap();
        table(ranking, &edges, &bins, Z)
            .iter()
            .map(|bin| (bin.rows, bin.positives))
            .collect()
    }

    #[test]
    fn equal_scores_have_a_lift_of_one_in_every_bin() {
        assert_eq!(
            sizes(&counted(&[(0.5, 20, 5)]), Bins::Count(10), Ties::Share),
            [(2.0, 0.5); 10]
        );
    }

    #[test]
    fn each_rule_cuts_where_counting_by_hand_does() {
        let rows = ten_rows();
        assert_eq!(
            sizes(&rows, Bins::Rows(3), Ties::Share),
            [(3.0, 2.5), (3.0, 1.5), (3.0, 1.0), (1.0, 0.0)]
        );
        assert_eq!(
            sizes(&rows, Bins::Rows(3), Ties::Together),
            [(4.0, 3.0), (2.0, 1.0), (3.0, 1.0), (1.0, 0.0)]
        );
        assert_eq!(
            sizes(&rows, Bins::Edges(vec![0.5, 0.8, 7.0]), Ties::Share),
            [(4.0, 3.0), (3.0, 2.0), (3.0, 0.0)]
        );
        assert_eq!(
            sizes(&rows, Bins::Width(0.3), Ties::Share),
            [(2.0, 2.0), (4.0, 2.0), (3.0, 1.0), (1.0, 0.0)]
        );
        assert_eq!(sizes(&rows, Bins::Count(50), Ties::Share).len(), 10);
    }

    #[test]
    fn a_width_that_makes_too_many_bins_is_refused() {
        assert!(edges(&ten_rows(), &Bins::Width(1e-9), Ties::Share).is_err());
    }
}
