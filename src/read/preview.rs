//! A look at the first rows of a file, with no spec to say what its columns are.

use super::columns::key_index::identifies_rows;
use super::columns::notation::is_number;
use super::columns::value::{is_blank, trimmed};
use super::columns::{Column, ColumnKind, Labels};
use super::dataset::{class_key, spellings};
use super::file::{
    ColumnRequest, ENCODING_REMEDY, FileOptions, Header, InputTable, LoadRequest, Location, no_rows,
};
use crate::diagnostic::{Diagnostic, Result};

/// About this many cells are looked at, so that a wide file takes no longer than a narrow one.
const CELLS: usize = 200_000;
/// A column with more values than this is not one of classes or samples.
const MOST_CLASSES: usize = 12;
/// Each class may be spelled in a few ways. A column with more spellings than this is not looked into.
const MOST_SPELLINGS: usize = MOST_CLASSES * 4;
/// Rows that are looked at however wide the file is, since fewer say too little about a column.
const FEWEST_ROWS: usize = 200;
/// Rows that are looked at however narrow the file is, since more say nothing new.
const MOST_ROWS: usize = 20_000;
/// A column of numbers has more than this many for each stray text.
const NUMBERS_PER_STRAY: usize = 3;
/// A column of numbers has one at least in every so many rows.
const ROWS_PER_NUMBER: usize = 5;
/// Nothing says yet what a column is, so each is read in all these ways.
const KINDS: [ColumnKind; 3] = [ColumnKind::Numbers, ColumnKind::Labels, ColumnKind::Keys];

#[derive(Debug, Clone)]
pub struct Preview {
    /// Set if the workbook has several.
    pub sheet: Option<String>,
    pub headerless: bool,
    /// False if there may be more rows than were looked at.
    pub complete: bool,
    /// Those with a name of their own.
    pub columns: Vec<Profile>,
}

#[derive(Debug, Clone)]
pub struct Profile {
    pub name: String,
    /// Its values, NaN for blanks, if nearly all are numbers.
    pub numbers: Option<Vec<f64>>,
    /// One spelling of each value that is not blank, if there are few. Else empty.
    pub classes: Vec<String>,
    /// Each row's index into `classes`.
    pub class_of_row: Vec<Option<u8>>,
    /// True if every row has a value of its own.
    pub unique: bool,
}

/// One preview for each visible sheet that holds a table, or else for the file.
pub fn previews(name: &str, location: &Location) -> Result<Vec<Preview>> {
    let table = InputTable::open(name, location, FileOptions::default())?;
    let sheets = table.first_reader().visible_sheets();
    if sheets.len() < 2 {
        return Ok(vec![preview(table, location, None)?]);
    }
    let mut previews = Vec::new();
    let mut errors = Vec::new();
    for sheet in &sheets {
        match preview_of_sheet(name, location, sheet) {
            Ok(preview) => previews.push(preview),
            Err(error) => errors.push(error),
        }
    }
    if previews.is_empty() {
        return Err(errors.remove(0));
    }
    Ok(previews)
}

fn preview_of_sheet(name: &str, location: &Location, sheet: &str) -> Result<Preview> {
    let options = FileOptions {
        sheet: Some(sheet),
        ..FileOptions::default()
    };
    let table = InputTable::open(name, location, options)?;
    preview(table, location, Some(sheet))
}

fn preview<'a>(
    mut table: InputTable<'a>,
    location: &'a Location,
    sheet: Option<&'a str>,
) -> Result<Preview> {
    check_encoding(&table.header)?;
    let headerless = table.first_reader().may_lack_header() && is_data(&table.header.names);
    if headerless {
        let options = FileOptions {
            sheet,
            headerless,
            ..FileOptions::default()
        };
        table = InputTable::open(table.file(), location, options)?;
    }
    let positions = usable_columns(&table);
    let requests: Vec<ColumnRequest> = positions
        .iter()
        .flat_map(|&position| KINDS.map(|kind| ColumnRequest { position, kind }))
        .collect();
    let enough_rows = (CELLS / table.header.names.len().max(1)).clamp(FEWEST_ROWS, MOST_ROWS);
    let loaded = table.load(&LoadRequest {
        columns: &requests,
        decimal: None,
        enough_rows,
        threads: 1,
        progress: &|_| {},
    })?;
    if loaded.rows == 0 {
        let mut fault = no_rows(table.file());
        fault.remedy = table.header.hint.or(fault.remedy);
        return Err(fault.into());
    }
    let mut readings = loaded.columns.into_iter();
    let mut columns = Vec::new();
    for position in positions {
        let in_each_kind = KINDS.map(|_| readings.next().expect("each kind was requested"));
        columns.push(Profile::new(&table.header.names[position], in_each_kind));
    }
    Ok(Preview {
        sheet: sheet.map(str::to_owned),
        headerless,
        complete: loaded.rows < enough_rows,
        columns,
    })
}

