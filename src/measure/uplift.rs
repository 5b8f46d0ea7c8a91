//! What a treatment caused, along a ranking of treated and control rows together.
//!
//! The Qini curve (Radcliffe 2007) and its area follow scikit-uplift. A difference of two rates has Newcombe's (1998)
//! hybrid score interval.

use serde::Serialize;

use super::curve::{self, DRAWN_DIGITS};
use super::distributions::two_sided_p;
use super::interval::{self, Estimate};
use super::{bins, ratio, significant};
use crate::ranking::{Class, Cut, Edge, Ranking, Selection};

/// A ranking of both arms, and of each.
#[derive(Debug)]
pub struct Arms<'a> {
    pub both: &'a Ranking,
    pub treated: &'a Ranking,
    pub control: &'a Ranking,
    /// How many of the first n positives, and of the first n negatives, are treated.
    treated_among: [Vec<u32>; 2],
}

#[derive(Debug, Clone, Serialize)]
pub struct Uplift {
    /// The treated rate less the control rate; None if an arm is empty.
    pub overall: Option<f64>,
    pub all: Effect,
    pub qini_auc: Option<f64>,
    /// The test that the effect is larger among better scores than a random pick would give.
    pub targeting_z: Option<f64>,
    pub targeting_p: Option<f64>,
    pub bins: Vec<Effect>,
    /// From the top, down to each of the spec's depths.
    pub depths: Vec<Effect>,
    pub curve: QiniCurve,
}

/// The two arms within a stretch of the ranking. The estimates are None if it lacks an arm.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Effect {
    pub share: f64,
    pub treated: f64,
    pub control: f64,
    pub treated_rate: Option<f64>,
    pub control_rate: Option<f64>,
    pub uplift: Estimate,
    /// The positives among the treated rows that would not have come without treatment.
    pub incremental: Estimate,
    pub min_score: f64,
    pub max_score: f64,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct QiniCurve {
    pub share: Vec<f64>,
    pub incremental: Vec<f64>,
}

impl<'a> Arms<'a> {
    pub fn new(
        both: &'a Ranking,
        treated: &'a Ranking,
        control: &'a Ranking,
        is_treated: &[bool],
    ) -> Self {
        let running = |class: &Class| {
            let mut count = 0;
            let after = class.rows.iter().map(|&row| {
                count += u32::from(is_treated[row as usize]);
                count
            });
            [0].into_iter().chain(after).collect()
        };
        Self {
            both,
            treated,
            control,
            treated_among: [running(&both.positives), running(&both.negatives)],
        }
    }

    /// An edge of both arms, as an edge of the treated and of the control arm.
    #[inline]
    pub fn edges(&self, edge: Edge) -> [Edge; 2] {
        let split = |cut: Cut| {
            let positives = self.treated_among[0][cut.positives as usize];
            let negatives = self.treated_among[1][cut.negatives as usize];
            [
                Cut {
                    positives,
                    negatives,
                },
                Cut {
                    positives: cut.positives - positives,
                    negatives: cut.negatives - negatives,
                },
            ]
        };
        let (before, after) = (split(edge.before), split(edge.after));
        [0, 1].map(|arm| Edge {
            before: before[arm],
            after: after[arm],
            fraction: edge.fraction,
        })
    }

    #[inline]
    pub fn select(&self, edge: Edge) -> [Selection; 2] {
        let [treated, control] = self.edges(edge);
        [self.treated.select(treated), self.control.select(control)]
    }

    fn effect(&self, from: Edge, to: Edge, z: f64) -> Effect {
        let (above, through) = (self.select(from), self.select(to));
        let [treated, control] = [0, 1].map(|arm| through[arm].without(above[arm]));
        let (upper, lower) = (self.edges(from), self.edges(to));
        let rates = [(self.treated, 0), (self.control, 1)]
            .map(|(ranking, arm)| interval::rate_between(ranking, upper[arm], lower[arm], z));
        let uplift = difference(rates[0], rates[1]).unwrap_or_default();
        let (min_score, max_score) = bins::score_range(self.both, from.before, to.after);
        Effect {
            share: (treated.all().weight + control.all().weight) / self.both.total().all().weight,
            treated: treated.all().weight,
            control: control.all().weight,
            treated_rate: rates[0].value,
            control_rate: rates[1].value,
            uplift,
            incremental: uplift.map(|rate| rate * treated.all().weight),
            min_score,
            max_score,
        }
    }
}

fn difference(a: Estimate, b: Estimate) -> Option<Estimate> {
    let (x, y) = (a.value?, b.value?);
    let ends = (
        x - y - libm::hypot(x - a.low?, b.high? - y),
        x - y + libm::hypot(a.high? - x, y - b.low?),
    );
    Some(Estimate::between(x - y, ends))
}

