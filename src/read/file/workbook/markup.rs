//! What calamine does not tell of a sheet, read from its XML: the rows that a filter hides, whether its formulas
//! were computed, and merged cells in ods.

use std::io::{self, BufReader, Cursor, Read};
use std::ops::Range;

use bytes::Bytes;
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

use super::bulk::Archive;
use crate::read::limits;

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Markup {
    /// In order.
    pub filtered_rows: Vec<Range<u32>>,
    pub merged: Vec<Dimensions>,
    /// Whether the program that wrote the workbook left its formulas to the one that opens it.
    pub awaits_calculation: bool,
}

impl Markup {
    pub fn is_filtered(&self, row: u32) -> bool {
        let next = self.filtered_rows.partition_point(|rows| rows.end <= row);
        self.filtered_rows
            .get(next)
            .is_some_and(|rows| rows.contains(&row))
    }
}

/// Calls `visit` with each start tag of a file in the archive. A file that is not there has none.
fn visit_tags(archive: &mut Archive, path: &str, mut visit: impl FnMut(&Tag)) -> io::Result<()> {
    let Ok(file) = archive.by_name(path) else {
        return Ok(());
    };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(file));
    reader.config_mut().check_end_names = false;
    let mut buffer = Vec::new();
    loop {
        match reader
            .read_event_into(&mut buffer)
            .map_err(io::Error::other)?
        {
            Event::Start(tag) | Event::Empty(tag) => visit(&Tag(tag)),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// Names go without their namespace.
struct Tag<'a>(BytesStart<'a>);

impl Tag<'_> {
    fn is(&self, name: &str) -> bool {
        self.0.local_name().as_ref() == name
    }

    fn text(&self, key: &str) -> Option<String> {
        let mut attributes = self.0.attributes().flatten();
        let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == key)?;
        Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
    }

    fn has(&self, key: &str, value: &str) -> bool {
        self.text(key).is_some_and(|text| text == value)
    }

    fn is_set(&self, key: &str) -> bool {
        self.has(key, "1") || self.has(key, "true")
    }

    fn number(&self, key: &str) -> Option<u32> {
        self.text(key)?.parse().ok()
    }
}

/// A workbook without a filter is not searched, as that takes another pass over the sheet.
pub fn of_xlsx(bytes: &Bytes, sheet: &str) -> io::Result<Markup> {
    let mut archive = Archive::new(Cursor::new(bytes.clone()))?;
    let mut markup = Markup::default();
    visit_tags(&mut archive, "xl/workbook.xml", |tag| {
        markup.awaits_calculation |= tag.is("calcPr") && tag.is_set("fullCalcOnLoad");
    })?;
    if !has_filter(&mut archive)? {
        return Ok(markup);
    }
    let Some(path) = sheet_path(&mut archive, sheet)? else {
        return Ok(markup);
    };
    if !may_mention(&mut archive, &path, b"hidden")? {
        return Ok(markup);
    }
    // Rows count from 1 here, and one without a number follows the last.
    let mut row: u32 = 0;
    visit_tags(&mut archive, &path, |tag| {
        if tag.is("row") {
            row = tag.number("r").unwrap_or(row.saturating_add(1));
            if tag.is_set("hidden") {
                markup.filtered_rows.push(row.saturating_sub(1)..row);
            }
        }
    })?;
    Ok(markup)
}

pub fn may_have_merges(bytes: &Bytes, sheet: &str) -> io::Result<bool> {
    let mut archive = Archive::new(Cursor::new(bytes.clone()))?;
    match sheet_path(&mut archive, sheet)? {
        Some(path) => may_mention(&mut archive, &path, b"mergeCell"),
        None => Ok(true),
    }
}

/// False only if a file of the archive lacks `name`. Searching its bytes takes a fraction of the time to parse it.
fn may_mention(archive: &mut Archive, path: &str, name: &[u8]) -> io::Result<bool> {
    let Ok(mut file) = archive.by_name(path) else {
        return Ok(true);
    };
    let mut text = Vec::new();
    while (&mut file)
        .take(limits::READ_BYTES as u64)
        .read_to_end(&mut text)?
        > 0
    {
        // In UTF-16 a zero stands between the letters.
        if memchr::memmem::find(&text, name).is_some() || memchr::memchr(0, &text).is_some() {
            return Ok(true);
        }
        text.drain(..text.len().saturating_sub(name.len()));
    }
    Ok(false)
}

/// A sheet's filter has a reserved name in the workbook, and a table's stands in the table's own file.
fn has_filter(archive: &mut Archive) -> io::Result<bool> {
    let names = archive.file_names().flatten();
    let mut paths: Vec<String> = names
        .filter(|name| name.starts_with("xl/tables/"))
        .map(Into::into)
        .collect();
    paths.push("xl/workbook.xml".to_owned());
    let mut found = false;
    for path in paths {
        visit_tags(archive, &path, |tag| {
            found |= tag.is("filterColumn") || tag.has("name", "_xlnm._FilterDatabase");
        })?;
    }
    Ok(found)
}

pub fn sheet_path(archive: &mut Archive, sheet: &str) -> io::Result<Option<String>> {
    let mut relation = None;
    visit_tags(archive, "xl/workbook.xml", |tag| {
        if tag.is("sheet") && tag.has("name", sheet) {
            relation = tag.text("id");
        }
    })?;
    let mut target = None;
    visit_tags(archive, "xl/_rels/workbook.xml.rels", |tag| {
        if tag.is("Relationship") && tag.text("Id") == relation {
            target = tag.text("Target");
        }
    })?;
    Ok(target.map(|target| match target.strip_prefix('/') {
        Some(from_root) => from_root.to_owned(),
        None => format!("xl/{target}"),
    }))
}

pub fn of_ods(bytes: &Bytes, sheet: &str) -> io::Result<Markup> {
    let mut archive = Archive::new(Cursor::new(bytes.clone()))?;
    let mut walk = OdsWalk::default();
    let mut is_in_sheet = false;
    visit_tags(&mut archive, "content.xml", |tag| {
        if tag.is("table") {
            is_in_sheet = tag.has("name", sheet);
        } else if is_in_sheet && tag.is("table-row") {
            walk.start_row(tag);
        } else if is_in_sheet && (tag.is("table-cell") || tag.is("covered-table-cell")) {
            walk.pass_cell(tag);
        }
    })?;
    Ok(walk.markup)
}

/// In ods nothing has an address, and one tag may stand for many rows or cells.
#[derive(Default)]
struct OdsWalk {
    rows: Range<u32>,
    column: u32,
    markup: Markup,
}

impl OdsWalk {
    fn start_row(&mut self, tag: &Tag) {
        let repeats = tag.number("number-rows-repeated").unwrap_or(1);
        self.rows = self.rows.end..self.rows.end.saturating_add(repeats);
        self.column = 0;
        if tag.has("visibility", "filter") {
            self.markup.filtered_rows.push(self.rows.clone());
        }
    }

    fn pass_cell(&mut self, tag: &Tag) {
        if let Some(spanned @ 2..) = tag.number("number-rows-spanned") {
            let top = self.rows.start;
            let bottom = top.saturating_add(spanned - 1);
            self.markup
                .merged
                .push(Dimensions::new((top, self.column), (bottom, self.column)));
        }
        let repeats = tag.number("number-columns-repeated").unwrap_or(1);
        self.column = self.column.saturating_add(repeats);
    }
}
