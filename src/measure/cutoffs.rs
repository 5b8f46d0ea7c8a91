//! What a cut-off selects: every row that scores as well or better.

use serde::Serialize;

use super::arithmetic::{ratio, significant};
use crate::ranking::{Cut, Edge, Key, Ranking, Selection};
use crate::spec::Direction;

/// Up to this many distinct scores, every one is listed.
const ALL_UP_TO: usize = 100;
/// Up to this many, even a short table lists every one.
const SHORT_UP_TO: usize = 20;
/// The depths, in percent, whose cut-offs a short table lists.
const LANDMARKS: [u64; 13] = [1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
/// A shown cut-off has at least the first of these many digits; past the last, it is the score itself.
const SHOWN_DIGITS: std::ops::RangeInclusive<usize> = 3..=15;

/// One line of the cut-off table.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Cutoff {
    /// The score.
    pub cutoff: f64,
    /// A shorter number that selects the same rows.
    pub cutoff_shown: f64,
    /// The positives selected.
    pub true_positives: f64,
    /// The negatives selected.
    pub false_positives: f64,
    /// The share of all positives selected.
    pub gain: f64,
    /// The share of all negatives selected.
    pub false_positive_rate: f64,
    /// The share of all rows selected.
    pub share: f64,
    /// The share of positives among the selected rows; None if there are none.
    pub precision: Option<f64>,
    /// Gain over share; None if no row is selected.
    pub lift: Option<f64>,
    /// Whether the spec asked for this cut-off.
    pub requested: bool,
    /// Whether a short table should list it.
    pub landmark: bool,
}

impl Cutoff {
    pub(crate) fn of(cutoff: f64, selected: Selection, total: Selection) -> Self {
        let precision = ratio(selected.positives.weight, selected.all().weight);
        Self {
            cutoff,
            cutoff_shown: cutoff,
            true_positives: selected.positives.weight,
            false_positives: selected.negatives.weight,
            gain: selected.positives.weight / total.positives.weight,
            false_positive_rate: selected.negatives.weight / total.negatives.weight,
            share: selected.all().weight / total.all().weight,
            precision,
            lift: precision.map(|precision| precision / total.rate()),
            requested: false,
            landmark: false,
        }
    }

    pub(crate) fn of_score(ranking: &Ranking, score: f64) -> Self {
        let selected = ranking.above(ranking.cut_through(Key::of(score, ranking.direction)));
        Self::of(score, selected, ranking.total())
    }

    pub(crate) fn at(ranking: &Ranking, cut: Cut) -> Option<Self> {
        let rule = Rule::at(ranking, cut.into())?;
        Some(Self {
            cutoff_shown: rule.cutoff_shown,
            ..Self::of(rule.cutoff, ranking.above(cut), ranking.total())
        })
    }
}

/// How to select the rows above an edge.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Rule {
    /// The worst score selected.
    pub cutoff: f64,
    /// A shorter number that selects the same rows. Inside a tie it is the score itself.
    pub cutoff_shown: f64,
    /// Inside a tie: how many of the rows at the cut-off to pick at random.
    pub picked: Option<f64>,
    /// Inside a tie: how many rows have that score.
    pub tied: Option<f64>,
    /// Inside a tie: whether any row scores better.
    pub any_better: bool,
}

impl Rule {
    pub(crate) fn at(ranking: &Ranking, edge: Edge) -> Option<Self> {
        let key = ranking.key_above(edge.after)?;
        let tie = ranking.tie_at(edge);
        // Weights can put an edge inside a single row, which is no tie.
        let tied = (tie.count > 1.0).then_some(tie.weight);
        let cutoff = ranking.score(key);
        Some(Self {
            cutoff,
            cutoff_shown: if tied.is_some() {
                cutoff
            } else {
                shortest(ranking, key, ranking.key_below(edge.after))
            },
            picked: tied.map(|tied| tied * edge.fraction),
            tied,
            any_better: edge.before != Cut::default(),
        })
    }

    /// How many rows of another ranking it selects, as a reader would apply it.
    pub(crate) fn rows_in(self, ranking: &Ranking) -> f64 {
        let key = Key::of(self.cutoff_shown, ranking.direction);
        let edge = Edge {
            before: ranking.cut_through(key.just_better()),
            after: ranking.cut_through(key),
            fraction: self
                .picked
                .zip(self.tied)
                .map_or(1.0, |(picked, tied)| picked / tied),
        };
        ranking.select(edge).all().count.round()
    }

