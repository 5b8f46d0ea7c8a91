//! One column of a file that has no spec yet, in each way that it can be read.

use crate::read::columns::key_index::identifies_rows;
use crate::read::columns::notation::is_number;
use crate::read::columns::value::{is_blank, trimmed};
use crate::read::columns::{Column, ColumnKind, Labels, vector};
use crate::read::dataset::{are_dates, class_key, spellings};
use crate::spec::Decimal;

/// A column with more values than this is not one of classes, samples, folds or models.
const MOST_CLASSES: usize = 30;
/// Each class may be spelled in a few ways. A column with more spellings than this is not looked into.
const MOST_SPELLINGS: usize = MOST_CLASSES * 4;
/// A column with more fractions than one in so many holds no keys.
const KEYS_PER_STRAY: usize = 50;
/// A column of numbers has more than this many for each stray text.
const NUMBERS_PER_STRAY: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Profile {
    pub name: String,
    /// Set if this is one element, counted from 1, of a column of lists.
    pub element: Option<u16>,
    /// Its values, NaN for blanks, if nearly all are numbers. Else empty.
    pub numbers: Vec<f64>,
    /// One spelling of each value that is not blank, if there are few. Else empty.
    pub classes: Vec<String>,
    /// Each row's index into `classes`.
    pub class_of_row: Vec<Option<u8>>,
    /// A hash of each value, if the column could identify rows. Else empty.
    pub keys: Vec<u64>,
    /// True if every row has a value of its own.
    pub unique: bool,
    pub holds_dates: bool,
}

/// What a column's first rows allow it to be.
pub struct Shape {
    numbers: bool,
    classes: bool,
    keys: bool,
    dates: bool,
    /// The length of its lists, if it holds lists of numbers.
    elements: Option<u16>,
}

impl Shape {
    pub fn of(numbers: Column, labels: &Labels) -> Self {
        let texts = labels.texts();
        let filled: Vec<&str> = texts
            .iter()
            .map(|text| trimmed(text))
            .filter(|text| !is_blank(text))
            .collect();
        let numbers = mostly_numbers(numbers);
        let fractions = numbers
            .iter()
            .filter(|value| value.fract().abs() > 0.0)
            .count();
        let has_fractions = fractions > 0;
        // A stray id may look like a fraction, as 1.50 does.
        let is_nearly_whole = fractions * KEYS_PER_STRAY <= numbers.len();
        let repeats_much = texts.len() * MOST_CLASSES < labels.codes.len();
        Self {
            numbers: !numbers.is_empty() || filled.is_empty(),
            classes: texts.len() <= MOST_SPELLINGS,
            keys: is_nearly_whole && !repeats_much,
            dates: !has_fractions && !filled.is_empty() && are_dates(&filled),
            elements: list_length(&filled),
        }
    }

    pub fn kinds(&self) -> Vec<ColumnKind> {
        if let Some(length) = self.elements {
            return (1..=length).map(ColumnKind::Element).collect();
        }
        let wanted = [
            self.numbers.then_some(ColumnKind::Numbers),
            self.classes.then_some(ColumnKind::Labels),
            self.keys.then_some(ColumnKind::Keys),
        ];
        wanted.into_iter().flatten().collect()
    }

    /// Takes the column as read in each of its [`Self::kinds`].
    pub fn profiles(&self, name: &str, readings: Vec<Column>) -> Vec<Profile> {
        let mut profile = Profile {
            name: name.to_owned(),
            holds_dates: self.dates,
            ..Profile::default()
        };
        if self.elements.is_some() {
            let of_element = |(numbers, element)| Profile {
                element: Some(element),
                numbers: mostly_numbers(numbers),
                ..profile.clone()
            };
            return readings.into_iter().zip(1..).map(of_element).collect();
        }
        for reading in readings {
            match reading {
                Column::Numbers(_) => profile.numbers = mostly_numbers(reading),
                Column::Keys(keys) => {
                    profile.unique = identifies_rows(&keys);
                    profile.keys = keys;
                }
                _ => profile.take_classes(&reading.into_labels()),
            }
        }
        vec![profile]
    }
}

impl Profile {
    /// Takes none if there are too many.
    fn take_classes(&mut self, labels: &Labels) {
        let texts = labels.texts();
        if texts.len() > MOST_SPELLINGS {
            return;
        }
        let values = texts
            .iter()
            .map(String::as_str)
            .filter(|text| !is_blank(trimmed(text)));
        let seen = spellings(values);
        if seen.len() > MOST_CLASSES {
            return;
        }
        let class_of_code: Vec<Option<u8>> = texts
            .iter()
            .map(|text| class_key(text))
            .map(|wanted| seen.keys().position(|key| *key == wanted))
            .map(|class| class.map(|index| index as u8))
            .collect();
        self.classes = seen.values().map(|&text| text.to_owned()).collect();
        self.class_of_row = labels.decode(&class_of_code);
    }
}

/// A few stray texts leave a column one of numbers, so that reading it in full can point them out.
fn mostly_numbers(column: Column) -> Vec<f64> {
    let Column::Numbers(mut numbers) = column else {
        return Vec::new();
    };
    // A doubt about the decimal mark is also left for the full reading to raise. Until then, 10,000 is ten thousand.
    numbers.presume(Decimal::Point);
    let _ = numbers.settle(false);
    let filled = numbers
        .values
        .iter()
        .filter(|value| !value.is_nan())
        .count();
    if filled > numbers.unreadable_count * NUMBERS_PER_STRAY {
        numbers.values
    } else {
        Vec::new()
    }
}

/// None unless all are lists of equally many numbers, and few enough to be one for each class.
fn list_length(texts: &[&str]) -> Option<u16> {
    let length_of = |text: &str| {
        let elements: Vec<&str> = vector::elements(text)?.collect();
        // Accountants write a negative number in brackets.
        let is_list = !is_number(text) && elements.iter().all(|element| is_number(element));
        is_list.then_some(elements.len())
    };
    let length = length_of(texts.first()?)?;
    let is_regular = texts.iter().all(|text| length_of(text) == Some(length));
    // `[1]` and `tensor(1)` beside their zeros are labels.
    let is_flag = length == 1 && texts.len() <= 2;
    (is_regular && !is_flag && (1..=MOST_CLASSES).contains(&length)).then_some(length as u16)
}
