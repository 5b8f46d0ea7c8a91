//! Arrow's arrays, whose values mean what they would in a Parquet file.

use std::iter::once;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Date32Type, Date64Type, Decimal32Type, Decimal64Type, Decimal128Type, Float32Type, Float64Type,
    Int8Type, Int16Type, Int32Type, Int64Type, TimestampMicrosecondType, TimestampMillisecondType,
    TimestampNanosecondType, TimestampSecondType, UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, new_empty_array};
use arrow_schema::{DataType, TimeUnit};
use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;

use super::Fetched;
use super::held::{Cells, HeldValues, TimesAs};
use crate::read::columns::value::RawValue;
use crate::read::file::parquet::{float32, lists, meaning};
use crate::read::file::sink::Sink;
use meaning::{DateTexts, SECONDS_PER_DAY};

/// Floats widened at a time, which is few enough to stay in the cache.
const BATCH: usize = 8192;
const NAMES_OF_UTC: [&str; 3] = ["UTC", "Etc/UTC", "+00:00"];

/// The arrays of one column, of a type that can be read.
#[derive(Debug)]
pub struct Chunks(Vec<ArrayRef>);

impl HeldValues {
    /// The column that `chunks` make up. Only categories are copied, which may be `ordered`.
    pub fn from_arrow(chunks: Vec<ArrayRef>, ordered: bool) -> Fetched {
        match chunks.first().map(Array::data_type) {
            Some(DataType::Dictionary(..)) => coded(&chunks, ordered),
            Some(kind) => {
                send(
                    &new_empty_array(kind),
                    TimesAs::Texts,
                    &mut Cells::default(),
                )?;
                Ok(Self::Arrow(Chunks(chunks)))
            }
            None => Ok(Self::Cells(Cells::default())),
        }
    }
}

/// Each chunk may have categories of its own.
fn coded(chunks: &[ArrayRef], ordered: bool) -> Fetched {
    const NO_CATEGORY: i32 = -1;
    let mut codes = Vec::new();
    let mut categories = Cells::default();
    for chunk in chunks {
        let dictionary = chunk.as_any_dictionary();
        let first = categories.len();
        send(dictionary.values(), TimesAs::Texts, &mut categories)?;
        i32::try_from(categories.len()).map_err(|_| "it has too many categories")?;
        if dictionary.values().is_empty() {
            codes.resize(codes.len() + chunk.len(), NO_CATEGORY);
            continue;
        }
        let nulls = chunk.nulls();
        let keys = dictionary.normalized_keys().into_iter().enumerate();
        codes.extend(keys.map(|(row, key)| match nulls {
            Some(nulls) if nulls.is_null(row) => NO_CATEGORY,
            _ => (first + key) as i32,
        }));
    }
    Ok(HeldValues::Coded {
        codes,
        categories,
        ordered,
    })
}

impl Chunks {
    pub fn rows(&self) -> usize {
        self.0.iter().map(Array::len).sum()
    }

    pub(super) fn send(&self, rows: Range<usize>, times: TimesAs, sink: &mut impl Sink) {
        let mut first_row = 0;
        for chunk in &self.0 {
            let start = rows.start.max(first_row);
            let end = rows.end.min(first_row + chunk.len());
            if start < end {
                let wanted = chunk.slice(start - first_row, end - start);
                send(&wanted, times, sink).expect("the type was tried when the column was made");
            }
            first_row += chunk.len();
        }
    }
}

