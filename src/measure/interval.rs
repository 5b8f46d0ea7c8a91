//! What the intervals share: Wilson's form, and the variance of a figure read at an estimated edge.

use serde::Serialize;

use crate::ranking::{Edge, Mass, Ranking, Selection};

/// A figure with its confidence interval. What cannot be computed is None.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Estimate {
    /// The figure.
    pub value: Option<f64>,
    /// The interval's lower end.
    pub low: Option<f64>,
    /// The interval's upper end.
    pub high: Option<f64>,
}

impl Estimate {
    /// `value` plus and minus `z` standard errors. A variance of 0 would be false certainty, and gives no interval.
    pub(crate) fn normal(value: f64, variance: Option<f64>, z: f64) -> Self {
        let margin = variance
            .filter(|&variance| variance > 0.0 && variance.is_finite())
            .map(|variance| z * variance.sqrt());
        Self {
            value: Some(value),
            low: margin.map(|margin| value - margin),
            high: margin.map(|margin| value + margin),
        }
    }

    pub(crate) fn between(value: f64, (low, high): (f64, f64)) -> Self {
        Self {
            value: Some(value),
            low: Some(low),
            high: Some(high),
        }
    }

    /// Applies a function that never falls.
    pub(crate) fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self {
            value: self.value.map(&rising),
            low: self.low.map(&rising),
            high: self.high.map(&rising),
        }
    }

    pub(crate) fn interval(self) -> Option<(f64, f64)> {
        self.low.zip(self.high)
    }
}

/// Wilson's score interval for a share seen in `size` rows (Wilson 1927).
pub fn wilson(share: f64, size: f64, z: f64) -> (f64, f64) {
    let share = share.clamp(0.0, 1.0);
    let pull = z * z / size.max(1e-9);
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    (
        (centre - margin).clamp(0.0, share),
        (centre + margin).clamp(share, 1.0),
    )
}

/// Wilson's interval at the size that gives `variance`, or at the size of `rows` where the variance says nothing.
pub fn wilson_with_variance(share: f64, variance: f64, rows: Mass, z: f64) -> (f64, f64) {
    let spread = share * (1.0 - share);
    let informative = spread > 1e-12 && variance * rows.effective() > spread * 1e-12;
    wilson(
        share,
        if informative {
            spread / variance
        } else {
            rows.effective()
        },
        z,
    )
}

/// The number of unweighted rows that would say as much as `rows` about a rate near `rate`.
///
/// This is Kish's size. With `true_rate` the classes weigh differently by design, which Kish's size does not know.
pub fn effective_size(rows: Selection, rate: f64, whole: &Ranking) -> f64 {
    if whole.positives.factor == whole.negatives.factor || !whole.has_both_classes() {
        return rows.all().effective();
    }
    let [positive, negative] = [&whole.positives, &whole.negatives]
        .map(|class| class.total().square / class.total().weight);
    rows.all().weight / ((1.0 - rate) * positive + rate * negative)
}

/// The rate of some rows of `whole` that were not chosen by their rank.
pub fn rate(rows: Selection, whole: &Ranking, z: f64) -> Estimate {
    let (rate, total) = (rows.rate(), whole.total());
    let mut size = effective_size(rows, rate, whole);
    if whole.restated {
        // The more of each class the rows hold, the more of their rate `true_rate` has fixed.
        let free = |rows: Mass, class: Mass, rate: f64| {
            (1.0 - rate) * class.square / class.weight * (1.0 - rows.weight / class.weight)
        };
        size = rows.all().weight
            / (free(rows.positives, total.positives, rate)
                + free(rows.negatives, total.negatives, 1.0 - rate));
    }
    if rows.all().weight > 0.0 {
        Estimate::between(rate, wilson(rate, size.abs(), z))
    } else {
        Estimate::default()
    }
}

/// The rate between two given edges. A part of a tie has the rate of the whole tie, and is known as well as that.
pub fn rate_between(ranking: &Ranking, from: Edge, to: Edge, z: f64) -> Estimate {
    let rows = ranking.between(from, to);
    let [shared, plain] = [2, 1].map(|power| {
        zones(ranking, [from, to])
            .map(|(rows, [above, within])| rows.all().square * (within - above).powi(power))
            .sum::<f64>()
    });
    let size = effective_size(rows, rows.rate(), ranking) * plain / shared;
    if rows.all().weight > 0.0 {
        Estimate::between(rows.rate(), wilson(rows.rate(), size, z))
    } else {
        Estimate::default()
    }
}

