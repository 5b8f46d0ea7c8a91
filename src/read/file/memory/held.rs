//! The values of one column in memory.

use std::ops::Range;

#[cfg(feature = "python")]
use super::arrow::Chunks;
use crate::read::columns::value::RawValue;
use crate::read::file::sink::Sink;

#[derive(Debug)]
pub enum HeldValues {
    Numbers(Vec<f64>),
    Booleans(Vec<bool>),
    Cells(Cells),
    /// Each row's place among the categories. A code that is no such place is a blank.
    #[cfg(feature = "python")]
    Coded {
        codes: Vec<i32>,
        categories: Cells,
        /// Whether the order of the categories means something.
        ordered: bool,
    },
    #[cfg(feature = "python")]
    Arrow(Chunks),
}

/// How stored dates and times are handed on.
#[derive(Clone, Copy, PartialEq)]
pub enum TimesAs {
    Texts,
    /// Texts without the times of day that a column of dates would drop.
    Days,
    /// Counted from 1970, which is many times faster than writing them.
    Seconds,
}

impl HeldValues {
    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Booleans(booleans) => booleans.len(),
            Self::Cells(cells) => cells.len(),
            #[cfg(feature = "python")]
            Self::Coded { codes, .. } => codes.len(),
            #[cfg(feature = "python")]
            Self::Arrow(chunks) => chunks.rows(),
        }
    }

    /// The column that has these values as its categories.
    #[cfg(feature = "python")]
    pub fn picked_by(&self, codes: Vec<i32>, ordered: bool) -> Self {
        let mut categories = Cells::default();
        self.send(0..self.len(), TimesAs::Texts, &mut categories);
        Self::Coded {
            codes,
            categories,
            ordered,
        }
    }

    /// The categories of an ordered column, and else none.
    pub(super) fn declared_order(&self) -> Vec<Box<[u8]>> {
        match self {
            #[cfg(feature = "python")]
            Self::Coded {
                categories,
                ordered: true,
                ..
            } => {
                let spelling = |index| categories.get(index).text().as_bytes().into();
                (0..categories.len()).map(spelling).collect()
            }
            _ => Vec::new(),
        }
    }

    #[cfg_attr(not(feature = "python"), expect(unused_variables))]
    pub(super) fn send(&self, rows: Range<usize>, times: TimesAs, sink: &mut impl Sink) {
        match self {
            Self::Numbers(numbers) => sink.numbers(&numbers[rows]),
            Self::Booleans(booleans) => {
                sink.cells(booleans[rows].iter().copied().map(RawValue::Boolean));
            }
            Self::Cells(cells) => sink.cells(rows.map(|row| cells.get(row))),
            #[cfg(feature = "python")]
            Self::Coded {
                codes, categories, ..
            } => {
                sink.cells(
                    codes[rows]
                        .iter()
                        .map(|&code| categories.get(code as usize)),
                );
            }
            #[cfg(feature = "python")]
            Self::Arrow(chunks) => chunks.send(rows, times, sink),
        }
    }
}

/// Values of any mix of kinds.
#[derive(Debug, Default)]
pub struct Cells {
    cells: Vec<Cell>,
    /// All texts, end to end.
    texts: Vec<u8>,
}

#[derive(Debug)]
enum Cell {
    Plain(RawValue<'static>),
    Text(Range<usize>),
}

impl Cells {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn push(&mut self, value: RawValue) {
        self.cells.push(match value {
            RawValue::Blank => Cell::Plain(RawValue::Blank),
            RawValue::Integer(integer) => Cell::Plain(RawValue::Integer(integer)),
            RawValue::Number(number) => Cell::Plain(RawValue::Number(number)),
            RawValue::Boolean(truth) => Cell::Plain(RawValue::Boolean(truth)),
            RawValue::Text(text) => {
                let start = self.texts.len();
                self.texts.extend_from_slice(text);
                Cell::Text(start..self.texts.len())
            }
        });
    }

    #[cfg(feature = "python")]
    pub(super) fn drain_into(&mut self, sink: &mut impl Sink) {
        sink.cells((0..self.len()).map(|index| self.get(index)));
        self.cells.clear();
        self.texts.clear();
    }

    /// A blank past the last.
    #[inline]
    fn get(&self, index: usize) -> RawValue<'_> {
        match self.cells.get(index) {
            Some(Cell::Plain(value)) => *value,
            Some(Cell::Text(range)) => RawValue::Text(&self.texts[range.clone()]),
            None => RawValue::Blank,
        }
    }
}

impl Sink for Cells {
    fn cells<'a>(&mut self, cells: impl Iterator<Item = RawValue<'a>>) {
        cells.for_each(|cell| self.push(cell));
    }
}
