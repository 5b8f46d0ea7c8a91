//! The groups whose outcomes no document shows, since they would tell of single people.
//!
//! These are the segments, periods, folds and grades of under ten rows. Where those of one column have under ten rows
//! together, the total would give them away, so the smallest other group is withheld with them.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Text;
use crate::results::{CheckResult, Fairness, Results};
use crate::spec::CheckedMeasure;

pub const FEWEST_ROWS: u64 = 10;
/// The fields of a group that tell nothing of its outcomes. So do those that start with "psi".
const HARMLESS: [&str; 6] = [
    "rows",
    "scored",
    "unscored",
    "share",
    "flagged",
    "share_flagged",
];
/// The fields of a larger group that do not tell how many positives it has.
const RANKING: [&str; 5] = ["auc", "gini", "ks", "shortfall", "mean_score"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reason {
    Small,
    /// It hides a small one.
    Cover,
}

/// By the pointer of each record in the results.
pub struct Withheld(BTreeMap<String, Reason>);

/// A column of one sample. Each of its groups is withheld for every model or for none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Column<'a> {
    sample: &'a str,
    name: &'a str,
}

/// A group by its column and its name.
type Named<'a> = (Column<'a>, &'a str);

/// A group as one model has it.
struct Member<'a> {
    evaluation: usize,
    pointer: String,
    name: &'a str,
    rows: u64,
}

impl Withheld {
    pub fn of(results: &Results) -> Self {
        let findings = results.findings.iter();
        let in_findings: BTreeSet<String> = findings.map(|case| case.evidence.pointer()).collect();
        let in_verdicts = in_verdicts(results);
        let mut records = BTreeMap::new();
        let mut groups = BTreeMap::new();
        for (column, members) in columns(results) {
            let is_needed = |member: &Member| {
                in_findings.contains(&member.pointer)
                    || in_verdicts.contains(&(column, member.name))
            };
            let reasons = reasons(&members, is_needed);
            for member in members {
                let Some(&reason) = reasons.get(member.name) else {
                    continue;
                };
                records.insert(member.pointer, reason);
                groups.insert((column, member.name), reason);
            }
        }
        let derived = derived_from(&groups, results).into_iter();
        records.extend(derived.map(|pointer| (pointer, Reason::Small)));
        Self(records)
    }

    /// Whether the figure at `pointer` is withheld.
    pub fn hides(&self, pointer: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let hides_field = |(slash, _)| {
            let (record, path) = pointer.split_at(slash);
            let field = path.split('/').nth(1).unwrap_or_default();
            let is_harmless = HARMLESS.contains(&field) || field.starts_with("psi");
            match self.0.get(record) {
                Some(Reason::Small) => !is_harmless,
                Some(Reason::Cover) => !is_harmless && !RANKING.contains(&field),
                None => false,
            }
        };
        self.0.contains_key(pointer) || pointer.match_indices('/').any(hides_field)
    }

    pub fn is_cited_in(&self, text: &Text) -> bool {
        text.pointers().any(|pointer| self.hides(pointer))
    }
}

fn named<'a>(sample: &'a str, column: &'a str, group: &'a str) -> Named<'a> {
    (
        Column {
            sample,
            name: column,
        },
        group,
    )
}

fn checked_group(check: &CheckResult) -> Option<Named<'_>> {
    Some(named(
        &check.sample,
        check.by.as_ref()?,
        check.group.as_ref()?,
    ))
}

fn compared_groups(line: &Fairness) -> [Named<'_>; 2] {
    [&line.group, &line.reference].map(|group| named(&line.sample, &line.by, group))
}

/// The groups whose rate a check or a comparison of protected groups has to show.
fn in_verdicts(results: &Results) -> BTreeSet<Named<'_>> {
    let of_rates = results
        .checks
        .iter()
        .filter(|check| tells_the_rate(check.measure));
    let compared = results.fairness.iter().filter(|line| line.share_judged);
    of_rates
        .filter_map(checked_group)
        .chain(compared.flat_map(compared_groups))
        .collect()
}

/// The places outside their own records that tell of the outcomes of `groups`.
fn derived_from(groups: &BTreeMap<Named, Reason>, results: &Results) -> Vec<String> {
    let mut pointers = Vec::new();
    for (index, check) in results.checks.iter().enumerate() {
        let is_told = match checked_group(check).and_then(|group| groups.get(&group)) {
            Some(Reason::Small) => check.measure.needs_outcomes(),
            Some(Reason::Cover) => tells_the_rate(check.measure),
            None => false,
        };
        if is_told {
            pointers.push(format!("/checks/{index}/value"));
        }
    }
    for (index, line) in results.fairness.iter().enumerate() {
        if compared_groups(line)
            .iter()
            .any(|group| groups.contains_key(group))
        {
            pointers.push(format!("/fairness/{index}/gaps"));
        }
    }
    pointers
}

fn tells_the_rate(measure: CheckedMeasure) -> bool {
    use CheckedMeasure::*;
    measure.needs_outcomes() && !matches!(measure, Auc | Gini | GiniRatio | Ks)
}

fn columns(results: &Results) -> BTreeMap<Column<'_>, Vec<Member<'_>>> {
    let mut columns: BTreeMap<Column, Vec<Member>> = BTreeMap::new();
    for (evaluation, subject) in results.evaluations.iter().enumerate() {
        let sample = &subject.sample;
        let member = |list: &str, index: usize, name, rows| Member {
            evaluation,
            pointer: format!("/evaluations/{evaluation}/{list}/{index}"),
            name,
            rows,
        };
        for (index, group) in subject.groups.iter().enumerate() {
            let members = columns
                .entry(Column {
                    sample,
                    name: &group.by,
                })
                .or_default();
            members.push(member("groups", index, group.group.as_str(), group.rows));
        }
        let model = results.spec.model(&subject.model);
        let name = model
            .and_then(|model| model.grade.as_deref())
            .unwrap_or_default();
        for (index, grade) in subject.grades.iter().enumerate() {
            let members = columns.entry(Column { sample, name }).or_default();
            members.push(member("grades", index, grade.grade.as_str(), grade.rows));
        }
    }
    columns
}

/// Why each withheld group of one column is, by its name. One that `is_needed` for a verdict is the last to be a cover.
fn reasons<'a>(
    members: &[Member<'a>],
    is_needed: impl Fn(&Member) -> bool,
) -> BTreeMap<&'a str, Reason> {
    let mut reasons = BTreeMap::new();
    let mut noteworthy = BTreeSet::new();
    for member in members {
        if (1..FEWEST_ROWS).contains(&member.rows) {
            reasons.insert(member.name, Reason::Small);
        }
        if is_needed(member) {
            noteworthy.insert(member.name);
        }
    }
    for of_model in members.chunk_by(|a, b| a.evaluation == b.evaluation) {
        // By name, since one column can be both a segment and a grade.
        let rows: BTreeMap<&str, u64> = of_model
            .iter()
            .map(|member| (member.name, member.rows))
            .collect();
        let (hidden, shown): (Vec<_>, Vec<_>) = rows
            .into_iter()
            .partition(|(name, _)| reasons.contains_key(name));
        let hidden_rows: u64 = hidden.iter().map(|(_, rows)| rows).sum();
        let cover = shown
            .into_iter()
            .filter(|(_, rows)| *rows > 0)
            .min_by_key(|(name, rows)| (noteworthy.contains(name), *rows));
        if (1..FEWEST_ROWS).contains(&hidden_rows)
            && let Some((name, _)) = cover
        {
            reasons.insert(name, Reason::Cover);
        }
    }
    reasons
}
