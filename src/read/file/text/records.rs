//! Splits delimited text into records and fields.
//!
//! The csv crate copies every field and lets a lost quote swallow rows. This copies nothing, looks only at
//! delimiters, quotes and line ends, which it finds 64 bytes at a time, and tells when quotes do not add up.

use std::ops::Range;

use wide::u8x16;

use super::swallowed::swallows_rows;

/// Bytes that are searched at once: one for each bit of a `u64`.
const BLOCK_BYTES: usize = 64;
/// Bytes that one vector instruction compares.
const LANE_BYTES: usize = 16;

/// Where a field lies in the text, with its quotes and padding.
///
/// Its start and end share one word. Written as two, they could not be read as one until both had reached the cache.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct FieldSpan(u64);

impl FieldSpan {
    #[inline]
    fn new(start: usize, end: usize) -> Self {
        Self(start as u64 | (end as u64) << u32::BITS)
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.0 as u32 as usize..(self.0 >> u32::BITS) as usize
    }

    #[inline]
    pub fn of(self, text: &[u8]) -> &[u8] {
        &text[self.range()]
    }
}

/// A field without its padding and outer quotes. Doubled quotes inside it stay doubled.
#[inline(always)]
pub fn content(field: &[u8]) -> &[u8] {
    match field {
        // Spaces and the quote sort before all digits and letters, so this one test passes nearly every field.
        [first, .., last] | [first @ last] if *first > b'"' && *last > b'"' => field,
        _ => unwrapped(field),
    }
}

fn unwrapped(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        // `="007"` is how exports keep Excel from dropping zeros.
        [b'"', inner @ .., b'"'] | [b'=', b'"', inner @ .., b'"'] => inner,
        bare => bare,
    }
}

/// A field's text, for showing.
pub fn unescaped(field: &[u8]) -> String {
    String::from_utf8_lossy(content(field)).replace("\"\"", "\"")
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scanned {
    Record,
    End,
    /// The text ends inside the quote that opens at this offset.
    Unclosed(usize),
    /// The quote that opens at this offset takes in other rows, or other fields without ending where a field ends.
    Stray(usize),
}

pub struct Records<'a> {
    text: &'a [u8],
    /// A space stands for any run of spaces.
    delimiter: u8,
    /// The fields in a row of the table, once that is known.
    width: Option<usize>,
    /// Where the next record starts.
    pub position: usize,
    /// The offset of the block that is being searched.
    block: usize,
    /// A bit for each byte of the block at `block` that matters and has not been passed.
    marks: u64,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a [u8], delimiter: u8) -> Self {
        Self {
            text,
            delimiter,
            width: None,
            position: 0,
            block: 0,
            marks: marks(text, delimiter),
        }
    }

    /// The records of a table whose rows have `width` fields, by which swallowed rows are told.
    pub fn of_table(text: &'a [u8], delimiter: u8, width: usize) -> Self {
        Self {
            width: Some(width),
            ..Self::new(text, delimiter)
        }
    }

    /// Puts the next record into `fields`. An empty line is a record too.
    #[inline(always)]
    pub fn next(&mut self, fields: &mut Vec<FieldSpan>) -> Scanned {
        fields.clear();
        let mut start = self.position;
        if start >= self.text.len() {
            return Scanned::End;
        }
        let mut field_has_quote = false;
        loop {
            let at = self.next_mark();
            // The end of the text ends a line too.
            let byte = self.text.get(at).copied().unwrap_or(b'\n');
            if byte == b'"' {
                // A quote further into a field, as in `5" disk`, is only a character.
                let opens_field =
                    !field_has_quote && self.text[start..at].iter().all(|&byte| byte == b' ');
                field_has_quote = true;
                if opens_field && let Err(step) = self.pass_quoted(at) {
                    return step;
                }
                continue;
            }
            // Between the spaces of one run there is no field.
            if at > start || self.delimiter != b' ' {
                fields.push(FieldSpan::new(start, at));
            }
            start = at + 1;
            field_has_quote = false;
            if byte != self.delimiter {
                if byte == b'\r' && self.text.get(start) == Some(&b'\n') {
                    start = self.next_mark() + 1;
                }
                self.position = start.min(self.text.len());
                return Scanned::Record;
            }
        }
    }

    /// The offset of the next delimiter, quote or line end; else the length of the text.
    #[inline(always)]
    fn next_mark(&mut self) -> usize {
        while self.marks == 0 {
            self.block += BLOCK_BYTES;
            if self.block >= self.text.len() {
                return self.text.len();
            }
            self.marks = marks(&self.text[self.block..], self.delimiter);
        }
        let at = self.block + self.marks.trailing_zeros() as usize;
        // Clears the lowest bit.
        self.marks &= self.marks - 1;
        at
    }

    /// Moves past the quote that closes the one at `opening`.
    #[inline(always)]
    fn pass_quoted(&mut self, opening: usize) -> Result<(), Scanned> {
        let mut holds_marks = false;
        let mut holds_lines = false;
        loop {
            let at = self.next_mark();
            match self.text[at..] {
                [] => return Err(Scanned::Unclosed(opening)),
                [b'"', b'"', ..] => {
                    // A doubled quote is one character, so its second half is passed too.
                    self.next_mark();
                }
                [b'"', ref rest @ ..] if self.field_ends_before(rest) => {
                    if holds_lines
                        && let Some(width) = self.width
                        && swallows_rows(self.text, opening..at, self.delimiter, width)
                    {
                        return Err(Scanned::Stray(opening));
                    }
                    return Ok(());
                }
                // Spark and R write a quote inside quotes as \".
                [b'"', ..] if self.text[at - 1] == b'\\' => {}
                [b'"', ..] if holds_marks => return Err(Scanned::Stray(opening)),
                [b'"', ..] => return Ok(()),
                [mark, ..] => {
                    holds_marks = true;
                    holds_lines |= mark != self.delimiter;
                }
            }
        }
    }

    /// Whether `rest` has only padding before the next delimiter or line end.
    #[inline(always)]
    fn field_ends_before(&self, rest: &[u8]) -> bool {
        let next = rest
            .iter()
            .find(|&&byte| byte != b' ' || byte == self.delimiter);
        next.is_none_or(|&byte| byte == self.delimiter || byte == b'\n' || byte == b'\r')
    }
}

/// A bit for each delimiter, quote and line end in the first block of `text`.
#[inline(always)]
fn marks(text: &[u8], delimiter: u8) -> u64 {
    let mut padded = [0; BLOCK_BYTES];
    let block = text.first_chunk::<BLOCK_BYTES>().unwrap_or_else(|| {
        padded[..text.len()].copy_from_slice(text);
        &padded
    });
    let (lanes, _) = block.as_chunks::<LANE_BYTES>();
    let mut marks = 0;
    for (index, &lane) in lanes.iter().enumerate() {
        let is = |byte| u8x16::from_array(lane).simd_eq(u8x16::splat(byte));
        let found = is(delimiter) | is(b'"') | is(b'\n') | is(b'\r');
        marks |= u64::from(found.to_bitmask()) << (LANE_BYTES * index);
    }
    marks
}

/// How many lines end in `text`, whether with LF, CRLF or CR.
pub fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text)
        .filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n'))
        .count() as u64
}
