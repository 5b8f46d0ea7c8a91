//! A column of few different values, each kept once.

use foldhash::HashMap;

use super::gather::gather;
use super::value::{RawValue, composed};
use crate::read::{limits, parallel};

/// In a table of codes, a value that has none yet.
const UNSEEN: u16 = u16::MAX;
/// What a value gets once the codes have run out. Any code will do, as the column is then refused.
const OVERFLOW_CODE: u16 = 0;

/// A number in a form that can be hashed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum NumberBits {
    Integer(i64),
    Float(u64),
}

#[derive(Debug, Clone)]
pub struct Labels {
    /// Each row's index into `spellings`.
    pub codes: Vec<u16>,
    /// The values as written, in order of appearance. Each occurs in some row.
    spellings: Vec<Box<[u8]>>,
    /// True if there were more values than codes, which makes `codes` useless.
    pub overflowed: bool,
    /// The spellings in the order that a frame gives them, if it does.
    pub declared_order: Vec<Box<[u8]>>,
    by_text: HashMap<Box<[u8]>, u16>,
    /// Most outcomes are one character, and need no hashing.
    by_byte: Box<[u16; 256]>,
    by_truth: [u16; 2],
    by_number: HashMap<NumberBits, u16>,
}

impl Default for Labels {
    fn default() -> Self {
        Self {
            codes: Vec::new(),
            spellings: Vec::new(),
            overflowed: false,
            declared_order: Vec::new(),
            by_text: HashMap::default(),
            by_byte: Box::new([UNSEEN; 256]),
            by_truth: [UNSEEN; 2],
            by_number: HashMap::default(),
        }
    }
}

impl Labels {
    #[inline]
    pub fn extend<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>) {
        let mut codes = std::mem::take(&mut self.codes);
        codes.extend(cells.map(|cell| self.code_of_cell(cell)));
        self.codes = codes;
    }

    #[inline(always)]
    fn code_of_cell(&mut self, cell: RawValue) -> u16 {
        match cell {
            RawValue::Text(&[byte]) => self.code_of_byte(byte),
            RawValue::Integer(digit @ 0..=9) => self.code_of_byte(b'0' + digit as u8),
            RawValue::Text(text) => self.code_of(text),
            RawValue::Blank => self.code_of(b""),
            RawValue::Integer(integer) => self.code_of_number(NumberBits::Integer(integer), cell),
            RawValue::Number(number) => {
                self.code_of_number(NumberBits::Float(number.to_bits()), cell)
            }
            RawValue::Boolean(truth) => self.code_of_boolean(truth),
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
                self.code_of(RawValue::Boolean(truth).text().as_bytes());
        }
        self.by_truth[usize::from(truth)]
    }

    fn code_of_number(&mut self, bits: NumberBits, cell: RawValue) -> u16 {
        if self.overflowed {
            return OVERFLOW_CODE;
        }
        if let Some(&code) = self.by_number.get(&bits) {
            return code;
        }
        let code = self.code_of(cell.text().as_bytes());
        self.by_number.insert(bits, code);
        code
    }

    fn code_of(&mut self, text: &[u8]) -> u16 {
        if let Some(&code) = self.by_text.get(text) {
            return code;
        }
        if self.spellings.len() == limits::LABELS {
            self.overflowed = true;
            return OVERFLOW_CODE;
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
        let codes = other.codes.iter();
        if let [first, second] = recoded[..] {
            // A choice of two is made for many rows at once, which a look-up is not.
            self.codes
                .extend(codes.map(|&code| if code == 0 { first } else { second }));
        } else {
            self.codes
                .extend(codes.map(|&code| recoded[usize::from(code)]));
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
        for spelling in &mut self.spellings {
            if spelling.contains(&b'"') {
                let unescaped = String::from_utf8_lossy(spelling).replace("\"\"", "\"");
                *spelling = unescaped.as_bytes().into();
            }
        }
    }

    /// Gives all values new spellings at once, in a column that is complete.
    pub fn respelled(mut self, respell: fn(&[&[u8]]) -> Vec<Vec<u8>>) -> Self {
        let old: Vec<&[u8]> = self.spellings.iter().map(AsRef::as_ref).collect();
        self.spellings = respell(&old)
            .into_iter()
            .map(Vec::into_boxed_slice)
            .collect();
        self
    }

    /// The given rows, with only the spellings that occur in them.
    pub fn gather(&self, rows: &[u32]) -> Self {
        let mut gathered = Self {
            overflowed: self.overflowed,
            declared_order: self.declared_order.clone(),
            ..Self::default()
        };
        // A row that is not there gets a code past the last, which is spelled as a blank.
        let missing_code = self.spellings.len();
        let mut codes = gather(&self.codes, rows, missing_code as u16);
        let mut recoded = vec![UNSEEN; missing_code + 1];
        for code in &mut codes {
            let old = usize::from(*code);
            if recoded[old] == UNSEEN {
                let spelling: &[u8] = if old == missing_code {
                    b""
                } else {
                    &self.spellings[old]
                };
                recoded[old] = gathered.code_of(spelling);
            }
            *code = recoded[old];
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

    /// The codes that have a place in the declared order, in that order.
    pub fn codes_as_declared(&self) -> impl Iterator<Item = usize> {
        let codes = self
            .declared_order
            .iter()
            .filter_map(|spelling| self.by_text.get(spelling));
        codes.map(|&code| usize::from(code))
    }

    /// Each row's entry in `by_code`.
    pub fn decode<T: Copy + Send + Sync>(&self, by_code: &[T]) -> Vec<T> {
        parallel::map(&self.codes, |&code| by_code[usize::from(code)])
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
