//! Reads one date or period as people write it: `31.01.2024`, `Mar 24`, `2024-Q1`.

use std::ops::RangeInclusive;

use jiff::civil::Date;

pub const MONTHS_PER_YEAR: u32 = 12;
pub const LONGEST_MONTH: u32 = 31;
/// It is a leap year, so it has every day.
const UNKNOWN_YEAR: u32 = 0;
/// A number of four digits outside these is some other code.
const PLAUSIBLE_YEARS: RangeInclusive<u32> = 1000..=2999;
/// Years of two digits run from 1970 to 2069.
const FIRST_SHORT_YEAR_OF_1900S: u32 = 70;
/// Words in a date that say nothing of when it is.
const FILLERS: [&str; 15] = [
    "", "年", "月", "日", "년", "월", "일", "st", "nd", "rd", "th", "of", "de", "fy", "m",
];

/// When a period starts. A day of 0 is a month or longer, and a year of 0 is unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeriodStart {
    pub year: u32,
    pub month: u32,
    pub day: u32,
    pub week: u32,
}

impl PeriodStart {
    pub fn has_year(self) -> bool {
        self.year != UNKNOWN_YEAR
    }

    pub fn month_number(self) -> u32 {
        self.year * MONTHS_PER_YEAR + self.month
    }

    /// Counts every month as a long one, which is near enough to compare spans.
    pub fn day_number(self) -> u32 {
        self.month_number() * LONGEST_MONTH + self.week * 7 + self.day
    }
}

/// How to take the numbers of a date, where their lengths do not tell.
#[derive(Clone, Copy, PartialEq)]
pub enum DateForm {
    DayFirst,
    MonthFirst,
    /// `24/01/28` is in 2024.
    YearFirst,
    /// `Jan 15` and `01/15` are days.
    Yearless,
}

impl DateForm {
    pub const ALL: [Self; 4] = [
        Self::DayFirst,
        Self::MonthFirst,
        Self::YearFirst,
        Self::Yearless,
    ];

    pub fn is_customary(self) -> bool {
        matches!(self, Self::DayFirst | Self::MonthFirst)
    }
}

/// A run of digits.
#[derive(Clone, Copy)]
struct Digits {
    value: u32,
    length: usize,
}

impl Digits {
    fn year(self) -> Option<u32> {
        match self.length {
            4 if PLAUSIBLE_YEARS.contains(&self.value) => Some(self.value),
            2 if self.value < FIRST_SHORT_YEAR_OF_1900S => Some(2000 + self.value),
            2 => Some(1900 + self.value),
            _ => None,
        }
    }

    /// The run without its last two digits, and their value.
    fn split_off_two(self) -> (Self, u32) {
        let rest = Self {
            value: self.value / 100,
            length: self.length - 2,
        };
        (rest, self.value % 100)
    }
}

/// None if `text` is no date.
pub fn start(text: &str, form: DateForm) -> Option<PeriodStart> {
    let text = text.to_lowercase();
    let numbers = numbers_in(&text)?;
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !FILLERS.contains(word))
        .collect();
    match words[..] {
        _ if form == DateForm::Yearless => without_year(&words, &numbers),
        // 31.01.2024 is day first wherever it is written so.
        [] if form == DateForm::MonthFirst && text.matches('.').count() == 2 => {
            from_numbers(&numbers, DateForm::DayFirst)
        }
        [] => from_numbers(&numbers, form),
        [word] => match month_named(word) {
            Some(month) => with_month(month, &numbers),
            None => part_of_year(word, &numbers),
        },
        _ => None,
    }
}

/// None if a number is too long for a date.
fn numbers_in(text: &str) -> Option<Vec<Digits>> {
    let mut numbers = Vec::new();
    for run in text.split(|c: char| !c.is_ascii_digit()) {
        if !run.is_empty() {
            numbers.push(Digits {
                value: run.parse().ok()?,
                length: run.len(),
            });
        }
    }
    Some(numbers)
}

fn from_numbers(numbers: &[Digits], form: DateForm) -> Option<PeriodStart> {
    match *numbers {
        [only] => from_one_number(only),
        [first, second] => year_and_month(first, second).or_else(|| year_and_month(second, first)),
        [year, month, day] if year.length == 4 || form == DateForm::YearFirst => {
            of_day(year.year()?, month.value, day.value)
        }
        [day, month, year] if form == DateForm::DayFirst => {
            of_day(year.year()?, month.value, day.value)
        }
        [month, day, year] => of_day(year.year()?, month.value, day.value),
        _ => None,
    }
}

