//! One allowance of cells and unpacked bytes for all the files of a report.
//!
//! It grows with their size, so that large data passes and a small file that unpacks to far more does not. A row is
//! at least one cell, so this bounds the rows too.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::read::limits;

/// What one file draws on. A clone stands for the same file.
#[derive(Debug, Clone)]
pub struct Budget {
    shared: Arc<Shared>,
    /// The most that this file has unpacked to, so that reading it again costs nothing.
    unpacked: Arc<AtomicU64>,
}

#[derive(Debug)]
struct Shared {
    cells: Allowance,
    bytes: Allowance,
}

#[derive(Debug)]
struct Allowance {
    limit: u64,
    used: AtomicU64,
    unit: &'static str,
}

/// The files together are past a limit.
#[derive(Debug)]
pub struct Overdrawn {
    limit: u64,
    unit: &'static str,
}

impl Budget {
    /// For files of `file_bytes` in all.
    pub fn new(file_bytes: u64) -> Self {
        let allowance = |free: u64, ratio: u64, unit| Allowance {
            limit: free.saturating_add(file_bytes.saturating_mul(ratio)),
            used: AtomicU64::new(0),
            unit,
        };
        Self {
            shared: Arc::new(Shared {
                cells: allowance(limits::FREE_CELLS, limits::CELLS_PER_BYTE, "cells"),
                bytes: allowance(limits::FREE_BYTES, limits::UNPACKED_PER_BYTE, "bytes"),
            }),
            unpacked: Arc::default(),
        }
    }

    /// The same allowance, for another file.
    pub fn share(&self) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            unpacked: Arc::default(),
        }
    }

    /// Charges for more rows that are kept.
    pub fn keep(&self, rows: usize, columns: usize) -> Result<(), Overdrawn> {
        self.shared.cells.draw(rows.saturating_mul(columns) as u64)
    }

    /// The bytes that the files may still unpack to.
    pub fn spare_bytes(&self) -> u64 {
        let bytes = &self.shared.bytes;
        bytes.limit.saturating_sub(bytes.used.load(Relaxed))
    }

    /// Notes that this file has come to `bytes` so far.
    pub fn unpack_to(&self, bytes: u64) -> Result<(), Overdrawn> {
        let before = self.unpacked.fetch_max(bytes, Relaxed);
        self.shared.bytes.draw(bytes.saturating_sub(before))
    }
}

impl Allowance {
    fn draw(&self, amount: u64) -> Result<(), Overdrawn> {
        // Cut down, so that no declared size can wrap the sum around.
        let amount = amount.min(self.limit.saturating_add(1));
        if self.used.fetch_add(amount, Relaxed) + amount > self.limit {
            return Err(Overdrawn {
                limit: self.limit,
                unit: self.unit,
            });
        }
        Ok(())
    }
}

impl std::fmt::Display for Overdrawn {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { limit, unit } = self;
        write!(
            formatter,
            "unpacked, the data is past the limit of {limit} {unit} for files of this size"
        )
    }
}

impl std::error::Error for Overdrawn {}

impl From<Overdrawn> for io::Error {
    fn from(overdrawn: Overdrawn) -> Self {
        Self::new(io::ErrorKind::FileTooLarge, overdrawn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_each_fit_are_refused_together() {
        let first = Budget::new(1000);
        let over_half = limits::FREE_BYTES / 2 + 1000 * limits::UNPACKED_PER_BYTE;
        assert!(first.unpack_to(over_half).is_ok());
        assert!(first.clone().unpack_to(over_half).is_ok(), "read again");
        assert!(first.share().unpack_to(over_half).is_err());

        let rows = limits::FREE_CELLS as usize / 4;
        assert!(first.keep(rows, 3).is_ok());
        assert!(first.share().keep(rows, 2).is_err());
        assert!(first.keep(usize::MAX, 2).is_err());
    }
}
