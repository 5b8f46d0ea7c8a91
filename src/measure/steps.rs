//! A score that is a decile or a band, so that a selection is better told by their names than by a cut-off.

use serde::Serialize;

use crate::dataset::Band;
use crate::ranking::Ranking;

/// The most lines of a table of counts that are its own bins.
pub const MOST_STEPS: usize = 20;
/// Deciles of another sample can be this uneven here.
const SHARE_OF_A_DECILE: std::ops::Range<f64> = 0.05..0.2;

#[derive(Debug, Clone, Serialize)]
pub struct Steps {
    pub are_deciles: bool,
    /// Best first.
    pub bands: Vec<Band>,
}

impl Steps {
    /// `named` are the bands that the file names, and `is_table` says that the ranking is of lines of counts.
    pub fn of(ranking: &Ranking, named: &[Band], is_table: bool) -> Option<Self> {
        let scores = few_scores(ranking, MOST_STEPS.max(named.len()))?;
        let is_numbered = count_up(&scores);
        let are_deciles = is_numbered && scores.len() == 10 && are_tenths(ranking);
        let band = |score: f64| {
            if are_deciles || (is_numbered && is_table) {
                return Some(Band {
                    score,
                    name: score.to_string(),
                });
            }
            named.iter().find(|band| band.score == score).cloned()
        };
        let bands = scores.into_iter().map(band).collect::<Option<_>>()?;
        Some(Self { are_deciles, bands })
    }

    pub fn position(&self, score: f64) -> Option<usize> {
        self.bands.iter().position(|band| band.score == score)
    }
}

/// Each distinct score, best first, if there are from two to `most`.
fn few_scores(ranking: &Ranking, most: usize) -> Option<Vec<f64>> {
    let keys = ranking
        .cuts()
        .take(most + 1)
        .filter_map(|cut| ranking.key_above(cut));
    let scores: Vec<f64> = keys.map(|key| ranking.score(key)).collect();
    (2..=most).contains(&scores.len()).then_some(scores)
}

/// Whether the scores are 0, 1, 2 and so on, or the same from 1, in either order.
fn count_up(scores: &[f64]) -> bool {
    let lowest = scores.iter().copied().fold(f64::INFINITY, f64::min);
    let is_next = |pair: &[f64]| (pair[0] - pair[1]).abs() == 1.0;
    (lowest == 0.0 || lowest == 1.0) && scores.windows(2).all(is_next)
}

fn are_tenths(ranking: &Ranking) -> bool {
    let total = ranking.total().all().weight;
    let mut above = 0.0;
    ranking.cuts().all(|cut| {
        let through = ranking.above(cut).all().weight;
        let rows = through - std::mem::replace(&mut above, through);
        SHARE_OF_A_DECILE.contains(&(rows / total))
    })
}
