//! Logistic recalibration: the outcome regressed on the logit of the score (Cox 1958).

use super::interval::fixed_class_variance;
use crate::ranking::{Ranking, Selection};

/// Scores are pooled in cells this wide on the logit scale, which moves the fit by less than 1e-8.
const CELL: f64 = 1.0 / 256.0;

/// Rows of one class at one logit.
#[derive(Debug, Clone, Copy)]
struct Node {
    logit: f64,
    weight: f64,
    outcome: f64,
}

impl Node {
    fn fitted(&self, intercept: f64, slope: f64) -> f64 {
        1.0 / (1.0 + libm::exp(-(intercept + slope * self.logit)))
    }
}

/// The scores strictly between 0 and 1, reduced so that fitting takes no pass over the rows.
///
/// Each cell becomes two nodes that keep its weight, mean and variance.
#[derive(Debug)]
pub struct Logits {
    nodes: Vec<Node>,
    total: Selection,
    fixed_classes: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Coefficient {
    pub value: f64,
    pub variance: f64,
}

impl Logits {
    pub fn of(ranking: &Ranking) -> Self {
        let mut nodes = Vec::new();
        for (class, outcome) in [(&ranking.positives, 1.0), (&ranking.negatives, 0.0)] {
            let mut scores = (class.ties(0..class.len()))
                .map(|(key, weight)| (ranking.score(key), weight))
                .filter(|&(score, weight)| score > 0.0 && score < 1.0 && weight > 0.0)
                .peekable();
            while let Some(&(top, _)) = scores.peek() {
                let start = libm::log(top / (1.0 - top));
                let (mut weight, mut sum, mut squares) = (0.0, 0.0, 0.0);
                // Within a cell the odds barely differ, so three terms of a series stand in for the logarithm.
                let offset = |score: f64| {
                    let (a, b) = (score / top * (1.0 - top), 1.0 - score);
                    let half = (a - b) / (a + b);
                    2.0 * half * (1.0 + half * half * (1.0 / 3.0 + half * half / 5.0))
                };
                while let Some((offset, rows)) =
                    scores.peek().map(|&(score, rows)| (offset(score), rows))
                {
                    if offset.abs() > CELL {
                        break;
                    }
                    (weight, sum, squares) = (
                        weight + rows,
                        sum + rows * offset,
                        squares + rows * offset * offset,
                    );
                    scores.next();
                }
                let mean = sum / weight;
                let spread = (squares / weight - mean * mean).max(0.0).sqrt();
                nodes.extend([-spread, spread].map(|side| Node {
                    logit: start + mean + side,
                    weight: weight / 2.0,
                    outcome,
                }));
            }
        }
        Self {
            nodes,
            total: ranking.total(),
            fixed_classes: ranking.restated,
        }
    }

    /// The sum of the log losses.
    pub fn log_loss(&self) -> f64 {
        self.loss(0.0, 1.0)
    }

    /// The intercept with the logit as offset.
    pub fn intercept(&self) -> Option<Coefficient> {
        self.range(0.0).and(self.range(1.0))?;
        self.fit(false).map(|[intercept, _]| intercept)
    }

    /// The slope with a free intercept. It has no finite value unless the classes overlap.
    pub fn slope(&self) -> Option<Coefficient> {
        let (negatives, positives) = (self.range(0.0)?, self.range(1.0)?);
        (negatives.1 > positives.0 && positives.1 > negatives.0)
            .then(|| self.fit(true))?
            .map(|[_, slope]| slope)
    }

    fn range(&self, outcome: f64) -> Option<(f64, f64)> {
        let logits = self
            .nodes
            .iter()
            .filter(|node| node.outcome == outcome)
            .map(|node| (node.logit, node.logit));
        logits.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn loss(&self, intercept: f64, slope: f64) -> f64 {
        let loss = |node: &Node| {
            let against = (intercept + slope * node.logit) * (1.0 - 2.0 * node.outcome);
            node.weight * (against.max(0.0) + libm::log1p(libm::exp(-against.abs())))
        };
        self.nodes.iter().map(loss).sum()
    }

    /// A coefficient's variance, from its `row` of the inverse information and that row's `diagonal` element.
    ///
    /// With fixed classes it is the sandwich estimate; otherwise the model's own, at Kish's size.
    fn variance(&self, intercept: f64, slope: f64, row: [f64; 2], diagonal: f64) -> f64 {
        if !self.fixed_classes {
            return diagonal * self.total.all().square / self.total.all().weight;
        }
        let of_class = |(outcome, class)| {
            let influences = self
                .nodes
                .iter()
                .filter(|node| node.outcome == outcome)
                .map(|node| {
                    (
                        node.weight,
                        (outcome - node.fitted(intercept, slope)) * (row[0] + row[1] * node.logit),
                    )
                });
            let (sum, squares) = influences.fold((0.0, 0.0), |sums, (weight, moved)| {
                (sums.0 + weight * moved, sums.1 + weight * moved * moved)
            });
            fixed_class_variance(sum, squares, class)
        };
        of_class((1.0, self.total.positives)) + of_class((0.0, self.total.negatives))
    }

    /// Newton's method, with a step halved until it lowers the loss.
    fn fit(&self, free_slope: bool) -> Option<[Coefficient; 2]> {
        let (mut intercept, mut slope) = (0.0, if free_slope { 0.0 } else { 1.0 });
        let mut loss = self.loss(intercept, slope);
        for _ in 0..200 {
            let (mut g0, mut g1, mut h00, mut h01, mut h11) = (0.0, 0.0, 0.0, 0.0, 0.0);
            for node in &self.nodes {
                let fitted = node.fitted(intercept, slope);
                let (residual, information) = (
                    node.weight * (node.outcome - fitted),
                    node.weight * fitted * (1.0 - fitted),
                );
                (g0, g1) = (g0 + residual, g1 + residual * node.logit);
                (h00, h01, h11) = (
                    h00 + information,
                    h01 + information * node.logit,
                    h11 + information * node.logit.powi(2),
                );
            }
            let determinant = h00 * h11 - h01 * h01;
            let (v00, v01, v11) = if free_slope {
                (h11 / determinant, -h01 / determinant, h00 / determinant)
            } else {
                (1.0 / h00, 0.0, 0.0)
            };
            let (to_intercept, to_slope) = (v00 * g0 + v01 * g1, v01 * g0 + v11 * g1);
            let length = to_intercept.abs() + to_slope.abs();
            if length < 1e-8 {
                return Some([
                    Coefficient {
                        value: intercept + to_intercept,
                        variance: self.variance(intercept, slope, [v00, v01], v00),
                    },
                    Coefficient {
                        value: slope + to_slope,
                        variance: self.variance(intercept, slope, [v01, v11], v11),
                    },
                ]);
            }
            let steps = (0..60).map(|halvings| libm::scalbn((50.0 / length).min(1.0), -halvings));
            let mut tried = steps
                .map(|step| (intercept + step * to_intercept, slope + step * to_slope))
                .map(|(a, b)| (a, b, self.loss(a, b)));
            (intercept, slope, loss) = tried.find(|next| next.2 <= loss * (1.0 + 1e-12))?;
        }
        None
    }
}
