//! Logistic recalibration: the outcome regressed on the logit of the score (Cox 1958).

use super::sandwich::{Figure, Sandwich, Term};
use crate::ranking::{Class, Mass, Ranking};

/// Scores are pooled in cells this wide on the logit scale, which moves the fit by less than 1e-8.
const CELL_WIDTH: f64 = 1.0 / 256.0;
/// A fit has settled once a step is shorter than this.
const SETTLED: f64 = 1e-8;
/// A fit that takes more steps has no finite answer.
const MOST_STEPS: usize = 200;
/// A longer step would take every fitted rate to 0 or 1, where nothing more can be learnt.
const LONGEST_STEP: f64 = 50.0;
/// More halvings of a step than a float has bits.
const HALVINGS: i32 = 60;
/// A step may raise the loss by this share, which is rounding.
const ROUNDING: f64 = 1e-12;

/// The scores strictly between 0 and 1, reduced so that fitting takes no pass over the rows.
///
/// Each cell becomes two nodes that keep its weight, mean and variance.
#[derive(Debug)]
pub struct Logits {
    nodes: Vec<Node>,
    sandwich: Sandwich,
}

/// Rows of one class at one score.
#[derive(Debug, Clone, Copy)]
pub struct Scored {
    pub score: f64,
    pub rows: Mass,
    pub positive: bool,
}

/// Rows of one class at one logit.
#[derive(Debug, Clone, Copy)]
struct Node {
    logit: f64,
    rows: Mass,
    outcome: f64,
}

/// A line on the logit scale, or a change to one.
#[derive(Debug, Clone, Copy)]
struct Line {
    intercept: f64,
    slope: f64,
}

impl Line {
    /// The scores as they stand.
    const AS_GIVEN: Self = Self {
        intercept: 0.0,
        slope: 1.0,
    };

    fn at(self, logit: f64) -> f64 {
        self.intercept + self.slope * logit
    }

    fn rate_at(self, logit: f64) -> f64 {
        1.0 / (1.0 + libm::exp(-self.at(logit)))
    }

