//! The ways in which a whole column of dates can be read, and the one that its values support.
//!
//! Taking a day for a year scatters a few months over decades. Taking a year for a day crams the months of several
//! years into one. So a run of months is believed first, and then a far tighter span.

use super::dates::{DateForm, LONGEST_MONTH, MONTHS_PER_YEAR, PeriodStart, start};

/// A span is far tighter if the others are at least this many times as long.
const FAR_TIGHTER: u32 = 10;
/// An unusual form is no rival to a customary one unless its span is this many times shorter.
const CLEARLY_TIGHTER: f64 = 1.5;
/// Two values can lie close by chance.
const FEWEST_FOR_A_SPAN: usize = 3;
/// The months between one value of a run and the next.
const STEPS: [u32; 4] = [12, 6, 3, 1];
/// The days of a month, taken for years, make a run of about 30 years. Real ones are shorter.
const LONGEST_RUN: u32 = 20 * MONTHS_PER_YEAR;

pub struct DateReading {
    form: DateForm,
    /// One for each value.
    pub starts: Vec<PeriodStart>,
    /// The same in order, each once.
    sorted: Vec<PeriodStart>,
}

/// Each reading that makes every value a date.
pub fn possible(values: &[&str]) -> Vec<DateReading> {
    let read = |form| {
        let starts: Option<Vec<_>> = values.iter().map(|value| start(value, form)).collect();
        Some(DateReading::new(form, starts?))
    };
    DateForm::ALL.into_iter().filter_map(read).collect()
}

/// Those of `readings` that the values do not speak against. There is at least one.
pub fn supported(mut readings: Vec<DateReading>) -> Vec<DateReading> {
    if readings.iter().any(DateReading::is_run_of_months) {
        readings.retain(DateReading::is_run_of_months);
    }
    let customary = readings
        .iter()
        .filter(|reading| reading.form.is_customary());
    if let Some(customary_span) = customary.map(DateReading::span).min() {
        let rival_span = f64::from(customary_span) / CLEARLY_TIGHTER;
        readings.retain(|reading| {
            reading.form.is_customary() || f64::from(reading.span()) < rival_span
        });
    }
    let tightest = readings.iter().map(DateReading::span).min().unwrap_or(0);
    readings.retain(|reading| {
        reading.sorted.len() < FEWEST_FOR_A_SPAN || reading.span() < tightest * FAR_TIGHTER
    });
    readings
}

impl DateReading {
    fn new(form: DateForm, starts: Vec<PeriodStart>) -> Self {
        let mut sorted = starts.clone();
        sorted.sort_unstable();
        sorted.dedup();
        Self {
            form,
            starts,
            sorted,
        }
    }

    /// The days from the first to the last, both included.
    fn span(&self) -> u32 {
        self.gaps().sum::<u32>() + 1
    }

    fn gaps(&self) -> impl Iterator<Item = u32> {
        self.sorted
            .windows(2)
            .map(|pair| pair[1].day_number().abs_diff(pair[0].day_number()))
    }

    /// One value for each month, quarter, half or year, with at most half of them missing.
    fn is_run_of_months(&self) -> bool {
        let gaps: Vec<u32> = self
            .sorted
            .windows(2)
            .map(|pair| pair[1].month_number() - pair[0].month_number())
            .collect();
        let months: u32 = gaps.iter().sum();
        let fits = |&step: &u32| {
            let places = (months / step + 1) as usize;
            gaps.iter().all(|gap| gap % step == 0) && places <= 2 * self.sorted.len()
        };
        !gaps.contains(&0) && months <= LONGEST_RUN && STEPS.iter().any(fits)
    }

    /// Whether days without a year lie far closer together across a new year than within one.
    pub fn may_cross_new_year(&self) -> bool {
        let half_year = MONTHS_PER_YEAR * LONGEST_MONTH / 2;
        self.form == DateForm::Yearless && self.gaps().any(|gap| gap > half_year)
    }
}