/// The two edges of a window around `edge`, in which the rate at the edge is estimated.
///
/// It narrows with the cube root of the sample's size, which balances noise against the slope of the rate.
pub fn window(ranking: &Ranking, edge: Edge) -> (Edge, Edge) {
    let total = ranking.total().all();
    let share = ranking.select(edge).all().weight / total.weight;
    let half = 1.5 * (share * (1.0 - share)).max(0.0).sqrt() / libm::cbrt(total.effective());
    let half = half.min(share.min(1.0 - share) * 0.75);
    (
        ranking.edge_at((share - half) * total.weight),
        ranking.edge_at((share + half) * total.weight),
    )
}

/// The rate of the rows that a slightly different cut-off would add or drop.
pub fn rate_at(ranking: &Ranking, edge: Edge) -> f64 {
    let (from, to) = window(ranking, edge);
    let rows = ranking.between(from, to);
    if rows.all().weight > 0.0 {
        rows.rate()
    } else {
        0.0
    }
}

/// Rows that all move a figure equally, for each unit of their weight.
#[derive(Debug, Clone, Copy)]
pub struct Influence {
    pub positive: bool,
    pub rows: Mass,
    pub value: f64,
}

/// The variance of the weighted sum of `influences` (the delta method).
///
/// With `fixed_classes` the size of each class was chosen, not drawn, so only the spread within a class counts.
pub fn variance(influences: &[Influence], fixed_classes: bool) -> f64 {
    let mean = |positive: bool| {
        let peers = influences
            .iter()
            .filter(|other| !fixed_classes || other.positive == positive);
        let (sum, weight) = peers.fold((0.0, 0.0), |sums, peer| {
            (
                sums.0 + peer.rows.weight * peer.value,
                sums.1 + peer.rows.weight,
            )
        });
        if weight > 0.0 { sum / weight } else { 0.0 }
    };
    let means = [mean(false), mean(true)];
    influences
        .iter()
        .map(|each| each.rows.square * (each.value - means[usize::from(each.positive)]).powi(2))
        .sum()
}

/// The variance of a weighted `sum` over a class of fixed size, from the weighted sum of its terms' `squares`.
pub fn fixed_class_variance(sum: f64, squares: f64, class: Mass) -> f64 {
    // The spread of a small class is too often underestimated; the allowance is set by the coverage simulation.
    let allowance = 1.0 + 8.0 / class.effective();
    (squares - sum * sum / class.weight).max(0.0) * class.square / class.weight * allowance
}

/// The variance of a sum to which each row adds `influence(outcome, its chance of being above each edge)`.
pub fn variance_at<const N: usize>(
    ranking: &Ranking,
    edges: [Edge; N],
    influence: impl Fn(f64, [f64; N]) -> f64,
) -> f64 {
    let influences = zones(ranking, edges).flat_map(|(rows, chances)| {
        [
            Influence {
                positive: true,
                rows: rows.positives,
                value: influence(1.0, chances),
            },
            Influence {
                positive: false,
                rows: rows.negatives,
                value: influence(0.0, chances),
            },
        ]
    });
    variance(&influences.collect::<Vec<_>>(), ranking.restated)
}

/// The stretches that no edge falls inside, each with its rows' chance of being above each edge.
fn zones<const N: usize>(
    ranking: &Ranking,
    edges: [Edge; N],
) -> impl Iterator<Item = (Selection, [f64; N])> {
    let ends = ranking.zone_ends(&edges);
    (1..ends.len()).map(move |zone| {
        let rows = ranking
            .above(ends[zone])
            .without(ranking.above(ends[zone - 1]));
        (rows, edges.map(|edge| edge.chance_above(ends[zone])))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn wilsons_interval_is_that_of_statsmodels() {
        let (some, none) = (wilson(0.15, 20.0, Z), wilson(0.0, 20.0, Z));
        close(some.0, 0.052368745896216595);
        close(some.1, 0.36041886474075696);
        close(none.0, 0.0);
        close(none.1, 0.1611251580528194);
    }

    #[test]
    fn a_part_of_a_tie_is_known_as_well_as_the_whole() {
        let tie = counted(&[(0.5, 20, 3)]);
        close(
            rate_between(&tie, Edge::start(), tie.edge_at(5.0), Z).high,
            0.36041886474075696,
        );
    }
}
