//! What a stored integer or byte string stands for, and the raw value that it makes.

use std::io::{Cursor, Write};

use jiff::Timestamp;
use jiff::tz::Offset;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescriptor;

use super::lists;
use crate::read::columns::days::SECONDS_PER_ZONE_STEP;
use crate::read::columns::value::RawValue;

pub const SECONDS_PER_DAY: i64 = 86_400;
/// Stands for a number that cannot be held. A column of numbers refuses it, and names its row.
const UNREADABLE: RawValue = RawValue::Number(f64::INFINITY);

#[derive(Clone, Copy)]
pub enum Meaning {
    Itself,
    Unsigned,
    Decimal { scale: i32 },
    Days,
    Time { ticks_per_second: i64, in_utc: bool },
    Uuid,
    List,
}

impl Meaning {
    /// Fails for a column that is not one number, text or list of floats per row.
    pub fn of(column: &ColumnDescriptor) -> Result<Self> {
        if column.max_rep_level() > 0 {
            let list = lists::own_path(column).map(|_| Self::List);
            return list.ok_or_else(|| unsupported(column, "lists of other things than floats"));
        }
        let is_local = matches!(column.logical_type_ref(), Some(LogicalType::Timestamp(time)) if !time.is_adjusted_to_u_t_c);
        let time_in = |ticks_per_second| Self::Time {
            ticks_per_second,
            in_utc: !is_local,
        };
        // These three have no converted type.
        match column.logical_type_ref() {
            Some(LogicalType::Float16) => return Err(unsupported(column, "16-bit floats")),
            Some(LogicalType::Timestamp(time)) if time.unit == TimeUnit::NANOS => {
                return Ok(time_in(1_000_000_000));
            }
            Some(LogicalType::Uuid) => return Ok(Self::Uuid),
            _ => {}
        }
        Ok(match column.converted_type() {
            ConvertedType::TIMESTAMP_MICROS => time_in(1_000_000),
            ConvertedType::TIMESTAMP_MILLIS => time_in(1000),
            ConvertedType::DATE => Self::Days,
            ConvertedType::DECIMAL => Self::Decimal {
                scale: column.type_scale(),
            },
            ConvertedType::UINT_32 | ConvertedType::UINT_64 => Self::Unsigned,
            _ => Self::Itself,
        })
    }
}

fn unsupported(column: &ColumnDescriptor, what: &str) -> ParquetError {
    ParquetError::General(format!(
        "column \"{}\" holds {what}; write it as one plain number or text per row",
        column.path().string()
    ))
}

/// Writes the times of one column, each different one once.
pub struct DateTexts {
    days_only: bool,
    in_utc: bool,
    known: foldhash::HashMap<(i64, bool), String>,
}

impl DateTexts {
    /// With `days_only`, a time is given as its date, unless it may be midnight somewhere.
    pub fn new(days_only: bool, in_utc: bool) -> Self {
        Self {
            days_only,
            in_utc,
            known: foldhash::HashMap::default(),
        }
    }

    /// `seconds` counts from 1970.
    pub fn of(&mut self, mut seconds: i64) -> &str {
        let keeps_time = self.days_only && self.in_utc && seconds % SECONDS_PER_ZONE_STEP == 0;
        if self.days_only && !keeps_time {
            seconds = seconds.saturating_sub(seconds.rem_euclid(SECONDS_PER_DAY));
        }
        self.known.entry((seconds, keeps_time)).or_insert_with(|| {
            if keeps_time {
                iso_instant(seconds)
            } else {
                iso_date(seconds)
            }
        })
    }
}

/// A date, with its time of day in UTC unless that is midnight.
fn iso_date(seconds: i64) -> String {
    match Timestamp::from_second(seconds).map(|time| Offset::UTC.to_datetime(time)) {
        Ok(time) if seconds % SECONDS_PER_DAY == 0 => time.date().to_string(),
        Ok(time) => time.to_string(),
        Err(_) => "out of range".to_owned(),
    }
}

/// As in `2024-02-29T23:00:00Z`.
fn iso_instant(seconds: i64) -> String {
    Timestamp::from_second(seconds).map_or_else(|_| iso_date(seconds), |time| time.to_string())
}

/// Appends the usual form, whose groups have 8, 4, 4, 4 and 12 digits.
pub fn write_uuid(bytes: &[u8], text: &mut Vec<u8>) {
    const GROUP_STARTS: [usize; 4] = [4, 6, 8, 10];
    for (index, byte) in bytes.iter().enumerate() {
        if GROUP_STARTS.contains(&index) {
            text.push(b'-');
        }
        write!(text, "{byte:02x}").expect("a Vec takes any bytes");
    }
}

/// A decimal whose digits are stored as a big-endian signed integer.
pub fn decimal_from_bytes(bytes: &[u8], scale: i32) -> RawValue<'static> {
    match big_endian(bytes) {
        Some(digits) => decimal(digits, scale),
        None => UNREADABLE,
    }
}

/// A signed integer, if it fits.
fn big_endian(bytes: &[u8]) -> Option<i128> {
    let (first, rest) = bytes.split_first()?;
    let mut number = i128::from(first.cast_signed());
    for &byte in rest {
        number = number.checked_mul(1 << u8::BITS)? | i128::from(byte);
    }
    Some(number)
}

/// The number nearest to `digits` / 10^`scale`, which is the one that its text would give.
pub fn decimal(digits: i128, scale: i32) -> RawValue<'static> {
    const EXACT_DIGITS_BELOW: u64 = 1 << f64::MANTISSA_DIGITS;
    /// The largest power of ten in a `u64`, which a float also holds exactly.
    const LARGEST_EXACT_SCALE: i32 = 19;
    match i64::try_from(digits) {
        Ok(integer) if scale == 0 => RawValue::Integer(integer),
        // Both operands are exact, so the division rounds once.
        Ok(integer)
            if integer.unsigned_abs() < EXACT_DIGITS_BELOW
                && (0..=LARGEST_EXACT_SCALE).contains(&scale) =>
        {
            RawValue::Number(integer as f64 / 10u64.pow(scale as u32) as f64)
        }
        _ => decimal_by_text(digits, scale),
    }
}

fn decimal_by_text(digits: i128, scale: i32) -> RawValue<'static> {
    /// An `i128` takes up to 40 characters, and the exponent up to 12.
    const LONGEST: usize = 64;
    let mut text = Cursor::new([0; LONGEST]);
    write!(text, "{digits}e{}", -i64::from(scale)).expect("any such number fits");
    let written = &text.get_ref()[..text.position() as usize];
    fast_float2::parse(written).map_or(UNREADABLE, RawValue::Number)
}
