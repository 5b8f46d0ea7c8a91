//! A joined file with several lines for one key, such as a list of orders and refunds.

use super::needs::Purpose;
use super::supply::FileSupply;
use super::traced::SourceColumns;
use crate::diagnostic::Result;
use crate::read::columns::BLANK_KEY;

/// The lines of each key, in the order of the file.
pub struct Orders {
    lines: Vec<(u64, usize)>,
}

/// What summing came across, counted in keys.
#[derive(Debug, Clone, Copy, Default)]
pub struct Oddities {
    pub blank_amounts: u64,
    pub partly_blank_amounts: u64,
    pub negative_sums: u64,
    pub zero_sums: u64,
}

impl Orders {
    pub fn of(keys: &[u64]) -> Self {
        let keyed = keys.iter().copied().zip(0..);
        let mut lines: Vec<(u64, usize)> = keyed.filter(|&(key, _)| key != BLANK_KEY).collect();
        lines.sort_unstable();
        Self { lines }
    }

    /// Each key's first line, and its later ones.
    pub fn by_key(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = usize> + Clone)> {
        let keys = self.lines.chunk_by(|a, b| a.0 == b.0);
        keys.map(|lines| (lines[0].1, lines[1..].iter().map(|&(_, line)| line)))
    }

    /// The first line of each key whose amounts are all below zero.
    pub fn only_refunds(&self, amounts: &[f64]) -> Vec<usize> {
        let is_refund = |line: usize| amounts[line] < 0.0;
        let keys = self
            .by_key()
            .filter(|(first, later)| is_refund(*first) && later.clone().all(is_refund));
        keys.map(|(first, _)| first).collect()
    }

    /// Puts the sum of each used key's amounts into its first line.
    pub fn sum(&self, amounts: &mut [f64], is_used: &[bool]) -> Oddities {
        /// An order and its refunds that cancel to within this share of it do so but for rounding.
        const ROUNDING: f64 = 1e-12;
        let mut oddities = Oddities::default();
        let mut terms = Vec::new();
        for (first, later) in self.by_key().filter(|&(first, _)| is_used[first]) {
            terms.clear();
            terms.extend(later.chain([first]).map(|line| amounts[line]));
            let lines = terms.len();
            terms.retain(|amount| !amount.is_nan());
            oddities.blank_amounts += u64::from(terms.is_empty());
            oddities.partly_blank_amounts += u64::from((1..lines).contains(&terms.len()));
            // Sorted, so that the order of the lines cannot move the last digit.
            terms.sort_by(f64::total_cmp);
            let sum: f64 = terms.iter().sum();
            let largest = terms.last().copied().unwrap_or_default();
            oddities.negative_sums += u64::from(sum < -ROUNDING * largest.abs());
            oddities.zero_sums += u64::from(largest > 0.0 && sum.abs() <= ROUNDING * largest);
            amounts[first] = if sum > ROUNDING * largest.abs() {
                sum
            } else {
                0.0
            };
        }
        oddities
    }

    /// Fails if the lines of one key differ in anything but their amounts.
    pub fn check_alike(&self, supply: &FileSupply, columns: &SourceColumns) -> Result<()> {
        let others = supply
            .purposes()
            .filter(|&purpose| purpose != Purpose::Amount);
        for traced in others.filter_map(|purpose| columns.get(&purpose)) {
            let differing = self.by_key().flat_map(|(first, later)| {
                later.filter(move |&line| !traced.column.agrees(first, line))
            });
            let flaw =
                "differs from an earlier line of the same key, and only amounts can be added";
            let remedy = "move the column to the file that has one line for each key, or leave it out of the spec";
            traced.trace.refuse(differing, flaw, remedy)?;
        }
        Ok(())
    }
}
