//! When each finding is raised.
//!
//! A finding that rests on a test needs a p-value under its `level`, and an effect large enough to act on.

mod calibration;
mod campaign;
mod discrimination;
mod drift;
mod groups;
mod log;
mod periods;
mod rows;

use log::Log;

use crate::results::{Finding, Results};

/// In the order in which a reader should meet them.
pub fn findings(results: &Results) -> Vec<Finding> {
    let mut log = Log::new(results);
    for (index, evaluation) in results.evaluations.iter().enumerate() {
        discrimination::raise(&mut log, index, evaluation);
        calibration::raise(&mut log, index, evaluation);
        campaign::raise(&mut log, index, evaluation);
        groups::raise(&mut log, index, evaluation);
    }
    for (index, line) in results.stability.iter().enumerate() {
        drift::raise(&mut log, index, line);
    }
    periods::raise(&mut log);
    rows::raise(&mut log);
    log.into_findings()
}