/// `2024`, `202403` or `20240331`.
fn from_one_number(number: Digits) -> Option<PeriodStart> {
    match number.length {
        4 => of_month(number.year()?, 1),
        6 => {
            let (year, month) = number.split_off_two();
            of_month(year.year()?, month)
        }
        8 => {
            let (year_and_month, day) = number.split_off_two();
            let (year, month) = year_and_month.split_off_two();
            of_day(year.year()?, month, day)
        }
        _ => None,
    }
}

/// A year of two digits is taken only if it cannot be a month.
fn year_and_month(year: Digits, month: Digits) -> Option<PeriodStart> {
    let is_long_form = year.length == 4 && month.length <= 2;
    let is_short_form = year.length == 2 && month.length == 2 && year.value > MONTHS_PER_YEAR;
    if is_long_form || is_short_form {
        of_month(year.year()?, month.value)
    } else {
        None
    }
}

fn with_month(month: u32, numbers: &[Digits]) -> Option<PeriodStart> {
    match *numbers {
        [] => of_month(UNKNOWN_YEAR, month),
        [year] => of_month(year.year()?, month),
        [year, day] if year.length == 4 => of_day(year.year()?, month, day.value),
        [day, year] => of_day(year.year()?, month, day.value),
        _ => None,
    }
}

/// `Jan 15`, `01/15` and `15/01`. Two numbers are taken only if one cannot be a month.
fn without_year(words: &[&str], numbers: &[Digits]) -> Option<PeriodStart> {
    match (words, numbers) {
        ([word], [day]) => of_day(UNKNOWN_YEAR, month_named(word)?, day.value),
        ([], [a, b])
            if a.length == 2 && b.length == 2 && a.value.max(b.value) > MONTHS_PER_YEAR =>
        {
            of_day(UNKNOWN_YEAR, a.value.min(b.value), a.value.max(b.value))
        }
        _ => None,
    }
}

/// Quarters, halves and weeks: `Q1 2024`, `2024-H2`, `1Q24`, `2024-W09`.
fn part_of_year(word: &str, numbers: &[Digits]) -> Option<PeriodStart> {
    let [first, second] = *numbers else {
        return None;
    };
    let year_is_first = first.length == 4 || (first.length == 2 && second.length == 1);
    let year = if year_is_first {
        first.year()?
    } else {
        second.year()?
    };
    let number = if year_is_first {
        second.value
    } else {
        first.value
    };
    let first_month = |parts_per_year: u32| (number - 1) * MONTHS_PER_YEAR / parts_per_year + 1;
    match (word, number) {
        ("q" | "qtr" | "quarter" | "t" | "年第" | "四半期", 1..=4) => {
            of_month(year, first_month(4))
        }
        ("h" | "s", 1..=2) => of_month(year, first_month(2)),
        ("w" | "wk" | "week" | "kw" | "cw", 0..=53) => Some(PeriodStart {
            year,
            month: 1,
            day: 0,
            week: number,
        }),
        _ => None,
    }
}

fn of_month(year: u32, month: u32) -> Option<PeriodStart> {
    let exists = (1..=MONTHS_PER_YEAR).contains(&month);
    exists.then_some(PeriodStart {
        year,
        month,
        day: 0,
        week: 0,
    })
}

fn of_day(year: u32, month: u32, day: u32) -> Option<PeriodStart> {
    let date = Date::new(
        year.try_into().ok()?,
        month.try_into().ok()?,
        day.try_into().ok()?,
    );
    date.is_ok().then_some(PeriodStart {
        year,
        month,
        day,
        week: 0,
    })
}

/// A month's name or its first three or more letters, in English, German, French, Spanish, Italian, Portuguese or Dutch.
fn month_named(word: &str) -> Option<u32> {
    const SHORTEST: usize = "jan".len();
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
    if word.len() < SHORTEST {
        return None;
    }
    let index = MONTHS
        .iter()
        .position(|names| names.split(' ').any(|name| name.starts_with(word)))?;
    Some(index as u32 + 1)
}