fn check_encoding(header: &Header) -> Result<(), Diagnostic> {
    let is_garbled = header
        .names
        .iter()
        .any(|name| name.contains(char::REPLACEMENT_CHARACTER));
    if is_garbled {
        return Err(Diagnostic::new("the header is not UTF-8")
            .at(header.place.clone())
            .remedy(format!("write the spec by hand and {ENCODING_REMEDY}")));
    }
    Ok(())
}

/// The positions of the columns that have a name and can be loaded.
fn usable_columns(table: &InputTable) -> Vec<usize> {
    let names = &table.header.names;
    (0..names.len())
        .filter(|&position| !names[position].is_empty() && table.first_reader().is_plain(position))
        .collect()
}

/// Whether the first line is a row like the others.
fn is_data(names: &[String]) -> bool {
    let filled: Vec<&String> = names.iter().filter(|name| !name.is_empty()).collect();
    // pandas heads unnamed columns 0, 1, 2.
    let counts_up = filled
        .iter()
        .zip(0..)
        .all(|(name, number)| name.parse() == Ok(number));
    let has_fraction = filled
        .iter()
        .any(|name| is_number(name) && name.contains(['.', ',']));
    let has_no_word = filled.iter().all(|name| is_number(name) || is_blank(name));
    !counts_up && (has_fraction || has_no_word)
}

impl Profile {
    /// Takes one column, read as each of [`KINDS`].
    fn new(name: &str, [numbers, labels, keys]: [Column; 3]) -> Self {
        let classes = FewClasses::of(&labels.into_labels()).unwrap_or_default();
        Self {
            name: name.to_owned(),
            numbers: mostly_numbers(numbers),
            classes: classes.names,
            class_of_row: classes.of_row,
            unique: identifies_rows(&keys.into_keys()),
        }
    }
}

/// A few stray texts leave a column one of numbers, so that reading it in full can point them out.
fn mostly_numbers(column: Column) -> Option<Vec<f64>> {
    let Column::Numbers(mut numbers) = column else {
        return None;
    };
    // A doubt about the decimal mark is also left for the full reading to raise.
    let _ = numbers.settle(false);
    let filled = numbers
        .values
        .iter()
        .filter(|value| !value.is_nan())
        .count();
    let has_few_strays = filled > numbers.unreadable_count * NUMBERS_PER_STRAY;
    let is_filled_enough = filled * ROWS_PER_NUMBER >= numbers.values.len();
    if has_few_strays && is_filled_enough {
        Some(numbers.values)
    } else {
        None
    }
}

#[derive(Default)]
struct FewClasses {
    names: Vec<String>,
    /// Each row's index into `names`.
    of_row: Vec<Option<u8>>,
}

impl FewClasses {
    /// None if there are too many.
    fn of(labels: &Labels) -> Option<Self> {
        let texts = labels.texts();
        if texts.len() > MOST_SPELLINGS {
            return None;
        }
        let values = texts
            .iter()
            .map(String::as_str)
            .filter(|text| !is_blank(trimmed(text)));
        let seen = spellings(values);
        if seen.len() > MOST_CLASSES {
            return None;
        }
        let class_of_code: Vec<Option<u8>> = texts
            .iter()
            .map(|text| seen.keys().position(|key| *key == class_key(text)))
            .map(|class| class.map(|index| index as u8))
            .collect();
        Some(Self {
            names: seen.values().map(|&text| text.to_owned()).collect(),
            of_row: labels.decode(&class_of_code),
        })
    }
}
