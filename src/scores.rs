//! The measures alone, on slices in memory.

use crate::dataset::Status;
use crate::diagnostic::{Diagnostic, Result};
use crate::measure::auc::{self, Auc};
use crate::measure::bins::{self, Bin};
use crate::measure::cutoffs::{self, Cutoff};
use crate::measure::depth::{self, Depth};
use crate::measure::distributions::z_for;
use crate::measure::ks::{self, Ks};
use crate::measure::precision;
use crate::ranking::{Ranking, Weighing};
use crate::spec::{Bins, DEFAULT_CONFIDENCE, Direction, Ties, limits};

/// Scores and their outcomes, sorted once so that any measure can be read from them.
///
/// Intervals are at 95% confidence, and an edge among equal scores shares their positives in proportion.
///
/// ```
/// # fn main() -> liftreport::Result<()> {
/// use liftreport::{Direction, Ranked};
///
/// let ranked = Ranked::new(&[0.9, 0.6, 0.45, 0.3, 0.1], &[true, false, true, false, false], Direction::MoreLikely)?;
///
/// assert_eq!(ranked.auc().value, Some(5.0 / 6.0));
/// assert_eq!(ranked.at_depth(0.2)?.lift, 2.5);
/// assert_eq!(ranked.bins(5)?[2].positives, 1.0);
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
pub struct Ranked {
    ranking: Ranking,
    z: f64,
}

impl Ranked {
    /// Ranks the rows. One whose score is NaN is left out.
    ///
    /// # Errors
    /// If the slices differ in length, a score is infinite, or the scored rows have only one outcome.
    pub fn new(scores: &[f64], outcomes: &[bool], higher_means: Direction) -> Result<Self> {
        Self::checked(Ranking::of_scores(
            scores.to_vec(),
            &statuses(scores, outcomes)?,
            higher_means,
        ))
    }

    /// The same with a sampling weight for each row, from 0 to 1e30.
    pub fn weighted(
        scores: &[f64],
        outcomes: &[bool],
        weights: &[f64],
        higher_means: Direction,
    ) -> Result<Self> {
        let mut status = statuses(scores, outcomes)?;
        require(weights.len() == scores.len(), || {
            format!(
                "there are {} scores but {} weights",
                scores.len(),
                weights.len()
            )
        })?;
        for (index, (status, &weight)) in status.iter_mut().zip(weights).enumerate() {
            require((0.0..=limits::LARGEST_WEIGHT).contains(&weight), || {
                format!("the weight at index {index} is {weight}, outside 0 to 1e30")
            })?;
            if weight == 0.0 {
                *status = Status::ZeroWeight;
            }
        }
        Self::checked(Ranking::of_rows(
            scores.to_vec(),
            &status,
            higher_means,
            &Weighing::new(None, Some(weights)),
        ))
    }

    fn checked(ranking: Ranking) -> Result<Self> {
        require(ranking.has_both_classes(), || {
            "the rows with a score do not hold both outcomes".to_owned()
        })?;
        Ok(Self {
            ranking,
            z: z_for(DEFAULT_CONFIDENCE),
        })
    }

    /// The area under the ROC curve, with DeLong's interval, widened where few rows are out of order: see [`Auc`].
    pub fn auc(&self) -> Auc {
        auc::auc(&self.ranking, self.z)
    }

    /// The Kolmogorov-Smirnov statistic and its cut-off.
    pub fn ks(&self) -> Ks {
        ks::ks(&self.ranking)
    }

    /// The sum over cut-offs of precision times the step in gain.
    pub fn average_precision(&self) -> f64 {
        precision::average_precision(&self.ranking).unwrap_or(f64::NAN)
    }

    /// Gain and lift in the best `depth` of the rows: a share above 0 and up to 1.
    pub fn at_depth(&self, depth: f64) -> Result<Depth> {
        require(depth > 0.0 && depth <= 1.0, || {
            format!("the depth {depth} is not above 0 and up to 1")
        })?;
        Ok(depth::at(&self.ranking, depth, Ties::Share, self.z))
    }

    /// The decile table, with `count` bins from 1 to 1,000, or one for each row if there are fewer.
    pub fn bins(&self, count: u32) -> Result<Vec<Bin>> {
        require((1..=limits::BINS).contains(&(count as usize)), || {
            format!("{count} bins are not from 1 to {}", limits::BINS)
        })?;
        let edges =
            bins::edges(&self.ranking, &Bins::Count(count), Ties::Share).unwrap_or_default();
        Ok(bins::table(
            &self.ranking,
            &edges,
            &Bins::Count(count),
            self.z,
        ))
    }

    /// What each distinct score selects, best first: the points of the ROC, gain and precision curves.
    pub fn cutoffs(&self) -> impl Iterator<Item = Cutoff> + '_ {
        cutoffs::every(&self.ranking)
    }
}

fn require(holds: bool, observation: impl FnOnce() -> String) -> Result<()> {
    if holds {
        Ok(())
    } else {
        Err(Diagnostic::new(observation()).into())
    }
}

fn statuses(scores: &[f64], outcomes: &[bool]) -> Result<Vec<Status>> {
    require(scores.len() == outcomes.len(), || {
        format!(
            "there are {} scores but {} outcomes",
            scores.len(),
            outcomes.len()
        )
    })?;
    require(u32::try_from(scores.len()).is_ok(), || {
        format!("there are more than {} rows", u32::MAX)
    })?;
    let infinite = scores.iter().position(|score| score.is_infinite());
    require(infinite.is_none(), || {
        format!(
            "the score at index {} is infinite",
            infinite.unwrap_or_default()
        )
    })?;
    Ok(outcomes
        .iter()
        .map(|&positive| {
            if positive {
                Status::Positive
            } else {
                Status::Negative
            }
        })
        .collect())
}
