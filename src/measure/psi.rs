//! The population stability index: the sum over bins of (share - reference share) times the log of their ratio.
//!
//! Without a shift it is (1/n + 1/m) times a chi-squared variable with one degree fewer than there are bins
//! (Yurdakul and Naranjo 2020), which gives the critical value.

use serde::Serialize;

use super::cutoffs::shortest;
use super::distributions::{chi_squared_quantile, chi_squared_tail, upper_tail};
use crate::ranking::{Cut, Edge, Key, Ranking};

/// The index from which a shift is marked, by the usual rule of thumb.
pub const MARKED: f64 = 0.1;
/// An empty bin counts as this much of a row, since the index is infinite otherwise.
const EMPTY_BIN: f64 = 0.5;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Shift {
    /// None with fewer than two bins.
    pub psi: Option<f64>,
    /// What chance alone stays under, at the confidence level.
    pub critical: Option<f64>,
    pub p: Option<f64>,
    pub noise: Option<Noise>,
    pub bins: Vec<ShiftBin>,
}

/// What chance does to an index: without a shift, it is `scale` times a chi-squared variable.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Noise {
    pub scale: f64,
    pub degrees: usize,
}

impl Noise {
    /// The index that chance alone gives on average.
    pub fn mean(self) -> f64 {
        self.scale * self.degrees as f64
    }

    /// The chance of an index as high as `seen` where the true one is `yardstick`.
    ///
    /// The root of a noncentral chi-squared variable is close to normal, with a deviation of at most 1.
    pub fn excess_p(self, seen: f64, yardstick: f64) -> f64 {
        let expected = (yardstick / self.scale + self.degrees as f64).sqrt();
        upper_tail((seen / self.scale).sqrt() - expected)
    }
}

impl Shift {
    pub fn is_beyond_chance(&self) -> bool {
        self.psi
            .zip(self.critical)
            .is_some_and(|(psi, critical)| psi > critical)
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct ShiftBin {
    /// The worse end of the bin; None for the last, which is open.
    pub bound: Option<f64>,
    /// Whether a score at the bound is in the bin.
    pub includes_bound: bool,
    pub reference_share: f64,
    pub share: f64,
    pub contribution: f64,
}

/// Where a bin ends: it holds the scores as good as `key`.
#[derive(Debug, Clone, Copy)]
struct Bound {
    key: Key,
    shown: f64,
    marks: Marks,
}

/// What a bound marks. Where several fall on one cut, the first of these names it best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Marks {
    EndOfTie,
    StartOfTie,
    Cutoff,
}

/// The reference's bins, open at both ends. An edge inside a tie moves to its end, and a tie as large as a bin
/// becomes one, so that scores which move off it show.
#[derive(Debug, Clone)]
pub struct Baseline {
    bounds: Vec<Bound>,
    reference: Spread,
}

impl Baseline {
    pub fn new(reference: &Ranking, edges: &[Edge]) -> Self {
        let bins = edges.len().saturating_sub(1);
        let large_tie = reference.total().all().weight / bins as f64;
        let mut bounds: Vec<Bound> = edges
            .iter()
            .flat_map(|&edge| bounds_at(reference, edge, large_tie))
            .collect();
        let cut = |bound: &Bound| reference.cut_through(bound.key);
        bounds.retain(|bound| cut(bound) != Cut::default() && cut(bound) != reference.end());
        bounds.sort_by_key(|bound| (cut(bound), bound.marks));
        bounds.dedup_by_key(|bound| cut(bound));
        Self {
            reference: spread(reference, &bounds),
            bounds,
        }
    }

    pub fn shift(&self, sample: &Ranking, confidence: f64) -> Shift {
        if sample.is_empty() {
            return Shift::default();
        }
        let mut shift = between(&self.reference, &spread(sample, &self.bounds), confidence);
        for (index, bin) in shift.bins.iter_mut().enumerate() {
            let end = self.end_of(index);
            bin.bound = end.map(|end| end.value);
            bin.includes_bound = end.is_none_or(|end| end.is_included);
        }
        shift
    }

    /// None for the last bin, which is open.
    pub fn end_of(&self, bin: usize) -> Option<BinEnd> {
        self.bounds.get(bin).map(|bound| BinEnd {
            value: bound.shown,
            is_included: bound.marks != Marks::StartOfTie,
        })
    }

