//! Brings the columns of joined files into the order of the source's rows.

use std::sync::Arc;

use super::faults::Faults;
use super::near_keys;
use super::needs::Purpose;
use super::orders::{Oddities, Orders};
use super::supply::FileSupply;
use super::traced::{SourceColumns, Trace};
use crate::dataset::{JoinReading, Status};
use crate::diagnostic::Result;
use crate::read::columns::key_index::{KeyIndex, matched};
use crate::read::columns::{BLANK_KEY, NO_ROW, gather};
use crate::spec::{Join, Repeats, Unmatched};

/// How one joined file met the source.
#[derive(Clone)]
pub struct Joined {
    /// For each row of the source, its row in the joined file or [`NO_ROW`].
    partners: Arc<Vec<u32>>,
    /// What a row without a partner becomes. None if it only gets blanks.
    unmatched: Option<Status>,
    /// Whether a row with a partner is positive for that reason alone.
    lists_responders: bool,
    /// Rows of the joined file that no row of the source has as its partner.
    pub unused: u64,
    summed: u64,
    only_refunds: u64,
    pub oddities: Oddities,
}

/// `supplies` has that of the source's own file, and then one for each of `joins`.
pub fn apply(
    joins: &[Join],
    supplies: &[FileSupply],
    columns: &mut SourceColumns,
) -> Result<Vec<Joined>> {
    let has_outcome = supplies
        .iter()
        .any(|supply| supply.has(Purpose::Outcome) || supply.has(Purpose::CountedPositives));
    Faults::collect(joins.iter().enumerate().map(|(index, join)| {
        let supply = &supplies[index + 1];
        let lists_responders = !has_outcome && supply.is_responder_list(join);
        Joined::new(join, index, supply, lists_responders, columns)
    }))
}

impl Joined {
    /// Takes the join's keys out of `columns`, and reorders the other columns that its file supplies.
    fn new(
        join: &Join,
        index: usize,
        supply: &FileSupply,
        lists_responders: bool,
        columns: &mut SourceColumns,
    ) -> Result<Self> {
        let own = KeyColumn::take(columns, Purpose::Key(index));
        let mut other = KeyColumn::take(columns, Purpose::JoinedKey(index));
        // A bare list of responders may name one twice, as nothing then depends on which line is taken.
        let has_only_keys = supply.columns.len() == 1;
        let may_repeat = join.repeats == Some(Repeats::Sum) || (lists_responders && has_only_keys);
        let orders = Orders::of(if may_repeat { &other.keys } else { &[] });
        orders.check_alike(supply, columns)?;
        let amounts = columns
            .get_mut(&Purpose::Amount)
            .filter(|_| supply.has(Purpose::Amount));
        let amounts = amounts.map(|traced| traced.column.numbers_mut());
        let only_refunds = match &amounts {
            Some(amounts) if lists_responders => orders.only_refunds(amounts),
            _ => Vec::new(),
        };
        let later_lines = orders.by_key().flat_map(|(_, later)| later);
        for line in later_lines.chain(only_refunds.iter().copied()) {
            other.keys[line] = BLANK_KEY;
        }

        let partners = Arc::new(other.index()?.rows_of(&own.keys));
        let mut is_used = matched(&partners, other.keys.len());
        // Their memory is free for the columns that are gathered.
        drop((own.keys, other.keys));
        let oddities = amounts.map(|amounts| orders.sum(amounts, &is_used));
        for &line in &only_refunds {
            is_used[line] = true;
        }
        let mut summed = 0;
        for (first, later) in orders.by_key() {
            for line in later {
                is_used[line] = is_used[first];
                summed += u64::from(is_used[first]);
            }
        }
        let unused: Vec<usize> = (0..is_used.len()).filter(|&row| !is_used[row]).collect();
        near_keys::check(&own.trace, &partners, &other.trace, &unused)?;
        check_unmatched(join, &partners, &own.trace, other.trace.file())?;
        for purpose in supply.purposes() {
            if let Some(column) = columns.get_mut(&purpose) {
                *column = column.gather(&partners);
            }
        }
        let unmatched = if join.unmatched == Some(Unmatched::Exclude) {
            Some(Status::Unmatched)
        } else if supply.has(Purpose::Outcome) {
            Some(Status::Negative)
        } else {
            None
        };
        Ok(Self {
            partners,
            unmatched,
            lists_responders,
            unused: unused.len() as u64,
            summed,
            only_refunds: only_refunds.len() as u64,
            oddities: oddities.unwrap_or_default(),
        })
    }

    /// Adds how many rows found a partner.
    pub fn count_into(&self, reading: &mut JoinReading) {
        let unmatched = self.partners.iter().filter(|&&row| row == NO_ROW).count();
        reading.matched = (self.partners.len() - unmatched) as u64;
        reading.unmatched = unmatched as u64;
        reading.unused = self.unused;
        reading.summed = self.summed;
        reading.only_refunds = self.only_refunds;
    }

    pub fn gather(&self, rows: &[u32]) -> Self {
        Self {
            partners: Arc::new(gather(&self.partners, rows, NO_ROW)),
            ..*self
        }
    }

    /// Changes the status of rows by whether they have partners. A row that another join left out stays out.
    pub fn mark(&self, status: &mut [Status], labelled: bool) {
        let marks_positives = self.lists_responders && labelled;
        for (status, &partner) in status.iter_mut().zip(self.partners.iter()) {
            if *status == Status::Unmatched {
                continue;
            }
            if partner == NO_ROW {
                *status = self.unmatched.unwrap_or(*status);
            } else if marks_positives {
                *status = Status::Positive;
            }
        }
    }
}

struct KeyColumn<'a> {
    keys: Vec<u64>,
    trace: Trace<'a>,
}

impl<'a> KeyColumn<'a> {
    fn take(columns: &mut SourceColumns<'a>, purpose: Purpose) -> Self {
        let traced = columns
            .remove(&purpose)
            .expect("both keys of each join are needed");
        Self {
            keys: traced.column.into_keys(),
            trace: traced.trace,
        }
    }

    /// Fails if a key occurs twice.
    fn index(&self) -> Result<KeyIndex<'_>> {
        KeyIndex::new(&self.keys).map_err(|repeat| {
            let rows = (0..self.keys.len()).filter(|&row| self.keys[row] == self.keys[repeat]);
            let remedy = "for a list of orders, add `repeats: sum` to the join; otherwise keep one row for each key";
            self.trace.fault_in_rows(rows, "is a key that occurs more than once", remedy)
        })
    }
}

/// Fails if no row has a partner, or if some have none and the join does not say what they are.
fn check_unmatched(join: &Join, partners: &[u32], own: &Trace, other_file: &str) -> Result<()> {
    let unmatched = (0..partners.len()).filter(|&row| partners[row] == NO_ROW);
    let flaw = format!("is not in {other_file}");
    if partners.iter().all(|&row| row == NO_ROW) {
        let remedy =
            "no key at all is: check that both files spell keys alike, with the same leading zeros";
        own.refuse(unmatched.take(1), &flaw, remedy)
    } else if join.unmatched.is_none() {
        let remedy = "add `unmatched: negative` to the join if that file lists responders only, \
                      or `unmatched: exclude` to leave such rows out";
        own.refuse(unmatched, &flaw, remedy)
    } else {
        Ok(())
    }
}