/// Fails for a type that cannot be read, whatever the values.
fn send(array: &dyn Array, times: TimesAs, sink: &mut impl Sink) -> Result<(), String> {
    match array.data_type() {
        DataType::Null => sink.cells(std::iter::repeat_n(RawValue::Blank, array.len())),
        DataType::Boolean => with_blanks(array.as_boolean().iter(), RawValue::Boolean, sink),
        DataType::Int8 => integers::<Int8Type>(array, sink),
        DataType::Int16 => integers::<Int16Type>(array, sink),
        DataType::Int32 => integers::<Int32Type>(array, sink),
        DataType::Int64 => integers::<Int64Type>(array, sink),
        DataType::UInt8 => integers::<UInt8Type>(array, sink),
        DataType::UInt16 => integers::<UInt16Type>(array, sink),
        DataType::UInt32 => integers::<UInt32Type>(array, sink),
        DataType::UInt64 => unsigned(array, sink),
        DataType::Float32 => floats(array, sink),
        DataType::Float64 => numbers(array.as_primitive::<Float64Type>().values(), array, sink),
        DataType::Decimal32(_, scale) => decimals::<Decimal32Type>(array, *scale, sink),
        DataType::Decimal64(_, scale) => decimals::<Decimal64Type>(array, *scale, sink),
        DataType::Decimal128(_, scale) => decimals::<Decimal128Type>(array, *scale, sink),
        DataType::Utf8 => texts(array.as_string::<i32>().iter(), sink),
        DataType::LargeUtf8 => texts(array.as_string::<i64>().iter(), sink),
        DataType::Utf8View => texts(array.as_string_view().iter(), sink),
        DataType::Binary => texts(array.as_binary::<i32>().iter(), sink),
        DataType::LargeBinary => texts(array.as_binary::<i64>().iter(), sink),
        DataType::BinaryView => texts(array.as_binary_view().iter(), sink),
        DataType::Date32 => {
            let days = array.as_primitive::<Date32Type>().iter();
            let seconds = days.map(|days| Some(i64::from(days?) * SECONDS_PER_DAY));
            dates(seconds, false, times, sink);
        }
        DataType::Date64 => dates(seconds::<Date64Type>(array, 1000), false, times, sink),
        DataType::Timestamp(unit, zone) => timestamps(array, *unit, zone.as_deref(), times, sink)?,
        DataType::List(element) if is_float(element.data_type()) => {
            float_lists(array.as_list::<i32>().iter(), sink);
        }
        DataType::LargeList(element) if is_float(element.data_type()) => {
            float_lists(array.as_list::<i64>().iter(), sink);
        }
        DataType::FixedSizeList(element, _) if is_float(element.data_type()) => {
            float_lists(array.as_fixed_size_list().iter(), sink);
        }
        other => return Err(format!("its type is {other}")),
    }
    Ok(())
}

fn with_blanks<'a, T>(
    values: impl Iterator<Item = Option<T>>,
    cell: impl Fn(T) -> RawValue<'a>,
    sink: &mut impl Sink,
) {
    sink.cells(values.map(|value| value.map_or(RawValue::Blank, &cell)));
}

fn integers<T: ArrowPrimitiveType<Native: Into<i64>>>(array: &dyn Array, sink: &mut impl Sink) {
    let integers = array.as_primitive::<T>();
    let cell = |value: T::Native| RawValue::Integer(value.into());
    // Outcomes are often such a column, and a plain slice is walked faster.
    if integers.null_count() == 0 {
        sink.cells(integers.values().iter().copied().map(cell));
    } else {
        with_blanks(integers.iter(), cell, sink);
    }
}

/// The upper half does not fit into a signed integer, so it goes as text.
fn unsigned(array: &dyn Array, sink: &mut impl Sink) {
    let mut digits = itoa::Buffer::new();
    for value in array.as_primitive::<UInt64Type>() {
        sink.cells(once(match value {
            Some(value) => match i64::try_from(value) {
                Ok(signed) => RawValue::Integer(signed),
                Err(_) => RawValue::Text(digits.format(value).as_bytes()),
            },
            None => RawValue::Blank,
        }));
    }
}

/// `values` has a number for each row of `array`, even where that is null.
fn numbers(values: &[f64], array: &dyn Array, sink: &mut impl Sink) {
    match array.nulls().filter(|nulls| nulls.null_count() > 0) {
        Some(nulls) => {
            let rows = nulls.iter().zip(values);
            let values = rows.map(|(is_valid, &value)| is_valid.then_some(value));
            with_blanks(values, RawValue::Number, sink);
        }
        None => sink.numbers(values),
    }
}

