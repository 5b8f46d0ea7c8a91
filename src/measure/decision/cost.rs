//! The cost of mistakes at each cut-off, and the cheapest one.

use serde::Serialize;

use super::confusion::cost;
use crate::measure::arithmetic::drawn;
use crate::measure::curve;
use crate::ranking::{Cut, Edge, Key, Ranking, Selection};
use crate::spec::Costs;

#[derive(Debug, Clone, Serialize)]
pub struct CostCurve {
    /// What flagging nobody costs, and flagging everyone.
    pub nobody: f64,
    pub everyone: f64,
    /// The least that any cut-off costs on these rows. It is picked with hindsight.
    pub least: f64,
    pub share: Vec<f64>,
    pub cost: Vec<f64>,
}

/// The shallowest of the cheapest cut-offs. None if that is to flag nobody.
pub fn cheapest(ranking: &Ranking, costs: Costs) -> Option<Key> {
    ranking.key_above(cheapest_cut(ranking, costs))
}

fn cheapest_cut(ranking: &Ranking, costs: Costs) -> Cut {
    // A deeper cut-off must be cheaper by more than rounding.
    const ROUNDING: f64 = 1e-12;
    let total = ranking.total();
    let mut best = Cut::default();
    let mut least = cost(Selection::default(), total, costs);
    for &cut in ranking.corners() {
        let here = cost(ranking.above(cut), total, costs);
        if here < least * (1.0 - ROUNDING) {
            best = cut;
            least = here;
        }
    }
    best
}

/// The curve passes through the `cutoff` in use.
pub fn curve(ranking: &Ranking, costs: Costs, cutoff: Option<Key>) -> CostCurve {
    let total = ranking.total();
    let cheapest = cheapest_cut(ranking, costs);
    let marked = cutoff
        .map(|key| ranking.cut_through(key))
        .into_iter()
        .chain([cheapest]);
    let points: Vec<Selection> = curve::grid(ranking, marked.map(Edge::from))
        .into_iter()
        .map(|edge| ranking.select(edge))
        .collect();
    CostCurve {
        nobody: cost(Selection::default(), total, costs),
        everyone: cost(total, total, costs),
        least: cost(ranking.above(cheapest), total, costs),
        share: points
            .iter()
            .map(|flagged| drawn(flagged.all().weight / total.all().weight))
            .collect(),
        cost: points
            .iter()
            .map(|&flagged| drawn(cost(flagged, total, costs)))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn of_equally_cheap_cut_offs_the_shallowest_is_taken() {
        // By hand, at 1 for each mistake, the cut-offs 0.7 and 0.5 both make two; at 3 for a miss, 0.5 is cheapest.
        let rows = ten_rows();
        let at = |miss| {
            cheapest(
                &rows,
                Costs {
                    miss,
                    false_alarm: 1.0,
                },
            )
            .map(|key| rows.score(key))
        };
        assert_eq!([at(1.0), at(3.0)], [Some(0.7), Some(0.5)]);
        assert_eq!(
            cheapest(
                &counted(&[(0.5, 10, 1)]),
                Costs {
                    miss: 1.0,
                    false_alarm: 1.0
                }
            ),
            None
        );
    }
}
