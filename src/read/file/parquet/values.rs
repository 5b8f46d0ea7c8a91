//! Decodes one column of one row group into cells.

use std::io::Write;

use jiff::Timestamp;
use jiff::tz::Offset;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{AsBytes, DataType};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescriptor;

use crate::read::columns::value::Cell;

/// Values decoded at a time, which is few enough to stay in the cache.
const BATCH: usize = 8192;
const SECONDS_PER_DAY: i64 = 86_400;

/// Takes a column's values, a batch at a time.
pub trait Sink {
    fn cells<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>);

    fn numbers(&mut self, numbers: &[f64]) {
        self.cells(numbers.iter().map(|&number| Cell::Number(number)));
    }
}

/// What a stored integer or byte string stands for.
#[derive(Clone, Copy)]
enum Meaning {
    Itself,
    Unsigned,
    Decimal { scale: i32 },
    Days,
    Time { ticks_per_second: i64 },
    Uuid,
}

fn meaning(column: &ColumnDescriptor) -> Result<Meaning> {
    Ok(match (column.logical_type_ref(), column.converted_type()) {
        _ if column.max_rep_level() > 0 => return Err(unsupported(column, "lists")),
        (Some(LogicalType::Float16), _) => return Err(unsupported(column, "16-bit floats")),
        (Some(LogicalType::Timestamp(time)), _) if time.unit == TimeUnit::NANOS => Meaning::Time {
            ticks_per_second: 1_000_000_000,
        },
        (Some(LogicalType::Uuid), _) => Meaning::Uuid,
        (_, ConvertedType::TIMESTAMP_MICROS) => Meaning::Time {
            ticks_per_second: 1_000_000,
        },
        (_, ConvertedType::TIMESTAMP_MILLIS) => Meaning::Time {
            ticks_per_second: 1000,
        },
        (_, ConvertedType::DATE) => Meaning::Days,
        (_, ConvertedType::DECIMAL) => Meaning::Decimal {
            scale: column.type_scale(),
        },
        (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Meaning::Unsigned,
        _ => Meaning::Itself,
    })
}

pub fn is_plain(column: &ColumnDescriptor) -> bool {
    meaning(column).is_ok()
}

fn unsupported(column: &ColumnDescriptor, what: &str) -> ParquetError {
    ParquetError::General(format!(
        "column \"{}\" holds {what}; write it as one plain number or text per row",
        column.path().string()
    ))
}

/// Gives the number of rows. With `days_only`, a timestamp is given as its date in UTC.
pub fn decode(
    reader: ColumnReader,
    column: &ColumnDescriptor,
    days_only: bool,
    sink: &mut impl Sink,
) -> Result<usize> {
    let mut batches = Batches {
        sink,
        present_level: column.max_def_level(),
        levels: Vec::new(),
    };
    let time = |seconds: i64| {
        if days_only {
            seconds - seconds.rem_euclid(SECONDS_PER_DAY)
        } else {
            seconds
        }
    };
    match (reader, meaning(column)?) {
        (ColumnReader::DoubleColumnReader(reader), _) => batches.each(reader, |batch, values| {
            match batch.has_blanks(values.len()) {
                true => batch.send(values.iter().map(|&value| Cell::Number(value))),
                false => batch.sink.numbers(values),
            }
        }),
        (ColumnReader::FloatColumnReader(reader), _) => {
            batches.map(reader, |&value| Cell::Number(value.into()))
        }
        (ColumnReader::BoolColumnReader(reader), _) => {
            batches.map(reader, |&value| Cell::Boolean(value))
        }
        (ColumnReader::Int32ColumnReader(reader), meaning) => match meaning {
            Meaning::Days => batches.dates(reader, |&days| i64::from(days) * SECONDS_PER_DAY),
            Meaning::Decimal { scale } => {
                batches.map(reader, |&value| decimal(value.into(), scale))
            }
            Meaning::Unsigned => {
                batches.map(reader, |&value| Cell::Integer(value.cast_unsigned().into()))
            }
            _ => batches.map(reader, |&value| Cell::Integer(value.into())),
        },
        (ColumnReader::Int64ColumnReader(reader), meaning) => match meaning {
            Meaning::Time { ticks_per_second } => {
                batches.dates(reader, |&ticks| time(ticks.div_euclid(ticks_per_second)))
            }
            Meaning::Decimal { scale } => {
                batches.map(reader, |&value| decimal(value.into(), scale))
            }
            Meaning::Unsigned => batches.written(reader, |value, text| {
                _ = write!(text, "{}", value.cast_unsigned())
            }),
            _ => batches.map(reader, |&value| Cell::Integer(value)),
        },
        (ColumnReader::Int96ColumnReader(reader), _) => {
            batches.dates(reader, |value| time(value.to_seconds()))
        }
        (ColumnReader::ByteArrayColumnReader(reader), meaning) => batches.bytes(reader, meaning),
        (ColumnReader::FixedLenByteArrayColumnReader(reader), meaning) => {
            batches.bytes(reader, meaning)
        }
    }
}

struct Batches<'s, S> {
    sink: &'s mut S,
    /// The definition level of a value that is not null.
    present_level: i16,
    levels: Vec<i16>,
}

