//! The returns of a list that has no outcomes yet: each row brings what rows of about its score brought.
//!
//! The rows with outcomes are cut into narrow strata of score, and each stratum's mean is given to the list's rows in
//! it (post-stratification). So a list with more low scores than the sample is expected to bring less.

use super::returns::{Point, Returns, Takings};
use crate::measure::interval::Interval;
use crate::ranking::{Cut, Edge, Ranking};

/// A stratum holds at most this share of the rows with outcomes.
const WIDEST: f64 = 0.01;
/// Near the top, where the rate changes fastest, it holds this share of the rows above it.
const GROWTH: f64 = 0.25;
/// It holds at least this many, so that both arms of a test are in it.
const FEWEST_ROWS: f64 = 40.0;
/// An open band at the end of a table can hold much of a list, but not this much.
const MOST_PAST_AN_END: f64 = 0.8;

pub struct Projected<'a, R> {
    known: &'a R,
    list: &'a Ranking,
    strata: Vec<Stratum>,
}

struct Stratum {
    /// Its edges among the rows with outcomes, and what they brought.
    from: Edge,
    to: Edge,
    seen: Takings,
    /// Where it ends in the list, and the list's rows above its start and its end.
    end: Cut,
    above: f64,
    through: f64,
}

/// Whether nearly all of the list scores better, or worse, than any row with an outcome.
pub fn is_on_another_scale(list: &Ranking, known: &Ranking) -> bool {
    let Some((best, worst)) = known
        .key_below(Cut::default())
        .zip(known.key_above(known.end()))
    else {
        return false;
    };
    let share_through =
        |key| list.above(list.cut_through(key)).all().weight / list.total().all().weight;
    share_through(best.just_better()).max(1.0 - share_through(worst)) > MOST_PAST_AN_END
}

impl<'a, R: Returns> Projected<'a, R> {
    /// The outcomes are `known` down to `reach`.
    pub fn new(known: &'a R, reach: Cut, list: &'a Ranking) -> Self {
        let ranking = known.ranking();
        let cuts = strata_ends(known, reach);
        let mut strata: Vec<Stratum> = Vec::new();
        for pair in cuts.windows(2) {
            let (from, to) = (pair[0].into(), pair[1].into());
            let end = match ranking.key_above(pair[1]) {
                Some(worst) if pair[1] != ranking.end() => list.cut_through(worst),
                _ => list.end(),
            };
            strata.push(Stratum {
                from,
                to,
                seen: known.between(from, to).unwrap_or_default(),
                end,
                above: strata.last().map_or(0.0, |last| last.through),
                through: list.above(end).all().weight,
            });
        }
        Self {
            known,
            list,
            strata,
        }
    }

    /// How far down the list anything is known.
    pub fn reach(&self) -> Cut {
        self.strata
            .last()
            .map_or_else(Cut::default, |last| last.end)
    }

    /// Each stratum that has rows of the list between two edges, and how many.
    fn overlaps(&self, from: Edge, to: Edge) -> impl Iterator<Item = (&Stratum, f64)> {
        let above = self.list.select(from).all().weight;
        let through = self.list.select(to).all().weight;
        self.strata.iter().filter_map(move |stratum| {
            let rows = through.min(stratum.through) - above.max(stratum.above);
            (rows > 0.0).then_some((stratum, rows))
        })
    }
}

/// The start, and the end of each stratum. One that has no estimate is joined to the next, or at the end to the last.
fn strata_ends(known: &impl Returns, reach: Cut) -> Vec<Cut> {
    let ranking = known.ranking();
    let all = ranking.total().all();
    let fewest = FEWEST_ROWS * all.weight / all.count;
    let rows_above = |cut: Cut| ranking.above(cut).all().weight;
    let mut ends = vec![Cut::default()];
    let mut start = Cut::default();
    let mut cut = start;
    while cut < reach {
        let width = (GROWTH * rows_above(cut))
            .min(WIDEST * all.weight)
            .max(fewest);
        cut = ranking.edge_at(rows_above(cut) + width).after.min(reach);
        if rows_above(reach) - rows_above(cut) < fewest / 2.0 {
            cut = reach;
        }
        if known.between(start.into(), cut.into()).is_some() {
            ends.push(cut);
            start = cut;
        }
    }
    if let [_, .., last] = &mut ends[..] {
        *last = reach;
    }
    ends
}

impl<R: Returns> Returns for Projected<'_, R> {
    fn ranking(&self) -> &Ranking {
        self.list
    }

    fn turning_points(&self) -> impl Iterator<Item = Point> {
        let filled = self
            .strata
            .iter()
            .filter(|stratum| stratum.through > stratum.above);
        filled.filter_map(|stratum| self.point(stratum.end))
    }

    fn between(&self, from: Edge, to: Edge) -> Option<Takings> {
        if to.after > self.reach() {
            return None;
        }
        let mut sum = Takings {
            rows: self.list.between(from, to).all().weight,
            ..Takings::default()
        };
        for (Stratum { seen, .. }, rows) in self.overlaps(from, to) {
            sum.responses += seen.responses * rows / seen.rows;
            sum.worth += seen.worth * rows / seen.rows;
        }
        Some(sum)
    }

    fn variance(&self, edge: Edge) -> f64 {
        let of_stratum = |(stratum, rows): (&Stratum, f64)| {
            self.known.roughness(stratum.from, stratum.to, 0.0) * (rows / stratum.seen.rows).powi(2)
        };
        self.overlaps(Edge::start(), edge).map(of_stratum).sum()
    }

    /// Each part of a stratum bears its share of the whole one's variance, so that parts add up.
    fn roughness(&self, from: Edge, to: Edge, at_least: f64) -> f64 {
        let of_stratum = |(stratum, rows): (&Stratum, f64)| {
            let seen = self.known.roughness(stratum.from, stratum.to, at_least);
            seen * rows * (stratum.through - stratum.above) / stratum.seen.rows.powi(2)
        };
        self.overlaps(from, to).map(of_stratum).sum()
    }

    fn sample_positives(&self, edge: Edge) -> f64 {
        let of_stratum = |(stratum, _): (&Stratum, f64)| {
            self.known.sample_positives(stratum.to) - self.known.sample_positives(stratum.from)
        };
        self.overlaps(Edge::start(), edge).map(of_stratum).sum()
    }

    fn mean_worth(&self) -> f64 {
        self.known.mean_worth()
    }

    fn evenness(&self) -> f64 {
        self.known.evenness()
    }

    fn possible_worth(&self) -> Interval {
        self.known.possible_worth()
    }
}
