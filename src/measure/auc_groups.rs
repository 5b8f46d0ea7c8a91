//! Areas from different rows: their difference, their mean, and the one that falls short of the others.

use super::arithmetic::ratio;
use super::auc::{self, Auc};
use super::distributions::{two_sided_p, upper_tail};
use super::interval::Estimate;
use super::significance::bonferroni;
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

/// The mean of the areas within groups, each weighted by its positives.
pub fn within(groups: &[GroupArea], z: f64) -> Auc {
    let mut weight = 0.0;
    let mut areas = 0.0;
    let mut variances = 0.0;
    for GroupArea { auc, positives } in groups {
        let Some(area) = auc.value else { continue };
        // A group too small for DeLong's variance counts with the most that an area can have.
        let variance = auc
            .variance
            .unwrap_or(LARGEST_SPREAD / positives.effective());
        weight += positives.weight;
        areas += area * positives.weight;
        variances += variance * positives.weight.powi(2);
    }
    if weight == 0.0 {
        return Auc::default();
    }
    auc::with_interval(areas / weight, Some(variances / (weight * weight)), z)
}

/// One-sided: that the area `within` groups is less than the `pooled` one.
pub fn pooling_p(pooled: Auc, within: Auc) -> Option<f64> {
    Some(upper_tail(
        (pooled.value? - within.value?) / within.variance?.sqrt(),
    ))
}

/// One group against the mean of the others.
#[derive(Debug, Clone, Copy)]
pub struct Shortfall {
    /// An index into the groups that were given.
    pub group: usize,
    pub others: f64,
    /// One-sided, times the number of groups.
    pub p: f64,
}

/// The group that falls furthest short of the others, for its size.
pub fn weakest(groups: &[GroupArea]) -> Option<Shortfall> {
    let shortfalls = (0..groups.len()).filter_map(|group| shortfall(groups, group));
    let weakest = shortfalls.min_by(|a, b| a.p.total_cmp(&b.p))?;
    Some(Shortfall {
        p: bonferroni(weakest.p, groups.len()),
        ..weakest
    })
}

fn shortfall(groups: &[GroupArea], group: usize) -> Option<Shortfall> {
    let rest = [&groups[..group], &groups[group + 1..]].concat();
    let others = within(&rest, 0.0);
    let z = unpaired_z(groups[group].auc, others)?;
    Some(Shortfall {
        group,
        others: others.value?,
        p: upper_tail(-z),
    })
}
