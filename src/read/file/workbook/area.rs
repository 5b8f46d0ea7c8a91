//! Cell addresses such as `C4`, and areas such as `A4:C200`.

use std::ops::RangeInclusive;

/// Rows and columns count from 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Area {
    pub rows: RangeInclusive<u32>,
    pub columns: RangeInclusive<u32>,
}

impl Area {
    pub const WHOLE_SHEET: Self = Self {
        rows: 0..=u32::MAX,
        columns: 0..=16_383,
    };

    /// Reads `A4:C200`, and the open forms `A:C`, `A4:C` and `4:200`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace(['$', ' '], "").to_ascii_uppercase();
        let (first, last) = text.split_once(':')?;
        let area = Self::WHOLE_SHEET;
        let (top, left) = corner(first, (*area.rows.start(), *area.columns.start()))?;
        let (bottom, right) = corner(last, (*area.rows.end(), *area.columns.end()))?;
        (top <= bottom && left <= right && area.columns.contains(&right)).then_some(Self {
            rows: top..=bottom,
            columns: left..=right,
        })
    }
}

fn corner(text: &str, open: (u32, u32)) -> Option<(u32, u32)> {
    let (letters, digits) = text.split_at(text.bytes().take_while(u8::is_ascii_uppercase).count());
    if text.is_empty() || letters.len() > 3 {
        return None;
    }
    let row = if digits.is_empty() {
        open.0
    } else {
        digits.parse::<u32>().ok()?.checked_sub(1)?
    };
    let column = letters.bytes().fold(0, |column, letter| {
        column * 26 + u32::from(letter - b'A') + 1
    });
    Some((row, column.checked_sub(1).unwrap_or(open.1)))
}

pub fn address(row: u32, column: u32) -> String {
    fn letters(column: u32) -> String {
        let last = char::from(b'A' + (column % 26) as u8);
        if column < 26 {
            last.to_string()
        } else {
            format!("{}{last}", letters(column / 26 - 1))
        }
    }
    format!("{}{}", letters(column), u64::from(row) + 1)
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
