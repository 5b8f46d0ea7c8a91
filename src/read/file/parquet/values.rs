//! Decodes one column of one row group into cells.

use std::io::Write;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{AsBytes, DataType, DoubleType, FloatType, Int32Type, Int64Type};
use parquet::errors::Result;
use parquet::schema::types::ColumnDescriptor;

use super::meaning::{
    DateTexts, Meaning, SECONDS_PER_DAY, decimal, decimal_from_bytes, write_uuid,
};
use super::{float32, lists};
use crate::read::columns::value::RawValue;
use crate::read::file::sink::Sink;

/// Values decoded at a time, which is few enough to stay in the cache.
const BATCH: usize = 8192;

/// Gives the number of rows, and stops once that is past `declared_rows`.
///
/// With `days_only`, a timestamp is given as its date, unless it may be midnight somewhere.
pub fn decode(
    reader: ColumnReader,
    column: &ColumnDescriptor,
    days_only: bool,
    declared_rows: usize,
    sink: &mut impl Sink,
) -> Result<usize> {
    let meaning = Meaning::of(column)?;
    let mut batches = Batches {
        sink,
        days_only,
        declared_rows,
        present_level: column.max_def_level(),
        levels: Vec::new(),
    };
    match reader {
        ColumnReader::DoubleColumnReader(reader) if matches!(meaning, Meaning::List) => {
            lists::decode(reader, batches.present_level, batches.sink)
        }
        ColumnReader::FloatColumnReader(reader) if matches!(meaning, Meaning::List) => {
            lists::decode(reader, batches.present_level, batches.sink)
        }
        ColumnReader::DoubleColumnReader(reader) => batches.doubles(reader),
        ColumnReader::FloatColumnReader(reader) => batches.floats(reader),
        ColumnReader::BoolColumnReader(reader) => {
            batches.map(reader, |&value| RawValue::Boolean(value))
        }
        ColumnReader::Int32ColumnReader(reader) => batches.int32(reader, meaning),
        ColumnReader::Int64ColumnReader(reader) => batches.int64(reader, meaning),
        ColumnReader::Int96ColumnReader(reader) => {
            batches.dates(reader, true, |value| value.to_seconds())
        }
        ColumnReader::ByteArrayColumnReader(reader) => batches.bytes(reader, meaning),
        ColumnReader::FixedLenByteArrayColumnReader(reader) => batches.bytes(reader, meaning),
    }
}

/// Passes a column to a sink in batches. A method that takes a reader drains it, and gives the number of rows.
struct Batches<'s, S> {
    sink: &'s mut S,
    days_only: bool,
    declared_rows: usize,
    /// The definition level of a value that is not null.
    present_level: i16,
    /// The definition level of each row of the batch.
    levels: Vec<i16>,
}

