//! The SHA-256 of a column's values, whatever types and chunks hold them.
//!
//! Stored reports list these hashes, so the bytes that stand for a value must never change:
//!
//! | value | bytes |
//! |---|---|
//! | a whole number from 0 to 127, in any type | that byte |
//! | a blank, NaN or the empty text | `BLANK` |
//! | false, true | `FALSE`, `TRUE` |
//! | another whole number, or a time as its seconds from 1970 | `INTEGER`, and 8 bytes, little-endian |
//! | another number | `FLOAT`, and its 8 bytes, little-endian |
//! | a text | `TEXT`, its length as 8 bytes, and its UTF-8 |

use super::held::{HeldValues, TimesAs};
use crate::read::columns::value::{EXACT_BELOW, RawValue};
use crate::read::file::digest::Digest;
use crate::read::file::sink::Sink;

const BLANK: u8 = 0x80;
const FALSE: u8 = 0x81;
const TRUE: u8 = 0x82;
const INTEGER: u8 = 0x83;
const FLOAT: u8 = 0x84;
const TEXT: u8 = 0x85;
/// Bytes hashed at a time, which is few enough to stay in the cache.
const BATCH_BYTES: usize = 1 << 15;

pub fn of(values: &HeldValues) -> Digest {
    let mut encoder = Encoder::default();
    values.send(0..values.len(), TimesAs::Seconds, &mut encoder);
    encoder.digest.update(&encoder.pending);
    encoder.digest
}

#[derive(Default)]
struct Encoder {
    digest: Digest,
    pending: Vec<u8>,
}

impl Sink for Encoder {
    fn cells<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>) {
        let mut pending = std::mem::take(&mut self.pending);
        for cell in cells {
            encode(cell, &mut pending);
            if pending.len() >= BATCH_BYTES {
                self.digest.update(&pending);
                pending.clear();
            }
        }
        self.pending = pending;
    }
}

#[inline(always)]
fn encode(cell: RawValue, bytes: &mut Vec<u8>) {
    match cell {
        RawValue::Blank | RawValue::Text([]) => bytes.push(BLANK),
        RawValue::Number(number) if number.is_nan() => bytes.push(BLANK),
        RawValue::Boolean(truth) => bytes.push(if truth { TRUE } else { FALSE }),
        RawValue::Integer(integer) => encode_integer(integer, bytes),
        // pandas turns whole numbers into floats when one of them is blank.
        RawValue::Number(number)
            if number.abs() < EXACT_BELOW && number as i64 as f64 == number =>
        {
            encode_integer(number as i64, bytes);
        }
        RawValue::Number(number) => encode_tagged(FLOAT, number.to_bits(), bytes),
        RawValue::Text(text) => {
            encode_tagged(TEXT, text.len() as u64, bytes);
            bytes.extend_from_slice(text);
        }
    }
}

#[inline(always)]
fn encode_integer(integer: i64, bytes: &mut Vec<u8>) {
    match u8::try_from(integer) {
        Ok(small) if small < BLANK => bytes.push(small),
        _ => encode_tagged(INTEGER, integer.cast_unsigned(), bytes),
    }
}

#[inline(always)]
fn encode_tagged(tag: u8, bits: u64, bytes: &mut Vec<u8>) {
    let mut tagged = [tag; 9];
    tagged[1..].copy_from_slice(&bits.to_le_bytes());
    bytes.extend_from_slice(&tagged);
}
