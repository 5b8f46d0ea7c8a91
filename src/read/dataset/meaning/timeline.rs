//! Puts a column's dates and periods into time order.

use std::collections::{BTreeMap, BTreeSet};

use super::date_readings::{self, DateReading};
use super::dates::{DateForm, PeriodStart, start};
use crate::spec::limits;

/// More days than this are not readable as a trend, and are grouped by month.
const MOST_DAYS: usize = 60;

/// Why values cannot be put in order, with one that shows it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Disorder<'a> {
    /// Its day, month and year can be told apart in more than one way.
    TwoReadings(&'a str),
    NoYear(&'a str),
    NotADate(&'a str),
}

#[derive(Debug, PartialEq)]
pub struct DatedValue<'a> {
    pub value: &'a str,
    /// The name of the period that it falls in.
    pub period: String,
}

/// Each of `values` with its period, in time order. Values that are no dates keep their order.
pub fn timeline<'a>(values: &[&'a str]) -> Result<Vec<DatedValue<'a>>, Disorder<'a>> {
    let readings = date_readings::supported(date_readings::possible(values));
    let Some((first, others)) = readings.split_first() else {
        return undated(values);
    };
    let timeline = arrange(values, &first.starts);
    if let Some(other) = others
        .iter()
        .find(|other| arrange(values, &other.starts) != timeline)
    {
        let differing = (0..values.len()).find(|&index| first.starts[index] != other.starts[index]);
        return Err(Disorder::TwoReadings(values[differing.unwrap_or(0)]));
    }
    if readings.iter().all(DateReading::may_cross_new_year) {
        return Err(Disorder::NoYear(values[0]));
    }
    Ok(timeline)
}

/// Whether some one way of reading makes every value a date.
pub fn are_dates(values: &[&str]) -> bool {
    !date_readings::possible(values).is_empty()
}

/// Each value as a period of its own, unless at least half are dates, which makes the others slips.
fn undated<'a>(values: &[&'a str]) -> Result<Vec<DatedValue<'a>>, Disorder<'a>> {
    let day_first = non_dates(values, DateForm::DayFirst);
    let month_first = non_dates(values, DateForm::MonthFirst);
    let others = if day_first.len() < month_first.len() {
        day_first
    } else {
        month_first
    };
    let dates = values.len() - others.len();
    // Numbers such as 1 to 2000 are in order already, though some of them look like years.
    let all_are_numbers = values.iter().all(|value| value.parse::<f64>().is_ok());
    if dates >= others.len() && !all_are_numbers {
        return Err(Disorder::NotADate(others[0]));
    }
    Ok(values
        .iter()
        .map(|&value| DatedValue {
            value,
            period: value.to_owned(),
        })
        .collect())
}

fn non_dates<'a>(values: &[&'a str], form: DateForm) -> Vec<&'a str> {
    values
        .iter()
        .copied()
        .filter(|value| start(value, form).is_none())
        .collect()
}