    /// What `ranking` has in each bin.
    pub fn weights(&self, ranking: &Ranking) -> Vec<f64> {
        weights(ranking, &self.bounds)
    }
}

/// The worse end of a bin.
#[derive(Debug, Clone, Copy)]
pub struct BinEnd {
    pub value: f64,
    pub is_included: bool,
}

/// How a sample is spread over some bins.
#[derive(Debug, Clone)]
pub struct Spread {
    pub shares: Vec<f64>,
    /// Its effective rows.
    pub size: f64,
}

impl Spread {
    fn counted(&self, bin: usize) -> f64 {
        if self.shares[bin] > 0.0 {
            self.shares[bin]
        } else {
            EMPTY_BIN / self.size
        }
    }
}

/// None with fewer than two bins, or no rows on one side.
pub fn index(reference: &Spread, sample: &Spread) -> Option<f64> {
    let bins = 0..reference.shares.len();
    let is_known = bins.len() > 1 && reference.size > 0.0 && sample.size > 0.0;
    is_known.then(|| bins.map(|bin| contribution(reference, sample, bin)).sum())
}

fn contribution(reference: &Spread, sample: &Spread, bin: usize) -> f64 {
    if reference.shares[bin] == 0.0 && sample.shares[bin] == 0.0 {
        return 0.0;
    }
    let before = reference.counted(bin);
    let after = sample.counted(bin);
    (after - before) * libm::log(after / before) + 0.0
}

/// The index and its test. The bins have no bounds.
pub fn between(reference: &Spread, sample: &Spread, confidence: f64) -> Shift {
    let Some(psi) = index(reference, sample) else {
        return Shift::default();
    };
    let bin = |bin: usize| ShiftBin {
        bound: None,
        includes_bound: true,
        reference_share: reference.shares[bin],
        share: sample.shares[bin],
        contribution: contribution(reference, sample, bin),
    };
    let degrees = reference.shares.len() - 1;
    let scale = 1.0 / reference.size + 1.0 / sample.size;
    Shift {
        psi: Some(psi),
        noise: Some(Noise { scale, degrees }),
        critical: Some(scale * chi_squared_quantile(confidence, degrees)),
        p: Some(chi_squared_tail(
            likelihood_ratio(reference, sample),
            degrees,
        )),
        bins: (0..=degrees).map(bin).collect(),
    }
}

/// The G statistic of the two samples. It equals the scaled PSI in large ones, and holds its level in small ones.
fn likelihood_ratio(reference: &Spread, sample: &Spread) -> f64 {
    let term = |(&before, &after): (&f64, &f64)| {
        let pooled =
            (after * sample.size + before * reference.size) / (sample.size + reference.size);
        let part = |share: f64, size: f64| {
            if share > 0.0 {
                share * size * libm::log(share / pooled)
            } else {
                0.0
            }
        };
        2.0 * (part(after, sample.size) + part(before, reference.size))
    };
    let bins = reference.shares.iter().zip(&sample.shares);
    // Williams' correction for small counts.
    let correction = 1.0 + (bins.len() as f64 + 1.0) / (6.0 * sample.size.min(reference.size));
    bins.map(term).sum::<f64>() / correction
}

fn bounds_at(reference: &Ranking, edge: Edge, large_tie: f64) -> Vec<Bound> {
    let Some(key) = reference.key_above(edge.after) else {
        return Vec::new();
    };
    let tie = reference.tie_at(edge);
    if tie.count > 1.0 && tie.weight >= large_tie {
        let shown = reference.score(key);
        vec![
            Bound {
                key,
                shown,
                marks: Marks::EndOfTie,
            },
            Bound {
                key: key.just_better(),
                shown,
                marks: Marks::StartOfTie,
            },
        ]
    } else {
        let shown = shortest(reference, key, reference.key_below(edge.after));
        vec![Bound {
            key,
            shown,
            marks: Marks::Cutoff,
        }]
    }
}

fn spread(ranking: &Ranking, bounds: &[Bound]) -> Spread {
    let total = ranking.total().all();
    let weights = weights(ranking, bounds).into_iter();
    Spread {
        shares: weights.map(|weight| weight / total.weight).collect(),
        size: total.effective(),
    }
}

fn weights(ranking: &Ranking, bounds: &[Bound]) -> Vec<f64> {
    let total = ranking.total().all().weight;
    let above = bounds
        .iter()
        .map(|bound| ranking.above(ranking.cut_through(bound.key)).all().weight);
    let running: Vec<f64> = [0.0].into_iter().chain(above).chain([total]).collect();
    running.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    fn shift(reference: &Ranking, sample: &Ranking, bins: u32) -> Shift {
        Baseline::new(reference, &equal_bins(reference, bins)).shift(sample, 0.95)
    }

    #[test]
    fn it_is_scipys_divergence_taken_both_ways() {
        let found = shift(
            &counted(&[(2.0, 50, 0), (1.0, 50, 0)]),
            &counted(&[(9.0, 30, 0), (0.0, 70, 0)]),
            2,
        );
        close(found.psi, 0.1694595720774407);
        close(found.critical, 0.02 * 3.841458820694124);
    }

    #[test]
    fn a_large_tie_is_a_bin_of_its_own() {
        let found = shift(
            &counted(&[(0.9, 5, 0), (0.0, 95, 0)]),
            &counted(&[(0.3, 50, 0), (0.0, 50, 0)]),
            10,
        );
        close(found.psi, 0.45 * 10f64.ln() + 0.45 * 1.9f64.ln());
    }

    #[test]
    fn an_empty_bin_counts_half_a_row_and_one_bin_gives_nothing() {
        let reference = ranking(&[1.0, 2.0, 3.0, 4.0], &[0; 4]);
        let sample = counted(&[(5.0, 4, 0)]);
        close(
            shift(&reference, &sample, 2).psi,
            0.5 * 2f64.ln() + 0.375 * 4f64.ln(),
        );
        assert_eq!(shift(&sample, &reference, 2).psi, None);
    }

    #[test]
    fn small_ties_leave_as_many_bins_as_were_asked_for() {
        let points: Vec<_> = (0..97).map(|score| (f64::from(score), 13, 0)).collect();
        assert_eq!(
            shift(&counted(&points), &counted(&points), 10).bins.len(),
            10
        );
    }

    #[test]
    fn an_excess_is_no_likelier_to_be_claimed_than_by_scipys_noncentral_chi_squared() {
        // ncx2.sf(45, 9, 20) is 0.0657.
        let p = Noise {
            scale: 0.01,
            degrees: 9,
        }
        .excess_p(0.45, 0.2);
        assert!((0.0657..0.1).contains(&p), "{p}");
    }
}
