//! Refuses a join that loses partners only because their keys were respelled on the way.
//!
//! Both key columns are read again for it, but only if each file has rows that found no partner.

use foldhash::HashMap;

use super::traced::Trace;
use crate::diagnostic::Result;
use crate::read::columns::{BLANK_KEY, ColumnKind, NO_ROW, SHORTENED_KEY};

/// Among millions of ids in which case matters, a few are alike by chance: under one unused row in so many.
const UNUSED_ROWS_PER_COINCIDENCE: usize = 100;

/// `partners` has the partner of each row of `own`, and `unused` the rows of `other` that are nobody's.
pub fn check(own: &Trace, partners: &[u32], other: &Trace, unused: &[usize]) -> Result<()> {
    if unused.is_empty() || !partners.contains(&NO_ROW) {
        return Ok(());
    }
    let other_keys = other.reload(ColumnKind::LooseKeys)?.into_keys();
    refuse_shortened(other, &other_keys, unused.iter().copied())?;
    let own_keys = own.reload(ColumnKind::LooseKeys)?.into_keys();
    let unmatched = (0..partners.len()).filter(|&row| partners[row] == NO_ROW);
    refuse_shortened(own, &own_keys, unmatched.clone())?;

    let mut near_partner: HashMap<u64, Option<usize>> =
        unused.iter().map(|&row| (other_keys[row], None)).collect();
    near_partner.remove(&BLANK_KEY);
    for row in unmatched {
        if let Some(partner) = near_partner.get_mut(&own_keys[row]) {
            partner.get_or_insert(row);
        }
    }
    let partner_of = |row: usize| *near_partner.get(&other_keys[row])?;
    let lost: Vec<usize> = unused
        .iter()
        .copied()
        .filter(|&row| partner_of(row).is_some())
        .collect();
    let Some(partner) = lost.first().and_then(|&row| partner_of(row)) else {
        return Ok(());
    };
    if lost.len() * UNUSED_ROWS_PER_COINCIDENCE < unused.len() {
        return Ok(());
    }
    let spelling = own.quote(partner);
    let difference = if spelling.contains('\'') == other.quote(lost[0]).contains('\'') {
        "its case or leading zeros"
    } else {
        "a leading apostrophe"
    };
    let flaw = format!(
        "differs from {spelling} in {} only in {difference}, so it finds no partner; keys of {} that are like that: {}",
        own.file(),
        other.file(),
        lost.len()
    );
    other.refuse(
        [lost[0]],
        &flaw,
        "spell the keys alike in both files; a spreadsheet keeps zeros only in a column of text",
    )
}

fn refuse_shortened(trace: &Trace, keys: &[u64], rows: impl Iterator<Item = usize>) -> Result<()> {
    trace.refuse(
        rows.filter(|&row| keys[row] == SHORTENED_KEY),
        "is a key that has lost its last digits, so it finds no partner",
        "export the file again, with the keys as text",
    )
}