impl<S: Sink> Batches<'_, S> {
    fn doubles(&mut self, reader: ColumnReaderImpl<DoubleType>) -> Result<usize> {
        self.each(reader, Self::send_numbers)
    }

    fn floats(&mut self, reader: ColumnReaderImpl<FloatType>) -> Result<usize> {
        let mut wide = Vec::new();
        self.each(reader, |batch, values| {
            float32::widen(values, &mut wide);
            batch.send_numbers(&wide);
        })
    }

    fn send_numbers(&mut self, values: &[f64]) {
        if self.has_blanks(values.len()) {
            self.send(values.iter().map(|&value| RawValue::Number(value)));
        } else {
            self.sink.numbers(values);
        }
    }

    fn int32(&mut self, reader: ColumnReaderImpl<Int32Type>, meaning: Meaning) -> Result<usize> {
        match meaning {
            Meaning::Days => self.dates(reader, false, |&days| i64::from(days) * SECONDS_PER_DAY),
            Meaning::Decimal { scale } => self.map(reader, |&value| decimal(value.into(), scale)),
            Meaning::Unsigned => self.map(reader, |&value| {
                RawValue::Integer(value.cast_unsigned().into())
            }),
            _ => self.map(reader, |&value| RawValue::Integer(value.into())),
        }
    }

    fn int64(&mut self, reader: ColumnReaderImpl<Int64Type>, meaning: Meaning) -> Result<usize> {
        match meaning {
            Meaning::Time {
                ticks_per_second,
                in_utc,
            } => self.dates(reader, in_utc, |&ticks| ticks.div_euclid(ticks_per_second)),
            Meaning::Decimal { scale } => self.map(reader, |&value| decimal(value.into(), scale)),
            // As text, since the upper half does not fit into a signed integer.
            Meaning::Unsigned => self.written(reader, |value, text| {
                write!(text, "{}", value.cast_unsigned()).expect("a Vec takes any bytes");
            }),
            _ => self.map(reader, |&value| RawValue::Integer(value)),
        }
    }

    fn bytes<T: DataType>(
        &mut self,
        reader: ColumnReaderImpl<T>,
        meaning: Meaning,
    ) -> Result<usize> {
        match meaning {
            Meaning::Decimal { scale } => {
                self.map(reader, |value| decimal_from_bytes(value.as_bytes(), scale))
            }
            Meaning::Uuid => self.written(reader, |value, text| write_uuid(value.as_bytes(), text)),
            _ => self.map(reader, |value| RawValue::Text(value.as_bytes())),
        }
    }

    /// Passes on values as dates in text. `seconds` counts from 1970.
    fn dates<T: DataType>(
        &mut self,
        reader: ColumnReaderImpl<T>,
        in_utc: bool,
        seconds: impl Fn(&T::T) -> i64,
    ) -> Result<usize> {
        let mut dates = DateTexts::new(self.days_only, in_utc);
        self.written(reader, |value, text| {
            text.extend_from_slice(dates.of(seconds(value)).as_bytes());
        })
    }

    /// Passes on values as the text that `write` appends.
    fn written<T: DataType>(
        &mut self,
        reader: ColumnReaderImpl<T>,
        mut write: impl FnMut(&T::T, &mut Vec<u8>),
    ) -> Result<usize> {
        let mut text = Vec::new();
        let mut ranges = Vec::new();
        self.each(reader, |batch, values| {
            text.clear();
            ranges.clear();
            for value in values {
                let start = text.len();
                write(value, &mut text);
                ranges.push(start..text.len());
            }
            batch.send(
                ranges
                    .iter()
                    .map(|range| RawValue::Text(&text[range.clone()])),
            );
        })
    }

    fn map<T: DataType>(
        &mut self,
        reader: ColumnReaderImpl<T>,
        cell: impl Fn(&T::T) -> RawValue<'_>,
    ) -> Result<usize> {
        self.each(reader, |batch, values| batch.send(values.iter().map(&cell)))
    }

    /// Visits the values of each batch, which leave out its nulls.
    fn each<T: DataType>(
        &mut self,
        mut reader: ColumnReaderImpl<T>,
        mut visit: impl FnMut(&mut Self, &[T::T]),
    ) -> Result<usize> {
        let mut values = Vec::new();
        let mut total = 0;
        loop {
            values.clear();
            self.levels.clear();
            let (rows, ..) =
                reader.read_records(BATCH, Some(&mut self.levels), None, &mut values)?;
            if rows == 0 || total > self.declared_rows {
                return Ok(total);
            }
            total += rows;
            visit(self, &values);
        }
    }

    fn has_blanks(&self, values: usize) -> bool {
        self.levels.len() > values
    }

    /// Passes on the cells of a batch, with a blank for each null between them.
    fn send<'a>(&mut self, mut cells: impl ExactSizeIterator<Item = RawValue<'a>>) {
        if !self.has_blanks(cells.len()) {
            self.sink.cells(cells);
            return;
        }
        self.sink.cells(self.levels.iter().map(|&level| {
            if level == self.present_level {
                cells.next().unwrap_or(RawValue::Blank)
            } else {
                RawValue::Blank
            }
        }));
    }
}