impl<S: Sink> Batches<'_, S> {
    fn each<T: DataType>(
        &mut self,
        mut reader: ColumnReaderImpl<T>,
        mut visit: impl FnMut(&mut Self, &[T::T]),
    ) -> Result<usize> {
        let (mut values, mut total) = (Vec::new(), 0);
        loop {
            values.clear();
            self.levels.clear();
            match reader.read_records(BATCH, Some(&mut self.levels), None, &mut values)? {
                (0, ..) => return Ok(total),
                (rows, ..) => total += rows,
            }
            visit(self, &values);
        }
    }

    fn has_blanks(&self, values: usize) -> bool {
        self.levels.len() > values
    }

    /// Passes on the cells of a batch, with a blank for each null between them.
    fn send<'a>(&mut self, mut cells: impl ExactSizeIterator<Item = Cell<'a>>) {
        if !self.has_blanks(cells.len()) {
            return self.sink.cells(cells);
        }
        let present = self.levels.iter().map(|&level| level == self.present_level);
        self.sink.cells(present.map(|present| {
            present
                .then(|| cells.next())
                .flatten()
                .unwrap_or(Cell::Blank)
        }));
    }

    fn map<T: DataType>(
        &mut self,
        reader: ColumnReaderImpl<T>,
        cell: impl Fn(&T::T) -> Cell<'_>,
    ) -> Result<usize> {
        self.each(reader, |batch, values| batch.send(values.iter().map(&cell)))
    }

    /// Passes on values as the text that `write` appends.
    fn written<T: DataType>(
        &mut self,
        reader: ColumnReaderImpl<T>,
        mut write: impl FnMut(&T::T, &mut Vec<u8>),
    ) -> Result<usize> {
        let (mut text, mut bounds) = (Vec::new(), vec![0]);
        self.each(reader, |batch, values| {
            text.clear();
            bounds.truncate(1);
            bounds.extend(values.iter().map(|value| {
                write(value, &mut text);
                text.len()
            }));
            batch.send(
                bounds
                    .windows(2)
                    .map(|ends| Cell::Text(&text[ends[0]..ends[1]])),
            );
        })
    }

    fn dates<T: DataType>(
        &mut self,
        reader: ColumnReaderImpl<T>,
        seconds: impl Fn(&T::T) -> i64,
    ) -> Result<usize> {
        let mut known = foldhash::HashMap::default();
        self.written(reader, |value, text| {
            let seconds = seconds(value);
            text.extend_from_slice(
                known
                    .entry(seconds)
                    .or_insert_with(|| iso(seconds))
                    .as_bytes(),
            );
        })
    }

    fn bytes<T: DataType>(
        &mut self,
        reader: ColumnReaderImpl<T>,
        meaning: Meaning,
    ) -> Result<usize> {
        match meaning {
            Meaning::Decimal { scale } => self.map(reader, |value| {
                big_endian(value.as_bytes())
                    .map_or(Cell::Number(f64::INFINITY), |digits| decimal(digits, scale))
            }),
            Meaning::Uuid => self.written(reader, |value, text| {
                for (index, byte) in value.as_bytes().iter().enumerate() {
                    let _ = write!(
                        text,
                        "{}{byte:02x}",
                        if matches!(index, 4 | 6 | 8 | 10) {
                            "-"
                        } else {
                            ""
                        }
                    );
                }
            }),
            _ => self.map(reader, |value| Cell::Text(value.as_bytes())),
        }
    }
}

/// A date, with its time of day in UTC unless that is midnight.
fn iso(seconds: i64) -> String {
    match Timestamp::from_second(seconds).map(|time| Offset::UTC.to_datetime(time)) {
        Ok(time) if seconds % SECONDS_PER_DAY == 0 => time.date().to_string(),
        Ok(time) => time.to_string(),
        Err(_) => "out of range".to_owned(),
    }
}

/// A signed integer, if it fits.
fn big_endian(bytes: &[u8]) -> Option<i128> {
    let (first, rest) = bytes.split_first()?;
    rest.iter()
        .try_fold(i128::from(first.cast_signed()), |number, &byte| {
            Some(number.checked_mul(256)? | i128::from(byte))
        })
}

/// The number nearest to `digits` / 10^`scale`, which is the one that its text would give.
fn decimal(digits: i128, scale: i32) -> Cell<'static> {
    match i64::try_from(digits) {
        Ok(integer) if scale == 0 => Cell::Integer(integer),
        // Both operands are exact, so the division rounds once.
        Ok(integer) if integer.unsigned_abs() < 1 << 53 && (0..=19).contains(&scale) => {
            Cell::Number(integer as f64 / 10u64.pow(scale as u32) as f64)
        }
        _ => {
            let mut text = std::io::Cursor::new([0; 64]);
            let _ = write!(text, "{digits}e{}", -i64::from(scale));
            Cell::Number(
                fast_float2::parse(&text.get_ref()[..text.position() as usize])
                    .unwrap_or(f64::INFINITY),
            )
        }
    }
}
