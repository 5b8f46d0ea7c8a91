//! What a treatment caused, along a ranking of treated and control rows together.

mod arms;
mod qini;

use serde::Serialize;

pub use arms::Arms;

use super::arithmetic::drawn;
use super::distributions::two_sided_p;
use super::interval::{self, Estimate};
use super::significance::{bonferroni, p_against};
use super::{bins, curve, rates};
use crate::measure::ratio;
use crate::ranking::Edge;

#[derive(Debug, Clone, Serialize)]
pub struct Uplift {
    /// The treated rate less the control rate; None if an arm is empty.
    pub overall: Option<f64>,
    pub all: Effect,
    /// The share of positives in both arms together, which is what `true_rate` restates.
    pub pooled_rate: Option<f64>,
    pub qini_auc: Option<f64>,
    /// The test that the effect is larger among better scores than a random pick would give.
    pub targeting_z: Option<f64>,
    pub targeting_p: Option<f64>,
    pub bins: Vec<Effect>,
    /// From the top, down to each of the spec's depths.
    pub depths: Vec<Effect>,
    pub curve: QiniCurve,
    /// The end of the list in which the treatment most clearly lowers the outcome, if it does anywhere.
    pub harm: Option<Harm>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Harm {
    /// Counted from 1.
    pub first_bin: usize,
    pub effect: Effect,
    /// One-sided, and allowing for the other lengths that were looked at.
    pub p: f64,
}

/// The two arms within a stretch of the ranking. The estimates are None if it lacks an arm.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Effect {
    pub share: f64,
    pub treated: f64,
    pub control: f64,
    pub treated_rate: Option<f64>,
    pub control_rate: Option<f64>,
    pub uplift: Estimate,
    /// The positives among the treated rows that would not have come without treatment.
    pub incremental: Estimate,
    pub min_score: f64,
    pub max_score: f64,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct QiniCurve {
    pub share: Vec<f64>,
    pub incremental: Vec<f64>,
}

pub fn uplift(arms: &Arms, bin_edges: &[Edge], depth_edges: &[Edge], z: f64) -> Uplift {
    let all = effect(arms, Edge::start(), arms.both.end().into(), z);
    let total = arms.both.total();
    let targeting = if all.uplift.value.is_some() {
        qini::targeting(arms)
    } else {
        qini::Targeting::default()
    };
    Uplift {
        pooled_rate: ratio(total.positives.weight, total.all().weight),
        overall: all.uplift.value,
        all,
        qini_auc: targeting.area,
        targeting_z: targeting.z,
        targeting_p: targeting.z.map(two_sided_p),
        bins: bin_edges
            .windows(2)
            .map(|pair| effect(arms, pair[0], pair[1], z))
            .collect(),
        depths: depth_edges
            .iter()
            .map(|&edge| effect(arms, Edge::start(), edge, z))
            .collect(),
        curve: qini_curve(arms, depth_edges),
        harm: harm(arms, bin_edges, z),
    }
}

/// Looks at the last bin, the last two, and so on. The last k get the share 1 / (k (k + 1)) of the test's level.
fn harm(arms: &Arms, edges: &[Edge], z: f64) -> Option<Harm> {
    let bins = edges.len().checked_sub(1)?;
    let tails = (1..bins).filter_map(|length| {
        let effect = effect(arms, edges[bins - length], edges[bins], z);
        let p = p_against(effect.uplift, 0.0, z).filter(|_| effect.uplift.value < Some(0.0))?;
        Some(Harm {
            first_bin: bins - length + 1,
            effect,
            p: bonferroni(p, length * (length + 1)),
        })
    });
    tails.min_by(|a, b| a.p.total_cmp(&b.p))
}

fn effect(arms: &Arms, from: Edge, to: Edge, z: f64) -> Effect {
    let upper = arms.edges(from);
    let lower = arms.edges(to);
    let treated = arms
        .treated
        .between(upper.treated, lower.treated)
        .all()
        .weight;
    let control = arms
        .control
        .between(upper.control, lower.control)
        .all()
        .weight;
    let treated_rate = interval::rate_between(arms.treated, upper.treated, lower.treated, z);
    let control_rate = interval::rate_between(arms.control, upper.control, lower.control, z);
    let uplift = rates::difference(treated_rate, control_rate).unwrap_or_default();
    let scores = bins::score_range(arms.both, from.before, to.after);
    Effect {
        share: (treated + control) / arms.both.total().all().weight,
        treated,
        control,
        treated_rate: treated_rate.value,
        control_rate: control_rate.value,
        uplift,
        incremental: uplift.map(|rate| rate * treated),
        min_score: scores.lowest,
        max_score: scores.highest,
    }
}

fn qini_curve(arms: &Arms, depth_edges: &[Edge]) -> QiniCurve {
    let mut curve = QiniCurve::default();
    for edge in curve::grid(arms.both, depth_edges.iter().copied()) {
        let rows = arms.select(edge);
        if rows.treated.all().weight > 0.0 && rows.control.all().weight > 0.0 {
            let share = arms.both.select(edge).all().weight / arms.both.total().all().weight;
            curve.share.push(drawn(share));
            curve.incremental.push(drawn(qini::incremental(rows)));
        }
    }
    curve
}
