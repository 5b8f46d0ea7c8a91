//! The day, week or month of each row, for a decision that takes the top of each.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::date_readings;
use super::dates::PeriodStart;
use crate::diagnostic::Result;
use crate::read::dataset::traced::TracedLabels;
use crate::spec::Per;

const DAYS_PER_WEEK: u32 = 7;
const MONTHS_PER_YEAR: u32 = 12;
const SECONDS_PER_DAY: i64 = 24 * 60 * 60;
/// More than any year has, so that weeks of different years get different numbers.
const WEEKS_PER_YEAR: u32 = 54;
/// Days are counted from this Monday.
const FIRST_DAY: Date = Date::constant(0, 1, 3);

/// `written` has the value of each of the column's codes, and `values` has each but the blank once.
pub fn slots(
    column: &TracedLabels,
    written: &[&str],
    values: &[&str],
    per: Per,
) -> Result<Vec<u32>> {
    let numbers = numbers(values, per);
    let by_code: Vec<Option<u32>> = written
        .iter()
        .map(|value| numbers.get(value).copied())
        .collect();
    let unit = match per {
        Per::Day => "day",
        Per::Week => "week",
        Per::Month => "month",
    };
    column.trace.refuse(
        column.labels.rows_where(|code| by_code[code].is_none()),
        &format!("does not say which {unit} its row belongs to"),
        "give every row its date, or a longer `per` in the decision",
    )?;
    let by_code: Vec<u32> = by_code.into_iter().map(Option::unwrap_or_default).collect();
    Ok(column.labels.decode(&by_code))
}

/// Each value that lies within one slot, with the slot's number. Names that are no dates, such as 1 to 30, are a slot each.
fn numbers<'a>(values: &[&'a str], per: Per) -> BTreeMap<&'a str, u32> {
    let readings = date_readings::supported(date_readings::possible(values));
    let Some(reading) = readings.first() else {
        return values.iter().copied().zip(0..).collect();
    };
    let numbered = values.iter().zip(&reading.starts);
    numbered
        .filter_map(|(&value, &start)| Some((value, number(start, per)?)))
        .collect()
}

fn number(start: PeriodStart, per: Per) -> Option<u32> {
    let day = || {
        let date = Date::new(start.year as i16, start.month as i8, start.day as i8).ok()?;
        u32::try_from(date.duration_since(FIRST_DAY).as_secs() / SECONDS_PER_DAY).ok()
    };
    match per {
        Per::Day => day(),
        Per::Week if start.week > 0 => Some(start.year * WEEKS_PER_YEAR + start.week),
        Per::Week => Some(day()? / DAYS_PER_WEEK),
        Per::Month => {
            (start.month > 0 && start.week == 0).then(|| start.year * MONTHS_PER_YEAR + start.month)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_runs_from_monday_to_sunday_across_a_new_year() {
        // 29 December 2024 was a Sunday.
        let days = ["2024-12-29", "2024-12-30", "2025-01-05", "2025-01-06"];
        let weeks = numbers(&days, Per::Week);
        assert_eq!(days.map(|day| weeks[day] - weeks[days[0]]), [0, 1, 1, 2]);
    }

    #[test]
    fn a_month_says_nothing_of_its_days() {
        assert!(numbers(&["2024-01", "2024-02"], Per::Day).is_empty());
        assert_eq!(numbers(&["2024-01", "2024-02"], Per::Month).len(), 2);
    }
}
