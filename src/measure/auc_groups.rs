//! Areas from different rows: their difference, their mean, and how far each falls short of the others.

use serde::Serialize;

use super::arithmetic::ratio;
use super::auc::{self, Auc};
use super::distributions::{two_sided_p, upper_tail};
use super::interval::Estimate;
use crate::ranking::Mass;

/// The most that the variance of a share can be, for each row.
const LARGEST_SPREAD: f64 = 0.25;

/// The change in AUC from one sample to another.
#[derive(Debug, Clone, Copy, Default)]
pub struct Change {
    pub estimate: Estimate,
    pub z: Option<f64>,
    pub p: Option<f64>,
    /// The later Gini over the earlier one; None unless that is above 0.
    pub gini_ratio: Option<f64>,
}

/// None unless both samples have an area.
pub fn change(before: Auc, after: Auc, z: f64) -> Option<Change> {
    let from = before.value?;
    let difference = after.value? - from;
    let variance = before
        .variance
        .zip(after.variance)
        .map(|(before, after)| before + after);
    let statistic = unpaired_z(after, before);
    // A reference that separates perfectly, as an overfitted model's does, has no variance but can still fall.
    let tested = if from == 1.0 {
        after.variance.map(|variance| difference / variance.sqrt())
    } else {
        statistic
    };
    Some(Change {
        estimate: Estimate::normal(difference, variance, z),
        z: statistic,
        p: tested.map(two_sided_p),
        gini_ratio: gini_ratio(after, before),
    })
}

/// Gini is twice the AUC less one, so it moves twice as far.
pub fn gini_change(auc_change: f64) -> f64 {
    2.0 * auc_change
}

pub fn gini_ratio(sample: Auc, reference: Auc) -> Option<f64> {
    let base = reference.gini().value?;
    if base > 0.0 {
        ratio(sample.gini().value?, base)
    } else {
        None
    }
}

/// The z of `a - b`.
fn unpaired_z(a: Auc, b: Auc) -> Option<f64> {
    Some((a.value? - b.value?) / (a.variance? + b.variance?).sqrt())
}

#[derive(Debug, Clone, Copy)]
pub struct GroupArea {
    pub auc: Auc,
    pub positives: Mass,
}

impl GroupArea {
    /// A group without DeLong's variance, such as one whose scores are all equal, has the most that an area can have.
    pub fn variance(self) -> f64 {
        self.auc
            .variance
            .unwrap_or(LARGEST_SPREAD / self.positives.effective())
    }
}

/// Sums over groups, each weighted by its positives.
#[derive(Debug, Clone, Copy, Default)]
struct Pool {
    weight: f64,
    areas: f64,
    variances: f64,
}

impl Pool {
    fn of<'a>(groups: impl Iterator<Item = &'a GroupArea>) -> Self {
        let mut pool = Self::default();
        for group in groups {
            let Some(area) = group.auc.value else {
                continue;
            };
            pool.weight += group.positives.weight;
            pool.areas += area * group.positives.weight;
            pool.variances += group.variance() * group.positives.weight.powi(2);
        }
        pool
    }

    fn mean(self) -> Option<f64> {
        ratio(self.areas, self.weight)
    }

    fn variance(self) -> f64 {
        self.variances / (self.weight * self.weight)
    }
}

/// The mean of the areas within groups, each weighted by its positives.
pub fn within(groups: &[GroupArea], z: f64) -> Auc {
    let pool = Pool::of(groups.iter());
    pool.mean().map_or_else(Auc::default, |mean| {
        auc::with_interval(mean, Some(pool.variance()), z)
    })
}

/// One-sided: that the area `within` groups is less than the `pooled` one.
pub fn pooling_p(pooled: Auc, within: Auc) -> Option<f64> {
    Some(upper_tail(
        (pooled.value? - within.value?) / within.variance?.sqrt(),
    ))
}

/// One group against the others.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Shortfall {
    /// The mean AUC within the other groups.
    pub others: f64,
    pub others_gini: f64,
    /// One-sided, for this group taken alone.
    pub p: f64,
}

/// How far the group at `index` falls short of the others. None if there are none.
pub fn shortfall(groups: &[GroupArea], index: usize) -> Option<Shortfall> {
    let own = groups[index];
    let others = Pool::of(groups[..index].iter().chain(&groups[index + 1..]));
    let mean = others.mean()?;
    let z = (mean - own.auc.value?) / (own.variance() + others.variance()).sqrt();
    Some(Shortfall {
        others: mean,
        others_gini: auc::gini_of(mean),
        p: upper_tail(z),
    })
}
