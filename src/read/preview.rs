//! A look at the first rows of a file, with no spec to say what its columns are.

use super::columns::key_index::first_repeat;
use super::columns::value::{is_blank, trimmed};
use super::columns::{BLANK_KEY, Column, Kind, Labels};
use super::dataset::classes::{class_key, spellings};
use super::file::header::is_number;
use super::file::input_table::{Origin, no_rows};
use super::file::{Options, Request};
use super::{ENCODING_REMEDY, Location};
use crate::diagnostic::{Diagnostic, Result};

/// About this many cells are looked at, so that a wide file takes no longer than a narrow one.
const CELLS: usize = 200_000;
/// A column with more values than this is not one of classes or samples.
const MOST_CLASSES: usize = 12;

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
    let origin = Origin::open(name, location, Options::default())?;
    let sheets = origin.first_grid().visible_sheets();
    if sheets.len() < 2 {
        return Ok(vec![look(origin, location, None)?]);
    }
    let of_sheet = |sheet: &String| {
        let options = Options {
            sheet: Some(sheet),
            ..Options::default()
        };
        look(
            Origin::open(name, location, options)?,
            location,
            Some(sheet),
        )
    };
    let (found, faults): (Vec<_>, Vec<_>) = sheets.iter().map(of_sheet).partition(Result::is_ok);
    if found.is_empty() { faults } else { found }
        .into_iter()
        .collect()
}

fn look<'a>(
    mut origin: Origin<'a>,
    location: &'a Location,
    sheet: Option<&'a str>,
) -> Result<Preview> {
    if origin
        .header
        .names
        .iter()
        .any(|name| name.contains('\u{fffd}'))
    {
        let remedy = format!("write the spec by hand and {ENCODING_REMEDY}");
        return Err(Diagnostic::new("the header is not UTF-8")
            .at(origin.header.place)
            .remedy(remedy)
            .into());
    }
    let headerless = origin.first_grid().may_lack_header() && is_data(&origin.header.names);
    if headerless {
        let file = origin.file().to_owned();
        origin = Origin::open(
            &file,
            location,
            Options {
                sheet,
                headerless,
                ..Options::default()
            },
        )?;
    }
    let names = origin.header.names.clone();
    let usable = |index: &usize| !names[*index].is_empty() && origin.first_grid().is_plain(*index);
    let indices: Vec<usize> = (0..names.len()).filter(usable).collect();
    let columns: Vec<(usize, Kind)> = indices
        .iter()
        .flat_map(|&index| [Kind::Numbers, Kind::Labels, Kind::Keys].map(|kind| (index, kind)))
        .collect();
    let enough_rows = (CELLS / names.len().max(1)).clamp(200, 20_000);
    let loaded = origin.load(&Request {
        columns: &columns,
        decimal: None,
        enough_rows,
        threads: 1,
        progress: &|_| {},
    })?;
    if loaded.rows == 0 {
        let fault = no_rows(origin.file());
        return Err(Diagnostic {
            remedy: origin.header.hint.or(fault.remedy),
            ..fault
        }
        .into());
    }
    let mut loaded_columns = loaded.columns.into_iter();
    let profile = |index: usize| {
        let (numbers, labels, keys) = (
            loaded_columns.next()?,
            loaded_columns.next()?.into_labels(),
            loaded_columns.next()?.into_keys(),
        );
        let (classes, class_of_row) = classes(&labels).unwrap_or_default();
        let unique = !keys.contains(&BLANK_KEY) && first_repeat(&keys).is_none();
        Some(Profile {
            name: names[index].clone(),
            numbers: mostly_numbers(numbers),
            classes,
            class_of_row,
            unique,
        })
    };
    let columns = indices.into_iter().filter_map(profile).collect();
    Ok(Preview {
        sheet: sheet.map(str::to_owned),
        headerless,
        complete: loaded.rows < enough_rows,
        columns,
    })
}

/// Whether the first line is a row like the others. pandas heads unnamed columns 0, 1, 2.
fn is_data(names: &[String]) -> bool {
    let filled = || names.iter().filter(|name| !name.is_empty());
    let counts_up = filled()
        .zip(0..)
        .all(|(name, number)| name.parse() == Ok(number));
    let is_fraction = |name: &String| is_number(name) && name.contains(['.', ',']);
    !counts_up
        && (filled().any(is_fraction) || filled().all(|name| is_number(name) || is_blank(name)))
}

/// A few stray texts leave a column one of numbers, so that reading it in full can point them out.
fn mostly_numbers(column: Column) -> Option<Vec<f64>> {
    let Column::Numbers(mut numbers) = column else {
        return None;
    };
    let _ = numbers.settle(false);
    let filled = numbers
        .values
        .iter()
        .filter(|value| !value.is_nan())
        .count();
    (filled > numbers.unreadable_count * 3 && filled * 5 >= numbers.values.len())
        .then_some(numbers.values)
}

fn classes(labels: &Labels) -> Option<(Vec<String>, Vec<Option<u8>>)> {
    let texts = Some(labels.texts()).filter(|texts| texts.len() <= MOST_CLASSES * 4)?;
    let seen = spellings(
        texts
            .iter()
            .map(String::as_str)
            .filter(|text| !is_blank(trimmed(text))),
    );
    let index = |text: &String| {
        seen.keys()
            .position(|key| *key == class_key(text))
            .map(|index| index as u8)
    };
    let by_code: Vec<Option<u8>> = texts.iter().map(index).collect();
    (seen.len() <= MOST_CLASSES).then(|| {
        (
            seen.values().map(|&text| text.to_owned()).collect(),
            labels.decode(&by_code),
        )
    })
}
