//! Gathers the faults of several steps, so that one run reports them all.

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::read::limits;

#[derive(Debug, Default)]
pub struct Faults(Vec<Diagnostic>);

impl Faults {
    /// Every value, or else every fault.
    pub fn collect<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let mut faults = Self::default();
        let values = results
            .into_iter()
            .filter_map(|result| faults.keep(result))
            .collect();
        faults.finish()?;
        Ok(values)
    }

    /// The value, if there is one. Otherwise the faults are kept, each once.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.add(error);
                None
            }
        }
    }

    fn add(&mut self, error: Error) {
        for fault in error.diagnostics {
            if self.0.len() < limits::FAULTS_PER_RUN && !self.0.contains(&fault) {
                self.0.push(fault);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_error(self) -> Error {
        Error {
            diagnostics: self.0,
        }
    }

    pub fn finish(self) -> Result<()> {
        Error::check(self.0)
    }
}
