//! A column with a list of floats in each row, such as Spark's `probability`, read as the text `[0.73,0.27]`.

use std::fmt::Display;
use std::io::Write;

use parquet::basic::Type;
use parquet::column::page::PageReader;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::ColumnDescriptor;

use crate::read::columns::value::RawValue;
use crate::read::file::sink::Sink;

/// What writers call the repeated group under a list's own name.
const GROUP_NAMES: [&str; 3] = ["list", "bag", "array"];
/// Rows decoded at a time.
const BATCH: usize = 1024;

/// The path of the list itself, without that of its elements. None for any other column, such as a list of structs.
pub fn own_path(column: &ColumnDescriptor) -> Option<&[String]> {
    if column.max_rep_level() != 1 || !matches!(column.physical_type(), Type::FLOAT | Type::DOUBLE)
    {
        return None;
    }
    match column.path().parts() {
        [own @ .., group, _] | [own @ .., group]
            if !own.is_empty() && GROUP_NAMES.contains(&group.as_str()) =>
        {
            Some(own)
        }
        _ => None,
    }
}

/// The elements that a chunk of lists declares. 0 for any other chunk.
pub fn declared_elements(chunk: &ColumnChunkMetaData) -> usize {
    own_path(chunk.column_descr()).map_or(0, |_| chunk.num_values().unsigned_abs() as usize)
}

/// Fails if the pages hold more than the budget was charged for, since one row's list is decoded whole.
pub fn check_size(mut pages: impl PageReader, declared_elements: usize) -> Result<()> {
    let mut elements: usize = 0;
    while let Some(page) = pages.peek_next_page()? {
        elements = elements.saturating_add(page.num_levels.unwrap_or(0));
        if elements > declared_elements {
            let cause = "a column of lists holds more than is declared";
            return Err(ParquetError::General(cause.to_owned()));
        }
        pages.skip_next_page()?;
    }
    Ok(())
}

/// Gives the number of rows. `present_level` is the definition level of an element that is not null.
pub fn decode<T: DataType<T: Display>>(
    mut reader: ColumnReaderImpl<T>,
    present_level: i16,
    sink: &mut impl Sink,
) -> Result<usize> {
    let mut total = 0;
    let mut text = Vec::new();
    loop {
        let mut definitions = Vec::new();
        let mut repetitions = Vec::new();
        let mut values = Vec::new();
        reader.read_records(
            BATCH,
            Some(&mut definitions),
            Some(&mut repetitions),
            &mut values,
        )?;
        if repetitions.is_empty() {
            return Ok(total);
        }
        let mut values = values.iter();
        let mut elements = definitions.iter().map(|&level| {
            if level == present_level {
                values.next()
            } else {
                None
            }
        });
        // A repetition level of 0 starts a row.
        for row in repetitions.chunk_by(|_, &next| next > 0) {
            write_list(elements.by_ref().take(row.len()), &mut text);
            sink.cells(std::iter::once(RawValue::Text(&text)));
            total += 1;
        }
    }
}

/// A null element keeps its place. A list that is null or empty is a blank.
pub fn write_list(elements: impl Iterator<Item = Option<impl Display>>, text: &mut Vec<u8>) {
    text.clear();
    for element in elements {
        text.push(if text.is_empty() { b'[' } else { b',' });
        if let Some(element) = element {
            write!(text, "{element}").expect("a Vec takes any bytes");
        }
    }
    if text == b"[" {
        text.clear();
    } else {
        text.push(b']');
    }
}
