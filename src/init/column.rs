//! A column, with the plain facts about it that all evidence starts from.

use super::names::Words;
use crate::read::{Profile, class_key, evident_positive};
use crate::spec::Model;

const EXAMPLES: usize = 4;
const PERCENT: f64 = 100.0;

/// `numbers` and `class_of_row` hold the rows that the table samples. `every_class` and `keys` hold all.
#[derive(Debug, Clone, Default)]
pub struct Column {
    pub name: String,
    pub words: Words,
    /// As in a spec's model.
    pub element: Option<u16>,
    /// As in a spec's model. `numbers` then holds the probabilities that the confidences come to.
    pub predicted: Option<String>,
    /// NaN for a blank. Empty for a column of text.
    pub numbers: Vec<f64>,
    pub low: f64,
    pub high: f64,
    /// True for text, too.
    pub is_whole: bool,
    /// Empty if there are many.
    pub classes: Vec<String>,
    /// The rows of each class, among all rows.
    pub class_rows: Vec<usize>,
    pub class_of_row: Vec<Option<u8>>,
    pub every_class: Vec<Option<u8>>,
    pub keys: Vec<u64>,
    pub unique: bool,
    pub holds_dates: bool,
}

impl Column {
    pub fn new(profile: Profile, sampled_rows: &[usize]) -> Self {
        let mut class_rows = vec![0; profile.classes.len()];
        for &class in profile.class_of_row.iter().flatten() {
            class_rows[usize::from(class)] += 1;
        }
        let column = Self {
            words: Words::of(&profile.name),
            name: profile.name,
            element: profile.element,
            classes: profile.classes,
            class_rows,
            class_of_row: sampled(&profile.class_of_row, sampled_rows),
            every_class: profile.class_of_row,
            keys: profile.keys,
            unique: profile.unique,
            holds_dates: profile.holds_dates,
            ..Self::default()
        };
        column.with_numbers(sampled(&profile.numbers, sampled_rows))
    }

    pub fn with_numbers(mut self, numbers: Vec<f64>) -> Self {
        self.numbers = numbers;
        self.low = self.values().fold(f64::NAN, f64::min);
        self.high = self.values().fold(f64::NAN, f64::max);
        let is_whole = self.values().all(|value| value.fract() == 0.0);
        Self { is_whole, ..self }
    }

    /// The numbers that are not blank.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.numbers.iter().copied().filter(|value| !value.is_nan())
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn is_among(&self, columns: &[&Self]) -> bool {
        columns.iter().any(|other| self.is(other))
    }

    /// Whether it holds a few words or whole numbers.
    pub fn is_labels(&self) -> bool {
        self.is_whole && self.classes.len() >= 2
    }

    pub fn is_flag(&self) -> bool {
        self.is_whole && self.classes.len() == 2
    }

    /// Whether it holds numbers that are more than a flag.
    pub fn is_measure(&self) -> bool {
        self.low <= self.high && !(self.is_whole && (1..=2).contains(&self.classes.len()))
    }

    /// Whether it has many whole numbers and none twice.
    pub fn may_be_id(&self) -> bool {
        self.unique && self.is_whole && self.classes.is_empty()
    }

    pub fn is_share(&self) -> bool {
        self.certainty() == Some(1.0)
    }

    /// The value for "certain" if these are probabilities: 1, or 100 for percentages.
    pub fn certainty(&self) -> Option<f64> {
        if self.is_whole || self.low < 0.0 {
            return None;
        }
        [1.0, PERCENT].into_iter().find(|&top| self.high <= top)
    }

    /// Whether it has fractions on both sides of 0, as a margin, a logit or an uplift does.
    pub fn is_signed(&self) -> bool {
        !self.is_whole && self.low < 0.0 && self.high > 0.0
    }

    /// Whether its name or labels are those of a usual input, such as sex or region.
    pub fn is_segment(&self) -> bool {
        self.words.is_segment()
            || self
                .classes
                .iter()
                .any(|label| Words::of(label).has("male female"))
    }

    pub fn class_named(&self, label: &str) -> Option<u8> {
        let key = class_key(label);
        let position = self
            .classes
            .iter()
            .position(|class| class_key(class) == key);
        position.map(|class| class as u8)
    }

    pub fn label(&self, class: u8) -> &str {
        &self.classes[usize::from(class)]
    }

    pub fn class_codes(&self) -> std::ops::Range<u8> {
        0..self.classes.len() as u8
    }

    /// The 1 of 1 and 0, the yes of yes and no.
    pub fn evident_class(&self) -> Option<u8> {
        self.class_named(evident_positive(&self.classes)?)
    }

    /// Whether every label of `other` is one of this column's.
    pub fn has_labels_of(&self, other: &Self) -> bool {
        other
            .classes
            .iter()
            .all(|label| self.class_named(label).is_some())
    }

    /// For each sampled row, whether it is of `class`. None for a blank.
    pub fn marks(&self, class: u8) -> Vec<Option<bool>> {
        let rows = self.class_of_row.iter();
        rows.map(|own| own.map(|own| own == class)).collect()
    }

    pub fn as_model(&self) -> Model {
        Model {
            column: self.name.clone(),
            element: self.element,
            predicted: self.predicted.clone(),
            ..Model::default()
        }
    }

    /// A few values, to recognise it by.
    pub fn examples(&self) -> String {
        let mut values: Vec<String> = if self.classes.is_empty() {
            let first = self.values().take(EXAMPLES + 1);
            first.map(|value| (value as f32).to_string()).collect()
        } else {
            self.classes.clone()
        };
        if values.len() > EXAMPLES {
            values.truncate(EXAMPLES);
            values.push("...".to_owned());
        }
        values.join(", ")
    }
}

fn sampled<T: Copy>(values: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter()
        .filter_map(|&row| values.get(row).copied())
        .collect()
}
