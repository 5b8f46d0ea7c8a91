//! What a depth finds besides positives: their amounts, and distinct clusters.

use super::arithmetic::ratio;
use crate::ranking::{Class, Cut, Edge, Key, Ranking, Weighing};

/// The hash that stands for a blank cluster.
const BLANK: u64 = 0;

#[derive(Debug, Default)]
pub struct Capture {
    /// The positives, weighing their amounts.
    pub amounts: Option<Class>,
    /// Best first.
    clusters: Option<Vec<Cluster>>,
}

/// Where a cluster is first found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cluster {
    best: Key,
    /// How many of its positives have that score.
    members: u64,
}

impl Capture {
    /// `amounts` and `clusters` are columns of the ranking's table.
    pub fn new(
        ranking: &Ranking,
        weighing: &Weighing,
        amounts: Option<&[f64]>,
        clusters: Option<&[u64]>,
    ) -> Self {
        Self {
            amounts: amounts.map(|amounts| weighing_amounts(&ranking.positives, weighing, amounts)),
            clusters: clusters.map(|clusters| first_finds(&ranking.positives, weighing, clusters)),
        }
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
        let found_above = |cut: Cut| match ranking.key_above(cut) {
            Some(worst) => clusters.partition_point(|cluster| cluster.best <= worst),
            None => 0,
        };
        let sure = found_above(edge.before);
        let possible = found_above(edge.after);
        let tied = ranking.tie_at(edge).count;
        let left_out = tied * (1.0 - edge.fraction);
        let likely: f64 = clusters[sure..possible]
            .chunk_by(|a, b| a == b)
            .map(|alike| {
                alike.len() as f64 * (1.0 - chance_of_missing(alike[0].members, left_out, tied))
            })
            .sum();
        ratio(sure as f64 + likely, clusters.len() as f64)
    }
}

/// The same positives, each weighing its amount.
pub fn weighing_amounts(positives: &Class, weighing: &Weighing, amounts: &[f64]) -> Class {
    let rows = || positives.rows.iter().map(|&row| row as usize);
    let worth: Vec<f64> = rows()
        .map(|row| amounts[row] * weighing.weight_of(row) * positives.factor)
        .collect();
    let repeats: Option<Vec<u64>> = weighing
        .repeats
        .map(|repeats| rows().map(|row| repeats[row]).collect());
    let by_worth = Weighing::new(repeats.as_deref(), Some(&worth));
    Class::new(
        positives.keys.clone(),
        (0..positives.len()).collect(),
        &by_worth,
    )
}

fn first_finds(positives: &Class, weighing: &Weighing, clusters: &[u64]) -> Vec<Cluster> {
    let mut found = foldhash::HashMap::default();
    for (&row, &key) in positives.rows.iter().zip(&positives.keys) {
        let name = clusters[row as usize];
        if name == BLANK {
            continue;
        }
        let cluster = found.entry(name).or_insert(Cluster {
            best: key,
            members: 0,
        });
        if cluster.best == key {
            cluster.members += weighing.repeats_of(row as usize);
        }
    }
    let mut found: Vec<Cluster> = found.into_values().collect();
    found.sort_unstable();
    found
}

/// The hypergeometric chance that all `members` are among the rows `left_out` of those `tied`.
fn chance_of_missing(members: u64, left_out: f64, tied: f64) -> f64 {
    // Too small to move 1 as a float, so a large cluster need not be counted to its end.
    const NEGLIGIBLE: f64 = 1e-18;
    let mut chance = 1.0;
    for member in 0..members {
        chance *= (left_out - member as f64).max(0.0) / (tied - member as f64);
        if chance <= NEGLIGIBLE {
            break;
        }
    }
    chance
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
