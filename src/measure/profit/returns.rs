//! What contacting a stretch of the ranking brings: all its responses, or only those that the contact causes.

use std::ops::Add;

use crate::measure::interval::{Interval, variance_at, window};
use crate::measure::ratio;
use crate::measure::uplift::Arms;
use crate::ranking::{Class, Cut, Edge, Mass, Ranking};

/// What a stretch of the ranking holds, before any price is put on it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Takings {
    pub rows: f64,
    pub responses: f64,
    /// The responses' amounts, or their number where all are worth the same.
    pub worth: f64,
}

impl Add for Takings {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            rows: self.rows + other.rows,
            responses: self.responses + other.responses,
            worth: self.worth + other.worth,
        }
    }
}

/// A cut, and what lies above it.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub cut: Cut,
    pub takings: Takings,
}

pub trait Returns {
    fn ranking(&self) -> &Ranking;
    /// The cuts at which profit can peak, of those that select a row and have an estimate.
    fn turning_points(&self) -> impl Iterator<Item = Point>;
    /// None where there is no estimate.
    fn between(&self, from: Edge, to: Edge) -> Option<Takings>;
    #[inline]
    fn above(&self, edge: Edge) -> Option<Takings> {
        self.between(Edge::start(), edge)
    }
    #[inline]
    fn point(&self, cut: Cut) -> Option<Point> {
        let takings = self.above(cut.into())?;
        Some(Point { cut, takings })
    }
    /// The variance of the worth above `edge`.
    fn variance(&self, edge: Edge) -> f64;
    /// The variance that the rows between two edges add to the curve of worth.
    ///
    /// It is no less than it would be if each of them brought `at_least`.
    fn roughness(&self, from: Edge, to: Edge, at_least: f64) -> f64;
    /// The positives of the sample above `edge`, whatever their weights.
    fn sample_positives(&self, edge: Edge) -> f64 {
        self.ranking().select(edge).positives.count
    }
    /// The mean worth of a response.
    fn mean_worth(&self) -> f64;
    /// The share of the noise in the worth that is owed to the number of responses, and not to their sizes.
    ///
    /// It is the squared mean worth over the mean squared worth, so 1 where all are worth the same.
    fn evenness(&self) -> f64;

    /// The least and the most worth that a row can bring.
    fn possible_worth(&self) -> Interval;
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
    fn takings(&self, from: Edge, to: Edge) -> Takings {
        let worth = |edge: Edge| edge.blend(|cut| self.worth.first(cut.positives).weight);
        let rows = self.ranking.between(from, to);
        Takings {
            rows: rows.all().weight,
            responses: rows.positives.weight,
            worth: worth(to) - worth(from),
        }
    }

    /// The variance between two edges if a row brought `mean`, from responses like those of the whole ranking.
    fn roughness_if(&self, from: Edge, to: Edge, mean: f64) -> f64 {
        let all = self.worth.total();
        let rows = self.ranking.between(from, to).all();
        // Rows can weigh more here than in the rest of the ranking, and their responses then do too.
        let heaviness = |rows: Mass| rows.square / rows.weight;
        let heavier = (heaviness(rows) / heaviness(self.ranking.total().all())).max(1.0);
        let response = ratio(all.square, all.weight).unwrap_or(0.0) * heavier;
        mean * (response * rows.weight - mean * rows.square)
    }

