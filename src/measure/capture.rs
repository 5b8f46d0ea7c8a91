//! What a depth finds besides positives: their amounts, and distinct clusters.

use super::ratio;
use crate::ranking::{Class, Edge, Key, Ranking, Weighing};

#[derive(Debug, Default)]
pub struct Capture {
    /// The positives, weighing their amounts.
    pub amounts: Option<Class>,
    /// Each cluster's best key and how many of its positives have it, best first.
    clusters: Option<Vec<(Key, u64)>>,
}

impl Capture {
    /// `amounts` and `clusters` are columns of the ranking's table; cluster 0 is a blank.
    pub fn new(
        ranking: &Ranking,
        weighing: &Weighing,
        amounts: Option<&[f64]>,
        clusters: Option<&[u64]>,
    ) -> Self {
        let positives = &ranking.positives;
        let rows = || positives.rows.iter().map(|&row| row as usize);
        let amounts = amounts.map(|amounts| {
            let worth: Vec<f64> = rows()
                .map(|row| amounts[row] * weighing.weight_of(row) * positives.factor)
                .collect();
            let repeats: Option<Vec<u64>> = weighing
                .repeats
                .map(|repeats| rows().map(|row| repeats[row]).collect());
            Class::new(
                positives.keys.clone(),
                (0..positives.len()).collect(),
                &Weighing::new(repeats.as_deref(), Some(&worth)),
            )
        });
        let clusters = clusters.map(|clusters| {
            let mut best = foldhash::HashMap::default();
            for (row, &key) in rows()
                .zip(&positives.keys)
                .filter(|&(row, _)| clusters[row] != 0)
            {
                let (first, tied) = best.entry(clusters[row]).or_insert((key, 0));
                *tied += if *first == key {
                    weighing.repeats_of(row)
                } else {
                    0
                };
            }
            let mut best: Vec<(Key, u64)> = best.into_values().collect();
            best.sort_unstable();
            best
        });
        Self { amounts, clusters }
    }

    pub fn total_amount(&self) -> Option<f64> {
        self.amounts.as_ref().map(|amounts| amounts.total().weight)
    }

    pub fn cluster_count(&self) -> Option<u64> {
        self.clusters.as_ref().map(|clusters| clusters.len() as u64)
    }

    pub fn amount_gain(&self, edge: Edge) -> Option<f64> {
        let amounts = self.amounts.as_ref()?;
        ratio(
            edge.blend(|cut| amounts.first(cut.positives).weight),
            amounts.total().weight,
        )
    }

    /// Inside a tie, a cluster counts by the chance that a random pick holds one of its positives.
    pub fn cluster_gain(&self, ranking: &Ranking, edge: Edge) -> Option<f64> {
        let clusters = self.clusters.as_ref()?;
        let [sure, possible] = [edge.before, edge.after]
            .map(|cut| clusters.partition_point(|&(key, _)| Some(key) <= ranking.key_above(cut)));
        let tied = ranking.tie_at(edge).count;
        let left = tied * (1.0 - edge.fraction);
        let missed = |members: u64| {
            let chances =
                (0..members).map(|member| (left - member as f64).max(0.0) / (tied - member as f64));
            chances
                .scan(1.0, |all, chance| {
                    (*all > 1e-18).then(|| {
                        *all *= chance;
                        *all
                    })
                })
                .last()
                .unwrap_or(0.0)
        };
        let alike = clusters[sure..possible].chunk_by(|a, b| a == b);
        let likely: f64 = alike
            .map(|alike| alike.len() as f64 * (1.0 - missed(alike[0].1)))
            .sum();
        ratio(sure as f64 + likely, clusters.len() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn a_cluster_in_a_tie_counts_by_scipys_hypergeometric_chance() {
        let rows = ranking(&[1.0; 4], &[1, 1, 1, 0]);
        let capture = Capture::new(
            &rows,
            &Weighing::plain(),
            Some(&[50.0, 20.0, 30.0, 0.0]),
            Some(&[7, 7, 8, 9]),
        );
        close(
            capture.cluster_gain(&rows, rows.edge_at(2.0)),
            (0.8333333333333334 + 0.5) / 2.0,
        );
        close(capture.amount_gain(rows.edge_at(2.0)), 0.5);
    }
}
