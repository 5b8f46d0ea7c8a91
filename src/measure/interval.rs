//! What the intervals share: Wilson's form, and the variance of a figure read at an estimated edge.

use serde::Serialize;

use super::design::Design;
use super::trials::Trials;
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

    /// A figure with no interval.
    pub(crate) fn bare(value: Option<f64>) -> Self {
        Self {
            value,
            ..Self::default()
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

/// Wilson's interval for the rate of `rows`, had they told `precision` times as much as they do alone.
///
/// `weights` are those of one effective row of each class.
fn wilson_of_rows(rows: Selection, weights: PerClass<f64>, precision: f64, z: f64) -> Interval {
    let trials = Trials::with_weights(rows, weights).times(precision);
    let chances = wilson(trials.share, trials.size, z);
    let rate = rows.rate().clamp(0.0, 1.0);
    Interval {
        low: trials.rate_at(chances.low).min(rate),
        high: trials.rate_at(chances.high).max(rate),
    }
}

/// The same, where the way that the rows were chosen gives their rate this `variance`, unless that says nothing.
pub fn wilson_with_variance(
    rows: Selection,
    weights: PerClass<f64>,
    variance: f64,
    z: f64,
) -> Interval {
    const ROUNDING: f64 = 1e-12;
    let alone = rate_variance(rows);
    let informative = rows.rate() * (1.0 - rows.rate()) > ROUNDING && variance > alone * ROUNDING;
    let precision = if informative { alone / variance } else { 1.0 };
    wilson_of_rows(rows, weights, precision, z)
}

/// The sandwich variance of the rate of `rows`.
pub fn rate_variance(rows: Selection) -> f64 {
    let of_positives = rows.positives.square * (1.0 - rows.rate()).powi(2);
    let of_negatives = rows.negatives.square * rows.rate().powi(2);
    (of_positives + of_negatives) / rows.all().weight.powi(2)
}

/// The rate of some rows of `whole` that were not chosen by their rank.
pub fn rate(rows: Selection, whole: &Ranking, z: f64) -> Estimate {
    if rows.all().weight <= 0.0 {
        return Estimate::default();
    }
    let precision = if whole.restated {
        precision_within_fixed_classes(rows, whole.total())
    } else {
        1.0
    };
    let weights = Design::of(whole).row_weights(rows);
    Estimate::within(rows.rate(), wilson_of_rows(rows, weights, precision, z))
}

/// The rate of a whole group that has no scores, such as one arm of a test.
pub fn rate_of_unranked(rows: Selection, z: f64) -> Estimate {
    let weights = Design::of_unranked(rows).row_weights(rows);
    Estimate::within(rows.rate(), wilson_of_rows(rows, weights, 1.0, z))
}

/// The more of each class the rows hold, the more of their rate `true_rate` has fixed.
fn precision_within_fixed_classes(rows: Selection, total: Selection) -> f64 {
    let weight = rows.all().weight;
    let free = |rows: Mass, class: Mass, residual: f64| {
        let held = rows.weight / class.weight;
        let inside = rows.square * (1.0 - held).powi(2);
        let outside = (class.square - rows.square).max(0.0) * held.powi(2);
        (inside + outside) * (residual / weight).powi(2)
    };
    let of_positives = free(rows.positives, total.positives, 1.0 - rows.rate());
    let of_negatives = free(rows.negatives, total.negatives, rows.rate());
    let alone = rate_variance(rows);
    if alone > 0.0 {
        alone / (of_positives + of_negatives)
    } else {
        1.0
    }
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
    let weights = Design::of(ranking).row_weights(rows);
    let interval = wilson_of_rows(rows, weights, if_picked / if_shared, z);
    Estimate::within(rows.rate(), interval)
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