    /// The variance of the worth above `edge`, less `per_row` for each row there.
    fn variance_around(&self, edge: Edge, per_row: f64) -> f64 {
        let takings = self.takings(Edge::start(), edge);
        let positives = self.ranking.select(edge).positives;
        let mean = ratio(takings.worth, takings.responses).unwrap_or(0.0);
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

    fn turning_points(&self) -> impl Iterator<Item = Point> {
        let corners = &self.ranking.corners()[1..];
        corners.iter().filter_map(|&cut| self.point(cut))
    }

    #[inline]
    fn between(&self, from: Edge, to: Edge) -> Option<Takings> {
        Some(self.takings(from, to))
    }

    fn variance(&self, edge: Edge) -> f64 {
        let (from, to) = window(self.ranking, edge);
        let around = self.takings(from, to);
        self.variance_around(edge, ratio(around.worth, around.rows).unwrap_or(0.0))
    }

    fn roughness(&self, from: Edge, to: Edge, at_least: f64) -> f64 {
        let squares = |edge: Edge| edge.blend(|cut| self.worth.first(cut.positives).square);
        let takings = self.takings(from, to);
        let rows = self.ranking.between(from, to);
        let mean = ratio(takings.worth, takings.rows).unwrap_or(0.0);
        let of_positives = squares(to)
            - squares(from)
            - 2.0
                * mean
                * takings.worth
                * ratio(rows.positives.square, takings.responses).unwrap_or(0.0);
        let observed = of_positives + mean * mean * rows.all().square;
        observed.max(self.roughness_if(from, to, at_least)).max(0.0)
    }

    fn mean_worth(&self) -> f64 {
        self.worth.total().weight / self.ranking.positives.total().weight
    }

    fn evenness(&self) -> f64 {
        let if_even = self.mean_worth().powi(2) * self.ranking.positives.total().square;
        ratio(if_even, self.worth.total().square).map_or(1.0, |share| share.min(1.0))
    }

    fn possible_worth(&self) -> Interval {
        let has_amounts = !std::ptr::eq(self.worth, &self.ranking.positives);
        Interval::new(0.0, if has_amounts { f64::INFINITY } else { 1.0 })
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

    fn turning_points(&self) -> impl Iterator<Item = Point> {
        self.arms.both.cuts().filter_map(|cut| self.point(cut))
    }

    #[inline(always)]
    fn between(&self, from: Edge, to: Edge) -> Option<Takings> {
        let from = self.arms.edges(from);
        let to = self.arms.edges(to);
        let treated = self.treated.takings(from.treated, to.treated);
        let control = self.control.takings(from.control, to.control);
        let rows = treated.rows + control.rows;
        let as_treated = ratio(rows, treated.rows)?;
        let as_control = ratio(rows, control.rows)?;
        Some(Takings {
            rows,
            responses: treated.responses * as_treated - control.responses * as_control,
            worth: treated.worth * as_treated - control.worth * as_control,
        })
    }

    fn variance(&self, edge: Edge) -> f64 {
        let rows = self.arms.both.select(edge).all().weight;
        let of_arm = |arm: Observed, edge: Edge| {
            let takings = arm.takings(Edge::start(), edge);
            arm.variance_around(edge, takings.worth / takings.rows) * (rows / takings.rows).powi(2)
        };
        let edges = self.arms.edges(edge);
        of_arm(self.treated, edges.treated) + of_arm(self.control, edges.control)
    }

    fn roughness(&self, from: Edge, to: Edge, at_least: f64) -> f64 {
        let rows = self.arms.both.between(from, to).all().weight;
        let of_arm = |arm: Observed, from: Edge, to: Edge, at_least: f64| {
            let scale = ratio(rows, arm.takings(from, to).rows).unwrap_or(0.0);
            arm.roughness(from, to, at_least) * scale * scale
        };
        let from = self.arms.edges(from);
        let to = self.arms.edges(to);
        let control = self.control.takings(from.control, to.control);
        let anyway = ratio(control.worth, control.rows).unwrap_or(0.0);
        let treated_at_least = if at_least > 0.0 {
            anyway + at_least
        } else {
            0.0
        };
        of_arm(self.treated, from.treated, to.treated, treated_at_least)
            + of_arm(self.control, from.control, to.control, 0.0)
    }

    fn mean_worth(&self) -> f64 {
        self.treated.mean_worth()
    }

    fn evenness(&self) -> f64 {
        self.treated.evenness()
    }

    /// A contact can also prevent a response.
    fn possible_worth(&self) -> Interval {
        let most = self.treated.possible_worth().high;
        Interval::new(-most, most)
    }
}
