//! The sorted scores of one class.

use std::ops::Range;

use super::key::Key;
use super::mass::{Mass, MassSum, Weighing};

/// Rows whose weights are fetched together, so that their scattered reads overlap.
const FETCHED_TOGETHER: usize = 1024;

/// One class's entries, best first. A plain class takes 8 bytes a row.
#[derive(Debug, Clone)]
pub struct Class {
    pub keys: Vec<Key>,
    /// Each entry's row in its table; empty unless the ranking was asked to keep them.
    pub rows: Vec<u32>,
    running: Running,
    /// What `true_rate` multiplies each weight by.
    pub factor: f64,
}

/// The mass of the first n entries, for each n. Only the values at the end of a tie are free of row order.
#[derive(Debug, Clone, Default)]
struct Running {
    counts: Option<Vec<f64>>,
    weights: Option<Vec<WeightSums>>,
}

#[derive(Debug, Clone, Copy)]
struct WeightSums {
    weight: f64,
    square: f64,
}

impl Running {
    fn of(rows: &[u32], weighing: &Weighing) -> Self {
        let mut running = Self::default();
        if weighing.is_plain() {
            return running;
        }
        if weighing.repeats.is_some() {
            running.counts = Some(Vec::with_capacity(rows.len() + 1));
        }
        if weighing.weights.is_some() {
            running.weights = Some(Vec::with_capacity(rows.len() + 1));
        }
        running.push(Mass::default());
        let mut sum = MassSum::default();
        let mut fetched = Vec::new();
        for block in rows.chunks(FETCHED_TOGETHER) {
            fetched.clear();
            fetched.extend(block.iter().map(|&row| {
                (
                    weighing.weight_of(row as usize),
                    weighing.repeats_of(row as usize),
                )
            }));
            for &(weight, repeats) in &fetched {
                weighing.add(&mut sum, weight, repeats);
                running.push(weighing.mass(&sum));
            }
        }
        running
    }

    #[inline]
    fn push(
        &mut self,
        Mass {
            count,
            weight,
            square,
        }: Mass,
    ) {
        if let Some(counts) = &mut self.counts {
            counts.push(count);
        }
        if let Some(weights) = &mut self.weights {
            weights.push(WeightSums { weight, square });
        }
    }
}

impl Class {
    pub fn new(keys: Vec<Key>, rows: Vec<u32>, weighing: &Weighing) -> Self {
        let running = Running::of(&rows, weighing);
        Self {
            keys,
            rows,
            running,
            factor: 1.0,
        }
    }

    /// The same, where each weight is only the mean of its rows', whose variance is `spread` times its square.
    pub fn with_spread(mut self, spread: f64) -> Self {
        for sums in self.running.weights.iter_mut().flatten() {
            sums.square *= 1.0 + spread;
        }
        self
    }

    /// The mass of the first `entries`.
    #[inline(always)]
    pub fn first(&self, entries: u32) -> Mass {
        let count = match &self.running.counts {
            Some(counts) => counts[entries as usize],
            None => f64::from(entries),
        };
        let mass = match &self.running.weights {
            Some(sums) => {
                let WeightSums { weight, square } = sums[entries as usize];
                Mass {
                    count,
                    weight,
                    square,
                }
            }
            None => Mass::of_count(count),
        };
        mass.reweighted(self.factor)
    }

    pub fn len(&self) -> u32 {
        self.keys.len() as u32
    }

    pub fn total(&self) -> Mass {
        self.first(self.len())
    }

    pub fn is_weighted(&self) -> bool {
        self.running.weights.is_some()
    }

    /// How many entries score as well as `key` or better.
    pub fn through(&self, key: Key) -> u32 {
        self.keys.partition_point(|&other| other <= key) as u32
    }

    /// Each distinct score among `entries`, with its rows.
    pub fn ties(&self, entries: Range<u32>) -> impl Iterator<Item = (Key, Mass)> + '_ {
        let keys = &self.keys[entries.start as usize..entries.end as usize];
        let mut seen = entries.start;
        let mut above = self.first(seen);
        keys.chunk_by(|a, b| a == b).map(move |tie| {
            seen += tie.len() as u32;
            let through = self.first(seen);
            let own = through - above;
            above = through;
            (tie[0], own)
        })
    }

    /// One class per group; `group_of` gives a row's group, or None to drop it. The order is kept, so nothing is sorted.
    pub fn split(
        &self,
        groups: usize,
        weighing: &Weighing,
        group_of: impl Fn(usize) -> Option<u16>,
    ) -> Vec<Self> {
        const DROPPED: u16 = u16::MAX;
        let codes: Vec<u16> = self
            .rows
            .iter()
            .map(|&row| group_of(row as usize).unwrap_or(DROPPED))
            .collect();
        let mut sizes = vec![0; groups];
        for &code in &codes {
            if let Some(size) = sizes.get_mut(usize::from(code)) {
                *size += 1;
            }
        }
        let mut parts: Vec<(Vec<Key>, Vec<u32>)> = sizes
            .iter()
            .map(|&size| (Vec::with_capacity(size), Vec::with_capacity(size)))
            .collect();
        for ((&code, &key), &row) in codes.iter().zip(&self.keys).zip(&self.rows) {
            if let Some((keys, rows)) = parts.get_mut(usize::from(code)) {
                keys.push(key);
                rows.push(row);
            }
        }
        parts
            .into_iter()
            .map(|(keys, rows)| Self {
                factor: self.factor,
                ..Self::new(keys, rows, weighing)
            })
            .collect()
    }
}
