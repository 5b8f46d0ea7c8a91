//! Tells a quoted field with line breaks from two stray quotes with rows between them.

use std::ops::Range;

use crate::read::columns::notation::is_number;
use crate::read::columns::value::is_blank;

/// Whether most lines that the two `quotes` join are rows like the first of them.
///
/// Such a line has the table's `width` by itself, and has its numbers in the same fields. Prose has neither.
#[cold]
pub fn swallows_rows(text: &[u8], quotes: Range<usize>, delimiter: u8, width: usize) -> bool {
    let Range {
        start: opening,
        end: closing,
    } = quotes;
    let start = memchr::memrchr2(b'\n', b'\r', &text[..opening]).map_or(0, |at| at + 1);
    let end = memchr::memchr2(b'\n', b'\r', &text[closing..]).map_or(text.len(), |at| closing + at);
    let mut lines = text[start..end]
        .split(|&byte| byte == b'\n' || byte == b'\r')
        .filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or_default();
    if fields(first, delimiter).count() != width {
        return false;
    }
    let rows = lines
        .clone()
        .filter(|line| is_like(first, line, delimiter))
        .count();
    rows > 0 && rows * 2 >= lines.count()
}

fn is_like(first: &[u8], line: &[u8], delimiter: u8) -> bool {
    if fields(first, delimiter).count() != fields(line, delimiter).count() {
        return false;
    }
    let text = |field| str::from_utf8(field).unwrap_or("text").trim();
    let mut shares_a_number = false;
    for (above, below) in fields(first, delimiter).zip(fields(line, delimiter)) {
        if is_number(text(above)) && !is_blank(text(below)) {
            if !is_number(text(below)) {
                return false;
            }
            shares_a_number = true;
        }
    }
    shares_a_number
}

/// As if quotes meant nothing.
fn fields(line: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> {
    line.split(move |&byte| byte == delimiter)
        .filter(move |field| delimiter != b' ' || !field.is_empty())
}
