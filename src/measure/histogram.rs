//! The distribution of scores in each class.

use serde::Serialize;

use super::bins::score_range;
use super::curve::DRAWN_DIGITS;
use super::significant;
use crate::ranking::{Cut, Key, Ranking};
use crate::spec::Direction;

/// The share of each class in bands of equal width, lowest scores first.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Histogram {
    /// One more than there are bands. The outer bands also hold any far outliers.
    pub edges: Vec<f64>,
    pub positives: Vec<f64>,
    pub negatives: Vec<f64>,
    pub positive_median: Option<f64>,
    pub negative_median: Option<f64>,
}

pub fn histogram(ranking: &Ranking) -> Histogram {
    let total = ranking.total();
    let (lowest, highest) = score_range(ranking, Cut::default(), ranking.end());
    let medians = [&ranking.positives, &ranking.negatives].map(|class| {
        let half = class.total().weight / 2.0;
        let reaching = |weight: f64| {
            let short = class
                .keys
                .partition_point(|&key| class.first(class.through(key)).weight < weight);
            class.keys.get(short).map(|&key| ranking.score(key))
        };
        Some(reaching(half * (1.0 - 1e-12))?.midpoint(reaching(half * (1.0 + 1e-12))?))
    });
    let (low, high) = score_range(
        ranking,
        ranking.edge_at_ratio(1, 200).before,
        ranking.edge_at_ratio(199, 200).after,
    );
    let (low, high) = medians
        .iter()
        .flatten()
        .fold((low, high), |(low, high), &median| {
            (low.min(median), high.max(median))
        });
    let (from, to) = if high > low {
        (
            lowest.max(low - (high - low)),
            highest.min(high + (high - low)),
        )
    } else {
        (lowest, highest)
    };
    let wanted = total
        .positives
        .count
        .min(total.negatives.count)
        .sqrt()
        .clamp(8.0, 30.0);
    let width = round_width(if to > from {
        to / wanted - from / wanted
    } else {
        from.abs().max(1.0) / 10.0
    });
    let first = (from / width).floor();
    let bands = (((to / width).ceil() - first) as usize).clamp(1, 100);
    let edges: Vec<f64> = (0..=bands)
        .map(|band| significant((first + band as f64) * width, 14))
        .collect();
    // An edge belongs to the better band, as in the decile table.
    let mut cuts: Vec<Cut> = edges[1..bands]
        .iter()
        .map(|&edge| ranking.cut_through(Key::of(edge, ranking.direction)))
        .collect();
    cuts.extend([Cut::default(), ranking.end()]);
    cuts.sort();
    let mut rows: Vec<_> = cuts
        .windows(2)
        .map(|band| ranking.above(band[1]).without(ranking.above(band[0])))
        .collect();
    if ranking.direction == Direction::MoreLikely {
        rows.reverse();
    }
    let share = |part: f64, whole: f64| significant(part / whole, DRAWN_DIGITS);
    Histogram {
        edges,
        positives: rows
            .iter()
            .map(|band| share(band.positives.weight, total.positives.weight))
            .collect(),
        negatives: rows
            .iter()
            .map(|band| share(band.negatives.weight, total.negatives.weight))
            .collect(),
        positive_median: medians[0],
        negative_median: medians[1],
    }
}

/// The next of 1, 2, 5, 10 times a power of ten.
fn round_width(width: f64) -> f64 {
    let power = libm::exp10(libm::floor(libm::log10(width.max(1e-300))));
    [1.0, 2.0, 5.0]
        .into_iter()
        .find(|step| step * power >= width)
        .unwrap_or(10.0)
        * power
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn each_class_adds_up_and_an_outlier_does_not_stretch_the_axis() {
        let mut scores: Vec<f64> = (0..999).map(|row| f64::from(row) / 1000.0).collect();
        scores.push(1e9);
        let found = histogram(&ranking(
            &scores,
            &(0..1000)
                .map(|row| u8::from(row >= 500))
                .collect::<Vec<_>>(),
        ));
        assert!(found.edges[found.edges.len() - 1] < 3.0);
        close(found.positives.iter().sum::<f64>(), 1.0);
        close(found.negative_median, 0.2495);
        close(found.positive_median, 0.7495);
    }
}