    fn moved(self, change: Self, times: f64) -> Self {
        Self {
            intercept: self.intercept + times * change.intercept,
            slope: self.slope + times * change.slope,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Slope {
    Free,
    FixedAtOne,
}

/// The inverse of the information matrix.
#[derive(Debug, Clone, Copy)]
struct Covariance {
    intercept: f64,
    both: f64,
    slope: f64,
}

struct Fit {
    intercept: Figure,
    slope: Figure,
}

impl Logits {
    pub fn of(ranking: &Ranking, sandwich: Sandwich) -> Self {
        let mut nodes = nodes_of(ranking, &ranking.positives, 1.0);
        nodes.extend(nodes_of(ranking, &ranking.negatives, 0.0));
        Self { nodes, sandwich }
    }

    pub fn cells(&self) -> impl Iterator<Item = Scored> {
        self.nodes.iter().map(|node| Scored {
            score: Line::AS_GIVEN.rate_at(node.logit),
            rows: node.rows,
            positive: node.outcome == 1.0,
        })
    }

    /// The sum of the log losses.
    pub fn log_loss(&self) -> f64 {
        self.loss(Line::AS_GIVEN)
    }

    /// The intercept with the logit as offset.
    pub fn intercept(&self) -> Option<Figure> {
        let has = |outcome| self.of_class(outcome).next().is_some();
        if !has(0.0) || !has(1.0) {
            return None;
        }
        Some(self.fit(Slope::FixedAtOne)?.intercept)
    }

    /// The slope with a free intercept. It has no finite value unless the classes overlap.
    pub fn slope(&self) -> Option<Figure> {
        let logits = |outcome| self.of_class(outcome).map(|node| node.logit);
        let lowest = |outcome| logits(outcome).fold(f64::INFINITY, f64::min);
        let highest = |outcome| logits(outcome).fold(f64::NEG_INFINITY, f64::max);
        let overlap = highest(0.0) > lowest(1.0) && highest(1.0) > lowest(0.0);
        if !overlap {
            return None;
        }
        Some(self.fit(Slope::Free)?.slope)
    }

    fn of_class(&self, outcome: f64) -> impl Iterator<Item = &Node> {
        self.nodes
            .iter()
            .filter(move |node| node.outcome == outcome)
    }

    fn loss(&self, line: Line) -> f64 {
        let loss = |node: &Node| {
            let against = line.at(node.logit) * (1.0 - 2.0 * node.outcome);
            node.rows.weight * (against.max(0.0) + libm::log1p(libm::exp(-against.abs())))
        };
        self.nodes.iter().map(loss).sum()
    }

    /// Newton's method, with a step halved until it lowers the loss.
    fn fit(&self, slope: Slope) -> Option<Fit> {
        let mut line = match slope {
            Slope::Free => Line {
                intercept: 0.0,
                slope: 0.0,
            },
            Slope::FixedAtOne => Line::AS_GIVEN,
        };
        let mut loss = self.loss(line);
        for _ in 0..MOST_STEPS {
            let (step, covariance) = self.newton_step(line, slope);
            let length = step.intercept.abs() + step.slope.abs();
            if length < SETTLED {
                return Some(self.settled(line, step, covariance));
            }
            let longest = (LONGEST_STEP / length).min(1.0);
            (line, loss) = (0..HALVINGS)
                .map(|halvings| line.moved(step, libm::scalbn(longest, -halvings)))
                .map(|next| (next, self.loss(next)))
                .find(|&(_, next_loss)| next_loss <= loss * (1.0 + ROUNDING))?;
        }
        None
    }

    fn newton_step(&self, line: Line, slope: Slope) -> (Line, Covariance) {
        let mut gradient = Line {
            intercept: 0.0,
            slope: 0.0,
        };
        let mut on_intercept = 0.0;
        let mut on_both = 0.0;
        let mut on_slope = 0.0;
        for node in &self.nodes {
            let fitted = line.rate_at(node.logit);
            let residual = node.rows.weight * (node.outcome - fitted);
            let information = node.rows.weight * fitted * (1.0 - fitted);
            gradient.intercept += residual;
            gradient.slope += residual * node.logit;
            on_intercept += information;
            on_both += information * node.logit;
            on_slope += information * node.logit.powi(2);
        }
        let determinant = on_intercept * on_slope - on_both * on_both;
        let covariance = match slope {
            Slope::Free => Covariance {
                intercept: on_slope / determinant,
                both: -on_both / determinant,
                slope: on_intercept / determinant,
            },
            Slope::FixedAtOne => Covariance {
                intercept: 1.0 / on_intercept,
                both: 0.0,
                slope: 0.0,
            },
        };
        let step = Line {
            intercept: covariance.intercept * gradient.intercept + covariance.both * gradient.slope,
            slope: covariance.both * gradient.intercept + covariance.slope * gradient.slope,
        };
        (step, covariance)
    }

    fn settled(&self, line: Line, last_step: Line, covariance: Covariance) -> Fit {
        let fitted = line.moved(last_step, 1.0);
        let on_intercept = Line {
            intercept: covariance.intercept,
            slope: covariance.both,
        };
        let on_slope = Line {
            intercept: covariance.both,
            slope: covariance.slope,
        };
        let figure = |value, as_counts, leverage| {
            self.sandwich
                .figure(value, as_counts, &self.terms(line, leverage))
        };
        Fit {
            intercept: figure(fitted.intercept, covariance.intercept, on_intercept),
            slope: figure(fitted.slope, covariance.slope, on_slope),
        }
    }

    /// `leverage` gives how far a residual at each logit moves a coefficient.
    fn terms(&self, line: Line, leverage: Line) -> Vec<Term> {
        let term = |node: &Node| Term {
            positive: node.outcome == 1.0,
            rows: node.rows,
            chance: line.rate_at(node.logit),
            leverage: leverage.at(node.logit),
        };
        self.nodes.iter().map(term).collect()
    }
}

fn nodes_of(ranking: &Ranking, class: &Class, outcome: f64) -> Vec<Node> {
    let mut scores = class
        .ties(0..class.len())
        .map(|(key, rows)| (ranking.score(key), rows))
        .filter(|&(score, rows)| score > 0.0 && score < 1.0 && rows.weight > 0.0)
        .peekable();
    let mut nodes = Vec::new();
    while let Some(&(top, _)) = scores.peek() {
        let mut cell = Mass::default();
        let mut sum = 0.0;
        let mut squares = 0.0;
        while let Some(&(score, rows)) = scores.peek() {
            let offset = logit_offset(score, top);
            if offset.abs() > CELL_WIDTH {
                break;
            }
            cell = cell + rows;
            sum += rows.weight * offset;
            squares += rows.weight * offset * offset;
            scores.next();
        }
        let mean = sum / cell.weight;
        let spread = (squares / cell.weight - mean * mean).max(0.0).sqrt();
        let middle = libm::log(top / (1.0 - top)) + mean;
        nodes.extend([-spread, spread].map(|side| Node {
            logit: middle + side,
            rows: cell.part(0.5),
            outcome,
        }));
    }
    nodes
}

/// The logit of `score` less that of `top`. Within a cell the odds barely differ, so three terms of a series stand in
/// for the logarithm.
#[inline]
fn logit_offset(score: f64, top: f64) -> f64 {
    let odds_for = score / top * (1.0 - top);
    let odds_against = 1.0 - score;
    let half = (odds_for - odds_against) / (odds_for + odds_against);
    2.0 * half * (1.0 + half * half * (1.0 / 3.0 + half * half / 5.0))
}
