//! Puts dates and periods, as people write them, into time order.

use std::collections::BTreeMap;

use jiff::civil::Date;

/// More days than this are not readable as a trend, and are grouped by month.
const MOST_DAYS: usize = 60;

#[derive(Debug, PartialEq)]
pub enum Disorder<'a> {
    DayOrMonth(&'a str),
    NotADate(&'a str),
}

/// When a period starts. A day of 0 is a month or longer, and a year of 0 is unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Start {
    year: u32,
    month: u32,
    day: u32,
    week: u32,
}

/// What comes first in a date of three numbers, unless that is a year of four digits.
#[derive(Clone, Copy, PartialEq)]
enum Leading {
    Day,
    Month,
    Year,
}

/// Each of `values` with the name of its period, in time order. Values that are no dates keep their order.
pub fn timeline<'a>(values: &[&'a str]) -> Result<Vec<(&'a str, String)>, Disorder<'a>> {
    let read = |leading| {
        values
            .iter()
            .map(|value| start(value, leading))
            .collect::<Vec<_>>()
    };
    let readings = [Leading::Day, Leading::Month].map(read);
    let mut whole: Vec<Vec<Start>> = readings
        .iter()
        .filter_map(|reading| reading.iter().copied().collect())
        .collect();
    if whole.is_empty() {
        whole.extend(read(Leading::Year).into_iter().collect::<Option<Vec<_>>>());
    }
    let mut timelines = whole.iter().map(|starts| arrange(values, starts));
    match (timelines.next(), timelines.next()) {
        (Some(one), Some(other)) if one != other => {
            let differing = (0..values.len()).find(|&index| whole[0][index] != whole[1][index]);
            Err(Disorder::DayOrMonth(values[differing.unwrap_or(0)]))
        }
        (Some(timeline), _) => Ok(timeline),
        (None, _) => {
            let best = readings
                .iter()
                .max_by_key(|reading| reading.iter().flatten().count())
                .into_iter()
                .flatten();
            let (dates, others): (Vec<_>, Vec<_>) = values
                .iter()
                .zip(best)
                .partition(|(_, start)| start.is_some());
            // Numbers such as 1 to 2000 are in order already, though some of them look like years.
            if dates.len() >= others.len()
                && values.iter().any(|value| value.parse::<f64>().is_err())
            {
                return Err(Disorder::NotADate(others[0].0));
            }
            Ok(values
                .iter()
                .map(|&value| (value, value.to_owned()))
                .collect())
        }
    }
}

fn arrange<'a>(values: &[&'a str], starts: &[Start]) -> Vec<(&'a str, String)> {
    let mut spellings: BTreeMap<Start, Vec<&str>> = BTreeMap::new();
    starts
        .iter()
        .zip(values)
        .for_each(|(start, value)| spellings.entry(*start).or_default().push(value));
    let mut months: Vec<(u32, u32)> = spellings
        .keys()
        .map(|start| (start.year, start.month))
        .collect();
    months.dedup();
    let by_month = spellings.keys().filter(|start| start.day > 0).count() > MOST_DAYS;
    let name = |start: &Start, written: &str| match by_month {
        _ if months.len() >= crate::spec::limits::GROUPS => start.year.to_string(),
        true => format!("{}-{:02}", start.year, start.month),
        false => written.to_owned(),
    };
    spellings
        .iter()
        .flat_map(|(start, same)| same.iter().map(move |&value| (value, name(start, same[0]))))
        .collect()
}

/// `2024-03-31` for `2024-03-31T09:30:00`, and the same for other spellings and for SAS's `31MAR2024:09:30`.
pub fn without_time(text: &[u8]) -> &[u8] {
    let Some(colon) = text.iter().position(|&byte| byte == b':') else {
        return text;
    };
    let hour = text[..colon]
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    match &text[..colon - hour] {
        [date @ .., b' ' | b'T'] if (1..=2).contains(&hour) && date.len() >= 6 => {
            date.strip_suffix(b",").unwrap_or(date)
        }
        _ if colon == 9 && text[2..5].iter().all(u8::is_ascii_alphabetic) => &text[..colon],
        _ => text,
    }
}

/// A run of digits, and its length.
#[derive(Clone, Copy)]
struct Digits(u32, usize);

impl Digits {
    fn year(self) -> Option<u32> {
        match self {
            Self(year @ 1000..=2999, 4) => Some(year),
            Self(year @ 0..70, 2) => Some(2000 + year),
            Self(year, 2) => Some(1900 + year),
            _ => None,
        }
    }
}

fn start(text: &str, leading: Leading) -> Option<Start> {
    let text = text.to_lowercase();
    let runs = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|run| !run.is_empty());
    let numbers: Vec<Digits> = runs
        .map(|run| Some(Digits(run.parse().ok()?, run.len())))
        .collect::<Option<_>>()?;
    let is_filler = |word: &&str| {
        [
            "", "年", "月", "日", "년", "월", "일", "st", "nd", "rd", "th", "of", "de", "fy", "m",
        ]
        .contains(word)
    };
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !is_filler(word))
        .collect();
    match words[..] {
        // 31.01.2024 is day first wherever it is written so.
        [] if leading == Leading::Month && text.matches('.').count() == 2 => {
            from_numbers(&numbers, Leading::Day)
        }
        [] => from_numbers(&numbers, leading),
        [word] => match month_named(word) {
            Some(month) => with_month(month, &numbers),
            None => part_of_year(word, &numbers),
        },
        _ => None,
    }
}

