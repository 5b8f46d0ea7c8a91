//! The distribution of scores in each class.

use serde::Serialize;

use super::arithmetic::{drawn, multiple};
use super::bins::{ScoreRange, score_range};
use crate::ranking::{Class, Cut, Key, Ranking, Selection};
use crate::spec::Direction;

/// The number of bands aimed at is the root of the smaller class's size, kept between these.
const FEWEST_BANDS: f64 = 8.0;
const MOST_BANDS: f64 = 30.0;
/// Scores near the limits of a float can defeat that aim.
const BAND_LIMIT: usize = 100;
/// One row in this many, at each end, may be an outlier.
const OUTLIERS_ONE_IN: u64 = 200;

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
    let positive_median = median(ranking, &ranking.positives);
    let negative_median = median(ranking, &ranking.negatives);
    let range = drawn_range(ranking, positive_median.into_iter().chain(negative_median));
    let total = ranking.total();
    let smaller_class = total.positives.count.min(total.negatives.count);
    let edges = round_edges(range, smaller_class.sqrt().clamp(FEWEST_BANDS, MOST_BANDS));
    let bands = bands(ranking, &edges);
    Histogram {
        edges,
        positives: bands
            .iter()
            .map(|band| drawn(band.positives.weight / total.positives.weight))
            .collect(),
        negatives: bands
            .iter()
            .map(|band| drawn(band.negatives.weight / total.negatives.weight))
            .collect(),
        positive_median,
        negative_median,
    }
}

fn median(ranking: &Ranking, class: &Class) -> Option<f64> {
    // Finds the scores on both sides where half of the weight ends between two.
    const NUDGE: f64 = 1e-12;
    let reaching = |weight: f64| {
        let short = class
            .keys
            .partition_point(|&key| class.first(class.through(key)).weight < weight);
        class.keys.get(short).map(|&key| ranking.score(key))
    };
    let half = class.total().weight / 2.0;
    let above = reaching(half * (1.0 - NUDGE))?;
    let below = reaching(half * (1.0 + NUDGE))?;
    Some(above.midpoint(below))
}

/// All scores, but for outliers further from the bulk than the bulk is wide. The bulk holds the `medians`.
fn drawn_range(ranking: &Ranking, medians: impl Iterator<Item = f64>) -> ScoreRange {
    let all = score_range(ranking, Cut::default(), ranking.end());
    let first = ranking.edge_at_ratio(1, OUTLIERS_ONE_IN.into());
    let last = ranking.edge_at_ratio(OUTLIERS_ONE_IN - 1, OUTLIERS_ONE_IN.into());
    let mut bulk = score_range(ranking, first.before, last.after);
    for median in medians {
        bulk.lowest = bulk.lowest.min(median);
        bulk.highest = bulk.highest.max(median);
    }
    let width = bulk.highest - bulk.lowest;
    if width > 0.0 {
        ScoreRange {
            lowest: all.lowest.max(bulk.lowest - width),
            highest: all.highest.min(bulk.highest + width),
        }
    } else {
        all
    }
}

/// Round numbers that cut `range` into about `wanted` bands.
fn round_edges(ScoreRange { lowest, highest }: ScoreRange, wanted: f64) -> Vec<f64> {
    // Dividing first keeps the widest range finite. A single score gets a band a tenth of its size.
    let width = if highest > lowest {
        highest / wanted - lowest / wanted
    } else {
        lowest.abs().max(1.0) / 10.0
    };
    let width = round_width(width);
    let first = (lowest / width).floor();
    let bands = (((highest / width).ceil() - first) as usize).clamp(1, BAND_LIMIT);
    (0..=bands)
        .map(|band| multiple(first + band as f64, width))
        .collect()
}

/// The rows of each band, lowest scores first. An edge belongs to the better band, as in the decile table.
fn bands(ranking: &Ranking, edges: &[f64]) -> Vec<Selection> {
    let inner = &edges[1..edges.len() - 1];
    let mut cuts: Vec<Cut> = inner
        .iter()
        .map(|&edge| ranking.cut_through(Key::of(edge, ranking.direction)))
        .collect();
    cuts.extend([Cut::default(), ranking.end()]);
    cuts.sort();
    let mut bands: Vec<Selection> = cuts
        .windows(2)
        .map(|band| ranking.above(band[1]).without(ranking.above(band[0])))
        .collect();
    if ranking.direction == Direction::MoreLikely {
        bands.reverse();
    }
    bands
}

/// The next of 1, 2, 5, 10 times a power of ten.
fn round_width(width: f64) -> f64 {
    // Keeps the logarithm finite.
    const NARROWEST: f64 = 1e-300;
    let power = libm::exp10(libm::floor(libm::log10(width.max(NARROWEST))));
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
