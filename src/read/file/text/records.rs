//! Splits delimited text into records and fields.
//!
//! The csv crate copies every field and lets a lost quote swallow rows. This copies nothing, looks only at
//! delimiters, quotes and line ends, which it finds 64 bytes at a time, and tells when quotes do not add up.

use std::borrow::Cow;
use std::ops::Range;

use wide::u8x16;

/// Where a field lies in the text, with its quotes and padding.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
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
    let text: Cow<str> = String::from_utf8_lossy(content(field));
    text.replace("\"\"", "\"")
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Record,
    End,
    /// The text ends inside the quote that opens at this offset.
    Unclosed(usize),
    /// The quote that opens at this offset takes in other fields, and does not end where a field ends.
    Stray(usize),
}

pub struct Records<'a> {
    text: &'a [u8],
    /// A space stands for any run of spaces.
    delimiter: u8,
    /// Where the next record starts.
    pub position: usize,
    block: usize,
    /// A bit for each byte of the block at `block` that matters and has not been passed.
    marks: u64,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a [u8], delimiter: u8) -> Self {
        Self {
            text,
            delimiter,
            position: 0,
            block: 0,
            marks: marks(text, delimiter),
        }
    }

    /// Puts the next record into `fields`. An empty line is a record too.
    #[inline(always)]
    pub fn next(&mut self, fields: &mut Vec<Span>) -> Step {
        fields.clear();
        let (mut start, mut after_quote) = (self.position, false);
        if start >= self.text.len() {
            return Step::End;
        }
        loop {
            let at = self.next_mark();
            let byte = self.text.get(at).copied().unwrap_or(b'\n');
            if byte == b'"' {
                if !std::mem::replace(&mut after_quote, true)
                    && self.text[start..at].iter().all(|&byte| byte == b' ')
                    && let Err(step) = self.pass_quoted(at)
                {
                    return step;
                }
                continue;
            }
            if at > start || self.delimiter != b' ' {
                fields.push(Span {
                    start: start as u32,
                    end: at as u32,
                });
            }
            (start, after_quote) = (at + 1, false);
            if byte != self.delimiter {
                if byte == b'\r' && self.text.get(start) == Some(&b'\n') {
                    start = self.next_mark() + 1;
                }
                self.position = start.min(self.text.len());
                return Step::Record;
            }
        }
    }

    /// The offset of the next delimiter, quote or line end; else the length of the text.
    #[inline(always)]
    fn next_mark(&mut self) -> usize {
        while self.marks == 0 {
            self.block += 64;
            if self.block >= self.text.len() {
                return self.text.len();
            }
            self.marks = marks(&self.text[self.block..], self.delimiter);
        }
        let at = self.block + self.marks.trailing_zeros() as usize;
        self.marks &= self.marks - 1;
        at
    }

    #[inline(always)]
    fn pass_quoted(&mut self, opening: usize) -> Result<(), Step> {
        let mut holds_marks = false;
        loop {
            let at = self.next_mark();
            match self.text[at..] {
                [] => return Err(Step::Unclosed(opening)),
                [b'"', b'"', ..] => _ = self.next_mark(),
                [b'"', ref rest @ ..] => {
                    let next = rest
                        .iter()
                        .find(|&&byte| byte != b' ' || byte == self.delimiter);
                    if next.is_none_or(|&byte| {
                        byte == self.delimiter || byte == b'\n' || byte == b'\r'
                    }) {
                        return Ok(());
                    }
                    // Spark and R write a quote inside quotes as \".
                    if self.text[at - 1] != b'\\' {
                        return if holds_marks {
                            Err(Step::Stray(opening))
                        } else {
                            Ok(())
                        };
                    }
                }
                _ => holds_marks = true,
            }
        }
    }
}

/// A bit for each delimiter, quote and line end in the first 64 bytes.
#[inline(always)]
fn marks(text: &[u8], delimiter: u8) -> u64 {
    let mut padded = [0; 64];
    let block = text.first_chunk::<64>().unwrap_or_else(|| {
        padded[..text.len()].copy_from_slice(text);
        &padded
    });
    block
        .as_chunks::<16>()
        .0
        .iter()
        .enumerate()
        .fold(0, |marks, (index, &lane)| {
            let is = |byte| u8x16::from_array(lane).simd_eq(u8x16::splat(byte));
            marks
                | u64::from((is(delimiter) | is(b'"') | is(b'\n') | is(b'\r')).to_bitmask())
                    << (16 * index)
        })
}

/// How many lines end in `text`, whether with LF, CRLF or CR.
pub fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text)
        .filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n'))
        .count() as u64
}