fn from_numbers(numbers: &[Digits], leading: Leading) -> Option<Start> {
    match (numbers, leading) {
        (&[year @ Digits(_, 4)], _) => month(year.year()?, 1),
        (&[Digits(both, 6)], _) => month(Digits(both / 100, 4).year()?, both % 100),
        (&[Digits(all, 8)], _) => day(Digits(all / 10_000, 4).year()?, all / 100 % 100, all % 100),
        (
            &[year @ Digits(_, 4), Digits(number, ..=2)]
            | &[Digits(number, ..=2), year @ Digits(_, 4)],
            _,
        ) => month(year.year()?, number),
        (&[year @ Digits(_, 4), m, d], _) | (&[year, m, d], Leading::Year) => {
            day(year.year()?, m.0, d.0)
        }
        (&[d, m, year], Leading::Day) | (&[m, d, year], Leading::Month) => {
            day(year.year()?, m.0, d.0)
        }
        (
            &[year @ Digits(13.., 2), Digits(number, 2)]
            | &[Digits(number, 2), year @ Digits(13.., 2)],
            _,
        ) => month(year.year()?, number),
        _ => None,
    }
}

fn with_month(number: u32, numbers: &[Digits]) -> Option<Start> {
    match *numbers {
        [] => month(0, number),
        [year] => month(year.year()?, number),
        [year @ Digits(_, 4), d] | [d, year] => day(year.year()?, number, d.0),
        _ => None,
    }
}

/// Quarters, halves and weeks: `Q1 2024`, `2024-H2`, `1Q24`, `2024-W09`.
fn part_of_year(word: &str, numbers: &[Digits]) -> Option<Start> {
    let (year, number) = match *numbers {
        [year @ Digits(_, 4), number]
        | [year @ Digits(_, 2), number @ Digits(_, 1)]
        | [number, year] => (year.year()?, number.0),
        _ => return None,
    };
    match (word, number) {
        ("q" | "qtr" | "quarter" | "t" | "年第" | "四半期", 1..=4) => {
            month(year, number * 3 - 2)
        }
        ("h" | "s", 1..=2) => month(year, number * 6 - 5),
        ("w" | "wk" | "week" | "kw" | "cw", 0..=53) => Some(Start {
            week: number,
            ..month(year, 1)?
        }),
        _ => None,
    }
}

fn month(year: u32, month: u32) -> Option<Start> {
    (1..=12).contains(&month).then_some(Start {
        year,
        month,
        day: 0,
        week: 0,
    })
}

fn day(year: u32, month: u32, day: u32) -> Option<Start> {
    Date::new(
        year.try_into().ok()?,
        month.try_into().ok()?,
        day.try_into().ok()?,
    )
    .ok()?;
    Some(Start {
        year,
        month,
        day,
        week: 0,
    })
}

/// A month's name or its first three or more letters, in English, German, French, Spanish, Italian, Portuguese or Dutch.
fn month_named(word: &str) -> Option<u32> {
    const MONTHS: [&str; 12] = [
        "january januar jänner janvier enero gennaio janeiro januari",
        "february februar février fevrier febrero febbraio fevereiro februari",
        "march märz mrz mars marzo março maart mrt",
        "april avril abril aprile",
        "may mai mayo maggio maio mei",
        "june juni juin junio giugno junho",
        "july juli juillet julio luglio julho",
        "august août aout agosto augustus",
        "september septembre septiembre settembre setembro",
        "october oktober octobre octubre ottobre outubro",
        "november novembre noviembre novembro",
        "december dezember décembre decembre diciembre dicembre dezembro",
    ];
    let index = MONTHS
        .iter()
        .position(|names| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word)))?;
    Some(index as u32 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order<'a>(values: &[&'a str]) -> Result<Vec<String>, Disorder<'a>> {
        let mut sorted = values.to_vec();
        sorted.sort_by(|a, b| crate::read::dataset::groups::natural(a, b));
        let mut names: Vec<String> = timeline(&sorted)?
            .into_iter()
            .map(|(_, name)| name)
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
            ["wave 1", "wave 2", "wave 10"],
        ] {
            assert_eq!(order(&periods).unwrap(), periods);
        }
    }

    #[test]
    fn asks_when_the_order_is_in_doubt() {
        assert_eq!(
            order(&["01/02/2024", "02/01/2024"]),
            Err(Disorder::DayOrMonth("01/02/2024"))
        );
        assert_eq!(
            order(&["Jan 2024", "Feb 2024", "later"]),
            Err(Disorder::NotADate("later"))
        );
    }

    #[test]
    fn many_days_become_months() {
        let days: Vec<String> = (1..=3)
            .flat_map(|month| (1..=28).map(move |day| format!("{day}/{month}/2024")))
            .collect();
        let days: Vec<&str> = days.iter().map(String::as_str).collect();
        assert_eq!(order(&days).unwrap(), ["2024-01", "2024-02", "2024-03"]);
    }

    #[test]
    fn drops_the_time_of_day() {
        for (text, date) in [
            ("2024-03-31T09:30:00Z", "2024-03-31"),
            ("3/31/2024 9:30 PM", "3/31/2024"),
            ("31MAR2024:09:30:00", "31MAR2024"),
            ("2024:Q1", "2024:Q1"),
        ] {
            assert_eq!(without_time(text.as_bytes()), date.as_bytes());
        }
    }
}
