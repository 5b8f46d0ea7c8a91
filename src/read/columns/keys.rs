//! Identifiers, reduced to 64 bits that are the same in every file, format and run.

use twox_hash::XxHash3_64;

use crate::read::columns::value::{Cell, is_blank, trimmed, without_zero_fraction};

pub const BLANK_KEY: u64 = 0;

/// Whole numbers never share a key. `7`, `7.0` and the text "7" are one id, and "007" is another.
#[inline]
pub fn key(cell: Cell) -> u64 {
    match cell {
        Cell::Integer(integer) if integer >= 0 => scramble(integer as u64),
        Cell::Number(number) if (0.0..1e15).contains(&number) && number.fract() == 0.0 => {
            scramble(number as u64)
        }
        Cell::Text(text) => whole_number(text).map_or_else(|| text_key(cell), scramble),
        _ => text_key(cell),
    }
}

fn text_key(cell: Cell) -> u64 {
    let hash = |bytes: &[u8]| XxHash3_64::oneshot(bytes).max(1);
    let of_text = |text: &str| match without_zero_fraction(trimmed(text)) {
        text if is_blank(text) => BLANK_KEY,
        text => whole_number(text.as_bytes()).map_or_else(|| hash(text.as_bytes()), scramble),
    };
    match cell {
        Cell::Text(bytes) => {
            str::from_utf8(bytes).map_or_else(|_| hash(bytes.trim_ascii()), of_text)
        }
        _ => of_text(&cell.text()),
    }
}

#[inline]
fn whole_number(text: &[u8]) -> Option<u64> {
    if !(1..=19).contains(&text.len()) || text.len() > 1 && text[0] == b'0' {
        return None;
    }
    text.iter().try_fold(0, |number, byte| {
        byte.is_ascii_digit()
            .then(|| number * 10 + u64::from(byte - b'0'))
    })
}

/// SplitMix64's finaliser, which is one-to-one and gives 0 only for 0.
#[inline]
fn scramble(number: u64) -> u64 {
    let mut bits = number + 1;
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_id_has_one_key_in_every_format() {
        let seven = [Cell::Number(7.0), Cell::Text(b"7"), Cell::Text(b" 7.0 ")].map(key);
        assert_eq!(seven, [key(Cell::Integer(7)); 3]);
        assert_eq!(key(Cell::Integer(-7)), key(Cell::Text(b"-7")));
        assert_ne!(key(Cell::Text(b"007")), seven[0]);
        assert_ne!(key(Cell::Integer(0)), BLANK_KEY);
        assert_eq!(
            [Cell::Blank, Cell::Text(b" "), Cell::Text(b"NULL")].map(key),
            [BLANK_KEY; 3]
        );
    }
}
