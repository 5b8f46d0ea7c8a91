//! The sorted scores of one class.

use std::ops::Range;

use super::{Key, Mass, MassSum, Weighing};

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
    weights: Option<Vec<(f64, f64)>>,
}

impl Class {
    pub fn new(keys: Vec<Key>, rows: Vec<u32>, weighing: &Weighing) -> Self {
        let column = |present: bool| if present { rows.len() + 1 } else { 0 };
        let mut counts = Vec::with_capacity(column(weighing.repeats.is_some()));
        let mut weights = Vec::with_capacity(column(weighing.weights.is_some()));
        if !weighing.is_plain() {
            let mut sum = MassSum::default();
            let mut record = |mass: Mass| {
                if weighing.repeats.is_some() {
                    counts.push(mass.count);
                }
                if weighing.weights.is_some() {
                    weights.push((mass.weight, mass.square));
                }
            };
            record(Mass::default());
            // Fetching a block first lets its scattered reads overlap.
            let mut block = Vec::new();
            for rows in rows.chunks(1024) {
                block.clear();
                block.extend(rows.iter().map(|&row| {
                    (
                        weighing.weight_of(row as usize),
                        weighing.repeats_of(row as usize),
                    )
                }));
                for &(weight, repeats) in &block {
                    weighing.add(&mut sum, weight, repeats);
                    record(weighing.mass(&sum));
                }
            }
        }
        let running = Running {
            counts: weighing.repeats.map(|_| counts),
            weights: weighing.weights.map(|_| weights),
        };
        Self {
            keys,
            rows,
            running,
            factor: 1.0,
        }
    }

    /// The mass of the first `entries`.
    #[inline]
    pub fn first(&self, entries: u32) -> Mass {
        let count = self
            .running
            .counts
            .as_ref()
            .map_or(f64::from(entries), |counts| counts[entries as usize]);
        let (weight, square) = self
            .running
            .weights
            .as_ref()
            .map_or((count, count), |sums| sums[entries as usize]);
        Mass {
            count,
            weight,
            square,
        }
        .reweighted(self.factor)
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

    /// Each distinct score among `entries`, with its weight.
    pub fn ties(&self, entries: Range<u32>) -> impl Iterator<Item = (Key, f64)> + '_ {
        let keys = &self.keys[entries.start as usize..entries.end as usize];
        let (mut seen, mut weight) = (entries.start, self.first(entries.start).weight);
        keys.chunk_by(|a, b| a == b).map(move |tie| {
            seen += tie.len() as u32;
            let before = std::mem::replace(&mut weight, self.first(seen).weight);
            (tie[0], weight - before)
        })
    }

    /// One class per group; `group_of` gives a row's group, or None to drop it. The order is kept, so nothing is sorted.
    pub fn split(
        &self,
        groups: usize,
        weighing: &Weighing,
        group_of: impl Fn(usize) -> Option<u16>,
    ) -> Vec<Self> {
        let codes: Vec<u16> = self
            .rows
            .iter()
            .map(|&row| group_of(row as usize).unwrap_or(u16::MAX))
            .collect();
        let mut sizes = vec![0; groups + 1];
        codes
            .iter()
            .for_each(|&code| sizes[groups.min(code.into())] += 1);
        let mut parts: Vec<(Vec<Key>, Vec<u32>)> = sizes[..groups]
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
