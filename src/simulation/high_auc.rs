//! How often the AUC's 95% interval holds where one class is small and the area is high.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::world;
use crate::dataset::Status;
use crate::measure::auc::auc;
use crate::measure::distributions::z_for;
use crate::measure::interval::Interval;
use crate::ranking::Ranking;
use crate::spec::Direction;

/// Normal scores in each class. The negatives' are standard.
#[derive(Debug, Clone, Copy)]
struct Binormal {
    area: f64,
    /// The standard deviation of the positives' scores.
    spread: f64,
    positives: usize,
    negatives: usize,
}

impl Binormal {
    /// A sample with no interval, as at perfect separation, counts as a miss.
    fn coverage(self, runs: usize, setting: usize) -> f64 {
        let z = z_for(0.95);
        let shift = z_for(2.0 * self.area - 1.0) * self.spread.hypot(1.0);
        let mut status = vec![Status::Positive; self.positives];
        status.resize(self.positives + self.negatives, Status::Negative);
        let holds = |&run: &usize| {
            let mut draw = world::seeded(setting, run);
            let score = |&status: &Status| {
                let noise: f64 = draw.sample(StandardNormal);
                if status == Status::Positive {
                    shift + self.spread * noise
                } else {
                    noise
                }
            };
            let scores = status.iter().map(score).collect();
            let found = auc(
                &Ranking::of_scores(scores, &status, Direction::MoreLikely),
                z,
            );
            let interval = found.estimate().interval();
            interval.is_some_and(|Interval { low, high }| (low..=high).contains(&self.area))
        };
        (0..runs).filter(holds).count() as f64 / runs as f64
    }
}

#[test]
fn the_interval_holds_with_25_positives_of_a_wider_spread() {
    // DeLong's interval alone holds in about 80% of these.
    let world = Binormal {
        area: 0.95,
        spread: 2.0,
        positives: 25,
        negatives: 250,
    };
    assert!(world.coverage(400, 60) > 0.92);
}

#[test]
#[ignore = "prints the book's table"]
fn table() {
    println!("| Positives | Negatives | AUC 0.90 | AUC 0.95 |");
    let mut setting = 5000;
    for (positives, negatives) in [(25, 30), (25, 400), (50, 400), (400, 30)] {
        let cells = [0.9, 0.95].map(|area| {
            let shares = [0.4, 1.0, 2.5].map(|spread| {
                setting += 1;
                let world = Binormal {
                    area,
                    spread,
                    positives,
                    negatives,
                };
                100.0 * world.coverage(2000, setting)
            });
            let least = shares.into_iter().fold(f64::INFINITY, f64::min);
            let most = shares.into_iter().fold(0.0, f64::max);
            format!("{least:.1}–{most:.1}")
        });
        println!("| {positives} | {negatives} | {} |", cells.join(" | "));
    }
}
