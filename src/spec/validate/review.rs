//! Collects faults, each at its line of the spec.

use crate::diagnostic::Diagnostic;
use crate::spec::limits;
use crate::spec::questions::Share;
use crate::spec::text::SpecText;

/// Below this size, a product of a few of the spec's numbers is still finite.
const LARGEST_NUMBER: f64 = 1e100;

pub struct Review<'a> {
    text: &'a SpecText,
    pub faults: Vec<Diagnostic>,
}

impl<'a> Review<'a> {
    pub fn new(text: &'a SpecText) -> Self {
        Self {
            text,
            faults: Vec::new(),
        }
    }

    /// Notes a fault at a dotted path such as `sources.0.sheet`.
    pub fn fault(&mut self, path: &str, observation: &str, remedy: &str) {
        if self.faults.len() < limits::FAULTS_SHOWN {
            let place = self.text.place(path);
            self.faults
                .push(Diagnostic::new(observation).at(place).remedy(remedy));
        }
    }

    /// Notes a fault unless `value` is finite and `in_range`. `wanted` says what would do.
    pub fn number(&mut self, path: &str, value: f64, in_range: bool, wanted: &str) {
        if in_range && value.abs() < LARGEST_NUMBER {
            return;
        }
        let is_key = |step: &&str| step.parse::<usize>().is_err();
        let key = path.rsplit('.').find(is_key).unwrap_or(path);
        let observation = format!("{value} is out of range for `{key}`");
        self.fault(path, &observation, &format!("write {wanted}"));
    }

    pub fn finite(&mut self, path: &str, value: f64, wanted: &str) {
        self.number(path, value, true, wanted);
    }

    pub fn depth(&mut self, path: &str, Share(depth): Share) {
        let wanted = "a share above 0 and up to 1, such as 0.1 or 10%";
        self.number(path, depth, depth > 0.0 && depth <= 1.0, wanted);
    }
}
