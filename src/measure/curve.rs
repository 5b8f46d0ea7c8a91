//! The curves, thinned to a size that does not grow with the rows.

use serde::Serialize;

use super::capture::Capture;
use super::{cutoffs, depth, significant};
use crate::ranking::{Edge, Ranking};

/// Digits kept of a value that is only drawn.
pub const DRAWN_DIGITS: usize = 5;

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
    let thousandths = [1, 2, 3, 5, 7, 15]
        .into_iter()
        .chain((10..=1000).step_by(10));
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
    // Rare positives can all lie within the first percent, so gain gets a grid of its own.
    const GAIN_STEPS: u32 = 40;
    let total = ranking.total();
    let corners = ranking.corners();
    let by_gain = (1..=GAIN_STEPS).map(|step| {
        let wanted = total.positives.weight * f64::from(step) / f64::from(GAIN_STEPS);
        let short = corners.partition_point(|&cut| ranking.above(cut).positives.weight < wanted);
        Edge::from(corners[short.min(corners.len() - 1)])
    });
    let mut curve = Curve::default();
    for edge in grid(ranking, by_gain.chain(also)) {
        let at = depth::figures(ranking, 0.0, edge, z);
        for (column, value) in [
            (&mut curve.share, Some(at.share)),
            (&mut curve.gain, Some(at.gain)),
            (&mut curve.gain_low, Some(at.gain_low)),
            (&mut curve.gain_high, Some(at.gain_high)),
            (&mut curve.lift, Some(at.lift)),
            (
                &mut curve.false_positive_rate,
                Some(ranking.select(edge).negatives.weight / total.negatives.weight),
            ),
            (&mut curve.precision, Some(at.rate)),
            (&mut curve.amount_gain, capture.amount_gain(edge)),
            (&mut curve.cluster_gain, capture.cluster_gain(ranking, edge)),
        ] {
            column.extend(value.map(|value| significant(value, DRAWN_DIGITS)));
        }
    }
    curve
}
