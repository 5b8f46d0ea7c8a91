//! Makes one table of two that hold the same sample for different models, by pairing their ids.

use crate::dataset::Table;
use crate::diagnostic::Diagnostic;
use crate::read::columns::key_index::{KeyIndex, identifies_rows, matched};
use crate::read::columns::{BLANK_KEY, NO_ROW};

/// Adds the models of `other` to `table`, row by id. Gives `other` back if their rows cannot be paired.
pub fn merge(table: &mut Table, other: Table) -> Result<Option<Table>, Diagnostic> {
    let Some(mut partners) = pair(table, &other) else {
        return Ok(Some(other));
    };
    let is_matched = matched(&partners, other.status.len());
    let only_in_other: Vec<u32> = (0..is_matched.len() as u32)
        .filter(|&row| !is_matched[row as usize])
        .collect();
    let shares_no_id = only_in_other.len() == is_matched.len();
    // Rows can be added only where a group's code means the same in both tables.
    let codes_agree = table.features.is_empty() && table.group_names().eq(other.group_names());
    let can_add_rows = only_in_other.is_empty() || codes_agree;
    if shares_no_id || !can_add_rows {
        return Ok(Some(other));
    }
    check_outcomes_agree(table, &other, &partners)?;
    table.own_rate = table.own_rate.or(other.own_rate);
    if !only_in_other.is_empty() {
        table.append_unscored(other.take(&only_in_other));
        partners.extend(only_in_other);
    }
    table
        .models
        .extend(other.models.iter().map(|scores| scores.take(&partners)));
    Ok(None)
}

/// Each row's partner in `other`, if the tables are of one kind and every row of both has an id of its own.
fn pair(table: &Table, other: &Table) -> Option<Vec<u32>> {
    let own_ids = table.id.as_ref()?;
    let other_ids = other.id.as_ref()?;
    let are_alike =
        table.labelled == other.labelled && table.weight.is_some() == other.weight.is_some();
    let has_counts = table.repeats.is_some() || other.repeats.is_some();
    if !are_alike || has_counts || !identifies_rows(own_ids) || other_ids.contains(&BLANK_KEY) {
        return None;
    }
    let index = KeyIndex::new(other_ids).ok()?;
    Some(index.rows_of(own_ids))
}

fn check_outcomes_agree(table: &Table, other: &Table, partners: &[u32]) -> Result<(), Diagnostic> {
    let rows = table.status.iter().zip(partners);
    let differing = rows
        .filter(|&(&status, &partner)| {
            partner != NO_ROW && status != other.status[partner as usize]
        })
        .count();
    if differing == 0 {
        return Ok(());
    }
    let observation = format!(
        "the files of sample \"{}\" disagree on the outcome of {differing} ids",
        table.sample
    );
    let remedy = "export the same outcomes to each; if they hold other rows, give each source its own `name`";
    Err(Diagnostic::new(observation).remedy(remedy))
}