    /// The same rule for a population `scale` times as large.
    pub(crate) fn scaled(self, scale: f64) -> Self {
        Self {
            picked: self.picked.map(|rows| rows * scale),
            tied: self.tied.map(|rows| rows * scale),
            ..self
        }
    }
}

/// The number with the fewest digits, from three, that selects `key` and not `next`.
pub fn shortest(ranking: &Ranking, key: Key, next: Option<Key>) -> f64 {
    let score = ranking.score(key);
    if score.fract() == 0.0 {
        return score;
    }
    let worse = if ranking.direction == Direction::MoreLikely {
        -1.0
    } else {
        1.0
    };
    let magnitude = libm::floor(libm::log10(score.abs()));
    let whole_digits = magnitude as usize + 1;
    let mut candidates = SHOWN_DIGITS
        .filter(|&digits| digits >= whole_digits)
        .flat_map(|digits| {
            let step = libm::exp10(magnitude + 1.0 - digits as f64);
            [
                significant(score, digits),
                significant(score + worse * step / 2.0, digits),
            ]
        });
    let same_rows = |&candidate: &f64| {
        let candidate = Key::of(candidate, ranking.direction);
        candidate >= key && next.is_none_or(|next| candidate < next)
    };
    candidates.find(same_rows).unwrap_or(score)
}

/// Every cut, if there are few enough to list.
pub fn all_if_few(ranking: &Ranking) -> Option<Vec<Cut>> {
    let cuts: Vec<Cut> = ranking.cuts().take(ALL_UP_TO + 1).collect();
    (cuts.len() <= ALL_UP_TO).then_some(cuts)
}

/// The cut-off table: all of them or a selection, with KS's and the `requested` ones.
pub fn table(ranking: &Ranking, requested: &[f64], ks_cutoff: Option<f64>) -> Vec<Cutoff> {
    let key = |score| Key::of(score, ranking.direction);
    let mut landmarks = LANDMARKS
        .map(|percent| ranking.edge_at_ratio(percent, 100).after)
        .to_vec();
    landmarks.extend(ks_cutoff.map(|score| ranking.cut_through(key(score))));
    let cuts = all_if_few(ranking).unwrap_or_else(|| landmarks.clone());
    let short = cuts.len() <= SHORT_UP_TO;
    let found = cuts.iter().filter_map(|cut| {
        Some(Cutoff {
            landmark: short || landmarks.contains(cut),
            ..Cutoff::at(ranking, *cut)?
        })
    });
    let asked = requested.iter().map(|&score| Cutoff {
        requested: true,
        landmark: true,
        ..Cutoff::of_score(ranking, score)
    });
    let mut table: Vec<Cutoff> = asked.chain(found).collect();
    table.sort_by_key(|line| key(line.cutoff));
    table.dedup_by_key(|line| key(line.cutoff));
    table
}

/// Every cut-off, best first, without holding them.
pub fn every(ranking: &Ranking) -> impl Iterator<Item = Cutoff> + '_ {
    let total = ranking.total();
    ranking.cuts().filter_map(move |cut| {
        let score = ranking.score(ranking.key_above(cut)?);
        Some(Cutoff::of(score, ranking.above(cut), total))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn a_shown_cut_off_is_short_and_selects_the_same_rows() {
        let rows = ranking(&[0.123456, 0.12341, 0.0999, 0.05], &[1, 0, 1, 0]);
        let shown: Vec<f64> = table(&rows, &[], None)
            .iter()
            .map(|line| line.cutoff_shown)
            .collect();
        assert_eq!(shown, [0.12345, 0.123, 0.0999, 0.05]);
    }

    #[test]
    fn a_requested_cut_off_need_not_be_a_score() {
        let lines = table(&ten_rows(), &[0.75, 2.0], None);
        let requested: Vec<_> = lines
            .iter()
            .filter(|line| line.requested)
            .map(|line| (line.true_positives, line.precision))
            .collect();
        assert_eq!(
            (lines.len(), requested),
            (11, vec![(0.0, None), (3.0, Some(0.75))])
        );
    }
}
