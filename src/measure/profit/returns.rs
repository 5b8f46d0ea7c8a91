//! What contacting a stretch of the ranking brings: all its responses, or only those that the contact causes.

use crate::measure::interval::{variance_at, window};
use crate::measure::ratio;
use crate::measure::uplift::Arms;
use crate::ranking::{Class, Cut, Edge, Ranking};

#[derive(Debug, Clone, Copy)]
pub struct Got {
    pub rows: f64,
    pub responses: f64,
    /// The responses' amounts, or their number where all are worth the same.
    pub worth: f64,
}

pub trait Returns {
    fn ranking(&self) -> &Ranking;
    /// The cuts at which profit can peak.
    fn turning_points(&self) -> impl Iterator<Item = Cut>;
    /// None where there is no estimate.
    fn between(&self, from: Edge, to: Edge) -> Option<Got>;
    #[inline]
    fn above(&self, edge: Edge) -> Option<Got> {
        self.between(Edge::start(), edge)
    }
    /// The variance of the worth above `edge`.
    fn variance(&self, edge: Edge) -> f64;
    /// The variance that the rows between two edges add to the curve of worth.
    fn roughness(&self, from: Edge, to: Edge) -> f64;
    /// The mean worth of a response.
    fn mean_worth(&self) -> f64;
}

/// Every response counts.
#[derive(Debug, Clone, Copy)]
pub struct Observed<'a> {
    pub ranking: &'a Ranking,
    /// The ranking's positives, weighing what each is worth.
    pub worth: &'a Class,
}

impl Observed<'_> {
    #[inline(always)]
    fn got(&self, from: Edge, to: Edge) -> Got {
        let worth = |edge: Edge| edge.blend(|cut| self.worth.first(cut.positives).weight);
        let rows = self.ranking.between(from, to);
        Got {
            rows: rows.all().weight,
            responses: rows.positives.weight,
            worth: worth(to) - worth(from),
        }
    }

    /// The variance of the worth above `edge`, less `per_row` for each row there.
    fn variance_around(&self, edge: Edge, per_row: f64) -> f64 {
        let (got, positives) = (
            self.got(Edge::start(), edge),
            self.ranking.select(edge).positives,
        );
        let mean = ratio(got.worth, got.responses).unwrap_or(0.0);
        let of_responses = variance_at(self.ranking, [edge], |outcome, [selected]| {
            (outcome * mean - per_row) * selected
        });
        let of_amounts = edge.blend(|cut| self.worth.first(cut.positives).square)
            - mean * mean * positives.square;
        of_responses + of_amounts.max(0.0)
    }
}

impl Returns for Observed<'_> {
    fn ranking(&self) -> &Ranking {
        self.ranking
    }

    fn turning_points(&self) -> impl Iterator<Item = Cut> {
        self.ranking.corners().iter().copied()
    }

    #[inline]
    fn between(&self, from: Edge, to: Edge) -> Option<Got> {
        Some(self.got(from, to))
    }

    fn variance(&self, edge: Edge) -> f64 {
        let (from, to) = window(self.ranking, edge);
        let around = self.got(from, to);
        self.variance_around(edge, ratio(around.worth, around.rows).unwrap_or(0.0))
    }

    fn roughness(&self, from: Edge, to: Edge) -> f64 {
        let squares = |edge: Edge| edge.blend(|cut| self.worth.first(cut.positives).square);
        let (got, rows) = (self.got(from, to), self.ranking.between(from, to));
        let mean = ratio(got.worth, got.rows).unwrap_or(0.0);
        let of_positives = squares(to)
            - squares(from)
            - 2.0 * mean * got.worth * ratio(rows.positives.square, got.responses).unwrap_or(0.0);
        (of_positives + mean * mean * rows.all().square).max(0.0)
    }

    fn mean_worth(&self) -> f64 {
        self.worth.total().weight / self.ranking.positives.total().weight
    }
}

/// Only what treated rows bring beyond the control group counts, restated to treating every row.
#[derive(Debug, Clone, Copy)]
pub struct Caused<'a> {
    pub arms: &'a Arms<'a>,
    pub treated: Observed<'a>,
    pub control: Observed<'a>,
}

impl Returns for Caused<'_> {
    fn ranking(&self) -> &Ranking {
        self.arms.both
    }

    fn turning_points(&self) -> impl Iterator<Item = Cut> {
        self.arms.both.cuts()
    }

    #[inline(always)]
    fn between(&self, from: Edge, to: Edge) -> Option<Got> {
        let (from, to) = (self.arms.edges(from), self.arms.edges(to));
        let (treated, control) = (
            self.treated.got(from[0], to[0]),
            self.control.got(from[1], to[1]),
        );
        let rows = treated.rows + control.rows;
        let (as_treated, as_control) = (ratio(rows, treated.rows)?, ratio(rows, control.rows)?);
        Some(Got {
            rows,
            responses: treated.responses * as_treated - control.responses * as_control,
            worth: treated.worth * as_treated - control.worth * as_control,
        })
    }

    fn variance(&self, edge: Edge) -> f64 {
        let rows = self.arms.both.select(edge).all().weight;
        let of_arm = |(arm, edge): (Observed, Edge)| {
            let got = arm.got(Edge::start(), edge);
            arm.variance_around(edge, got.worth / got.rows) * (rows / got.rows).powi(2)
        };
        [self.treated, self.control]
            .into_iter()
            .zip(self.arms.edges(edge))
            .map(of_arm)
            .sum()
    }

    fn roughness(&self, from: Edge, to: Edge) -> f64 {
        let (from, to) = (self.arms.edges(from), self.arms.edges(to));
        let of_arm = |(arm, index): (Observed, usize)| {
            let scale = self.arms.both.total().all().weight / arm.ranking.total().all().weight;
            arm.roughness(from[index], to[index]) * scale * scale
        };
        of_arm((self.treated, 0)) + of_arm((self.control, 1))
    }

    fn mean_worth(&self) -> f64 {
        self.treated.mean_worth()
    }
}