#[inline]
fn qini([treated, control]: [Selection; 2]) -> f64 {
    let scaled = if control.all().weight > 0.0 {
        control.rate() * treated.all().weight
    } else {
        0.0
    };
    treated.positives.weight - scaled
}

pub fn uplift(arms: &Arms, bin_edges: &[Edge], depth_edges: &[Edge], z: f64) -> Uplift {
    let all = arms.effect(Edge::start(), arms.both.end().into(), z);
    let (qini_auc, targeting_z) = if all.uplift.value.is_some() {
        area_and_test(arms)
    } else {
        (None, None)
    };
    let mut curve = QiniCurve::default();
    for edge in curve::grid(arms.both, depth_edges.iter().copied()) {
        let rows = arms.select(edge);
        if rows.iter().all(|arm| arm.all().weight > 0.0) {
            let share = arms.both.select(edge).all().weight / arms.both.total().all().weight;
            curve.share.push(significant(share, DRAWN_DIGITS));
            curve
                .incremental
                .push(significant(qini(rows), DRAWN_DIGITS));
        }
    }
    Uplift {
        overall: all.uplift.value,
        all,
        qini_auc,
        targeting_z,
        targeting_p: targeting_z.map(two_sided_p),
        bins: bin_edges
            .windows(2)
            .map(|pair| arms.effect(pair[0], pair[1], z))
            .collect(),
        depths: depth_edges
            .iter()
            .map(|&edge| arms.effect(Edge::start(), edge, z))
            .collect(),
        curve,
    }
}

/// The Qini area, and the z of its linear form: how much more the outcome rises with rank when treated.
fn area_and_test(arms: &Arms) -> (Option<f64>, Option<f64>) {
    let totals = arms.select(arms.both.end().into());
    let weight = arms.both.total().all().weight;
    // For each arm and class: the sums of w·h, w²·h and w²·h², with h the height in the ranking from -1/2 to 1/2.
    let mut heights = [[[0.0; 3]; 2]; 2];
    let (mut area, mut above, mut last) = (0.0, [Selection::default(); 2], (0.0, 0.0));
    for cut in arms.both.cuts() {
        let through = arms.select(cut.into());
        let point = (
            through[0].all().weight + through[1].all().weight,
            qini(through),
        );
        area += (point.0 - last.0) * (point.1 + last.1) / 2.0;
        let height = 0.5 - (point.0 + last.0) / (2.0 * weight);
        for arm in 0..2 {
            let step = through[arm].without(above[arm]);
            for (sums, rows) in heights[arm]
                .iter_mut()
                .zip([step.negatives, step.positives])
            {
                *sums = [
                    sums[0] + rows.weight * height,
                    sums[1] + rows.square * height,
                    sums[2] + rows.square * height * height,
                ];
            }
        }
        (above, last) = (through, point);
    }
    // The perfect ranking takes the treated positives first and the control positives last.
    let (caused, lost) = (totals[0].positives.weight, totals[1].positives.weight);
    let perfect =
        caused * caused / 2.0 + (weight - caused - lost) * caused + lost * (caused + last.1) / 2.0;
    let random = weight * last.1 / 2.0;

    let [(treated, treated_variance), (control, control_variance)] = [0, 1].map(|arm| {
        let (rows, [negatives, positives]) = (totals[arm], heights[arm]);
        let (rate, weight) = (rows.rate(), rows.all().weight);
        let covariance = (positives[0] * (1.0 - rate) - negatives[0] * rate) / weight;
        let squares = |sums: [f64; 3], residual: f64, square: f64| {
            residual * residual * sums[2] - 2.0 * residual * covariance * sums[1]
                + covariance * covariance * square
        };
        let spread = squares(positives, 1.0 - rate, rows.positives.square)
            + squares(negatives, -rate, rows.negatives.square);
        (covariance, spread / (weight * weight))
    });
    let variance = Some(treated_variance + control_variance)
        .filter(|&variance| variance > super::auc::NO_VARIANCE);
    (
        ratio(area - random, perfect - random),
        variance.map(|variance| (treated - control) / variance.sqrt()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn a_difference_has_the_newcombe_interval_of_statsmodels() {
        let [a, b] = [(56.0, 70.0), (48.0, 80.0)].map(|(found, rows)| {
            Estimate::between(found / rows, interval::wilson(found / rows, rows, Z))
        });
        close(difference(a, b).unwrap().low, 0.05243147240236498);
        close(difference(a, b).unwrap().high, 0.33387265403690614);
    }
}