fn floats(array: &dyn Array, sink: &mut impl Sink) {
    let floats = array.as_primitive::<Float32Type>();
    let mut wide = Vec::new();
    for start in (0..floats.len()).step_by(BATCH) {
        let batch = floats.slice(start, BATCH.min(floats.len() - start));
        float32::widen(batch.values(), &mut wide);
        numbers(&wide, &batch, sink);
    }
}

fn decimals<T: ArrowPrimitiveType<Native: Into<i128>>>(
    array: &dyn Array,
    scale: i8,
    sink: &mut impl Sink,
) {
    let cell = |digits: T::Native| meaning::decimal(digits.into(), scale.into());
    with_blanks(array.as_primitive::<T>().iter(), cell, sink);
}

fn texts<'a, T: AsRef<[u8]> + ?Sized + 'a>(
    values: impl Iterator<Item = Option<&'a T>>,
    sink: &mut impl Sink,
) {
    with_blanks(values, |text| RawValue::Text(text.as_ref()), sink);
}

/// A time in a zone is the one that its clocks show, as when the frame is printed or saved as text.
fn timestamps(
    array: &dyn Array,
    unit: TimeUnit,
    zone: Option<&str>,
    times: TimesAs,
    sink: &mut impl Sink,
) -> Result<(), String> {
    let instants = match unit {
        TimeUnit::Second => seconds::<TimestampSecondType>(array, 1),
        TimeUnit::Millisecond => seconds::<TimestampMillisecondType>(array, 1000),
        TimeUnit::Microsecond => seconds::<TimestampMicrosecondType>(array, 1_000_000),
        TimeUnit::Nanosecond => seconds::<TimestampNanosecondType>(array, 1_000_000_000),
    };
    match zone {
        Some(name) if !NAMES_OF_UTC.contains(&name) => {
            let zone = DateTimeParser::new().parse_time_zone(name);
            let zone = zone.map_err(|_| format!("its time zone \"{name}\" is not known"))?;
            let local = instants.map(|seconds| Some(on_the_clock(seconds?, &zone)));
            dates(local, false, times, sink);
        }
        _ => dates(instants, zone.is_some(), times, sink),
    }
    Ok(())
}

fn seconds<T: ArrowPrimitiveType<Native = i64>>(
    array: &dyn Array,
    ticks_per_second: i64,
) -> Box<dyn Iterator<Item = Option<i64>> + '_> {
    let ticks = array.as_primitive::<T>().iter();
    Box::new(ticks.map(move |ticks| Some(ticks?.div_euclid(ticks_per_second))))
}

fn on_the_clock(seconds: i64, zone: &TimeZone) -> i64 {
    let offset = Timestamp::from_second(seconds).map_or(0, |time| zone.to_offset(time).seconds());
    seconds + i64::from(offset)
}

fn dates(
    seconds: impl Iterator<Item = Option<i64>>,
    in_utc: bool,
    times: TimesAs,
    sink: &mut impl Sink,
) {
    if times == TimesAs::Seconds {
        return with_blanks(seconds, RawValue::Integer, sink);
    }
    let mut dates = DateTexts::new(times == TimesAs::Days, in_utc);
    let mut batch = Cells::default();
    for seconds in seconds {
        batch.push(match seconds {
            Some(seconds) => RawValue::Text(dates.of(seconds).as_bytes()),
            None => RawValue::Blank,
        });
        if batch.len() == BATCH {
            batch.drain_into(sink);
        }
    }
    batch.drain_into(sink);
}

fn is_float(kind: &DataType) -> bool {
    matches!(kind, DataType::Float32 | DataType::Float64)
}

fn float_lists(rows: impl Iterator<Item = Option<ArrayRef>>, sink: &mut impl Sink) {
    let mut text = Vec::new();
    for row in rows {
        match row {
            Some(list) => match list.as_primitive_opt::<Float32Type>() {
                Some(floats) => lists::write_list(floats.iter(), &mut text),
                None => lists::write_list(list.as_primitive::<Float64Type>().iter(), &mut text),
            },
            None => text.clear(),
        }
        sink.cells(once(RawValue::Text(&text)));
    }
}
