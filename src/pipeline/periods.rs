//! Refuses periods that would be misread: names that tell no order, and dates that a spreadsheet turned into numbers.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::dataset::Dataset;
use crate::diagnostic::{Diagnostic, quoted_list};
use crate::read::are_dates;
use crate::spec::SpecFile;

pub fn check(file: &SpecFile, data: &Dataset) -> Result<(), Diagnostic> {
    for table in &data.tables {
        let Some(periods) = table
            .period
            .as_ref()
            .filter(|periods| !periods.has_declared_order)
        else {
            continue;
        };
        let names = periods.names.iter().map(String::as_str);
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        if are_serial_dates(&names) {
            let observation = format!(
                "the period \"{}\" looks like a spreadsheet's number for a date",
                names[0]
            );
            let remedy = "format the column as dates and save it again; if they are not dates, put a word before each";
            return Err(Diagnostic::new(observation)
                .at(file.place("period"))
                .remedy(remedy));
        }
        if !tell_their_order(&names) {
            let observation = format!(
                "the periods {} do not say which is the latest",
                quoted_list(names)
            );
            let remedy = "number them, as in \"1 before\" and \"2 after\", or write dates; \
                in a frame, an ordered categorical will do. If they have no order, list the column under `segments`";
            return Err(Diagnostic::new(observation)
                .at(file.place("period"))
                .remedy(remedy));
        }
    }
    Ok(())
}

fn are_serial_dates(names: &[&str]) -> bool {
    /// The years 1990 to 2099, in days from the end of 1899.
    const DAYS: Range<f64> = 32_874.0..73_051.0;
    let is_serial = |name: &&str| name.parse().is_ok_and(|number: f64| DAYS.contains(&number));
    !names.is_empty() && names.iter().all(is_serial)
}

/// By the alphabet, "after" would come before "before".
fn tell_their_order(names: &[&str]) -> bool {
    let stems: BTreeSet<String> = names.iter().map(|name| stem(name)).collect();
    let first_numbers: Option<BTreeSet<&str>> =
        names.iter().map(|name| leading_number(name)).collect();
    let are_numbered = first_numbers.is_some_and(|numbers| numbers.len() == names.len());
    stems.len() <= 1 || are_numbered || are_dates(names)
}

/// A name without what counts it: "wave" of both "wave 2" and "Wave B".
fn stem(name: &str) -> String {
    let is_one_letter = |word: &str| word.len() == 1;
    let words = name.split(|c: char| !c.is_alphanumeric());
    let letters = words
        .filter(|word| !is_one_letter(word))
        .flat_map(str::chars);
    letters
        .filter(|c| !c.is_numeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn leading_number(name: &str) -> Option<&str> {
    let digits = name.split(|c: char| !c.is_ascii_digit()).next();
    digits.filter(|digits| !digits.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_dates_and_counted_names_have_an_order() {
        for (names, expected) in [
            ("wave 2|Wave 10", true),
            ("A|B|C", true),
            ("-1|0|1.5", true),
            ("FY23|FY24", true),
            ("第1期|第2期", true),
            ("1 before|2 after", true),
            ("Mar 2024|Apr 2024", true),
            ("only one", true),
            ("after|before|during", false),
            ("2024 autumn|2024 spring", false),
            ("Autumn 2024|Spring 2025", false),
            ("1|2|pilot", false),
        ] {
            let listed: Vec<&str> = names.split('|').collect();
            assert_eq!(tell_their_order(&listed), expected, "{names}");
        }
    }

    /// Expected: Excel shows 44927 as 1 January 2023.
    #[test]
    fn numbers_of_days_are_told_from_years_quarters_and_months() {
        assert!(are_serial_dates(&["44927", "44958.5"]));
        for names in [
            ["2023", "2024"],
            ["20234", "20241"],
            ["202312", "202401"],
            ["1", "44927"],
        ] {
            assert!(!are_serial_dates(&names), "{names:?}");
        }
    }
}
