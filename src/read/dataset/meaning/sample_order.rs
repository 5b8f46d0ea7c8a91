//! The order of the samples that one column makes, as far as their names tell it.

use super::order::natural;
use super::timeline::{are_dates, timeline};
use crate::dataset::stage::{Stage, stage};
use crate::read::columns::value::is_blank;

#[derive(Debug, PartialEq)]
pub struct Placed<'a> {
    pub name: &'a str,
    /// Whether it is one of several that could each be the latest.
    pub unordered: bool,
}

/// By stage, then by date, then naturally. A mark such as NA is left out, unless no name says what the samples are.
pub fn arrange<'a>(names: &[&'a str]) -> Vec<Placed<'a>> {
    let (marks, mut names): (Vec<&str>, Vec<&str>) = names.iter().partition(|name| is_blank(name));
    names.sort_by(|a, b| natural(a, b));
    let (staged, others): (Vec<&str>, Vec<&str>) =
        names.iter().partition(|name| stage(name).is_some());
    let dated = in_time_order(&others);
    let are_dated = dated.is_some();
    let mut others = dated.unwrap_or(others);
    if staged.is_empty() && !are_dated {
        // Among regions, NA is North America.
        others.extend(marks.into_iter().filter(|mark| !mark.is_empty()));
        others.sort_by(|a, b| natural(a, b));
    }

    // Other names stand before the samples that are late by name. They come first if nothing else is a reference.
    let has_reference = staged.iter().any(|name| is_reference(name));
    let others_follow = if has_reference || are_dated {
        Stage::Holdout
    } else {
        Stage::Baseline
    };
    let mut order = [staged, others.clone()].concat();
    order.sort_by_key(|name| stage(name).unwrap_or(others_follow));

    let last_stage = order.last().and_then(|name| stage(name));
    let ends_late = matches!(last_stage, Some(Stage::OutOfTime | Stage::Live));
    let has_unknown = !others.is_empty() && !are_dated;
    let could_be_last = |name: &str| {
        if has_unknown && !ends_late {
            !is_reference(name)
        } else {
            last_stage.is_some() && stage(name) == last_stage
        }
    };
    let several_could = order.iter().filter(|name| could_be_last(name)).count() > 1;
    order
        .iter()
        .map(|&name| Placed {
            name,
            unordered: several_could && could_be_last(name),
        })
        .collect()
}

fn is_reference(name: &str) -> bool {
    matches!(stage(name), Some(Stage::Training | Stage::Baseline))
}

/// None unless all are dates whose order is certain. Months with no year may run across a new year.
fn in_time_order<'a>(names: &[&'a str]) -> Option<Vec<&'a str>> {
    let have_years = names
        .iter()
        .all(|name| name.contains(|c: char| c.is_ascii_digit()));
    if names.is_empty() || !have_years || !are_dates(names) {
        return None;
    }
    let dated = timeline(names).ok()?;
    Some(dated.into_iter().map(|dated| dated.value).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names in order, with `?` after those that could each be the latest.
    fn arranged(names: &str) -> String {
        let names: Vec<&str> = names.split(", ").collect();
        let shown =
            |placed: Placed| format!("{}{}", placed.name, if placed.unordered { "?" } else { "" });
        arrange(&names)
            .into_iter()
            .map(shown)
            .collect::<Vec<_>>()
            .join(", ")
    }

    #[test]
    fn names_that_tell_an_order_stand_in_it() {
        assert_eq!(arranged("OOT, OOS, INS"), "INS, OOS, OOT");
        assert_eq!(
            arranged("Apr 2024, Dec 2023, Jan 2024"),
            "Dec 2023, Jan 2024, Apr 2024"
        );
        assert_eq!(arranged("Q1 2025, dev, Q4 2024"), "dev, Q4 2024, Q1 2025");
        assert_eq!(arranged("oot, modelling"), "modelling, oot");
        assert_eq!(arranged("scoring, train"), "train, scoring");
    }

    #[test]
    fn every_sample_that_could_be_the_latest_is_marked() {
        assert_eq!(arranged("south, north"), "north?, south?");
        assert_eq!(arranged("test, modelling"), "modelling?, test?");
        assert_eq!(arranged("test b, train, test a"), "train, test a?, test b?");
        assert_eq!(arranged("Jan, Dec"), "Dec?, Jan?");
        assert_eq!(arranged("1, 0"), "0?, 1?");
    }

    #[test]
    fn a_missing_mark_is_a_name_only_among_names_that_tell_nothing() {
        assert_eq!(arranged("NA, test, train"), "train, test");
        assert_eq!(arranged("2024-01, NULL, 2024-02"), "2024-01, 2024-02");
        assert_eq!(arranged("NA, EU"), "EU?, NA?");
    }
}
