//! Times the library on columns in memory: `cargo bench`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use liftreport::{Columns, Direction, Job, Ranked};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn best_of_three(mut run: impl FnMut() -> liftreport::Result<()>) -> liftreport::Result<Duration> {
    let mut best = Duration::MAX;
    for _ in 0..3 {
        let start = Instant::now();
        run()?;
        best = best.min(start.elapsed());
    }
    Ok(best)
}

fn main() -> liftreport::Result<()> {
    println!("| Rows | `Ranked`: AUC, KS and deciles | `Job`: columns to HTML |\n|---:|---:|---:|");
    for rows in [1_000, 10_000_000] {
        let mut draw = ChaCha8Rng::seed_from_u64(11);
        let scores: Vec<f64> = (0..rows).map(|_| draw.random::<f64>().powi(11)).collect();
        let outcomes: Vec<bool> = scores
            .iter()
            .map(|&score| draw.random_bool(score))
            .collect();
        let measures = best_of_three(|| {
            let ranked = Ranked::new(&scores, &outcomes, Direction::MoreLikely)?;
            black_box((ranked.auc(), ranked.ks(), ranked.bins(10)?));
            Ok(())
        })?;
        let report = best_of_three(|| {
            let columns = Columns::new()
                .numbers("score", scores.clone())
                .booleans("outcome", outcomes.clone());
            let job = Job::from_yaml("{sources: data, outcome: outcome, models: score}", ".")?;
            black_box(job.columns("data", columns).build()?.html()?);
            Ok(())
        })?;
        println!("| {rows} | {measures:.1?} | {report:.1?} |");
    }
    Ok(())
}
