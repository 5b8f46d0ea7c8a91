//! Cell addresses such as `C4`, and areas such as `A4:C200`.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

/// Column XFD, Excel's last.
const LAST_COLUMN: u32 = 16_383;
const MOST_LETTERS: usize = "XFD".len();
const ALPHABET: u32 = 26;

/// Rows and columns count from 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Area {
    pub rows: RangeInclusive<u32>,
    pub columns: RangeInclusive<u32>,
}

impl Area {
    pub const WHOLE_SHEET: Self = Self {
        rows: 0..=u32::MAX,
        columns: 0..=LAST_COLUMN,
    };

    /// Reads `A4:C200`, and the open forms `A:C`, `A4:C` and `4:200`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace(['$', ' '], "").to_ascii_uppercase();
        let (first, last) = text.split_once(':')?;
        let first = AreaCorner::parse(first)?;
        let last = AreaCorner::parse(last)?;
        let rows = first.row.unwrap_or(0)..=last.row.unwrap_or(u32::MAX);
        let columns = first.column.unwrap_or(0)..=last.column.unwrap_or(LAST_COLUMN);
        if rows.is_empty() || columns.is_empty() || *columns.end() > LAST_COLUMN {
            return None;
        }
        Some(Self { rows, columns })
    }
}

/// One end of an area, which may leave its row or its column open.
struct AreaCorner {
    row: Option<u32>,
    column: Option<u32>,
}

impl AreaCorner {
    fn parse(text: &str) -> Option<Self> {
        let (letters, digits) =
            text.split_at(text.bytes().take_while(u8::is_ascii_uppercase).count());
        if text.is_empty() || letters.len() > MOST_LETTERS {
            return None;
        }
        let row = if digits.is_empty() {
            None
        } else {
            let number: NonZeroU32 = digits.parse().ok()?;
            Some(number.get() - 1)
        };
        Some(Self {
            row,
            column: column_named(letters),
        })
    }
}

/// None if there are no letters.
fn column_named(letters: &str) -> Option<u32> {
    let mut number = 0;
    for letter in letters.bytes() {
        number = number * ALPHABET + u32::from(letter - b'A') + 1;
    }
    number.checked_sub(1)
}

fn column_letters(column: u32) -> String {
    let last = char::from(b'A' + (column % ALPHABET) as u8);
    if column < ALPHABET {
        last.to_string()
    } else {
        format!("{}{last}", column_letters(column / ALPHABET - 1))
    }
}

pub fn address(row: u32, column: u32) -> String {
    format!("{}{}", column_letters(column), u64::from(row) + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_addresses() {
        assert_eq!(
            Area::parse("$b$4:AA200"),
            Some(Area {
                rows: 3..=199,
                columns: 1..=26
            })
        );
        assert_eq!(
            Area::parse("A4:C"),
            Some(Area {
                rows: 3..=u32::MAX,
                columns: 0..=2
            })
        );
        assert_eq!(
            ["A4", "C1:A2", "A0:B2", ":", "A1:ZZZZ2"].map(Area::parse),
            [None, None, None, None, None]
        );
        assert_eq!(
            [address(3, 2), address(0, 26), address(1_048_575, 16_383)],
            ["C4", "AA1", "XFD1048576"]
        );
    }
}
