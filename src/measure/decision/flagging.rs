//! Which rows a decision flags.

use std::collections::BTreeMap;

use crate::ranking::{Class, Cut, Key, Mass, MassSum, Ranking, Selection, Weighing};

#[derive(Debug, Clone)]
pub enum Flagging<'a> {
    Nobody,
    /// Every row that scores as well or better.
    Cutoff(Key),
    TopOfEachSlot(Quotas<'a>),
}

/// Where each day, week or month is full.
#[derive(Debug, Clone)]
pub struct Quotas<'a> {
    /// Each row's slot.
    slots: &'a [u32],
    /// The slot that `limits` starts at.
    first: u32,
    /// None for a slot with too few rows to fill it.
    limits: Vec<Option<Limit>>,
}

/// The worst score that is flagged, and the share of its rows for which there is room.
#[derive(Debug, Clone, Copy)]
struct Limit {
    key: Key,
    fraction: f64,
}

impl Flagging<'_> {
    /// The flagged rows of `ranking`, whose rows count as `weighing` says.
    pub fn select(&self, ranking: &Ranking, weighing: &Weighing) -> Selection {
        match self {
            Self::Nobody => Selection::default(),
            Self::Cutoff(key) => ranking.above(ranking.cut_through(*key)),
            Self::TopOfEachSlot(quotas) => Selection {
                positives: quotas.flagged(&ranking.positives, weighing),
                negatives: quotas.flagged(&ranking.negatives, weighing),
            },
        }
    }
}

impl<'a> Quotas<'a> {
    /// Fills each slot with the best `top` rows of `population`. Equal scores at the limit share the room that is left.
    pub fn new(top: f64, slots: &'a [u32], population: &Ranking, weighing: &Weighing) -> Self {
        let first = slots.iter().copied().min().unwrap_or(0);
        let count = slots
            .iter()
            .max()
            .map_or(0, |&last| (last - first) as usize + 1);
        let slot_of = |row: usize| (slots[row] - first) as usize;
        // A slot with no rows is full from the start, so that the search can end early.
        let mut limits = vec![
            Some(Limit {
                key: Key::default(),
                fraction: 0.0
            });
            count
        ];
        for row in 0..slots.len() {
            limits[slot_of(row)] = None;
        }
        let mut open = limits.iter().filter(|limit| limit.is_none()).count();
        let mut room = vec![top; count];
        let mut tie = Vec::new();
        let mut above = Cut::default();
        for cut in population.cuts() {
            let Some(key) = population.key_above(cut) else {
                continue;
            };
            tie.clear();
            for (class, entries) in [
                (&population.positives, above.positives..cut.positives),
                (&population.negatives, above.negatives..cut.negatives),
            ] {
                for entry in entries {
                    let row = class.rows[entry as usize] as usize;
                    if limits[slot_of(row)].is_none() {
                        let weight = weighing.weight_of(row)
                            * weighing.repeats_of(row) as f64
                            * class.factor;
                        tie.push((slot_of(row), weight));
                    }
                }
            }
            // Sorted, the weights add up alike in any order of the rows.
            tie.sort_by(|(slot, weight), (other_slot, other_weight)| {
                slot.cmp(other_slot).then(weight.total_cmp(other_weight))
            });
            for rows in tie.chunk_by(|(a, _), (b, _)| a == b) {
                let (slot, _) = rows[0];
                let weight: f64 = rows.iter().map(|(_, weight)| weight).sum();
                if weight >= room[slot] {
                    limits[slot] = Some(Limit {
                        key,
                        fraction: room[slot] / weight,
                    });
                    open -= 1;
                }
                room[slot] -= weight;
            }
            if open == 0 {
                break;
            }
            above = cut;
        }
        Self {
            slots,
            first,
            limits,
        }
    }

    fn flagged(&self, class: &Class, weighing: &Weighing) -> Mass {
        let worst = self
            .limits
            .iter()
            .map(|limit| {
                limit
                    .map(|limit| class.through(limit.key))
                    .unwrap_or(class.len())
            })
            .max();
        let entries = class
            .keys
            .iter()
            .zip(&class.rows)
            .take(worst.unwrap_or(0) as usize);
        let mut whole = MassSum::default();
        let mut at_limit: BTreeMap<usize, MassSum> = BTreeMap::new();
        for (&key, &row) in entries {
            let slot = (self.slots[row as usize] - self.first) as usize;
            match self.limits[slot] {
                Some(limit) if key > limit.key => {}
                Some(limit) if key == limit.key => {
                    weighing.add_row(at_limit.entry(slot).or_default(), row as usize)
                }
                _ => weighing.add_row(&mut whole, row as usize),
            }
        }
        let mut flagged = weighing.mass(&whole);
        for (slot, rows) in at_limit {
            let fraction = self.limits[slot].map_or(1.0, |limit| limit.fraction);
            flagged = flagged + weighing.mass(&rows).part(fraction);
        }
        flagged.reweighted(class.factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn each_slot_is_filled_on_its_own_and_a_tie_shares_the_last_place() {
        // By hand: the first day takes 0.9 and half of each 0.8; the second has one row for its two places.
        let rows = ranking(&[0.9, 0.8, 0.8, 0.7, 0.1], &[1, 1, 0, 1, 0]);
        let quotas = Quotas::new(2.0, &[0, 0, 0, 0, 1], &rows, &Weighing::plain());
        let flagged = Flagging::TopOfEachSlot(quotas).select(&rows, &Weighing::plain());
        assert_eq!(
            (flagged.positives.weight, flagged.negatives.weight),
            (1.5, 1.5)
        );
    }
}
