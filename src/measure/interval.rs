//! What the intervals share: Wilson's form, and the variance of a figure read at an estimated edge.

use serde::Serialize;

use crate::ranking::{Edge, Mass, PerClass, Ranking, Selection};

/// A variance below this is the rounding of a true zero.
pub const NO_VARIANCE: f64 = 1e-27;

/// The two ends of a confidence interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// None unless both ends are known.
    pub fn of(low: Option<f64>, high: Option<f64>) -> Option<Self> {
        Some(Self::new(low?, high?))
    }
}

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
        match variance {
            Some(variance) if variance > 0.0 && variance.is_finite() => {
                let margin = z * variance.sqrt();
                Self::within(
                    value,
                    Interval {
                        low: value - margin,
                        high: value + margin,
                    },
                )
            }
            _ => Self {
                value: Some(value),
                ..Self::default()
            },
        }
    }

    pub(crate) fn within(value: f64, Interval { low, high }: Interval) -> Self {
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

    pub(crate) fn interval(self) -> Option<Interval> {
        Interval::of(self.low, self.high)
    }
}

/// Wilson's score interval for a share seen in `size` rows (Wilson 1927).
pub fn wilson(share: f64, size: f64, z: f64) -> Interval {
    // No rows at all give the whole range, and no division by zero.
    const NO_ROWS: f64 = 1e-9;
    let share = share.clamp(0.0, 1.0);
    let pull = z * z / size.max(NO_ROWS);
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    Interval {
        low: (centre - margin).clamp(0.0, share),
        high: (centre + margin).clamp(share, 1.0),
    }
}

/// Wilson's interval at the size that gives `variance`, or at the size of `rows` where the variance says nothing.
pub fn wilson_with_variance(share: f64, variance: f64, rows: Mass, z: f64) -> Interval {
    const ROUNDING: f64 = 1e-12;
    let spread = share * (1.0 - share);
    let informative = spread > ROUNDING && variance * rows.effective() > spread * ROUNDING;
    let size = if informative {
        spread / variance
    } else {
        rows.effective()
    };
    wilson(share, size, z)
}

/// The number of unweighted rows that would say as much as `rows` about a rate near `rate`.
///
/// This is Kish's size. With `true_rate` the classes weigh differently by design, which Kish's size does not know.
pub fn effective_size(rows: Selection, rate: f64, whole: &Ranking) -> f64 {
    if whole.positives.factor == whole.negatives.factor || !whole.has_both_classes() {
        return rows.all().effective();
    }
    let total = whole.total();
    let positive = total.positives.square / total.positives.weight;
    let negative = total.negatives.square / total.negatives.weight;
    rows.all().weight / ((1.0 - rate) * positive + rate * negative)
}

/// The rate of some rows of `whole` that were not chosen by their rank.
pub fn rate(rows: Selection, whole: &Ranking, z: f64) -> Estimate {
    if rows.all().weight <= 0.0 {
        return Estimate::default();
    }
    let size = if whole.restated {
        size_within_fixed_classes(rows, whole.total())
    } else {
        effective_size(rows, rows.rate(), whole)
    };
    Estimate::within(rows.rate(), wilson(rows.rate(), size.abs(), z))
}

/// The more of each class the rows hold, the more of their rate `true_rate` has fixed.
fn size_within_fixed_classes(rows: Selection, total: Selection) -> f64 {
    let free = |rows: Mass, class: Mass, rate: f64| {
        (1.0 - rate) * class.square / class.weight * (1.0 - rows.weight / class.weight)
    };
    let of_positives = free(rows.positives, total.positives, rows.rate());
    let of_negatives = free(rows.negatives, total.negatives, 1.0 - rows.rate());
    rows.all().weight / (of_positives + of_negatives)
}

/// The rate between two given edges. A part of a tie has the rate of the whole tie, and is known as well as that.
pub fn rate_between(ranking: &Ranking, from: Edge, to: Edge, z: f64) -> Estimate {
    let rows = ranking.between(from, to);
    if rows.all().weight <= 0.0 {
        return Estimate::default();
    }
    let mut if_picked = 0.0;
    let mut if_shared = 0.0;
    for (zone, [above, within]) in zones(ranking, [from, to]) {
        let part = within - above;
        if_picked += zone.all().square * part;
        if_shared += zone.all().square * part.powi(2);
    }
    let size = effective_size(rows, rows.rate(), ranking) * if_picked / if_shared;
    Estimate::within(rows.rate(), wilson(rows.rate(), size, z))
}

/// The two edges of a window around `edge`, in which the rate at the edge is estimated.
///
/// It narrows with the cube root of the sample's size, which balances noise against the slope of the rate.
pub fn window(ranking: &Ranking, edge: Edge) -> (Edge, Edge) {
    // At 1,000 rows, the window around the top decile is then about one decile wide.
    const WIDTH: f64 = 1.5;
    // It stops short of the nearer end of the ranking, where the rate changes fastest.
    const MOST_OF_THE_WAY: f64 = 0.75;
    let total = ranking.total().all();
    let share = ranking.select(edge).all().weight / total.weight;
    let wanted = WIDTH * (share * (1.0 - share)).max(0.0).sqrt() / libm::cbrt(total.effective());
    let half = wanted.min(share.min(1.0 - share) * MOST_OF_THE_WAY);
    let from = ranking.edge_at((share - half) * total.weight);
    let to = ranking.edge_at((share + half) * total.weight);
    (from, to)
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
    let mean_around = |positive: bool| {
        mean(
            influences
                .iter()
                .filter(|other| !fixed_classes || other.positive == positive),
        )
    };
    let means = PerClass {
        positives: mean_around(true),
        negatives: mean_around(false),
    };
    influences
        .iter()
        .map(|each| each.rows.square * (each.value - means.of(each.positive)).powi(2))
        .sum()
}

fn mean<'a>(influences: impl Iterator<Item = &'a Influence>) -> f64 {
    let mut sum = 0.0;
    let mut weight = 0.0;
    for each in influences {
        sum += each.rows.weight * each.value;
        weight += each.rows.weight;
    }
    if weight > 0.0 { sum / weight } else { 0.0 }
}

/// The variance of a weighted `sum` over a class of fixed size, from the weighted sum of its terms' `squares`.
pub fn fixed_class_variance(sum: f64, squares: f64, class: Mass) -> f64 {
    // The spread of a small class is too often underestimated; the allowance is set by the coverage simulation.
    const ALLOWANCE: f64 = 8.0;
    let allowance = 1.0 + ALLOWANCE / class.effective();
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
        let some = wilson(0.15, 20.0, Z);
        let none = wilson(0.0, 20.0, Z);
        close(some.low, 0.052368745896216595);
        close(some.high, 0.36041886474075696);
        close(none.low, 0.0);
        close(none.high, 0.1611251580528194);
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