/// Sorts values by their starts. Too many days are grouped by month, and too many months by year.
fn arrange<'a>(values: &[&'a str], starts: &[PeriodStart]) -> Vec<DatedValue<'a>> {
    let mut by_start: BTreeMap<PeriodStart, Vec<&str>> = BTreeMap::new();
    for (&start, value) in starts.iter().zip(values) {
        by_start.entry(start).or_default().push(value);
    }
    let months: BTreeSet<_> = by_start
        .keys()
        .map(|start| (start.year, start.month))
        .collect();
    let days = by_start.keys().filter(|start| start.day > 0).count();
    let mut timeline = Vec::new();
    for (start, spellings) in by_start {
        let period = if months.len() >= limits::GROUPS {
            start.year.to_string()
        } else if days > MOST_DAYS && !start.has_year() {
            format!("{:02}", start.month)
        } else if days > MOST_DAYS {
            format!("{}-{:02}", start.year, start.month)
        } else {
            spellings[0].to_owned()
        };
        for value in spellings {
            timeline.push(DatedValue {
                value,
                period: period.clone(),
            });
        }
    }
    timeline
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::dataset::meaning::order::natural;

    fn order<'a>(values: &[&'a str]) -> Result<Vec<String>, Disorder<'a>> {
        let mut sorted = values.to_vec();
        sorted.sort_by(|a, b| natural(a, b));
        let mut names: Vec<String> = timeline(&sorted)?
            .into_iter()
            .map(|dated| dated.period)
            .collect();
        names.dedup();
        Ok(names)
    }

    #[test]
    fn orders_each_spelling_by_time() {
        for periods in [
            ["2023-12", "2024-03", "2024-10"],
            ["12/2023", "03/2024", "10/2024"],
            ["12/23", "03/24", "10/24"],
            ["Dec 2023", "Mar 2024", "April 2024"],
            ["Dez-23", "Mrz-24", "Okt-24"],
            ["Q4 2023", "Q1 2024", "Q2 2024"],
            ["4Q23", "1Q24", "2Q24"],
            ["W52 2023", "W1 2024", "W10 2024"],
            ["02.01.2024", "01.02.2024", "01.03.2024"],
            ["12/31/2023", "1/31/2024", "2/1/2024"],
            ["1/1/2024", "2/1/2024", "3/1/2024"],
            ["31DEC2023", "01FEB2024", "Mar 5, 2024"],
            ["2023年12月", "2024年3月", "2024年10月"],
            ["Jan", "Feb", "Dec"],
            ["24/01/28", "24/02/05", "24/02/13"],
            ["28/01/24", "05/02/24", "13/02/24"],
            ["23/12/31", "24/01/31", "24/02/29"],
            ["Jan 15", "Jan 29", "Feb 12"],
            ["Jan 4", "Jan 29", "Feb 2"],
            ["01/29", "02/14", "02/20"],
            ["Nov 23", "Dec 23", "Jan 24"],
            ["01/11/2023", "01/12/2023", "01/01/2024"],
            ["02/01/2024", "01/02/2024", "01/03/2024"],
            ["wave 1", "wave 2", "wave 10"],
        ] {
            assert_eq!(order(&periods).unwrap(), periods);
        }
    }

    #[test]
    fn asks_when_the_order_is_in_doubt() {
        assert_eq!(
            order(&["01/02/2024", "02/01/2024"]),
            Err(Disorder::TwoReadings("01/02/2024"))
        );
        assert_eq!(
            order(&["Jan 2024", "Feb 2024", "later"]),
            Err(Disorder::NotADate("later"))
        );
    }

    #[test]
    fn asks_where_two_digits_may_be_a_day_or_a_year() {
        let close_either_way = order(&["15/06/23", "15/03/24"]);
        assert!(matches!(close_either_way, Err(Disorder::TwoReadings(_))));
        let around_new_year = order(&["Dec 21", "Dec 28", "Jan 4"]);
        assert!(matches!(around_new_year, Err(Disorder::NoYear(_))));
    }

    #[test]
    fn short_years_are_found_in_long_columns() {
        let written = |form: &str, step: jiff::Span, count| -> Vec<String> {
            let dates = jiff::civil::date(2019, 1, 1).series(step).take(count);
            dates.map(|date| date.strftime(form).to_string()).collect()
        };
        let periods =
            |values: &[String]| order(&values.iter().map(String::as_str).collect::<Vec<_>>()).ok();
        let span = jiff::Span::new();
        for form in [
            "%d/%m/%y", "%m/%d/%y", "%y/%m/%d", "%d.%m.%y", "%b %y", "%y-%b",
        ] {
            let months = written(form, span.months(1), 60);
            assert_eq!(periods(&months).unwrap(), months, "{form}");
        }
        for form in ["%d/%m/%y", "%m/%d/%y", "%y/%m/%d", "%b %d"] {
            let weeks = written(form, span.weeks(1), 40);
            assert_eq!(periods(&weeks).unwrap(), weeks, "{form}");
            let by_month = periods(&written(form, span.days(1), 365)).unwrap();
            assert_eq!(by_month.len(), 12, "{form}");
        }
    }

    #[test]
    fn many_days_become_months() {
        let days: Vec<String> = (1..=3)
            .flat_map(|month| (1..=28).map(move |day| format!("{day}/{month}/2024")))
            .collect();
        let days: Vec<&str> = days.iter().map(String::as_str).collect();
        assert_eq!(order(&days).unwrap(), ["2024-01", "2024-02", "2024-03"]);
    }
}
