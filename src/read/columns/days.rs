//! From a date with a time to its day.
//!
//! A time is dropped, with one exception. Midnight on 1 March in Berlin is stored as 23:00 UTC on the last of February.
//! So a column whose times in UTC are all one zone's midnight is given that zone's days.

use jiff::civil::{Date, Time};

/// Every time zone lies a whole number of quarter hours from UTC.
pub const SECONDS_PER_ZONE_STEP: i64 = 15 * 60;
/// The hour in UTC at which the day starts in the zone that is furthest east.
const EARLIEST_MIDNIGHT: i8 = 10;
/// A zone's midnight has one time in UTC in winter, and one in summer.
const MIDNIGHTS_OF_A_ZONE: usize = 2;
const UTC_ENDINGS: [&[u8]; 5] = [b"Z", b"+00:00", b"+0000", b"+00", b"UTC"];

/// Drops the times of a run of cells, once they have shown that they are not one zone's midnights.
#[derive(Default)]
pub struct TimeDropper<'a> {
    /// As they are written.
    midnights: Vec<&'a [u8]>,
    has_other_times: bool,
}

impl<'a> TimeDropper<'a> {
    #[inline]
    pub fn kept(&mut self, text: &'a [u8]) -> &'a [u8] {
        let day = without_time(text);
        if self.has_other_times || day.len() == text.len() {
            return day;
        }
        let time = &text[day.len()..];
        if !self.midnights.contains(&time) {
            self.midnights.push(time);
            self.has_other_times =
                self.midnights.len() > MIDNIGHTS_OF_A_ZONE || Midnight::of(text).is_none();
        }
        if self.has_other_times { day } else { text }
    }
}

/// An instant in UTC at which a day starts somewhere.
struct Midnight {
    date: Date,
    time: Time,
}

impl Midnight {
    fn of(text: &[u8]) -> Option<Self> {
        let bare = UTC_ENDINGS
            .iter()
            .find_map(|ending| text.strip_suffix(*ending))?;
        let instant: jiff::civil::DateTime = str::from_utf8(bare).ok()?.trim_end().parse().ok()?;
        let seconds = instant.time().duration_since(Time::midnight()).as_secs();
        (seconds % SECONDS_PER_ZONE_STEP == 0).then_some(Self {
            date: instant.date(),
            time: instant.time(),
        })
    }

    fn local_day(&self) -> Date {
        if self.time.hour() >= EARLIEST_MIDNIGHT {
            self.date.tomorrow().unwrap_or(self.date)
        } else {
            self.date
        }
    }
}

/// The day of each of a column's different values.
pub fn days_of(values: &[&[u8]]) -> Vec<Vec<u8>> {
    let midnights: Vec<Option<Midnight>> = values.iter().map(|text| Midnight::of(text)).collect();
    let has_other_dates = values
        .iter()
        .zip(&midnights)
        .any(|(text, midnight)| midnight.is_none() && text.iter().any(u8::is_ascii_digit));
    let is_local = !has_other_dates && are_of_one_zone(midnights.iter().flatten().collect());
    let day = |(text, midnight): (&&[u8], &Option<Midnight>)| match midnight {
        Some(midnight) if is_local => midnight.local_day().to_string().into_bytes(),
        _ => without_time(text).to_vec(),
    };
    values.iter().zip(&midnights).map(day).collect()
}

/// One steady time could also be that of a nightly job. So the clock must change with the seasons, or the data must
/// start with a month.
fn are_of_one_zone(midnights: Vec<&Midnight>) -> bool {
    let mut times: Vec<Time> = midnights.iter().map(|midnight| midnight.time).collect();
    times.sort_unstable();
    times.dedup();
    let starts_with_month = || {
        let first = midnights.iter().map(|midnight| midnight.local_day()).min();
        first.is_some_and(|first| first.day() == 1)
    };
    let is_an_hour_before =
        |a: Time, b: Time| a.wrapping_add(jiff::SignedDuration::from_hours(1)) == b;
    match times[..] {
        [_] => starts_with_month(),
        [a, b] => is_an_hour_before(a, b) || is_an_hour_before(b, a),
        _ => false,
    }
}

/// `2024-03-31` for `2024-03-31T09:30:00`, and the same for other spellings and for SAS's `31MAR24:09:30`.
fn without_time(text: &[u8]) -> &[u8] {
    const SHORTEST_DATE: usize = "Jan 1".len();
    let Some(colon) = text.iter().position(|&byte| byte == b':') else {
        return text;
    };
    let before_colon = &text[..colon];
    let hour_digits = digits_at_end(before_colon);
    if let [date @ .., b' ' | b'T'] = &before_colon[..colon - hour_digits]
        && (1..=2).contains(&hour_digits)
        && date.len() >= SHORTEST_DATE
        && !is_sas_date(before_colon)
    {
        return date.strip_suffix(b",").unwrap_or(date);
    }
    if is_sas_date(before_colon) {
        before_colon
    } else {
        text
    }
}

fn digits_at_end(text: &[u8]) -> usize {
    text.iter()
        .rev()
        .take_while(|byte| byte.is_ascii_digit())
        .count()
}

/// As in `31MAR2024` and `1OCT24`.
fn is_sas_date(text: &[u8]) -> bool {
    let year_digits = digits_at_end(text);
    let Some((day, month)) = text[..text.len() - year_digits].split_last_chunk::<3>() else {
        return false;
    };
    matches!(year_digits, 2 | 4)
        && month.iter().all(u8::is_ascii_alphabetic)
        && matches!(day, [b'0'..=b'9'] | [b'0'..=b'3', b'0'..=b'9'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days(values: &[&str]) -> String {
        let mut dropper = TimeDropper::default();
        let kept: Vec<&[u8]> = values
            .iter()
            .map(|text| dropper.kept(text.as_bytes()))
            .collect();
        String::from_utf8(days_of(&kept).join(&b' ')).unwrap()
    }

    #[test]
    fn drops_the_time_of_day() {
        for (text, date) in [
            ("2024-03-31T09:30:00Z", "2024-03-31"),
            ("2024-03-01T00:00:00+01:00", "2024-03-01"),
            ("3/31/2024 9:30 PM", "3/31/2024"),
            ("31MAR2024:09:30:00", "31MAR2024"),
            ("01OCT24:09:30:00", "01OCT24"),
            ("2024:Q1", "2024:Q1"),
        ] {
            assert_eq!(days(&[text]), date);
        }
    }

    #[test]
    fn midnights_of_one_zone_keep_their_days() {
        let berlin = ["2024-03-14T23:00:00Z", "2024-03-31T22:00:00Z"];
        let london = ["2024-03-01 00:00:00+00", "2024-03-31 23:00:00+00"];
        let delhi = ["2024-02-29 18:30:00 UTC", "2024-03-31 18:30:00 UTC"];
        let new_york = ["2024-03-01T05:00:00Z", "2024-04-01T04:00:00Z"];
        assert_eq!(days(&berlin), "2024-03-15 2024-04-01");
        for zone in [london, delhi, new_york] {
            assert_eq!(days(&zone), "2024-03-01 2024-04-01");
        }
    }

    #[test]
    fn other_times_stay_in_their_day() {
        let nightly_job = ["2024-03-01T22:00:00Z", "2024-03-31T22:00:00Z"];
        let events = ["2024-02-29T23:00:00Z", "2024-03-31T21:17:05Z"];
        assert_eq!(days(&nightly_job), "2024-03-01 2024-03-31");
        assert_eq!(days(&events), "2024-02-29 2024-03-31");
    }
}
