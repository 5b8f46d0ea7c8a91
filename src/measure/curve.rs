//! The curves, thinned to a size that does not grow with the rows.

use serde::Serialize;

use super::arithmetic::drawn;
use super::capture::Capture;
use super::{cutoffs, depth};
use crate::ranking::{Edge, Ranking};

/// Extra depths, in thousandths, where lift changes fastest.
const NEAR_THE_TOP: [u64; 6] = [1, 2, 3, 5, 7, 15];
/// Rare positives can all lie within the first percent, so gain gets this many steps of its own.
const GAIN_STEPS: u32 = 40;

/// Points on the curves, as columns of equal length. The origin is left out, since lift has no value there.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Curve {
    pub share: Vec<f64>,
    pub gain: Vec<f64>,
    pub gain_low: Vec<f64>,
    pub gain_high: Vec<f64>,
    pub lift: Vec<f64>,
    pub false_positive_rate: Vec<f64>,
    pub precision: Vec<f64>,
    /// Empty without `amount`.
    pub amount_gain: Vec<f64>,
    /// Empty without `cluster`.
    pub cluster_gain: Vec<f64>,
}

/// Edges at each percent of depth and finer near the top, at every cut-off if there are few, and at `also`.
pub fn grid(ranking: &Ranking, also: impl IntoIterator<Item = Edge>) -> Vec<Edge> {
    let thousandths = NEAR_THE_TOP.into_iter().chain((10..=1000).step_by(10));
    let mut edges: Vec<Edge> = thousandths
        .map(|depth| ranking.edge_at_ratio(depth, 1000))
        .chain(also)
        .collect();
    edges.extend(
        cutoffs::all_if_few(ranking)
            .into_iter()
            .flatten()
            .map(Edge::from),
    );
    edges.retain(|&edge| edge != Edge::start());
    Edge::in_order(edges)
}

pub fn curve(
    ranking: &Ranking,
    also: impl IntoIterator<Item = Edge>,
    capture: &Capture,
    z: f64,
) -> Curve {
    let negatives = ranking.total().negatives.weight;
    let mut curve = Curve::default();
    for edge in grid(ranking, steps_of_gain(ranking).chain(also)) {
        let at = depth::figures(ranking, edge, z);
        curve.share.push(drawn(at.share));
        curve.gain.push(drawn(at.gain));
        curve.gain_low.push(drawn(at.gain_low));
        curve.gain_high.push(drawn(at.gain_high));
        curve.lift.push(drawn(at.lift));
        curve
            .false_positive_rate
            .push(drawn(ranking.select(edge).negatives.weight / negatives));
        curve.precision.push(drawn(at.rate));
        curve
            .amount_gain
            .extend(capture.amount_gain(edge).map(drawn));
        curve
            .cluster_gain
            .extend(capture.cluster_gain(ranking, edge).map(drawn));
    }
    curve
}

fn steps_of_gain(ranking: &Ranking) -> impl Iterator<Item = Edge> {
    let positives = ranking.total().positives.weight;
    let corners = ranking.corners();
    (1..=GAIN_STEPS).map(move |step| {
        let wanted = positives * f64::from(step) / f64::from(GAIN_STEPS);
        let short = corners.partition_point(|&cut| ranking.above(cut).positives.weight < wanted);
        Edge::from(corners[short.min(corners.len() - 1)])
    })
}
