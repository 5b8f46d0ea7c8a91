//! Finds the sheet that holds a workbook's table.

use std::cmp::Reverse;

use super::area::Area;
use super::book::{Book, SheetTab};
use super::site::TableSite;
use super::top::SheetTop;
use crate::diagnostic::{Diagnostic, quoted_list, suggestion};
use crate::read::columns::value::trimmed;
use crate::read::file::errors::{file_fault, guarded, unreadable};
use crate::read::file::input_file::InputFile;
use crate::read::file::reader::FileOptions;

/// Sheets are rivals if each holds this many of the wanted names. One name in common is a hint at a slip
/// elsewhere, which is the better thing to report.
const NAMES_OF_A_RIVAL: usize = 2;

pub fn find(
    book: &mut Book,
    input: &InputFile,
    options: &FileOptions,
) -> Result<TableSite, Diagnostic> {
    let area = searched_area(input, options)?;
    let sheets = book.sheets();
    let mut sites = Vec::new();
    for sheet in searched_sheets(&sheets, input, options)? {
        let top = guarded(input, || SheetTop::read(book, sheet, &area))?;
        let top = top.map_err(|error| unreadable(input, &error))?;
        sites.extend(top.site(input, sheet, &area, options));
    }
    // The most names win. Where no sheet holds any, the fullest does.
    if sites.iter().any(|site| site.names_held > 0) {
        sites.sort_by_key(|site| Reverse(site.names_held));
    } else {
        sites.sort_by_key(|site| Reverse(site.top_cells));
    }
    check_no_rival(&sites, input, options)?;

    let hidden = hidden_sheets_hint(&sheets, options);
    let Some(mut site) = sites.into_iter().next() else {
        let remedy = hidden
            .as_deref()
            .unwrap_or("check `sheet` and `range`, or export the data again");
        return Err(file_fault(
            &input.shown,
            "no table was found in the workbook",
            remedy,
        ));
    };
    if site.names_held == 0 {
        site.header.hint = hidden;
    }
    Ok(site)
}

fn searched_area(input: &InputFile, options: &FileOptions) -> Result<Area, Diagnostic> {
    let Some(range) = options.range else {
        return Ok(Area::WHOLE_SHEET);
    };
    Area::parse(range).ok_or_else(|| {
        let observation = format!("\"{range}\" is not a `range` of cells");
        file_fault(
            &input.shown,
            &observation,
            "write it as in A4:C200, with the header",
        )
    })
}

/// The sheet that the spec names, or else every visible one.
fn searched_sheets<'a>(
    sheets: &'a [SheetTab],
    input: &InputFile,
    options: &FileOptions,
) -> Result<Vec<&'a str>, Diagnostic> {
    let Some(wanted) = options.sheet else {
        let visible = sheets.iter().filter(|sheet| sheet.visible);
        return Ok(visible.map(|sheet| sheet.name.as_str()).collect());
    };
    let names = sheets.iter().map(|sheet| sheet.name.as_str());
    let folded = |name: &str| trimmed(name).to_lowercase();
    match names.clone().find(|name| folded(name) == folded(wanted)) {
        Some(name) => Ok(vec![name]),
        None => {
            let observation = format!("there is no sheet \"{wanted}\"");
            Err(file_fault(
                &input.shown,
                &observation,
                &suggestion(wanted, names),
            ))
        }
    }
}

/// Fails if another sheet fits as well as the first of `sites`.
fn check_no_rival(
    sites: &[TableSite],
    input: &InputFile,
    options: &FileOptions,
) -> Result<(), Diagnostic> {
    let Some(best) = sites.first() else {
        return Ok(());
    };
    let fitting: Vec<&str> = sites
        .iter()
        .filter(|site| site.names_held == best.names_held)
        .map(|site| site.sheet.as_str())
        .collect();
    let holds_the_columns =
        options.headerless || best.names_held >= options.wanted.len().clamp(1, NAMES_OF_A_RIVAL);
    if fitting.len() == 1 || !holds_the_columns {
        return Ok(());
    }
    let observation = format!("the sheets {} all hold the columns", quoted_list(fitting));
    let remedy = format!(
        "add `sheet: {}` to the source, or list one source for each sheet",
        best.sheet
    );
    Err(file_fault(&input.shown, &observation, &remedy))
}

/// Names the sheets that were passed over because they are hidden.
fn hidden_sheets_hint(sheets: &[SheetTab], options: &FileOptions) -> Option<String> {
    let hidden: Vec<&str> = sheets
        .iter()
        .filter(|sheet| !sheet.visible)
        .map(|sheet| sheet.name.as_str())
        .collect();
    if options.sheet.is_some() || hidden.is_empty() {
        return None;
    }
    Some(format!(
        "hidden sheets ({}) are read only if `sheet` names them",
        quoted_list(hidden)
    ))
}
