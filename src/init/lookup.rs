//! A table without scores that says what happened to the rows of another, by a key that they share.

use std::collections::HashSet;
use std::path::Path;

use foldhash::HashMap;

use super::column::Column;
use super::names::Words;
use super::table::Table;
use crate::diagnostic::nearest;
use crate::read::{BLANK_KEY, Profile};
use crate::spec::{Join, Outcome, Unmatched};

/// Names under which a list of responders is weighed, as it has no column for its outcome.
const STAND_INS: [&str; 3] = ["responded", "listed", "positive"];

/// A table of scores with the classes of a lookup added, so that the same evidence can be weighed.
pub struct Joined<'a> {
    pub table: Table,
    pub lookup: &'a Table,
    on: String,
    /// The added column that says whether the lookup lists a row.
    listed: String,
    own_columns: usize,
}

impl<'a> Joined<'a> {
    /// None if they share no key, or if they are two samples with the same scores.
    pub fn new(scored: &Table, lookup: &'a Table) -> Option<Self> {
        let by_name: HashMap<String, &Column> = lookup
            .columns
            .iter()
            .map(|column| (column.name.to_lowercase(), column))
            .collect();
        let namesake = |column: &Column| by_name.get(&column.name.to_lowercase()).copied();
        let mut shared: Vec<(&Column, &Column)> = scored
            .columns
            .iter()
            .filter_map(|own| Some((own, namesake(own)?)))
            .collect();
        if shared
            .iter()
            .any(|(own, _)| own.is_share() || own.words.is_score())
        {
            return None;
        }
        shared.sort_by_key(|(own, other)| (!own.words.is_id(), !own.unique, !other.unique));
        let (key, other_key) = *shared
            .first()
            .filter(|(own, other)| own.unique || other.unique)?;
        let partners = partners(key, other_key)?;

        let mut table = scored.clone();
        let names = || {
            scored
                .columns
                .iter()
                .chain(&lookup.columns)
                .map(|column| column.name.as_str())
        };
        let listed = STAND_INS
            .into_iter()
            .find(|name| nearest(name, names()).is_none())?;
        let mut add = |profile| {
            table
                .columns
                .push(Column::new(profile, &scored.sampled_rows))
        };
        for column in lookup.columns.iter().filter(|column| column.is_labels()) {
            if other_key.unique && !shared.iter().any(|(_, other)| other.is(column)) {
                add(classes_of_partners(column, &partners));
            }
        }
        if partners.contains(&None) {
            add(listing(listed, &partners));
            // The list's own name is what speaks for it or against it.
            let list = table.columns.last_mut().expect("it was just added");
            list.words = Words::of(title(lookup));
        }
        Some(Self {
            table,
            lookup,
            on: key.name.clone(),
            listed: listed.to_owned(),
            own_columns: scored.columns.len(),
        })
    }

    /// Being listed, unless the lookup lists every row or has a flag that may be the outcome.
    pub fn listing(&self) -> Option<Outcome> {
        let mut flags = self.table.columns[self.own_columns..]
            .iter()
            .filter(|column| column.is_flag());
        let first = flags.next().filter(|column| column.name == self.listed)?;
        Some(Outcome {
            column: first.name.clone(),
            ..Outcome::default()
        })
    }

    /// The lookup's one number that is named as a sum of money.
    pub fn amount(&self) -> Option<String> {
        let is_amount = |column: &&Column| {
            column.is_measure()
                && column.words.is_amount()
                && self.table.column(&column.name).is_none()
        };
        let mut amounts = self.lookup.columns.iter().filter(is_amount);
        let amount = amounts.next()?;
        amounts.next().is_none().then(|| amount.name.clone())
    }

    /// None if the outcome is not the lookup's.
    pub fn join(&self, outcome: &Outcome) -> Option<Join> {
        let mut added = self.table.columns[self.own_columns..].iter();
        added.find(|column| column.name == outcome.column)?;
        Some(Join {
            path: self.lookup.path.clone(),
            sheet: self.lookup.sheet.clone(),
            on: self.on.clone(),
            unmatched: Some(if outcome.column == self.listed {
                Unmatched::Negative
            } else {
                Unmatched::Exclude
            }),
            ..Join::default()
        })
    }
}

fn title(table: &Table) -> &str {
    let stem = Path::new(&table.path)
        .file_stem()
        .and_then(|stem| stem.to_str());
    table.sheet.as_deref().or(stem).unwrap_or_default()
}

/// Each row's row in the lookup. None unless half the keys of the one or the other table find a partner.
fn partners(key: &Column, other_key: &Column) -> Option<Vec<Option<usize>>> {
    let mut rows: HashMap<u64, usize> = other_key.keys.iter().copied().zip(0..).collect();
    rows.remove(&BLANK_KEY);
    let partners: Vec<Option<usize>> = key.keys.iter().map(|key| rows.get(key).copied()).collect();
    let matched = partners.iter().flatten().collect::<HashSet<_>>().len();
    (matched > 0 && matched * 2 >= rows.len().min(partners.len())).then_some(partners)
}

fn classes_of_partners(column: &Column, partners: &[Option<usize>]) -> Profile {
    Profile {
        name: column.name.clone(),
        classes: column.classes.clone(),
        class_of_row: partners
            .iter()
            .map(|&partner| column.every_class[partner?])
            .collect(),
        ..Profile::default()
    }
}

fn listing(name: &str, partners: &[Option<usize>]) -> Profile {
    Profile {
        name: name.to_owned(),
        classes: vec!["no".to_owned(), "yes".to_owned()],
        class_of_row: partners
            .iter()
            .map(|partner| Some(u8::from(partner.is_some())))
            .collect(),
        ..Profile::default()
    }
}
