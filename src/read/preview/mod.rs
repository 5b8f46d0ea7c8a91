//! A look at a file, with no spec to say what its columns are.
//!
//! The first rows tell in which ways each column can be read. The file is then read in those ways alone, since one
//! that is sorted by sample, model or score shows only a part of its story at the top.

mod profile;

use super::columns::notation::is_number;
use super::columns::value::is_blank;
use super::columns::{Column, ColumnKind};
use super::file::{
    ColumnRequest, FileOptions, Header, InputTable, LoadRequest, Loaded, Location, no_rows,
};
use crate::diagnostic::{Diagnostic, Result};
pub use profile::Profile;
use profile::Shape;

/// Rows that tell what kind of values a column holds.
const TOP_ROWS: usize = 1000;
/// Values that are held at once: at most 8 bytes each. A larger file is seen only in part.
const MOST_VALUES: usize = 40_000_000;

#[derive(Debug, Clone)]
pub struct Preview {
    /// Set if the workbook has several.
    pub sheet: Option<String>,
    pub headerless: bool,
    pub rows: usize,
    /// False if there may be more rows than were looked at.
    pub complete: bool,
    /// Those with a name of their own. A column of lists gives one for each element.
    pub columns: Vec<Profile>,
}

/// One preview for each visible sheet that holds a table, or else for the file.
pub fn previews(name: &str, location: &Location, encoding: Option<&str>) -> Result<Vec<Preview>> {
    let options = FileOptions {
        encoding,
        ..FileOptions::default()
    };
    let table = InputTable::open(name, location, options.clone())?;
    let sheets = table.first_reader().visible_sheets();
    if sheets.len() < 2 {
        return Ok(vec![preview(table, location, options)?]);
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
    let table = InputTable::open(name, location, options.clone())?;
    preview(table, location, options)
}

fn preview<'a>(
    mut table: InputTable<'a>,
    location: &'a Location,
    mut options: FileOptions<'a>,
) -> Result<Preview> {
    check_encoding(&table.header)?;
    let headerless = table.first_reader().may_lack_header() && is_data(&table.header.names);
    let sheet = options.sheet;
    options.headerless = headerless;
    if headerless {
        table = InputTable::open(table.file(), location, options.clone())?;
    }
    let positions = usable_columns(&table);
    let shapes = shapes(&mut table, &positions)?;
    let kinds: Vec<Vec<ColumnKind>> = shapes.iter().map(Shape::kinds).collect();
    let values_per_row = kinds.iter().map(Vec::len).sum::<usize>().max(1);
    let enough_rows = (MOST_VALUES / values_per_row).max(TOP_ROWS);

    let mut table = InputTable::open(table.file(), location, options)?;
    let loaded = load(&mut table, &positions, &kinds, enough_rows)?;
    let mut readings = loaded.columns.into_iter();
    let mut columns = Vec::new();
    for ((position, shape), kinds) in positions.into_iter().zip(shapes).zip(kinds) {
        let readings: Vec<Column> = readings.by_ref().take(kinds.len()).collect();
        columns.extend(shape.profiles(&table.header.names[position], readings));
    }
    Ok(Preview {
        sheet: sheet.map(str::to_owned),
        headerless,
        rows: loaded.rows,
        complete: loaded.rows < enough_rows,
        columns,
    })
}

fn shapes(table: &mut InputTable, positions: &[usize]) -> Result<Vec<Shape>> {
    let kinds = vec![vec![ColumnKind::Numbers, ColumnKind::Dates]; positions.len()];
    let loaded = load(table, positions, &kinds, TOP_ROWS)?;
    if loaded.rows == 0 {
        let mut fault = no_rows(table.file());
        fault.remedy = table.header.hint.clone().or(fault.remedy);
        return Err(fault.into());
    }
    // JSON that is written column by column reads as one record.
    if loaded.rows == 1
        && !table.first_reader().may_lack_header()
        && let Some(hint) = &table.header.hint
    {
        let fault = Diagnostic::new("the file holds only one row").at(table.header.place.clone());
        return Err(fault.remedy(hint.clone()).into());
    }
    let mut readings = loaded.columns.into_iter();
    let mut shapes = Vec::new();
    while let (Some(numbers), Some(labels)) = (readings.next(), readings.next()) {
        shapes.push(Shape::of(numbers, &labels.into_labels()));
    }
    Ok(shapes)
}

/// Reads the column at each position in each of its kinds.
fn load(
    table: &mut InputTable,
    positions: &[usize],
    kinds: &[Vec<ColumnKind>],
    enough_rows: usize,
) -> Result<Loaded> {
    let mut requests = Vec::new();
    for (&position, kinds) in positions.iter().zip(kinds) {
        requests.extend(kinds.iter().map(|&kind| ColumnRequest { position, kind }));
    }
    table.load(&LoadRequest {
        columns: &requests,
        decimal: None,
        enough_rows,
        threads: if enough_rows > TOP_ROWS {
            rayon::current_num_threads()
        } else {
            1
        },
        progress: &|_| {},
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
            .remedy("name its encoding with --encoding, such as windows-1252, windows-1251, gbk or shift_jis, or save it as UTF-8"));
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
