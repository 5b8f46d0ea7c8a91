//! Brings the columns of joined files into the order of the source's rows.

use std::sync::Arc;

use super::faults::Faults;
use super::plan::{self, Plan, Role};
use super::source::Fields;
use crate::dataset::Status;
use crate::diagnostic::Result;
use crate::read::columns::key_index::{KeyIndex, matched};
use crate::read::columns::{BLANK_KEY, NO_ROW, gather};
use crate::spec::{Join, Unmatched};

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
}

pub fn apply(joins: &[Join], plan: &Plan, fields: &mut Fields) -> Result<Vec<Joined>> {
    let has_outcome = plan
        .iter()
        .flatten()
        .any(|(need, _)| matches!(need.role, Role::Outcome | Role::CountedPositives));
    Faults::collect(
        joins
            .iter()
            .zip(&plan[1..])
            .enumerate()
            .map(|(number, (join, supplied))| {
                let lists_responders =
                    !has_outcome && plan::is_responder_list(join.unmatched, supplied);
                let (partners, unused) = partners(
                    join,
                    number,
                    fields,
                    lists_responders && supplied.len() == 1,
                )?;
                let partners = Arc::new(partners);
                for (need, _) in supplied {
                    fields
                        .entry(need.role)
                        .and_modify(|field| *field = field.gather(&partners));
                }
                let unmatched = match join.unmatched {
                    Some(Unmatched::Exclude) => Some(Status::Unmatched),
                    _ => supplied
                        .iter()
                        .any(|(need, _)| need.role == Role::Outcome)
                        .then_some(Status::Negative),
                };
                Ok(Joined {
                    partners,
                    unmatched,
                    lists_responders,
                    unused,
                })
            }),
    )
}

/// A bare list of responders may name one twice, as nothing then depends on which line is taken.
fn partners(
    join: &Join,
    number: usize,
    fields: &mut Fields,
    may_repeat: bool,
) -> Result<(Vec<u32>, u64)> {
    let [(own, own_trace), (mut other, other_trace)] = [Role::Key(number), Role::JoinedKey(number)]
        .map(|role| {
            let field = fields
                .remove(&role)
                .expect("the plan has both keys of each join");
            (field.column.into_keys(), field.trace)
        });
    if may_repeat {
        other.sort_unstable();
        other.dedup_by(|a, b| a == b && *a != BLANK_KEY);
    }
    let partners = match KeyIndex::new(&other) {
        Ok(index) => index.rows_of(&own),
        Err(repeat) => {
            let rows = (0..other.len()).filter(|&row| other[row] == other[repeat]);
            let remedy = "keep one row for each key in the joined file, or join `on` a column that is unique";
            return other_trace
                .refuse(rows, "is a key that occurs more than once", remedy)
                .map(|()| Default::default());
        }
    };
    let unmatched = (0..own.len()).filter(|&row| partners[row] == NO_ROW);
    let flaw = format!("has no partner in {}", other_trace.file());
    if partners.iter().all(|&row| row == NO_ROW) {
        let remedy = "no key at all has one: check that both files spell keys alike, with the same leading zeros";
        own_trace.refuse(unmatched.take(1), &flaw, remedy)?;
    } else if join.unmatched.is_none() {
        let remedy = "add `unmatched: negative` to the join if that file lists responders only, \
                      or `unmatched: exclude` to leave such rows out";
        own_trace.refuse(unmatched, &flaw, remedy)?;
    }
    let unused = matched(&partners, other.len())
        .iter()
        .filter(|&&matched| !matched)
        .count();
    Ok((partners, unused as u64))
}

impl Joined {
    pub fn gather(&self, rows: &[u32]) -> Self {
        Self {
            partners: Arc::new(gather(&self.partners, rows, NO_ROW)),
            ..*self
        }
    }
}

/// Changes the status of rows by whether they have partners.
pub fn mark(joined: &[Joined], status: &mut [Status], labelled: bool) {
    let mut set = |joined: &Joined, with_partner: bool, new: Status| {
        let rows = status.iter_mut().zip(joined.partners.iter());
        for (status, _) in rows.filter(|(status, row)| {
            (**row != NO_ROW) == with_partner && **status != Status::Unmatched
        }) {
            *status = new;
        }
    };
    for joined in joined {
        if joined.lists_responders && labelled {
            set(joined, true, Status::Positive);
        }
        if let Some(unmatched) = joined.unmatched {
            set(joined, false, unmatched);
        }
    }
}
