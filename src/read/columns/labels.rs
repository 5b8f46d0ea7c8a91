//! A column of few different values, each kept once.

use foldhash::HashMap;

use super::gather;
use crate::read::columns::value::{Cell, composed};
use crate::read::limits;

const UNSEEN: u16 = u16::MAX;

#[derive(Debug, Clone)]
pub struct Labels {
    /// Each row's index into `spellings`.
    pub codes: Vec<u16>,
    /// The values as written, in order of appearance. Each occurs in some row.
    spellings: Vec<Box<[u8]>>,
    /// True if there were more values than codes, which makes `codes` useless.
    pub overflowed: bool,
    by_text: HashMap<Box<[u8]>, u16>,
    /// Most outcomes are one character, and need no hashing.
    by_byte: Box<[u16; 256]>,
    by_truth: [u16; 2],
    by_number: HashMap<(bool, u64), u16>,
}

impl Default for Labels {
    fn default() -> Self {
        Self {
            codes: Vec::new(),
            spellings: Vec::new(),
            overflowed: false,
            by_text: HashMap::default(),
            by_byte: Box::new([UNSEEN; 256]),
            by_truth: [UNSEEN; 2],
            by_number: HashMap::default(),
        }
    }
}

impl Labels {
    #[inline]
    pub fn extend<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) {
        let mut codes = std::mem::take(&mut self.codes);
        codes.extend(cells.map(|cell| self.code_of_cell(cell)));
        self.codes = codes;
    }

    #[inline(always)]
    fn code_of_cell(&mut self, cell: Cell) -> u16 {
        match cell {
            Cell::Text(&[byte]) => self.code_of_byte(byte),
            Cell::Integer(digit @ 0..=9) => self.code_of_byte(b'0' + digit as u8),
            Cell::Text(text) => self.code_of(text),
            Cell::Blank => self.code_of(b""),
            Cell::Integer(integer) => self.code_of_number((true, integer as u64), cell),
            Cell::Number(number) => self.code_of_number((false, number.to_bits()), cell),
            Cell::Boolean(truth) => self.code_of_boolean(truth),
        }
    }

    #[inline]
    fn code_of_byte(&mut self, byte: u8) -> u16 {
        if self.by_byte[usize::from(byte)] == UNSEEN {
            self.by_byte[usize::from(byte)] = self.code_of(&[byte]);
        }
        self.by_byte[usize::from(byte)]
    }

    #[inline]
    fn code_of_boolean(&mut self, truth: bool) -> u16 {
        if self.by_truth[usize::from(truth)] == UNSEEN {
            self.by_truth[usize::from(truth)] =
                self.code_of(Cell::Boolean(truth).text().as_bytes());
        }
        self.by_truth[usize::from(truth)]
    }

    fn code_of_number(&mut self, bits: (bool, u64), cell: Cell) -> u16 {
        if self.overflowed {
            return 0;
        }
        self.by_number.get(&bits).copied().unwrap_or_else(|| {
            let code = self.code_of(cell.text().as_bytes());
            self.by_number.insert(bits, code);
            code
        })
    }

    fn code_of(&mut self, text: &[u8]) -> u16 {
        if let Some(&code) = self.by_text.get(text) {
            return code;
        }
        if self.spellings.len() == limits::LABELS {
            self.overflowed = true;
            return 0;
        }
        let code = self.spellings.len() as u16;
        self.spellings.push(text.into());
        self.by_text.insert(text.into(), code);
        code
    }

    pub fn append(&mut self, other: &Self) {
        let recoded: Vec<u16> = other
            .spellings
            .iter()
            .map(|text| self.code_of(text))
            .collect();
        match recoded[..] {
            // A choice of two is made for many rows at once, which a look-up is not.
            [first, second] => self.codes.extend(
                other
                    .codes
                    .iter()
                    .map(|&code| if code == 0 { first } else { second }),
            ),
            _ => self
                .codes
                .extend(other.codes.iter().map(|&code| recoded[usize::from(code)])),
        }
        self.overflowed |= other.overflowed;
    }

    pub fn clear(&mut self) {
        self.codes.clear();
        self.spellings.clear();
        self.overflowed = false;
        self.by_text.clear();
        self.by_byte.fill(UNSEEN);
        self.by_truth.fill(UNSEEN);
        self.by_number.clear();
    }

    /// Turns CSV's doubled quotes into single ones, once for each value and not for each row.
    pub fn unescape_quotes(&mut self) {
        for spelling in self
            .spellings
            .iter_mut()
            .filter(|spelling| spelling.contains(&b'"'))
        {
            *spelling = String::from_utf8_lossy(spelling)
                .replace("\"\"", "\"")
                .as_bytes()
                .into();
        }
    }

    pub fn gather(&self, rows: &[u32]) -> Self {
        let mut gathered = Self {
            overflowed: self.overflowed,
            ..Self::default()
        };
        let mut codes = gather(&self.codes, rows, self.spellings.len() as u16);
        let mut recoded = vec![None; self.spellings.len() + 1];
        for code in &mut codes {
            let old = usize::from(*code);
            *code = *recoded[old].get_or_insert_with(|| {
                gathered.code_of(self.spellings.get(old).map_or(b"", |text| text))
            });
        }
        Self { codes, ..gathered }
    }

    /// The text of each code. Bytes that are not UTF-8 become U+FFFD.
    pub fn texts(&self) -> Vec<String> {
        self.spellings
            .iter()
            .map(|text| composed(&String::from_utf8_lossy(text)))
            .collect()
    }

    /// Each row's entry in `by_code`.
    pub fn decode<T: Copy + Send + Sync>(&self, by_code: &[T]) -> Vec<T> {
        crate::read::parallel::map(&self.codes, |&code| by_code[usize::from(code)])
    }

    /// The rows whose code passes `test`.
    pub fn rows_where(&self, test: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        self.codes
            .iter()
            .enumerate()
            .filter(move |(_, code)| test(usize::from(**code)))
            .map(|(row, _)| row)
    }
}
